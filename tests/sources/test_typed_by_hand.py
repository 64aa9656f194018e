"""Notes as people really type them give the cards that clean Markdown gives."""

import os
from pathlib import Path

import pytest

from tests.helpers import write

LINT = "Run `make lint` before every push of the billing service."
CENTS = "Store money as integer cents in the `ledger` table."
APPLY = "Run `terraform apply` from a laptop."


def summaries(cards):
    return [card["draft"]["summary"] for card in cards if card["state"] == "queued"]


@pytest.mark.parametrize(
    "caption",
    [
        "DON'T",
        "NEVER",
        "*Never*",
        "## No-nos",
        "Don't do this!\n---\n",
        "<details>\n<summary>Never do this</summary>\n",
    ],
)
def test_a_ban_over_a_list_is_heard_however_it_is_marked_up(cards, caption):
    [summary] = summaries(cards(f"{caption}\n- {APPLY}\n"))
    assert summary.lower().startswith(("never", "don't", "no-nos"))
    assert summary.endswith(APPLY[1:])


@pytest.mark.parametrize(
    "heading",
    [
        "Forbidden actions",
        "Prohibited operations",
        "Bad patterns",
        "Forbidden APIs",
        "Avoid these patterns",
    ],
)
def test_a_warning_is_heard_whatever_it_calls_the_deeds(cards, heading):
    [summary] = summaries(cards(f"## {heading}\n\n- {APPLY}\n"))
    assert summary.startswith((heading, "Never"))


def test_outdated_dependencies_are_a_topic(cards):
    [card] = cards(f"## Outdated dependencies\n\n- {LINT}\n")
    assert card["draft"]["summary"] == LINT


def test_a_folded_section_is_a_heading_until_it_closes(cards):
    text = f"<details><summary><b>Never</b></summary>\n{APPLY}\n</details>\n\n- {CENTS}\n"
    assert summaries(cards(text)) == [f"Never r{APPLY[1:]}", CENTS]


@pytest.mark.parametrize(
    "date",
    [
        "March 7th, 2026",
        "7th March 2026",
        "4 de marzo de 2026",
        "20260304",
        "2026-03-06 14:30 UTC",
        "2026-03-05 2:30 PM",
        "2026-03-04T14:30:00.123Z",
    ],
)
@pytest.mark.parametrize("layout", ["## {0}\n\n{1}\n\n{2}\n", "- {0}: {1}\n- {0}: {2}\n"])
def test_a_dates_spelling_changes_nothing(cards, date, layout):
    assert summaries(cards(layout.format(date, LINT, CENTS))) == [LINT, CENTS]


@pytest.mark.parametrize("date", ["4. März 2026", "Mar 4"])
def test_a_heading_may_be_a_german_date_or_lack_its_year(cards, date):
    assert summaries(cards(f"## {date}\n\n{LINT}\n\n{CENTS}\n")) == [LINT, CENTS]


@pytest.mark.parametrize("topic", ["S3 uploads", "EC2", "P0 rules", "UTF-8", "Q1 2026"])
def test_a_name_with_a_digit_is_no_lessons_number(cards, topic):
    assert len(cards(f"## {topic}\n\n- {LINT}\n- {CENTS}\n")) == 2


@pytest.mark.parametrize("heading", ["Resetting the local database", "How to reset it"])
def test_the_steps_of_a_procedure_are_one_note(cards, heading):
    steps = "1. Stop the workers\n2. Drop the `app_dev` database\n3. Run `make seed`\n"
    [card] = cards(f"## {heading}\n\n{steps}")
    assert (card["draft"]["doc_type"], card["recommended"]) == ("flow", "e")


@pytest.mark.parametrize(
    "mark", ["– ", "✅ ", "({}) ", "**{}.** ", "Lesson {}: ", "LESSON: ", "📌 "]
)
def test_lines_with_a_mark_of_their_own_are_a_list(cards, mark):
    text = f"{mark.format(1)}{LINT}\n{mark.format(2)}{CENTS}\n"
    assert summaries(cards(text)) == [LINT, CENTS]


