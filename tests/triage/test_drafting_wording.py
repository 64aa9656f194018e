"""Titles and summaries."""

import pytest

from curator_tui.model.docs import DocType
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Hints, Note
from curator_tui.triage.drafting import choices_in, draft_from
from curator_tui.triage.drafting.title import titles
from curator_tui.triage.english.grammar import gives_rule, is_order

FILLER = "because the finance team reconciles every one of them by hand at the end of each month"
STORY = "The renderer was upgraded on Monday and nobody looked at the output for a week. "


def draft(title, text="", **fields):
    return draft_from([Note(title, text, **fields)], ProjectFacts())


def doubt(title, text="", **fields):
    return choices_in([Note(title, text, **fields)])[0].doubt


@pytest.mark.parametrize("story", ["", STORY * 3, f"{STORY}\n\n" * 120], ids=["no", "a", "long"])
@pytest.mark.parametrize(
    "label",
    [
        "**Preventative rule:**",
        "**Corrective Action**:",
        "- **Prevention:**",
        "### Prevention\n",
        "**Regla:**",
        "**Neue Regel:**",
        "**Как избежать:**",
        "Rule going forward:",
        "**ルール**：",
    ],
)
def test_a_labelled_rule_is_the_title_and_the_summary(label, story):
    text = f"**Symptom:** boxes came out white. {story}\n{label} Draw the fill before the text."
    result = draft("Invoice PDF was blank", text)
    assert result.title == "Draw the fill before the text"
    assert result.summary == "Draw the fill before the text."


def test_under_a_topic_the_action_is_the_title():
    body = "**Learning:** The bundle is built once.\n**Action:** Rebuild the bundle after a change."
    result = draft("2026-03-02 - Stale Locale Bundle", body)
    assert result.title == "Rebuild the bundle after a change"


def test_a_failure_is_not_turned_into_an_order():
    result = draft("Failure Mode: Export runs twice when retried")
    assert result.summary == "Export runs twice when retried."


@pytest.mark.parametrize(
    "line",
    [
        "2026-03-01 - [Close the pipe first]",
        "**[2026-03-01] Close the pipe first**",
        "⚠️ Close the pipe first.",
        "[hits: 2] Close the pipe first (2026-03-01)",
        "**Key lesson:** Close the pipe first",
        "$(date +%F) - Close the pipe first",
        "DEC-004: Close the pipe first",
        "LESSON-014: Close the pipe first",
        "Lesson 3: [gotcha] Close the pipe first",
        "L-2026-05-01-07 · Close the pipe first",
        "[2026-03-01] [tide-feed] Close the pipe first",
        "Close the pipe first（2026-03-01）",
        "Close the pipe first (operator, 2026-03-01)",
        "knowledge_gap — Close the pipe first",
        "**2026-07-20, Phase 4 review.** Close the pipe first.",
    ],
)
def test_dates_labels_and_ids_are_left_out(line):
    for result in (draft(line), draft("", line)):
        assert (result.title, result.summary) == ("Close the pipe first", "Close the pipe first.")


@pytest.mark.parametrize(
    "line", ["S3: never list a bucket.", "Cache rule: never store misses.", "`error`: log it once."]
)
def test_a_subject_is_not_taken_for_a_label(line):
    assert draft("", line).summary == line


def test_the_first_line_of_a_wrapped_paragraph_is_not_a_title():
    line = "Refund rows keep the currency of the payment; they never take that of the"
    result = draft(line, "Oslo office.", volatile=True)
    assert result.title.startswith("Refund rows keep")
    assert result.summary.endswith("that of the Oslo office.")


@pytest.mark.parametrize(
    ("line", "title"),
    [
        (f"Keep refunds in their own table, {FILLER}.", "Keep refunds in their own table"),
        (f"Stagger firmware per district, {FILLER}.", "Stagger firmware per district"),
        (
            f"Invoices (drafts, credit notes and the yearly statement alike) are never "
            f"renumbered, {FILLER}",
            "Invoices are never renumbered",
        ),
        (
            "The export job reads from the replica and the import job writes each finished "
            "batch straight back.",
            "The export job reads from the replica",
        ),
        (
            "When a parcel is weighed again at the depot after a transfer, print the label from "
            "the new weight.",
            "Print the label from the new weight",
        ),
        (
            "The depot scanner is a very thin client with hardly any memory of its own — never put "
            "the routing logic on the scanner.",
            "Never put the routing logic on the scanner",
        ),
        (
            "Keep `depot.labels.legacy_renderer` — the scanners in Oslo cannot print the newer "
            "format at all.",
            "Keep `depot.labels.legacy_renderer`",
        ),
        (
            "Parcel weights must use the short field `grams` in every request (not the older "
            "`weight_in_kilograms`).",
            "Parcel weights must use the short field `grams` in every request",
        ),
        (
            "Every depot scanner that prints its own labels must report its paper level via "
            "`/status/paper`.",
            "Every depot scanner that prints its own labels must report its paper level",
        ),
        (
            "Filter the parcels in the database (e.g. `Parcel.where(depot: current_depot_ids, "
            "late: true)`).",
            "Filter the parcels in the database",
        ),
    ],
)
def test_the_title_is_the_leading_clause(line, title):
    assert draft(line).title == title


