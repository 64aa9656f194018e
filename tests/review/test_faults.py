"""A Plan lands whole or not at all, whatever fails and whenever."""

import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from curator_tui.errors import CurateError, StalePlanError
from curator_tui.review.plans import decisions, undoing
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    card_of,
    doc,
    journal_text,
    memory_files,
    open_run,
    promote,
    query_index,
    replace_in,
    suggest,
    tree,
    write,
)

WRITE_STEPS = ("fsync", "replace", "unlink", "mkdir", "chmod")


def supersede(project):
    run = open_run(project)
    return run, decisions.promote(
        card_of(run, "DEC-001"), "active", run.memory.store.by_id["ADR-002"]
    )


def at_step(patch, number, act):
    """Call `act` in place of the write step with this number; the list says whether it came."""
    count, happened = itertools.count(), []

    def guarded(real):
        def call(*arguments, **options):
            if next(count) == number:
                happened.append(real.__name__)
                act()
            return real(*arguments, **options)

        return call

    for name in WRITE_STEPS:
        patch.setattr(os, name, guarded(getattr(os, name)))
    return happened


def copies(ledgerly):
    for number in itertools.count():
        yield number, shutil.copytree(ledgerly, ledgerly.with_name(f"copy-{number}"))


def has_landed(project, before, plan):
    """Whether the Plan is there whole; fails unless it is that or wholly absent."""
    after = before | {c.path.relative_to(project).as_posix(): c.after for c in plan.changes}
    is_recorded = '"promoted"' in journal_text(project)
    found = {name: data for name, data in memory_files(project).items() if ".lock" not in name}
    assert found == (after if is_recorded else before)
    assert (project / ".devt/state/curation-summary.md").exists() == is_recorded
    assert not list(project.rglob("*.curate-tmp"))
    return is_recorded


def test_every_write_step_may_fail(ledgerly, monkeypatch):
    def fill_the_disk():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before, messages = memory_files(ledgerly), []
    for number, project in copies(ledgerly):
        run, plan = supersede(project)
        message = ""
        with monkeypatch.context() as patch:
            happened = at_step(patch, number, fill_the_disk)
            try:
                run.apply(plan)
            except CurateError as error:
                message = str(error)
        assert has_landed(project, before, plan) == (not message)
        if message:
            messages.append(message)
            run.apply(plan)
            assert has_landed(project, before, plan)
        if not happened:
            break
    assert len(messages) > 20
    assert all("No space left" in message for message in messages)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_killed_at_any_step_is_finished_or_rolled_back(ledgerly, monkeypatch, curate):
    before, said = memory_files(ledgerly), set()
    for number, project in copies(ledgerly):
        run, plan = supersede(project)
        if (child := os.fork()) == 0:
            try:
                at_step(monkeypatch, number, lambda: os.kill(os.getpid(), signal.SIGKILL))
                run.apply(plan)
                run.recorder.close()
            finally:
                os._exit(0)
        was_killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        left = tree(project)
        mentioned = "interrupted" in curate(project, "status").out
        assert tree(project) == left
        notices = open_run(project).notices
        assert bool(notices) == mentioned
        landed = has_landed(project, before, plan)
        assert all(each.startswith("Finished" if landed else "Rolled back") for each in notices)
        said.update(each.split()[0] for each in notices)
        if landed:
            assert query_index(project, "SELECT 1 FROM documents WHERE id = 'ADR-004'")
        if not was_killed:
            break
    assert said == {"Finished", "Rolled"}


def test_two_reviews_never_share_an_id_or_a_note(root):
    suggest(root, GOOD, ALSO_GOOD)
    first, second, third = (open_run(root) for _ in range(3))
    other_note = decisions.promote(card_of(second, ALSO_GOOD[0]))
    same_note = decisions.dismiss(card_of(third, GOOD[0]))
    first.apply(decisions.promote(card_of(first, GOOD[0])))
    with pytest.raises(StalePlanError, match="ADR-001 was taken"):
        second.apply(other_note)
    with pytest.raises(StalePlanError, match="in another review"):
        third.apply(same_note)
    second.apply(decisions.promote(card_of(second, ALSO_GOOD[0])))
    assert ALSO_GOOD[0] in doc(root, "ADR-002").read_text()


def test_processes_that_race_lose_no_write(root):
    suggest(root, *((f"Never call Service{n} twice", f"It paid {n} times.") for n in range(12)))
    program = """
import sys
from pathlib import Path
from curator_tui.errors import StalePlanError
from curator_tui.review.plans import decisions
from tests.helpers import card_of, open_run
run = open_run(Path(sys.argv[1]))
for number in range(int(sys.argv[2]), 12, 3):
    while True:
        try:
            run.apply(decisions.promote(card_of(run, f"Service{number} ")))
            break
        except StalePlanError:
            pass
run.recorder.close()
"""
    racers = [
        subprocess.Popen(
            [sys.executable, "-c", program, root, str(n)], cwd=Path(__file__).parents[2]
        )
        for n in range(3)
    ]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert query_index(root, "SELECT id FROM documents ORDER BY id") == [
        (f"ADR-{number:03}",) for number in range(1, 13)
    ]
    assert journal_text(root).count('"action":"promoted"') == 12
    assert (root / ".devt/state/curation-summary.md").read_text().count("\n- ADR-") == 12


def test_devts_lock_is_respected_while_its_holder_lives(root, monkeypatch):
    monkeypatch.setattr("curator_tui.stores.lock._DEVT_WAIT_SECONDS", 0.05)
    suggest(root, GOOD)
    with subprocess.Popen(["sleep", "60"]) as devt:
        write(root / ".devt/memory/.lock", str(devt.pid))
        with pytest.raises(CurateError, match=f"process {devt.pid} holds"):
            promote(root, GOOD[0])
        devt.kill()
    assert promote(root, GOOD[0]).exists()
    assert not (root / ".devt/memory/.lock").exists()


def test_undo_refuses_when_the_file_has_changed_since(root):
    suggest(root, GOOD)
    replace_in(promote(root, GOOD[0]), "explicit", "verified")
    with pytest.raises(CurateError, match="has changed since"):
        undoing.undo(open_run(root))


def test_a_failed_first_decision_leaves_nothing_for_the_next_start_to_write(root):
    suggest(root, GOOD)
    write(root / ".devt/memory/decisions", "a file where the folder should be")
    before = tree(root)
    with pytest.raises(CurateError, match="Nothing was changed"):
        promote(root, GOOD[0])
    assert (open_run(root).notices, tree(root)) == ([], before)


def test_a_corrupt_index_is_rebuilt(root):
    suggest(root, GOOD)
    write(root / ".devt/memory/index.db", b"not a database" * 100)
    promote(root, GOOD[0])
    assert query_index(root, "SELECT id FROM documents_fts('payout')") == [("ADR-001",)]


@pytest.mark.parametrize(
    "link", [".devt/memory/decisions", ".devt/memory/_curation", ".devt/state"]
)
def test_a_symlink_cannot_lead_a_write_out_of_the_project(root, link):
    suggest(root, ("../../Never leave the folder", GOOD[1]))
    outside = root.parent / "outside"
    outside.mkdir()
    (root / link).symlink_to(outside)
    with pytest.raises(CurateError, match="outside the project"):
        promote(root, "Never leave")
    assert tree(outside) == {}
    (root / link).unlink()
    assert promote(root, "Never leave").parent == root / ".devt/memory/decisions"