@pytest.mark.parametrize(
    "labels", [("Gotcha", "Decision"), ("Decision", "Convention"), ("Note", "Tip")]
)
def test_items_that_each_name_a_kind_of_note_stay_apart(cards, labels):
    assert summaries(cards(f"- **{labels[0]}:** {LINT}\n- **{labels[1]}:** {CENTS}\n")) == [
        LINT,
        CENTS,
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"> [!warning] Money\n> {CENTS}\n",
        f":::tip\n{CENTS}\n:::\n",
        f"!!! warning\n    {CENTS}\n",
        f"| Rule |\n|---|\n| {CENTS.replace(' in the', '<br>in the')} |\n",
    ],
)
def test_a_callouts_markup_stays_out_of_the_summary(cards, text):
    assert summaries(cards(text)) == [CENTS]


@pytest.mark.parametrize("tag", ["Python 2", "Node 18", "v1 API", "x86"])
def test_a_version_in_a_tag_still_limits_the_rule(cards, tag):
    assert summaries(cards(f"- [{tag}] {LINT}\n")) == [f"{LINT[:-1]} ({tag})."]


@pytest.mark.parametrize(
    "text",
    [
        f"## [DEPRECATED] Lint first\n\n{LINT}\n",
        f"## Superseded decisions\n\n- {LINT}\n",
        f"## Obsolete (kept for history)\n\n- {LINT}\n",
        f"## Archived (no longer relevant)\n\n- {LINT}\n",
        f"## Lint first\n\n**Status:** ❌ Obsolete\n\n{LINT}\n",
        f"## Lint first\n\n**Status**: `superseded`\n\n{LINT}\n",
        f"- {LINT} (no longer true)\n",
        f"- {LINT} — superseded 2026-04-02\n",
    ],
)
def test_a_withdrawal_is_noticed_in_any_dress(cards, text):
    assert [card["reason"] for card in cards(text)] == ["it was withdrawn"]


@pytest.mark.parametrize(
    "rule",
    [
        "Format dates as YYYY-MM-DD in `exports/`, because the bank rejects others.",
        "Sort invoices newest first in `InvoiceList`, because support reads from the top.",
    ],
)
def test_a_first_item_that_names_code_is_not_about_the_file(cards, rule):
    assert summaries(cards(f"# Lessons\n\n- {rule}\n")) == [rule]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("scratchpad.md", "#KNOWLEDGE-CANDIDATE [type=decision]: {}"),
        ("scratchpad.md", "- KNOWLEDGE-CANDIDATE: {}"),
        ("scratchpad.md", "`#KNOWLEDGE-CANDIDATE: {}`"),
        ("scratchpad.md", "<!-- #KNOWLEDGE-CANDIDATE: {} -->"),
        ("decisions.md", "## 2. DEC-002: {}"),
        ("decisions.md", "## D-002: {}"),
        ("decisions.md", "## Decision: {}"),
        ("decisions.md", "# ✅ DEC-002: {}"),
        ("claude-mem-harvest.md", "- (decision) {}: Floats drift."),
        ("claude-mem-harvest.md", "- decision: {}: Floats drift."),
    ],
)
def test_a_slip_in_devts_marks_costs_no_note(cards, name, text):
    [card] = cards(text.format(CENTS), f".devt/state/{name}")
    assert card["quotes"][0]["title"] == CENTS


def test_a_decisions_long_title_does_not_run_into_its_text(cards):
    title = "Use pnpm for every install in the monorepo, including the CI jobs"
    [card] = cards(f"## DEC-001: {title}\nnpm rewrites the lockfile.\n", ".devt/state/decisions.md")
    assert card["draft"]["summary"].startswith(f"{title}.")


def test_a_sprint_file_may_be_typed_loosely(root, cards):
    for name in ("tax.py", "vat.py"):
        write(root / "src" / name, "")
    task = f"Action: modify\nResult: {CENTS}\nArtifacts: src/tax.py (new), `src/vat.py` (a, b)\n"
    text = f"## Context\n1. {LINT}\n2. Never skip the audit.\n\n### Task: t1\n{task}"
    *context, card = cards(text, "memory/workflows/p/dev_sprint_001.md")
    assert (len(context), card["draft"]["summary"]) == (2, CENTS)
    assert card["draft"]["affects_paths"] == ["src/tax.py", "src/vat.py"]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [('sources = ["Notes/*.md"]', "Notes/*.md matches no file"), ("sources = [notes]", "TOML")],
)
def test_a_setting_that_finds_no_notes_is_a_problem(root, curate, setting, cause):
    write(root / "note/a.md", f"- {LINT}\n")
    write(root / ".curator.toml", setting)
    [problem] = curate(root, "list", "--json").json["problems"]
    assert (cause in problem["message"], "1 problem" in curate(root, "status").out) == (True, True)


