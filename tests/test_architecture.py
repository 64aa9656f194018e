import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]
PACKAGE = REPOSITORY / "curator_tui"
# A module may import its own package, and those in lower layers.
LAYERS = [
    {"released_names"},
    {"__init__", "errors", "clock"},
    {"text"},
    {"files", "model"},
    {"project"},
    {"sources", "stores", "triage", "demo"},
    {"review"},
    {"judge"},
    {"ui"},
    {"cli"},
    {"__main__"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way():
    upwards = [
        (str(path.relative_to(PACKAGE)), name)
        for path in PACKAGE.rglob("*.py")
        for own in [path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for name in imports_of(path)
        if name.startswith("curator_tui.")
        and (other := name.split(".")[1]) not in (own, "__version__")
        and RANK[other] >= RANK[own]
    ]
    assert upwards == []


def modules_of(name):
    """The module that an imported name comes from, as the parts of its path."""
    parts = tuple(name.split(".")[1:])
    path = PACKAGE.joinpath(*parts)
    return parts if path.is_dir() or path.with_suffix(".py").exists() else parts[:-1]


@pytest.mark.parametrize("depth", [2, 3], ids=["between its parts", "between files"])
def test_no_circle_inside_a_folder(depth):
    """Late imports and those for type checking count too."""
    graph = {}
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).with_suffix("").parts
        own = own[:-1] if own[-1] == "__init__" else own
        used = (modules_of(name) for name in imports_of(path) if name.startswith("curator_tui."))
        graph.setdefault(own[:depth], set()).update({each[:depth] for each in used} - {own[:depth]})
    assert len(list(TopologicalSorter(graph).static_order())) > 100  # raises on a circle


def test_triage_reaches_no_file_of_the_project():
    names = {name for path in PACKAGE.glob("triage/**/*.py") for name in imports_of(path)}
    forbidden = ("curator_tui.files", "curator_tui.project", "os", "subprocess")
    assert not [name for name in names if name.startswith(forbidden)]


@pytest.mark.parametrize("command", ["list", "status", "check", "audit", "search", "index"])
def test_reporting_commands_never_load_textual(ledgerly, command):
    program = (
        "import sys; from curator_tui.cli import main; main(sys.argv[1:]);"
        "sys.exit('textual' in sys.modules)"
    )
    arguments = [sys.executable, "-c", program, "-C", ledgerly, command]
    done = subprocess.run(arguments, cwd=REPOSITORY, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_every_package_is_shipped():
    settings = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["tool"]["setuptools"]
    found = {
        ".".join(path.parent.relative_to(REPOSITORY).parts) for path in PACKAGE.rglob("__init__.py")
    }
    assert set(settings["packages"]) == found | {"curator_tui.templates"}


def test_a_possessive_group_is_atomic():
    """Before Python 3.11.5, as in Debian 12, `(?:ab)*+` eats the "a" of a failed turn."""
    texts = (
        "".join(each.value for each in getattr(node, "values", [node]) if is_text(each))
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if is_text(node) or isinstance(node, ast.JoinedStr)
    )
    groups = [each for text in texts for each in possessive_groups(text)]
    assert groups
    assert [each for each in groups if not each.startswith("(?>")] == []


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def possessive_groups(pattern):
    opened = []
    for mark in re.finditer(r"\\.|\[(?:\\.|[^]])*]|\(|\)((?:[*+?]|{[\d,]+})\+)?", pattern):
        if mark[0] == "(":
            opened.append(mark.start())
        elif mark[0][0] == ")" and opened:
            start = opened.pop()
            yield from [pattern[start : mark.end()]] if mark[1] else []


def test_windows_can_hold_every_shipped_file():
    shipped = [*PACKAGE.rglob("*"), *REPOSITORY.glob("templates/*")]
    devices = ("CON", "PRN", "AUX", "NUL")
    assert [path for path in shipped if path.name.partition(".")[0].upper() in devices] == []
