"""What a tombstone's keywords would hide, by our rule and by devt's."""

from collections.abc import Sequence
from dataclasses import dataclass

from curator_tui.model.docs import Doc, DocType
from curator_tui.model.notes import Note, State
from curator_tui.review.queue.run import Run
from curator_tui.text.identity import normal_words
from curator_tui.text.masking import mask
from curator_tui.triage.drafting.keywords import lengthened
from curator_tui.triage.matching import Tombstones

_FEW_HITS = 2
MOST_HITS = 50  # a keyword that reaches further is too broad, however much further


@dataclass(frozen=True)
class Hit:
    name: str  # "note" or a doc's id
    title: str
    by_us: bool  # else only by devt, which matches substrings


def narrow_keywords(
    keywords: Sequence[str], idea: str, run: Run, leave_out: Sequence[str]
) -> tuple[str, ...]:
    """The keywords that hit only a few notes and docs; if none does, the narrowest of longer ones.

    A word that many notes use names the project's subject, and would hide good ones.
    """
    reach = {each: len(hits_of([each], run, *leave_out)) for each in keywords}
    if min(reach.values(), default=0) > _FEW_HITS:
        longer = (lengthened(each, idea) for each in keywords)
        reach = {each: len(hits_of([each], run, *leave_out)) for each in longer}
    most = max(_FEW_HITS, min(reach.values(), default=0))
    return tuple(each for each in reach if reach[each] <= most)


def hits_of(keywords: Sequence[str], run: Run, *leave_out: str) -> list[Hit]:
    """The open notes and live docs that the keywords reach, less those with these ids."""
    ours = Tombstones([Doc("", DocType.REJECTED, "", keywords=tuple(keywords))])
    lowered = [keyword.lower() for keyword in keywords]
    # This runs on every key, so most texts are ruled out by a keyword's first letters.
    longest = (max(normal_words(keyword), key=len, default="") for keyword in keywords)
    starts = [word[: min(4, max(1, len(word) - 3))] for word in longest]  # less any plural ending
    subjects: list[Note | Doc] = [
        candidate.lead.masked()
        for candidate in run.candidates
        if candidate.id not in leave_out and candidate.state is not State.DECIDED
    ]
    docs = run.memory.store.by_id.values()
    subjects += [doc for doc in docs if doc.id not in leave_out and doc.is_live]
    hits = []
    for each in subjects:
        text = each.full_text if isinstance(each, Note) else f"{each.title}\n{each.summary}"
        text_lowered = text.lower()
        unhyphenated = text_lowered.replace("-", "")
        may_hit = not text.isascii() or any(start in unhyphenated for start in starts)
        by_us = may_hit and ours.hit(each if isinstance(each, Note) else text) is not None
        if by_us or any(keyword in text_lowered for keyword in lowered):
            name, title = (
                ("note", each.headline) if isinstance(each, Note) else (each.id, each.title)
            )
            hits.append(Hit(name, mask(title), by_us))
        if len(hits) > MOST_HITS:
            break
    return hits
