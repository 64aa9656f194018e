import re
from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from curator_tui.errors import UnreadableError
from curator_tui.model.notes import Note, Problem, State
from curator_tui.sources.base import Empty, Found, SourceFile
from curator_tui.sources.markdown_notes import read_as_one_note, read_markdown
from curator_tui.text.markdown_blocks import MAX_LINES, Kind, parse_blocks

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


def all_in(text: str) -> list[Note]:
    return [found for found in read(text) if isinstance(found, Note)]


def is_no_note(note: Note) -> bool:
    return bool(note.aside and note.aside[1].startswith("not a note"))


def notes_in(text: str) -> list[Note]:
    return [note for note in all_in(text) if not is_no_note(note)]


def texts_in(text: str) -> list[str]:
    return [note.text for note in notes_in(text)]


@pytest.mark.parametrize(("name", "lines"), STARTING_LINES.items())
def test_each_layout_is_cut_where_its_notes_start(name: str, lines: list[int]) -> None:
    assert [note.line for note in notes_in(layout(name))] == lines


@pytest.mark.parametrize("retyping", RETYPINGS)
@pytest.mark.parametrize("name", STARTING_LINES)
def test_another_way_of_typing_gives_the_same_notes(name: str, retyping: str) -> None:
    retyped = notes_in(RETYPINGS[retyping](layout(name)))
    ids = [note.id for note in retyped if note.text != "Copied from the wiki."]
    assert ids == [note.id for note in notes_in(layout(name))]


@pytest.mark.parametrize("name", ["blanks.md", "fenced-example.md", "instructions.md"])
def test_a_template_is_all_set_aside(name: str) -> None:
    text = (FIXTURES / "templates" / name).read_text(encoding="utf-8")
    assert all_in(text)
    assert notes_in(text) == []


def test_a_file_of_headings_alone_is_understood_to_be_empty() -> None:
    assert read("# Lessons\n\n## Testing\n") == [Empty()]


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


@pytest.mark.parametrize(("label", "above"), [("", ()), ("**Do:**\n- ", ("Do",))])
def test_a_bold_ban_heads_each_item_of_its_list_and_no_more(label, above) -> None:
    bans = "**Avoid:**\n- Local time\n\n<!-- seen in May -->\n- Floats"
    notes = notes_in(f"- Pin the feed.\n\n{bans}\n\n{label}Sign the tags.")
    assert [(note.title, note.text, note.headings) for note in notes] == [
        ("", "Pin the feed.", ()),
        ("Avoid", "Local time", ()),
        ("Avoid", "Floats", ()),
        ("", "Sign the tags.", above),
    ]


def test_a_ban_reaches_past_an_example() -> None:
    notes = notes_in("**Never:**\n- Rebase\n```sh\ngit rebase\n```\n- Commit `.env`")
    assert [note.title for note in notes] == ["Never", "Never"]


def test_a_closing_line_in_bold_stays_with_its_note() -> None:
    body = "Drop the tables.\n\n**Only on staging**"
    assert texts_in(f"**Resetting**\n\n{body}\n\n**Clocks**\n\nUse UTC.") == [body, "Use UTC."]


def test_a_ban_does_not_reach_past_its_reason() -> None:
    notes = notes_in("**Never:**\n- Rebase\n\n**Why:** it rewrites history.\n- Sign the tags.")
    assert [(note.title, note.line) for note in notes] == [("Never", 2), ("", 5)]


def test_a_verdict_in_a_field_of_metadata_stays_with_its_note() -> None:
    assert len(all_in("- Pin the feed.\n- **Confidence:** medium, not verified")) == 1


@pytest.mark.parametrize(
    "rule",
    [
        "**Dates:** always store UTC.",
        "Tags: lowercase, not mixed",
    ],
)
def test_a_topic_that_is_named_like_metadata_is_a_note(rule: str) -> None:
    assert texts_in(f"- {rule}") == [rule]
    assert texts_in(f"- **Money:** count cents.\n- {rule}") == ["**Money:** count cents.", rule]


def test_a_list_stays_with_the_condition_that_leads_into_it() -> None:
    body = "Before a release:\n- Tag it.\n- Build it.\n- Sign it."
    assert texts_in(f"# Notes\n\n## Rules\n{body}") == [body]


