import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_tui.model.docs import DocType
from curator_tui.model.judgement import Filter, Grade, ProjectFacts, Verdict
from curator_tui.model.notes import Note
from curator_tui.triage.filters import assess, assess_note
from curator_tui.triage.filters.scanned_note import PREFIX

FIXTURES = Path(__file__).parents[1] / "fixtures"
NO_FACTS = ProjectFacts()
TYPESCRIPT = ProjectFacts(stack=frozenset({"typescript", "react"}))
LESSON = (
    "Never call `flush_all()` inside a request\n"
    "It silently drops queued writes, so two orders were lost in production."
)


def found_in(fixture: str, pattern: str) -> list[str]:
    paths = sorted(FIXTURES.glob(fixture))
    return [text for path in paths for text in re.findall(pattern, path.read_text("utf-8"))]


def verdict(name: Filter, text: str, facts: ProjectFacts = NO_FACTS) -> Verdict:
    return assess(text, facts).verdicts[name]


def test_a_lesson_with_a_name_a_consequence_and_an_order_passes_all_five() -> None:
    result = assess(LESSON, NO_FACTS)

    assert [each.grade for each in result.verdicts.values()] == [Grade.PASS] * 5
    assert result.score > 0.8


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (Filter.SPECIFICITY, "flush_all()"),
        (Filter.DURABILITY, "Never call"),
        (Filter.NON_OBVIOUSNESS, "silently drops queued writes"),
        (Filter.EVIDENCE, "so two orders were lost"),
        (Filter.ACTIONABILITY, "Never call flush_all()"),
    ],
)
def test_a_reason_points_to_the_words_that_decided(name: Filter, words: str) -> None:
    assert words in verdict(name, LESSON).reason


def test_the_score_puts_a_lesson_before_a_bare_rule_and_that_before_junk() -> None:
    lesson, rule, junk = (
        assess(text, NO_FACTS).score
        for text in (LESSON, "Use Argon2 for password hashing", "tests are good")
    )

    assert lesson > rule > junk


@pytest.mark.parametrize(
    ("text", "fails"),
    [
        ("Be careful with payments", Filter.SPECIFICITY),
        ("Be careful with the docks", Filter.SPECIFICITY),
        ("tests are good", Filter.SPECIFICITY),
        ("fix it", Filter.SPECIFICITY),
        ("", Filter.SPECIFICITY),
        ("All 212 tests passed and coverage met the threshold.", Filter.DURABILITY),
        ("Created the parser module. All 14 tests pass.", Filter.DURABILITY),
        ("Approved, no findings.", Filter.DURABILITY),
        ("Sprint 004 of tidewatch, workflow ingest-buoy-feed", Filter.DURABILITY),
        ("Reviewing the buoy ingest changes", Filter.DURABILITY),
        ("Threshold tuning for the harbour stations", Filter.DURABILITY),
        ("Things took a bit longer than planned\nIt was a busy week.", Filter.DURABILITY),
        ("Things took a bit longer than planned\nIt was a busy week.", Filter.ACTIONABILITY),
        ("Follow best practices and write readable code", Filter.NON_OBVIOUSNESS),
        ("I prefer tabs over spaces", Filter.EVIDENCE),
        ("Don't use semicolons, I just prefer it.", Filter.EVIDENCE),
        ("Always use `pathlib`, never `os.path`, because I like it", Filter.EVIDENCE),
        ("Maybe the importer could be a service some day", Filter.ACTIONABILITY),
        ("`src/shop/cart.py` contains the cart helpers", Filter.ACTIONABILITY),
        ("Task — 69 edges (graphify god-node)", Filter.ACTIONABILITY),
    ],
)
def test_junk_fails_the_filter_that_explains_it(text: str, fails: Filter) -> None:
    assert fails in assess(text, NO_FACTS).failed


@pytest.mark.parametrize(
    "text",
    [
        "Use Argon2 for password hashing",
        "Money is always stored as integer minor units",
        'Error bodies use "code: message" pairs, see issue #482',
        "A hold reserves funds without changing the booked balance\n"
        "Available = booked minus open holds. A hold lapses after seven days.",
        "Paginate list endpoints with opaque cursors\n"
        "Offsets skipped rows while new payments arrived; the cursor encodes (created_at, id).",
        "Froze time with useFakeTimers in the reminder tests\n"
        "Reminder tests that read the real clock failed between 23:00 and midnight.",
    ],
)
def test_a_terse_rule_is_kept(text: str) -> None:
    assert assess(text, NO_FACTS).failed == []


