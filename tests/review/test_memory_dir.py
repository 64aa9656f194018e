"""Where the memory lives, and which numbers it leaves to the project's own records."""

import pytest

from curator_tui.errors import CurateError
from curator_tui.review.plans.undoing import undo
from tests.helpers import ALSO_GOOD, GOOD, commit_all, git, open_run, promote, tag, tree, write

NOTES = "".join(f"- {title}; we decided that.\n" for title, _ in (GOOD, ALSO_GOOD))


@pytest.fixture
def project(tmp_path):
    git(tmp_path, "init", "-q")
    write(tmp_path / "tasks/lessons.md", NOTES)
    return tmp_path.resolve()


@pytest.mark.parametrize("spelling", ["docs/memory", "./docs/memory/", "docs\\memory"])
def test_everything_moves_and_no_devt_folder_appears(project, curate, spelling):
    write(project / ".curator.toml", f"memory_dir = '{spelling}'\n")
    curate(project, "add", "Never cache a payout's status, because the bank may reverse it")
    promote(project, "payout without")
    curate(project, "publish", "agents")
    written = set(tree(project)) - {"tasks/lessons.md", ".curator.toml", "AGENTS.md"}
    assert {name.split("/")[2] for name in written if name.startswith("docs/memory/")} == {
        *("_curation", "_inbox", "decisions", "curation-summary.md", "index.db", ".gitignore")
    }
    assert not (project / ".devt").exists()
    assert "(docs/memory/decisions/ADR-001" in (project / "AGENTS.md").read_text()
    assert "2 notes waiting" in curate(project, "status").out
    assert curate(project, "check").status == 0
    commit_all(project)
    assert "index.db" not in git(project, "ls-files")


def test_a_memory_that_is_moved_stays_approved(project, curate):
    promote(project, "payout without")
    curate(project, "publish", "agents")
    write(project / ".curator.toml", 'memory_dir = "rules"\n')
    assert "move its contents to rules" in curate(project, "list").err
    (project / ".devt/memory").rename(project / "rules")
    assert "Published 1 rule" in curate(project, "publish").out
    assert ".devt" not in (project / "AGENTS.md").read_text()


@pytest.mark.parametrize("name", ["../up", "/tmp/m", "C:/m", "~/m", ".", ".git/m", ""])
def test_it_never_leaves_the_project(project, curate, name):
    write(project / ".curator.toml", f'memory_dir = "{name}"\n')
    assert "memory_dir is ignored" in curate(project, "list").err


def test_a_new_adr_skips_the_numbers_of_the_projects_records(project):
    for name in ("0001-record-decisions.md", "0002-use-queues.md", "0004-drop-ftp.md"):
        write(project / "docs/adr" / name, "# A record\n")
    assert promote(project, "payout without").name.startswith("ADR-003-")
    assert promote(project, "round tax").name.startswith("ADR-005-")


def test_devt_may_be_pointed_at_the_moved_memory(project):
    write(project / ".curator.toml", 'memory_dir = "docs/memory"\n')
    write(project / ".devt/config.json", '{"memory": {"paths": ["docs/memory"]}}')
    promote(project, "payout without")
    assert promote(project, "round tax").name.startswith("ADR-002")


def test_a_memory_behind_a_link_gives_up_an_undone_line(project, curate):
    (project / "docs/memory").mkdir(parents=True)
    (project / ".devt").mkdir()
    (project / ".devt/memory").symlink_to("../docs/memory")
    promote(project, "payout without")
    curate(project, "publish", "agents")
    run = open_run(project)
    run.apply(undo(run))
    assert "ADR-001" not in (project / "AGENTS.md").read_text()


@pytest.mark.parametrize("folder", [".claude/memory", "docs/learnings"])
def test_a_memory_in_a_place_for_notes_does_not_review_its_own_summary(project, folder):
    write(project / ".curator.toml", f"memory_dir = '{folder}'\n")
    promote(project, "payout without")
    assert {note.path for note in open_run(project).reading.notes} == {"tasks/lessons.md"}


def test_a_shared_doc_that_is_named_like_lessons_is_no_note(project):
    write(project / ".devt/config.json", '{"memory": {"paths": ["memory"]}}')
    write(project / "memory/lessons/LES-001-feed-gotchas.md", "- Always pin the feed.\n")
    assert {note.path for note in open_run(project).reading.notes} == {"tasks/lessons.md"}


def test_a_place_for_notes_that_links_to_the_memory_brings_none_of_its_docs(project):
    write(project / ".curator.toml", "memory_dir = 'docs/memory'\n")
    promote(project, "payout without")
    write(project / "docs/memory/tides.md", "- Always freeze the clock in tests.\n")
    (project / ".claude").mkdir()
    (project / ".claude/memory").symlink_to("../docs/memory")
    paths = {note.path for note in open_run(project).reading.notes}
    assert paths == {"tasks/lessons.md", ".claude/memory/tides.md"}


def test_undo_says_that_the_doc_has_moved(project):
    promote(project, "payout without")
    (project / ".devt/memory").rename(project / "rules")
    write(project / ".curator.toml", 'memory_dir = "rules"\n')
    with pytest.raises(CurateError, match="has been moved or deleted"):
        undo(open_run(project))


def test_a_slip_in_the_settings_starts_no_second_memory(project, curate):
    settings = write(project / ".curator.toml", 'memory_dir = "docs/memory"\n')
    promote(project, "payout without")
    write(settings, settings.read_text() + "publish_links = False\n")
    assert (curate(project, "list").status, curate(project, "check").status) == (0, 1)
    assert "not valid TOML" in curate(project, "publish", "agents").err
    with pytest.raises(CurateError, match="says where the memory is"):
        promote(project, "round tax")
    assert not (project / ".devt").exists()


def test_notes_that_were_staged_before_the_move_are_pointed_to(project, curate):
    curate(project, "add", GOOD[0])
    write(project / ".curator.toml", 'memory_dir = "rules"\n')
    assert "move its contents to rules" in curate(project, "list").err


def test_without_git_the_settings_mark_the_root(tmp_path, curate):
    write(tmp_path / ".curator.toml", 'memory_dir = "rules"\n')
    curate(write(tmp_path / "src/app.py", "").parent, "add", GOOD[0])
    assert "1 note waiting" in curate(tmp_path, "status").out


@pytest.mark.parametrize("name", ["CON.md", "CON-template.md"])
def test_a_concepts_template_goes_by_either_name(project, name):
    write(project / ".devt/memory/_templates" / name, "# Ours: {{title}}\n")
    tag(project, ("concept", "A hold in HoldLedger reserves funds without changing the balance"))
    assert "# Ours: A hold" in promote(project, "reserves funds").read_text()
