"""Every reader gives the same notes however a file was saved, and never crashes."""

import os
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator_tui.project import open_project
from curator_tui.sources import read_sources
from curator_tui.text.decoding import decode
from curator_tui.text.limits import MAX_FILE_BYTES
from tests.helpers import FIXTURES, GOOD, suggest, write

OBSERVATIONS = "shaktra-confidence/.shaktra/stories/ST-010/.observations.yml"
SUGGESTIONS = "devt/ledgerly/.devt/memory/_suggestions.md"
SPRINT = "sprint-memory/memory/workflows/tidewatch/developer_sprint_004.md"
SAMPLES = [
    SUGGESTIONS,
    OBSERVATIONS,
    SPRINT,
    "shaktra-lessons/.shaktra/stories/ST-003/handoff.yml",
    *(
        f"devt/ledgerly/.devt/state/{name}"
        for name in ("scratchpad.md", "decisions.md", "lessons.yaml", "claude-mem-harvest.md")
    ),
]
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big end first, no mark": lambda text: text.encode("utf-16-be"),
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}
TYPINGS = [
    (OBSERVATIONS, r"(?m)^( +-? ?)(\w+):", lambda found: f"{found[1]}{found[2].upper()}:"),
    (OBSERVATIONS, r"(?m)(type|relationship): (.*)", lambda f: f"{f[1]}: {f[2].title()}"),
    (OBSERVATIONS, r"^observations:\n", ""),
    (OBSERVATIONS, "resolved: false", 'resolved: "no"'),
    (OBSERVATIONS, r"importance: (\d+)", r'importance: "\1"'),
    (OBSERVATIONS, r"tags: \[(.*)\]", r"tags: \1"),
    (OBSERVATIONS, r'text: "(.*)"', r"text: \1"),
    (OBSERVATIONS, r"(?m)^  - (.*)|^    ", lambda f: f"\t-\t{f[1]}" if f[1] else "\t\t"),
    (SUGGESTIONS, "\ufe0f", ""),
    (SUGGESTIONS, "(?m)^(#+|-) (?:⚖️|🔵|🚫|🔁|🔗) ", r"\1 "),
    (SUGGESTIONS, r'(?m)^- (?=Source: s|Source: c|Proposed|"|⚖|🔵|\w+_)', "* "),
    (SUGGESTIONS, r"(?m)(?<=\*\*\n)```$|^```(?=\n\n)", "~~~"),
    (SUGGESTIONS, "Proposed type: decision", "PROPOSED TYPE: Decision"),
    (SUGGESTIONS, "^", "Looked at these on Friday.\n\n"),
    (SPRINT, r"\*\*(Result|Action)\*\*:", lambda found: f"**{found[1].upper()}:**"),
    (SPRINT, "(?m)^- ", "* "),
]


def reading_of(root, name, data):
    path = write(root / name, data)
    return read_sources(open_project(root), [path])


def essence(reading):
    assert reading.notes
    assert reading.problems == []
    return [(n.id, n.title, n.text, n.ref, n.hints, n.observation) for n in reading.notes]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_however_it_is_saved(root, name, saving):
    text = (FIXTURES / name).read_text()
    expected = essence(reading_of(root, name, text))
    assert essence(reading_of(root, name, SAVINGS[saving](text))) == expected


@pytest.mark.parametrize(("name", "pattern", "typed"), TYPINGS)
def test_however_it_is_typed(root, name, pattern, typed):
    text = (FIXTURES / name).read_text()
    variant = re.sub(pattern, typed, text)
    assert variant != text
    assert essence(reading_of(root, name, variant)) == essence(reading_of(root, name, text))


def test_an_assumed_encoding_is_named(root, curate):
    write(root / "tasks/lessons.md", "- Never round a café’s prices in €.\n".encode("cp1252"))
    listed = curate(root, "list", "--json")
    assert listed.candidate("café’s prices in €")
    assert "tasks/lessons.md is not Unicode; it was read as cp1252" in listed.err


@pytest.mark.parametrize(
    "text", ["⚖️🔵", "é", "- a\x1b[31m → b ‹›", "- 日本語。Ã©", "charset=latin1 é"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.assumed) == (text, "")
    assert decoded.rewrite(f"{text}!") == f"{text}!".encode(encoding)


def test_windows_1252_and_the_other_suffix(root):
    text = "observations:\n  - text: Café prices — always in €\n"
    write(root / ".shaktra/stories/ST-1/.observations.yaml", text.encode("cp1252"))
    assert [n.text for n in read_sources(open_project(root)).notes] == ["Café prices — always in €"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("importance: high", "1 to 10"),
        ("resolved: maybe", "true or false"),
        ("type: odd", "none of"),
    ],
)
def test_an_ambiguous_value_is_a_problem_with_its_line(root, line, cause):
    reading = reading_of(root, "o.yml", f"observations:\n- text: a\n  {line}\n- text: b\n")
    [problem] = reading.problems
    assert (problem.line, cause in problem.message) == (3, True)
    assert [note.text for note in reading.notes] == ["b"]


