"""Shaktra's observations, and the handoffs of its stories."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text
from curator_tui.model.docs import DocType
from curator_tui.model.entries import HANDOFF_DECISION, HANDOFF_DEVIATION, OBSERVATION_TYPES
from curator_tui.model.notes import Hints, Note, Observation, Problem, Story
from curator_tui.project import Project
from curator_tui.sources.base import Empty, Found, Source, SourceFile, globbing
from curator_tui.text.decoding import encodable
from curator_tui.text.yaml_repair import parse_leniently, read_list
from curator_tui.text.yaml_tree import Node

_RELATIONSHIPS = ("reinforce", "weaken", "contradict")
_SEVERITIES = {"CRITICAL": "P0", "BLOCKER": "P0", "HIGH": "P1", "MEDIUM": "P2", "LOW": "P3"}
_CAPTURED = re.compile(r"^memory_captured: *+[\"']?(?:true|yes)", re.IGNORECASE | re.MULTILINE)
_LATER_PHASES = ("review", "code-review", "adversarial-review")
_LAST_GATES = {"trivial": "code", "small": "code"}  # these tiers skip the quality phase
_SUFFIXES = (".yml", ".yaml")


def story_of(path: Path) -> str:
    """The story, incident or workflow that a file of Shaktra's belongs to."""
    is_in_its_folder = path.stem.lower() in (".observations", "handoff", "refactoring-handoff")
    return encodable(path.parent.name if is_in_its_folder else path.stem)


def _read_observations(file: SourceFile) -> Iterator[Found]:
    root, entries = read_list(file.text, "observations")
    story = story_of(file.path)
    incident = file.path.parent.parent.name == "incidents"
    if incident or root.get("memory_captured").text:
        yield Story(story, file.label, root.flag("memory_captured"), past_quality=True)
    for entry in entries:
        try:
            if isinstance(entry, UnreadableError):
                raise entry
            yield _observation(file, entry, story, incident=incident)
        except UnreadableError as error:
            yield Problem.of(file.label, error)
    if not entries:
        yield Empty()


def _observation(file: SourceFile, entry: Node, story: str, *, incident: bool) -> Note:
    text = entry.get("text").prose or entry.as_meant().prose
    if not text:
        raise UnreadableError("this observation has no `text`", entry.line)
    kind = re.sub(r"[_ ]", "-", entry.get("type").text.lower()) or "discovery"
    if kind not in OBSERVATION_TYPES:
        known = ", ".join(OBSERVATION_TYPES)
        raise UnreadableError(f"type {kind!r} is none of {known}", entry.get("type").line)
    severity = entry.get("severity").text.upper()
    said = entry.get("relationship").text.lower()
    observation = Observation(
        story=story,
        type=kind,
        importance=_importance(entry.get("importance")),
        severity=_SEVERITIES.get(severity, severity),
        resolved=entry.flag("resolved"),
        entry_id=entry.get("principle_id").text.upper(),
        relationship=next((name for name in _RELATIONSHIPS if said.startswith(name)), ""),
        incident=incident or kind == "incident-learning",
        from_review=entry.get("phase").text.lower() in _LATER_PHASES,
    )
    if kind == "consistency-check" and not (observation.entry_id and observation.relationship):
        message = "a check needs `principle_id`, and `relationship`: " + ", ".join(_RELATIONSHIPS)
        raise UnreadableError(message, entry.line)
    ref = entry.get("id").text.upper()
    note = Note(
        title="",
        text=text,
        path=file.label,
        line=entry.line,
        ref=f"{story}/{ref}" if ref else story,
        hints=Hints(tags=tuple(tag.lower() for tag in entry.get("tags").words)),
        observation=observation,
        volatile=True,
    )
    # One sentence may be a check on two entries; those are two notes.
    return note.known_by(story, observation.entry_id, observation.relationship, text)


def _importance(node: Node) -> int:
    number = re.fullmatch(r"(10|[0-9])(?:\.0)?(?: ?/ ?10)?", node.text or "5")
    if number is None:
        raise UnreadableError(f"importance is {node.text!r}; write 1 to 10", node.line)
    return int(number[1])