@pytest.mark.parametrize(
    "line",
    [
        "Delete the customer's stored addresses with the nightly job unless a parcel is still on "
        "its way to them",
        "Never write the customer's full postal address to the log in production or in any "
        "staging environment",
        "Retry the label request with the same key, but only if the carrier answered with a "
        "timeout or a 503",
        "If the carrier has answered with a timeout or with a 503 twice in the same minute, "
        "cancel the order",
        "Replace the depot scanners' hand-written polling loops and their retry timers everywhere "
        "with `watch()`",
    ],
)
def test_a_title_that_cannot_hold_a_limit_says_that_it_is_cut(line):
    title = draft(line).title
    assert title.endswith("…")
    assert title.startswith(line.partition(" ")[0])


@pytest.mark.parametrize(
    ("line", "garbled"),
    [
        (
            "Keep the label printers on their own network by default so older scanners and scales "
            "stay reachable.",
            "so older scanners",
        ),
        (
            "The nightly reconciliation of parcels must distinguish a missing scan from a scan "
            "that came late.",
            "a missing scan",
        ),
        (
            "Corrections to the opening hours of any single depot should be made in "
            "`config/depots/hours.toml`.",
            "should be made",
        ),
    ],
)
def test_no_title_stops_halfway_through_a_thought(line, garbled):
    assert not [each for each in titles(choices_in([Note("", line)])[0]) if each.endswith(garbled)]


@pytest.mark.parametrize(
    "headings",
    [("Never",), ("Lessons", "Never", "Git"), ("Things to avoid", "Git"), ("Nunca",), ("禁止",)],
)
def test_a_ban_above_a_note_is_kept(headings):
    result = draft("", "Use `git clean -fdx` in the data folder", headings=headings)
    ban = next(heading for heading in headings if heading not in ("Lessons", "Git"))
    assert result.title.startswith(ban)
    assert result.summary.startswith(ban)
    assert all(text.startswith(ban) for text in result.sections.values())


@pytest.mark.parametrize(
    "heading",
    [
        "❌ Wrong",
        "Mistakes",
        "Git pitfalls",
        "What we tried that failed",
        "Things that broke production",
        "Common errors",
        "Deprecated",
        "不採用",
        "What didn't work",
        "Anti-Patterns",
    ],
)
def test_an_order_under_a_heading_that_disowns_it_is_doubted(heading):
    note = {"text": "Use `git clean -fdx` in the data folder", "headings": (heading, "Git")}
    assert heading in doubt("", **note)
    assert not draft("", **note).summary.startswith("Use")


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("Never", "Do not push on a Friday."),
        ("Pitfalls", "The importer silently skips empty rows."),
        ("Mistakes", "**Mistake:** Pushed late.\n**Rule:** Push before the nightly build."),
    ],
)
def test_a_heading_does_not_reverse_what_stands_by_itself(heading, text):
    assert text.endswith(draft("", text, headings=(heading,)).summary)
    assert not doubt("", text, headings=(heading,))


@pytest.mark.parametrize(
    "text",
    [
        "❌ Use floats for money",
        "Anti-pattern: use floats for money",
        "**Don't:**\n- Use floats for money\n- Round each share",
        "Things to avoid:\n- Use floats for money",
        "### Wrong\nUse floats for money.",
    ],
)
def test_a_warning_within_a_note_holds_for_every_choice(text):
    for rule in choices_in([Note("", text)]):
        assert not rule.summary.text.startswith(("Use", "Round"))


def test_a_heading_that_is_a_rule_itself_bans_nothing_below_it():
    text = "Merge the branch with a merge commit."
    assert draft("", text, headings=("Never rebase a release",)).summary.endswith(text)


def test_a_topic_above_a_short_note_says_where_it_holds():
    result = draft("", "Reset the database before a run.", headings=("Lessons", "Staging"))
    assert result.summary == "Staging: reset the database before a run."


def test_a_sentence_takes_along_what_it_leans_on():
    text = "Prices are set in two tables. Every quoted price must come from one of those."
    assert (draft("", text).summary, doubt("", text)) == (text, "")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Every quoted price must come from one of those.", "refers to something outside it"),
        ("Moved the parser into its own package.", "only tells what happened"),
        ("Parser package layout", "only names a topic"),
        (
            "Always lock the rows like this:\n```\nlock(a)\nlock(b)\n```",
            "leads into a list or code",
        ),
        ("Always log these:\n- Phone:\n  - taps\n- Server:\n  - ticks", "leads into a list"),
        ("Never " + "very " * 50 + "late.", "too long"),
    ],
)
def test_a_sentence_that_does_not_stand_alone_is_doubted(text, why):
    assert why in doubt("", text)


def test_an_exception_stays_with_its_rule():
    text = "Always squash a branch on merging. Except a release branch, which keeps its commits."
    assert draft("", text).summary == text


def test_the_summary_adds_a_reason_but_no_anecdote():
    rule = "Always lock the rows in id order"
    reasoned = draft("", f"{rule}.\n**Why:** Two transfers deadlocked.")
    assert reasoned.summary == f"{rule}. Two transfers deadlocked."
    assert draft("", f"{rule}.\n**Why:** The user told me so twice.").summary == f"{rule}."


def test_an_alternative_never_speaks_for_the_note():
    notes = [Note("Fees are split evenly", "**Alternatives**: Give the rest to the platform.")]
    assert [rule.sentence.text for rule in choices_in(notes)] == ["Fees are split evenly"]


def test_a_long_line_keeps_the_rule_at_its_end():
    line = (
        f"The ledger export rounds each row on its own; this is old, {FILLER}; "
        "nobody has ever minded that much until the audit in May; always round the total instead."
    )
    assert "ways round the total instead." in draft(line).summary


