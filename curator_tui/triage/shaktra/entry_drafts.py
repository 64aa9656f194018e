"""The fields of a new entry, from the notes' own words, and the limits that Shaktra sets them."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from curator_tui.model.docs import Draft
from curator_tui.model.entries import EntryDraft, EntryKind, Route
from curator_tui.model.notes import Note
from curator_tui.text.visible import one_line
from curator_tui.triage.drafting import rule_and_reason
from curator_tui.triage.english.grammar import gives_rule, is_order, words
from curator_tui.triage.english.prose import sentence_ends, shield
from curator_tui.triage.rules.shortening import as_sentence
from curator_tui.triage.rules.stating import joined

_BUILDERS = ("developer", "sw-engineer")
_REVIEWERS = ("developer", "sw-quality")
_ARCHITECTS = ("developer", "architect")
# Each category's roles, and the word stems that suggest it.
_CATEGORIES = {
    "correctness": (_BUILDERS, "wrong|incorrect|bug|round|time ?zone|pars|valid|duplicat"),
    "reliability": (_BUILDERS, "retr[yi]|timeout|deadlock|lock|crash|outage|idempot|out of memory"),
    "performance": (_BUILDERS, "slow|latency|cach|throughput|batch|memory"),
    "security": ((*_BUILDERS, "sw-quality"), "secur|auth|secret|inject|encrypt|password"),
    "maintainability": (_REVIEWERS, "refactor|readab|coupl|modul"),
    "testability": (_REVIEWERS, "test|fixture|mock|flak"),
    "consistency": ((*_BUILDERS, "architect"), "convention|consisten|naming|canonical"),
    "observability": (_ARCHITECTS, "logg|logs|metric|trac(?:e|ing)|alert"),
    "scalability": (_ARCHITECTS, "scal(?:e|ing|ab)|shard|partition"),
    "compatibility": (("developer",), "compatib|browser|legacy"),
    "accessibility": (("developer",), "accessib|screen reader|aria-"),
    "usability": (("developer",), "usab|confus"),
    "cost": (("developer",), "cost|bill"),
    "compliance": (("developer",), "complian|gdpr|licen[cs]|audit"),
}
_WORKFLOWS = ("tdd", "review", "analysis", "bugfix", "tpm", "pm", "general")
_SEVERITIES = ("P0", "P1", "P2", "P3")
_LENGTHS = {"text": (20, 500), "summary": (20, 500), "title": (10, 100)}
_COUNTS = {"categories": (1, 3), "guidance": (1, 5), "applies_to": (1, 7)}
_CHOICES = {"categories": tuple(_CATEGORIES), "applies_to": _WORKFLOWS, "severity": _SEVERITIES}
# In "Calling X inside Y held row locks", the approach ends where its outcome begins.
_OUTCOME = re.compile(
    r"(?<=\S )(?:held|ran|put|left|broke|lost|made|took|sent|hid|led|caused|(?:dead)?locked"
    r"|blocked|dropped|crashed|failed|stopped|corrupted|leaked|exhausted|raised|returned)\b"
)
_SHORTEST_APPROACH = 12  # characters
_JOINT = re.compile(r"(?:,? (?:which|that|and|so|it))* $")
_FIRMLY = re.compile(r"(?i)(?:always|never|do not|don['’]t) ")
_ANECDOTE = re.compile(r"\b(?:this (?:story|time)|we|I)\b", re.IGNORECASE)
_LEANS_BACK = re.compile(r"\w+ (?:it|them)\b")


def most_general_first(notes: Sequence[Note]) -> list[Note]:
    """Put the notes that tell of one story last, as they make a poor draft of a pattern."""
    return sorted(notes, key=lambda note: bool(_ANECDOTE.search(note.full_text)))


def draft_entry(route: Route, notes: Sequence[Note], draft: Draft) -> EntryDraft:
    observations = [note.observation for note in notes if note.observation]
    lead = next(note for note in most_general_first(notes) if note.observation)
    whole = _within(one_line(". ".join(filter(None, (lead.title.rstrip("."), lead.text)))), draft)
    rule, reason = (one_line(part) for part in rule_and_reason(lead))
    tags = tuple(dict.fromkeys(one_line(tag) for note in notes for tag in note.hints.tags))
    categories = _categories(whole, tags)
    stands_alone = rule if rule and not _LEANS_BACK.match(rule) else draft.summary
    guidance = _guidance(max((each.guidance for each in observations), key=len)) or (stands_alone,)
    fields: dict[str, str | tuple[str, ...]]
    match route.kind:
        case EntryKind.PRINCIPLE:
            fields = {"text": whole, "categories": categories, "guidance": guidance, "tags": tags}
        case EntryKind.PROCEDURE:
            workflows = tuple(tag for tag in tags if tag in _WORKFLOWS) or ("general",)
            fields = {"text": whole, "tags": tags, "applies_to": workflows}
        case EntryKind.ANTI_PATTERN:
            severities = [each.severity for each in observations if each.severity in _SEVERITIES]
            approach, mode, advice = _failure(whole, rule, reason)
            fields = {
                "failed_approach": approach,
                "failure_mode": mode,
                "severity": min(severities, default="P2"),
                "recommended_approach": advice,
                "trigger_patterns": tags or categories,
                "tags": tags or categories,
            }
        case EntryKind.DECISION:
            titles = (one_line(lead.title), draft.title, draft.summary)
            fields = {
                "title": next((t for t in titles if not field_error("title", t)), draft.title),
                "summary": _within(one_line(lead.hints.summary) or whole, draft),
                "categories": categories,
                "guidance": guidance,
            }
        case EntryKind.LESSON if lead.title and lead.text:
            change = one_line(lead.title)
            has_own_order = is_order(rule) and not is_order(change)
            action = joined(change, rule) if has_own_order else change
            fields = {"insight": one_line(lead.text), "action": action}
        case EntryKind.LESSON:
            fields = {"insight": reason or whole, "action": stands_alone}
    count = len({note.id for note in notes})
    return EntryDraft(route.kind, fields, observations[0].story, count, route.incident)


def roles_for(draft: EntryDraft) -> tuple[str, ...]:
    if draft.kind is EntryKind.PROCEDURE:
        return ("sdm",)
    categories = draft.fields.get("categories") or _categories(
        f"{draft.fields.get('failed_approach')} {draft.fields.get('failure_mode')}",
        tuple(draft.fields.get("tags", ())),
    )
    known = (_CATEGORIES[name][0] for name in categories if name in _CATEGORIES)
    return tuple(dict.fromkeys(role for roles in known for role in roles))


def field_error(name: str, value: str | tuple[str, ...]) -> str | None:
    """Why Shaktra's schema would not take this value, or None."""
    items = (value,) if isinstance(value, str) else value
    if name in _CHOICES and (odd := [item for item in items if item not in _CHOICES[name]]):
        return f"{odd[0]!r} is none of {', '.join(_CHOICES[name])}"
    low, high = _LENGTHS.get(name) or _COUNTS.get(name) or (int(name != "tags"), 10_000)
    if low <= len(value) <= high:
        return None
    unit = "characters" if isinstance(value, str) else "items"
    return f"give {low} to {high} {unit}" if value else "it cannot be empty"


