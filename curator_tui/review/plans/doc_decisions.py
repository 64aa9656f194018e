"""The Plan for each decision on a doc or an entry that is in memory already."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from curator_tui import clock
from curator_tui.errors import CurateError
from curator_tui.model.docs import DOC_ID, Doc, Draft, Home, Link
from curator_tui.model.entries import Effect
from curator_tui.model.judgement import Relation
from curator_tui.model.plan import Change, Plan
from curator_tui.model.records import Action, DocMark, Record
from curator_tui.review.commit.records import differences, mark_of
from curator_tui.review.memory import Memory
from curator_tui.review.plans.publishing import unpublishing, when_agents_see_it
from curator_tui.review.plans.retiring import explained, retraction, supersession
from curator_tui.review.queue.rewording import still_says
from curator_tui.stores import doc_edits
from curator_tui.stores.docs import parse_doc
from curator_tui.stores.editing import edit_file
from curator_tui.stores.rule_lines import rule_text
from curator_tui.stores.shaktra import entry_changes
from curator_tui.text.decoding import decode
from curator_tui.text.frontmatter_writer import splice
from curator_tui.text.markdown import outside_fences
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line
from curator_tui.triage.shaktra.effects import creation


def activate(memory: Memory, doc: Doc, tombstone: Draft | None = None) -> Plan:
    """Make a candidate binding. For a tombstone, pass the answer to the keyword question."""
    if doc.is_tombstone and not (tombstone and tombstone.keywords):
        raise CurateError("a tombstone needs at least one keyword")
    old = doc_edits.as_draft(doc)
    new = tombstone.masked() if tombstone else old

    def activated(text: str) -> str:
        return splice(doc_edits.with_draft(text, old, new), {"status": "active"})

    change = _edit(memory, doc, activated)
    mark = mark_of(memory, change, seen_whole=_is_as_shown(doc, change))
    effects: list[Effect] = []
    if mark.pending_entry:
        if mark.pending_entry.kind in memory.entries.unreadable:
            raise CurateError("its entry cannot be added; mend Shaktra's files first (view 2)")
        effects = creation(mark.pending_entry, memory.entries, clock.today())
        mark = replace(mark, entry=effects[0].id, pending_entry=None)
    meaning = when_agents_see_it(memory.project)
    return _plan(
        memory, f"Activate {doc.id}?", f"{doc.id} activated", [change], [mark], effects, meaning
    )


def edit(memory: Memory, doc: Doc, draft: Draft) -> Plan:
    old = doc_edits.as_draft(doc)
    # Only what was typed now is masked; what the doc held already is not ours to change.
    masked = draft.masked()
    typed = [name for name, value in vars(draft).items() if value != getattr(old, name)]
    new = replace(old, **{name: getattr(masked, name) for name in typed})
    if doc.is_tombstone and doc.is_live and not new.keywords:
        raise CurateError("a tombstone needs at least one keyword; retract it instead")
    change = _edit(memory, doc, partial(doc_edits.with_draft, old=old, new=new))
    if change.before == change.after:
        raise CurateError(f"nothing in {doc.id} was changed")
    edits = differences(old.masked(), new)
    done = f"{doc.id} edited ({', '.join(edits)})"
    entry = memory.entry_of(doc)
    apart = f"Shaktra's {entry.id} keeps its wording; edit it there too." if entry else ""
    later = _until_published(memory, doc) if rule_text(new) != rule_text(old) else ""
    marks = [mark_of(memory, change)]
    said = apart, _old_words(doc, new.summary), later
    plan = _plan(memory, f"Change {doc.id}?", done, [change], marks, (), *said)
    return replace(plan, record=replace(plan.record, edits=edits), rule=rule_text(new))


def supersede(memory: Memory, old: Doc, successor: Doc) -> Plan:
    if successor.home is not Home.LOCAL or not successor.is_live or successor.id == old.id:
        raise CurateError(f"{successor.id} is not another live doc of this project")
    retired = supersession(memory, old, successor.id)
    linked = _edit(memory, successor, partial(doc_edits.with_link, link=Link(old.id, "supersedes")))
    when = "" if successor.is_binding else " only once you activate it"
    return _plan(
        memory,
        f"Supersede {old.id} by {successor.id}?",
        f"{old.id} superseded by {successor.id}",
        [*retired.changes, linked],
        [*retired.marks, mark_of(memory, linked)],
        retired.effects,
        f"Agents will follow {successor.id}{when}; {old.id} stays as a record.",
        *_copies_that_stay(memory, old),
    )


def retract(memory: Memory, doc: Doc, reason: str = "") -> Plan:
    """Retract a doc with its paired entry, or archive an entry."""
    reason = one_line(mask(reason))
    retired = retraction(memory, doc, reason)
    verb, past = ("Archive", "archived") if doc.home is Home.SHAKTRA else ("Retract", "retracted")
    meaning = "may propose the idea again" if doc.is_tombstone else "will stop following it"
    return _plan(
        memory,
        f"{verb} {doc.id}?",
        f"{doc.id} {past}" + (f": {reason}" if reason else ""),
        retired.changes,
        retired.marks,
        retired.effects,
        f"Agents {meaning}. It stays as a record.",
        *_copies_that_stay(memory, doc),
        *_lines_that_went(memory, doc),
    )


def adopt(memory: Memory, doc: Doc) -> Plan:
    """Approve a doc as it stands. Its preview shows the whole file."""
    if doc.is_tombstone and doc.is_live and not doc.keywords:
        raise CurateError("a tombstone needs at least one keyword; add some first")
    if not DOC_ID.fullmatch(doc.id):  # its published line would never be found again
        raise CurateError(f"{doc.id} is no id such as ADR-007; correct it in {doc.path} first")
    unchanged = _edit(memory, doc, lambda text: text)
    mark = mark_of(memory, unchanged, seen_whole=True)
    record = Record(Action.ADOPTED, f"{doc.id} adopted", docs=(mark,))
    meaning = "The file stays as it is. It counts as approved by you, and can be published."
    approved = memory.approvals.as_approved(doc)
    was, now = (rule_text(each) for each in (approved or doc, doc))
    drift = [f"It was approved as: {was}", f"It now says: {now}"] if was != now else []
    if approved and approved.status != doc.status:
        drift.append(f"It was approved as {approved.status}, and is now {doc.status}.")
    plan = Plan(f"Adopt {doc.id}?", f"{record.reason}.", record, (unchanged,), (*drift, meaning))
    return unpublishing(memory, plan, [] if doc.is_binding else [doc.path])


def confirm(memory: Memory, doc: Doc, concerns: Sequence[str]) -> Plan:
    mark = mark_of(memory, _edit(memory, doc, lambda text: text))
    done = f"{doc.id} is still true"
    record = Record(Action.CONFIRMED, done, docs=(mark,), concerns=tuple(concerns))
    meaning = "No file changes. Your answer is remembered, so this is not asked again soon."
    return Plan(f"Is {doc.id} still true?", f"{done}.", record, (), (meaning,))


def linking_to(memory: Memory, doc: Doc) -> list[tuple[Doc, bool]]:
    """The docs that point to this doc's id, and whether they probably mean this doc of the two."""
    run_of = {m.path: record.run for record in memory.history.decisions[::-1] for m in record.docs}
    supersedes = {link.id for link in doc.links if link.type == "supersedes"}

    def means_it(other: Doc) -> bool:
        is_paired = other.id in supersedes or other.id == doc.frontmatter.get("superseded_by")
        return is_paired or run_of.get(other.path, "") == run_of.get(doc.path)

    others = (each for each in memory.local_docs if each.id != doc.id)
    return [(other, means_it(other)) for other in others if _points_to(other, doc.id)]