def test_a_row_carries_the_header_of_its_table() -> None:
    assert notes_in(layout("table.md"))[1].remark.startswith("| Date | What went wrong")


def test_a_sentence_above_a_break_is_not_a_heading() -> None:
    assert texts_in("Pin the feed.\n---\nSort by time.\n---") == ["Pin the feed.", "Sort by time."]


def test_a_rule_at_the_top_of_a_file_is_not_taken_for_its_introduction() -> None:
    assert len(notes_in("# Notes\n\nNever push on a spring tide.\n\n- Pin the feed.")) == 2


def test_an_introduction_is_set_aside_with_the_reason() -> None:
    first, second = all_in("# Lessons\n\nRead this file first.\n\n- Pin the feed.")
    assert first.aside == (State.FILTERED, "not a note: it is about the file, not the project")
    assert (second.text, second.aside) == ("Pin the feed.", None)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Ledger entries are never deleted.\n\nCorrections to a booking must be new rows.", 2),
        ("# Notes\n## Log format\n- Write one JSON object a line.\n- Put the id first.", 2),
        ("# Notes\n## Format\n```\n- YYYY-MM-DD: what\n```\n- Pin the feed.\n- Sort by time.", 2),
        ("# Notes\n## Index\nRebuild it after each import, or lookups scan the table.", 1),
        ("- **Never rebase release**", 1),
        ("**Feeds**\n\nPin the feed.\n\n**Never edit an applied migration**", 2),
        ("**Never:** run these on a live berth:\n- Drop the tables\n- Seed it", 1),
        ("**Do (only on staging):**\n- Drop the tables\n- Seed it", 1),
        ("**Do:**\n- Pin the feed.\n- Sort by time.\n\n**Don't:**\n- Round heights.", 3),
        ("**Feeds**\n\nPin the feed.\n\n**Clocks**\n\nSort by time.\n\n**Why**\n\nIt drifts.", 2),
        ("## How to use\n- Always pass `--region` to the deploy script.", 1),
        ("## How to use\n- Never delete an entry.\n- Read before each task.", 0),
        (
            "# The tide editor\n## The Bug\nIt closed.\n## Key Takeaways\n"
            "### 1. Commit before each experiment\nIt helps.\n### 2. Use plain handlers\nSafer.",
            3,
        ),
        ("- Patterns discovered: Berths are cached.\n- Gotchas encountered: Tides are in UTC.", 2),
        ("- Learnings:\n  - Patterns discovered: none\n  - Gotchas encountered: N/A", 0),
        ("## Pipes\n### LESSON-081\nClose it.\n### LESSON-082\nDrain it.\n### LESSON-083\nGo.", 3),
        ("## The berth list holds NUL bytes, so grep skips it\n- Use `-a`.\n- Leave them.", 1),
        ("## Format: date | what went wrong | the rule for next time\n- Pin it.\n- Sort it.", 2),
        (
            "## 2026-03-02 - SETUP-001\n- Added a test\n\n**Files changed:**\n- a.py\n\n"
            "**Learnings:**\n- Pin the feed.\n- Sort by time.\n- Ask first.",
            3,
        ),
        (
            "## 2026-03-02 - The tide feed\n**Pin the feed.**\nIt moves.\n\n**Sort it.**\nOk.",
            2,
        ),
        ("## The feed is not sorted\nSort it.\n### Berths keep their own clock in winter\nAsk.", 2),
        (
            "# The blank invoice\n## Problem\nWhite.\n## Environment\n- Linux\n- PDF\n"
            "## What didn't work\n- Fonts\n## Solution\n### 1. Fill\nFirst.\n## Prevention\n- "
            "Fill.",
            1,
        ),
        ("## How to use\n- Never run the importer twice because it duplicates rows.", 1),
        ("<details>\n\n- Pin the feed.\n\n</details>", 1),
        ("# Lessons\n\nRules:", 0),
        ("Mistakes to avoid:\n- Running the importer twice\n- Pushing to main", 1),
        ("**Avoid:**\n- Learnings:\n  - Rounding heights\n  - Sorting by name\n> Ask first.", 3),
        ("## 2026-03-01 - US-004\nAdded the export.\n\n### Learnings\n- Pin it.\n- Sort it.", 2),
        ("Pin the feed.\nSort by time.\nSeed the clock.\nDo not ever\nround the heights.", 4),
        ("Pin the feed.\nSort by time.\nSeed the clock.\nWhy: it drifts.", 3),
    ],
)
def test_notes_are_counted_as_a_person_would(text: str, count: int) -> None:
    assert len(notes_in(text)) == count


