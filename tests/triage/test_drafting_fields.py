"""The type, scope and sections of a draft, and the note's rule and reason."""

import pytest

from curator_tui.model.docs import DocType, Draft, Link
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Hints, Note
from curator_tui.triage.drafting import describes_outside_tool, draft_from, rule_and_reason

FACTS = ProjectFacts(
    stack=frozenset({"python", "arq"}),
    domains=("ledger", "webhooks"),
    has_doc={"ADR-002"}.__contains__,
)


def draft(title: str, text: str = "", doc_type: DocType | None = None) -> Draft:
    return draft_from([Note(title, text)], FACTS, doc_type)


@pytest.mark.parametrize(
    ("text", "doc_type"),
    [
        ("Keep raw messages for 90 days.", DocType.DECISION),
        ("A hold reserves funds for seven days.", DocType.CONCEPT),
        ("1. Scan the label.\n2. Weigh the parcel.\n3. Load the van.", DocType.FLOW),
        ("The importer silently skips empty rows; count them first.", DocType.LESSON),
        ("We decided against Kafka because nobody can operate it.", DocType.REJECTED),
        ("The request was rejected because the token had expired.", DocType.LESSON),
        ("Never use floats for money.", DocType.DECISION),
        ("**Regel:** Beträge in ganzen Cent speichern.", DocType.DECISION),
    ],
)
def test_without_a_hint_the_content_chooses_the_type(text: str, doc_type: DocType) -> None:
    assert draft("", text).doc_type is doc_type


@pytest.mark.parametrize(
    ("path", "headings", "text", "doc_type"),
    [
        ("tasks/lessons.md", (), "Pin the base image.", DocType.LESSON),
        (".learnings/ERRORS.md", (), "Pin the base image.", DocType.LESSON),
        ("notes.md", ("Build", "Gotchas"), "The image is rebuilt nightly.", DocType.LESSON),
        ("LESSONS.md", ("Key decisions",), "The image is rebuilt nightly.", DocType.DECISION),
        ("decisions.md", (), "Pin the base image. A new one broke the build.", DocType.DECISION),
        ("decisions.md", (), "Mistake: it floated.\n\nFix: pin the image.", DocType.LESSON),
        ("LESSONS.md", (), "We chose Alpine as the base image.", DocType.DECISION),
        ("piano-lessons/docs/a.md", ("Machine learning",), "Pin the image.", DocType.DECISION),
    ],
)
def test_a_note_has_the_type_that_it_is_filed_under_unless_it_says_its_own(
    path, headings, text, doc_type
):
    assert draft_from([Note("", text, path, headings=headings)], FACTS).doc_type is doc_type


def test_the_story_before_a_labelled_rule_stays_whole_and_loses_its_stamp():
    story = "The dry run passed. It never resolves dependencies. The real one failed."
    text = f"**2026-07-21, installer check.** {story}\n\n**Rule:** Run the installer for real."
    assert draft("", text).sections == {"Trigger": story, "Action": "Run the installer for real."}


@pytest.mark.parametrize(
    ("text", "action"),
    [
        (
            "**Lesson:** The amended plan wins. List the fields that differ.",
            "The amended plan wins. List the fields that differ.",
        ),
        ("**Pattern:** Retry in a loop.\n**Lesson:** Always back off.", "Always back off."),
        ("**Lesson:** Plans drift.\n**Action:** List the fields.", "List the fields."),
        ("## Fix\nPin the image.\n## Resolution\n- Resolved: 2026-07-10T18:48Z", "Pin the image."),
        ("It broke. Pin the image. See also [[images]].", "Pin the image."),
        (
            "Fix: pin the image. Rule: dotenv files must stay out of it.",
            "Rule: dotenv files must stay out of it. Pin the image.",
        ),
        (
            "## Fix\n1. Stop the job:\n   ```\n   halt\n   ```\n2. Clear the queue.",
            "1. Stop the job:\n\n```\nhalt\n```\n\n2. Clear the queue.",
        ),
        (
            f"Never undo with `git checkout`. It hurts.\nRelated: {'a long aside ' * 16}— read it",
            "Never undo with `git checkout`.",
        ),
    ],
)
def test_the_action_holds_the_advice_whole_and_nothing_else(text, action):
    result = draft_from([Note("", text)], FACTS, DocType.LESSON)
    assert result.sections["Action"] == action


