"""The queue as a list: finding a card, saying no to many, and gathering."""

import time

import pytest
from textual import events

from curator_tui import clock
from curator_tui.errors import CurateError
from curator_tui.review.plans import batches
from curator_tui.review.queue import dates
from curator_tui.review.queue.cards import cards_of
from curator_tui.review.queue.overview import QueueSearch
from tests.driver import reviewing
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    card_of,
    commit_all,
    doc,
    git,
    memory_files,
    open_run,
    suggest,
    summary,
    write,
)

ON_RETRIES = (
    "Store the idempotency key of a payout before calling the bank",
    "After a crash, PayoutService made up a new key for its retry, and merchants got 2 payouts.",
)
CLASHING = """## 2026-03-01
- Always expire `UnlockToken` sessions after 10 minutes, because stolen phones were used.

## 2026-11-20
- Always expire `UnlockToken` sessions after 45 minutes, because riders were logged out.
"""


def states(root):
    return sorted(each.state for each in open_run(root).candidates)


async def test_a_row_shows_the_rule_its_source_its_age_and_its_flag(ledgerly):
    write(ledgerly / "tasks/lessons.md", CLASHING)
    async with reviewing(ledgerly, size=(160, 48)) as person:
        await person.press("l")
        rows = person.screen.split("\n")
        [row] = [each for each in rows if "after 45 minutes" in each[:90]]
        assert all(part in row for part in ("≠ conflict", "lessons", "4w"))
        assert any("Freeze the clock" in each and "= duplicate" in each for each in rows)


@pytest.mark.parametrize(
    ("day", "age"),
    [
        *((each, "9mo") for each in ("2026-03-15", "15 March 2026", "Mar 15th, 2026", "3/15/2026")),
        *((each, "9mo") for each in ("2026-3-15", "15-Mar-2026", "2026年3月15日")),
        *((each, "9mo") for each in ("Sunday, 15 March 2026", "Day 2 March 15, 2026")),
        *((each, "") for each in ("03/04/2026", "The 1970-01-01 epoch", "Unity 2022.3.10")),
        ("3. Decisions 2025", ""),
    ],
)
def test_a_notes_age_is_the_same_in_any_spelling_that_is_clear(root, day, age):
    write(root / "lessons.md", f"## {day}\n\n- {GOOD[0]}.\n")
    run = open_run(root)
    assert dates.age(dates.date_of(run.queue[0].lead, run.project)) == age


def test_a_notes_age_counts_from_the_local_day(monkeypatch):
    monkeypatch.setenv("TZ", "NZST-12")
    time.tzset()
    assert dates.age(clock.now().date()) == "1d"  # it is past midnight there


async def test_an_undated_note_takes_its_age_from_git(root, monkeypatch):
    write(root / "tasks/lessons.md", f"- {GOOD[0]}. {GOOD[1]}")
    git(root, "init", "-q")
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2026-09-01T12:00:00Z")
    commit_all(root)
    async with reviewing(root) as person:
        await person.press("l")
        assert "3mo" in person.screen


