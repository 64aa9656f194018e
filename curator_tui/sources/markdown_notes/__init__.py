"""Free-form Markdown: finding where one note ends and the next begins, as a person would."""

import re
from collections.abc import Iterator
from dataclasses import replace

from curator_tui.model.notes import Note, Problem, State
from curator_tui.sources.base import Empty, Found, SourceFile
from curator_tui.sources.markdown_notes import asides
from curator_tui.sources.markdown_notes.cutting import Cut, cut
from curator_tui.sources.markdown_notes.headings import (
    forbids,
    gives_scope,
    has_own_title,
    opens_with_date,
)
from curator_tui.sources.markdown_notes.logged import as_logged_entry
from curator_tui.sources.withdrawals import WITHDRAWN, is_withdrawn_file
from curator_tui.text import frontmatter
from curator_tui.text.identity import identity
from curator_tui.text.markdown_blocks import (
    Kind,
    open_fence_in,
    parse_blocks,
    verbatim,
)
from curator_tui.text.published_block import without_published
from curator_tui.text.yaml_repair import with_hashes_kept

_NESTED = re.compile(r"(?m)^[ \t-].*")
_NUMBER_COLUMN = re.compile(r"(?i)\| ?(?:#|no\.?|nr\.?) ?\|")


def read_markdown(file: SourceFile, *, is_one_topic: bool = False) -> Iterator[Found]:
    """Each note, verbatim. Text that is no note comes too, set aside with the reason."""
    blocks = parse_blocks(without_published(file.text))
    is_prompt = asides.is_prompt(file.path.name, blocks, is_one_topic=is_one_topic)
    found = False
    first = next((block for block in blocks if block.kind is Kind.HEADING), None)
    file_title = first.title if first and first.level == 1 else ""
    begun: set[tuple[str, ...]] = set()  # the headings under which a real note has come
    is_at_the_top = bool(file_title) and not is_one_topic
    for each in cut(blocks, is_one_topic=is_one_topic):
        note = _note(file, each, file_title)
        if not any(map(str.isalnum, note.full_text)):
            continue
        is_opening = each.is_top and each.above not in begun and not (is_one_topic and each.labels)
        if is_prompt:
            why = "its file is a prompt"
        elif each.is_log:
            why = "a log of what was done"
        else:
            why = asides.why_no_note(note.title, each.blocks, each.above, is_opening=is_opening)
        found = True
        if why:
            yield replace(note, aside=(State.FILTERED, f"not a note: {why}"))
        else:
            begun.add(each.above)
            is_at_the_top = is_at_the_top and each.above == (file_title,) and _is_plain_prose(each)
            yield as_logged_entry(replace(note, is_under_title=is_at_the_top))
    if fence := open_fence_in(blocks):
        message = "this code fence is never closed, so the notes below it run together; close it"
        yield Problem(file.label, fence.line, message)
    elif len(blocks) == 1 and blocks[0].kind is Kind.CODE:
        yield Problem(file.label, blocks[0].line, "it is all one code block; remove the fence")
    elif not found:
        yield Empty()


def read_as_one_note(file: SourceFile) -> Iterator[Found]:
    """The whole file as one note, with its title from the top heading or the frontmatter."""
    blocks = parse_blocks(file.text)
    if not blocks:
        yield Empty()
        return
    fields = with_hashes_kept(frontmatter.block_of(file.text))
    if blocks[0].level == 1:
        note = _note(file, Cut((), heading=blocks[0], blocks=blocks[1:]))
    else:
        note = _note(file, Cut((), blocks=blocks))
        title = frontmatter.read(fields).get("title")
        note = replace(note, title=title.strip()) if isinstance(title, str) else note
    is_withdrawn = is_withdrawn_file(_NESTED.sub("", fields))  # those are about something else
    yield replace(note, aside=WITHDRAWN) if is_withdrawn else note


def _is_plain_prose(cut: Cut) -> bool:
    """Whether it has none of an entry's signs: a heading, a list mark, a date or a field."""
    if cut.heading or cut.labels:
        return False
    first = cut.blocks[0]
    is_an_entry = has_own_title(first) or opens_with_date(first.text)
    return first.kind in (Kind.PARAGRAPH, Kind.QUOTE) and not is_an_entry


def _note(file: SourceFile, cut: Cut, file_title: str = "") -> Note:
    title = cut.heading.title if cut.heading else ""
    above = cut.above
    if not title and above and forbids(above[-1]):
        title, above = above[-1], above[:-1]
    scope = tuple(each for each in above if each != file_title and gives_scope(each))
    text = verbatim(cut.blocks)
    note = Note(
        title,
        text,
        file.label,
        cut.line,
        remark=cut.columns,
        headings=above,
        scope=scope,
        last_line=max(each.end for each in (cut.heading, *cut.blocks) if each),
    )
    if not cut.columns:
        return note
    # A row's number and its padding come and go.
    cells = text[1:].partition("|")[2] if _NUMBER_COLUMN.match(cut.columns) else text
    return replace(note, id=identity(*scope, title, cells.replace("|", " | ")))