def test_a_typed_note_keeps_its_recorded_title_and_summary():
    hints = Hints(DocType.LESSON, summary="Wall clocks make a test flake")
    result = draft("Freeze the clock", "Use the fixture.", hints=hints)
    assert result.title == "Freeze the clock"
    assert result.summary.startswith("Wall clocks make a test flake.")


@pytest.mark.parametrize("description", ["PR #41 showed that mocks hide broken migrations", ""])
def test_a_memory_is_summed_up_by_its_rule(description):
    text = (
        "Never mock the database in migration tests.\n\n**Why:** The user was burnt by it.\n\n"
        "**How to apply:** Any time a test touches `migrations/`."
    )
    result = draft("feedback_db", text, hints=Hints(summary=description))
    assert result.summary.startswith("Never mock the database in migration tests. Any time")


def test_a_masked_credential_is_no_title():
    assert draft("[masked credential]", "Rotate the deploy key.").title == "Rotate the deploy key"


def test_a_short_list_of_steps_loses_none_of_them():
    steps = "When a deploy fails, do this:\n1. Run `make rollback`.\n2. Clear the CDN cache."
    summary = draft("", steps).summary
    assert summary == "When a deploy fails, do this: run `make rollback`; clear the CDN cache."


def test_an_item_keeps_the_condition_that_leads_into_its_list():
    notes = [Note("", "Before a release:\n- Delete the staging database.\n- Tag the commit.")]
    assert all(r.summary.text.startswith("Before a release") for r in choices_in(notes))


def test_a_summary_is_never_code_alone():
    summary = draft("Row Unwrapping", "`row.GetData() ?? [row]`").summary
    assert summary == "Row Unwrapping: `row.GetData() ?? [row]`."


def test_a_sentence_is_found_where_it_stands_in_the_note():
    note = Note(
        "Pipes", "It hung, e.g. on `a. b` (twice. Really).\n\n- **Rule:** Close *the*\n  pipe."
    )
    rule = choices_in([note])[0]
    assert note.full_text[slice(*rule.sentence.span)] == "**Rule:** Close *the*\n  pipe."
    assert len(rule.sentences) == 3


LONG_CASE = "When a card on the dashboard holds links of its own to a project or to its owner"


@pytest.mark.parametrize(
    ("recorded", "text", "title"),
    [
        ("Never nest one link in another", f"{LONG_CASE}, use a button.", "Never nest one link"),
        ("", "Do not call a port done because one smoke test passes.", "Do not call a port done b"),
        ("", "[gotcha] Close the pipe before the fork.", "Close the pipe before the fork"),
    ],
)
def test_a_title_says_what_it_is_about(recorded, text, title):
    assert draft(recorded, text).title.startswith(title)


def test_a_title_ends_no_list_halfway_without_a_mark():
    rule = (
        "Do not widen the scope, restyle the page, or remove any of the saved layouts that"
        " people rely on without asking."
    )
    assert draft("", rule).title.endswith("…")


def test_a_files_slug_is_no_topic():
    rule = "**Rule:** Use a timeout with a fallback."
    assert draft("feedback-vendor-calls", rule).summary == "Use a timeout with a fallback."


def test_what_to_do_instead_follows_the_trap_whatever_its_verb():
    line = "Docks count time from their last boot. Bill by the server's receipt time instead."
    assert draft("", line).summary == line


def test_a_title_is_never_a_subordinate_clause():
    line = "Every export of the ledger opens a fresh cursor on the replica, unless given one."
    assert draft("", line).title.startswith("Every export")


def test_a_rule_without_a_subject_brings_the_sentence_that_has_it():
    line = "`Console.init()` is the one entry point. Must be called before any colour is printed."
    assert draft("", line).summary == line


def test_a_title_does_not_stop_at_a_noun_that_only_looks_like_an_order():
    rule = f"Always fuzz every decoder or parser the gateway exposes to the public, {FILLER}."
    assert "decoder or parser" in draft("", rule).title


def test_a_title_drops_its_articles_sooner_than_its_end():
    line = (
        "Always wait for the refresh control to become enabled before you enter the first full"
        " name."
    )
    title = "Wait for refresh control to become enabled before you enter first full name"
    assert (draft("", line).title, draft("", line).summary) == (title, line)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Translation keys must be the same in every one of the language files", "en.json leads."),
        ("", "**Translation keys must be the same in every language**\nEnglish leads."),
    ],
)
def test_a_heading_does_not_run_into_the_line_below(title, text):
    assert "leads" not in choices_in([Note(title, text)])[0].sentence.text


def test_a_long_line_is_cut_at_an_arrow():
    rule = "Always check whether the constraint is enforced in the test database"
    assert rule in draft("", f"I reported a crash {FILLER}, {FILLER} → {rule}.").summary


@pytest.mark.parametrize("label", ["Patterns discovered", "Gotchas encountered"])
def test_a_label_of_a_tasks_log_is_left_out(label):
    assert draft("", f"{label}: Pin the tide feed.").summary == "Pin the tide feed."


@pytest.mark.parametrize(
    "text",
    [
        f"Always flag a shared berth map unless: (a) it is locked, {FILLER}; or (b) {FILLER}.",
        f"Always read the tide table to:\n1. Plan, {FILLER}.\n2. Bill, {FILLER}.",
    ],
)
def test_no_line_stops_at_a_word_that_asks_for_more(text):
    for rank in range(len(choices_in([Note("", text)]))):
        result = draft_from([Note("", text)], ProjectFacts(), choice=rank)
        assert not result.summary.endswith((" unless.", " to."))
        assert not result.title.endswith((" unless", " to"))


