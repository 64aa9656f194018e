"""The files, make targets and scripts that a rule sends an agent to, and that are not there."""

import re
from collections.abc import Collection, Iterator
from posixpath import dirname, normpath

from curator_tui.model.judgement import ProjectFacts
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.missing_names import absent_paths, is_a_full_path

_CODE = re.compile(r"`([^`\n]+)`")
_IMPORT = re.compile(r"(?<!\S)@([\w./-]+\.md)(?!\.?\w)")
_LINK = re.compile(r"\[[^\]\n]*+\]\([^)\n]*+\)")
_MAKE = re.compile(r"(?:^|&& )make ([a-z][\w-]*)(?= &&|$| [A-Z_]+=)")
# Without `run`, only a colon tells a script from a program: `pnpm db:push`, but `pnpm tsc`.
_RUNNER = r"(?:npm|pnpm|yarn) run |(?:pnpm|yarn) (?=[\w-]++:)"
_SCRIPT = re.compile(rf"(?:^|&& )(?:{_RUNNER})([a-z][\w:-]*\w)(?= &&|$| -- )")
_ELSEWHERE = re.compile(r"`cd |[ `]\.\./")  # perhaps a build folder, a submodule or a sibling
_PLACEHOLDER = re.compile(r"YYYY|XX|NN|\[|(?i:\b(?:foo|my|your|example|name))")
# A line that allows for a file's absence, or that speaks of another time or place.
_HEDGED = re.compile(
    r"\b(?:if|when|once|optional\w*|exists?|examples?|e\.g|planned|future|todo|will|was|were|former\w*"
    r"|old|legacy|moved|migrated|switched|prefer|removed|deleted|"
    r"generat\w+|creat\w+|writes?|written|outputs?|new|cop(?:y|ies)|upstream|their)\b",
    re.IGNORECASE,
)
_OTHER_SCRIPT = re.compile(r"[^\W\0-\u024f]{2}")


def missing_commands(
    rule: str, targets: Collection[str] | None, scripts: Collection[str] | None
) -> Iterator[str]:
    """Report the make targets and scripts that a rule names in vain. None means unknown."""
    for code in () if _ELSEWHERE.search(rule) else _CODE.findall(rule):
        for name in _MAKE.findall(code):
            if targets is not None and name not in targets:
                yield f"It names `make {name}`, but no Makefile has that target."
        for name in _SCRIPT.findall(code):
            if scripts is not None and name not in scripts:
                yield f"It names the script `{name}`, but no package.json has it."


def missing_files(rule: str, folder: str, facts: ProjectFacts) -> list[str]:
    missing, rule = [], _IMPORT.sub(r"`\1`", rule)
    for path in absent_paths(rule, facts):
        is_quoted = any(path in code for code in _CODE.findall(rule)) or f"]({path}" in rule
        is_named = is_quoted and not _PLACEHOLDER.search(path)
        if is_named and not facts.has_path(normpath(f"{folder or '.'}/{path}")):
            missing.append(path)
    return missing


def is_in_our_folders(path: str, folder: str, facts: ProjectFacts) -> bool:
    """Whether the path starts in a folder of the project's. Any other may be another project's."""
    nested = normpath(f"{folder or '.'}/{path}")
    folders = (path.partition("/")[0], dirname(nested))
    return is_a_full_path(path) and any(map(facts.has_path, folders))


def is_hedged(rule: str) -> bool:
    """Whether it may allow for an absence, which in another script we could not tell."""
    prose = _LINK.sub("", _IMPORT.sub("", _CODE.sub("", rule)))
    return bool(_HEDGED.search(prose) or _OTHER_SCRIPT.search(prose)) or is_negated(prose)
