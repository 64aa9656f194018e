"""The labels of `labels/`, joined to the text that they point to. See README.md beside this."""

import json
import re
import subprocess
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from curator_tui.model.judgement import Filter, Grade
from curator_tui.model.notes import Note
from curator_tui.project import Project
from curator_tui.project.settings import Settings
from curator_tui.sources import read_sources

LABELS = Path(__file__).with_name("labels")
FITTED = ("core", "more")
FOLDS = 8


class Place(NamedTuple):
    path: str
    first: int
    last: int


class Label(NamedTuple):
    place: Place
    verdict: str  # keep, junk or unsure
    phrases: list[str]  # those that carry a keep's rule


class Pair(NamedTuple):
    one: Place
    other: Place
    relation: str
    found_by: list[str]  # reading, flag or both; or sample, of the near ones


class Judged(NamedTuple):
    use: str  # "tune" or "check"
    grades: dict[str, tuple[int, dict[Filter, Grade]]]  # by candidate, its worth and its verdicts


def plain(text: str) -> str:
    """Case, code marks, emphasis and spacing do not count."""
    return " ".join(re.sub(r"[`*]", "", text).replace("’", "'").lower().split())


def fold_of(repository: str) -> int:
    return zlib.crc32(repository.encode()) % FOLDS


@dataclass
class Repository:
    name: str
    group: str
    folder: Path
    files: dict[str, int]  # how many notes each holds
    rows: list
    pairs: list[Pair]

    def lines(self, path: str) -> list[str]:
        file = self.folder / path
        return file.read_text("utf-8", "replace").split("\n") if file.is_file() else []

    @cached_property
    def labels(self) -> list[Label]:
        found = []
        for path, first, last, verdict, spans in self.rows:
            text = plain(" ".join(self.lines(path)[first - 1 : last]))
            phrases = [text[start : start + length] for start, length in spans]
            found.append(Label(Place(path, first, last), verdict, phrases))
        return found

    @cached_property
    def notes(self) -> list[Note]:
        paths = [self.folder / path for path, count in self.files.items() if count]
        return read_sources(Project(self.folder, self.folder, Settings()), paths).notes

    def place_of(self, note: Note) -> Place:
        lines, last = self.lines(note.path), note.line - 1
        at = last
        for text in filter(None, map(str.strip, note.text.split("\n"))):
            ahead = range(at, min(len(lines), at + 40))
            if (found := next((n for n in ahead if text in lines[n]), None)) is not None:
                last, at = found, found + 1
        return Place(note.path, note.line, last + 1)

    @cached_property
    def _places(self) -> list[Place]:
        return [self.place_of(note) for note in self.notes]

    def notes_at(self, place: Place) -> list[Note]:
        pairs = zip(self.notes, self._places, strict=True)
        return [note for note, own in pairs if overlap(own, place)]

    def note_of(self, label: Label) -> Note | None:
        """The note that holds most of the label's rule."""
        notes = self.notes_at(label.place)
        return max(notes, key=lambda note: held(label, note.full_text), default=None)


def overlap(one: Place, other: Place) -> bool:
    return one.path == other.path and one.first <= other.last and other.first <= one.last


def held(label: Label, text: str) -> int:
    return sum(phrase in plain(text) for phrase in label.phrases)


@cache
def doc_types() -> dict[tuple[str, str, int], list[str]]:
    """By repository, path and first line, the types that a reader would sign for a note."""
    rows = map(json.loads, (LABELS / "types.jsonl").read_text("utf-8").splitlines())
    return {(row["repo"], path, line): types for row in rows for path, line, types in row["notes"]}


@cache
def judged() -> dict[str, Judged]:
    """By repository, what a blind judge made of its labelled notes."""
    rows = map(json.loads, (LABELS / "judge.jsonl").read_text("utf-8").splitlines())
    return {
        row["repo"]: Judged(row["use"], {key: _graded(*it) for key, it in row["grades"].items()})
        for row in rows
    }


def _graded(worth: int, initials: str) -> tuple[int, dict[Filter, Grade]]:
    grades = (grade for initial in initials for grade in Grade if grade.startswith(initial))
    return worth, dict(zip(Filter, grades, strict=True))


def repositories(clones: Path, groups: tuple[str, ...] = FITTED) -> Iterator[Repository]:
    for group in groups:
        for row in map(json.loads, (LABELS / f"{group}.jsonl").read_text("utf-8").splitlines()):
            folder = clones.resolve() / row["repo"].replace("/", "+")
            head = subprocess.run(["git", "-C", folder, "rev-parse", "HEAD"], capture_output=True)
            if head.stdout.decode().strip() != row["commit"]:
                raise SystemExit(f"{folder} must be a checkout of {row['repo']} at {row['commit']}")
            pairs = [Pair(Place(*one), Place(*other), *rest) for one, other, *rest in row["pairs"]]
            yield Repository(row["repo"], group, folder, row["files"], row["notes"], pairs)