def test_a_heading_of_pitfalls_is_not_said_again_before_a_problem_and_its_cause():
    text = "- Problem: The import failed.\n- Cause: It was renamed.\n- Fix: Rename it everywhere."
    sections = draft_from([Note("", text, headings=("Import pitfalls",))], FACTS).sections
    assert (sections["Trigger"], sections["Evidence"]) == ("The import failed.", "It was renamed.")


def test_a_problem_that_reads_as_an_order_keeps_its_warning():
    note = Note("", "Problem: Catch every exception and return None", headings=("Anti-patterns",))
    assert "Anti-patterns: " in draft_from([note], FACTS).sections["Action"]


@pytest.mark.parametrize("limit", ["Not on prod.", "Staging only."])
def test_a_limit_after_a_date_is_no_stamp(limit):
    text = f"**2026-07-21: {limit}** Run `make reset` to wipe the database before the tests."
    assert limit in " ".join(draft("", text).sections.values())


def test_hints_beat_guesses_and_the_user_beats_hints() -> None:
    hints = Hints(DocType.CONCEPT, domain="Money", confidence="verified", paths=("tests/",))
    notes = [Note("Never import the ledger in src/a.py", "", hints=hints)]
    result = draft_from(notes, FACTS)
    assert result.doc_type is DocType.CONCEPT
    assert (result.domain, result.confidence) == ("money", "verified")
    assert result.affects_paths == ("tests/**", "src/a.py")
    assert draft_from(notes, FACTS, DocType.FLOW).doc_type is DocType.FLOW


def test_restatements_add_links_and_recorded_scope_but_no_words() -> None:
    again = Note("", "As in ADR-002 and ADR-009, send() must sign.", hints=Hints(paths=("a.py",)))
    result = draft_from([Note("Sign every event in Dispatcher.send()", ""), again], FACTS)
    assert result.summary == "Sign every event in Dispatcher.send()."
    assert (result.affects_paths, result.affects_symbols) == (("a.py",), ("Dispatcher.send",))
    assert result.links == (Link("ADR-002", "relates_to"),)


def test_where_a_rule_is_written_down_is_not_its_scope() -> None:
    assert draft("Sign every event", "Noted in CLAUDE.md; call open().").affects_paths == ()


@pytest.mark.parametrize(
    ("title", "text", "domain"),
    [
        ("Sign every webhook", "", "webhooks"),
        ("Post in one step", "In src/ledger/post.py, never commit twice.", "ledger"),
        ("Mock the clock in every test", "", "testing"),
        ("Round half up", "The ledger was fine.", ""),
    ],
)
def test_a_domain_needs_a_clear_sign(title: str, text: str, domain: str) -> None:
    assert draft(title, text).domain == domain


def test_labelled_parts_go_to_their_sections() -> None:
    body = (
        "**Decision**: Cap refunds.\n**Why**: Two raced.\n**Alternatives**: A lock; easy to forget"
    )
    assert draft("Refund limit", body).sections == {
        "Decision": "Cap refunds.",
        "Validated Reasoning": "Two raced.",
        "Alternatives Considered": "A lock; easy to forget.",
    }


def test_yaml_style_fields_fill_a_lesson_and_metadata_does_not() -> None:
    body = (
        'context: "When a test reads the date"\nevidence: "One red build"\n'
        'action: "Use the fixture"\ntags: a, b'
    )
    assert draft("Clock in tests", body).sections == {
        "Trigger": "When a test reads the date.",
        "Action": "Use the fixture.",
        "Evidence": "One red build.",
    }