async def test_a_search_forgives_a_slip_and_enter_opens_the_card(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.press("/")
        await person.type("opaqeu CURSOR")
        assert "1 note" in person.screen
        await person.press("enter", "enter")
        assert "opaque cursors" in person.app.screen.card.candidate.lead.full_text
        await person.press("/")
        await person.type("zebra")
        await person.press("enter", "x", "g", " ", "enter")
        assert "Nothing here" in person.screen


async def test_a_search_is_over_when_all_that_it_found_is_decided(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.press("/")
        await person.type("opaque cursor")
        await person.press("enter", "enter", "p", "enter", "l")
        assert f"The queue  {len(person.app.review.queue)} notes" in person.screen


async def test_the_marked_are_dismissed_with_one_confirmation_and_one_undo(ledgerly, curate):
    before, files = states(ledgerly), memory_files(ledgerly)
    async with reviewing(ledgerly) as person:
        spared = person.app.review.queue[1].id
        await person.press("l", " ", " ", " ", " ", "x")
        assert "Dismiss 4 notes" in person.screen
        await person.press("j", " ", "enter")
        assert "3 notes dismissed" in person.screen
        assert person.app.review.queue[0].id == spared
        assert "3 dismissed" in summary(ledgerly)
    items = curate(ledgerly, "audit", "--outcome", "dismissed", "--json").json["runs"][0]["items"]
    assert len(items) == 3
    async with reviewing(ledgerly) as person:
        await person.press("u")
        assert "Undo: dismissed 3 notes?" in person.screen
        await person.press("enter", "u")
        assert "no decision of yours" in person.screen
    assert (states(ledgerly), memory_files(ledgerly)) == (before, files)


async def test_deferring_everything_empties_the_queue_and_accounts_for_each(ledgerly, curate):
    async with reviewing(ledgerly) as person:
        waiting = len(person.app.review.queue)
        await person.press("l", "a", "p", "r", "c", "d", "enter")
        assert "That was the last note" in person.screen
        assert f"{waiting} deferred" in person.words
    [run] = curate(ledgerly, "audit", "--json").json["runs"]
    assert (run["totals"]["deferred"], run["totals"]["not reviewed"]) == (waiting, 0)


async def test_rows_group_by_subject_and_by_file_and_space_marks_a_group(root):
    suggest(root, GOOD, ALSO_GOOD, ON_RETRIES)
    async with reviewing(root) as person:
        await person.press("l", "o", " ")
        assert "2 notes on one subject" in person.screen
        assert "2 marked" in person.screen
        await person.press("o")
        assert "3 notes in .devt/memory/_suggestions.md" in person.screen


async def test_of_merely_similar_notes_only_the_nearest_is_ticked(root):
    logging = ("Log the idempotency key of each payout", "PayoutService lost a merchant's retry.")
    suggest(root, GOOD, ON_RETRIES, logging)
    async with reviewing(root) as person:
        await person.go_to(GOOD[0])
        await person.press("g")
        assert (person.screen.count("[x]"), person.screen.count("[ ]")) == (2, 1)


async def test_gathered_notes_make_one_rule_that_quotes_them_all(root):
    suggest(root, GOOD, ALSO_GOOD, ON_RETRIES)
    async with reviewing(root) as person:
        await person.go_to(GOOD[0])
        await person.press("g")
        assert ALSO_GOOD[0] not in person.screen
        await person.press("enter")
        assert "2 notes" in person.screen
    async with reviewing(root) as person:
        await person.go_to(GOOD[0])
        for _ in person.app.screen.card.choices:
            if person.app.screen.card.rule.note != person.app.screen.card.quotes[0]:
                break
            await person.press("t")
        second = person.app.screen.card.quotes[1].title
        await person.press("p", "enter")
    text = doc(root, "ADR-001").read_text()
    assert all(part in text for part in (GOOD[1], ON_RETRIES[1], f"# ADR-001: {second}"))
    assert states(root) == ["decided", "queued"]


async def test_a_confirmation_quotes_the_note_under_the_cursor(root):
    suggest(root, GOOD, ON_RETRIES)
    async with reviewing(root, size=(80, 40)) as person:
        first, second = (each.lead.text for each in person.app.review.queue)
        await person.press("l", "a", "x")
        assert first in person.words.partition("╭")[2]
        await person.press("j")
        assert second in person.words.partition("╭")[2]


async def test_gathering_is_undone_or_split_and_can_be_done_again(root):
    suggest(root, GOOD, ALSO_GOOD)
    async with reviewing(root) as person:
        for keys, cards in (("l a g", 1), ("u", 2), ("l a g", 1), ("s", 2), ("l a g", 1)):
            await person.press(*keys.split(), "enter")
            assert len(person.app.review.queue) == cards


async def test_two_notes_that_conflict_stand_side_by_side_with_their_dates(root):
    write(root / "tasks/lessons.md", CLASHING)
    async with reviewing(root) as person:
        await person.go_to("45 minutes")
        await person.press("g", "p")
        assert "This note · lessons · 2026-11-20" in person.screen
        assert "Waiting · lessons · 2026-03-01" in person.screen
        await person.press("s", "enter", "p", "enter")
    assert "45 minutes" in next(root.glob(".devt/memory/[a-z]*/*.md")).read_text()
    assert states(root) == ["decided", "decided"]


async def test_a_files_remark_is_shown_in_full_once(root):
    path = suggest(root, GOOD, ALSO_GOOD)
    remark = "Finance has read these and doubts every one that is about rounding or retries."
    path.write_text(path.read_text().replace("## ⚖️/", f"{remark}\n\n## ⚖️/"))
    async with reviewing(root, size=(100, 40)) as person:
        assert remark in person.words
        await person.press("n")
        assert remark not in person.words
        await person.press("w")
        assert remark in person.words


async def test_labels_stand_out_and_the_preview_leads_with_the_rule(root):
    write(root / "tasks/lessons.md", f"## Payouts\n**Why:** {GOOD[1]}\nRule: {GOOD[0]}.")
    async with reviewing(root) as person:
        for label in ("**Why:**", "Rule:"):
            x, y = person.place_of(label)
            assert all(style.bold for _, style in person.cells[y][x : x + len(label)])
        assert not person.cells[y][x + 8][1].bold
        await person.press("p")
        _, rule, place, *_ = person.screen.split("\n")
        assert (GOOD[0] in rule, "→ .devt/memory/lessons/LES-001" in place) == (True, True)


async def test_notes_that_disagree_are_not_gathered(root):
    write(root / "tasks/lessons.md", CLASHING)
    async with reviewing(root) as person:
        await person.press("l", "a", "g")
        assert "two of these notes disagree" in person.words


def test_a_gathered_card_keeps_the_flags_of_each_note(ledgerly):
    run = open_run(ledgerly)
    cards = [card_of(run, words) for words in ("Refund totals", "Back off exponentially")]
    assert [[each.doc.id for each in card.flagged] for card in cards] == [[], ["ADR-002"]]
    run.apply(batches.gather(cards))
    card = card_of(run, "Back off exponentially")
    assert "Refund totals" in card.candidate.lead.title
    assert [each.doc.id for each in card.flagged] == ["ADR-002"]


def two_scoped_notes(root):
    write(root / "src/api.py", "")
    write(root / "src/pool.py", "")
    notes = (
        "- In `src/api.py`, always pass a timeout, because the default hangs forever.\n"
        "- In `src/pool.py`, never share a pool across forks, because sockets get corrupted.\n"
    )
    write(root / "lessons.md", notes)


async def test_notes_that_are_taken_apart_have_their_own_drafts_again(root):
    def drafts():
        return [card.draft for card in cards_of(open_run(root))]

    two_scoped_notes(root)
    async with reviewing(root) as person:
        await person.press("n", "e", "!", "ctrl+s")
        apart = drafts()
        await person.press("l", "a", "g", "enter", "t", "t", "e", "tab", "tab")
        await person.type("network")
        await person.press("ctrl+s", "u", "enter")
        assert drafts() == apart
        await person.press("l", "a", "g", "enter")
    assert [each.domain for each in drafts()] == ["network"]


async def test_what_an_edit_left_alone_follows_the_next_sentence(root):
    two_scoped_notes(root)
    async with reviewing(root) as person:
        await person.press("l", "a", "g", "enter", "e", "tab", "tab")
        await person.type("network")
        await person.press("ctrl+s", "t")
        card = person.app.screen.card
        [path] = card.draft.affects_paths
        assert (card.rule.note, card.draft.domain) == (card.quotes[1], "network")
        assert path in card.draft.summary
        assert path in card.draft.sections["Action"]


async def test_dismissing_a_promoted_note_says_that_its_doc_stays(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("p", "enter", "2", "enter", "x")
        assert "ADR-001 stays" in person.words


async def test_undoing_a_batch_leads_to_its_first_card(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.press("l", "a", "x", "enter", "u", "enter")
        assert " 1 of " in person.screen


async def test_the_wheel_takes_the_cursor_along(root):
    write(root / "lessons.md", "".join(f"- Never retry job{n} without a key.\n" for n in range(40)))
    async with reviewing(root) as person:
        await person.press("l")
        for _ in range(5):
            person.mouse(events.MouseScrollDown, (10, 5), 0)
        await person.settle()
        await person.press("space")
        assert "●" in person.screen


def test_a_search_takes_a_hyphen_for_a_space(root):
    suggest(root, GOOD, ALSO_GOOD)
    [found] = QueueSearch(open_run(root).queue).find("blind-retry")
    assert found.lead.title == GOOD[0]


@pytest.mark.parametrize(
    ("name", "notes", "refusal"),
    [
        ("shaktra-confidence", ("ST-010/OB-001", "ST-010/OB-010"), "grouped by its own rules"),
        ("devt/ledgerly", ("DEC-002", "tests are good"), "brought back by hand"),
    ],
)
def test_some_notes_cannot_be_gathered(sample, name, notes, refusal):
    run = open_run(sample(name))
    with pytest.raises(CurateError, match=refusal):
        batches.gather([card_of(run, words) for words in notes])


async def test_a_batch_with_nothing_ticked_decides_nothing(root):
    suggest(root, GOOD, ALSO_GOOD)
    async with reviewing(root) as person:
        await person.press("l", "a", "x", " ", "j", " ", "enter")
        assert "tick at least one note" in person.words
    assert states(root) == ["queued", "queued"]
