"""Printing. Whatever goes to a terminal has its control characters made visible first."""

import errno
import json
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from textwrap import fill

from curator_tui.text.masking import mask
from curator_tui.text.visible import shortened, visible

_WIDTH_IN_A_PIPE = 160


def say(text: str = "") -> None:
    emit(visible(text))


def emit(text: str = "", end: str = "\n", *, flush: bool = False) -> None:
    """Print as it is. After `| head` has left, a command still does its work, and has a status."""
    try:
        print(text, end=end, flush=flush)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise
        abandon_stdout()


def say_wrapped(text: str, indent: str = "") -> None:
    """Print a sentence, wrapped between words for a terminal, and on one line for a pipe."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    hanging = f"{indent}  "
    say(fill(text, width, initial_indent=indent, subsequent_indent=hanging, break_on_hyphens=False))


def warn(text: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        print(visible(mask(text)), file=sys.stderr)


def warn_of(problems: Iterable[object]) -> None:
    for problem in problems:
        warn(f"problem: {problem}")


def abandon_stdout() -> None:
    """Discard further output once its reader is gone, so that the flush at exit is silent."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_json(data: object) -> None:
    # Indenting takes Python's slow encoder, and only a person needs it.
    emit(json.dumps(data, indent=2 if sys.stdout.isatty() else None))


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]], flexible: int = 1) -> None:
    """Aligned columns. The last `flexible` ones share what is left of the terminal's width."""
    from rich.cells import cell_len, set_cell_size

    def fitted(text: str, width: int) -> str:
        text = visible(shortened(text, width + 1))
        if cell_len(text) > width:
            return set_cell_size(text, width - 1) + "…"
        return set_cell_size(text, width)

    total = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_IN_A_PIPE
    table = [header, *rows]
    widths = [max(cell_len(row[column]) for row in table) for column in range(len(header))]
    room = total - sum(widths[:-flexible]) - 2 * (len(header) - 1)
    for column in range(len(header) - flexible, len(header)):
        is_last = column == len(header) - 1
        widths[column] = max(12, min(widths[column], room if is_last else room * 2 // 5))
        room -= widths[column]
    for row in table:
        say("  ".join(map(fitted, row, widths)).rstrip())
