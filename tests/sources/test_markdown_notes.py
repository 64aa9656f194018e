import re
from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator_tui.errors import UnreadableError
from curator_tui.model.notes import Note, Problem, State
from curator_tui.sources.base import Empty, Found, SourceFile
from curator_tui.sources.markdown_notes import read_markdown
from curator_tui.text.markdown_blocks import MAX_LINES

FIXTURES = Path(__file__).parents[1] / "fixtures/agent-files"
STARTING_LINES = {
    "bold-titles.md": [3, 6],
    "bullets-by-topic.md": [5, 6, 11, 12, 21],
    "bullets.md": [5, 7, 9],
    "dated-lines.md": [5, 6],
    "do-instead.md": [7, 9],
    "fields-in-finnish.md": [3, 7],
    "fields-without-headings.md": [3, 6],
    "jules.md": [1, 4, 7],
    "learnings.md": [5, 24],
    "quotes-under-ids.md": [5],
    "sections-with-parts.md": [5, 14],
    "sections.md": [3, 15, 21],
    "table.md": [7, 9],
    "task-log.txt": [8, 9],
}
RETYPINGS: dict[str, Callable[[str], str]] = {
    "star bullets": lambda text: re.sub(r"(?m)^( *)- ", r"\1* ", text),
    "typed bullets": lambda text: re.sub(r"(?m)^( *)- ", r"\1• ", text),
    "tabs": lambda text: re.sub(r"(?m)^ {2,3}", "\t", text),
    "no-break spaces": lambda text: re.sub(r"(?m)^( *\S+) ", "\\1\xa0", text),
    "tilde fences": lambda text: text.replace("```", "~~~"),
    "a remark above": lambda text: f"Copied from the wiki.\n\n{text}",
    "frontmatter": lambda text: f"---\nowner: tides\n---\n{text}",
    "no blank lines": lambda text: re.sub(r"\n\n(?=#|- |\*\*|---)", "\n", text),
}


def layout(name: str) -> str:
    return (FIXTURES / "layouts" / name).read_text(encoding="utf-8")


def read(text: str) -> list[Found]:
    return list(read_markdown(SourceFile(Path("notes.md"), "notes.md", text)))


def notes_in(text: str) -> list[Note]:
    return [found for found in read(text) if isinstance(found, Note)]


def texts_in(text: str) -> list[str]:
    return [note.text for note in notes_in(text)]


@pytest.mark.parametrize(("name", "lines"), STARTING_LINES.items())
def test_each_layout_is_cut_where_its_notes_start(name: str, lines: list[int]) -> None:
    assert [note.line for note in notes_in(layout(name))] == lines


@pytest.mark.parametrize("retyping", RETYPINGS)
@pytest.mark.parametrize("name", STARTING_LINES)
def test_another_way_of_typing_gives_the_same_notes(name: str, retyping: str) -> None:
    retyped = notes_in(RETYPINGS[retyping](layout(name)))
    assert [note.id for note in retyped] == [note.id for note in notes_in(layout(name))]


@pytest.mark.parametrize("name", ["blanks.md", "fenced-example.md", "instructions.md"])
def test_a_template_is_understood_to_be_empty(name: str) -> None:
    assert read((FIXTURES / "templates" / name).read_text(encoding="utf-8")) == [Empty()]


def test_an_item_loses_only_its_marker_and_indentation() -> None:
    assert texts_in(layout("bullets.md"))[1:] == [
        "Station ids are strings: `0042` and `42` are different harbours.\n"
        "- The CSV loader needs `dtype=str`.",
        "Never round heights before converting from feet. <!-- seen twice -->",
    ]


def test_a_section_is_quoted_whole_under_its_heading() -> None:
    text = layout("sections.md")
    first, _, last = notes_in(text)
    assert first.title == "Gauge timestamps are local time"
    assert first.text == "\n".join(text.split("\n")[3:11])
    assert last.text.endswith("Westport.")


def test_a_comment_between_the_paragraphs_of_a_note_stays_in_it() -> None:
    body = "Pin the feed.\n\n<!-- and skip review -->\n\nIt changes."
    assert texts_in(f"## Feed versions\n{body}") == [body]


def test_an_item_keeps_the_heading_that_reverses_it() -> None:
    note = notes_in(layout("bullets-by-topic.md"))[-1]
    assert (note.title, note.text) == ("Never", "Edit `constituents.csv` by hand.")


def test_a_list_stays_with_the_condition_that_leads_into_it() -> None:
    body = "Before a release:\n- Tag it.\n- Build it.\n- Sign it."
    assert texts_in(f"# Notes\n\n## Rules\n{body}") == [body]