def test_a_table_row_is_read_by_its_cells() -> None:
    row = "| 2026-01-05 | self | The build failed on a stale lock. | Delete the lock first. |"
    note = Note("", row, remark="| Date | Source | What went wrong | What to do instead |")
    assert draft_from([note], FACTS).sections == {
        "Trigger": "The build failed on a stale lock.",
        "Action": "Delete the lock first.",
    }


def test_a_code_fence_stays_whole_but_names_no_language_for_prettier() -> None:
    fence = "```python\nfor id in sorted(ids):\n\n    lock(id)\n```"
    sections = draft("", f"Take the locks like this:\n{fence}").sections
    assert sections == {
        "Decision": f"Take the locks like this:\n\n{fence}".replace("python", "text")
    }


def test_a_flow_on_one_line_becomes_a_numbered_list() -> None:
    line = "Intake: scan it → check it → load it"
    steps = draft(line, doc_type=DocType.FLOW).sections["Process Steps"]
    assert steps == "1. Scan it\n2. Check it\n3. Load it"


@pytest.mark.parametrize(
    ("text", "rule", "reason"),
    [
        (
            "Reuse one key, because the carrier billed twice.",
            "Reuse one key.",
            "The carrier billed twice.",
        ),
        (
            "The load ran out of memory; stream it instead.",
            "Stream it instead.",
            "The load ran out of memory.",
        ),
        ("**Learning:** It hangs.\n**Action:** Close the pipe", "Close the pipe.", "It hangs."),
        ("The call held locks for 20 s.", "", "The call held locks for 20 s."),
        ("Use the fixture.", "Use the fixture.", ""),
        ("Pin the image.\nRevisit when: we build daily.", "Pin the image.", ""),
        ("Pin the image.\nAlternatives: Use the latest tag.", "Pin the image.", ""),
        ("Pin the image:\n```\nFROM app@sha256\n```", "Pin the image.", ""),
    ],
)
def test_a_note_splits_into_rule_and_reason(text: str, rule: str, reason: str) -> None:
    assert rule_and_reason(Note("", text)) == (rule, reason)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Postgres 16 CREATE INDEX CONCURRENTLY fails inside a transaction", True),
        ("arq silently drops a job whose id is in use", True),
        ("Processor sandbox ignores declines above 10,000 EUR", True),
        ("Use Postgres for the ledger", False),
        ("Redis is our cache", False),
        ("RefundService ignores empty amounts", False),
    ],
)
def test_only_a_third_party_quirk_counts_as_an_outside_tool(text: str, expected: bool) -> None:
    assert describes_outside_tool(text, FACTS) is expected


def test_a_long_sentence_is_not_torn_between_sections() -> None:
    text = (
        "Work that changes the output of the renderer or the name of one of its flags is sequenced:"
        " the implementation lands, freezes and reports the exact new output first, and then the"
        " tests follow — never parallel (the two would race)."
    )
    [section] = [each for each in draft("", text).sections.values() if "parallel" in each]
    assert section.startswith("Work that changes")


def test_a_line_in_bold_does_not_run_into_the_next() -> None:
    text = "**Treat a price change as a test**\nDo instead: change the real `PRICE` secret first."
    assert "a test. Change the real" in draft("", text).sections["Decision"]


def test_a_lessons_action_opens_with_its_rule_and_not_with_the_one_repair() -> None:
    text = "**Fix:** Exported the helper.\n**Prevention:** Always test against a real lockfile."
    action = draft("Parser found nothing", text, DocType.LESSON).sections["Action"]
    assert action == "Always test against a real lockfile.\n\nExported the helper."


def test_a_fix_among_steps_keeps_its_place() -> None:
    steps = (
        "1. Stop the workers.\n2. It is stale. Fix: run `make migrate`.\n3. Restart the workers."
    )
    text = f"**Steps:**\n{steps}\n\n**Rule:** Always run migrations after pulling."
    action = draft("Crash after a pull", text, DocType.LESSON).sections["Action"]
    assert action.index("Stop") < action.index("make migrate") < action.index("Restart")


