"""What the user has typed or asked for outlives a change in how notes are grouped."""

from dataclasses import replace

import pytest

from curator_tui.model.judgement import Assessment, Filter, Grade, Opinion, Verdict
from curator_tui.review.plans import batches, decisions, undoing
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.focus import focus_on_idea, focus_on_reference
from curator_tui.triage.splitting import cuts_of
from tests.helpers import ALSO_GOOD, GOOD, card_of, open_run, suggest, summary, write

TWO_IDEAS = "Store receipts in MongoDB. Cache payouts in Redis."


def split_the_first(run):
    first = run.queue[0]
    run.apply(decisions.split(Card(run, first), cuts_of(first.lead)[0]))


@pytest.mark.parametrize("edited", [GOOD[0], ALSO_GOOD[0]])
def test_an_edit_survives_gathering_whichever_note_leads(root, edited):
    suggest(root, GOOD, ALSO_GOOD)
    run = open_run(root)
    card = card_of(run, edited)
    run.save_edit(card.candidate, card.edited(replace(card.draft, title="As typed"), None))
    run.apply(batches.gather([Card(run, each) for each in run.queue]))
    assert [Card(run, each).draft.title for each in run.queue] == ["As typed"]


def test_a_judge_that_saw_one_note_does_not_hide_those_gathered_with_it(root):
    suggest(root, GOOD, ALSO_GOOD)
    run = open_run(root)
    run.apply(batches.gather([Card(run, each) for each in run.queue]))
    [card] = run.queue
    failed = Assessment(dict.fromkeys(Filter, Verdict(Grade.FAIL, "junk")), 0, by_model=True)
    run.take_opinions({card.lead.id: Opinion(failed, {})})
    assert [each.id for each in run.queue] == [card.id]


def test_both_parts_of_a_typed_idea_are_asked_now_and_when_it_is_typed_again(root):
    run = open_run(root)
    focus_on_idea(run, TWO_IDEAS)
    split_the_first(run)
    again = open_run(root)
    focus_on_idea(again, TWO_IDEAS)
    for each in (run, again):
        assert sorted(c.lead.text[:5] for c in each.queue) == ["Cache", "Store"]


def test_both_parts_of_a_named_note_are_asked(root):
    suggest(root, (GOOD[0], f"{ALSO_GOOD[0]}."), ("Never log a card number in PayoutService", ""))
    run = open_run(root)
    focus_on_reference(run, card_of(run, GOOD[0]).candidate.id)
    split_the_first(run)
    assert len(run.queue) == 2


def test_a_copy_in_a_prompt_hides_no_note(root):
    for name in (".jules/prompt.md", "tasks/lessons.md"):
        write(root / name, f"- {GOOD[0]}. {GOOD[1]}\n")
    assert [each.lead.path for each in open_run(root).queue] == ["tasks/lessons.md"]


def test_repeats_fold_again_when_an_earlier_runs_decision_is_undone(root):
    suggest(root, ALSO_GOOD)
    for name, word in (("tasks/lessons.md", "because"), ("docs/gotchas.md", "just because")):
        write(root / name, f"- {GOOD[0]}. {GOOD[1].replace('because', word)}\n")
    earlier = open_run(root)
    earlier.apply(decisions.dismiss(card_of(earlier, GOOD[0])))
    run = open_run(root)
    run.apply(undoing.undo(run))
    assert len(card_of(run, GOOD[0]).candidate.notes) == 2


def test_a_part_that_the_filters_would_fail_still_gets_its_card(root):
    write(root / "LESSONS.md", f"- {GOOD[0]}. Fixed the typo today and all tests pass.\n")
    run = open_run(root)
    split_the_first(run)
    assert [bool(each.assessment.failed) for each in run.queue] == [False, True]


def test_a_part_of_a_loaded_note_does_not_repeat_its_own_line(root):
    write(root / "CLAUDE.md", "@LESSONS.md\n")
    write(root / "LESSONS.md", f"- {GOOD[0]}.\n  {ALSO_GOOD[0]}.\n")
    run = open_run(root)
    split_the_first(run)
    assert [Card(run, each).flagged for each in run.queue] == [[], []]


def test_a_note_that_is_brought_back_counts_once_and_not_beside_its_parts(root):
    suggest(root, (TWO_IDEAS, ""))
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, TWO_IDEAS)))
    card_of(run, TWO_IDEAS)
    assert (run.decided_count, len(run.queue)) == (0, 1)
    split_the_first(run)
    assert "Totals: 2 candidates" in summary(root)


def test_a_deferred_note_keeps_where_it_holds_without_its_source(root, tmp_path, monkeypatch):
    text = "## Staging\n### Database\n- Run the schema migrations with the `admin` role.\n"
    source = write(root / "lessons.md", text)
    run = open_run(root)
    run.apply(decisions.defer(card_of(run, "admin")))
    run.recorder.close()
    source.unlink()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "a teammate's"))
    assert card_of(open_run(root), "admin").draft.summary.startswith("Staging: run")
