"""Whether a person has approved a doc. Approval is of what it says, however it is formatted."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain

from curator_tui.errors import CurateError, UnreadableError
from curator_tui.files import read_bytes
from curator_tui.model.docs import Doc, DocType
from curator_tui.model.history import History
from curator_tui.model.records import DocMark
from curator_tui.project import Project, git
from curator_tui.stores import intents
from curator_tui.stores.docs import parse_doc
from curator_tui.text import markdown
from curator_tui.text.decoding import decode
from curator_tui.text.identity import identity
from curator_tui.text.masking import mask

_PROSE_FIELDS = ("title", "summary")


class Approvals:
    def __init__(self, project: Project, history: History) -> None:
        self._project = project
        self._history = history

    def is_approved(self, doc: Doc) -> bool:
        """Whether it is a version that a person approved, or git's merge of several."""
        if any(mark.approved for mark in self.versions_like(doc)):
            return True
        marks = self._versions(doc.path)
        paths = [] if doc.is_live else self._paths_under_any_id(doc)
        if any(each.retired for path in paths for each in self._versions(path)):
            # Retiring outdates every version, but git still merges another branch's edit into it.
            marks = [mark for path in paths for mark in self._history.every_mark[path]]
        versions = [dict(each.meaning) for each in marks if each.approved]
        own = dict(meaning_of(doc))
        return len(versions) > 1 and all(
            any(version.get(part) == own.get(part) for version in versions if version)
            for part in set(own).union(*versions)
        )

    def versions_like(self, doc: Doc) -> list[DocMark]:
        """The journal's current marks with this doc's id and content, under any file name."""
        if not (marks := self._by_id.get(doc.id)):
            return []
        own = self._digest_of(doc)
        if same := [mark for mark in marks if mark.digest == own]:
            return same
        meaning = meaning_of(doc)
        return [mark for mark in marks if self._with_meaning(mark).meaning == meaning]

    def paths_of(self, doc: Doc) -> list[str]:
        """The doc's path, then any that it had before someone renamed its file."""
        root = self._project.root
        gone = [m for m in self._by_id.get(doc.id, ()) if not os.path.lexists(root / m.path)]
        if not gone:
            return [doc.path]
        replaced = {mark.replaces for mark in self._history.every_mark.get(doc.path, ())}
        birth = {part for part in meaning_of(doc) if part[0] == "created_at"}
        same = self.versions_like(doc)
        former = (m for m in gone if m in same or m.digest in replaced or birth & set(m.meaning))
        return [doc.path, *dict.fromkeys(mark.path for mark in former)]

    def last_mark(self, doc: Doc) -> DocMark | None:
        return next(filter(None, map(self._history.marks.get, self.paths_of(doc))), None)

    def as_approved(self, doc: Doc) -> Doc | None:
        """The doc with the rule that a person approved for it, if that is known.

        Of two branches' versions, the merge has kept the one that is more like the doc.
        """
        approved = [mark for mark in self._versions(*self.paths_of(doc)) if mark.approved]
        if not (approved and approved[-1].meaning):
            return None
        own = set(meaning_of(doc))

        def likeness(mark: DocMark) -> list[bool]:
            same = dict(own.intersection(mark.meaning))
            return [part in same for part in ("summary", "title", "affects_paths")]

        rivals = (mark for mark in reversed(approved) if mark.retired == approved[-1].retired)
        return _with_rule(doc, max(rivals, key=likeness))

    def is_retired(self, doc: Doc) -> bool:
        """Whether it does not bind, and a person has decided so."""
        return not doc.is_binding and (bool(self.versions_like(doc)) or self.is_approved(doc))

    def past_versions(self, doc: Doc) -> list[Doc] | None:
        """Each rule that the journal has for the doc, undone ones too; None if some is lost."""
        by_path = (self._history.every_mark.get(path, ()) for path in self.paths_of(doc))
        marks = [self._with_meaning(mark) for mark in chain.from_iterable(by_path)]
        is_known = all(mark.meaning for mark in marks)
        return [_with_rule(doc, mark) for mark in marks] if is_known else None

    def _versions(self, *paths: str) -> list[DocMark]:
        """The approved versions under the first of these paths that has any."""
        marks = next(filter(None, map(self._history.versions.get, paths)), [])
        return list(map(self._with_meaning, marks))

    def _paths_under_any_id(self, doc: Doc) -> list[str]:
        """The doc's path in the journal, and the one from which it was renumbered."""
        every_mark = self._history.every_mark
        replaced = {mark.replaces for mark in every_mark.get(doc.path, ())}
        gone = (mark for path in self._history.removed_paths for mark in every_mark.get(path, ()))
        former = {mark.path for mark in gone if mark.digest in replaced}
        return [doc.path, *former] if replaced else []

    def _digest_of(self, doc: Doc) -> str:
        try:
            return digest(read_bytes(self._project.root / doc.path))
        except UnreadableError:
            return ""

    def _with_meaning(self, mark: DocMark) -> DocMark:
        """Add the hashes to a version 1 mark, by finding the content that has its digest."""
        if not mark.meaning and (data := self._former_contents.get(mark.digest)):
            with suppress(UnreadableError):
                return described(mark, doc_in(data, mark.path))
        return mark

    @cached_property
    def _by_id(self) -> dict[str, list[DocMark]]:
        found: dict[str, list[DocMark]] = {}
        for mark in chain.from_iterable(self._history.versions.values()):
            found.setdefault(mark.id, []).append(mark)
        return found

    @cached_property
    def _former_contents(self) -> dict[str, bytes]:
        contents = git.past_contents(self._project.root, self._project.memory_dir, ".md")
        for record in (each for each in self._history.records if each.docs):
            with suppress(CurateError):
                changes = intents.undo_copy(self._project, record.id) or ()
                contents += [change.after for change in changes if change.after]
        return {digest(data): data for data in contents}