def renumber(memory: Memory, doc: Doc, linking: Sequence[Doc]) -> Plan:
    """Give one of two docs that share an id the next free one."""
    new_id = memory.next_id(doc.doc_type)
    edited = _edit(memory, doc, partial(doc_edits.renumbered, old=doc.id, new=new_id))
    slug = DOC_ID.sub("", edited.path.name, count=1).lstrip("-")
    moved = Change(edited.path.with_name(f"{new_id}-{slug}"), None, edited.after)
    mark = replace(mark_of(memory, edited), path=memory.project.label(moved.path))
    relink = partial(doc_edits.relinked, old=doc.id, new=new_id)
    links = [_edit(memory, other, relink) for other in linking]
    plan = _plan(
        memory,
        f"Renumber this {doc.id} to {new_id}?",
        f"{doc.id} renumbered to {new_id}",
        [moved, replace(edited, after=None), *links],
        [mark, *(mark_of(memory, change) for change in links)],
        (),
        _until_published(memory, doc),
    )
    return replace(plan, new_ids=(new_id,))


def _until_published(memory: Memory, doc: Doc) -> str:
    is_published = memory.history.targets and doc.is_binding
    return "Agents' files keep the old line until you publish again." if is_published else ""


def _copies_that_stay(memory: Memory, doc: Doc) -> list[str]:
    """A word on each hand-written line through which agents would still get a retired rule."""
    if doc.is_tombstone:
        return []
    rule = rule_text(doc, state_paths=False)
    near = memory.matcher.nearest(rule, lambda other: other.home is not Home.RULES)
    return [
        f"{match.doc.id} seems to say the same, and stays in force until you remove it."
        for match in near
        if match.relation is Relation.DUPLICATE
    ]


