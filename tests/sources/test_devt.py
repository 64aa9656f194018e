import json

import pytest

from curator_tui.project import open_project
from curator_tui.sources import read_sources
from tests.helpers import FIXTURES, GOOD, promote, suggest, write

EXPECTED = json.loads((FIXTURES / "devt/expected.json").read_text())


def read(root, text):
    return read_sources(open_project(root), [write(root / "_suggestions.md", text)])


@pytest.mark.parametrize("name", EXPECTED)
def test_every_layout_gives_its_titles_and_bodies(root, curate, name):
    expected = EXPECTED[name]
    wanted = {
        each["title"]: each["body"].removeprefix(f": {each['title']}\n").split("\n\n## Assum")[0]
        for each in expected["proposals"]
    } | {each["title"]: "" for each in expected["suppressed"] + expected["duplicates"]}
    listed = curate(root, "list", "--json", FIXTURES / "devt/suggestions-layouts" / name).json
    quotes = [quote for each in listed["candidates"] for quote in each["quotes"]]
    assert {quote["title"]: quote["text"] for quote in quotes} == wanted
    assert len(quotes) == expected["summary"]["total_candidates"]
    assert listed["problems"] == []


def test_one_liners_give_their_expected_answers(sample, curate):
    project = sample("one-liners")
    listed = curate(project, "list", "--json")
    candidates = listed.json["candidates"]
    assert [each["state"] for each in candidates] == ["queued"] * 8 + ["filtered"] * 3
    assert all("god-node" in each["quotes"][0]["title"] for each in candidates[8:])
    assert listed.candidate("Event sourcing")["recommended"] == "r"
    assert listed.candidate("Due-date")["draft"]["affects_paths"] == ["lending/core/calendar.py"]
    for each in candidates[:8]:
        [quote], draft = each["quotes"], each["draft"]
        assert quote["remark"].startswith("> Note from the review on 2026-11-12")
        assert len(draft["title"]) <= 80
        assert len(draft["summary"]) <= 200
        assert draft["summary"].endswith(".")
    assert (
        listed.candidate("ORM row")["quotes"][0]["title"] in promote(project, "ORM row").read_text()
    )
    matches = curate(project, "list", "--json").candidate("harmonise")["matches"]
    assert [match["relation"] for match in matches] == ["related"]


@pytest.mark.parametrize(
    "text",
    [
        "### One\nWhy one.\n\n### Two\n- Source: me\n\nWhy two.\n",
        "## ⚖️ One\n```\nWhy one.\n```\n\n## 🔵 Two\n```\nWhy two.\n```\n",
        "## Proposed Promotions\n* ⚖️ One\n  Why one.\n* Two\n  Why two.\n",
        "### One\n- **Source:** me\n~~~\nWhy one.\n~~~\n\n### Two\nReasoning:\nWhy two.\n",
    ],
)
def test_shapes_written_by_hand(root, text):
    found = [(note.title, note.text) for note in read(root, text).notes]
    assert found == [("One", "Why one."), ("Two", "Why two.")]


def test_a_body_may_hold_bare_fences_and_headings(root):
    body = "Run:\n```\n### not a note\n```\n## Duplicate Candidates are fine here\nDone."
    [first, second] = read_sources(open_project(suggest(root, ("A", body), GOOD).parent)).notes
    assert (first.text, second.title) == (body, GOOD[0])


def test_an_unclosed_fence_is_reported_and_costs_no_note(root):
    text = suggest(root, ("A", "why"), GOOD).read_text().replace("why\n```", "why")
    reading = read(root, text)
    assert [note.text for note in reading.notes] == ["why", GOOD[1]]
    assert [(each.line, "never closed" in each.message) for each in reading.problems] == [
        (10, True)
    ]


def test_content_that_yields_no_notes_is_reported(root):
    [problem] = read(root, "# Discovery Suggestions\n\nRemember to never retry payouts.\n").problems
    assert "no notes" in problem.message


def test_a_note_in_a_working_file_and_the_harvest_is_one_card_with_the_whole_copy(ledgerly, curate):
    listed = curate(ledgerly, "list", "--json")
    [locks] = listed.candidate("Lock account rows")["quotes"]
    assert "\n    session.execute" in locks["text"]
    assert (locks["path"], locks["seen"]) == (".devt/state/scratchpad.md", 3)
    [nightly] = listed.candidate("Nightly reconciliation")["quotes"]
    assert nightly["text"].endswith("so the harvester drops it.")
    assert "Assumptions" not in listed.candidate("DEC-004")["quotes"][0]["text"]
    assert listed.candidate("aggregated endpoint")["state"] == "queued"
    assert listed.json["problems"] == []


def test_working_files_need_no_harvest(ledgerly, curate):
    (ledgerly / ".devt/memory/_suggestions.md").unlink()
    (ledgerly / ".devt/state/decisions.md").rename(
        write(ledgerly / ".devt/state/b/decisions.md", "")
    )
    listed = curate(ledgerly, "list", "--json")
    assert listed.candidate("DEC-002")["quotes"][0]["path"] == ".devt/state/b/decisions.md"
    assert listed.candidate("two concurrent requests")["draft"]["domain"] == "testing"
    assert listed.candidate("opaque cursors")["quotes"][0]["text"].startswith("Offsets skipped")
    assert "Typo in the receipt" not in listed.out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("scratchpad.md", "#KNOWLEDGE-CANDIDATE: One\n# knowledge_candidate: Two\n  Why two.\n"),
        ("decisions.md", "## DEC-001: One\n\n## [DEC 002] Two\nWhy two.\n"),
        ("claude-mem-harvest.md", "- [decision] One\n- **[decision]** Two: Why\n  two.\n"),
        (
            "lessons.yaml",
            "- title: One\n\n## Provenance\n- Agent: a\n\n- title: Two\n  why: two.\n",
        ),
    ],
)
def test_a_slip_in_a_working_file_costs_no_note(root, name, text):
    write(root / ".devt/state" / name, text)
    first, second = read_sources(open_project(root)).notes
    assert (first.title, second.title, second.text[-4:]) == ("One", "Two", "two.")


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("scratchpad.md", "Only thinking aloud.\n", ""),
        ("scratchpad.md", "#KNOWLEDGE-CANDIDATE:\n  Pin it.\n", "Pin it."),
        ("scratchpad.md", "#KNOWLEDGE-CANDIDATE:\n", "this tag has no note after it"),
        ("decisions.md", "## Decision: Pin it.\n", "Pin it."),
        ("claude-mem-harvest.md", "# Harvest\n", ""),
        ("claude-mem-harvest.md", "- [decision]\n  Pin it.\n", "Pin it."),
        ("lessons.yaml", "lessons: []\n", ""),
        ("lessons.yaml", "- domain: tax\n", "this lesson has no title, summary or action"),
    ],
)
def test_a_sparse_working_file_gives_a_note_a_problem_or_nothing(root, name, text, found):
    write(root / ".devt/state" / name, text)
    reading = read_sources(open_project(root))
    said = [note.full_text for note in reading.notes] + [each.message for each in reading.problems]
    assert "|".join(said) == found


@pytest.mark.parametrize(
    "body", ["```python\nx = 1\n```\nWhy.", "Why.\n```sh\n### a comment\n```\n#### Detail\nMore."]
)
def test_a_body_written_by_hand_keeps_its_code_and_its_subheadings(root, body):
    notes = read(root, f"### One\n{body}\n## Aside\n###  \n### Two").notes
    assert [(note.title, note.text) for note in notes] == [("One", body), ("Two", "")]
