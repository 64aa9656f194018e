"""Free-form Markdown: finding where one note ends and the next begins, as a person would."""

import re
from collections.abc import Iterator

from curator_tui.model.notes import Note, Problem
from curator_tui.sources.base import Empty, Found, SourceFile
from curator_tui.sources.markdown_notes import templates
from curator_tui.sources.markdown_notes.cutting import cut
from curator_tui.sources.markdown_notes.logged import as_logged_entry
from curator_tui.text.markdown_blocks import Block, Kind, parse_blocks, quoted, without_published

_STARTS_A_NOTE = re.compile(r"^(?:#{2,6}|[-*+]) ", re.MULTILINE)


def read_markdown(file: SourceFile) -> Iterator[Found]:
    """Each note, verbatim. A template gives `Empty`; a file that is all code gives nothing."""
    blocks = parse_blocks(without_published(file.text))
    cuts = cut(blocks)
    for each in cuts:
        text = quoted(each.blocks)
        above = tuple(title for title in headings_above(blocks, each.line) if title != each.title)
        note = Note(each.title, text, file.label, each.line, remark=each.columns, headings=above)
        yield as_logged_entry(note)
    if blocks and _swallows_notes(blocks[-1]):
        message = "this code fence is never closed, so the notes below it run together; close it"
        yield Problem(file.label, blocks[-1].line, message)
    elif not cuts and not _is_all_code(blocks):
        yield Empty()


def headings_above(blocks: list[Block], line: int) -> list[str]:
    path: list[Block] = []
    for block in blocks:
        if block.line > line:
            break
        if block.kind is Kind.HEADING:
            path = [*(each for each in path if each.level < block.level), block]
    return [each.title for each in path]


def _swallows_notes(block: Block) -> bool:
    if block.kind is not Kind.CODE:
        return False
    first, _, rest = block.text.partition("\n")
    return not rest.endswith(first[:3]) and bool(_STARTS_A_NOTE.search(rest))


def _is_all_code(blocks: list[Block]) -> bool:
    """Code under no heading that explains it may be notes that we cannot see into."""
    said = [block for block in blocks if not templates.is_blank(block)]
    is_explained = any(templates.heads_a_guide(block.title) for block in blocks)
    return bool(said) and all(block.kind is Kind.CODE for block in said) and not is_explained