def _lines_that_went(memory: Memory, doc: Doc) -> list[str]:
    paths = memory.approvals.paths_of(doc)
    quotes = (each.quotes[0] for each in memory.history.decisions if each.gave_way_to in paths)
    places = (f"{quote.path}:{quote.line}" if quote.path else "A private line" for quote in quotes)
    return [f"{place} was removed for it, and does not come back." for place in places]


def _old_words(doc: Doc, summary: str) -> str:
    """A word on its sections, if they still say what its summary did. The quoted note may."""
    lines = (line for _, line in outside_fences(doc.body.split("\n")) if not line.startswith("#"))
    is_behind = any(still_says(line, doc.summary, summary) for line in lines if " " in line)
    return f"Its sections keep the old words; change those in {doc.path}." if is_behind else ""


def _points_to(doc: Doc, doc_id: str) -> bool:
    named = (*(link.id for link in doc.links), doc.frontmatter.get("superseded_by"))
    return doc_id in named or f"[[{doc_id}]]" in doc.body


def _is_as_shown(doc: Doc, change: Change) -> bool:
    return parse_doc(decode(change.before or b"").text, doc.path, doc.doc_type) == doc


def _edit(memory: Memory, doc: Doc, change: Callable[[str], str]) -> Change:
    if doc.home is not Home.LOCAL:
        raise CurateError(f"{doc.id} is read-only here; change it in {doc.path}")
    if not os.path.lexists(path := memory.project.root / doc.path):
        raise CurateError(f"{doc.path} is gone")
    return edit_file(memory.project, path, change)


def _plan(
    memory: Memory,
    question: str,
    done: str,
    changes: Sequence[Change],
    marks: Sequence[DocMark],
    effects: Sequence[Effect] = (),
    *meaning: str,
) -> Plan:
    record = Record(Action.CHANGED, done, docs=tuple(marks), effects=explained(effects))
    every_change = (*changes, *entry_changes(memory.project, effects))
    consequences = tuple(filter(None, (*meaning, *record.effects)))
    plan = Plan(question, f"{done}.", record, every_change, consequences)
    return unpublishing(memory, plan, [mark.path for mark in marks if mark.retired])
