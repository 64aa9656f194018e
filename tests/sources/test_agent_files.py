import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from curator_tui.model.notes import Note, State
from curator_tui.project import Project, open_project
from curator_tui.project.claude_folders import slug
from curator_tui.project.settings import Settings
from curator_tui.sources import read_sources
from tests.helpers import git

FIXTURES = Path(__file__).parents[1] / "fixtures/agent-files"


@pytest.fixture(autouse=True)
def home(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    write(tmp_path / "home/.gitconfig", "[user]\nname = tester\nemail = tester@example.com\n")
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
        ".claude/memory/feed.md",
        ".agents/memory/MEMORY.md",
        "backend/.jules/sentinel.md",
        ".squad/decisions.md",
        ".squad/decisions/inbox/feed.md",
        ".ai-team/agents/tester/history.md",
        "scripts/ralph/progress.txt",
        "scripts/ralph/archive/2026-03-06-feed/progress.txt",
        "docs/solutions/runtime-errors/feed.md",
        ".codex/napkin.md",
        ".wolf/cerebrum.md",
        ".gsd/KNOWLEDGE.md",
        ".squad/decisions/decisions.md",
        ".ralph/guardrails.md",
        "docs/project_notes/bugs.md",
        "LEARNINGS.md",
        "Lessons-Learned.md",
        "docs/ops/gotchas.md",
        "tasks/lessons/feed.md",
        ".serena/memories/build_gotchas.md",
        "memory-bank/learnings.md",
        "memory/lessons.md",
        ".claude/tasks/lessons.md",
        ".claude/docs/gotchas.md",
        ".agent/memory/lessons.md",
        ".sisyphus/notepads/feed/learnings.md",
        ".ai-team/LEARNINGS.md",
    ],
)
@pytest.mark.parametrize("ignored", [None, "", ".*\n!backend/.*\ndocs\ntasks\nscripts\n/*.md"])
def test_the_usual_files_are_found_without_settings(
    project: Project, name: str, ignored: str | None
) -> None:
    write(project.root / name)
    if ignored is not None:
        git(project.root, "init", "-q")
        write(project.root / ".gitignore", ignored)
        write(project.root / "app.py")
    assert [(note.path, note.text) for note in notes_of(project)] == [(name, "Pin the feed.")]


@pytest.mark.parametrize(
    "name",
    [
        "docs/machine-learning.md",
        "src/lessons.md",
        ".claude/commands/lessons.md",
        ".claude/rules/lessons.md",
        ".claude/tasks/templates/lessons.md",
        ".agents/skills/reflect/assets/LEARNINGS.md",
        ".devt/memory/old/lessons.md",
        ".serena/memories/tech_stack.md",
        ".squad/agents/tester/charter.md",
        ".jules/README.md",
        "node_modules/x/.jules/bolt.md",
        "progress.txt",
    ],
)
def test_a_look_alike_is_not_read(project: Project, name: str) -> None:
    write(project.root / name)
    assert notes_of(project) == []


@pytest.mark.parametrize(
    "log", ["progress.txt", "tasks/progress.txt", "archive/2026-03-02-payouts/progress.txt"]
)
def test_ralphs_log_is_found_beside_its_script_and_outlives_a_new_branch(project, log) -> None:
    write(project.root / "tools/ralph.sh", "")
    write(project.root / "tools" / log)
    assert [note.volatile for note in notes_of(project)] == [True]


PLAN = """# Lessons - the sailing school's site

## Lessons page

- Add a tab for sailing lessons.

## {}

- Pin the feed.

### From the user

- Never poll the buoys twice a minute.

## Status board

- Always show the next high tide first.
"""


@pytest.mark.parametrize(
    "heading", ["Lessons", "📝 LESSONS LEARNED: tides", "6. Key learnings (phase 2)"]
)
def test_only_the_lessons_of_cursors_plan_are_notes_and_they_outlive_it(project, heading) -> None:
    write(project.root / ".cursor/scratchpad.md", PLAN.format(heading))
    assert [(note.text, note.volatile) for note in notes_of(project)] == [
        ("Pin the feed.", True),
        ("Never poll the buoys twice a minute.", True),
    ]


def test_a_plan_without_lessons_is_no_problem(project: Project) -> None:
    write(project.root / ".cursor/scratchpad.md", PLAN.format("Tasks"))
    assert notes_of(project) == []


def test_a_plan_that_the_user_names_is_read_whole_with_the_same_ids(project: Project) -> None:
    plan = write(project.root / ".cursor/scratchpad.md", PLAN.format("Lessons"))
    lessons = {note.id for note in notes_of(project)}
    configured = replace(project, settings=Settings(sources=(".cursor/scratchpad.md",)))
    for notes in (notes_of(project, plan), notes_of(configured)):
        assert len(notes) == 4
        assert lessons < {note.id for note in notes}


