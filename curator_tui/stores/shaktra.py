"""Shaktra's YAML memory: reading its entries and settings, and rendering changes to them."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from decimal import Decimal
from functools import partial
from pathlib import Path

from curator_tui.errors import CurateError, UnreadableError
from curator_tui.files import names_in, read_bytes, read_text
from curator_tui.model.entries import Effect, Entries, Entry, EntryKind, Move, Numbers, number
from curator_tui.model.notes import Problem, Story
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.stores.editing import edit_file
from curator_tui.text import yaml_splice
from curator_tui.text.merge_conflicts import conflict_free
from curator_tui.text.yaml_repair import parse_leniently
from curator_tui.text.yaml_tree import Node, parse

_ARCHIVE = "lessons-archive.yml"
_FILES = {kind.file_name: kind for kind in EntryKind} | {_ARCHIVE: EntryKind.LESSON}
_FLAG = "memory_captured"
_ESCAPED = "backslashreplace"  # every string we write is double-quoted, where YAML reads these


def read_entries(project: Project) -> tuple[Entries, list[Problem]]:
    if not os.path.lexists(project.shaktra_dir):
        return Entries(), []
    entries: list[Entry] = []
    archived: list[str] = []
    unreadable: set[EntryKind] = set()
    numbers, problems = _read_numbers(project)
    if problems:  # a guessed number would be written into the user's files
        unreadable.update(EntryKind)
    for name, kind in _FILES.items():
        path = _file(project, name)
        try:
            found = [Entry(kind, project.label(path), node) for node in _read_list(path, kind)]
        except UnreadableError as error:
            problems.append(Problem.of(project.label(path), error, "it is left alone"))
            unreadable.add(kind)
            continue
        problems += _faults(found)
        if name == _ARCHIVE:
            archived += [entry.id for entry in found]
        else:
            entries += [entry for entry in found if entry.id]
    generation = _generation(project)
    memory = Entries(generation, numbers, tuple(entries), tuple(archived), frozenset(unreadable))
    return memory, problems


def entry_changes(project: Project, effects: Sequence[Effect]) -> list[Change]:
    counts = any(effect.move is not Move.ARCHIVE for effect in effects)
    if counts and (problems := _read_numbers(project)[1]):  # a waiting note can be queued by hand
        raise CurateError(str(problems[0]))
    changes = []
    for kind in dict.fromkeys(effect.kind for effect in effects):
        own = [effect for effect in effects if effect.kind is kind]
        moved: list[str] = []
        edit = partial(_apply, effects=own, moved=moved)
        changes.append(edit_file(project, _file(project, kind.file_name), edit, _ESCAPED))
        if moved:
            edit = partial(_archive_lessons, lessons=moved)
            changes.insert(0, edit_file(project, _file(project, _ARCHIVE), edit, _ESCAPED))
    return changes


def capture_change(project: Project, story: Story) -> Change:
    """Set a story's `memory_captured`, and nothing else."""
    return edit_file(project, project.root / story.path, _captured)


def unchanged_observations(project: Project, story: Story) -> list[Change]:
    """Empty Changes that make the Plan stale if the story gains a note after the preview."""
    folder = (project.root / story.path).parent
    paths = [project.writable(folder / f".observations.{suffix}") for suffix in ("yml", "yaml")]
    contents = {path: read_bytes(path) for path in paths}
    return [Change(path, data, data) for path, data in contents.items()]


def _faults(entries: list[Entry]) -> Iterator[Problem]:
    seen = set()
    for entry in entries:
        if not entry.id:
            yield Problem(entry.path, entry.node.line, "this entry lacks an id")
        elif entry.id in seen:
            yield Problem(entry.path, entry.node.line, f"{entry.id} is used twice; renumber one")
        elif entry.kind.has_confidence and entry.confidence is None:
            yield Problem(entry.path, entry.node.line, "this entry lacks a number for confidence")
        seen.add(entry.id)


def _captured(text: str) -> str:
    try:
        root = parse(text)
    except UnreadableError:  # a slip that our reader mends; Shaktra's would stop at it anyway
        return _captured_by_line(text)
    if isinstance(root.value, list):
        text = yaml_splice.under_key(text, "observations")
    return yaml_splice.set_top_level(text, _FLAG, True)


