"""The rows of the Shaktra and sprint samples' EXPECTED.md, through the keys."""

import pytest
import yaml

from tests.driver import reviewing
from tests.helpers import FIXTURES, doc, entries, frontmatter, memory_files, promote, tree, write

TODAY = "2026-12-18"
ROTATED = {"PR-007": {"confidence": 0.6, "status": "active"}, "PR-003": {"status": "archived"}}
ROWS = [
    (
        "ST-010/OB-001",
        "principles",
        ROTATED,
        "PR-003 archived, the lowest (0.28) over the cap of 5",
    ),
    ("ST-010/OB-010", "principles", ROTATED, "PR-007 new principle at 0.6"),
    (
        "ST-010/OB-002",
        "principles",
        {"PR-001": {"confidence": 0.84, "source_count": 4, "last_reinforced": TODAY}},
        "0.76 to 0.84",
    ),
    (
        "ST-010/OB-003",
        "anti-patterns",
        {"AP-001": {"confidence": 0.6, "severity": "P0"}},
        "ST-009/OB-001",
    ),
    (
        "ST-010/OB-004",
        "procedures",
        {"PC-001": {"confidence": 0.6, "source_count": 3}},
        "3 notes",
    ),
    (
        "ST-010/OB-005",
        "principles",
        {"PR-002": {"confidence": 0.16, "status": "archived"}},
        "0.36 to 0.16, below 0.2: archived",
    ),
    (
        "ST-010/OB-006",
        "principles",
        {"PR-003": {"confidence": 0.2, "status": "active"}},
        "stays active",
    ),
    ("ST-010/OB-007", "principles", {"PR-004": {"confidence": 1.0}}, "0.96 to 1.0"),
    ("BUG-031/OB-001", "anti-patterns", {"AP-001": {"confidence": 0.9}}, "0.9 (0.6 x 1.5)"),
]


def captured(project, name):
    return yaml.safe_load((project / ".shaktra" / name).read_text()).get("memory_captured")


@pytest.mark.parametrize(("ref", "store", "changed", "on_the_card"), ROWS, ids=[r[0] for r in ROWS])
async def test_approving_one_proposal(sample, curate, ref, store, changed, on_the_card):
    project = sample("shaktra-confidence")
    before = entries(project, store)
    async with reviewing(project) as person:
        await person.go_to(ref)
        assert on_the_card in person.words
        await person.press("p", "enter")
    after = entries(project, store)
    assert {key for key in after if after[key] != before.get(key)} == set(changed)
    assert all(after[key].items() >= values.items() for key, values in changed.items())
    docs = list(project.glob(".devt/memory/[a-z]*/*.md"))
    assert len(docs) == len(after) - len(before)
    again = curate(project, "list", "--json").candidate(ref)
    assert (again["state"], again["effects"]) == ("decided", [])


async def test_a_finished_review_marks_the_stories_and_changes_no_other_byte(sample, curate):
    project = sample("shaktra-confidence")
    before = memory_files(project)
    async with reviewing(project) as person:
        assert "because of this?" in person.screen
        await person.press("c", "r", "e")
        assert "change the entry as shown" in person.screen
        await person.press("f")
        assert "Shaktra may complete ST-011:" in person.words
        await person.press("escape")
        while person.app.review.queue:
            await person.press("x", "enter")
        assert "captured by Shaktra" in person.words
        await person.press("f", "enter")
    incident = ".shaktra/incidents/BUG-031/.observations.yml"
    expected = before | {incident: before[incident] + b"memory_captured: true\n"}
    for story in ("ST-010", "ST-011"):
        name = f".shaktra/stories/{story}/handoff.yml"
        expected[name] = before[name].replace(b"captured: false", b"captured: true")
    assert memory_files(project) == expected
    write(project / ".shaktra/stories/ST-010/.observations.yml", "observations: []\n")
    assert curate(project, "list", "--json").candidate("ST-010/OB-009")["state"] == "waiting"


async def test_c_writes_the_doc_alone_activating_adds_the_entry_and_retracting_retires_it(sample):
    project = sample("shaktra-confidence")
    async with reviewing(project) as person:
        await person.go_to("ST-010/OB-004")
        await person.press("e", "shift+tab", "shift+tab", "f7")
        await person.type("planning")
        assert "is none of tdd" in person.words
        assert "general" in person.words  # the last of the choices, on the error's second line
        await person.press("f7")
        await person.type("tpm")
        await person.press("ctrl+s", "c", "enter")
        assert entries(project, "procedures") == {}
        await person.open_doc("FLOW-001")
        await person.press("p", "enter")
        assert entries(project, "procedures")["PC-001"]["applies_to"] == ["tpm"]
        await person.press("r", "enter", "enter")
        await person.open_doc("PR-006")
        await person.press("r", "enter", "enter")
    assert entries(project, "procedures")["PC-001"]["status"] == "archived"
    assert frontmatter(project, "FLOW-001")["status"] == "rejected"
    assert entries(project, "principles")["PR-006"]["status"] == "archived"