def _read_handoff(file: SourceFile) -> Iterator[Found]:
    story = story_of(file.path)
    try:
        root = parse_leniently(file.text)
        if not isinstance(root.value, dict):
            message = "expected keys such as `story_id` and `memory_captured`"
            raise UnreadableError(message, root.line)
    except UnreadableError as error:
        # Whether it is captured still has to be known, or its notes would count twice.
        yield Story(story, file.label, bool(_CAPTURED.search(file.text)), past_quality=False)
        yield Problem.of(file.label, error)
        return
    phases = {phase.lower() for phase in root.get("completed_phases").words}
    last_gate = _LAST_GATES.get(_tier(file, root), "quality")
    is_complete = root.get("current_phase").text.lower() == "complete"
    past_quality = is_complete or not phases.isdisjoint((last_gate, "quality", "verify"))
    yield Story(story, file.label, root.flag("memory_captured"), past_quality)
    yield from _decisions(file, story, root)
    yield from _deviations(file, story, root)


def _decisions(file: SourceFile, story: str, handoff: Node) -> Iterator[Found]:
    for entry in _listed(handoff.get("important_decisions")):
        title, summary = entry.get("title").prose, entry.get("summary").prose
        guidance = entry.get("guidance").sentences
        lines = [summary or entry.prose, *(f"- {line}" for line in guidance)]
        text = "\n".join(filter(None, lines))
        tags = entry.get("category").words + entry.get("categories").words
        hints = Hints(DocType.DECISION, summary, tags=tuple(map(str.lower, tags)))
        observation = Observation(story, HANDOFF_DECISION, guidance=guidance)
        if title or text:
            yield Note(title, text, file.label, entry.line, story, hints, observation=observation)
        else:
            yield Problem(file.label, entry.line, "this entry has no title or summary")


def _deviations(file: SourceFile, story: str, handoff: Node) -> Iterator[Found]:
    """What a story did otherwise than planned, and the steps of a refactoring that it took back."""
    hints, observation = Hints(DocType.LESSON), Observation(story, HANDOFF_DEVIATION)
    for entry in _listed(handoff.get("code_summary").get("deviations")):
        title, why = entry.get("change").prose, entry.get("justification").prose or entry.prose
        if title or why:
            own = Hints(DocType.LESSON, text_is_reason=bool(title and why))
            yield Note(title, why, file.label, entry.line, story, own, observation=observation)
        else:
            yield Problem(file.label, entry.line, "this entry has no change")
    for entry in _listed(handoff.get("transforms")):
        if entry.get("status").text.lower() == "reverted" and (why := entry.get("notes").prose):
            title = f"Reverted {entry.get('id').text} in {handoff.get('target').text}"
            yield Note(title, why, file.label, entry.line, story, hints, observation=observation)


def _tier(file: SourceFile, handoff: Node) -> str:
    """The story's tier, from its handoff or else from the story file beside its folder."""
    story = file.path.parent.with_name(f"{file.path.parent.name}.yml")
    with suppress(UnreadableError):
        tier = handoff.get("tier").text or parse_leniently(read_text(story).clean).get("tier").text
        return tier.lower()
    return ""


def _listed(node: Node) -> list[Node]:
    filled = (each.as_meant() for each in node.items or [node] if each.value)
    return [each for each in filled if each.text.lower().rstrip(".") not in ("none", "n/a")]


def _yaml_files(*places: str) -> Callable[[Project], list[Path]]:
    return globbing(*(f".shaktra/{place}{suffix}" for place in places for suffix in _SUFFIXES))


HANDOFFS = Source(
    where=".shaktra/stories/*/handoff.yml, .shaktra/refactoring/*/refactoring-handoff.yml",
    expects="a handoff",
    find=_yaml_files("stories/*/handoff", "refactoring/*/refactoring-handoff"),
    claims=lambda file: (
        file.path.suffix in _SUFFIXES
        and (file.path.stem.endswith("handoff") or "story_id:" in file.text.lower())
    ),
    read=_read_handoff,
)
OBSERVATIONS = Source(
    where=".shaktra/{stories,incidents,refactoring}/*/.observations.yml, .shaktra/observations/",
    expects="a list under `observations:`",
    find=_yaml_files(
        "stories/*/.observations",
        "incidents/*/.observations",
        "refactoring/*/.observations",
        "observations/*",
    ),
    claims=lambda file: file.path.suffix.lower() in _SUFFIXES,
    read=_read_observations,
)
