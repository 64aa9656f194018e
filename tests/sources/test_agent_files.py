import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from curator_tui.model.notes import Note, State
from curator_tui.project import Project
from curator_tui.project.settings import Settings
from curator_tui.sources import read_sources
from curator_tui.sources.claude_folders import slug

FIXTURES = Path(__file__).parents[1] / "fixtures/agent-files"


@pytest.fixture(autouse=True)
def home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def project(tmp_path: Path) -> Project:
    root = tmp_path.resolve() / "tide watch"
    root.mkdir()
    return Project(root, tmp_path / "state", Settings())


@pytest.fixture
def memory(project: Project, home: Path) -> Path:
    folder = home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(project.root)) / "memory"
    shutil.copytree(FIXTURES / "memory", folder)
    return folder


def write(path: Path, text: str = "- Pin the feed.") -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def notes_of(project: Project, *named: Path) -> list[Note]:
    reading = read_sources(project, named)
    assert reading.problems == []
    return reading.notes


def note_from(project: Project, path: Path) -> Note:
    (note,) = (note for note in notes_of(project) if note.path == project.label(path))
    return note


@pytest.mark.parametrize(
    "name",
    [
        "tasks/lessons.md",
        "Tasks/LESSONS.md",
        ".learnings/ERRORS.md",
        ".jules/bolt.md",
        ".Jules/palette.md",
        ".claude/agent-memory/reviewer/MEMORY.md",
        ".claude/agent-memory-local/reviewer/feed.md",
    ],
)
def test_the_usual_files_are_found_without_settings(project: Project, name: str) -> None:
    write(project.root / name)
    assert [(note.path, note.text) for note in notes_of(project)] == [(name, "Pin the feed.")]


def test_the_globs_of_the_settings_are_read_once(project: Project) -> None:
    write(project.root / "tasks/lessons.md")
    write(project.root / "tasks/old/napkin.txt")
    project = replace(project, settings=Settings(sources=("tasks/**/*",)))
    assert [note.path for note in notes_of(project)] == ["tasks/lessons.md", "tasks/old/napkin.txt"]


def test_a_symlink_out_of_the_project_is_followed_only_if_named(
    project: Project, home: Path
) -> None:
    link = project.root / "tasks/lessons.md"
    link.parent.mkdir()
    link.symlink_to(write(home / "diary.md"))
    assert (len(notes_of(project)), len(notes_of(project, link))) == (0, 1)


def test_a_named_file_that_is_not_text_is_reported(project: Project) -> None:
    (problem,) = read_sources(project, [write(project.root / "app.py", "x = 1")]).problems
    assert "not a kind of file" in problem.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_gives_the_same_notes(project: Project, encoding: str) -> None:
    text = (FIXTURES / "layouts/fields-in-finnish.md").read_text(encoding="utf-8")
    path = write(project.root / "tasks/lessons.md", text)
    expected = notes_of(project)
    path.write_bytes(text.replace("\n", " \r\n").encode(encoding))
    assert notes_of(project) == expected


def test_an_index_line_and_its_topic_file_are_one_note(project: Project, memory: Path) -> None:
    note = note_from(project, memory / "feedback_replay.md")
    assert (note.title, note.line) == ("Replay the feed in tests", 8)
    assert note.text.startswith("Replay a recorded day")
    assert note.text.endswith("`gaugectl record`.")
    assert note.hints.summary == "Tests replay a recorded feed"
    assert [n.line for n in notes_of(project) if n.path.endswith("MEMORY.md")] == [5, 6]


def test_an_unlisted_topic_file_may_hold_several_notes(project: Project, memory: Path) -> None:
    assert [n.line for n in notes_of(project) if n.path == str(memory / "debugging.md")] == [4, 5]


