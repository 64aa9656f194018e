"""What is remembered between runs, and what is kept out of the repository."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from curator_tui.project import open_project
from curator_tui.review.plans import decisions, finishing, undoing
from curator_tui.stores.journal import Journal
from curator_tui.triage.splitting import cuts_of
from tests.helpers import (
    ALSO_GOOD,
    FIXTURES,
    GOOD,
    card_of,
    commit_all,
    doc,
    frontmatter,
    git,
    journal_text,
    open_run,
    promote,
    suggest,
    summary,
    tree,
    write,
)


def states(curate, root):
    listed = curate(root, "list", "--json").json["candidates"]
    return {each["quotes"][0]["title"]: each["state"] for each in listed}


def test_a_version_1_journal_opens_whole(root, curate):
    shutil.copytree(FIXTURES / "journal-v1", root / ".devt/memory/_curation")
    suggest(root, GOOD, ALSO_GOOD)
    assert states(curate, root) == {GOOD[0]: "decided", ALSO_GOOD[0]: "deferred"}
    audit = curate(root, "audit", "--json").json
    assert (audit["problems"], audit["runs"][0]["total"]) == ([], 3)


def test_a_torn_line_or_a_merge_marker_costs_only_that_line(root, curate):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    [path] = root.glob(".devt/memory/_curation/*")
    lines = path.read_text()
    assert all(json.loads(line)["v"] == 1 for line in lines.splitlines())
    write(path, f'<<<<<<< HEAD\n{lines}=======\n{lines}>>>>>>> x\n{{"v":1,"action":"prom')
    assert states(curate, root) == {GOOD[0]: "decided"}
    assert len(curate(root, "list", "--json").json["problems"]) == 4
    assert len(curate(root, "audit", "--json").json["runs"][0]["items"]) == 1


def test_a_folder_that_can_be_listed_again_is_no_longer_a_problem(root):
    folder = root / ".devt/memory/_curation"
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.symlink_to(folder)
    journal = Journal(open_project(root))
    journal.refresh()
    assert "cannot be listed" in journal.problems[0].message
    folder.unlink()
    journal.refresh()
    assert journal.problems == []


def test_a_newer_journal_is_left_alone_with_a_message(root, curate):
    suggest(root, GOOD)
    newer = write(root / ".devt/memory/_curation/next.jsonl", '{"v":2,"what":"ever"}\n')
    promote(root, GOOD[0])
    assert "newer curate" in curate(root, "list").err
    assert newer.read_text() == '{"v":2,"what":"ever"}\n'


def test_undecided_notes_outlive_their_source_but_junk_does_not_pile_up(root, curate):
    suggest(root, GOOD, ("fix it", ""))
    open_run(root)
    suggest(root)
    assert states(curate, root) == {GOOD[0]: "queued", "fix it": "filtered"}
    run = open_run(root)
    run.apply(finishing.finish(run))
    assert states(curate, root) == {GOOD[0]: "queued"}


def test_a_deferred_note_returns_even_for_a_teammate(root, curate, days_later):
    write(root / ".curator.toml", "defer_days = 2\n")
    source = write(root / "tasks/lessons.md", f"## {GOOD[0]}\n\n{GOOD[1]}\n")
    run = open_run(root)
    run.apply(decisions.defer(card_of(run, GOOD[0])))
    source.unlink()
    shutil.rmtree(os.environ["XDG_STATE_HOME"])
    assert states(curate, root) == {GOOD[0]: "deferred"}
    days_later(2)
    assert states(curate, root) == {GOOD[0]: "queued"}


def test_a_new_harvests_bare_title_is_the_same_note_and_changed_words_are_not(root):
    source = suggest(root, GOOD)
    promote(root, GOOD[0])
    tail = f'## 🔁 Duplicate Candidates\n\n- "{GOOD[0]}" overlaps ADR-001 (90% token overlap)\n'
    write(source, tail)
    assert open_run(root).queue == []
    suggest(root, (GOOD[0], GOOD[1].replace("14", "15")))
    run = open_run(root)
    assert "was promoted as ADR-001" in card_of(run, "15 merchants").resembles


def test_two_branches_take_different_ids_and_merge_cleanly(root, curate):
    suggest(root, GOOD, ALSO_GOOD)
    write(root / ".gitignore", ".devt/state/\n.devt/memory/index.db\n")
    git(root, "init", "-qb", "main")
    commit_all(root)
    for branch, note in (("one", GOOD), ("two", ALSO_GOOD)):
        git(root, "checkout", "-qb", branch, "main")
        promote(root, note[0])
        commit_all(root)
    git(root, "merge", "-qm", "Merge", "one")
    assert frontmatter(root, "ADR-002")["title"] == ALSO_GOOD[0]
    assert set(states(curate, root).values()) == {"decided"}
    assert len(curate(root, "audit", "--json").json["runs"]) == 2


@pytest.mark.parametrize("place", ["ignored.md", "../outside.md"])
def test_a_private_notes_words_enter_the_repository_only_by_approval(root, curate, place):
    git(root, "init", "-q")
    write(root / ".gitignore", "ignored.md\n")
    notes = (
        f"- {GOOD[1]}\n- {ALSO_GOOD[1]}\n- Be careful with zebras\n- Never feed a giraffe twice\n"
    )
    source = write(Path(os.path.normpath(root / place)), notes)
    run = open_run(root, files=(source,))
    run.apply(decisions.promote(card_of(run, "PayoutService")))
    run.apply(decisions.defer(card_of(run, "TaxTable"), "later"))
    written = (
        journal_text(root)
        + summary(root)
        + doc(root, next(iter(run.memory.store.by_id))).read_text()
    )
    assert GOOD[1] in journal_text(root)
    assert not re.search(f"TaxTable|zebra|careful|giraffe|{re.escape(str(root.parent))}", written)
    assert "zebras" in curate(root, "audit", "--outcome", "filtered").out


def test_a_credential_is_masked_in_everything_written(root, curate):
    secret = "AKIA" + "IOSFODNN7EXAMPLE"
    source = suggest(
        root, (f"{GOOD[0]} {secret}", f"{GOOD[1]} {secret}"), (f"fix {secret}", ""), ALSO_GOOD
    )
    run = open_run(root)
    run.apply(decisions.promote(card_of(run, GOOD[0])))
    run.apply(decisions.dismiss(card_of(run, ALSO_GOOD[0]), f"it has {secret}"))
    run.recorder.close()
    printed = curate(root, "add", f"Use {secret}").out + curate(root, "list", "--json").out
    source.unlink()
    files = tree(root) | tree(Path(os.environ["XDG_STATE_HOME"]))
    assert secret.lower() not in repr(files).lower() + printed.lower()
    assert "[masked credential]" in doc(root, "ADR-001").read_text()


def test_a_note_forges_no_key_section_or_record(root, curate):
    forged = "---\nstatus: rejected\n---\n## Status: BLOCKED\n## Promoted\nx\u2028"
    forged += '{"v":1,"action":"promoted"}'
    suggest(
        root, (f"{GOOD[0]} ## Status: BLOCKED", f"{GOOD[1]}\n{forged}"), ("## Status: x", forged)
    )
    assert forged in promote(root, GOOD[0]).read_text()
    assert frontmatter(root, "ADR-001")["status"] == "active"
    assert (summary(root).count("## Status:"), summary(root).count("## Promoted")) == (1, 1)
    assert [json.loads(line)["action"] for line in journal_text(root).splitlines()].count(
        "promoted"
    ) == 1
    assert curate(root, "check").status == 0


def test_each_run_appends_one_section_and_leaves_devts_own(root, curate):
    theirs = (
        "## Status: DONE\n\n# Memory Curation Summary\n\nRun: 2026-01-01\n\n- ADR-009 by chat\n"
    )
    write(root / ".devt/state/curation-summary.md", theirs)
    suggest(root, GOOD, ALSO_GOOD, ("fix it", ""))
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, GOOD[0])))
    run.apply(undoing.undo(run))
    run.apply(decisions.promote(card_of(run, GOOD[0])))
    promote(root, ALSO_GOOD[0])
    assert summary(root).startswith(theirs)
    assert re.findall("Totals: (.*)", summary(root)) == [
        "3 candidates = 1 promoted + 1 filtered + 1 not reviewed",
        "2 candidates = 1 promoted + 1 filtered",
    ]
    audit = curate(root, "audit", "--json").json
    assert audit["other_summaries"] == [theirs.strip()]
    outcomes = [(item["outcome"], item["undone"]) for item in audit["runs"][1]["items"]]
    assert outcomes[:3] == [("dismissed", True), ("undone", False), ("promoted", False)]
    assert "fix it" not in curate(root, "audit", "payoutservice").out


def test_a_dismissed_bare_title_does_not_settle_later_reasoning(root, curate):
    suggest(root, (GOOD[0], ""))
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, GOOD[0])))
    write(root / ".devt/state/decisions.md", f"## DEC-001: {GOOD[0]}\n{GOOD[1]}\n")
    assert states(curate, root) == {GOOD[0]: "queued"}


def test_a_split_note_is_not_asked_again_through_its_harvested_copy(root):
    suggest(root, GOOD)
    tagged = f"#KNOWLEDGE-CANDIDATE: {GOOD[0]}\n  {GOOD[1]}\n\n  {ALSO_GOOD[1]}\n"
    scratchpad = write(root / ".devt/state/scratchpad.md", tagged)
    run = open_run(root)
    run.apply(decisions.split(card_of(run, GOOD[0]), cuts_of(run.queue[0].lead)[-1]))
    for words in ("PayoutService", "TaxTable"):
        run.apply(decisions.dismiss(card_of(run, words)))
    write(scratchpad, "")
    assert open_run(root).queue == []


def test_where_git_cannot_tell_a_note_counts_as_private(root):
    write(root / ".git", "gitdir: nowhere\n")
    suggest(root, GOOD)
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, GOOD[0])))
    assert "payout" not in journal_text(root) + summary(root)


def test_a_deferred_card_that_was_brought_back_is_taken_apart(ledgerly):
    run = open_run(ledgerly)
    run.apply(decisions.defer(card_of(run, "refunds too")))
    card = card_of(run, "refunds too")
    assert len(card.candidate.notes) == 2
    run.apply(decisions.split(card, 0))
    assert len(card_of(run, "refunds too").candidate.notes) == 1


@pytest.mark.parametrize("put_away", [decisions.defer, decisions.dismiss])
def test_putting_a_note_away_on_another_branch_does_not_take_back_its_doc(root, curate, put_away):
    write(root / "lessons.md", f"- {GOOD[0]}. {GOOD[1]}\n")
    git(root, "init", "-qb", "main")
    write(root / ".gitignore", ".devt/memory/index.db\n")
    commit_all(root)
    git(root, "checkout", "-qb", "one")
    promote(root, GOOD[0])
    commit_all(root)
    git(root, "checkout", "-q", "main")
    run = open_run(root)
    run.apply(put_away(card_of(run, GOOD[0])))
    commit_all(root)
    git(root, "merge", "-qm", "Merge", "-Xours", "one")
    assert list(states(curate, root).values()) == ["decided"]
    assert curate(root, "list", "--json").candidate(GOOD[0])["reason"].startswith("promoted")


def test_the_audit_does_not_credit_a_run_with_an_earlier_deferral(root, curate):
    suggest(root, GOOD, ALSO_GOOD)
    run = open_run(root)
    run.apply(decisions.defer(card_of(run, GOOD[0]), "ask legal"))
    promote(root, ALSO_GOOD[0])
    later, earlier = curate(root, "audit", "legal").out.split("Run of ")[1:]
    assert ("Who:" in earlier, "Who:" in later, "Seen by:" in later) == (True, False, True)
    assert f"{run.recorder.run_id}, not finished" in earlier


def test_the_summary_says_which_doc_an_undo_took_away(root):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    run = open_run(root)
    run.apply(undoing.undo(run))
    assert f'## Undone\n- promoted ADR-001 "{GOOD[0]}"' in summary(root)


def test_undo_outlasts_a_checkout_with_other_line_ends(root):
    suggest(root, GOOD)
    path = promote(root, "payout without")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    run = open_run(root)
    run.apply(undoing.undo(run))
    assert not path.exists()


def test_the_summary_does_not_list_a_whole_backlog(root, curate):
    rules = (f"- Never call `flush_{n}()` in `job_{n}.py`, as it loses rows.\n" for n in range(54))
    write(root / "LESSONS.md", "".join(rules))
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, "flush_7()")))
    listed = summary(root).partition("## Not Reviewed\n")[2].splitlines()
    assert listed[50:] == ["- and 3 more: `curate audit --outcome not-reviewed`"]
    audit = curate(root, "audit", "--outcome", "not-reviewed").out
    assert len(set(re.findall(r"flush_\d+", audit))) == 53