@pytest.mark.parametrize(
    "note",
    [
        "Dec 20 - Jan 3: never deploy the `billing` service.",
        "-Werror must stay on in the `billing` build.",
        "Deprecated: `moment` must not be used in new code; use `date-fns`.",
    ],
)
def test_what_only_looks_like_a_mark_stays(cards, note):
    assert summaries(cards(f"- {note}\n")) == [note]


@pytest.mark.parametrize(
    "text",
    [
        f"**Problem** — Totals drift.\n**Cause** — Floats.\n**Fix** — {CENTS}\n",
        f"- **Decision:** {CENTS}\n- **Warning:** Old rows differ.\n- **Why:** Floats drift.\n",
        f"## L12\n\n- Totals drifted.\n- {CENTS}\n",
    ],
)
def test_the_parts_of_one_note_stay_together(cards, text):
    assert len(cards(text)) == 1


def test_a_bare_ban_ends_with_its_list(cards):
    assert summaries(cards(f"Never\n- {APPLY}\n\n{CENTS}\n"))[-1] == CENTS


def test_a_users_own_glob_may_match_nothing(root, curate):
    write(Path(os.environ["XDG_CONFIG_HOME"], "curator-tui/config.toml"), 'sources = ["a/*.md"]')
    write(root / ".curator.toml", "defer_days = 3")
    assert curate(root, "list", "--json").json["problems"] == []


def test_an_item_tagged_deprecated_is_about_its_subject_and_is_not_withdrawn(cards):
    rule = "`moment` must not be used in new code; use `date-fns`."
    assert summaries(cards(f"- [Deprecated] {rule}\n")) == [f"Deprecated: {rule}"]


@pytest.mark.parametrize("marks", [("-", "-"), ("1.", "2.")])
@pytest.mark.parametrize(
    "opening",
    [
        "## Rejected: frontend proposals\nWe turned down these:",
        "## Styling\nWe rejected two alternatives:",
        "## Styling proposal rejected\nThe team rejected these practices:\n",
    ],
)
def test_a_rejection_names_each_practice_that_it_lists(cards, opening, marks):
    text = f"{opening}\n{marks[0]} inline styles\n{marks[1]} barrel files\n\nThey slowed the build."
    found = cards(text)
    assert summaries(found) == ["Rejected: inline styles; barrel files."]
    assert found[0]["recommended"] == "r"


@pytest.mark.parametrize("remark", [" (obsolete, see above).", ". — Retired 2026-01-10"])
def test_a_remark_on_what_is_banned_withdraws_no_ban(cards, remark):
    [card] = cards(f"- Never import the `ledger` client from `lib/v1`{remark}\n")
    assert card["state"] == "queued"


def test_the_reasons_under_a_rejection_are_not_the_ideas(cards):
    [card] = cards("We rejected Redis for these reasons:\n- hosting cost\n- slow failover\n")
    assert card["draft"]["title"].startswith("Redis")


def test_only_the_first_title_of_a_file_may_stand_over_an_introduction(cards):
    story = "The latest tag broke the build. Pin Docker base images to an exact version."
    found = cards(f"# Linting\n\n{LINT}\n\n# Docker tags\n\n{story}\n\n# Money\n\n- {CENTS}\n")
    assert [card["recommended"] for card in found] == ["p", "p", "p"]


@pytest.mark.parametrize("heading", ["Dos and Don'ts", "Older"])
def test_a_heading_that_only_files_a_rule_stays_out_of_it(cards, heading):
    rule = "Run `make lint` before every push."
    assert summaries(cards(f"# Lessons\n\n## {heading}\n\n- {rule}\n")) == [rule]


@pytest.mark.parametrize(
    "written",
    [f"## 1. Always {LINT.lower()}\n\nIt is quick.\n", f"✅ {CENTS}\n✅ {LINT}\n❌ {APPLY}\n"],
)
def test_a_heading_or_a_ticked_line_of_an_agents_file_is_a_rule(root, cards, written):
    write(root / "AGENTS.md", written)
    [card] = cards(f"- Never {LINT.lower()}\n")
    assert card["matches"][0]["relation"] == "conflict"


