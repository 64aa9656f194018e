"""A Change as lines for a person to read, in the preview and in `publish --dry-run`."""

from curator_tui.model.plan import Change
from curator_tui.text.decoding import decode

GAP = "⋮"
_CONTEXT = 3
_MOST_ABOVE = 400  # characters; more would push the first change off the screen


def verb_for(change: Change) -> str:
    if change.before == change.after:
        return "as it is"
    return "new" if change.before is None else "removed" if change.after is None else "changed"


def diff_lines(change: Change) -> list[tuple[str, str]]:
    """Each line with its sign: `+`, `-`, a space, or `GAP`. A new or untouched file comes whole."""
    before, after = _lines(change.before), _lines(change.after)
    if change.before is None or change.before == change.after:
        return [("", line) for line in after]
    from rapidfuzz.distance import Indel  # difflib takes quadratic time on a YAML store

    lines: list[tuple[str, str]] = []
    old = new = 0  # how far each side has been told
    for same in Indel.opcodes(before, after).as_matching_blocks():
        lines += [("-", line) for line in before[old : same.a]]
        lines += [("+", line) for line in after[new : same.b]]
        old, new = same.a + same.size, same.b + same.size
        is_last = old == len(before) and new == len(after)
        lines += _context(before[same.a : old], is_first=not lines, is_last=is_last)
    return lines


def _context(same: list[str], *, is_first: bool, is_last: bool) -> list[tuple[str, str]]:
    """The lines of an unchanged run that stand next to a change."""
    lines = [(" ", line) for line in same]
    head, tail = lines[: 0 if is_first else _CONTEXT], lines[-_CONTEXT:]
    if is_last:
        return head
    while is_first and sum(len(line) for _, line in tail) > _MOST_ABOVE:
        del tail[0]
    return lines if len(lines) <= len(head) + len(tail) else [*head, (GAP, ""), *tail]


def _lines(data: bytes | None) -> list[str]:
    return decode(data).text.removesuffix("\n").split("\n") if data else []
