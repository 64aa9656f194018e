"""Titles and summaries."""

import pytest

from curator_tui.model.docs import Draft
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Hints, Note
from curator_tui.triage.drafting import draft_from

FILLER = "because the finance team reconciles every one of them by hand at the end of each month"


def draft(title: str, text: str = "") -> Draft:
    return draft_from([Note(title, text)], ProjectFacts())


@pytest.mark.parametrize("title", ["Journal entry", "npm ci needs a lock file", "決済の締め時刻"])
def test_a_recorded_title_that_fits_stays(title: str) -> None:
    assert draft(title, "Some more words about it.").title == title


@pytest.mark.parametrize(
    "title",
    [
        "2026-03-01 - [Close the pipe first]",
        "**[2026-03-01] Close the pipe first**",
        "⚠️ Close the pipe first.",
        "[hits: 2] Close the pipe first (2026-03-01)",
        "**Key lesson:** Close the pipe first",
        "$(date +%F) - ⚡ Speed: Close the pipe first",
        "DEC-004: Close the pipe first",
    ],
)
def test_dates_labels_and_emoji_leave_the_title(title: str) -> None:
    assert draft(title).title == "Close the pipe first"


def test_a_heading_that_says_nothing_gives_way_to_the_body() -> None:
    result = draft("[LRN-20261201-001] correction", "### Summary\nThe queue drops empty jobs.")
    assert result.title == "The queue drops empty jobs"


def test_the_first_line_of_a_wrapped_paragraph_is_not_a_title() -> None:
    line = "Refund rows keep the currency of the payment; they never take that of the"
    result = draft(line, "Oslo office.")
    assert result.title == "Refund rows keep the currency of the payment"
    assert result.summary.endswith("that of the Oslo office.")


@pytest.mark.parametrize(
    ("line", "title"),
    [
        (f"Keep refunds in their own table, {FILLER}.", "Keep refunds in their own table"),
        (
            "Invoices (drafts, credit notes and the yearly statement alike) are "
            f"never renumbered, {FILLER}",
            "Invoices are never renumbered",
        ),
        (
            "The export job reads from the replica and the import job writes to the "
            "primary database in Oslo.",
            "The export job reads from the replica",
        ),
        (
            "Parcel intake: scan the label → weigh the parcel → print the route → "
            "load the van for the night",
            "Parcel intake",
        ),
    ],
)
def test_a_long_line_is_cut_where_a_phrase_ends(line: str, title: str) -> None:
    assert draft(line).title == title


@pytest.mark.parametrize(
    ("line", "misleading"),
    [
        (
            "Delete the customer's stored addresses with the nightly job unless a "
            "parcel is still on its way to them",
            "Delete",
        ),
        (
            "Never write the customer's full postal address to the log in production "
            "or in any staging environment",
            "Never write",
        ),
        (
            "Retry the label request with the same key, but only if the carrier "
            "answered with a timeout or a 503",
            "Retry",
        ),
        (
            "Two things that the importer must never do, whatever the size of the "
            "file or the hour of the day: truncate the table or skip a row",
            "Truncate",
        ),
    ],
)
def test_a_title_never_loses_a_condition_or_a_negation(line: str, misleading: str) -> None:
    assert not draft(line).title.startswith(misleading)


@pytest.mark.parametrize("line", ["❌ Use floats for money", "Anti-pattern: use floats for money"])
def test_a_stripped_warning_does_not_become_advice(line: str) -> None:
    result = draft(line)
    assert result.title == "Do not use floats for money"
    assert result.summary == "Do not use floats for money."


def test_a_list_of_things_to_avoid_keeps_its_heading_in_the_summary() -> None:
    result = draft("Things to avoid", "- Use floats for money\n- Round each share")
    assert result.summary.startswith("Things to avoid: use floats for money")


def test_the_summary_gives_the_remedy_with_its_subject() -> None:
    result = draft("The mailer drops long subjects", "Seen twice in May. Cut them to 70 letters.")
    assert result.summary == "The mailer drops long subjects; cut them to 70 letters."


def test_the_summary_of_a_rule_adds_its_reason() -> None:
    result = draft("Lock rows in id order", "**Why:** Two transfers deadlocked.")
    assert result.summary == "Lock rows in id order; two transfers deadlocked."


def test_under_a_topic_the_summary_is_the_action() -> None:
    body = "**Learning:** Big uploads stall.\n**Action:** Stream uploads in chunks of 1 MB."
    assert draft("Upload Performance", body).summary == "Stream uploads in chunks of 1 MB."


def test_an_alternative_never_speaks_for_the_note() -> None:
    result = draft("Fees are split evenly", "**Alternatives**: Give the rest to the platform.")
    assert result.summary == "Fees are split evenly."


def test_a_long_line_keeps_the_rule_at_its_end() -> None:
    line = (
        f"The ledger export rounds each row on its own; this is old, {FILLER}; "
        "nobody has ever minded that much until the audit in May; round the total instead."
    )
    assert draft(line).summary.endswith("; round the total instead.")


def test_a_recorded_summary_is_preferred() -> None:
    note = Note("Freeze the clock", "Use the fixture.", hints=Hints(summary="Wall clocks flake"))
    assert draft_from([note], ProjectFacts()).summary == "Wall clocks flake."


def test_a_masked_credential_is_no_title() -> None:
    assert draft("[masked credential]", "Rotate the deploy key.").title == "Rotate the deploy key"


def test_a_short_list_of_steps_loses_none_of_them() -> None:
    steps = "When a deploy fails, do this:\n1. Run `make rollback`.\n2. Clear the CDN cache."
    summary = draft("Rolling back", steps).summary
    assert summary == "When a deploy fails, do this: run `make rollback`; clear the CDN cache."


def test_a_mistake_with_its_rule_is_named_after_the_rule() -> None:
    note = "**Mistake**: Called the API without a timeout.\n**Rule**: Always pass a timeout to it."
    assert draft("", note).title == "Always pass a timeout to it"


def test_a_bare_reason_is_no_title() -> None:
    note = (
        "Stagger firmware per district, because a failed flash locks every bike until a van comes."
    )
    assert draft(note).title == "Stagger firmware per district"


def test_a_summary_is_never_code_alone() -> None:
    summary = draft("Row Unwrapping", "`row.GetData() ?? [row]`").summary
    assert summary == "Row Unwrapping: `row.GetData() ?? [row]`."
