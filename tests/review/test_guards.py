"""Each of these fails when the one guard that it names is taken away."""

import json
import stat

import pytest

from curator_tui.cli.judge import consult
from curator_tui.errors import CurateError, StalePlanError
from curator_tui.judge.asking import Judge
from curator_tui.model.plan import Change
from curator_tui.project import open_project
from curator_tui.review.plans import decisions, undoing
from curator_tui.stores import intents
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    card_of,
    git,
    open_run,
    promote,
    replace_in,
    suggest,
    tree,
    write,
)
from tests.judge.test_commands import JUDGE, command

SECRET = "ghp_" + "a1B2" * 9


def sent_to_the_judge(root, curate):
    curate(root, "list", "--judge", command(root, JUDGE))
    return (root.parent / "judge.py.log").read_text()


def interrupt(root, path, before, after):
    """Leave the state of a commit that was killed after it had replaced this file."""
    project = open_project(root)
    intent = intents.Intent("abc", "Done.", root / "journal", (Change(path, before, after),))
    intents.save_intent(project, project.state_dir / "intent.json", intent)
    return project.state_dir / "intent.json"


def test_a_shared_root_inside_the_project_is_read_only(root):
    write(root / ".devt/config.json", json.dumps({"memory": {"paths": ["org", ".devt/memory"]}}))
    (root / "org/decisions").mkdir(parents=True)
    suggest(root, GOOD)
    (root / ".devt/memory/decisions").symlink_to(root / "org/decisions")
    with pytest.raises(CurateError, match="read-only"):
        promote(root, GOOD[0])
    assert tree(root / "org") == {}


def test_nothing_is_written_into_git(root, curate):
    git(root, "init", "-q")
    suggest(root, GOOD)
    promote(root, GOOD[0])
    (root / "AGENTS.md").symlink_to(".git/description")
    before = (root / ".git/description").read_bytes()
    assert curate(root, "publish", "agents").status == 1
    assert (root / ".git/description").read_bytes() == before


def test_a_personal_note_never_reaches_the_judge(root, curate):
    suggest(root, GOOD)
    write(root / ".claude/memory/me.md", "---\ntype: user\n---\nThe user keeps bees.\n")
    run = open_run(root)
    card_of(run, "bees")  # brought into the queue
    consult(run, Judge(command(root, JUDGE)))
    sent = (root.parent / "judge.py.log").read_text()
    assert (GOOD[0] in sent, "bees" in sent) == (True, False)


def test_docs_are_masked_for_the_judge(root, curate):
    suggest(root, GOOD, ALSO_GOOD)
    replace_in(promote(root, GOOD[0]), "Never retry", f"With {SECRET} never retry")
    sent = sent_to_the_judge(root, curate)
    assert ("never retry" in sent, SECRET in sent) == (True, False)


def test_the_judges_relation_follows_a_docs_content(root, curate):
    other = ("Close each `LedgerCursor` after an export", "An open one held a lock for 3 hours.")
    suggest(root, GOOD, ALSO_GOOD, other)
    promote(root, other[0])

    def relation():
        listed = curate(root, "list", "--json", "--judge", command(root, JUDGE))
        return listed.candidate(GOOD[0])["matches"][0]["relation"]

    assert relation() == "conflict"
    run = open_run(root)
    run.apply(undoing.undo(run))
    assert promote(root, ALSO_GOOD[0]).name.startswith("ADR-001")
    assert relation() == "related"


def test_state_files_are_for_their_owner_alone(root):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    files = [path for path in open_project(root).state_dir.rglob("*.json*") if path.is_file()]
    assert len(files) == 2
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def test_a_rollback_spares_a_file_that_has_changed_since(root):
    path = write(root / ".devt/memory/decisions/ADR-001-a.md", "Typed since.")
    interrupt(root, path, None, b"Ours.")
    assert "left alone" in open_run(root).notices[0]
    assert path.read_text() == "Typed since."


def test_an_interrupted_write_from_a_newer_release_is_refused(root):
    path = write(root / ".devt/memory/decisions/ADR-001-a.md", "Ours.")
    replace_in(interrupt(root, path, None, b"Ours."), '"v": 1', '"v": 2')
    with pytest.raises(CurateError, match="newer curate"):
        open_run(root)
    assert path.exists()


def test_two_reviews_cannot_undo_one_decision(root):
    suggest(root, GOOD)
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, GOOD[0])))
    first, second = open_run(root), open_run(root)
    plans = undoing.undo(first), undoing.undo(second)
    first.apply(plans[0])
    with pytest.raises(StalePlanError, match="undone in another review"):
        second.apply(plans[1])


@pytest.mark.parametrize("command", ["list", "status", "check"])
def test_a_report_leaves_an_interrupted_write_and_publishing_repairs_it(root, curate, command):
    path = write(root / ".devt/memory/decisions/ADR-001-a.md", "Ours.")
    interrupt(root, path, None, b"Ours.")
    said = curate(root, command)
    assert (intents.INTERRUPTED in said.out + said.err, path.exists()) == (True, True)
    assert "Rolled back" in curate(root, "publish", "agents").err
    assert not path.exists()


@pytest.mark.parametrize("rule", ["", "- Run `scripts/seed.sh` before the tests.\n"])
def test_a_tidy_that_shows_no_card_leaves_an_interrupted_write_alone(root, curate, rule):
    write(root / "scripts/build.sh", "")
    write(root / "AGENTS.md", rule)
    path = write(root / ".devt/memory/lessons/LES-001-half.md", "Half.")
    intent = interrupt(root, path, None, b"Half.")
    assert curate(root, "tidy").status == (2 if rule else 0)
    assert (intent.exists(), path.exists()) == (True, True)