def test_a_log_at_the_root_is_ralphs_only_if_there_is_a_script(project: Project) -> None:
    write(project.root / "progress.txt")
    assert notes_of(project) == []
    write(project.root / "tools/ralph.sh", "")
    assert [note.path for note in notes_of(open_project(project.root))] == ["progress.txt"]


def test_the_file_that_is_named_like_lessons_is_suggested_first(root: Path, curate) -> None:
    write(root / "learning-system.md")
    write(root / "app/server/GOTCHAS.md")
    assert 'sources = ["app/server/GOTCHAS.md"]' in curate(root, "list").out


def test_with_nothing_found_the_user_is_told_where_to_look(root: Path, curate) -> None:
    write(root / "docs/retro-notes.md")
    said = curate(root, "list").out
    assert ".squad/decisions.md" in said
    assert 'sources = ["docs/retro-notes.md"]' in said


def test_a_topic_file_with_frontmatter_may_hold_many_rules(project: Project) -> None:
    rules = "".join(f"- Never open valve {number} at high tide.\n" for number in range(60))
    for lead in ("", "# Valves\n\n", "Rules for the valves:\n"):
        write(project.root / ".claude/memory/a.md", f"---\ntype: project\n---\n{lead}{rules}")
        assert [(note.title, note.aside) for note in notes_of(project)] == [("", None)] * 60


def test_a_bold_rule_in_a_topic_file_keeps_its_list(project: Project) -> None:
    first = "**1. Shut the valves at high tide.**\n- The sea runs in.\n- The pumps trip."
    second = "**2. Log each gauge.**\n- They drift."
    text = f"---\ntype: project\n---\nTwo things.\n\n{first}\n\n{second}\n"
    write(project.root / ".claude/memory/a.md", text)
    assert [note.text for note in notes_of(project)] == ["Two things.", first, second]


def test_a_topic_file_named_beside_its_index_is_read_once(project: Project, memory: Path) -> None:
    both = notes_of(project, memory / "MEMORY.md", memory / "feedback_replay.md")
    assert both == notes_of(project, memory / "MEMORY.md")


def test_a_merge_conflict_is_a_problem_and_no_note(project: Project) -> None:
    write(project.root / "LESSONS.md", "- A.\n<<<<<<< HEAD\n- B.\n=======\n- C.\n>>>>>>> other\n")
    write(project.root / "GOTCHAS.md", "- Grep for these:\n```\n<<<<<<< HEAD\n```\n")
    reading = read_sources(project)
    assert [str(each) for each in reading.problems] == [
        "LESSONS.md:2: it has a merge conflict; resolve the merge first"
    ]
    assert [note.path for note in reading.notes] == ["GOTCHAS.md"]


@pytest.mark.parametrize(
    ("text", "is_withdrawn"),
    [
        ("- ~~Always pin the base image~~ (wrong)", True),
        ("## ~~Pin the base image~~\nIt drifts.", True),
        ("- ⚠️ SUPERSEDED: always pin the base image.", True),
        ("- <del>Always pin the base image</del>", True),
        ("## Pin the base image (retracted)\nIt drifts.", True),
        ("## Pin the base image — **SUPERSEDED by ADR-0016**\nIt drifts.", True),
        ("## Pin the base image\n**Status:** superseded\nIt drifts.", True),
        ("## L-014\n**TL;DR:** (superseded) Pin the base image.", True),
        ("- Always pin the base image. (Superseded by the note below.)", True),
        ("- Always pin the base image. **OBSOLETE**", True),
        ("- Always pin the base image. **[SUPERSEDED]**", True),
        ("- **(Obsolete)** Always pin the base image.", True),
        ("- Always pin the base image. #obsolete", True),
        ("- <s>Always pin the base image.</s>", True),
        ("## Pin the base image\n__Status:__ obsolete", True),
        ("- Use `<s>the old price</s>` for discounts.", False),
        ("- Follow ADR-0043, not ADR-0042 (superseded).", False),
        ("- OUTDATED lockfiles break the build, so commit them.", False),
        ("## Never import `old_client` (obsolete)\nIt leaks.", False),
        ("## Keep every ADR\nMark it:\n```yaml\nstatus: superseded\n```", False),
        ("## Scan images\nStatus: outdated images failed the scan.", False),
        ("- Close the old (superseded) tab before you reconnect.", False),
        (
            "- Pin the image by ~~tag and nothing else~~ digest and platform, because a tag can "
            "move.",
            False,
        ),
    ],
)
def test_a_withdrawn_note_is_set_aside(project: Project, text: str, is_withdrawn: bool) -> None:
    [note] = notes_of(project, write(project.root / "notes.md", text))
    assert (note.aside == (State.FILTERED, "it was withdrawn")) is is_withdrawn


