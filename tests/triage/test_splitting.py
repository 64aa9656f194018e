"""Where a note can be split, and that each part means what it meant in the whole."""

import pytest

from curator_tui.model.notes import Hints, Note
from curator_tui.triage.rules import rules_in
from curator_tui.triage.splitting import cuts_of, likeliest_cut, split

DEEDS = "- Run `make migrate` on the replica.\n- Restart `pgbouncer` during a deploy."
TITLE = "The gateway needs care"


def second_parts(note):
    return [split(note, cut)[1] for cut in cuts_of(note)]


@pytest.mark.parametrize(
    ("title", "lead_in", "opening"),
    [
        (TITLE, "Never do any of the following:\n\n", "Never do any of the following: restart"),
        (TITLE, "**Avoid:**\n", "Avoid: restart"),
        (TITLE, "Do not:\n", "Do not restart"),
        (TITLE, "Before a release:\n", "Before a release: restart"),
        ("Never do these things in a deploy", "", "Never do these things in a deploy: restart"),
        (TITLE, "### Never run these commands\n", "Never run these commands: restart"),
        ("Staging only", "", "Staging only: restart"),
        ("Staging only", "Each morning:\n", "Staging only: restart"),
    ],
)
def test_the_second_part_keeps_what_it_stood_under(title, lead_in, opening):
    last = second_parts(Note(title, lead_in + DEEDS))[-1]
    assert last.text == "- Restart `pgbouncer` during a deploy."
    assert rules_in(last)[0].summary.text.startswith(opening)


@pytest.mark.parametrize(
    "text",
    [
        f"Here is what you must not do on a Friday:\n{DEEDS}",
        f"Do not:\n{DEEDS}\n\nTake the lock first.",
        f"Before a release:\n{DEEDS}\n\nAlways round the tax per line.",
        f"On staging:\n{DEEDS}\n\nOn production:\n- Drain the proxy first.",
        f"### Never let an agent do these\n{DEEDS}",
    ],
)
def test_no_cut_is_offered_that_would_lose_a_caption_or_stretch_it(text):
    assert not any(part.text.startswith("- ") for part in second_parts(Note(TITLE, text)))


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Never", "Edit `schema.sql` by hand. Use `make migrate` instead."),
        (TITLE, "**Applies to:** staging\n\n**Rule:** Clear the cache. Drop the `sessions` table."),
        ("", "Drop the `sessions` table. Only do this on staging."),
    ],
)
def test_a_remedy_a_condition_and_an_exception_stay_with_their_rule(title, text):
    assert cuts_of(Note(title, text)) == []


@pytest.mark.parametrize(("title", "headings"), [("Avoid", ()), ("", ("Avoid",))])
def test_a_fix_under_a_warning_is_never_split_into_a_ban(title, headings):
    text = "**Problem:** Polling hit the limit.\n\n**Fix:** Use the webhook. Verify each call."
    parts = second_parts(Note(title, text, headings=headings))
    assert parts
    assert not any(rule.summary.text.startswith("Avoid") for p in parts for rule in rules_in(p))


def test_a_limit_is_not_taken_along_past_the_next_one():
    text = f"**Staging only:**\n{DEEDS}\n\n**Everywhere:**\n- Always drain the proxy first."
    assert [part.headings for part in second_parts(Note(TITLE, text))] == [()]


def test_the_headings_that_a_part_takes_along_are_no_part_of_its_id():
    [last] = second_parts(Note("Staging only", DEEDS))
    assert last.id == Note("", last.text).id


@pytest.mark.parametrize(
    "first",
    [
        "Always draw the fill of an invoice before its text, because a later fill\n  covers it.",
        "Never edit `api.pb.go` by hand, i.e. use the generator.",
        'Print "Done. Next step" and `a = 1; b = 2` at the end.',
        "Lock like this:\n```python\nfor id in ids:\n    lock(id)\n```",
        "Mind the limits.\n\n| Queue | Limit |\n|---|---|\n| mail | 5 |\n| sms | 2 |\n",
    ],
)
def test_a_sentence_its_code_and_its_table_stay_whole(first):
    note = Note("Invoices", f"{first}\nRound the tax per line.")
    assert [part.text for part in second_parts(note)] == ["Round the tax per line."]


def test_no_cut_is_offered_where_a_sentence_was_only_wrapped():
    text = "Always draw the fill of an invoice before its text, because a later fill\n"
    middle = "  covers whatever was drawn there before it, such as the sum and\n"
    note = Note("", f"{text}{middle}  the totals. Round the tax per line.")
    assert [part.text for part in second_parts(note)] == ["Round the tax per line."]


def test_each_part_knows_its_lines_in_a_file_with_a_gap_below_the_title():
    note = Note("Staging only", DEEDS, line=10, last_line=13)
    parts = split(note, cuts_of(note)[0])
    assert [(part.line, part.last_line) for part in parts] == [(10, 12), (13, 13)]


def test_a_limit_of_one_section_is_not_taken_into_the_next():
    text = "### Staging only\nClear the cache.\n\n### Deploys\nDrain the proxy first."
    assert [part.headings for part in second_parts(Note(TITLE, text))] == [()]


@pytest.mark.parametrize(
    "text",
    [
        "**Decision:** Use Postgres.\n**Alternatives:**\n- Use Redis streams.\n- Use SQS.",
        "We turned down these options:\n- Use Redis streams.\n- Use SQS.",
        "**Status:** Rejected\n\nUse Redis streams. Use SQS.",
    ],
)
def test_no_cut_makes_an_order_of_a_rejected_option(text):
    parts = second_parts(Note("Queue the jobs", text))
    assert not any(part.text.lstrip("- ").startswith("Use") for part in parts)


def test_both_parts_keep_the_recorded_scope():
    hints = Hints(paths=("src/legacy/**",), confidence="speculative")
    note = Note("", "Use callbacks. Skip the type checks.", hints=hints)
    assert [part.hints for part in split(note, *cuts_of(note))] == [hints, hints]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("- Totals were off.\n- Floats drift.\n- Store prices as cents.", "- Always round down."),
        ("- Never call `fetch` directly. Use `client` instead.", "- Staging resets every night."),
    ],
)
def test_the_cut_starts_between_two_rules_and_not_within_one(first, second):
    note = Note("", f"{first}\n{second}")
    assert split(note, likeliest_cut(note, cuts_of(note)))[1].text == second
