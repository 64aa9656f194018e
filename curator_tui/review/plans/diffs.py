"""A Change as lines for a person to read, in the preview and in `publish --dry-run`."""

from difflib import SequenceMatcher

from curator_tui.model.plan import Change
from curator_tui.text.decoding import decode

GAP = "⋮"
_CONTEXT = 3


def verb_for(change: Change) -> str:
    if change.before == change.after:
        return "as it is"
    return "new" if change.before is None else "removed" if change.after is None else "changed"


def diff_lines(change: Change) -> list[tuple[str, str]]:
    """Each line with its sign: `+`, `-`, a space, or `GAP`. A new or untouched file comes whole."""
    before, after = _lines(change.before), _lines(change.after)
    if change.before is None or change.before == change.after:
        return [("", line) for line in after]
    lines: list[tuple[str, str]] = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(_CONTEXT):
        lines += [(GAP, "")] if group[0][1] > 0 else []
        for kind, old_start, old_end, new_start, new_end in group:
            lines += [(" " if kind == "equal" else "-", line) for line in before[old_start:old_end]]
            lines += [("+", line) for line in after[new_start:new_end] if kind != "equal"]
    return lines


def _lines(data: bytes | None) -> list[str]:
    return decode(data).text.removesuffix("\n").split("\n") if data else []
