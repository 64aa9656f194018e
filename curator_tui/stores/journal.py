"""The journal: one JSON Lines file per run, which only grows."""

import json
from collections.abc import Sequence
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import names_in, read_bytes
from curator_tui.model.notes import Problem
from curator_tui.model.plan import Change
from curator_tui.model.records import JOURNAL_VERSION, Record
from curator_tui.project import Project
from curator_tui.stores.serial import from_json, to_json
from curator_tui.text.merge_conflicts import MERGE_CONFLICT


class Journal:
    """Every run's records. Each file is parsed again only when its size has changed."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._files: dict[str, tuple[int, list[Record], list[Problem]]] = {}
        self._unlisted: list[Problem] = []

    @property
    def records(self) -> list[Record]:
        """In the order in which they happened. A merge may have left one in two files."""
        unique = {each.id: each for _, records, _ in self._files.values() for each in records}
        return sorted(unique.values(), key=lambda record: record.at)

    @property
    def problems(self) -> list[Problem]:
        return self._unlisted + [each for _, _, found in self._files.values() for each in found]

    def path(self, run: str) -> Path:
        return self._project.journal_dir / f"{run}.jsonl"

    def refresh(self) -> bool:
        """Catch up with the disk, and say whether anything changed."""
        folder = self._project.journal_dir
        try:
            names = [name for name in names_in(folder) if name.endswith(".jsonl")]
        except UnreadableError as error:
            names, self._unlisted = [], [Problem(self._project.label(folder), None, str(error))]
        known, self._files = self._files, {}
        for name in names:
            size = _size(folder / name)
            is_same = name in known and known[name][0] == size
            self._files[name] = known[name] if is_same else (size, *self._read(folder / name))
        return known != self._files

    def appending(self, run: str, records: Sequence[Record]) -> Change:
        path = self._project.writable(self.path(run))
        before = read_bytes(path, limit=None)
        joint = b"\n" if before and not before.endswith(b"\n") else b""
        lines = "".join(f'{{"v":{JOURNAL_VERSION},{to_json(each)[1:]}\n' for each in records)
        return Change(path, before, (before or b"") + joint + lines.encode())

    def appended(self, run: str, records: Sequence[Record]) -> None:
        """Take in what we have just written, without parsing the whole file again."""
        path = self.path(run)
        _, known, problems = self._files.get(path.name, (0, [], []))
        self._files[path.name] = (_size(path), [*known, *records], problems)

    def _read(self, path: Path) -> tuple[list[Record], list[Problem]]:
        label = self._project.label(path)
        try:
            lines = (read_bytes(path, limit=None) or b"").removeprefix(b"\xef\xbb\xbf").split(b"\n")
        except UnreadableError as error:
            return [], [Problem(label, None, str(error))]
        records, problems = [], []
        for number, line in enumerate(lines, 1):
            try:
                records += [_record(line)] if line.strip() else []
            except UnreadableError as error:
                return [], [Problem(label, number, str(error))]
            except (ValueError, RecursionError):
                is_marker = line[:4] in (b"<<<<", b"====", b">>>>", b"||||")
                cause = f"the marker of {MERGE_CONFLICT}" if is_marker else "damaged"
                problems.append(Problem(label, number, f"this line is {cause}, and was skipped"))
        return records, problems


def _record(line: bytes) -> Record:
    if not line.startswith(b'{"v":%d,' % JOURNAL_VERSION):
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


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return -1