def _failure(whole: str, rule: str, reason: str) -> tuple[str, str, str]:
    """What failed, how, and what to do. The note's order never stands as the thing to avoid."""
    semicolons = (seam.end() for seam in re.finditer("; ", shield(whole)))
    ends = sorted((*sentence_ends(whole), *semicolons))
    opening, *rest = (as_sentence(whole[a:b]) for a, b in pairwise((0, *ends, len(whole))))
    # "Cache keys leaked" opens like an order, but goes on to its outcome.
    outcome = _OUTCOME.search(opening.partition(" because ")[0], _SHORTEST_APPROACH)
    if rule and (_FIRMLY.match(opening) or (not outcome and _asks(opening))):
        ignored = f"Not following this: {rule}"
        return ignored, reason or ignored, rule
    approach = _JOINT.sub("", opening[: outcome.start()]) if outcome else opening
    mode = f"It {opening[outcome.start() :]}" if outcome else opening
    story = (each for each in rest if not gives_rule(each))
    remedy = " ".join(filter(gives_rule, rest))
    return approach, " ".join((mode, *story)), remedy or f"Avoid this: {approach}"


def _asks(sentence: str) -> bool:
    return is_order(sentence) or not {"must", "should"}.isdisjoint(words(sentence))


def _guidance(lines: Sequence[str]) -> tuple[str, ...]:
    """Shaktra takes only so many lines, so the last holds the rest."""
    last = _COUNTS["guidance"][1] - 1
    rest = [reduce(joined, lines[last:])] if lines[last:] else []
    return tuple(map(one_line, (*lines[:last], *rest)))


def _categories(text: str, tags: tuple[str, ...]) -> tuple[str, ...]:
    named = tuple(tag for tag in tags if tag in _CATEGORIES)
    said = " ".join((text, *tags)).lower()
    guessed = (
        name for name, (_, stems) in _CATEGORIES.items() if re.search(rf"\b(?:{stems})", said)
    )
    return named[:3] or tuple(guessed)[:2] or ("correctness",)


def _within(text: str, draft: Draft) -> str:
    return text if len(text) <= _LENGTHS["text"][1] else draft.summary