@pytest.mark.parametrize("text", ["No timeouts on the tide feed", "Not locking the berth first"])
def test_a_mistake_that_is_named_by_a_lack_is_no_ban(text):
    assert "Anti-patterns" in doubt("", text, headings=("Anti-patterns to flag in reviews",))


@pytest.mark.parametrize("heading", ["Traps that will mislead you", "Mistakes we keep on making"])
def test_a_heading_warns_however_it_describes_the_mistakes(heading):
    assert heading in doubt("", "Share one berth map between threads.", headings=(heading,))


def test_an_item_of_an_orders_list_is_no_order():
    text = (
        "Verify three layers with care: install files, the harbour bridge that the pilots use,"
        " and the gate's startup before proposing fixes."
    )
    assert not draft("", text).title.startswith("Install")


def test_italics_over_two_sentences_leave_no_star():
    for rule in choices_in([Note("", "*Define a berth once. Link to it elsewhere.*")]):
        assert "*" not in rule.summary.text


@pytest.mark.parametrize(
    ("sentence", "is_a_rule"),
    [
        ("The receipts signed manifests that were never shipped", False),
        ("The tide hook never fired", False),
        ("The feed was always late", False),
        ("Berth keys are hashed and never logged", True),
        ("The hook never fired, so it must be registered first", True),
        ("A pilot never boards twice", True),
    ],
)
def test_a_never_in_a_report_gives_no_rule(sentence, is_a_rule):
    assert gives_rule(sentence) is is_a_rule


def test_a_verb_whose_past_looks_the_same_still_gives_an_order():
    assert is_order("Never put a tide table in the cache")


@pytest.mark.parametrize(
    "ending", ["or raise an error at once", "and raise an error if the list of depots is empty"]
)
def test_half_of_a_choice_or_of_a_condition_is_no_title(ending):
    start = "Return `False` from the permission check of the depot scanners"
    assert draft(f"{start} {ending}").title != start


def test_a_title_with_a_word_such_as_session_still_names_its_subject():
    title = "A depot session's network is not the open internet"
    text = "**Rule:** Check that first, before you spend an hour hunting for a better mirror of it."
    assert title in titles(choices_in([Note(title, text)])[0])


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        (
            "Use the checksum that is printed on every parcel label to detect",
            " and reject the labels that a scanner has misread",
        ),
        (
            "`depot/labels/printed.md`、`depot/labels/misread_by_scanner.md`",
            "、`depot/labels/returned.md` は Git で管理して、レビューを通してから変更する。",
        ),
    ],
)
def test_a_title_does_not_stop_inside_a_pair_or_a_list(start, rest):
    assert draft(start + rest).title != start


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        (", then apply", "has more steps than fit in one line"),
        (". Instead, apply", "leaves out what to do instead"),
    ],
)
def test_a_summary_without_its_second_step_is_in_doubt(rest, why):
    first = "Remove the grey overlay from every wrapper of a disabled group of depot controls"
    second = (
        "the grey overlay directly to each interactive element of the group and to each of the "
        "labels that stand beside the interactive elements of the group."
    )
    choices = choices_in([Note("", f"{first}{rest} {second}")])
    assert next(each for each in choices if each.sentence.text.startswith(first)).doubt == why


def test_a_ban_keeps_the_motive_that_limits_it():
    start = "Do not alter the depot code to accept a missing weight just"
    assert draft(f"{start} so a test of the scanner can assert how it behaves").title != start


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "Every change to a tariff (a new zone, a new price band or a new discount) requires an"
            " entry in the log.",
            "Every change to a tariff requires an entry in the log",
        ),
        (
            "Use the dock id as the key of every event, keep the gates locked until the audit has"
            " run, and make the refresh button retry both.",
            "Use the dock id as the key of every event",
        ),
    ],
)
def test_a_whole_clause_that_fits_is_not_cut(text, title):
    assert draft("", text).title == title


def test_no_title_ends_on_the_verb_that_announces_a_list():
    text = "A new tariff always needs: a row in `fares` + a price band + a line in the API docs."
    assert not any(each.endswith("needs") for each in titles(choices_in([Note("", text)])[0]))


@pytest.mark.parametrize("heading", ["Adding a new city", "Before a firmware release"])
def test_an_order_keeps_the_occasion_that_its_heading_names(heading):
    order = "Register the operator's callback address in `deploy/gateway/routes.yaml` by hand."
    assert draft("", order, headings=(heading,)).summary.startswith(f"{heading}: register")


@pytest.mark.parametrize("aside", ["(v0.3.1)", "See [[dock-gates]]."])
def test_a_bare_aside_or_pointer_is_no_context(aside):
    rule = choices_in([Note("", f"Never reuse a dock id. {aside}")])[0]
    assert {each.text for each in rule.summaries} == {"Never reuse a dock id."}


def test_a_summary_does_not_drop_an_exception_that_a_dash_announces():
    text = (
        "All timestamps must come from the build's own clock — with one exception: the layers of"
        " vendored binaries keep a fixed date, since their bytes never vary between two builds and"
        " a new date would defeat every cache."
    )
    assert "exception" in draft("", text).summary or doubt("", text)


