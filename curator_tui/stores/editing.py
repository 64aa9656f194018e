"""Turning an edit of a file's text into a Change that keeps the way the file was saved."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from curator_tui.errors import UnreadableError, reading
from curator_tui.files import read_bytes
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.text.decoding import decode

_BARE_NAME = re.compile(r"[\w./-]{1,200}\.md")


def edit_file(
    project: Project,
    path: Path,
    edit: Callable[[str], str],
    errors: str = "strict",
    earlier: Iterable[Change] = (),
) -> Change:
    """The Change that `edit` makes to a file's text, which is "" if there is no such file.

    If one of the `earlier` Changes is to this file, the result takes it in.
    """
    real = project.writable(path)
    with reading(project.label(path)):
        data = read_bytes(real)
        base = next((each for each in earlier if each.path == real), Change(real, data, data))
        decoded = decode(base.after or b"")
        if _BARE_NAME.fullmatch(decoded.text) and os.path.lexists(real.parent / decoded.text):
            raise UnreadableError(f"it is a symlink to {decoded.text} that git checked out as text")
        return Change(real, base.before, decoded.rewrite(edit(decoded.text), errors))
