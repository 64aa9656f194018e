"""The decided notes that lines of an agent's files still hold, or link to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from curator_tui.files import read_text
from curator_tui.model.docs import Doc
from curator_tui.model.notes import Note
from curator_tui.model.records import Action
from curator_tui.review.memory import Memory
from curator_tui.review.queue.gathering import read_notes
from curator_tui.sources import read_sources
from curator_tui.sources.claude_memory import linked_file
from curator_tui.stores.rules import imported_by
from curator_tui.text.published_block import kinds_in
from curator_tui.text.visible import single_spaced
from curator_tui.triage.english.terms import terms
from curator_tui.triage.matching.lines import surplus

_FEW_TERMS = 3  # an index's line rewords its file, so some of its words are new


def is_memory_index(line: Doc) -> bool:
    return line.path.endswith("/MEMORY.md")


class SettledNotes:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._project = memory.project

    def multi_line_notes(self, lines: Sequence[Doc]) -> Iterator[Doc]:
        """Each note of several of these lines, as one: a part left behind would be asked again."""
        spans = {(line.path, line.line, line.last_line) for line in lines}
        runs_on = {(path, number) for path, first, last in spans for number in range(first, last)}
        for path, line in {line.path: line for line in lines}.items():
            notes = self._by_file[path]
            text = read_text(self._project.root / path).clean.split("\n") if notes else []
            for note, following in pairwise([*notes, None]):
                if not (note and self.doc_of(note)) or (path, note.line, note.last_line) in spans:
                    continue
                if {(path, note.line - 1), (path, note.last_line)} & runs_on:
                    continue  # it shares a paragraph with other notes
                source = "\n".join(text[note.line - 1 : note.last_line])
                whole = replace(line, id=f"{path}:{note.line}", line=note.line, source=source)
                if source and not (_heads(note, following) or self._holds_more(whole)):
                    title = single_spaced(note.full_text)
                    yield replace(whole, title=title, body=note.full_text, headings=note.headings)

    def behind(self, line: Doc) -> list[Note]:
        """The notes that the line links to, or the one that it is the whole of."""
        if topic := self._topic_of(line, line.source):
            return self._by_file[topic]
        span = line.line, line.last_line
        return [note for note in self._by_file[line.path] if (note.line, note.last_line) == span]

    def doc_of(self, note: Note) -> Doc | None:
        """The doc that the note became or went into, if it binds or is a rule since retired."""
        doc = self._memory.doc_of(self._memory.history.current_decision(note))
        return doc if doc and (doc.is_binding or doc.is_retired) else None

    def loss(self, line: Doc, doc: Doc) -> str:
        """Why more than the doc's rule would go with the line, or ""."""
        notes = self.behind(line)
        if more := surplus(notes, doc, share_a_doc=any(map(self._shares_its_doc, notes))):
            return f"the note {more}"
        if self._topic_of(line, line.source):
            known = " ".join(f"{note.full_text} {note.hints.summary}" for note in notes)
            if len(terms(line.title.partition(".md)")[2]) - terms(known)) > _FEW_TERMS:
                return "this line says more than its file"
        is_a_rule = doc.is_live and not doc.is_tombstone
        if is_a_rule and doc.affects_paths not in ((), line.affects_paths):
            return f"only for {', '.join(doc.affects_paths)}"
        return ""

    @cached_property
    def _by_file(self) -> dict[str, list[Note]]:
        project, history, found = self._project, self._memory.history, defaultdict(list)
        if history.decisions:
            for note in read_notes(project, read_sources(project), history):
                found[project.label((project.root / note.path).resolve())].append(note)
        return found

    def _shares_its_doc(self, note: Note) -> bool:
        """Whether it was gathered or merged, so that its doc may be in another note's words."""
        history = self._memory.history
        decision = history.current_decision(note)
        is_merged = decision is not None and decision.action is Action.MERGED
        return is_merged or bool(history.gathered.get(note.id))

    def _holds_more(self, whole: Doc) -> bool:
        """Whether other rules would go with it: published ones, an import, or an index's link."""
        has_link = any(self._topic_of(whole, each) for each in whole.source.split("\n"))
        return bool(has_link or imported_by(whole, self._project.root) or kinds_in(whole.source))

    def _topic_of(self, index: Doc, text: str) -> str:
        topic = is_memory_index(index) and linked_file(self._project.root / index.path, text)
        return self._project.label(topic) if topic else ""


def _heads(note: Note, following: Note | None) -> bool:
    """Whether its title, or a first line such as "Staging only:", is over the next note too."""
    if following is None or note.title in following.headings:
        return following is not None
    leads_in = note.text.partition("\n")[0].rstrip("*").endswith(":")
    return leads_in and not (note.title or following.title) and note.headings == following.headings
