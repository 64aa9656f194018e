"""Scope is what a rule governs."""

import pytest

from curator_tui.project.tree import Tree
from tests.helpers import write

FILES = ("pyproject.toml", "Lessons.md", "src/app/api/routes.py", "a/index.ts", "b/index.ts")


@pytest.fixture
def project(root):
    for name in FILES:
        write(root / name, "")
    return root


@pytest.mark.parametrize(
    ("note", "paths"),
    [
        ("Always pin each tool. It broke when `pyproject.toml` drifted; see Lessons.md.", []),
        ("Always clone with a token. Cloning owner/repo.git failed twice.", []),
        ("Never log a token.\n  Files updated: src/app/api/routes.py, pyproject.toml", []),
        ("Always build a URL with the helper from `src/app/api/routes.py`.", []),
        ("Always add a new dependency in `pyproject.toml`.", []),
        ("In `src/app/api/`, never return a bare list.", ["src/app/api/**"]),
        ("When editing api/routes.py, always keep the handlers sorted.", ["src/app/api/routes.py"]),
        ("`routes.py` must never import the database.", ["src/app/api/routes.py"]),
        ("Never put logic in `index.ts`.", ["**/index.ts"]),
        ("Never put logic in `a/` and `routes.py`.", ["a/**", "src/app/api/routes.py"]),
        ("Never put logic in `gone.ts`.", []),
        ("Since the bug in `routes.py`, always use Decimal for money.", []),
        ("As we learned in `routes.py`, never catch a bare exception.", []),
        ("As long as you are in `routes.py`, never use the ORM.", ["src/app/api/routes.py"]),
        ("After the code in `routes.py` changes, always lint it.", ["src/app/api/routes.py"]),
        ("Keep `src/app/api/` free of business logic.", ["src/app/api/**"]),
        ("After editing `routes.py`, always regenerate the client.", ["src/app/api/routes.py"]),
        ("Never return a bare list, except in `src/app/api/`.", []),
        ("In `a/`, amounts are raw cents. Everywhere else, use `formatMoney`.", []),
        ("Never use async in `a/`; elsewhere it is fine.", ["a/**"]),
        ("Never use anything but `httpx` in `a/`.", ["a/**"]),
        ("Always add type hints, but not in `a/` or `b/`.", []),
        ("Get the session from the helper in `routes.py`.", []),
        ("Never open a socket unless it is in `routes.py`.", []),
        ("Run `mkdir -p web/dist && touch web/dist/index.html` first.", []),
        ("Every change of the web app must be mirrored in `routes.py`.", []),
        ("Never use raw SQL, but it is fine in `a/`.", []),
        ("Use the logger everywhere except when editing `routes.py`.", []),
        ("Never import `pg` outside the files in `a/`.", []),
        ("Never log tokens, especially in `a/`.", []),
        ("Never use floats, because they broke rounding in `routes.py`.", []),
        ("Never call the database outside a transaction in `a/`.", ["a/**"]),
        ("Always lint it, but only when editing `routes.py`.", ["src/app/api/routes.py"]),
        ("Amounts must be integers in `a/`.", ["a/**"]),
        ("Always validate the input of every handler, not just in `routes.py`.", []),
        ("Only use named exports in `a/`.", ["a/**"]),
        ("You must not use the ORM in `routes.py`.", ["src/app/api/routes.py"]),
        ("Always debounce quantity updates in `routes.py`.", ["src/app/api/routes.py"]),
        ("Never put logic in `src/old/loader.py`.", ["src/old/loader.py"]),
    ],
)
def test_only_a_path_within_which_the_rule_holds_is_its_scope(project, curate, note, paths):
    write(project / "tasks/lessons.md", f"- {note}\n")
    [listed] = curate(project, "list", "--json", project / "tasks/lessons.md").json["candidates"]
    assert listed["draft"]["affects_paths"] == paths


@pytest.mark.parametrize(
    ("pattern", "exists"),
    [
        ("src/**", True),
        ("**/*.ts", True),
        ("src/*/api/*.{py,rb}", True),
        ("**/*.orig", False),
        ("src/*.py", False),
        ("**", True),
    ],
)
def test_a_glob_is_looked_up_in_the_list_of_files(project, pattern, exists):
    assert Tree(project, ".devt/memory").has(pattern) is exists


@pytest.mark.parametrize(
    ("typed", "whole"),
    [("s", "src/"), ("src/app/api/r", "src/app/api/routes.py"), ("x", ""), ("", "")],
)
def test_a_path_is_completed_one_name_at_a_time(project, typed, whole):
    assert Tree(project, ".devt/memory").completion(typed) == whole


def test_a_folder_is_found_below_one_whose_name_starts_alike(tmp_path):
    write(tmp_path / "apps/core_legacy/core/jobs.py", "")
    assert Tree(tmp_path, ".devt/memory").ending("core") == ["apps/core_legacy/core"]
