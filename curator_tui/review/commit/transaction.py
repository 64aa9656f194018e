"""Writing several files so that they land together or not at all.

An intent, saved first in the user's state directory, holds every file's bytes before and after.
The journal is replaced last, and that is the moment of commitment: whoever finds an intent looks
its record up in the journal, and so knows whether to finish or to roll back.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from curator_tui import files
from curator_tui.errors import CurateError, UnreadableError
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.stores.intents import Intent, intent_path, load_intent, save_intent, undo_path


def write(
    project: Project, intent: Intent, journal: bytes, undoable: Sequence[Change] | None
) -> None:
    """Call with the memory lock held. On failure nothing has changed, and the error says why."""
    current = project.state_dir
    changes = (*intent.changes, Change(intent.journal, None, journal))
    try:
        save_intent(project, intent_path(project), intent)
        if undoable is not None:
            copy = replace(intent, changes=tuple(undoable))
            save_intent(project, undo_path(project, intent.record_id), copy)
        for change in changes:
            current = change.path
            if change.path.exists() and not os.access(change.path, os.W_OK):
                raise PermissionError(0, "it is read-only")
            if change.after is not None:
                files.stage(change.path, change.after)
        for change in intent.changes:
            current = change.path
            _put_in_place(change)
        for current in {change.path.parent for change in intent.changes}:
            files.sync_folder(current)
        current = intent.journal
        _put_in_place(changes[-1])
    except OSError as error:
        outcome = "Nothing was changed."
        try:
            _roll_back(project, intent)
        except (OSError, UnreadableError):
            outcome = "The next start will roll it back."
        cause = f"{project.label(current)} cannot be written: {error.strerror or error}"
        raise CurateError(f"{cause}. {outcome}") from error
    with suppress(OSError):  # it has landed; an intent that stays behind is found to be finished
        files.sync_folder(intent.journal.parent)
        intent_path(project).unlink()


def recover(project: Project) -> str | None:
    """Under the memory lock, finish or roll back an interrupted write, and say which."""
    intent = load_intent(project, intent_path(project))
    if intent is None:
        return None
    try:
        if f'"id":"{intent.record_id}"'.encode() in (_content(intent.journal) or b""):
            intent_path(project).unlink()
            return f"Finished an interrupted write. {intent.description}"
        left = _roll_back(project, intent)
    except (OSError, UnreadableError) as error:
        raise CurateError(f"an interrupted write cannot be rolled back: {error}") from error
    kept = f" Changed since, and so left alone: {', '.join(left)}." if left else ""
    return f"Rolled back an interrupted write, so this did not happen: {intent.description}{kept}"


def _put_in_place(change: Change) -> None:
    if change.after is None:
        change.path.unlink(missing_ok=True)
    else:
        files.staging_path(change.path).replace(change.path)


def _roll_back(project: Project, intent: Intent) -> list[str]:
    """Restore every file, and return those that someone else has changed in the meantime."""
    left = []
    for path in (intent.journal, *(change.path for change in intent.changes)):
        if os.path.lexists(files.staging_path(path)):
            files.staging_path(path).unlink()
    for change in reversed(intent.changes):
        found = _content(change.path)
        if found == change.before:
            continue
        if found != change.after:
            left.append(project.label(change.path))
        elif change.before is None:
            change.path.unlink()
        else:
            files.write_atomically(change.path, change.before)
    for path in (undo_path(project, intent.record_id), intent_path(project)):
        if os.path.lexists(path):
            path.unlink()
    return left


def _content(path: Path) -> bytes | None:
    return files.read_bytes(path, limit=None)
