"""Everything that the project remembers, and the journal of how it came to."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.model.entries import Entries, Entry
from curator_tui.model.history import History
from curator_tui.model.judgement import Concern, ProjectFacts
from curator_tui.model.notes import Problem
from curator_tui.model.records import Record
from curator_tui.project import Project, git
from curator_tui.project.stack import read_stack
from curator_tui.review.approvals import Approvals
from curator_tui.stores.decision_records import find_records, number_of
from curator_tui.stores.docs import DocStore
from curator_tui.stores.journal import Journal
from curator_tui.stores.new_docs import next_id
from curator_tui.stores.rules import read_rules
from curator_tui.stores.shaktra import read_entries
from curator_tui.triage.matching import Matcher, Tombstones, terms


class Memory:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.store = DocStore(project)
        self.journal = Journal(project)
        self.entries = Entries()
        self.tombstones = Tombstones([])
        self._with_keywords: list[Doc] = []  # what the tombstones were made from
        self._matcher = Matcher([])
        self._matcher_is_stale = True
        self._next_ids: dict[DocType, str] = {}
        self.refresh()

    def refresh(self, only: Collection[Path] | None = None) -> None:
        """Catch up with the disk. With `only`, docs other than those are not checked for edits."""
        if self.store.refresh(only):
            self._next_ids, self._matcher_is_stale = {}, True
            live = [doc for doc in self.store.by_id.values() if doc.keywords and doc.is_live]
            if live != self._with_keywords:
                self._with_keywords, self.tombstones = live, Tombstones(live)
        entries, self._entry_problems = read_entries(self.project)
        if entries != self.entries:
            self.entries, self._matcher_is_stale = entries, True
        self.journal.refresh()
        self.history = History(self.journal.records)
        self.approvals = Approvals(self.project, self.history)
        if only is None or any(not path.is_relative_to(self.project.memory_dir) for path in only):
            vars(self).pop("_rules", None)  # an agent's file may be among them
            self._matcher_is_stale = True

    @property
    def problems(self) -> list[Problem]:
        own = (*self.store.problems, *self._entry_problems, *self.journal.problems)
        return [*self.project.problems, *own, *self._rules[1]]

    @property
    def rules(self) -> list[Doc]:
        """What agents' files and decision records say, outside this memory."""
        return self._rules[0]

    @property
    def matcher(self) -> Matcher:
        if self._matcher_is_stale:
            current = {doc.id: doc for doc in (*self.browsable, *self.rules) if doc.is_live}
            self._matcher.hold_only(current)
            self._matcher_is_stale = False
        return self._matcher

    @property
    def local_docs(self) -> list[Doc]:
        return [doc for doc in self.store.docs if doc.home is Home.LOCAL]

    @property
    def browsable(self) -> list[Doc]:
        """The docs, and the entries that are not one memory with a doc."""
        marks = map(self.approvals.last_mark, self.local_docs if self.entries.all else ())
        paired = {mark.entry for mark in marks if mark}
        docs = [doc for doc in self.store.docs if not self.is_overridden(doc)]
        return docs + [entry.as_doc() for entry in self.entries.all if entry.id not in paired]

    @cached_property
    def facts(self) -> ProjectFacts:
        domains = Counter(doc.domain for doc in self.store.docs if doc.domain)
        return ProjectFacts(
            stack=read_stack(self.project.root),
            domains=tuple(domain for domain, _ in domains.most_common()),
            has_path=self.project.tree.has,
            paths_ending=self.project.tree.ending,
            has_symbol=self.project.tree.mentions,
            has_doc=lambda doc_id: doc_id in self.store.by_id,
            is_ignored=lambda path: (
                self.project.tree.is_elsewhere(path) or bool(git.ignored(self.project.root, [path]))
            ),
        )

    def next_id(self, doc_type: DocType) -> str:
        if doc_type not in self._next_ids:
            elsewhere = self.store.ids(Home.SHARED) | self._ids_taken_elsewhere
            # An override borrows a shared id, which says nothing about our own numbering.
            local = self.store.ids(Home.LOCAL) - self.store.ids(Home.SHARED)
            self._next_ids[doc_type] = next_id(doc_type, local, elsewhere)
        return self._next_ids[doc_type]

    def doc_of(self, record: Record | None) -> Doc | None:
        """The doc that a decision wrote, or put its note into, as it is now."""
        if not (record and record.docs):
            return None
        mark = record.docs[0]
        if doc := self.store.at(mark.path):
            return doc
        namesake = self.store.by_id.get(mark.id)
        return namesake if namesake and mark.path in self.approvals.paths_of(namesake) else None

    def doc_in_place_of(self, line: Doc) -> Doc | None:
        """The doc that a person has approved to replace this hand-written line."""
        displacing = self.history.displacing
        return self.doc_of(displacing.get(line.key)) if displacing else None  # a key is a hash

    def copies_of(self, line: Doc) -> list[Doc]:
        """The hand-written line, and the same one under the same headings in other files."""
        lines = (each for each in self.rules if each.source and each.path != line.path)
        return [line, *(each for each in lines if line.source and each.wording == line.wording)]

    def decisions_on(self, doc: Doc) -> list[Record]:
        """The decisions that wrote the doc or went into it, under any name that it has had."""
        paths = self.approvals.paths_of(doc)
        return [each for each in self.history.decisions if each.docs and each.docs[0].path in paths]

    def is_kept(self, doc: Doc, concern: Concern) -> bool:
        """Whether the user has answered the concern with keep, under any name of the doc."""
        kept = self.history.acknowledged
        return any((path, concern.key) in kept for path in self.approvals.paths_of(doc))

    def dead_paths(self, doc: Doc) -> list[str]:
        """The doc's paths that match no file, except a submodule's and git-ignored ones."""
        paths = doc.affects_paths if doc.home is Home.LOCAL and doc.is_live else ()
        tree = self.project.tree
        absent = [path for path in paths if not (tree.has(path) or tree.is_elsewhere(path))]
        ignored = git.ignored(self.project.root, absent) if absent else None
        return [path for path in absent if path not in (ignored or ())]

    def entry_of(self, doc: Doc) -> Entry | None:
        """The Shaktra entry that this doc is, or is paired with."""
        if doc.home is Home.SHAKTRA:
            return self.entries.get(doc.id)
        mark = self.approvals.last_mark(doc)
        if not (entry := self.entries.get(mark.entry if mark else "")):
            return None
        # Two branches may have given out this id; the other entry has been renumbered since.
        marks, said = self.history.marks.values(), terms(entry.text)
        paths = (each.path for each in marks if each.entry == entry.id and each.path != doc.path)
        rivals = filter(None, map(self.store.at, paths))
        if all(len(said & terms(each.body)) <= len(said & terms(doc.body)) for each in rivals):
            return entry
        taken = {each.entry for each in marks}
        unpaired = (each for each in self.entries.active(entry.kind) if each.id not in taken)
        return next((each for each in unpaired if terms(each.text) <= terms(doc.body)), None)

    def is_overridden(self, doc: Doc) -> bool:
        """Whether it is a shared doc whose id a later root has taken over."""
        return doc.home is Home.SHARED and self.store.by_id[doc.id] is not doc

    def twins_of(self, doc: Doc) -> list[Doc]:
        """The other local docs with this one's id, as after merging two branches."""
        local = self.local_docs if doc.home is Home.LOCAL else []
        return [each for each in local if each.id == doc.id and each.path != doc.path]

    def unapproved_reason(self, doc: Doc) -> str:
        """Why the journal does not vouch for a local doc as it is now; empty if it does."""
        if self.approvals.is_approved(doc):
            return ""
        was_approved = self.history.ever_approved.intersection(self.approvals.paths_of(doc))
        return "changed by hand after approval" if was_approved else "never came through a review"

    @cached_property
    def _rules(self) -> tuple[list[Doc], list[Problem]]:
        return read_rules(self.project)

    @cached_property
    def _ids_taken_elsewhere(self) -> set[str]:
        """The ids used on other branches, and by the project's own decision records."""
        records = {f"ADR-{number_of(path.name):0>3}" for path in find_records(self.project, [])}
        return records | git.ids_on_branches(self.project.root, self.project.settings.memory_dir)