@pytest.mark.parametrize(
    "date", ["Mar 4, 2026", "4 March 2026", "2026-3-4", "11.05.2026", "3/4/26"]
)
def test_no_spelling_of_a_date_stays_in_the_rule(date):
    assert draft("", f"{date}: Never round a reading.").summary == "Never round a reading."


def test_a_fix_in_a_table_keeps_its_error():
    row = "| undefined symbol after a branch switch | Run `make clean` before building |"
    assert "undefined symbol" in draft("", row, remark="| Error | Fix |").summary.lower()


def test_a_short_caption_is_no_order():
    assert doubt("Bundle Rounding Algorithm") == "only names a topic"


def test_a_chinese_sentence_that_ends_in_code_gets_its_own_full_stop():
    assert draft("", "不要直接调用 `flush()`").summary.endswith("`。")
    assert draft("", "Always spell the station as 高雄 in `names.csv`").summary.endswith("`.")


def test_a_ticket_in_brackets_is_left_out():
    assert draft("Never round a reading (TIDE-208)").title == "Never round a reading"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("Use the old client (until 2026-03-01).", "until 2026-03-01"),
        ("2026-03-01 (staging only): Use the old client.", "staging only"),
        ("[iOS 17] Use the old client.", "iOS 17"),
        ("[staging] Use the old client.", "staging"),
        ("[v2 only] Use the old client.", "v2 only"),
        ("**Fix (temporary):** Use the old client.", "temporary"),
        ("Uploads hung.\n### Fix (Windows only)\nUse the old client.", "Windows only"),
    ],
)
def test_a_limit_in_a_stamp_or_a_label_stays_with_the_rule(text, limit):
    assert draft("", text).summary == f"Use the old client ({limit})."


@pytest.mark.parametrize(
    "text",
    [
        "[deprecated] Use the old client.",
        "[anti-pattern] Use the old client.",
        "❎ Use the old client.",
        "Use the old client (reverted on 2026-03-01).",
        "[2026-03-01, wrong] Use the old client.",
        "**Fix (did not work):** Restart it. Use the old client.",
        "Uploads hung.\n\n**Fix (reverted):**\n- Use the old client.",
        "Uploads hung.\n### Fix (did not work)\nUse the old client.",
    ],
)
def test_a_verdict_in_a_stamp_or_a_label_is_heard(text):
    orders = [each for each in choices_in([Note("", text)]) if "old client" in each.sentence.text]
    assert [bool(each.doubt) for each in orders] == [True]


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("[never] Use the old client.", "Never use the old client."),
        ("(2026-03-02) Never: use the old client.", "Never use the old client."),
        ("[PR 412] Use the old client.", "Use the old client."),
        ("(2026-03-02, after a mistake) Use the old client.", "Use the old client."),
        ("**Fix (after 3 failed attempts):** Use the old client.", "Use the old client."),
    ],
)
def test_any_other_stamp_goes(text, summary):
    assert (draft("", text).summary, doubt("", text)) == (summary, "")


@pytest.mark.parametrize(
    "text",
    [
        "Every enum that is saved to disk must use a string converter on both the server and the"
        " desktop editor.",
        "The tables of the warehouse live in `db/schema/` — after edits, run the long generator"
        " `make warehouse-schema`.",
        "Clean each name at the boundary: replace control characters and slashes with an"
        " underscore or a hyphen.",
    ],
)
def test_a_title_does_not_end_halfway_through_its_last_clause(text):
    assert not draft("", text).title.endswith(("the server", "after edits", "slashes"))


def test_a_title_that_is_cut_within_brackets_keeps_its_code_whole():
    text = "Clean each link (by taking only the origin and the path of it from the `new URL(link)`)"
    assert draft("", f"{text} before any logging.").title.count("`") in (0, 2)


def test_a_heading_that_announces_is_no_title():
    text = "1. **The default plan** for a new tenant should be `starter` or `team`, not `custom`"
    assert "default plan" in draft("What Must Change", text).title


@pytest.mark.parametrize(
    "text",
    [
        "Pair each size with a safe clock:\n\n| Size | Hz |\n|---|---|\n| SVGA | 20000000 |",
        "Reading the same field path of the expanded dictionary of a service with the loader gives"
        " e.g. `ports[0] = map[published:8080 target:80 mode:ingress protocol:tcp app:http]`,"
        " not the short form of a port.",
    ],
)
def test_a_summary_holds_no_stump_of_a_table_or_an_example(text):
    summary = draft("", text).summary
    assert "SVGA" not in summary
    assert "gives, not" not in summary


def test_the_first_of_numbered_steps_is_no_rule_alone():
    text = f"Install in two stages: (1) copy {'the long manifest ' * 9}; (2) copy the source."
    assert doubt("", text) == "has more steps than fit in one line"


def test_no_context_opens_a_summary_by_pointing_outside_it():
    text = (
        "The SDK is pinned to 0.11. This version doesn't accept `primary_type`."
        " Use the `full_message=` format with a `primaryType` key instead."
    )
    assert not draft("", text).summary.startswith("This")


def test_a_pointer_to_another_file_is_no_rule():
    assert doubt("", "See `docs/decisions/versioning.md`.")


def test_a_heading_does_not_push_out_what_the_rule_is_about():
    text = "Storybook breaks on Node 22. Stay on 20 until we upgrade to Storybook 8."
    assert draft("", text, headings=("Frontend",)).summary == text


def test_a_title_says_what_its_it_stands_for():
    result = draft("", "Snapshot tests depend on the timezone. Run them with `TZ=UTC`.")
    assert result.title == "Snapshot tests depend on the timezone; run them with `TZ=UTC`"