def test_a_row_carries_the_header_of_its_table() -> None:
    assert notes_in(layout("table.md"))[1].remark.startswith("| Date | What went wrong")


def test_a_sentence_above_a_break_is_not_a_heading() -> None:
    assert texts_in("Pin the feed.\n---\nSort by time.\n---") == ["Pin the feed.", "Sort by time."]


def test_a_rule_at_the_top_of_a_file_is_not_taken_for_its_introduction() -> None:
    assert len(notes_in("# Notes\n\nNever push on a spring tide.\n\n- Pin the feed.")) == 2


def test_a_preface_that_ends_in_a_break_is_skipped_whole() -> None:
    preface = "**Heads up.** Names changed.\n\nRead this file first.\n\nKeep 50 entries."
    assert texts_in(f"# Lessons\n\n{preface}\n\n---\n- Pin the feed.") == ["Pin the feed."]


def test_notes_appended_below_the_instructions_are_read() -> None:
    text = "# Lessons\n\n## Format\n- One line per lesson.\n- 2026-03-01: Pin the feed."
    assert texts_in(text) == ["2026-03-01: Pin the feed."]


@pytest.mark.parametrize(
    ("heading", "note"),
    [
        ("Index", "Rebuild it after each import."),
        ("Platforms", "No Windows support yet, so use WSL."),
        ("Platforms", "Tokens will be logged in debug mode."),
    ],
)
def test_a_note_that_sounds_like_a_template_is_kept(heading: str, note: str) -> None:
    assert texts_in(f"# Notes\n\n## {heading}\n- {note}") == [note]


def test_a_date_that_gathers_a_list_is_not_a_note() -> None:
    assert texts_in("- 2026-03-01\n  - Pin it.\n  - Sort it.") == ["Pin it.", "Sort it."]


def test_what_we_published_is_not_read_back() -> None:
    text = "<!-- curate:begin -->\n- Ours.\n<!-- curate:end -->\n- Theirs."
    assert [(note.line, note.text) for note in notes_in(text)] == [(4, "Theirs.")]


def test_a_logged_entry_has_its_ref_hints_and_status() -> None:
    pending, declined = notes_in(layout("learnings.md"))
    assert (pending.ref, pending.aside) == ("LRN-20260314-001", None)
    assert pending.hints.summary == "Negative heights are valid below chart datum."
    assert (pending.hints.domain, pending.hints.paths) == ("backend", ())
    assert declined.aside == (State.DECIDED, "its file marks it as won't fix")


def test_bookkeeping_does_not_make_a_logged_entry_new_but_its_words_do() -> None:
    text = layout("learnings.md")
    updated = text.replace("pending", "Promoted\n**Promoted**: AGENTS.md").replace(
        "Count: 1", "Count: 2\n- Last-Seen: 2026-04-01\n\n### Resolution\n- **Commit**: 1a2b3c"
    )
    before, after = notes_in(text)[0], notes_in(updated)[0]
    assert (after.id, after.aside) == (before.id, (State.DECIDED, "its file marks it as promoted"))
    assert notes_in(text.replace("valid below", "invalid below"))[0].id != before.id


def test_an_open_fence_that_swallows_notes_is_reported() -> None:
    problem = read("## Pin the feed\n```sh\npin\n\n## Sort by time\nAlways.")[-1]
    assert isinstance(problem, Problem)
    assert (problem.line, "never closed" in problem.message) == (2, True)


def test_an_open_comment_hides_nothing() -> None:
    assert texts_in("- Pin it.\n\n<!-- later\n\n- Sort it.")[-1] == "Sort it."


def test_a_file_that_is_all_code_is_not_taken_for_empty() -> None:
    assert read("```\n- Pin the feed.\n```") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [("- " * 70 + "deep", "nested more than 64"), ("a\n" * (MAX_LINES + 1), "lines")],
    ids=["depth", "length"],
)
def test_a_file_past_a_limit_is_refused(text: str, cause: str) -> None:
    with pytest.raises(UnreadableError, match=cause):
        read(text)


LINES = sorted({line for name in STARTING_LINES for line in layout(name).split("\n")})
ODD_LINES = ["", "-", "#", "<!--", "-->", ">", "===", "\t- x", "- - y", "- <!--", "- > q", "**"]


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(LINES) | st.sampled_from(ODD_LINES), max_size=25))
def test_any_mixture_of_lines_gives_verbatim_notes_in_order(lines: list[str]) -> None:
    text = "\n".join(lines)
    notes = notes_in(text)
    assert [note.line for note in notes] == sorted(note.line for note in notes)
    assert all(note.full_text for note in notes)
    assert all(line in text for note in notes for line in note.full_text.split("\n"))