def test_a_file_past_a_limit_is_refused_alone(root, curate):
    suggest(root, GOOD, ("Endless", "word " * 30_000))
    os.truncate(write(root / ".devt/state/scratchpad.md", "x"), MAX_FILE_BYTES + 1)
    os.mkfifo(root / ".devt/state/decisions.md")
    listed = curate(root, "list", "--json")
    assert listed.status == 0
    assert [each["quotes"][0]["title"] for each in listed.json["candidates"]] == [GOOD[0]]
    causes = " ".join(problem["message"] for problem in listed.json["problems"])
    assert all(cause in causes for cause in ("16 MB", "100,000 characters", "not a regular file"))


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_file_gives_notes_or_problems_and_never_a_crash(root, name, data):
    content = bytearray((FIXTURES / name).read_bytes()[:1500])
    junk = st.binary(max_size=3) | st.sampled_from([b"\n", b": ", b"[", b'"', b"```", b"- ", b"*a"])
    for _ in range(data.draw(st.integers(1, 6))):
        start = data.draw(st.integers(0, len(content)))
        content[start : start + data.draw(st.integers(0, 40))] = data.draw(junk)
    reading = reading_of(root, name, bytes(content))
    lines = len(content.splitlines()) + 1
    assert all(note.full_text.encode() and 1 <= note.line <= lines for note in reading.notes)
    assert all(problem.message for problem in reading.problems)


def test_an_unquoted_observation_keeps_what_follows_a_hash(root, curate):
    text = "Start comments with # because the parser takes // for a path"
    write(root / ".shaktra/stories/ST-1/.observations.yml", f"observations:\n  - text: {text}\n")
    assert curate(root, "list", "--json").json["candidates"][0]["quotes"][0]["text"] == text


@pytest.mark.parametrize(
    "said", ["Retry errors like #482 only with a key", "Exception: never retry a refund"]
)
@pytest.mark.parametrize(
    ("name", "layout"),
    [
        (".shaktra/stories/S/handoff.yml", "important_decisions:\n- title: A\n  guidance:\n  - {}"),
        (".devt/state/lessons.yaml", "lessons:\n- title: A\n  evidence:\n  - {}"),
    ],
)
def test_a_listed_sentence_keeps_its_hash_and_its_colon(root, name, layout, said):
    write(root / name, layout.format(said))
    [note] = read_sources(open_project(root)).notes
    assert note.text.endswith(said)


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("Never call Bank.charge twice: it pays", "Never call Bank.charge twice: it pays"),
        ("summary: 'make test' before 'make ship'", "'make test' before 'make ship'"),
        ('summary: "Run "make test" first"', 'Run "make test" first'),
        ("action: Put the # on its own line", "Action: Put the # on its own line"),
    ],
)
def test_a_lesson_with_a_slip_in_its_yaml_keeps_its_words(root, entry, text):
    write(root / ".devt/state/lessons.yaml", f"lessons:\n  - {entry}\n")
    assert [note.text for note in read_sources(open_project(root)).notes] == [text]


@pytest.mark.parametrize(
    "heading", ["DEC-002 {}", "**DEC-002: {}**", "DEC-002. {}", "DEC-002 -- {}", "DEC-002-{}"]
)
def test_a_decisions_title_is_whole_however_it_is_set_off(root, heading):
    title = ".env files are never committed"
    write(root / ".devt/state/decisions.md", f"## {heading.format(title)}\nThey leak.\n")
    assert [note.title for note in read_sources(open_project(root)).notes] == [title]


def test_a_label_after_a_tasks_artifacts_is_no_path(root):
    task = (
        "### Task: a | 2026\n**Artifacts**: src/db.py\n**Notes**: Never use 3.2, since it leaks\n"
    )
    write(root / "memory/workflows/p/dev_sprint_1.md", task)
    [note] = read_sources(open_project(root)).notes
    assert (note.hints.paths, "Never use 3.2" in note.text) == (("src/db.py",), True)


@pytest.mark.parametrize(
    "layout",
    [
        "## {}\n\n## Testing\n",
        "**{}**\n",
        "| Rule | Why |\n|---|---|\n| {} | It leaks |\n| - | - |\n",
    ],
)
def test_a_rule_with_nothing_under_it_is_a_note(root, layout):
    rule = "Pin the Postgres driver to 3.1 in every service of the monorepo"
    write(root / "tasks/lessons.md", f"# Lessons\n\n{layout.format(rule)}")
    [note] = read_sources(open_project(root)).notes
    assert rule in note.full_text