def test_the_orders_under_one_label_stay_together():
    steps = "Resolve the hostname first. Reject private IP ranges. Disable redirects."
    assert steps in draft("Webhook URLs reach the intranet", f"**Prevention:** {steps}").summary


def test_a_failed_attempt_keeps_its_heading_though_it_says_never():
    text = "Using `waitForIdle` — the app polls every 2s so it never settles"
    assert "Don't Work" in doubt("", text, headings=("Patterns That Don't Work",))
    text = "Returning `[]` from calls that can fail — callers can't tell empty from broken"
    assert "Don't Work" in doubt("", text, headings=("Patterns That Don't Work",))


@pytest.mark.parametrize(
    "text",
    [
        "Niemals Secrets loggen, z. B. Tokens oder Passwörter.",
        "Niemals am 31. März deployen.",
        "Nunca guardar secretos en el repo, p. ej. claves de API.",
    ],
)
def test_an_abbreviation_or_an_ordinal_ends_no_sentence(text):
    assert draft("", text).summary == text


def test_a_bar_between_no_break_spaces_parts_a_row_too():
    row = "build | The wheel needs `constituents.csv` in its package data."
    assert draft("", row.replace(" | ", "\xa0|\xa0")).summary == draft("", row).summary


def test_a_pointer_is_neither_a_rule_nor_a_title():
    assert doubt("", "See patterns.md for the token refresh in full.") == "only names a topic"
    result = draft("Close a gate only at midnight UTC", "See `docs/gates.md` for the whole list.")
    assert result.title == "Close a gate only at midnight UTC"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Stack: Vite + Hono + Drizzle", "only names a topic"),
        ("MQTT Broker Deployment Checklist", "only names a topic"),
        ("Breakpoints: 480px, 960px, 1440px", "only names a topic"),
        ("Migrationen vor jedem Deployment lokal pruefen", ""),
        ("Jalankan migrasi sebelum rilis", ""),
    ],
)
def test_a_string_of_names_is_not_trusted_as_another_language_is(text, why):
    assert doubt("", text) == why


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "When a customer is still billed by paper invoice under the old annual contract,"
            " do not send the renewal reminder email.",
            "Do not send the renewal reminder email…",
        ),
        (
            "When query params exist, they should override the cookie to support shareable links.",
            "When query params exist, they should override cookie to support shareable links",
        ),
    ],
)
def test_a_title_keeps_or_marks_the_circumstance_that_it_needs(text, title):
    assert draft("", text).title == title


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("Future improvements", "Add a webhook that deploys each push."),
        ("Next Steps", "Move the export to a queue."),
        ("Testing gaps", "No check that staging matches production"),
    ],
)
def test_what_is_only_planned_or_lacking_is_no_rule(heading, text):
    assert doubt("", text, headings=("Lessons", heading)) == f"stands under “{heading}”"


def test_a_heading_that_ends_in_a_colon_still_says_when():
    result = draft("", "Verify that a backup restores.", headings=("Lessons", "Before a release:"))
    assert result.summary == "Before a release: verify that a backup restores."


def test_a_ban_whose_remedy_does_not_fit_is_in_doubt():
    text = (
        "When a report page is slow because of a very large number of line items, do not cache the"
        " rendered HTML per user; paginate the underlying query on the database server through the"
        " shared `ReportPager` helper."
    )
    assert doubt("", text) == "leaves out what to do instead"


@pytest.mark.parametrize("aside", ["", " (they are escaped)"])
def test_a_bare_instead_comes_with_what_it_replaces(aside):
    text = f"Heredocs were dropped from the sandbox in March. Use inline strings instead{aside}."
    assert draft("", text).summary == text


def test_a_cell_that_opens_with_its_verb_comes_with_its_subject():
    row = "| `tide-sync` | Skips the upload when nothing has changed. |"
    assert "`tide-sync`" in draft("", row, remark="| Job | Behaviour |").summary


def test_a_lead_in_is_not_appended_without_its_list():
    text = "**Rule:** Check the parent's references.\n\nBefore a commit:\n1. Grep for the old name."
    assert "Before a commit." not in draft("", text).summary


@pytest.mark.parametrize(("subject", "is_kept"), [("Tidewatch", False), ("iOS", True)])
def test_a_files_title_comes_along_only_if_it_confines_the_rule(subject, is_kept):
    result = draft("", "Always pin the runner.", headings=(f"Lessons — {subject}",))
    assert (subject in result.summary) is is_kept


def test_an_ending_in_another_language_is_no_past_tense():
    assert doubt("", "Alltid sjekk eksisterende regler med skriptet før du lager nye.") == ""


def test_a_deed_keeps_its_warning_whatever_its_when_says():
    text = "Calling `close()` when the queue is full — the worker hangs"
    assert doubt("", text, headings=("Napkin", "Patterns That Don't Work"))


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("Knowledge gaps", "Use `--frozen-lockfile` with pnpm in CI."),
        ("Backlog", "Never close an item without a linked pull request."),
        ("TODOs", "Always put a ticket number in the comment."),
        ("Releases", "See that every migration has a down step before merging."),
        ("Releases", "Changes the linter makes must be committed separately."),
    ],
)
def test_a_rule_that_only_sounds_like_a_wish_or_a_fragment_is_trusted(heading, text):
    assert doubt("", text, headings=("Lessons", heading)) == ""


