"""The errors that a user is meant to read. Anything else is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class CurateError(Exception):
    """Something could not be done; the message names the cause and, where known, the remedy."""


class UsageError(CurateError):
    """The command was called in a way that cannot work."""


class UnreadableError(CurateError):
    """A file cannot be understood, from `line` on if that is known."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class MergeConflictError(UnreadableError):
    """A merge has left a file half done."""


class StalePlanError(CurateError):
    """A file changed after the preview, so the Plan has to be made and shown again."""


class TooLongError(CurateError):
    """A request or its answer did not fit a model's context, where a shorter one may."""


@contextmanager
def reading(label: str) -> Iterator[None]:
    """Put the file and the line before the message of an `UnreadableError`."""
    try:
        yield
    except UnreadableError as error:
        place = f"{label}:{error.line}" if error.line else label
        raise CurateError(f"{place}: {error}") from error
