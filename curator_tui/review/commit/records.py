"""Turning candidates, drafts and changed docs into what the journal holds, credentials masked."""

from dataclasses import fields, replace

from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Draft, Link
from curator_tui.model.entries import EntryDraft
from curator_tui.model.notes import Note
from curator_tui.model.plan import Change
from curator_tui.model.records import Action, DocMark, Quote, Record
from curator_tui.review.approvals import described, digest, doc_in
from curator_tui.review.commit.privacy import withheld
from curator_tui.review.memory import Memory
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line


def record_of(candidate: Candidate, action: Action, reason: str = "") -> Record:
    verdicts = candidate.assessment.verdicts
    record = Record(
        action,
        one_line(mask(reason)),
        candidate=candidate.id,
        brought_back=candidate.brought_back,
        quotes=(
            *(quote_of(note, action, evidence=False) for note in candidate.notes),
            *(quote_of(note, action, evidence=True) for note in candidate.evidence),
        ),
        verdicts={name.value: (each.grade.value, each.reason) for name, each in verdicts.items()},
        by_model=candidate.assessment.by_model,
    )
    is_approval = action in (Action.PROMOTED, Action.REJECTED, Action.MERGED)
    return withheld(record) if candidate.is_personal and not is_approval else record


def mark_of(memory: Memory, change: Change, *, seen_whole: bool = False) -> DocMark:
    """The doc as `change` leaves it. Changing a part of an unapproved doc does not approve it."""
    label = memory.project.label(change.path)
    doc = doc_in(change.after, label)
    before = doc_in(change.before, label) if change.before else None
    earlier = memory.approvals.last_mark(before) if before else None
    made_from = next(iter(memory.approvals.versions_like(before)), earlier) if before else None
    mark = DocMark(
        id=doc.id,
        path=label,
        digest=digest(change.after),
        approved=seen_whole or bool(before and memory.approvals.is_approved(before)),
        domain=mask(doc.domain),
        keywords=tuple(map(mask, doc.keywords)),
        entry=earlier.entry if earlier else "",
        pending_entry=earlier.pending_entry if earlier else None,
        replaces=made_from.digest if made_from else "",
    )
    return described(mark, doc)


def differences(drafted: Draft, edited: Draft) -> dict[str, tuple[str, str]]:
    before, after = _by_field(drafted), _by_field(edited.masked())
    pairs = {name: (before.get(name, ""), after.get(name, "")) for name in before | after}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def entry_differences(drafted: EntryDraft, edited: EntryDraft) -> dict[str, tuple[str, str]]:
    return {
        f"entry {name}": (_as_text(drafted.fields.get(name, "")), _as_text(value))
        for name, value in edited.masked().fields.items()
        if value != drafted.fields.get(name)
    }


def quote_of(note: Note, action: Action, *, evidence: bool) -> Quote:
    note = note.masked()
    quote = Quote(
        note.id,
        note.cut_ids,
        note.harvested,
        evidence,
        note.title,
        note.text,
        note.path,
        note.line,
        note.ref,
        headings=note.headings,
        released_id=note.released_id,
    )
    if action is not Action.DEFERRED or evidence:
        return quote
    return replace(quote, hints=note.hints, observation=note.observation, scope=note.scope)


def _by_field(draft: Draft) -> dict[str, str]:
    names = (each.name for each in fields(Draft) if each.name != "sections")
    return {name: _as_text(getattr(draft, name)) for name in names} | dict(draft.sections)


def _as_text(value: str | tuple[str | Link, ...]) -> str:
    if isinstance(value, str):
        return str(value)
    return ", ".join(item if isinstance(item, str) else f"{item.type} {item.id}" for item in value)
