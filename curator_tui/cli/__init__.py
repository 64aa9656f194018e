"""The `curate` command. Each subcommand is imported only when called, for a quick start."""

import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from curator_tui.cli.output import emit, warn
from curator_tui.cli.parser import build_parser
from curator_tui.errors import CurateError, UsageError

_INTERRUPTED = 130


def entry_point() -> int:
    gc.disable()  # start-up only allocates; the app turns collection back on once it is loaded
    status = main()
    gc.freeze()  # or Python would walk every doc once more on its way out
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0 done, 1 failed, 2 wrong usage."""
    # A hook may have closed any of them.
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the C locale would otherwise refuse a note
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = build_parser().parse_args(argv)
    module, _, function = arguments.command.partition(":")
    try:
        status: int = getattr(import_module(f"curator_tui.cli.{module}"), function)(arguments)
        emit(end="", flush=True)
    except CurateError as error:
        warn(f"curate: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        warn(f"curate: {error.filename or 'a file'}: {error.strerror}")
        return 1
    return status