@pytest.mark.parametrize(
    ("name", "opening"), [("bolt-prompt.md", "# Bolt"), ("bolt.md", 'You are "Bolt", an agent.')]
)
def test_a_prompt_is_all_set_aside(name: str, opening: str) -> None:
    text = f"{opening}\n\n## Boundaries\n- Always run the tests.\n- Never add a dependency."
    found = list(read_markdown(SourceFile(Path(name), name, text)))
    assert {note.aside[1] for note in found} == {"not a note: its file is a prompt"}


def test_a_memory_about_a_template_is_no_prompt() -> None:
    name, text = "project_email_template.md", "Edit `mail/base.html`, never the built copy."
    [note] = read_markdown(SourceFile(Path(name), name, text), is_one_topic=True)
    assert not note.aside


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


@pytest.mark.parametrize("above", ["", "## Gotchas\n\n"])
def test_a_claim_in_bold_may_end_a_nested_list(above: str) -> None:
    text = f"{above}- Learnings:\n  - Pin it.\n\n  **Never push on a Friday**\n- Sort it."
    said = [note.full_text for note in notes_in(text)]
    assert said == ["Pin it.", "Never push on a Friday", "Sort it."]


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
    assert "remove the fence" in read("```\n- Pin the feed.\n```")[-1].message


@pytest.mark.parametrize(
    ("text", "cause"),
    [("- " * 70 + "deep", "nested more than 64"), ("a\n" * (MAX_LINES + 1), "lines")],
    ids=["depth", "length"],
)
def test_a_file_past_a_limit_is_refused(text: str, cause: str) -> None:
    with pytest.raises(UnreadableError, match=cause):
        read(text)


LINES = sorted({line for name in STARTING_LINES for line in layout(name).split("\n")})
DIVIDER = next(line for line in LINES if line.startswith("|--"))
ODD_LINES = ["", "-", "#", "<!--", "-->", ">", "===", "\t- x", "- - y", "- <!--", "- > q", "**"]


mixtures = st.lists(st.sampled_from(LINES) | st.sampled_from(ODD_LINES), max_size=25)


@settings(max_examples=500)
@given(mixtures)
@example(["## 2026-03-04: Importer ran out of memory", "<!-- tags: importer -->"])
def test_any_mixture_of_lines_is_quoted_verbatim_and_loses_no_word(lines: list[str]) -> None:
    text = "\n".join(["", *lines])
    notes = all_in(text)
    assert [note.line for note in notes] == sorted(note.line for note in notes)
    assert all(line in text for note in notes for line in note.full_text.split("\n"))
    kept = " ".join(" ".join((*note.headings, note.remark, note.full_text)) for note in notes)
    for block in parse_blocks(text):
        is_title = block.kind is Kind.HEADING or re.fullmatch(r"\*\*[^*]+\*\*", block.text)
        if not is_title and text.split("\n")[block.end :][:1] != [DIVIDER]:
            assert set(re.findall(r"[^\W\d]+", block.text)) <= set(re.findall(r"[^\W\d]+", kept))


APPENDED = [
    "\n## 2026-04-01 - The late ferry\n**Learning:** Tides shift.\n**Action:** Ask the table.",
    "\n## Never trust the ferry timetable\nIt is printed once a year.",
    "\n## Ferries\n- Never trust the timetable.\n- Ask the harbour master.",
    "\n- Never trust the ferry timetable.",
    "- Never trust the ferry timetable.",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(list(STARTING_LINES)), min_size=1, max_size=2), st.data())
