"""The Plan for each decision on a card. Nothing here writes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from curator_tui import clock
from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, Draft, Home, Link
from curator_tui.model.entries import Effect, Move, Route
from curator_tui.model.judgement import Relation
from curator_tui.model.plan import Change, Plan
from curator_tui.model.records import Action
from curator_tui.project import Project, git, is_outside
from curator_tui.review.commit.records import (
    differences,
    entry_differences,
    mark_of,
    record_of,
)
from curator_tui.review.memory import Memory
from curator_tui.review.plans.publishing import unpublishing, when_agents_see_it
from curator_tui.review.plans.retiring import Retirement, explained, supersession
from curator_tui.review.queue.cards import Card
from curator_tui.review.reports.reach import out_of_reach
from curator_tui.stores import doc_edits, new_docs
from curator_tui.stores.docs import parse_doc
from curator_tui.stores.editing import edit_file
from curator_tui.stores.rule_lines import rule_text
from curator_tui.stores.shaktra import entry_changes
from curator_tui.text.frontmatter_writer import splice
from curator_tui.text.markdown import appended, fenced
from curator_tui.text.masking import mask
from curator_tui.triage.shaktra.effects import creation, movement


def promote(card: Card, status: str = "active", replacing: Doc | None = None) -> Plan:
    """Write the card's draft as a doc; or, on a card with no doc, move its entry."""
    if not card.candidate.writes_doc:
        return _move_entry(card)
    if card.draft.is_tombstone:
        raise CurateError("a tombstone is written through the keyword question")
    return new_doc(card, card.draft, status, replacing)


def reject(
    card: Card, tombstone: Draft, replacing: Doc | None = None, *, drafted: Draft | None = None
) -> Plan:
    """`drafted` is the tombstone before any edit. Passing it saves drafting it on every key."""
    if not tombstone.keywords:
        raise CurateError("a tombstone needs at least one keyword")
    draft = tombstone if card.edits.keep_credentials else tombstone.masked()
    return new_doc(card, draft, "active", replacing, drafted or card.as_tombstone(card.drafted))


def merge(card: Card, doc: Doc) -> Plan:
    """Add the card's notes to a doc as further evidence, where that doc can take any."""
    memory = card.run.memory
    changes = []

    def merged(text: str) -> str:
        widened = doc_edits.with_paths(text, card.draft.affects_paths)
        return doc_edits.with_evidence(widened, card.quotes)

    if doc.home is Home.LOCAL:
        changes.append(edit_file(memory.project, memory.project.root / doc.path, merged))
    effects: list[Effect] = []
    route, entry = card.candidate.route, memory.entry_of(doc)
    if route and not route.doc_only and entry and entry.status == "active":
        reinforce = Route(entry.kind, Move.REINFORCE, entry.id, incident=route.incident)
        stories = {note.observation.story for note in card.candidate.notes if note.observation}
        effects = movement(reinforce, memory.entries, clock.today(), times=len(stories) or 1)
    record = replace(
        record_of(card.candidate, Action.MERGED, f"into {doc.id}"),
        docs=tuple(mark_of(memory, change) for change in changes),
        effects=explained(effects),
    )
    if not changes and not effects:
        unchanged = "No file changes, and the note is never asked again."
        question = f"Count this note as covered by {doc.id}?"
        scope = card.draft.affects_paths
        gap = doc.source and out_of_reach(memory.project, memory.copies_of(doc), scope)
        said = tuple(filter(None, (unchanged, gap)))
        return Plan(question, f"Counted as covered by {doc.id}.", record, (), said)
    paths = [path for mark in record.docs for path in mark.paths if path not in doc.affects_paths]
    wider = f", and it will also apply to {', '.join(paths)}" if paths else ""
    return Plan(
        f"Add this note to {doc.id} as further evidence?",
        f"Merged into {doc.id}.",
        record,
        (*changes, *entry_changes(memory.project, effects)),
        (f"What {doc.id} says stays as it is{wider}.", *_privacy_warnings(card), *record.effects),
    )


def defer(card: Card, remark: str = "") -> Plan:
    days = card.run.project.settings.defer_days
    until = (date.fromisoformat(clock.today()) + timedelta(days)).isoformat()
    record = replace(record_of(card.candidate, Action.DEFERRED, remark), until=until)
    kept = " Your draft is kept." if card.edits.draft else ""
    meaning = f"It comes back on {until}, even if its source file is gone by then.{kept}"
    return Plan("Defer this note?", f"Deferred until {until}.", record, (), (meaning,))


