"""Shaktra's files as models write them: each entry is a note or a Problem."""

import pytest

from curator_tui.project import open_project
from curator_tui.sources import read_sources
from tests.helpers import write

SENTENCE = "Hash passwords with Argon2: bcrypt stops at 72 bytes"
STEPS = "- {id: T1, status: reverted, notes: Slow}\n- {status: reverted}\n- {notes: Fine}"


def read(root, name, text):
    write(root / ".shaktra/stories/ST-001" / name, text)
    return read_sources(open_project(root))


@pytest.mark.parametrize(
    ("name", "text", "notes"),
    [
        (".observations.yml", "- Pin the driver", ["Pin the driver"]),
        (".observations.yml", f"- {SENTENCE}", [SENTENCE]),
        (".observations.yml", "- text: One\n---\n- text: Two", ["One", "Two"]),
        (
            ".observations.yml",
            "- text: - One\n- text: Two:\n- text: |\n   a #1",
            ["- One", "Two:", "a #1"],
        ),
        ("handoff.yml", f"important_decisions:\n- Pin it\n- {SENTENCE}", ["Pin it", SENTENCE]),
        ("handoff.yml", f"code_summary:\n  deviations:\n  - {SENTENCE}", [SENTENCE]),
        ("handoff.yml", "code_summary:\n  deviations: {change: No cache}", ["No cache"]),
        ("handoff.yml", "important_decisions: N/A\ncode_summary:\n  deviations: [None.]", []),
        ("handoff.yml", f"target: a.py\ntransforms:\n{STEPS}", ["Reverted T1 in a.py\nSlow"]),
    ],
)
def test_a_looser_shape_gives_its_notes(root, name, text, notes):
    reading = read(root, name, text)
    assert ([note.full_text for note in reading.notes], list(reading.problems)) == (notes, [])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (".observations.yml", "- {text: Held, type: consistency-check}", "needs `principle_id`"),
        (".observations.yml", "notes:\n- text: Pin it", "expected a list under `observations:`"),
        (".observations.yml", "observations: [", "not valid YAML"),
        ("handoff.yml", "- Pin it", "expected keys such as `story_id`"),
        ("handoff.yml", "important_decisions:\n- category: cost", "has no title or summary"),
        ("handoff.yml", "code_summary:\n  deviations:\n  - files: 3", "has no change"),
    ],
)
def test_what_gives_no_note_is_a_problem(root, name, text, message):
    [problem] = read(root, name, text).problems
    assert message in problem.message
