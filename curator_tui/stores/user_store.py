"""What is one person's, in their state directory: kept notes, unsaved edits, a judge's answers."""

import json
from collections.abc import Container, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from curator_tui.errors import CurateError, UnreadableError
from curator_tui.files import read_bytes, write_atomically
from curator_tui.project import Project
from curator_tui.stores.lock import folder_lock
from curator_tui.stores.serial import from_json, to_json

PRIVATE = 0o600
_SUFFIX = ".v1.jsonl"
_T = TypeVar("_T")


class UserStore(Generic[_T]):
    """Values by key, one JSON line each, so that a damaged line costs only itself.

    The format's version is in the file's name, so no release overwrites another's.
    """

    def __init__(self, project: Project, name: str, shape: type[_T]) -> None:
        self._path: Path = project.state_dir / f"{name}{_SUFFIX}"
        self._shape = shape

    @classmethod
    def all_like(cls, project: Project, pattern: str, shape: type[_T]) -> list["UserStore[_T]"]:
        files = project.state_dir.glob(f"{pattern}{_SUFFIX}")
        return [cls(project, file.name.removesuffix(_SUFFIX), shape) for file in files]

    def read(self, leave_out: Container[str] = (), lacking: str = "") -> dict[str, _T]:
        """All the values, or only those stored without the field `lacking`."""
        values = {}
        for key, line in self._lines().items():
            if key not in leave_out and not (lacking and f'"{lacking}":' in line):
                with suppress(ValueError):
                    values[key] = from_json(line, self._shape)
        return values

    def update(self, values: Mapping[str, _T | None]) -> None:
        """Store these values, and drop the keys that map to None."""
        if not values:
            return
        try:
            with folder_lock(self._path.parent, in_repository=False):
                before = self._lines()
                lines = before | {key: to_json(value) for key, value in values.items()}
                kept = {key: line for key, line in lines.items() if line != "null"}
                if kept != before:
                    text = "".join(f"[{json.dumps(key)},{line}]\n" for key, line in kept.items())
                    write_atomically(self._path, text.encode(), PRIVATE)
        except OSError as error:
            raise CurateError(f"{self._path} cannot be written: {error.strerror}") from error

    def clear(self) -> None:
        self.update(dict.fromkeys(self._lines()))

    def _lines(self) -> dict[str, str]:
        try:
            data = read_bytes(self._path, limit=None) or b""
        except UnreadableError:
            return {}
        pairs = (line[2:-1].partition('",') for line in data.decode("utf-8", "replace").split("\n"))
        return {key: value for key, _, value in pairs if value}