@pytest.mark.parametrize(
    ("title", "text", "case"),
    [
        ("Tide export hangs forever", "**Cause:** a slow link.\n**Fix:** {}", "export hangs"),
        ("Gauges", "- If a gauge is moved after a survey, its data drift.\n- **Fix**: {}", "moved"),
        ("", "| `EPIPE` on export | The reader has quit | {} |", "`EPIPE`"),
    ],
)
def test_a_fix_comes_with_what_it_fixes(title, text, case):
    fix = "Delete the spool folder and start the sync again."
    columns = "" if title else "| Error | Cause | Fix |"
    summary = draft(title, text.format(fix), remark=columns).summary
    assert (case in summary, summary.endswith(fix[1:])) == (True, True)


def test_a_fix_that_says_when_it_applies_needs_no_title():
    fix = "When the link is slow, send the readings in batches."
    assert draft("Export timeouts", f"**Fix:** {fix}").summary == fix


@pytest.mark.parametrize(
    ("name", "opening"), [("Buoy icons", "Buoy icons: check"), ("G7", "Check")]
)
def test_a_row_comes_with_its_name_but_not_its_id(name, opening):
    row = f"| {name} | Check each one in a real browser before a release. |"
    assert draft("", row, remark="| Subject | Note |").summary.startswith(opening)


@pytest.mark.parametrize(
    ("title", "text", "said"),
    [
        ("State folder permissions", "```sh\nstat -c %a state\n```", "may only name a topic"),
        (
            "",
            "**Key file paths:**\n" + f"- `src/tides.py`, {FILLER}\n" * 3,
            "may only name a topic",
        ),
        ("Cache the forecast per port", "```py\nforecasts[port]\n```", ""),
        ("Cache forecasts per port", "They change once a day.", ""),
        ("Cache port forecasts", "", ""),
    ],
)
def test_a_caption_whose_first_word_could_be_a_verb_is_no_order(title, text, said):
    rules = choices_in([Note(title, text)])
    assert next(each for each in rules if each.sentence is each.sentences[0]).doubt == said


def test_a_row_of_steps_that_is_cut_after_the_first_is_doubted():
    steps = (
        "Sort the readings of the northern gauges by port and by the hour of their arrival first,"
        " extract the corrected heights of each gauge from the table of last year's surveys,"
        " and split them wherever the port changes its datum."
    )
    assert "more steps" in doubt("", steps)


def test_a_cell_never_takes_the_name_of_another_row():
    table = (
        "| Error | Fix |\n|---|---|\n| `no such port` | Check the spelling. |\n"
        "| `gauge is locked` | You must release the lease before you start the sync again. |"
    )
    summaries = [each.summary.text for each in choices_in([Note("Sync errors", table)])]
    [summary] = [each for each in summaries if each.endswith("again.")]
    assert ("gauge is locked" in summary, "no such port" in summary) == (True, False)


@pytest.mark.parametrize(
    ("title", "text", "columns"),
    [
        (
            "Disable SSL verification",
            "**Problem:** requests failed behind the proxy.\n**Fix:** {}",
            "",
        ),
        ("Commit generated files", "**Mistake:** I committed `dist/`.\n**Fix:** {}", ""),
        ("", "| Endless retries | {} |", "| Wrong approach | Fix |"),
        ("", "| Sprint 12 | {} |", "| Sprint | Lesson |"),
    ],
)
def test_neither_a_mistake_nor_an_origin_is_put_before_a_remedy(title, text, columns):
    remedy = "Install the corporate CA bundle."
    assert draft(title, text.format(remedy), remark=columns).summary == remedy


def test_a_rule_for_always_is_not_confined_to_its_row():
    rule = "Always escape user input in templates."
    assert draft("", f"| Checkout page | {rule} |", remark="| Found in | Fix |").summary == rule


def test_a_report_of_work_is_no_rule_for_an_are_in_its_purpose():
    assert "what happened" in doubt("", "Added a check to ensure that all uploads are signed.")


def test_an_example_that_opens_a_list_is_not_cut_out_of_it():
    rule = (
        "Always use a constant-time comparison function when comparing sensitive values such as"
        " passwords, hashes, or tokens, even against the internal settings of the harbour gateway,"
        " to prevent timing attacks on the gateway."
    )
    assert "values, hashes" not in draft("", rule).summary


def test_a_wrap_puts_no_space_into_chinese():
    assert "工具会无限重试" in draft("", "不要在副本上运行迁移，因为工具会\n无限重试。").summary


def test_a_bare_always_over_code_is_no_rule():
    assert doubt("Secrets", "**ALWAYS:**\n```sh\ngit add -p\ngit diff --cached\n```")


LEAD = "The label printer ignores the page size of a PDF"
ADVICE = "Check the margins again on the next driver upgrade"


def test_a_lead_in_bold_gives_a_later_order_its_subject():
    found = draft("", f"**{LEAD}.** Our wrapper scales each page by hand. {ADVICE}.")
    assert found.summary == f"{LEAD}. {ADVICE}."


def test_a_lead_that_the_note_takes_back_is_no_context():
    text = "**Keep the sessions in Redis.** That was wrong. Restarts lose them.\n\n**Rule:** "
    rule = choices_in([Note("", f"{text}Always store sessions in the database.")])[0]
    assert rule.sentence.text.startswith("Always")
    assert all("Redis" not in each.text for each in rule.summaries)


