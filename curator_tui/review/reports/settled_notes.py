"""The decided notes that lines of an agent's files still hold, or link to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from curator_tui.files import read_text
from curator_tui.model.docs import Doc
from curator_tui.model.notes import Note
from curator_tui.review.memory import Memory
from curator_tui.review.queue.gathering import read_notes
from curator_tui.sources import read_sources
from curator_tui.sources.claude_memory import linked_file
from curator_tui.text.visible import single_spaced


def is_memory_index(line: Doc) -> bool:
    return line.path.endswith("/MEMORY.md")


class SettledNotes:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._project = memory.project

    def joined(self, lines: Iterable[Doc]) -> Iterator[Doc]:
        """The lines, with those of one such note as one: a part left behind is asked again."""
        for note, run in groupby(lines, self._holding):
            own = list(run)
            is_longer = note and (note.line, note.last_line) != (own[0].line, own[0].last_line)
            yield from self._as_one(note, own) if note and is_longer else own

    def behind(self, line: Doc) -> list[Note]:
        """The notes that the line links to, or the one that it is the whole of."""
        if is_memory_index(line) and (topic := self._topic_of(line.path, line.source)):
            return self._by_file[topic]
        span = line.line, line.last_line
        return [note for note in self._by_file[line.path] if (note.line, note.last_line) == span]

    def doc_of(self, note: Note) -> Doc | None:
        """The binding doc that the note became, or went into."""
        record = self._memory.history.current_decision(note)
        doc = self._memory.store.at(record.docs[0].path) if record and record.docs else None
        return doc if doc and doc.is_binding else None

    @cached_property
    def _by_file(self) -> dict[str, list[Note]]:
        project, history, found = self._project, self._memory.history, defaultdict(list)
        for note in (
            read_notes(project, read_sources(project), history) if history.decisions else ()
        ):
            found[project.label((project.root / note.path).resolve())].append(note)
        return found

    def _holding(self, line: Doc) -> Note | None:
        notes = self._by_file[line.path]
        around = (
            each for each in notes if each.line <= line.line <= line.last_line <= each.last_line
        )
        return next(filter(self.doc_of, around), None)

    def _as_one(self, note: Note, lines: list[Doc]) -> list[Doc]:
        first = lines[0]
        text = read_text(self._project.root / first.path).clean.split("\n")
        source = text[note.line - 1 : note.last_line]
        if is_memory_index(first) and any(self._topic_of(first.path, each) for each in source):
            return lines  # those links are no part of it
        below = next(filter(str.strip, text[note.last_line :]), "#")
        if source[0].startswith("#") and not below.startswith(("#", "---", "<!--")):
            return lines  # its heading is over further notes
        whole = replace(first, id=f"{first.path}:{note.line}", line=note.line, body=note.full_text)
        return [replace(whole, title=single_spaced(note.full_text), source="\n".join(source))]

    def _topic_of(self, index: str, line: str) -> str:
        topic = linked_file(self._project.root / index, line)
        return self._project.label(topic) if topic else ""
