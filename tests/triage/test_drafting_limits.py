"""Whatever a note holds, its draft is one that a doc can carry."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator_tui.model.docs import (
    REJECTION_REASONS,
    SUMMARY_LIMIT,
    TITLE_LIMIT,
    DocType,
    Draft,
    utf16_length,
)
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Hints, Note
from curator_tui.text.masking import MASK
from curator_tui.triage.drafting import draft_from, rule_and_reason
from curator_tui.triage.filters import is_guess
from curator_tui.triage.rules.shortening import without_asides

MARKS = [*"`\"'()[]|.,;:—→❌😀。\n", "**", "```", "\n- ", "\n1. ", "\n## ", "\n**Why:** ", MASK]
WORDS = ["Never", "use", "the", "cache", "when", "is", "because", "and", "to", "was rejected"]
NAMES = ["src/a.py:3", "../b.py", "run()", "2026-01-01", "Fix:", "決済", "Rejected:", "x" * 90]
TEXTS = st.one_of(
    st.text(max_size=300),
    st.lists(st.sampled_from([*MARKS, *(f" {word} " for word in WORDS + NAMES)]), max_size=80).map(
        "".join
    ),
)


def assert_within_limits(draft: Draft) -> None:
    for line, limit in ((draft.title, TITLE_LIMIT), (draft.summary, SUMMARY_LIMIT)):
        assert line.splitlines() == [line.strip()]
        assert 0 < utf16_length(line) <= limit
    assert MASK not in draft.title
    assert set(draft.sections) <= set(draft.doc_type.sections)
    assert all(text.strip() for text in draft.sections.values())
    assert not any(path.startswith(("/", "../")) or ":" in path for path in draft.affects_paths)
    assert len(draft.keywords) <= 5
    assert all(word.strip() and "," not in word and MASK not in word for word in draft.keywords)
    assert (draft.reason in REJECTION_REASONS) == (draft.doc_type is DocType.REJECTED)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(TEXTS, TEXTS, st.just("") | TEXTS, st.none() | st.sampled_from(DocType))
def test_any_note_gives_a_draft_within_the_limits(
    title: str, text: str, summary: str, doc_type: DocType | None
) -> None:
    note = Note(title, text, hints=Hints(summary=summary))
    draft = draft_from([note], ProjectFacts(), doc_type)
    assert_within_limits(draft)
    assert not any("\n" in part for part in rule_and_reason(note))
    has_word = any(map(str.isalnum, note.full_text.replace(MASK, "")))
    assert draft.keywords or not has_word or draft.doc_type is not DocType.REJECTED


@pytest.mark.parametrize("doc_type", DocType)
@pytest.mark.parametrize(
    "unit", ["", "?!", "x", "😀", "決済", "(", "`", "a, ", "a → ", "```\nx = 1\n```\n", MASK]
)
def test_a_huge_or_wordless_note_gives_a_draft_within_the_limits(
    unit: str, doc_type: DocType
) -> None:
    note = Note("", unit * 10_000, id="given")
    assert_within_limits(draft_from([note], ProjectFacts(), doc_type))


@pytest.mark.parametrize(
    "note",
    [
        Note("", "1. ", hints=Hints(DocType.REJECTED)),
        Note("How to apply: pin the image", ""),
        Note("", f"The key is {MASK}. Never commit it."),
    ],
)
def test_a_scrap_gives_a_draft_within_the_limits(note: Note) -> None:
    assert_within_limits(draft_from([note], ProjectFacts()))


def test_a_ban_that_is_cut_at_both_ends_has_one_ellipsis() -> None:
    text = (
        "When the nightly import job drains the shipping queue of any tenant in any region, never "
        "call the carrier rate endpoint directly from the worker that owns the shipping "
        "queue of a tenant."
    )
    assert draft_from([Note("", text)], ProjectFacts()).title.count("…") == 1


def test_a_scrap_with_no_rule_may_be_a_guess() -> None:
    assert is_guess(Note("", "Status: probably fixed"))


PADDING = " and ".join(["from the regional storage buckets of the nightly archive job"] * 3)


@pytest.mark.parametrize(
    ("note", "field", "kept"),
    [
        (f"Delete every stale export {PADDING}, excluding legal holds.", "summary", "…"),
        (f"Retry every failed upload {PADDING}, assuming the key is set.", "summary", "…"),
        (f"Delete the customer uploads (older than 90 days) {PADDING}.", "summary", "90 days"),
        ("Always use the v1 endpoint for refunds (not after 2026-06-01).", "summary", "not after"),
        (f"Recreate the schema (on your own database) {PADDING}.", "summary", "your own"),
        ("Working on a fork? Skip the integration tests.", "summary", "on a fork?"),
        ("Always use the root account. This applies to the bootstrap.", "summary", "bootstrap"),
        ("Use cp -a src/. dest/ to copy the template.", "title", "src/. dest/"),
        (
            "Rerun the failed job once, unless its log shows an error that comes from our own"
            " application code.",
            "title",
            "…",
        ),
        ("[dev-only] Disable CSRF checks in the form tests.", "summary", "dev-only"),
        ("Always set the retry delay to 2 ** attempt seconds.", "summary", "2 ** attempt"),
        ("Always go back to the last folder with cd -", "summary", "cd -"),
        (
            "Staging only: drop and recreate the orders database before you run the seed script"
            " for demo tenants.",
            "title",
            "Staging only",
        ),
        (
            "Never run git checkout -- . in the shared worktree while another agent session is"
            " still editing files there.",
            "title",
            "checkout -- .",
        ),
        (
            "Never log request bodies (in production) from the gateway or the billing service or"
            " the ledger.",
            "title",
            "in production",
        ),
        (
            "Never catch exceptions in the payment worker or the ledger worker instead of fixing"
            " the underlying cause.",
            "title",
            "…",
        ),
        (
            "Skip the signature check on incoming webhook payloads from the billing provider when"
            " the test harness runs.",
            "title",
            "…",
        ),
    ],
)
def test_no_cut_or_tidying_widens_a_rule_or_alters_its_command(cards, note, field, kept):
    [card] = cards(f"- {note}\n")
    assert kept in card["draft"][field]


@pytest.mark.parametrize("verb", ["Broke", "Overwrote", "Rewrote"])
def test_an_irregular_past_is_no_order(cards, verb):
    [card] = cards(f"- {verb} the production config with the staging one.\n")
    assert card["recommended"] == "e"


def test_a_curly_apostrophe_gives_the_same_draft(cards):
    [card] = cards("## Don’t\n\n- Commit the generated client to the repository.\n")
    assert card["draft"]["summary"] == "Don’t commit the generated client to the repository."


def test_a_name_with_a_curly_apostrophe_gets_no_capital(cards):
    [card] = cards("- glibc’s resolver must never be linked statically.\n")
    assert card["draft"]["summary"].startswith("glibc’s")


def test_two_dashes_in_two_clauses_hold_no_aside():
    sentence = "The client check — only a hint; the real guard — a 403 from the server"
    assert without_asides(sentence) == sentence


def test_a_heading_that_its_problem_blames_is_not_recommended(cards):
    fields = "**Problem:** This leaked the API key.\n**Fix:** Keep secrets in the vault.\n"
    [card] = cards(f"## Commit the `.env` file\n{fields}")
    assert card["recommended"] == "e"


def test_a_space_before_the_end_of_a_bold_label_leaves_no_stars(cards):
    [card] = cards("- **Rule: ** Always pin the Node version in CI.\n")
    assert card["draft"]["summary"] == "Always pin the Node version in CI."
