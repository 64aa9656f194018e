"""`add`. A hook may call it often, so it loads no triage."""

import sys
import zlib
from argparse import Namespace

from curator_tui.cli.output import say, warn
from curator_tui.errors import UsageError
from curator_tui.files import read_bytes, write_atomically
from curator_tui.model.history import History
from curator_tui.model.notes import Note
from curator_tui.project import open_project
from curator_tui.sources.inbox import staged_form
from curator_tui.stores.journal import Journal
from curator_tui.stores.lock import folder_lock
from curator_tui.text.decoding import decode
from curator_tui.text.limits import MAX_NOTE_CHARACTERS


def add(arguments: Namespace) -> int:
    project = open_project(arguments.start)
    project.require_memory()
    typed = Note(_piped() if arguments.note == "-" else arguments.note, arguments.why.strip())
    if len(typed.full_text) > MAX_NOTE_CHARACTERS:
        raise UsageError(f"the note is over {MAX_NOTE_CHARACTERS:,} characters; shorten it")
    masked = typed.masked()
    note = Note(masked.title, masked.text)
    path = project.writable(project.inbox_dir / f"{note.id}.json")
    staged = staged_form(note)
    with folder_lock(path.parent):
        if read_bytes(path) not in (None, staged):  # an id takes `userId` for `userID`
            path = path.with_stem(f"{note.id}-{zlib.crc32(staged):08x}")
        write_atomically(path, staged)
    hidden = ", with a likely credential masked" if note.full_text != typed.full_text else ""
    say(f"Staged {note.id[:8]} for the next review{hidden}.")
    journal = Journal(project)
    journal.refresh()
    if (record := History(journal.records).current_decision(note)) and record.is_final:
        warn(f"It was {record.action} on {record.at[:10]}, so it is asked only in other words.")
    return 0


def _piped() -> str:
    if text := decode(sys.stdin.buffer.read()).clean.strip():
        return text
    raise UsageError("there is no note on stdin")