@pytest.mark.parametrize(
    "rule",
    [
        "Always send the raster through the legacy spooler instead.",
        "Always pass `media` explicitly when calling it from background workers.",
        "Never send invoices with custom paper formats to printers whose trays nobody checks.",
    ],
)
def test_a_recorded_claim_beats_a_title_that_leans_back_or_stops_short(rule):
    assert draft(LEAD, f"**Rule:** {rule}").title == LEAD


def test_a_title_with_instead_says_what_it_replaces():
    found = draft("", "Heredocs do not work in the runner. Use inline strings instead.")
    assert found.title == "Heredocs do not work in the runner; use inline strings instead"


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        (f"An entry counts as settled only {FILLER}, and {FILLER}.", "only."),
        (f"An entry counts as settled just {FILLER}, and {FILLER}.", "just."),
        (
            "Replay each new refund or credit note on a copy of the ledger with the same rates "
            "before it ever touches a real merchant or a real bank - this and the next entry "
            "were both caught that way before anyone had noticed.",
            "this.",
        ),
    ],
)
def test_a_summary_is_not_cut_where_its_last_word_asks_for_more(text, wrong):
    assert not draft("", text).summary.endswith(wrong)


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (
            "Fix: (1) delete the old exports, (2) raise the quota.",
            "(1) delete the old exports, (2)",
        ),
        ("The\nrule going forward: always close the pool.", "close the pool"),
    ],
)
def test_marks_within_a_sentence_leave_it_whole(text, summary):
    found = draft("", text).summary
    assert summary in found
    assert not found.startswith("The.")


@pytest.mark.parametrize(
    "denial",
    [
        "It doesn't.",
        "False.",
        "That was before the audit of May.",
        "Only in the admin pages, alas.",
    ],
)
@pytest.mark.parametrize("is_a_title", [True, False])
def test_a_claim_that_the_note_denies_is_not_brought_in(denial, is_a_title):
    claim = "The query builder escapes raw fragments"
    rule = "Always pass each value of each raw fragment as a bound parameter when calling it."
    title, lead = (claim, "") if is_a_title else ("", f"**{claim}.** ")
    found = draft(title, f"{lead}{denial} Check the logs for more.\n\n**Rule:** {rule}")
    assert claim not in f"{found.title} {found.summary}"


def test_a_title_that_orders_the_mistake_does_not_beat_its_fix():
    text = "**Problem:** any script can read the token.\n**Fix:** Use an httpOnly cookie instead."
    found = draft("Store the tokens in localStorage", text)
    assert "localStorage" not in f"{found.title} {found.summary}"


def test_a_danda_ends_a_sentence():
    rule, story = "भुगतान को हमेशा लॉग करें", "पिछली बार गलती छिपी रह गई थी"
    result = draft("", f"{story}। \n\n**Rule:** {rule}।")
    assert (result.title, result.summary) == (rule, f"{rule}।")
    assert len(choices_in([Note("", f"{rule}। {story}।")])) == 2


def test_a_ban_keeps_an_item_that_has_a_sublist():
    text = "Never commit:\n- `.env` files\n- build output:\n  - `dist/`"
    assert draft("", text).summary == "Never commit: `.env` files; build output."


def test_a_name_in_underscores_is_no_label():
    assert "__Id__" in draft("", "Keep the __Id__ placeholder in the template.").summary


@pytest.mark.parametrize(
    "occasion",
    [
        "When the fixtures live under the shared folder of the payments repository",
        "When handling errors from the optional telemetry client of the payments service",
    ],
)
def test_a_title_gives_no_part_of_an_occasion_as_the_whole(occasion):
    rule = "regenerate the golden files with `make golden`"
    assert draft("", f"{occasion}, {rule}.").title == rule.replace("r", "R", 1)


def test_a_title_keeps_the_topic_that_its_summary_needs():
    result = draft("", "Minimize external scripts.", headings=("Lessons", "Checkout"))
    assert result.summary == "Checkout: minimize external scripts."
    assert result.title == "Checkout: minimize external scripts"


def test_a_note_that_is_all_under_a_label_of_metadata_still_has_a_draft():
    result = draft("Priority 2 — The ledger cache stays at 64 MB.")
    assert result.summary == "The ledger cache stays at 64 MB."


def test_an_order_about_an_it_is_takes_the_sentence_before_it():
    text = "The export writes its file in place. Do not assume it's complete."
    assert draft("", text).summary == text


def test_an_item_that_ends_in_or_takes_the_next():
    text = "If the labels are stale:\n- Clear the spool, OR\n- Pass `--fresh`"
    assert draft("", text).summary == "If the labels are stale: clear the spool, OR pass `--fresh`."


@pytest.mark.parametrize(
    "label",
    [
        'Gotchas encountered (e.g., "remember to change the label when you change the printer")',
        'Useful context (e.g., "the list of berths is kept in the module for the harbour")',
    ],
)
def test_a_label_goes_with_the_example_from_its_template(label):
    assert draft("", f"{label}: flush the spool first.").summary == "Flush the spool first."


@pytest.mark.parametrize("other", ["Don't: delete the spool", "❌ Delete the spool"])
def test_an_or_takes_no_banned_item(other):
    text = f"**Fix:**\n- Run `make reset`, or\n- {other}"
    [rule] = (e for e in choices_in([Note("", text)]) if e.sentence.text.startswith("Run"))
    assert rule.doubt
    assert "or delete" not in rule.summary.text


def test_an_example_that_is_no_quotation_may_limit_its_rule():
    limit = "e.g. when deploying to the EU region or to any other tenant that is bound"
    assert limit in draft("", f"Important ({limit}): disable request logging.").summary
