"""What one line of an agent's file may be held against: another line, a doc or the project."""

import pytest

from curator_tui.model.docs import Doc, DocType
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.stores.instructions import read_instructions
from curator_tui.stores.rules import IMPORTED
from curator_tui.triage.dead_references import is_hedged, missing_files
from curator_tui.triage.matching.lines import adopts, could_clash, repeats, surplus

RULE = "Run the linter on every changed file."
FACT = "The service listens on the internal network."


def lines(text):
    return read_instructions("AGENTS.md", text, IMPORTED)


@pytest.mark.parametrize(
    ("text", "is_repeated"),
    [
        (f"- {RULE}\n- {RULE}", True),
        (f"## Release\n1. {RULE}\n\n## Style\n- {RULE}", False),
        (f"## Billing\n- {FACT}\n\n## Search\n- {FACT}", False),
    ],
)
def test_a_step_or_a_description_makes_no_line_needless(text, is_repeated):
    first, second = lines(text)
    assert repeats(second, first) == is_repeated


@pytest.mark.parametrize(
    ("one", "other", "is_one_case"),
    [
        ("Staging", "Production", False),
        ("Export jobs", "Export jobs", True),
        ("Export jobs", "Queue setup", True),
    ],
)
def test_lines_clash_only_over_one_case(one, other, is_one_case):
    assert (
        could_clash(*lines(f"## {one}\n- Run 4 workers.\n## {other}\n- Run 9 workers."))
        == is_one_case
    )


def test_a_doc_may_clash_with_a_line_in_other_words():
    doc = Doc("ADR-001", DocType.DECISION, "Run 9 workers, because exports queue up")
    assert could_clash(*lines("- Run 4 workers."), doc)


def test_a_line_under_a_ban_adopts_nothing():
    assert not adopts(*lines("## Never\n### Caching\n- Use Redis for sessions."))


def test_a_notes_metadata_is_not_lost_with_it():
    note = Note("", f"{RULE}\n\n**Status:** approved")
    assert not surplus([note], Doc("ADR-001", DocType.DECISION, RULE), share_a_doc=False)


def test_an_unlisted_file_beside_a_nested_rule_is_there():
    facts = ProjectFacts(has_path={"api/config/keys.yml"}.__contains__)
    assert not missing_files("Read `config/keys.yml` first.", "api", facts)


def test_a_line_in_another_script_may_allow_for_an_absence():
    assert is_hedged("`scripts/seed.py` があれば実行する。")
