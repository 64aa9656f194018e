"""A rule keeps what narrows it, wherever in the note that stands."""

import pytest

from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.triage.drafting import choices_in, draft_from

RULE = "Skip the slow hooks when you commit."
WHY = "They take four minutes."


def draft(text, **fields):
    return draft_from([Note("", text, **fields)], ProjectFacts())


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"{RULE} {WHY} Only do this for drafts.", "Only do this for drafts."),
        (f"{RULE} {WHY} This does not apply to releases.", "This does not apply to releases."),
        (f"{RULE} (Laptops only.)", "(Laptops only.)"),
        (f"{RULE}\n- except on the main branch", "Except on the main branch."),
        (f"**Rule:** {RULE}\n**Why:** {WHY}\n**Exception:** releases", "Exception: releases."),
        (f"**Rule:** {RULE}\n**Applies to:** the docs site", "Applies to: the docs site."),
        (f"**When:** only prose has changed\n**Rule:** {RULE}", "When: only prose has changed."),
        (f"**Environment:** dev\n**Rule:** {RULE}", "Environment: dev."),
        (
            f"{RULE}\n\n**Why:** {WHY}\n\n**How to apply:** When working on a draft branch.",
            "When working on a draft branch.",
        ),
    ],
)
def test_a_limit_elsewhere_in_the_note_joins_the_summary(text, kept):
    assert draft(text).summary in (f"{RULE} {kept}", f"{kept} {RULE}")


def test_a_limit_after_another_rule_belongs_to_that_one():
    text = f"{RULE} Run the linter by hand. It is quick. Only do this for Python files."
    own = next(each for each in choices_in([Note("", text)]) if each.sentence.text == RULE)
    assert "Python" not in own.summary.text


def test_an_exception_that_does_not_fit_is_a_doubt():
    text = f"**Rule:** {RULE}\n**Why:** {WHY}\n**Exception:** {'long release ' * 14}branches"
    assert "exception" in choices_in([Note("", text)])[0].doubt


@pytest.mark.parametrize("heading", ["Staging", "CI only", "Release branches"])
def test_a_heading_that_confines_a_rule_stands_before_it(heading):
    text = "Reset the whole database with `make reset` before you run any of the migrations."
    assert draft(text, headings=("Lessons", heading)).summary.startswith(heading)


@pytest.mark.parametrize(
    ("header", "row", "kept"),
    [
        ("| Situation | Do |", "| Lockfile conflict | Delete the lockfile |", "Lockfile conflict"),
        ("| Rule | Exception |", "| Always require a token | `/health` |", "Exception: `/health`"),
        (
            "| Situation | Rule |",
            "| The migration is stuck | Drop the lock table and run it again |",
            "is stuck",
        ),
    ],
)
def test_a_row_keeps_the_cell_that_limits_its_rule(header, row, kept):
    assert kept in draft(row, remark=header).summary


def test_a_title_does_not_end_on_the_condition_of_a_second_order():
    text = "Use the read replica for reports; for anything that follows a write, use the primary."
    assert not draft(text).title.endswith("a write")


@pytest.mark.parametrize(
    "text",
    [
        "Use the logger in `src/lib/log.ts`, never `console.log`.",
        "Read the settings only in `src/config.py`.",
        "Always validate bodies with a schema, as in `src/routes/users.ts`.",
        "Always close the cursor (we leaked some in `src/jobs/export.py`).",
    ],
)
def test_the_home_of_a_helper_or_an_example_is_no_scope(text):
    assert draft(text).affects_paths == ()


@pytest.mark.parametrize(
    "text", ["Treat the files in `src/api/` as read-only.", "Use short names (in `src/api/`)."]
)
def test_the_things_that_a_rule_is_about_are_its_scope(text):
    assert draft(text).affects_paths == ("src/api/**",)


def test_a_ban_in_a_table_keeps_the_name_that_it_holds_for():
    row = "| main | Never force-push, because CI caches by SHA |"
    assert draft(row, remark="| Branch | Rule |").summary.lower().startswith("main: never")


def test_a_fix_keeps_the_tool_that_its_heading_names():
    text = "- **Failed:** Cannot write the output\n- **Fix:** Always pass `--user root`"
    result = draft(text, headings=("Images", "Packer: Permission denied"))
    assert result.summary == "Packer: Permission denied. Always pass `--user root`."


@pytest.mark.parametrize("limit", ["Do both only on staging.", "This applies only to staging."])
def test_a_limit_after_a_second_order_is_kept_or_missed_aloud(limit):
    text = (
        f"Delete the `tmp_*` tables with `make purge`. Restart the worker with `make up`. {limit}"
    )
    best = choices_in([Note("", text)])[0]
    assert limit in best.summary.text or best.doubt == "leaves out an exception"


def test_a_condition_that_the_rule_leans_on_is_said_once():
    text = "**When:** the queue is stuck.\n**Rule:** Restart it by hand."
    assert draft(text).summary == "When: the queue is stuck. Restart it by hand."


def test_an_order_that_has_no_room_for_its_case_is_a_doubt():
    case = (
        "When a helper is imported inside the body of one of the scheduler's methods, patching"
        " that helper's name in the namespace of the calling module fails with an `AttributeError`."
    )
    order = "You must patch the module in which the helper is defined."
    assert choices_in([Note("", f"{case} {order}")])[0].doubt.endswith("the case before it")
    assert not choices_in([Note("", f"When I ran the suite, it failed. {order}")])[0].doubt


def test_a_bans_title_shows_that_it_has_lost_a_purpose():
    ban = "do not enable the `arena` feature in the workspace's own `Cargo.toml` file"
    assert draft(f"To build for Windows, {ban}.").title.endswith("…")
