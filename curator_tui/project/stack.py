"""A project's languages and dependencies, from the manifests at its root."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text

_LANGUAGES = {
    "pyproject.toml": "python",
    "requirements.txt": "python",
    "setup.py": "python",
    "package.json": "javascript",
    "tsconfig.json": "typescript",
    "Cargo.toml": "rust",
    "go.mod": "go",
    "Gemfile": "ruby",
    "composer.json": "php",
    "pom.xml": "java",
    "build.gradle": "java",
    "build.gradle.kts": "kotlin",
    "Package.swift": "swift",
    "pubspec.yaml": "dart",
    "mix.exs": "elixir",
}
_NAME = r"([A-Za-z][\w.-]{1,60}+)"
_DEPENDENCIES = {
    "pyproject.toml": rf'"{_NAME}(?:["\[]| ?[<>=~!])',
    "requirements.txt": rf"(?m)^{_NAME}",
    "package.json": rf'"@?{_NAME}[\w/.-]{{0,60}}+": ?"[\^~*0-9]',
    "Cargo.toml": rf'(?m)^(?!version|edition){_NAME} = (?:\{{|"[0-9=^])',
    "go.mod": rf"/{_NAME} v[0-9]",
    "Gemfile": rf"gem ['\"]{_NAME}",
    ".shaktra/settings.yml": rf"(?m)^ ++(?:language|framework|test_framework): ['\"]?{_NAME}",
}
_UNSEEN_TARGETS = re.compile(
    r"(?m)^(?:-?include (?!\.env\S*$)|[^\s#:=]*[%$][^:=\n]*:(?!=)|\.DEFAULT:)"
)


def read_stack(root: Path) -> frozenset[str]:
    stack = {language for name, language in _LANGUAGES.items() if os.path.lexists(root / name)}
    for name, pattern in _DEPENDENCIES.items():
        with suppress(UnreadableError):  # only a hint to the filters, and not ours to report
            text = read_text(root / name).text
            stack.update(found.lower() for found in re.findall(pattern, text))
    return frozenset(stack)


def make_targets(root: Path, paths: Sequence[str]) -> set[str] | None:
    """The targets of all Makefiles; None without one, or if some cannot be listed."""
    texts = list(_texts(root, paths, r"(?:gnu)?makefile|.*\.mk"))
    if not texts or any(map(_UNSEEN_TARGETS.search, texts)):
        return None
    heads = (head for text in texts for head in re.findall(r"(?m)^(\w[^:=#\n]*):(?!=)", text))
    return {name for head in heads for name in head.split()}


def package_scripts(root: Path, paths: Sequence[str]) -> set[str] | None:
    """Every key of every package.json, which holds its scripts; None without one."""
    texts = list(_texts(root, paths, r"package\.json"))
    return {key for text in texts for key in re.findall(r'"([^"]+)"\s*:', text)} if texts else None


def _texts(root: Path, paths: Sequence[str], name: str) -> Iterator[str]:
    is_named = re.compile(name, re.IGNORECASE).fullmatch
    for path in (path for path in paths if is_named(path.rpartition("/")[2])):
        with suppress(UnreadableError):
            yield read_text(root / path).text
