"""Intents and undo copies: a write's bytes before and after, in the user's state directory."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

import msgspec

from curator_tui import files
from curator_tui.errors import CurateError, UnreadableError
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.stores.user_store import PRIVATE

INTERRUPTED = "a write was interrupted; the next `curate` finishes it or rolls it back"
_VERSION = 1
_StoredChanges = list[tuple[str, bytes | None, bytes | None]]  # msgspec spells bytes in base64


@dataclass(frozen=True)
class Intent:
    record_id: str
    description: str
    journal: Path
    changes: tuple[Change, ...]


def is_interrupted(project: Project) -> bool:
    return os.path.lexists(intent_path(project))


def undo_copy(project: Project, record_id: str) -> tuple[Change, ...] | None:
    """What a decision changed, if it was made by this user in this folder."""
    copy = load_intent(project, undo_path(project, record_id)) if record_id.isalnum() else None
    return copy.changes if copy else None


def intent_path(project: Project) -> Path:
    return project.state_dir / "intent.json"


def undo_path(project: Project, record_id: str) -> Path:
    return project.state_dir / "undo" / f"{record_id}.json"


def save_intent(project: Project, path: Path, intent: Intent) -> None:
    changes = [(_name(project, each.path), each.before, each.after) for each in intent.changes]
    data = {
        "v": _VERSION,
        "record": intent.record_id,
        "description": intent.description,
        "journal": str(intent.journal.relative_to(project.root)),
        "changes": msgspec.to_builtins(changes),
    }
    files.write_atomically(path, json.dumps(data).encode(), PRIVATE)
    files.sync_folder(path.parent)


def load_intent(project: Project, path: Path) -> Intent | None:
    try:
        content = files.read_bytes(path, limit=None)
        if content is None:
            return None
        data = json.loads(content)
        if data["v"] > _VERSION:
            raise CurateError(f"{path} was written by a newer curate; upgrade to go on")
        changes = tuple(
            Change(project.writable(project.root / name), before, after)
            for name, before, after in msgspec.convert(data["changes"], _StoredChanges)
        )
        return Intent(data["record"], data["description"], project.root / data["journal"], changes)
    except (ValueError, KeyError, TypeError, msgspec.ValidationError, UnreadableError) as error:
        raise CurateError(f"{path} is damaged; run `curate check`, then delete it") from error


def _name(project: Project, path: Path) -> str:
    return str(path.relative_to(project.root) if path.is_relative_to(project.root) else path)