async def test_a_reinforcement_that_is_not_the_same_becomes_a_new_principle(sample):
    project = sample("shaktra-confidence")
    async with reviewing(project) as person:
        await person.go_to("ST-010/OB-002")
        await person.press("m", "n", "p", "enter")
    assert entries(project, "principles")["PR-001"]["confidence"] == 0.76
    assert "idempotency" in entries(project, "principles")["PR-007"]["text"]


async def test_the_first_generation(sample, curate):
    project = sample("shaktra-lessons")
    assert curate(project, "list", "--json").candidate("busy week")["state"] == "filtered"
    async with reviewing(project) as person:
        for words in ("SlotLedger", "batches of 500"):
            await person.go_to(words)
            await person.press("p", "enter")
        await person.press("p")
        assert "Does LS-001 already say this?" in person.screen
        await person.press("a", "enter", "f", "enter")
    decision, lessons = entries(project, "decisions")["DC-002"], entries(project, "lessons")
    assert (decision["story_id"], decision["categories"]) == ("ST-003", ["consistency"])
    assert len(decision["guidance"]) == 2
    assert list(lessons) == ["LS-001", "LS-002", "LS-003"]
    assert list(lessons["LS-003"]) == ["id", "date", "source", "insight", "action"]
    assert doc(project, "ADR-001").exists()
    assert captured(project, "stories/ST-003/handoff.yml") is True


async def test_the_hundredth_lesson_moves_the_oldest_to_the_archive(sample):
    project = sample("shaktra-lessons")
    lesson = '- id: LS-{0:03}\n  date: "2026-06-04"\n  source: ST-1\n  insight: n{0}\n  action: a\n'
    write(
        project / ".shaktra/memory/lessons.yml",
        "lessons:\n" + "".join(map(lesson.format, range(1, 101))),
    )
    oldest = entries(project, "lessons")["LS-001"]
    async with reviewing(project) as person:
        await person.go_to("batches of 500")
        assert "LS-001 moved to lessons-archive.yml" in person.words
        await person.press("p", "enter")
    assert list(entries(project, "lessons")) == [f"LS-{number:03}" for number in range(2, 102)]
    assert entries(project, "lessons-archive") == {"LS-001": oldest}


async def test_a_sprint_review_logs_its_decisions_and_leaves_the_agents_files(sample, curate):
    project = sample("sprint-memory")
    listed = curate(project, "list", "--json")
    queued = [each for each in listed.json["candidates"] if each["state"] == "queued"]
    refs = {frozenset(quote["ref"] for quote in each["quotes"]) for each in queued}
    assert refs == set(map(frozenset, [[None], ["fix_gaps", "review_gaps"], ["replay_storms"]]))
    assert listed.json["problems"] == []
    assert "replay_storms" not in curate(project, "list", "--json", "--sprint", "004").out
    async with reviewing(project, sprint="004") as person:
        await person.go_to("fix_gaps")
        doc_id = person.app.screen.card.doc_id
        await person.press("p", "enter")
        await person.go_to("raw_messages")
        await person.press("x", "enter", "f", "enter")
    assert frontmatter(project, doc_id)["affects_paths"] == ["src/ingest/nmea.py"]
    files = tree(project / "memory")
    log = files.pop("workflows/tidewatch/curator_sprint_004.md").decode()
    assert (log.count("### Task:"), doc_id in log) == (2, True)
    assert files == tree(FIXTURES / "sprint-memory/memory")
    assert "curator_sprint" not in curate(project, "list", "--json").out


@pytest.mark.parametrize(("status", "keys"), [("candidate", ["p"]), ("active", ["r", "enter"])])
async def test_a_doc_does_not_change_without_its_entry(sample, status, keys):
    project = sample("shaktra-confidence")
    promote(project, "ST-010/OB-004", status)
    write(project / ".shaktra/memory/procedures.yml", b"\0\0\0")
    async with reviewing(project) as person:
        await person.open_doc("FLOW-001")
        await person.press(*keys)
        assert "mend Shaktra's files first" in person.words


async def test_editing_a_doc_says_that_its_entry_stays(sample):
    project = sample("shaktra-confidence")
    promote(project, "ST-010/OB-004")
    async with reviewing(project) as person:
        await person.open_doc("FLOW-001")
        await person.press("e", "backspace", "ctrl+s")
        assert "Shaktra's PC-001 keeps its wording" in person.words