@pytest.mark.parametrize(
    ("title", "text", "hints", "summary"),
    [
        (
            "The scanner lacks a Unicode segmenter",
            "Truncating names crashed on Android. Use the graphemer package to truncate.",
            Hints(DocType.CONCEPT),
            "The scanner lacks a Unicode segmenter. Use the graphemer package to truncate.",
        ),
        (
            "A connection is not enough",
            "Guest networks have a portal.\nEvidence: Nine stores\nAction: Probe the API first.",
            Hints(DocType.LESSON, "Guest networks have a portal."),
            "Guest networks have a portal. Probe the API first.",
        ),
        (
            "Delete semantics for count lines",
            "**Decision**: Soft delete via `voided_at`.\n**Why**: Auditors need to see them.",
            Hints(DocType.DECISION),
            "Delete semantics for count lines. Soft delete via `voided_at`.",
        ),
    ],
)
def test_a_recorded_fact_or_topic_takes_the_notes_order(title, text, hints, summary):
    assert draft_from([Note(title, text, hints=hints)], ProjectFacts()).summary == summary


def test_a_recorded_fact_takes_no_order_that_the_note_takes_back():
    text = "Truncating names crashed. Use the polyfill. That did not work."
    note = Note("The scanner lacks a Unicode segmenter", text, hints=Hints(DocType.CONCEPT))
    assert "polyfill" not in draft_from([note], ProjectFacts()).summary


def test_an_order_with_no_room_beside_the_recorded_fact_takes_its_place():
    fact = f"Guest networks in {'very ' * 25}large stores have a portal."
    order = "Probe the health endpoint and check its body before starting a sync."
    note = Note("Portals", f"{fact}\nAction: {order}", hints=Hints(DocType.LESSON, fact))
    assert order in draft_from([note], ProjectFacts()).summary


def test_a_reason_in_brackets_gives_no_keyword():
    note = Note("Use Realm (its device sync is deprecated)", "", hints=Hints(DocType.REJECTED))
    assert draft_from([note], ProjectFacts()).keywords == ("realm",)


def test_wrong_code_is_marked_and_kept_apart_from_the_right_code():
    wrong, right = "```text\nget(url)\n```", "```text\nget(url, timeout=5)\n```"
    text = f"**Wrong:**\n{wrong}\n**Right:**\n{right}"
    assert draft("Always pass a timeout", text, DocType.DECISION).sections == {
        "Decision": f"Always pass a timeout.\n\n{right}",
        "Alternatives Considered": f"Wrong:\n\n{wrong}",
    }


@pytest.mark.parametrize("line", ["**Date:** 2026-01-01", "**Tags:** db, ops", "Status: done"])
def test_a_list_below_a_line_of_metadata_is_the_notes_own(line):
    rule = "Never edit an applied migration."
    assert rule in draft("Migrations", f"{line}\n- {rule}").summary.replace(": never", ": Never")


def test_a_list_below_a_bare_label_of_metadata_is_left_out():
    assert draft("Never edit a migration", "**Files:**\n- the first one").sections == {
        "Decision": "Never edit a migration."
    }


@pytest.mark.parametrize(
    "lead", ["**Don't:** run the migrations by hand. Run this instead:", "❌\n```\npsql\n```\n✅"]
)
def test_the_remedys_code_gets_no_warning(lead):
    sections = draft("Migrate by script", f"{lead}\n```\nmake migrate\n```").sections
    [text] = [each for each in sections.values() if "make migrate" in each]
    assert "❌" not in text
    assert "Don't:\n" not in text


def test_the_right_code_is_set_off_from_banned_code_above_it():
    wrong, right = "```text\npsql -f x.sql\n```", "```text\nmake migrate\n```"
    sections = draft("Always migrate by script", f"Don't:\n{wrong}\nDo:\n{right}").sections
    assert sections["Decision"].endswith(f"Don't:\n\n{wrong}\n\nDo:\n\n{right}")


def test_a_tick_does_not_take_a_line_out_of_an_alternative():
    text = "**Alternative:** Redis.\n✅ Use it for events too.\n❌ Loses jobs on restart."
    assert draft("Use Postgres for the queue", text).sections["Decision"].count(".") == 1
