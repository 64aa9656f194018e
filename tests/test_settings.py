"""A bad setting, ours or another tool's, is a Problem; and the project is found where it is."""

import json
from pathlib import Path

import pytest

from curator_tui.project import open_project
from curator_tui.project.claude_folders import folder_problems, slug
from curator_tui.project.settings import Settings
from tests.helpers import write

OWN = "~/.config/curator-tui/config.toml"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (OWN, "publish_links = false", "it belongs in .curator.toml"),
        (OWN, 'memory_dir = "docs', "its settings are ignored"),
        (OWN, "judge_jobs = 0", "between 1 and 1,000,000"),
        (".curator.toml", "defer_days = -1", "between 0 and 1,000,000"),
        (".curator.toml", 'theme = "blue"', "theme is ignored"),
        (".curator.toml", 'memory_dir = "a\\nb"', "a folder within the project"),
        (".devt/config.json", "[]", "expected a JSON object"),
        (".devt/config.json", '{"memory": true}', "memory should be an object"),
        (".devt/config.json", '{"memory": {"paths": "../team"}}', "should be a list of folders"),
        (".devt/config.json", '{"memory": {"paths": [1]}}', "should be a list of folders"),
        (".devt/config.json", "/* a\nb */ {,}", "config.json:2"),
    ],
)
def test_a_bad_value_is_reported_and_keeps_its_default(root, name, text, message):
    write(root / Path(name).expanduser(), text)
    project = open_project(root)
    [problem] = project.problems
    assert message in str(problem)
    assert (project.settings, project.shared_roots) == (Settings(), ())


def test_settings_are_taken_as_they_were_meant(root):
    write(root / ".curator.toml", 'theme = "Dark"\nsources = "notes/*.md"\n')
    write(Path.home() / ".devt/defaults.json", "// none yet\n")
    write(root / ".devt/config.json", '{"memory": {"paths": ["..", "../"]}}')
    project = open_project(root)
    assert project.settings == Settings(theme="dark", sources=("notes/*.md",))
    assert (project.shared_roots, project.problems) == ((root.parent,), ())


@pytest.mark.parametrize("name", [".devt/defaults.json", ".curator.toml"])
def test_settings_at_home_do_not_make_it_a_project(name):
    write(Path.home() / name, "")
    start = write(Path.home() / "notes/a.md", "").parent
    assert open_project(start).root == start.resolve()


@pytest.mark.parametrize(("started_in", "count"), [("other", 1), ("project/.devt", 0), ("gone", 0)])
def test_a_memory_folder_that_another_project_uses_is_reported(root, started_in, count):
    folder = Path.home() / ".claude/projects" / slug(root)
    write(folder / "memory/MEMORY.md", "")
    write(folder / "a.jsonl", json.dumps({"cwd": str(root.parent / started_in)}))
    root.with_name("other").mkdir()
    assert len(list(folder_problems(root))) == count


def test_one_memory_folder_for_all_projects_is_reported(root):
    write(Path.home() / ".claude/settings.json", '{"autoMemoryDirectory": "~/notes"}')
    write(Path.home() / "notes/MEMORY.md", "")
    assert not list(folder_problems(root))
    write(Path.home() / ".claude/projects/-other/a.jsonl", "")
    [problem] = folder_problems(root)
    assert problem.message.startswith("Every other project keeps its memory here")