def test_rewritten_frontmatter_does_not_make_a_new_note(project: Project, memory: Path) -> None:
    path = memory / "feedback_replay.md"
    before = note_from(project, path)
    (memory / "MEMORY.md").unlink()
    write(path, f"---\nname: Other\ntype: project\n---\n{before.text}\n")
    after = note_from(project, path)
    assert (after.title, after.id) == ("Other", before.id)


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("role.md", '---\nname: a: "b\nmetadata:\n  type: user\n---\n'),
        ("role.md", "---\nmetadata: {Type: 'User'}\n---\n"),
        ("role.md", "A remark.\n---\nname: Role\ntype: user\n---\n"),
        ("user_role.md", ""),
    ],
)
def test_a_memory_about_the_user_is_set_aside(
    project: Project, memory: Path, name: str, head: str
) -> None:
    note = note_from(project, write(memory / name, f"{head}Is a hydrographer."))
    assert note.text == "Is a hydrographer."
    assert note.personal
    assert note.aside == (State.FILTERED, "it is about you, not about the project")


def test_an_index_line_about_the_user_is_personal_without_its_file(
    project: Project, memory: Path
) -> None:
    (memory / "user_role.md").unlink()
    assert [note.line for note in notes_of(project) if note.personal] == [4]


def test_transcripts_are_not_memory(project: Project, memory: Path) -> None:
    before = notes_of(project)
    write(memory / "logs/2026/03.md")
    write(memory / "sessions/one.md")
    assert notes_of(project) == before


def test_a_named_index_brings_its_topic_files_and_no_others(project: Project, memory: Path) -> None:
    write(memory.parent / "outside.md")
    index = write(memory / "MEMORY.md", "- [A](user_role.md)\n- [B](../outside.md) — gone")
    found = [(Path(note.path).name, note.personal) for note in notes_of(project, index)]
    assert found == [("MEMORY.md", False), ("user_role.md", True)]


def test_the_slug_has_a_dash_for_each_other_utf16_unit() -> None:
    assert slug(Path("/no/cafe\u0301_.🌊")) == "-no-caf-----"


def test_a_long_slug_is_matched_by_its_start(project: Project, home: Path) -> None:
    project = replace(project, root=project.root / ("deep" * 50))
    write(home / ".claude/projects" / f"{slug(project.root)[:200]}-1x2y" / "memory/MEMORY.md")
    assert len(notes_of(project)) == 1


def test_claude_config_dir_moves_the_memory(
    project: Project, home: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    write(home / "work/projects" / slug(project.root) / "memory/MEMORY.md")
    assert len(notes_of(project)) == 1


def test_a_worktree_shares_the_memory_of_its_checkout(project: Project, memory: Path) -> None:
    linked = project.root.with_name("linked")
    git = ["git", "-C", str(project.root), "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for command in (["init"], ["commit", "--allow-empty", "-mA"], ["worktree", "add", str(linked)]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    assert str(memory / "MEMORY.md") in read_sources(replace(project, root=linked)).files


@pytest.mark.parametrize(
    ("owner", "folder", "read"),
    [("user", "~/kept", ["Outside."]), ("repo", "~/kept", []), ("repo", "kept", ["Inside."])],
)
def test_a_repository_may_move_the_memory_only_within_itself(
    project: Project, home: Path, owner: str, folder: str, read: list[str]
) -> None:
    write(home / "kept/MEMORY.md", "- Outside.")
    write(project.root / "kept/MEMORY.md", "- Inside.")
    settings = (home if owner == "user" else project.root) / ".claude/settings.json"
    write(settings, json.dumps({"autoMemoryDirectory": folder}))
    assert [note.text for note in notes_of(project)] == read


def test_broken_settings_do_not_hide_the_memory(project: Project, memory: Path) -> None:
    write(project.root / ".claude/settings.json", "{")
    assert str(memory / "MEMORY.md") in read_sources(project).files


def test_the_markdown_parser_is_not_loaded_until_it_is_needed() -> None:
    code = "import sys, curator_tui.sources, curator_tui.stores.rules; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)
    assert "markdown_it" not in done.stdout.split()
