"""The arithmetic of an approval: exactly which entries change, to what, and why."""

from collections.abc import Sequence
from decimal import Decimal

from curator_tui.model.entries import Effect, Entries, Entry, EntryDraft, EntryKind, Move, Route
from curator_tui.text.yaml_splice import Value, decimal_text
from curator_tui.triage.shaktra.entry_drafts import roles_for

_PAST = {Move.REINFORCE: "reinforced", Move.WEAKEN: "weakened", Move.CONTRADICT: "contradicted"}


def creation(
    draft: EntryDraft, entries: Entries, today: str, retiring: Sequence[Effect] = ()
) -> list[Effect]:
    """The new entry, then those that it pushes over the cap."""
    kind = draft.kind
    entry_id = _next_id(kind, entries)
    confidence, explanation = None, f"new {kind}"
    if kind.has_confidence:
        start = entries.numbers.confidence_start
        confidence = _clamped(start * _multiplier(entries, incident=draft.incident))
        explanation += f" at {decimal_text(confidence)}"
        if draft.incident:
            explanation += (
                f" ({decimal_text(start)} x {decimal_text(_multiplier(entries, incident=True))})"
            )
    replaces = next((each.id for each in retiring if each.kind is kind), "")
    values = _values(entry_id, draft, confidence, today, replaces)
    created = Effect(kind, entry_id, Move.CREATE, confidence, explanation, values)
    retired = {each.id for each in retiring}
    staying = [entry for entry in entries.active(kind) if entry.id not in retired]
    return [created, *_over_the_cap(created, staying, entries)]


def movement(route: Route, entries: Entries, today: str, *, times: int = 1) -> list[Effect]:
    """What reinforcing, weakening, contradicting or merging does to the route's target."""
    entry = entries.get(route.target)
    if entry is None or entry.confidence is None:
        return []
    if absorbed := entries.get(route.absorbs):
        return _merger(entry, absorbed)
    numbers = entries.numbers
    step = {
        Move.REINFORCE: numbers.confidence_reinforce,
        Move.WEAKEN: -numbers.confidence_weaken,
        Move.CONTRADICT: -numbers.confidence_contradict,
    }[route.move]
    change = times * step * _multiplier(entries, incident=route.incident)
    after = _clamped(entry.confidence + change)
    explanation = f"{_PAST[route.move]}, {decimal_text(entry.confidence)} to {decimal_text(after)}"
    if route.incident:
        explanation += (
            f" (an incident counts x {decimal_text(numbers.incident_confidence_multiplier)})"
        )
    values: dict[str, Value] = {"confidence": after}
    if route.move is Move.REINFORCE and entry.kind is not EntryKind.ANTI_PATTERN:
        values |= {"source_count": entry.source_count + times, "last_reinforced": today}
    threshold = decimal_text(numbers.confidence_archive)
    if after >= numbers.confidence_archive:
        if route.move is not Move.REINFORCE:
            explanation += f", not below {threshold}: stays active"
        return [Effect(entry.kind, entry.id, route.move, after, explanation, values)]
    explanation += f", below {threshold}: archived"
    return [
        Effect(entry.kind, entry.id, route.move, after, explanation, values),
        Effect(entry.kind, entry.id, Move.ARCHIVE, after, "", {"status": "archived"}),
    ]


def retirement(entry: Entry, *, superseded: bool) -> Effect:
    """Take an entry out of use, with the status that its file allows."""
    if entry.kind is EntryKind.LESSON:
        return Effect(entry.kind, entry.id, Move.ARCHIVE, None, "moved to lessons-archive.yml")
    is_superseded = entry.kind is EntryKind.DECISION or (
        superseded and entry.kind is EntryKind.PRINCIPLE
    )
    status = "superseded" if is_superseded else "archived"
    return Effect(entry.kind, entry.id, Move.ARCHIVE, entry.confidence, status, {"status": status})


def _merger(kept: Entry, absorbed: Entry) -> list[Effect]:
    count = kept.source_count + absorbed.source_count
    explanation = f"stays at {decimal_text(kept.confidence or Decimal(0))}"
    values: dict[str, Value] = {}
    if kept.kind is not EntryKind.ANTI_PATTERN:
        explanation += f", with {kept.source_count} + {absorbed.source_count} = {count} sources"
        values["source_count"] = count
    gone = f"archived, merged into {kept.id}"
    return [
        Effect(kept.kind, kept.id, Move.REINFORCE, kept.confidence, explanation, values),
        Effect(
            kept.kind, absorbed.id, Move.ARCHIVE, absorbed.confidence, gone, {"status": "archived"}
        ),
    ]


def _over_the_cap(created: Effect, staying: list[Entry], entries: Entries) -> list[Effect]:
    kind = created.kind
    if kind is EntryKind.DECISION:
        return []
    cap = int(getattr(entries.numbers, f"max_{kind.key}"))
    excess = max(0, len(staying) + 1 - cap)
    if kind is EntryKind.LESSON:
        oldest = sorted(staying, key=lambda entry: entry.node.get("date").text)[:excess]
        why = f"moved to lessons-archive.yml, the oldest over the cap of {cap}"
        return [Effect(kind, entry.id, Move.ARCHIVE, None, why) for entry in oldest]
    rated = [(entry.confidence, entry.id) for entry in staying] + [(created.confidence, created.id)]
    known = [(confidence, entry_id) for confidence, entry_id in rated if confidence is not None]
    return [
        Effect(
            kind,
            entry_id,
            Move.ARCHIVE,
            confidence,
            f"archived, the lowest ({decimal_text(confidence)}) over the cap of {cap}",
            {"status": "archived"},
        )
        for confidence, entry_id in sorted(known, key=lambda pair: pair[0])[:excess]
    ]


def _values(
    entry_id: str, draft: EntryDraft, confidence: Decimal | None, today: str, replaces: str
) -> dict[str, Value]:
    if draft.kind is EntryKind.LESSON:
        return {"id": entry_id, "date": today, "source": draft.source, **draft.fields}
    may_supersede = draft.kind in (EntryKind.PRINCIPLE, EntryKind.DECISION)
    status = {"status": "active"} | ({"supersedes": replaces} if replaces and may_supersede else {})
    if confidence is None:
        return {
            "id": entry_id,
            "story_id": draft.source,
            **draft.fields,
            **status,
            "created": today,
        }
    listed = ("tags", "applies_to")
    return {
        "id": entry_id,
        **{name: value for name, value in draft.fields.items() if name not in listed},
        "confidence": confidence,
        **({} if draft.kind is EntryKind.ANTI_PATTERN else {"source_count": draft.source_count}),
        **{name: draft.fields[name] for name in listed if name in draft.fields},
        "roles": roles_for(draft),
        "scope": "project",
        **status,
        "source": draft.source,
        "created": today,
    }


def _next_id(kind: EntryKind, entries: Entries) -> str:
    ids = (*(entry.id for entry in entries.all), *entries.archived_ids)
    digits = [each.removeprefix(f"{kind.prefix}-") for each in ids]
    highest = max((int(each) for each in digits if each.isdecimal() and len(each) < 12), default=0)
    return f"{kind.prefix}-{highest + 1:03d}"


def _multiplier(entries: Entries, *, incident: bool) -> Decimal:
    return entries.numbers.incident_confidence_multiplier if incident else Decimal(1)


def _clamped(confidence: Decimal) -> Decimal:
    return min(max(confidence, Decimal(0)), Decimal(1))
