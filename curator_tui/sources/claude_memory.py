"""Claude Code's memory: a `MEMORY.md` index, and a topic file for each of its lines."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, read_text
from curator_tui.model.notes import Hints, Note, State
from curator_tui.sources.base import Empty, Found, Source, SourceFile
from curator_tui.sources.claude_folders import is_read, own_memory, subagent_memory
from curator_tui.text import frontmatter
from curator_tui.text.identity import fingerprint
from curator_tui.text.markdown_blocks import Kind, parse_blocks, quoted

_INDEX = "MEMORY.md"
_LINK = r"\**+\[([^\]\n]{1,300}+)\]\(<?([^)>\n]{1,300}?\.md)>?\)"
_INDEX_LINE = re.compile(rf"^[ \t]*+(?:[-*+]|[0-9]++\.)[ \t]++{_LINK}.*", re.I | re.MULTILINE)
# Found by pattern, not as YAML: a broken block must not hide that a memory is personal.
_TYPE = re.compile(
    r"(?:^[ \t]*+|[{,] ?)type ?:\s*+[\"']?(user|feedback|project|reference)\b", re.I | re.MULTILINE
)
_ABOVE_FRONTMATTER = re.compile(r"(?:(?!---).*\n){1,5}(?=---\n(?:name|description|type):)", re.I)
_USER_FILE = re.compile(r"user(?:[-_].*)?\.md", re.IGNORECASE)
_PERSONAL = (State.FILTERED, "it is about you, not about the project")
_HEAD_LENGTH = 2000


def read_markdown(file: SourceFile) -> Iterator[Found]:
    from curator_tui.sources import markdown_notes  # slow to import, and often not needed

    return markdown_notes.read_markdown(file)


def is_memory_file(file: SourceFile) -> bool:
    """Whether a file that the user names is an index or a topic file, wherever it is."""
    if _is_index(file.path) or file.path.name in _index_titles(file.path):
        return True
    head = _head(file.text)
    return bool(_TYPE.search(head) and re.search(r"(?im)^(?:name|description) ?:", head))


def _head(text: str) -> str:
    """The frontmatter, or where it is damaged, the lines that may hold it."""
    parts = frontmatter.split(text)
    return parts.block if parts else text[:_HEAD_LENGTH]


def _is_index(path: Path) -> bool:
    return path.name.lower() == _INDEX.lower()


def _read(file: SourceFile) -> Iterator[Found]:
    return _read_index(file) if _is_index(file.path) else _read_topic(file)


def _read_index(file: SourceFile) -> Iterator[Found]:
    """The notes that only the index holds: lines whose file is gone, and older, plain ones."""
    text = _INDEX_LINE.sub(lambda line: "" if _topic(file.path, line[2]) else line[0], file.text)
    for found in read_markdown(replace(file, text=text)):
        link = re.match(_LINK, found.text) if isinstance(found, Note) else None
        is_personal = link and _USER_FILE.fullmatch(Path(link[2]).name)
        yield _personal(found) if is_personal else found


def read_named_memory(file: SourceFile) -> Iterator[Found]:
    """Nothing else will find the topic files of an index that the user names."""
    yield from _read(file)
    links = _INDEX_LINE.findall(file.text) if _is_index(file.path) else []
    for path in dict.fromkeys(filter(None, (_topic(file.path, link) for _, link in links))):
        label = Path(file.label).parent / path.relative_to(file.path.parent)
        topic = SourceFile(path, label.as_posix(), "")
        try:
            yield from _read_topic(replace(topic, text=read_text(path).clean))
        except UnreadableError as error:
            yield topic.problem(error)


def _topic(index: Path, link: str) -> Path | None:
    """The topic file that a line of the index stands for, if it is there."""
    name = Path(os.path.normpath(unquote(link)))
    path = index.parent / name
    if name.is_absolute() or not is_read(name) or not os.path.isfile(path):  # noqa: PTH113
        return None
    return path if is_inside(path, index.parent) and not _is_index(path) else None


def _read_topic(file: SourceFile) -> Iterator[Found]:
    kind = _TYPE.search(_head(file.text))
    is_personal = kind[1].lower() == "user" if kind else _USER_FILE.fullmatch(file.path.name)
    for found in _topic_notes(file):
        yield _personal(found) if is_personal else found


def _topic_notes(file: SourceFile) -> Iterator[Found]:
    above = _ABOVE_FRONTMATTER.match(file.text)
    remark = above[0] if above else ""
    parts = frontmatter.split(file.text[len(remark) :])
    body = parts.body if parts else file.text
    blocks = parse_blocks("\n" * (file.text.count("\n") - body.count("\n")) + body)
    line = blocks[0].line if blocks else 1
    heading = blocks.pop(0).title if len(blocks) > 1 and blocks[0].level else ""
    is_one_rule = parts is not None or file.text.lower().count("**why") == 1
    is_prose = all(block.kind not in (Kind.HEADING, Kind.ITEM) for block in blocks)
    if not (is_one_rule or is_prose):  # an older topic file, which gathers many notes
        yield from read_markdown(file)
        return
    fields = frontmatter.read(parts.block) if parts else {}
    name, description = (_words(fields.get(key)) for key in ("name", "description"))
    text = quoted(blocks) or description
    if not text:
        yield Empty()
        return
    title = heading or _index_titles(file.path).get(file.path.name) or name
    hints = Hints(summary=description)
    # Claude rewrites the frontmatter and the index whenever it saves, so neither is identity.
    yield Note(
        title, text, file.label, line, hints=hints, remark=remark.strip(), id=fingerprint(text)
    )


def _words(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def _index_titles(topic: Path) -> dict[str, str]:
    index = topic.with_name(_INDEX)
    try:
        status = index.stat()
    except OSError:
        return {}
    return _titles_in(index, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)  # every topic file of a folder asks
def _titles_in(index: Path, _version: tuple[int, int]) -> dict[str, str]:
    try:
        lines = _INDEX_LINE.findall(read_text(index).clean)
    except UnreadableError:  # reported when the index itself is read
        return {}
    titles = {os.path.normpath(unquote(link)): title for title, link in lines}
    return {name: title for name, title in titles.items() if title != name}


def _personal(found: Found) -> Found:
    return replace(found, personal=True, aside=_PERSONAL) if isinstance(found, Note) else found


_EXPECTS = "an index of `- [title](file.md)` lines, or a rule in plain words"

CLAUDE_MEMORY = (
    Source("Claude Code's memory for this project", _EXPECTS, own_memory, lambda _: False, _read),
    Source(".claude/agent-memory*/", _EXPECTS, subagent_memory, lambda _: False, _read),
)