def dismiss(card: Card, remark: str = "") -> Plan:
    meaning = "It is never asked again. No doc is written, so agents may still raise the idea."
    memory = card.run.memory
    doc = memory.doc_of(memory.history.current_decision(card.candidate.lead))
    if doc and doc.is_live:  # its note was brought back
        meaning = f"It is never asked again. {doc.id} stays; the Memory view (3) retracts it."
    record = record_of(card.candidate, Action.DISMISSED, remark)
    return Plan("Dismiss this note?", "Dismissed.", record, (), (meaning,))


def split(card: Card, cut: int) -> Plan:
    """Cut the card's one note in two; or, with a cut of 0, take its folded notes apart."""
    record = replace(record_of(card.candidate, Action.SPLIT), cut=cut)
    return Plan("Split this card?", "Split. Each part has its own card.", record)


def doc_text(card: Card, doc_id: str, draft: Draft, status: str) -> str:
    """The whole doc: from the template, or as the user finished it by hand."""
    fields = new_docs.all_fields(doc_id, draft, status, clock.stamp())
    by_hand = card.edits.markdown if card.edits.keep_credentials else mask(card.edits.markdown)
    if by_hand:
        written = parse_doc(by_hand, "", draft.doc_type)
        if written.doc_type is draft.doc_type:
            text = doc_edits.with_draft(by_hand, doc_edits.as_draft(written), draft)
            text = doc_edits.renumbered(text, written.id, doc_id)
            if unquoted := [note for note in card.quotes if fenced(note.full_text) not in text]:
                text = doc_edits.with_evidence(text, unquoted)  # folded in after the editing
            return splice(text, {key: fields[key] for key in ("status", "created_at")})
    return new_docs.render_doc(card.run.project, fields, draft, card.quotes)


def new_doc(
    card: Card, draft: Draft, status: str, replacing: Doc | None, drafted: Draft | None = None
) -> Plan:
    memory, project = card.run.memory, card.run.project
    is_tombstone = draft.is_tombstone
    drafted = drafted or card.drafted
    if card.edits.markdown:  # its sections are in the text alone
        drafted = replace(drafted, sections=draft.sections)
    edits = differences(drafted, draft)
    doc_id, retirement = memory.next_id(draft.doc_type), Retirement()
    if replacing:
        doc_id, draft, retirement = _in_place_of(memory, replacing, doc_id, draft)
    path = project.writable(new_docs.doc_path(project, doc_id, draft))
    created = Change(path, None, doc_text(card, doc_id, draft, status).encode())
    mark, effects = mark_of(memory, created, seen_whole=True), list(retirement.effects)
    entry = None if is_tombstone else card.entry
    if entry and card.drafted_entry:
        edits |= entry_differences(card.drafted_entry, entry)
        if status == "active":
            added = creation(entry, memory.entries, clock.today(), retirement.effects)
            mark, effects = replace(mark, entry=added[0].id), effects + added
        else:
            mark = replace(mark, pending_entry=entry.masked())
    if card.edits.markdown:
        edits["markdown"] = ("", "finished by hand")
    ref = card.candidate.lead.ref
    reason = ", ".join(filter(None, (status, ref and f"from {ref}", retirement.said)))
    record = replace(
        record_of(card.candidate, Action.REJECTED if is_tombstone else Action.PROMOTED, reason),
        docs=(mark, *retirement.marks),
        edits=edits,
        displaces=card.edits.displaces if is_tombstone == card.draft.is_tombstone else (),
        drafted_by_model=card.is_drafted_by_model and draft.doc_type is card.draft.doc_type,
        effects=explained(effects),
    )
    noun, meaning = ("a tombstone", "") if is_tombstone else _status_wording(project, status)
    consequences = (
        meaning,
        *_privacy_warnings(card),
        retirement.said and f"It {retirement.said}{'' if status == 'active' else ' at once'}.",
        *record.effects,
        _unedited_entry(card) if entry else "",
        *_of_replaced_lines(memory, record.displaces, draft),
        *(_rules_that_stay if is_tombstone else _rules_to_change)(card, replacing),
    )
    plan = Plan(
        f"Write {doc_id} as {noun}?",
        f"{doc_id} is now {noun}.",
        record,
        (
            created,
            *retirement.changes,
            *entry_changes(project, effects),
            *gitignore_changes(memory),
        ),
        tuple(filter(None, consequences)),
        new_ids=(doc_id, *retirement.new_ids),
        overrides=replacing.id if replacing else "",
        rule=rule_text(draft),
    )
    return unpublishing(memory, plan, [mark.path for mark in retirement.marks])