@pytest.mark.parametrize(
    ("body", "is_personal"),
    [
        ("Keep answers short.\n**Why:** The user has ADHD.", True),
        ("Never use red and green.\n**Why:** They are colour-blind.", True),
        ("Never mock the feed.\n**Why:** The user has seen mocks hide a bug.", False),
    ],
)
def test_feedback_on_one_persons_needs_is_personal(
    project: Project, memory: Path, body: str, is_personal: bool
) -> None:
    path = write(memory / "feedback_x.md", f"---\nname: x\ntype: feedback\n---\n{body}")
    assert note_from(project, path).personal is is_personal


def test_memory_is_found_under_every_name_that_claude_may_give_it(
    project: Project, home: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    git(project.root, "init", "-q")
    git(project.root, "commit", "--allow-empty", "-mA")
    linked = project.root.with_name("linked")
    git(project.root, "worktree", "add", str(linked))
    (linked / "service").mkdir()
    monkeypatch.setenv("CLAUDE_CODE_PROJECT_DIR_NAME", "named")
    names = ["named", slug(project.root), slug(linked), slug(linked / "service")]
    for name in names:
        write(home / ".claude/projects" / name / "memory/MEMORY.md")
    assert len(notes_of(replace(project, root=linked / "service"))) == len(names)


def test_a_memory_folder_that_another_project_shares_is_a_problem(
    project: Project, memory: Path
) -> None:
    project.root.with_name("tide-watch").mkdir()
    reading = read_sources(project)
    assert reading.notes
    assert "tide-watch keeps its memory here too" in reading.problems[0].message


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
    reading = read_sources(project)
    assert [note.text for note in reading.notes] == read
    assert ["leads out of the project" in each.message for each in reading.problems] == [True] * (
        not read
    )


def test_broken_settings_do_not_hide_the_memory(project: Project, memory: Path) -> None:
    write(project.root / ".claude/settings.json", "{")
    assert str(memory / "MEMORY.md") in read_sources(project).files


def test_the_markdown_parser_is_not_loaded_until_it_is_needed() -> None:
    code = "import sys, curator_tui.sources, curator_tui.stores.rules; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)
    assert "markdown_it" not in done.stdout.split()


def test_a_solution_takes_its_title_from_the_frontmatter(project: Project) -> None:
    text = '---\ntitle: "Feed repeats a reading"\n---\n\n## Problem\nIt came twice.\n'
    write(project.root / "docs/solutions/bugs/feed.md", text)
    [note] = read_sources(project).notes
    assert (note.title, note.text) == ("Feed repeats a reading", "## Problem\nIt came twice.")


def test_a_hash_in_a_solutions_title_is_text(project: Project) -> None:
    text = "---\ntitle: Always use #pragma once\n---\n\nGuards clashed.\n"
    write(project.root / "docs/solutions/build/guards.md", text)
    assert [note.title for note in notes_of(project)] == ["Always use #pragma once"]


def test_a_solution_is_withdrawn_by_its_own_status(project: Project) -> None:
    write(
        project.root / "docs/solutions/feed.md", "---\nsee:\n  status: superseded\n---\n# Pin it\n"
    )
    assert [note.aside for note in notes_of(project)] == [None]
    write(project.root / "docs/solutions/feed.md", "---\nstatus: superseded\n---\n# Pin the feed\n")
    assert [note.aside for note in notes_of(project)] == [(State.FILTERED, "it was withdrawn")]


@pytest.mark.parametrize("line", ["[decision] Use pnpm.", "Tag it `#KNOWLEDGE-CANDIDATE:` first."])
def test_a_file_gives_the_same_notes_named_as_found(project: Project, line: str) -> None:
    path = write(project.root / "tasks/lessons.md", f"- Pin the feed.\n- {line}\n- Poll once.\n")
    assert len(notes_of(project)) == 3
    assert notes_of(project, path) == notes_of(project)


def test_a_hash_in_a_description_is_text(project: Project) -> None:
    text = "---\nname: ink\ndescription: Never use #000 for body text\n---\nIt glares.\n"
    [note] = notes_of(project, write(project.root / ".claude/memory/ink.md", text))
    assert note.hints.summary == "Never use #000 for body text"


@pytest.mark.parametrize(
    ("opening", "below", "key"),
    [
        ("Sharp edges of the importer. Skim them before you change it.", "## Dates\n", "x"),
        ("Questo diario viene aggiornato dopo ogni errore, e va riletto.", "## Dates\n", "x"),
        ("Never run the importer twice on one file, as it doubles rows.", "## Dates\n", "p"),
        ("The importer must never run twice on one file, as it doubles rows.", "## Dates\n", "p"),
        ("The importer doubles rows on a second run. Never run it twice.", "## Dates\n", "p"),
        ("The importer needs `TZ=UTC`, because the bank's dates have no zone.", "", "p"),
    ],
)
def test_prose_above_a_files_sections_is_best_dismissed(root, curate, opening, below, key):
    write(root / "GOTCHAS.md", f"# Gotchas\n\n{opening}\n\n{below}- Always parse dates as UTC.\n")
    assert curate(root, "list", "--json").candidate(opening)["recommended"] == key