def _captured_by_line(text: str) -> str:
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if line.lower().startswith(f"{_FLAG}:"):
            lines[index] = yaml_splice.set_top_level(line, _FLAG, True)
            return "\n".join(lines)
    return text.removesuffix("\n") + f"\n{_FLAG}: true\n"


def _apply(text: str, effects: Sequence[Effect], moved: list[str]) -> str:
    """Apply the effects to one file's text. Lessons that leave it are added to `moved`."""
    kind = effects[0].kind
    key = _top_key(parse(text), kind)
    if created := [effect.values for effect in effects if effect.move is Move.CREATE]:
        text = yaml_splice.append_entries(text, key, created)
    nodes = yaml_splice.entries_of(parse(text), key).items
    places = defaultdict(list)
    for index, node in enumerate(nodes):
        places[node.get("id").text.upper()].append(index)
    changes: dict[int, dict[str, yaml_splice.Value]] = defaultdict(dict)
    for effect in (each for each in effects if each.move is not Move.CREATE):
        if (count := len(places[effect.id])) != 1:
            raise UnreadableError(f"{count} entries have the id {effect.id}; mend that first")
        changes[places[effect.id][0]] |= effect.values
    if kind is EntryKind.LESSON:
        moved += (yaml_splice.entry_as_written(text, nodes[index]) for index in changes)
        return yaml_splice.remove_entries(text, key, changes)
    return yaml_splice.set_in_entries(text, key, changes)


def _archive_lessons(text: str, lessons: list[str]) -> str:
    return yaml_splice.append_written(text, _top_key(parse(text), EntryKind.LESSON), lessons)


def _file(project: Project, name: str, folder: str = "memory") -> Path:
    path = project.shaktra_dir / folder / name
    other = path.with_suffix(".yaml")
    return other if os.path.lexists(other) and not os.path.lexists(path) else path


def _top_key(root: Node, kind: EntryKind) -> str:
    """The key of the file's list. The archive's is not fixed, so any with the word will do."""
    if kind.key in root.keys:
        return kind.key
    return next((key for key in root.keys if kind.key in key), kind.key)


def _read_list(path: Path, kind: EntryKind) -> list[Node]:
    if path.name not in names_in(path.parent):
        return []
    root = parse(conflict_free(read_text(path).text))
    key = _top_key(root, kind)
    listed = root.get(key) if key in root.keys else root
    if listed.value and not isinstance(listed.value, list):
        raise UnreadableError(f"expected a list under `{kind.key}:`", listed.line)
    return listed.items


def _generation(project: Project) -> int:
    """2 for the Shaktra that keeps observations and confidences, 1 for the one before it."""
    present = {kind for kind in EntryKind if os.path.lexists(_file(project, kind.file_name))}
    if present:
        return 2 if any(kind.has_confidence for kind in present) else 1
    observed = map(project.shaktra_dir.glob, ("*/*/.observations.y*ml", "observations/*.y*ml"))
    return 2 if any(map(any, observed)) else 1


def _read_numbers(project: Project) -> tuple[Numbers, list[Problem]]:
    path = _file(project, "settings.yml", folder="")
    if not os.path.lexists(path):
        return Numbers(), []
    label = project.label(path)
    try:
        root = parse_leniently(read_text(path).text)
    except UnreadableError as error:
        return Numbers(), [Problem.of(label, error)]
    values: dict[str, Decimal] = {}
    problems = []
    places = (root.get("incident"), root.get("memory").get("incident"), root.get("memory"))
    for name in (each.name for each in fields(Numbers)):
        node = next((place.get(name) for place in places if place.get(name).value), None)
        if node is None:
            continue
        value = number(node.text)
        highest = 1 if name.startswith("confidence") else 10**6
        if value is None or not 0 <= value <= highest:
            message = f"{name} is {node.text!r}; write a number from 0 to {highest:,}"
            problems.append(Problem(label, node.line, message))
        else:
            values[name] = value
    return Numbers(**values), problems