def digest(data: bytes | None) -> str:
    """A hash of a doc's content, whatever line ends git checks it out with."""
    return hashlib.sha256((data or b"").replace(b"\r\n", b"\n")).hexdigest()


def doc_in(data: bytes | None, label: str) -> Doc:
    return parse_doc(decode(data or b"").text, label, DocType.DECISION)


def described(mark: DocMark, doc: Doc) -> DocMark:
    return replace(
        mark,
        title=mask(doc.title),
        summary=mask(doc.summary),
        status=doc.status,
        retired=not doc.is_live,
        paths=tuple(map(mask, doc.affects_paths)),
        meaning=meaning_of(doc),
    )


def meaning_of(doc: Doc) -> tuple[tuple[str, str], ...]:
    """A hash for each field and each section, since git merges two edits part by part."""
    parts = {
        key: identity(str(value)) if key in _PROSE_FIELDS else _exactly(value)
        for key, value in doc.frontmatter.items()
        if value
    }
    lines = doc.body.split("\n")
    sections: dict[str, list[str]] = {"": []}
    name = ""
    for line, is_outside in zip(lines, markdown.unfenced(lines), strict=True):
        name = identity(line)[:6] if is_outside and line.startswith("## ") else name
        sections.setdefault(name, []).append(line)
    parts |= {f"#{name}": identity("\n".join(each)) for name, each in sections.items()}
    return tuple(sorted((key, value[:10]) for key, value in parts.items()))


def _exactly(value: object) -> str:
    return digest(" ".join(json.dumps(value, sort_keys=True).split()).encode())


def _with_rule(doc: Doc, mark: DocMark) -> Doc:
    status = "superseded" if mark.retired and doc.is_tombstone else mark.status
    rule = replace(doc, title=mark.title, summary=mark.summary, affects_paths=mark.paths)
    return replace(rule, status=status, frontmatter={})
