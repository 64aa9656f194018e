"""Programs that were written against the first release still run."""

from importlib import import_module

import pytest

from curator_tui.released_names import RELEASED_NAMES
from tests.helpers import GOOD, suggest

# What its manual names and its packages export.
RELEASED = {
    "cli": "entry_point main",
    "demo": "write_demo",
    "model.history": "History",
    "model.notes": "Note Problem",
    "model.plan": "Plan",
    "project": "APP_NAME Project open_project",
    "review.cards": "Card",
    "review.recorder": "Recorder",
    "sources": "SOURCES Reading read_sources",
    "sources.base": "Empty Found Source SourceFile globbing",
    "sources.markdown_notes": "read_markdown",
    "triage.drafting": "UNTITLED describes_outside_tool draft_from keyword_warning rule_and_reason",
    "triage.filters": "assess",
    "triage.matching": "Matcher Tombstones disagreement fold overlap term_of terms",
    "triage.matching.lexicon": "rows words",
    "triage.sorting": "Sorter",
}
CANDIDATE_KEYS = "id state reason score quotes filters judged_by matches draft effects recommended"


@pytest.mark.parametrize("module", RELEASED)
def test_every_name_is_where_it_was(module):
    assert set(RELEASED[module].split()) <= set(dir(import_module(f"curator_tui.{module}")))


@pytest.mark.parametrize("released", [name for name in RELEASED_NAMES if name.islower()])
def test_a_moved_module_is_the_same_module(released):
    today = import_module(f"curator_tui.{RELEASED_NAMES[released]}")
    assert import_module(f"curator_tui.{released}") is today


def test_a_released_program_promotes_a_note(root):
    from curator_tui.review.cards import Card
    from curator_tui.review.run import Run

    from curator_tui.project import open_project
    from curator_tui.review import decisions

    suggest(root, GOOD)
    run = Run(open_project(root))
    card = Card(run, run.queue[0])
    run.recorder.commit(decisions.promote(card))
    assert run.memory.history.standing(card.candidate.lead).action == "promoted"


def test_the_released_commands_and_json(root, curate):
    suggest(root, GOOD)
    listed = curate(root, "list", "--sprint", "1", "--captured", "--json").json
    assert set(CANDIDATE_KEYS.split()) <= set(listed["candidates"][0])
    for command in ("status", "audit --json", "search x --json", "check --json", "index", "add x"):
        assert curate(root, *command.split()).status == 0
    assert curate(root, "publish", "agents", "claude-rules", "--dry-run").status == 0
