"""Claude Code's memory: a `MEMORY.md` index, and a topic file for each of its lines."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from curator_tui.errors import UnreadableError
from curator_tui.files import Stamp, is_inside, read_text, stamp
from curator_tui.model.notes import Hints, Note, Problem, State
from curator_tui.project.claude_folders import is_read, own_memory
from curator_tui.sources.base import Empty, Found, Source, SourceFile
from curator_tui.sources.withdrawals import WITHDRAWN, is_withdrawn_file
from curator_tui.text import frontmatter
from curator_tui.text.markdown import LIST_MARK
from curator_tui.text.merge_conflicts import conflict_free
from curator_tui.text.yaml_repair import with_hashes_kept

_INDEX = "MEMORY.md"
_LINK = r"\**+\[([^\]\n]{1,300}+)\]\(<?([^)>\n]{1,300}?\.md)>?\)"
_INDEX_LINE = re.compile(rf"^[ \t]*+{LIST_MARK}[ \t]++{_LINK}.*", re.I | re.MULTILINE)
# Found by pattern, not as YAML: a broken block must not hide that a memory is personal.
_TYPE = re.compile(
    r"(?:^[ \t]*+|[{,] ?)type ?:\s*+[\"']?(user|feedback|project|reference)\b", re.I | re.MULTILINE
)
_ABOVE_FRONTMATTER = re.compile(r"(?:(?!---).*\n){1,5}(?=---\n(?:name|description|type):)", re.I)
_USER_FILE = re.compile(r"user(?:[-_].*)?\.md", re.IGNORECASE)
_PERSONAL = (State.FILTERED, "it is about you, not about the project")
_HEAD_LENGTH = 2000
_LIST = re.compile(r"\s*+(?:[-*+]|[0-9]++\.) .*\n(?> .*\n|\n)*+(?:[-*+]|[0-9]++\.) ")
# Feedback on how to treat one person: their health, their abilities, their life.
_ABOUT_A_PERSON = re.compile(
    r"\b(?:(?:the )?user|they|s?he|i)(?:'s|'m| is| am| are| has| have| gets?| suffers from)"
    r"(?: \w++){0,3} (?:adhd|autis|dyslex|dyscalc|colou?r.?blind|blind\b|deaf|visually|low vision"
    r"|rsi\b|migraine|anxi|depress|pregnan|disab|chronic|neurodiver|non-native|not a native"
    r"|beginner|new to|screen reader|kids?\b|child)"
    r"|\b(?:the user|s?he|i) (?:uses?|relies on) a screen reader",
    re.IGNORECASE,
)


def read_markdown(file: SourceFile, *, is_one_topic: bool = False) -> Iterator[Found]:
    from curator_tui.sources import markdown_notes  # slow to import, and often not needed

    return markdown_notes.read_markdown(file, is_one_topic=is_one_topic)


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
    text = _INDEX_LINE.sub(lambda line: "" if _topic_at(file.path, line[2]) else line[0], file.text)
    for found in read_markdown(replace(file, text=text)):
        if isinstance(found, Note) and _links_to_a_user_file(found):
            yield replace(found, personal=True, aside=_PERSONAL)
        else:
            yield found


def _links_to_a_user_file(note: Note) -> bool:
    link = re.match(_LINK, note.text)
    return bool(link and _USER_FILE.fullmatch(Path(link[2]).name))


def read_memory(file: SourceFile) -> Iterator[Found]:
    """The notes of a topic file, or of an index and the topic files that it links to."""
    yield from _read(file)
    links = _INDEX_LINE.findall(file.text) if _is_index(file.path) else []
    topics = [path for _, link in links if (path := _topic_at(file.path, link))]
    for path in dict.fromkeys(topics):
        label = (Path(file.label).parent / path.relative_to(file.path.parent)).as_posix()
        try:
            yield from _read_topic(SourceFile(path, label, conflict_free(read_text(path).clean)))
        except UnreadableError as error:
            yield Problem.of(label, error)


def linked_file(index: Path, line: str) -> Path | None:
    """Where a line of an index points, whether or not anything is there."""
    link = _INDEX_LINE.match(line)
    if link is None or "://" in link[2]:
        return None
    return Path(os.path.normpath(index.parent / unquote(link[2])))


def _topic_at(index: Path, link: str) -> Path | None:
    """The topic file that a line of the index stands for, if it is there."""
    name = Path(os.path.normpath(unquote(link)))
    path = index.parent / name
    if name.is_absolute() or not is_read(name) or not os.path.isfile(path):  # noqa: PTH113
        return None
    return path if is_inside(path, index.parent) and not _is_index(path) else None


def _read_topic(file: SourceFile) -> Iterator[Found]:
    typed = _TYPE.search(_head(file.text))
    kind = typed[1].lower() if typed else ""
    is_personal = kind == "user" if kind else _USER_FILE.fullmatch(file.path.name)
    is_withdrawn = is_withdrawn_file(frontmatter.block_of(file.text))
    for found in _topic_notes(file):
        if not isinstance(found, Note):
            yield found
        elif is_personal or (kind == "feedback" and _is_about_a_person(found)):
            yield replace(found, personal=True, aside=_PERSONAL)
        else:
            yield replace(found, aside=WITHDRAWN) if is_withdrawn else found


def _is_about_a_person(note: Note) -> bool:
    return bool(_ABOUT_A_PERSON.search(f"{note.hints.summary}\n{note.full_text}"))


def _topic_notes(file: SourceFile) -> Iterator[Found]:
    above = _ABOVE_FRONTMATTER.match(file.text)
    remark = above[0] if above else ""
    parts = frontmatter.split(file.text[len(remark) :])
    body = parts.body if parts else file.text
    fields = frontmatter.read(with_hashes_kept(parts.block)) if parts else {}
    name, description = (_stripped(fields.get(key)) for key in ("name", "description"))
    padded = "\n" * (file.text.count("\n") - body.count("\n")) + body
    first, *rest = read_markdown(replace(file, text=padded), is_one_topic=True)
    if isinstance(first, Empty) and description:
        first = Note("", description, file.label)
    if isinstance(first, Note) and not first.headings and not _LIST.match(body):
        # Claude rewrites the frontmatter and the index whenever it saves, but not the file name.
        title = first.title or _index_titles(file.path).get(file.path.name) or name
        first = replace(first, scope=(file.path.stem,)).known_by(first.text or first.title)
        hints = Hints(summary=description)
        first = replace(first, title=title, hints=hints, remark=remark.strip())
    yield from (first, *rest)


def _stripped(value: object) -> str:
    return value.strip() if isinstance(value, str) else ""


def _index_titles(topic: Path) -> dict[str, str]:
    index = topic.with_name(_INDEX)
    return _titles_in(index, stamp(index))


@lru_cache(maxsize=1)  # every topic file of a folder asks
def _titles_in(index: Path, _stamp: Stamp) -> dict[str, str]:
    try:
        lines = _INDEX_LINE.findall(read_text(index).clean)
    except UnreadableError:  # there is none, or it is reported when it is read itself
        return {}
    titles = {os.path.normpath(unquote(link)): title for title, link in lines}
    return {name: title for name, title in titles.items() if title != name}


CLAUDE_MEMORY = Source(
    where="Claude Code's memory for this project",
    expects="an index of `- [title](file.md)` lines, or a rule in plain words",
    find=lambda project: own_memory(project.root),
    claims=lambda _: False,
    read=_read,
)