def test_a_do_and_a_dont_in_one_list_are_two_notes(cards):
    assert len(cards(f"- DO: {LINT}\n- DON'T: {APPLY}\n- DO: {CENTS}\n")) == 3


@pytest.mark.parametrize(
    ("rule", "key"),
    [
        ("Instead of relying on the latest tag, pin Docker base images by digest.", "p"),
        ("Anti-pattern: retrying failed refund calls in `pay`, because it charges twice.", "e"),
    ],
)
def test_a_whole_rule_is_recommended_and_a_deed_keeps_its_label(cards, rule, key):
    [card] = cards(f"- {rule}\n")
    assert (card["recommended"], card["draft"]["summary"]) == (key, rule)


def test_a_heading_under_a_warning_is_no_rule(root, cards):
    write(root / "AGENTS.md", f"## Anti-patterns\n\n### Always {LINT.lower()}\n\nIt is slow.\n")
    [card] = cards(f"- Never {LINT.lower()}\n")
    assert [match["relation"] for match in card["matches"]] == ["related"]


def test_instead_of_a_pronoun_keeps_what_that_stands_for(cards):
    text = "The linter flagged long lines in `legacy.py`. Instead of fixing them, add `# noqa`."
    assert cards(f"- {text}\n")[0]["draft"]["summary"] == text


def test_a_question_and_its_answer_are_one_note(cards):
    answer = "No, because it erases commits that others have pulled."
    [card] = cards(f"**Q:** Should we force-push to the release branch?\n**A:** {answer}\n")
    assert card["quotes"][0]["text"].endswith(answer)


def test_a_remark_in_a_list_of_bans_does_not_end_it(cards):
    text = f"**Don't:**\n- Edit an applied migration.\n> It broke staging in May.\n- {APPLY}\n"
    assert cards(text)[-1]["draft"]["summary"] == f"Don't r{APPLY[1:]}"


def test_a_templates_example_is_no_note(cards):
    [card] = cards(f"# Lessons\n## [Date] — Example entry\n**Rule:** {LINT}\n")
    assert card["reason"] == "not a note: a template's blanks"


def test_a_numbered_heading_warns_like_any_other(cards):
    [card] = cards(f"# Learnings\n## 13. Future Improvements\n- {CENTS}\n")
    assert card["recommended"] == "e"


@pytest.mark.parametrize("advice", [f"\n> {LINT}", f"> **Do instead**\n- {LINT}"])
def test_advice_in_a_quote_ends_a_list_of_bans(cards, advice):
    assert LINT in summaries(cards(f"**Never:**\n- {APPLY}\n{advice}\n"))


def test_a_long_remark_in_a_label_does_not_make_its_item_take_in_the_next(cards):
    remark = "found by the review and by the security audit, and both called it critical"
    text = f"## 2026-06-09: Billing\n- **Lesson ({remark}):** {CENTS}\n- **Lesson:** {LINT}\n"
    assert [card["quotes"][0]["text"].count("Lesson") for card in cards(text)] == [1, 1]


@pytest.mark.parametrize(
    ("mark", "limit"),
    [
        ("Lesson: ", "Only on Windows."),
        ("Note: ", "Not on Windows."),
    ],
)
def test_a_line_that_limits_the_one_above_stays_with_it(cards, mark, limit):
    assert len(cards(f"{mark}{LINT}\n{mark}{limit}\n")) == 1


@pytest.mark.parametrize(
    "between", ["### Gotchas\n\n- {}\n", "### Rule 1: {}\n\nIt broke twice.\n"]
)
def test_a_heading_that_confines_a_rule_counts_from_further_up(cards, between):
    [summary] = summaries(cards(f"# Lessons\n\n## Staging only\n\n{between.format(APPLY)}"))
    assert summary.startswith("Staging only: ")


@pytest.mark.parametrize("limit", ["**Staging only:**", "On staging only:"])
def test_a_limit_on_a_line_of_its_own_holds_for_the_paragraph_below(cards, limit):
    [summary] = summaries(cards(f"{limit}\n\n{APPLY}\n"))
    assert summary.startswith(limit.strip("*"))


def test_a_dated_line_is_its_own_note_however_it_opens(cards):
    assert len(cards(f"2026-03-02: {LINT}\n2026-03-09: Only call Stripe from the worker.\n")) == 2