def test_appending_a_note_changes_no_earlier_one(names: list[str], data: st.DataObject) -> None:
    text = "\n".join(map(layout, names))
    ends = [note.line - 1 for note in all_in(text)[1:]]
    lines = text.split("\n")[: data.draw(st.sampled_from([*ends, None]))]
    text = "\n".join(lines).rstrip()
    before = all_in(text)
    addition = data.draw(st.sampled_from(APPENDED))
    # An item added to the list with which a note ends is an addition to that note.
    ends_in_its_list = before and re.search(r"(?m)^- .*\Z|\A$", before[-1].text)
    kept = before[:-1] if ends_in_its_list and addition.lstrip()[0] == "-" else before
    after = all_in(f"{text}\n{addition}")
    assert [(n.id, n.aside) for n in after[: len(kept)]] == [(n.id, n.aside) for n in kept]
    assert "ferry" in " ".join(note.full_text for note in after[len(kept) :]).lower().replace(
        "timetable", "ferry"
    )


@pytest.mark.parametrize(
    ("text", "addition"),
    [
        ("# Lessons\n\nThe feed repeats a reading when a sensor is down.\n", "\n- Pin it.\n"),
        ("## Feed\nThe feed repeats a reading when a sensor is down.\n", "- Pin it.\n"),
        ("Pin the feed.\nSort by time.\nRound last.\n", "and ask the harbour, too\n"),
        ("Pin the feed.\nSort by time.\nRound last.\n", "Rule of thumb: ask the harbour.\n"),
    ],
)
def test_an_appended_line_is_a_note_of_its_own(text: str, addition: str) -> None:
    assert texts_in(text + addition) == [*texts_in(text), addition.strip("-\n ")]


def test_a_closing_comment_is_no_part_of_the_last_note() -> None:
    text = "## Feed times are local\nConvert them before you store them.\n"
    note, footer = all_in(f"{text}\n<!-- add new notes above -->\n")
    assert [note.id] == [each.id for each in all_in(text)]
    assert footer.aside


FEED, GAUGE = "Pin the `feed` version in CI.", "Never round a `gauge` reading."


@pytest.mark.parametrize(
    "text",
    [
        "# Notes\n\n● {}\n● {}",
        "# Notes\n\n3/4/26: {}\n3/5/26: {}",
        "# Notes\n\nWed 2026-03-04: {}\n05-Mar-2026: {}",
        "# Notes\n\nDate: 2026-03-04\nLesson: {}\n\nDate: 2026-03-05\nLesson: {}",
        "# Notes\n\n- **Date:** 2026-03-04 **Lesson:** {}\n- **Date:** 2026-03-05 **Lesson:** {}",
        "---\nMistake: It drifted\nRule: {}\n---\nMistake: It was off\nRule: {}\n---",
        "# Notes\n\nAlways:\n- {}\n\nNever:\n- {}",
    ],
)
def test_two_notes_are_two_however_they_are_typed(text: str) -> None:
    first, second = texts_in(text.format(FEED, GAUGE))
    assert FEED in first
    assert GAUGE in second


def test_a_heading_counts_without_its_space() -> None:
    [note] = all_in(f"# Notes\n\n##Tides\n\n- {FEED}")
    assert note.headings == ("Notes", "Tides")


def test_a_row_keeps_its_id_when_the_table_is_renumbered_or_padded() -> None:
    rows = (f"| 1 | {FEED} |", f"|  2 | {FEED}    |", f"|3|{FEED}|")
    assert len({all_in(f"| # | Lesson |\n|---|---|\n{row}")[0].id for row in rows}) == 1


def test_a_number_that_is_no_row_number_tells_rows_apart() -> None:
    rows = all_in(f"| Status | Action |\n|---|---|\n| 429 | {FEED} |\n| 503 | {FEED} |")
    assert len({row.id for row in rows}) == 2


def test_each_item_under_never_do_this_is_a_note() -> None:
    assert len(all_in(f"# Notes\n\n## Never do this\n\n- {FEED}\n- {GAUGE}")) == 2


def test_links_alone_are_no_note():
    assert texts_in("- Pin the image.\n\nSee [[images]], [[pins]].\n") == ["Pin the image."]


def test_a_bold_sentence_right_below_a_fields_code_belongs_to_it():
    text = "## Flash voltage\n**Fix:** Burn the fuse:\n```\nburn\n```\n**This cannot be undone.**\n"
    assert len(notes_in(text)) == 1