@pytest.mark.parametrize(
    "text",
    [
        "Completed payments must never be edited, because the bank file has already been sent.",
        "I prefer cursors here because offsets skipped rows under load.",
    ],
)
def test_a_rule_with_a_reason_is_kept_though_it_opens_like_junk(text: str) -> None:
    assert assess(text, NO_FACTS).failed == []


def test_naming_a_technique_is_specific_and_a_missing_reason_is_only_a_doubt() -> None:
    verdicts = assess("Use Argon2 for password hashing", NO_FACTS).verdicts

    assert verdicts[Filter.SPECIFICITY] == Verdict(Grade.PASS, "names Argon2")
    assert verdicts[Filter.EVIDENCE].grade is Grade.UNSURE


def test_of_the_one_liners_only_the_god_nodes_are_filtered() -> None:
    titles = found_in("one-liners/.devt/memory/_suggestions.md", r"### \S+ (.*)")

    assert [bool(assess(title, NO_FACTS).failed) for title in titles] == [False] * 8 + [True] * 3


def test_of_the_observations_only_the_test_report_is_filtered() -> None:
    texts = found_in("shaktra-confidence/.shaktra/*/*/.observations.yml", r'text: "(.*)"')

    assert [text for text in texts if assess(text, NO_FACTS).failed] == [
        "All 212 tests passed and coverage met the threshold."
    ]


def test_a_choice_made_for_a_phase_is_not_a_status_report() -> None:
    [text] = found_in("one-liners/.devt/memory/_suggestions.md", r"Notifier lives.*Phase 1.*")

    assert verdict(Filter.DURABILITY, text).grade is Grade.PASS


@pytest.mark.parametrize("text", ["Use TypeScript", "We always write new code in `TypeScript`."])
def test_restating_the_stack_is_obvious_only_in_a_project_that_has_it(text: str) -> None:
    assert verdict(Filter.NON_OBVIOUSNESS, text, TYPESCRIPT) == Verdict(
        Grade.FAIL, "the project already uses TypeScript"
    )
    assert verdict(Filter.NON_OBVIOUSNESS, text).grade is not Grade.FAIL


def test_a_rule_about_the_stack_is_not_a_restatement_of_it() -> None:
    text = "Never use TypeScript enums, because the bundler cannot inline them across packages"

    assert assess(text, TYPESCRIPT).failed == []


def test_a_named_path_is_looked_up_in_the_project() -> None:
    text = "Due dates come from `lending/calendar.py:58-74` only"
    facts = ProjectFacts(has_path=lambda path: path == "lending/calendar.py")

    assert verdict(Filter.SPECIFICITY, text, facts).reason == (
        "names lending/calendar.py, which exists"
    )
    assert "exists" not in verdict(Filter.SPECIFICITY, text).reason


def test_a_flow_needs_only_its_steps() -> None:
    text = (
        "Locker pickup\n1. The courier scans the door.\n2. The shopper gets a code.\n3. It opens."
    )
    result = assess(text, NO_FACTS, DocType.FLOW)

    assert result.failed == []
    assert result.verdicts[Filter.ACTIONABILITY] == Verdict(Grade.PASS, "lists the steps")


def test_calling_a_status_report_a_flow_does_not_save_it() -> None:
    text = "Finished the importer\n1. Added the parser.\n2. All 9 tests pass."

    assert Filter.DURABILITY in assess(text, NO_FACTS, DocType.FLOW).failed


def test_taste_is_enough_to_turn_an_idea_down_but_not_to_make_a_rule() -> None:
    text = "Tailwind for the storefront: the owner dislikes utility classes"

    assert assess(text, NO_FACTS, DocType.REJECTED).failed == []
    assert Filter.EVIDENCE in assess(text, NO_FACTS, DocType.DECISION).failed


@pytest.mark.parametrize(
    "text",
    [
        "Возвраты всегда проводятся в валюте исходного платежа",
        "決済の締め時刻は日本時間の十五時\nそれ以降の取引は翌営業日の精算に入る。",
        "`RefundService` は元の通貨で返金する",
        "Erstattungen werden immer in der Originalwährung gebucht",
        "Los reembolsos se hacen siempre en la moneda original",
        "Hyvitykset maksetaan aina samassa valuutassa",
    ],
)
def test_a_language_the_rules_do_not_know_is_unsure_throughout(text: str) -> None:
    assert {each.grade for each in assess(text, NO_FACTS).verdicts.values()} == {Grade.UNSURE}


@pytest.mark.parametrize("unit", ["a", "a-", "`", "a.", "1,", "x/", "never ", "\n"])
def test_only_the_start_of_a_huge_note_is_read(unit: str) -> None:
    assert assess(unit * 4_000_000, NO_FACTS) == assess(unit * PREFIX, NO_FACTS)


