"""Finishing a doc's Markdown in the user's own editor."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

from curator_tui.errors import CurateError, UnreadableError
from curator_tui.files import read_text, write_atomically
from curator_tui.review.plans.decisions import doc_text
from curator_tui.review.queue import forms
from curator_tui.review.queue.cards import Card
from curator_tui.review.reports.check import frontmatter_faults
from curator_tui.stores.doc_edits import as_draft
from curator_tui.stores.docs import parse_doc
from curator_tui.stores.user_store import PRIVATE
from curator_tui.text import frontmatter
from curator_tui.text.commands import split_command
from curator_tui.text.markdown import fenced
from curator_tui.text.yaml_repair import with_hashes_kept

_USUAL_EDITOR = "notepad" if sys.platform == "win32" else "vi"


def edit_externally(card: Card) -> None:
    """Run the editor, and take its result as the card's doc. A refused text waits for a retry."""
    path = card.editor_file
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or _USUAL_EDITOR
    is_a_retry = os.path.lexists(path)
    try:
        if not is_a_retry:
            text = doc_text(card, card.doc_id, card.draft, "active")
            write_atomically(path, text.encode(), PRIVATE)
        program, *arguments = split_command(editor)
        command = [shutil.which(program) or program, *arguments, str(path)]  # `code` is `code.cmd`
        status = subprocess.run(command, check=False).returncode
    except (OSError, ValueError) as error:
        if not is_a_retry and os.path.lexists(path):  # it would pass for a refused text
            path.unlink()
        raise CurateError(f"{editor} could not be run ({error}); set $EDITOR") from error
    try:
        if status:
            raise UnreadableError(f"{editor} ended with status {status}")
        _accept(card, read_text(path).text)
    except UnreadableError as error:
        raise CurateError(f"{error}. Your text is kept: e, then o, opens it again.") from error
    path.unlink(missing_ok=True)


def _accept(card: Card, text: str) -> None:
    doc = parse_doc(text, "", card.draft.doc_type)
    draft = as_draft(doc)
    values = {field.name: field.value for field in forms.fields_of(draft, None, is_new=False)}
    errors = forms.errors_in(values, card.draft, None, card.run.memory.facts)
    faults = [f"{name}: {error}" for name, error in errors.items()]
    found = frontmatter_faults(text, uses_devt=card.run.project.uses_devt)
    faults += [message for key, message, is_error in found if is_error or not key]
    meant = frontmatter.read(with_hashes_kept(frontmatter.block_of(text)))
    cut = (key for key in forms.LIMITS if meant.get(key) != doc.frontmatter.get(key))
    faults += [f"{key} would end at its #; quote the value" for key in cut]
    if any(fenced(note.full_text) not in text for note in card.quotes):
        faults.append("the recorded reasoning has to stay verbatim; put it back")
    if faults:
        raise UnreadableError(faults[0])
    card.run.edit(card.candidate, replace(card.edited(draft, card.edits.entry), markdown=text))