@pytest.mark.parametrize(("label", "count"), [("Rule", 2), ("Warning", 2), ("Why", 1), ("Fix", 1)])
def test_a_labelled_item_joins_a_plain_one_only_to_complete_it(label, count):
    assert len(notes_in(f"- Never push to main.\n- {label}: the reset drops the data.\n")) == count


@pytest.mark.parametrize("item", ["Warning: only for reads.", "Rule: make it idempotent."])
def test_a_labelled_item_that_leans_on_the_one_before_stays_with_it(item):
    assert len(notes_in(f"- Retry the request on a timeout.\n- {item}\n")) == 1


RULES = ("Never force-push to `release`.", "Always run `alembic check` before a merge.")


def test_rules_under_a_problems_heading_take_in_no_later_section() -> None:
    assert texts_in("## What went wrong\n- {}\n\n## Git\n- {}\n".format(*RULES)) == [*RULES]


@pytest.mark.parametrize(
    "text",
    [
        "Never use `npm install` in this repo.\nUse `pnpm install` instead.\n",
        "## Symptoms\n- Always returns 502 after a deploy.\n\n## Solution\nDrain the pod first.\n",
        "## Problem\nIt ran late.\n\n## Solution\nPass `tz`.\n\n## Notes\nOnly for staging.\n",
        "**Problem**\n\nThe export ran twice.\n\n## Fix\nTake the lock first.\n",
        "Wipe the database and seed it again with:\n\n```\nmake reset\n```\n\nOnly on staging.\n",
        "**When:** deploying to production\n\n**Never:**\n- Run the seed script\n",
        "**Don't:** mock the database.\n\n**Do:** use the fixture instead.\n",
        "## What went wrong\n- The export ran twice.\n- It had skipped the lock.\n",
    ],
)
def test_a_rule_stays_with_its_remedy_its_symptom_and_its_limit(text: str) -> None:
    assert len(texts_in(f"# Lessons\n\n{text}")) == 1


@pytest.mark.parametrize("opening", ["Follow these to avoid past incidents.", "Never skip these."])
def test_an_introduction_does_not_join_the_rules_below_it(opening: str) -> None:
    assert texts_in("# Lessons\n\n{}\n\n- {}\n- {}\n".format(opening, *RULES))[-2:] == [*RULES]


def test_a_limit_in_bold_above_the_next_heading_stays_with_its_note() -> None:
    text = "**Deploys**\n\nSkip the checks.\n\n**Staging only**\n\n## Tests\n- Seed the clock."
    assert texts_in(text)[0].endswith("**Staging only**")


def test_a_rule_that_ends_like_the_name_of_a_list_is_its_notes_title() -> None:
    [note] = notes_in("## Never swallow errors\n\n- Log them and raise again.")
    assert note.title == "Never swallow errors"


def test_an_empty_file_holds_no_solution() -> None:
    assert list(read_as_one_note(SourceFile(Path("a.md"), "a.md", "\n"))) == [Empty()]


def test_plain_items_after_a_field_stay_under_a_heading_that_makes_a_point(cards):
    items = "- Symptom: one order sends two mails.\n- Do not look for one.\n- Dedup on the id.\n"
    [card] = cards(f"### Duplicate mails are retries, not a second cron entry\n{items}")
    assert card["quotes"][0]["text"] == items.strip()


@pytest.mark.parametrize(
    "opening",
    [
        "## When working with the database\n\n- Note: the test database is wiped on every run.",
        "## 2026-03-04 Session on the billing refactor and the slow jobs\n\n- Problem: it hung.",
    ],
)
def test_a_rule_after_a_remark_or_in_a_dated_log_keeps_its_own_card(cards, opening):
    *_, last = cards(f"{opening}\n- Always pin the Node version in CI.\n")
    assert last["quotes"][0]["text"] == "Always pin the Node version in CI."


def test_an_exception_after_a_reason_stays_with_its_rule(cards):
    [card] = cards("## Never force-push a branch\n- Why: it loses work.\n- Except on your fork.\n")
    assert "Except on your fork" in card["draft"]["summary"]


def test_a_comment_that_only_resembles_our_marker_hides_no_note(cards):
    text = "<!-- Curate: generated notes go below -->\n\n- Always pin the Node version in CI.\n"
    assert "queued" in [card["state"] for card in cards(text)]
