"""Docs that repeat or reject another in its own words, as when two branches decide one note."""

from collections.abc import Iterator, Sequence

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Concern
from curator_tui.review.memory import Memory
from curator_tui.triage.matching import overlap, terms

_MOSTLY = 0.8


def repeated_docs(memory: Memory) -> list[tuple[Doc, Concern]]:
    """Those that nobody has answered with keep."""
    docs = sorted((each for each in memory.local_docs if each.is_binding), key=lambda doc: doc.id)
    found = {(doc.path, why.key): (doc, why) for doc, why in (*_of_one_note(memory), *_among(docs))}
    return [each for each in found.values() if not memory.is_kept(*each)]


def _of_one_note(memory: Memory) -> Iterator[tuple[Doc, Concern]]:
    first: dict[str, Doc] = {}
    for record in memory.history.decisions:
        doc = memory.doc_of(record) if record.writes_doc else None
        if not (doc and doc.is_binding) or record.brought_back:
            continue
        if (other := first.setdefault(record.candidate, doc)).id != doc.id:
            ours, theirs = sorted((doc, other), key=lambda each: each.is_tombstone)
            kind = "repeat" if ours.is_tombstone == theirs.is_tombstone else "conflict"
            text = f"Its note was decided twice, and also became {theirs.id}."
            yield ours, Concern(f"{kind} {theirs.id}", text, theirs)


def _among(docs: Sequence[Doc]) -> Iterator[tuple[Doc, Concern]]:
    tombstones = {each.title.casefold(): each for each in docs if each.is_tombstone}
    first: dict[object, Doc] = {}
    titled: dict[object, Doc] = {}
    for doc in docs:
        same = first.setdefault((doc.summary.casefold() or doc.path, doc.affects_paths), doc)
        namesake = titled.setdefault((doc.title.casefold(), doc.affects_paths), doc)
        if same.id != doc.id:
            yield doc, Concern(f"repeat {same.id}", f"It says the same as {same.id}.", same)
        elif (
            namesake.id != doc.id
            and overlap(terms(doc.summary), terms(namesake.summary)) >= _MOSTLY
        ):
            text = f"It has the title of {namesake.id}, and most of its summary."
            yield doc, Concern(f"repeat {namesake.id}", text, namesake)
        if not doc.is_tombstone and (ban := tombstones.get(doc.title.casefold())):
            yield doc, Concern(f"conflict {ban.id}", f"{ban.id} rejects a rule of this title.", ban)