FRAGMENTS = st.sampled_from(
    [
        "never ",
        "why:",
        "\n- ",
        "`",
        "a/b.py",
        "x" * 70,
        " not ",
        '"',
        "(",
        ", use",
        "→",
        "7 days",
        ".",
    ]
)


@given(st.lists(FRAGMENTS | st.text(max_size=8)).map("".join), st.none() | st.sampled_from(DocType))
def test_any_text_gets_five_verdicts_that_each_fit_one_line(
    text: str, kind: DocType | None
) -> None:
    result = assess(text, NO_FACTS, kind)

    assert list(result.verdicts) == list(Filter)
    assert 0 <= result.score <= 1
    assert all(0 < len(each.reason) <= 120 for each in result.verdicts.values())
    assert not any("\n" in each.reason for each in result.verdicts.values())


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("Sign the very file that ships.", 'says what to do: "Sign the very file that ships"'),
        ("In CI, do not sign a rebuild.", 'says what to avoid: "do not sign a rebuild"'),
        ("A signature must cover the file.", 'says what to do: "must cover the file"'),
        ("Jobs that need a key must not log it.", 'says what to avoid: "must not log it"'),
    ],
)
def test_a_reason_quotes_the_rule_and_not_its_story(rule, reason):
    note = f"We signed binaries that were never released\n**Prevention:** {rule}"
    assert assess(note, ProjectFacts()).verdicts[Filter.ACTIONABILITY].reason == reason


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("## Root Cause\nThe pool ran dry.", Filter.EVIDENCE, 'gives a reason: "The pool ran dry"'),
        (
            "**Why:** The shared connection pool runs dry overnight.",
            Filter.EVIDENCE,
            'gives a reason: "The shared connection pool runs…"',
        ),
        ("Mistake: deploy on Fridays.", Filter.EVIDENCE, 'tells what happened: "Mistake: deploy'),
        ("When adding/removing jobs, run `sync_jobs`.", Filter.SPECIFICITY, "names sync_jobs"),
    ],
)
def test_a_reason_quotes_what_the_note_says_and_no_bare_label(text, name, reason):
    assert verdict(name, f"Pool size\n{text}").reason.startswith(reason)


def test_a_reason_quotes_the_rule_at_the_end_of_a_long_story():
    story = "We signed binaries that were never released. " + "The job then ran again. " * 150
    reason = verdict(Filter.DURABILITY, f"{story}\n\n**Rule:** A signature must cover it.").reason
    assert reason == 'a standing rule: "A signature must cover it"'


def test_a_reason_keeps_the_negation_of_its_rule():
    reason = verdict(Filter.ACTIONABILITY, "Workers do not need to retry payouts.").reason
    assert reason == 'says what to avoid: "do not need to retry payouts"'


@pytest.mark.parametrize(
    "text",
    [
        "Never log personally identifiable information in `audit_log`.",
        "Favorite IDs must be stored as strings, never as numbers.",
        "The user prefers squash merges; never push to `main` directly.",
        "We prefer `pnpm` over `npm` because CI uses `--frozen-lockfile`.",
    ],
)
def test_a_word_of_taste_hides_no_rule_that_says_more(text):
    assert not assess(text, NO_FACTS).failed


def test_a_rows_remedy_is_kept_although_its_mistake_reads_like_work_done():
    row = "| Used `api.update()` — removed in SDK v2 | Correct method is `api.patch(id)` |"
    note = Note("", row, remark="| What Went Wrong | What To Do Instead |")
    assert assess_note(note, NO_FACTS).failed == []


@pytest.mark.parametrize(
    "text",
    [
        "Table: wraps the runtime's maps (set, list, remove)",
        "Server: `Join` checks `IsSeated` → reconnect (MarkSeated) vs new join (AddGuest)",
    ],
)
def test_a_description_with_a_stray_cue_fails_for_giving_no_rule(text):
    assessment = assess(text, NO_FACTS)
    assert assessment.failed == [Filter.ACTIONABILITY]
    assert assessment.verdicts[Filter.ACTIONABILITY].reason == "does not say what to do or avoid"


def test_a_catch_is_evidence_without_a_because():
    said = verdict(Filter.EVIDENCE, "`Ledger.sum` does not round. Round at the caller.")
    assert said.grade is Grade.PASS
    assert "does not round" in said.reason


def test_a_reason_keeps_the_negation_before_its_cue():
    said = verdict(Filter.ACTIONABILITY, "Components load by themselves, no need to import them")
    assert '"no need to import' in said.reason