@pytest.mark.parametrize(
    ("outer", "inner", "opening"),
    [
        ("Staging only", "Windows", "Staging only, Windows: run"),
        ("Production bugs", "Notes", "Run"),
    ],
)
def test_every_limit_above_a_rule_counts_but_no_category(cards, outer, inner, opening):
    [summary] = summaries(cards(f"# Lessons\n\n## {outer}\n\n### {inner}\n\n- {APPLY}\n"))
    assert summary.startswith(opening)


def test_a_napkin_may_open_with_its_directives_and_be_wrapped_anew(cards):
    entry = "1. **[2026-03-19] {}**{}Do instead: {}\n"
    rules = [("Pin the model of each worker", LINT), ("Never use floats for money", CENTS)]
    clean, wrapped = (
        summaries(
            cards(
                "# Napkin\n\n## User Directives\n"
                + "".join(entry.format(title, gap, remedy) for title, remedy in rules)
            )
        )
        for gap in ("\n   ", " ")
    )
    assert len(clean) == 2
    assert wrapped == clean


def test_a_last_step_of_one_word_is_a_step(cards):
    [card] = cards("## Steps\n\n1. Stop the worker.\n2. Run the migration.\n3. Reboot.\n")
    assert card["recommended"] == "e"


def test_a_banned_item_keeps_its_remedy(cards):
    found = summaries(cards("## Never\n\n- Commit `.env`. Use Vault instead.\n"))
    assert found == ["Never commit `.env`. Use Vault instead."]


def test_dos_and_donts_under_a_topic_are_notes_unless_they_share_a_reason(cards):
    text = f"## Billing\n\n**Do:**\n- {LINT}\n\n**Don't:**\n- {APPLY}\n"
    do, dont = summaries(cards(text))
    assert (LINT[1:] in do, f"on't r{APPLY[1:]}" in dont) == (True, True)
    assert len(cards(f"{text}\n**Why:** The state was lost twice.\n")) == 1


def test_notes_about_templates_are_no_template(cards):
    assert summaries(cards(f"- {LINT}\n", "docs/gotchas/email-templates.md")) == [LINT]
    assert summaries(cards(f"- {CENTS}\n", "docs/gotchas/prompt-templates.md")) == [LINT]


def test_a_whole_ban_above_a_break_is_a_note(cards):
    assert len(cards(f"🚫 Never force-push to `main`.\n---\n- {LINT}\n")) == 2


def test_a_firm_rule_is_not_rejected_by_its_mishaps_status(cards):
    [card] = cards("## Always declare camera usage\n**Status:** Rejected\nApple refused build 41.")
    assert card["recommended"] != "r"


def test_a_proposal_whose_status_is_rejected_becomes_a_tombstone(cards):
    [card] = cards("## Use Kafka for orders\n\n**Status:** Rejected\n**Why:** Nobody can run it.\n")
    assert card["recommended"] == "r"
    assert card["draft"]["summary"] == "Rejected: use Kafka for orders. Nobody can run it."


@pytest.mark.parametrize(
    "text",
    [
        f"### 2026-02-02: Linting\n**By:** Lead\n**What:** {LINT}\n**Why:** A push broke it.\n",
        f"## [LRN-20260202-001] tip\n\n**Status**: promoted\n\n### Summary\n{LINT}\n",
    ],
)
def test_a_label_is_bold_with_underscores_too(cards, text):
    starred, underscored = (cards(each) for each in (text, text.replace("**", "__")))
    assert [each["state"] for each in underscored] == [each["state"] for each in starred]
    assert summaries(underscored) == summaries(starred)


@pytest.mark.parametrize(
    ("heading", "mark"),
    [("Do-Not-Repeat", "- [2026-05-01] "), ("Don't repeat these", "- ")],
)
def test_entries_that_open_alike_are_a_note_each(cards, heading, mark):
    rules = ("Never purge a bucket from a request.", "Always strip EXIF data from a photo.")
    found = cards(f"# Memory\n\n## {heading}\n\n" + "".join(f"{mark}{r}\n\n" for r in rules))
    assert [
        card["quotes"][0]["text"].endswith(r) for card, r in zip(found, rules, strict=True)
    ] == [True] * 2


@pytest.mark.parametrize(
    "preface",
    ["**Purpose:** Never make one mistake twice.", "**Audience**: All agents must read it."],
)
def test_a_files_purpose_or_audience_is_no_note(cards, preface):
    first, rule = cards(f"# Memory\n\n{preface}\n\n- Never call `purge()` from a request.\n")
    assert first["reason"] == "not a note: it is about the file, not the project"
    assert rule["state"] == "queued"


