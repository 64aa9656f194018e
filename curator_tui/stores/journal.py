"""The journal: one JSON Lines file per run, which only grows."""

import json
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from curator_tui.errors import UnreadableError
from curator_tui.files import Stamp, names_in, read_bytes, stamp
from curator_tui.model.notes import Problem
from curator_tui.model.plan import Change
from curator_tui.model.records import JOURNAL_VERSION, Record
from curator_tui.project import Project
from curator_tui.stores.serial import from_json, to_json

_LINE_START = f'{{"v":{JOURNAL_VERSION},'


class _File(NamedTuple):
    stamp: Stamp
    records: list[Record]
    problems: list[Problem]


class Journal:
    """Every run's records. Each file is parsed again only when it has changed."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._files: dict[str, _File] = {}
        self._unlisted: list[Problem] = []

    @property
    def records(self) -> list[Record]:
        """All records in order of time, each once although a merge may have copied it."""
        unique = {each.id: each for file in self._files.values() for each in file.records}
        return sorted(unique.values(), key=lambda record: record.at)

    @property
    def problems(self) -> list[Problem]:
        return self._unlisted + [each for file in self._files.values() for each in file.problems]

    def path(self, run: str) -> Path:
        return self._project.journal_dir / f"{run}.jsonl"

    def refresh(self) -> None:
        """Catch up with the disk."""
        folder = self._project.journal_dir
        self._unlisted = []
        try:
            names = [name for name in names_in(folder) if name.endswith(".jsonl")]
        except UnreadableError as error:
            names, self._unlisted = [], [Problem.of(self._project.label(folder), error)]
        known, self._files = self._files, {}
        for name in names:
            now = stamp(folder / name)
            is_same = name in known and known[name].stamp == now
            self._files[name] = known[name] if is_same else _File(now, *self._read(folder / name))

    def appending(self, run: str, records: Sequence[Record]) -> Change:
        path = self._project.writable(self.path(run))
        before = read_bytes(path, limit=None)
        joint = b"\n" if before and not before.endswith(b"\n") else b""
        lines = "".join(_LINE_START + to_json(each).removeprefix("{") + "\n" for each in records)
        return Change(path, before, (before or b"") + joint + lines.encode())

    def appended(self, run: str, records: Sequence[Record]) -> None:
        """Take in what we have just written, without parsing the whole file again."""
        path = self.path(run)
        _, known, problems = self._files.get(path.name, (None, [], []))
        self._files[path.name] = _File(stamp(path), [*known, *records], problems)

    def _read(self, path: Path) -> tuple[list[Record], list[Problem]]:
        label = self._project.label(path)
        try:
            lines = (read_bytes(path, limit=None) or b"").removeprefix(BOM_UTF8).split(b"\n")
        except UnreadableError as error:
            return [], [Problem.of(label, error)]
        records, problems = [], []
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    records.append(_record(line))
            except UnreadableError as error:
                return [], [Problem(label, number, str(error))]
            except (ValueError, RecursionError):
                is_marker = line[:4] in (b"<<<<", b"====", b">>>>", b"||||")
                cause = "the marker of a merge conflict" if is_marker else "damaged"
                message = f"this line is {cause}, and was skipped"
                problems.append(Problem(label, number, message, is_error=is_marker))
        return records, problems


def _record(line: bytes) -> Record:
    if not line.startswith(_LINE_START.encode()):
        data = json.loads(line)
        version = data.get("v") if isinstance(data, dict) else None
        if isinstance(version, int) and version > JOURNAL_VERSION:
            raise UnreadableError(
                f"a newer curate wrote this journal (version {version}), so it is left alone;"
                " upgrade, or its notes will be asked again"
            )
    record = from_json(line, Record)
    if not (record.id and record.run and record.at):
        raise ValueError("a record without its id, run or time")
    return record
