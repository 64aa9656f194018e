"""Docs that repeat or reject another word for word, as when two branches decide one note."""

from collections.abc import Iterator, Sequence

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Concern
from curator_tui.review.memory import Memory


def repeated_docs(memory: Memory) -> list[tuple[Doc, Concern]]:
    """Those that nobody has answered with keep."""
    docs = sorted((each for each in memory.local_docs if each.is_binding), key=lambda doc: doc.id)
    return [
        (doc, why) for doc, why in _among(docs) if (doc.path, why.key) not in memory.history.kept
    ]


def _among(docs: Sequence[Doc]) -> Iterator[tuple[Doc, Concern]]:
    tombstones = {each.title.casefold(): each for each in docs if each.is_tombstone}
    first: dict[object, Doc] = {}
    for doc in docs:
        same = first.setdefault((doc.summary.casefold() or doc.path, doc.affects_paths), doc)
        if same.id != doc.id:
            yield doc, Concern(f"repeat {same.id}", f"It says the same as {same.id}.", same)
        if not doc.is_tombstone and (ban := tombstones.get(doc.title.casefold())):
            yield doc, Concern(f"conflict {ban.id}", f"{ban.id} rejects a rule of this title.", ban)