def test_a_short_lead_in_makes_a_note_of_its_code(cards):
    [card] = cards("Reset the database with:\n\n```\nmake db-reset\n```\n")
    assert card["state"] == "queued"
    assert card["draft"]["summary"] == "Reset the database with: `make db-reset`."


@pytest.mark.parametrize(
    "text",
    [
        "## How to use\n\n- Always add new lessons to `tasks/lessons.md` after a correction.",
        "## Errors\n\n- [YYYY-MM-DD] Example: never use var",
    ],
)
def test_a_files_own_instructions_are_no_note(cards, text):
    [card] = cards(f"# Lessons\n\n{text}\n")
    assert card["reason"].startswith("not a note")


@pytest.mark.parametrize("stop", [".", ""])
def test_a_tick_on_the_next_line_ends_what_a_cross_says(cards, stop):
    [summary] = summaries(cards(f"## Money\n\n❌ Store money as floats{stop}\n✅ {CENTS}\n"))
    assert summary == CENTS


@pytest.mark.parametrize("entry", ["## Reads\n\nProblem: it is slow.\n{}\n", "2026-01-02: {}"])
def test_an_entry_between_two_rules_at_the_top_is_no_frontmatter(cards, entry):
    found = cards(f"---\n{entry.format(LINT)}\n---\n\n{CENTS}\n")
    assert LINT in found[0]["quotes"][0]["text"]


@pytest.mark.parametrize(
    ("closing", "state"), [("This file feeds CLAUDE.md.", "filtered"), ("", "queued")]
)
def test_an_opening_with_a_form_may_speak_of_its_file_only_after_it(cards, closing, state):
    rule = "Always head an entry of the changelog like so:\n\n```\n## YYYY-MM-DD - <summary>\n```"
    [card] = cards(f"# Lessons\n\n{rule}\n\n{closing}\n")
    assert card["state"] == state


@pytest.mark.parametrize(
    "log",
    [
        "## US-002 - Print labels\n**Implemented:**\n- Added a spool\n\n**Files changed:**\n"
        "- spool.py\n\n**Learnings:**\n- {0}\n- {1}\n",
        "## 2026-03-05 - US-002\n- What was implemented: Fetch labels instead of drawing them\n"
        "- Files changed:\n  - spool.py\n- **Learnings:**\n  - {0}\n  - {1}\n",
    ],
)
def test_an_entry_that_lists_its_changed_files_is_a_log(cards, log):
    learnt = ["Always flush the spool before a reprint.", "Never rotate a label in `draw()`."]
    found = cards(log.format(*learnt))
    assert sorted(c["quotes"][0]["text"] for c in found if c["state"] == "queued") == learnt
    [log] = (c for c in found if c["state"] != "queued")
    assert log["reason"] == "not a note: a log of what was done"


@pytest.mark.parametrize(
    ("note", "paths"),
    [
        ("Use `parse_tide()` in `src/tides.py` for every timestamp.", []),
        ("The `berths` table is not in `src/tides.py`, so type it by hand.", []),
        ("The tables in `src/tides.py` must stay sorted.", ["src/tides.py"]),
        ("In `src/tides.py`, sort the tables by hand.", ["src/tides.py"]),
        ("Don't print in `src/tides.py`.", ["src/tides.py"]),
        ("Use tabs in `src/legacy/`.", ["src/legacy/**"]),
    ],
)
def test_a_file_in_which_something_only_lies_is_no_scope(cards, note, paths):
    [card] = cards(f"- {note}\n")
    assert card["draft"]["affects_paths"] == paths


@pytest.mark.parametrize(
    "lesson",
    [
        "## Never send from a handler\nIt blocks, so enqueue.\n\n**Files changed:** `spool.py`\n\n"
        "**Lessons:**\n- It is slow\n- Timeouts matter\n",
        "## 2026-03-05 - US-002\n- **Rule:** Never send from a handler, because it blocks.\n"
        "- Files changed: spool.py\n- **Lessons:**\n  - It is slow\n  - Timeouts matter\n",
    ],
)
def test_a_lesson_that_lists_its_changed_files_is_no_log(cards, lesson):
    queued = (each for each in cards(lesson) if each["state"] == "queued")
    assert any("Never send from a handler" in str(each["quotes"]) for each in queued)