def gitignore_changes(memory: Memory) -> list[Change]:
    """Have git ignore the index and the summary, which conflict in merges. Offered once."""
    project = memory.project
    path = project.gitignore_path
    was_offered = any(project.label(path) in each.files for each in memory.history.decisions)
    if was_offered or not git.in_repository(project.root):
        return []
    derived = {project.label(each): each for each in (project.index_path, project.summary_path)}
    ignored = git.ignored(project.root, derived) or ()
    exposed = (each for name, each in derived.items() if name not in ignored)
    rules = [f"/{each.relative_to(path.parent).as_posix()}" for each in exposed]

    def edit(text: str) -> str:
        missing = [rule for rule in rules if rule not in text.split("\n")]
        return appended(text, "\n".join(["# Derived by curate.", *missing])) if missing else text

    change = edit_file(project, path, edit)
    return [change] if change.after not in (b"", change.before) else []


def _status_wording(project: Project, status: str) -> tuple[str, str]:
    if status == "active":
        return "an active rule", when_agents_see_it(project)
    return "a candidate", "It is recorded, but not binding until someone activates it."


def _in_place_of(
    memory: Memory, old: Doc, doc_id: str, draft: Draft
) -> tuple[str, Draft, Retirement]:
    """The id and the draft of a doc that takes over from `old`, and what becomes of that one."""
    if not old.is_tombstone and not draft.is_tombstone:
        paths = draft.affects_paths or old.affects_paths
        draft = replace(draft, affects_paths=paths, domain=draft.domain or old.domain)
    others = tuple(link for link in draft.links if link.id != old.id)
    if old.home is Home.SHARED and old.doc_type is draft.doc_type:
        # The local root wins a clash of ids.
        override = Retirement(said=f"overrides the shared {old.id} in this project")
        return old.id, replace(draft, links=others), override
    if old.home is not Home.SHAKTRA:
        draft = replace(draft, links=(Link(old.id, "supersedes"), *others))
    return doc_id, draft, supersession(memory, old, doc_id)


def _privacy_warnings(card: Card) -> list[str]:
    if any(is_outside(note.path) for note in card.quotes):
        return ["The whole note leaves your own folder for the repository."]
    # A tool's working files are ignored as a matter of course, and not to keep them private.
    is_private, project = card.run.recorder.privacy.is_private, card.run.project
    ignored = [note.path for note in card.quotes if not note.volatile and is_private(note.path)]
    is_shared = ignored and not is_private(project.label(project.memory_dir / "any.md"))
    return [f"git ignores {ignored[0]}, but the doc quotes the whole note."] if is_shared else []


def _unedited_entry(card: Card) -> str:
    is_reworded = card.edits.draft and card.draft.summary != card.drafted.summary
    is_behind = is_reworded and card.entry == card.drafted_entry
    return "Shaktra's agents read the entry, which keeps the note's wording." if is_behind else ""


def _of_replaced_lines(memory: Memory, keys: tuple[str, ...], draft: Draft) -> Iterator[str]:
    lines = [line for line in memory.rules if keys and line.source and line.key in keys]
    if not lines:
        return
    first, *others = lines
    also = f" The same goes for {', '.join(each.id for each in others)}." if others else ""
    yield f"{first.id} stays in force until you remove it, as with `curate tidy`.{also}"
    is_unscoped = not (draft.affects_paths or draft.is_tombstone)
    if is_unscoped and all(each.affects_paths for each in lines):
        scope = ", ".join(first.affects_paths)
        yield f"It holds only for {scope}, and this rule for the whole project."
        yield "To give the rule a scope, go back to the card and press e."


def _rules_to_change(card: Card, replacing: Doc | None) -> list[str]:
    displaced = card.edits.displaces
    said = [
        f"{line.id} may say otherwise; if so, change it there yourself."
        for match in card.matches
        if match.doc.home is Home.RULES and match.relation is Relation.CONFLICT
        for line in card.run.memory.copies_of(match.doc)
        if not (line.source and line.key in displaced)  # tidy offers only those with a source
    ]
    if card.doubted and card.doubted.doc != replacing:
        said.append(f"{card.doubted.doc.id} may say otherwise, and stays.")
    return said


def _rules_that_stay(card: Card, replacing: Doc | None) -> list[str]:
    return [
        f"{doc.id} seems to ask for what you reject, and stays in force."
        for match in card.flagged
        if match.relation is Relation.DUPLICATE and match.doc != replacing
        if card.would_reject(match.doc)
        for doc in card.run.memory.copies_of(match.doc)
    ]


def _move_entry(card: Card) -> Plan:
    if not (effects := card.effects):
        raise CurateError("the entry that this note is about cannot be changed any more")
    record = replace(record_of(card.candidate, Action.UPDATED), effects=explained(effects))
    changes, said = tuple(entry_changes(card.run.project, effects)), record.effects
    return Plan(f"Update {effects[0].id}?", f"{said[0]}.", record, changes, said)
