"""Fits the weights that tell whether two texts give the same rule."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.labelled import LABELS, Place, Repository
from curator_tui.model.docs import Doc, DocType
from curator_tui.model.notes import Note
from curator_tui.project import Project
from curator_tui.project.settings import Settings
from curator_tui.stores.rules import read_rules
from curator_tui.triage.matching import Matcher
from curator_tui.triage.matching.likeness import traits_of
from curator_tui.triage.matching.subjects import Subject, subject_of

LOOSENESS = 3.0


class Example(NamedTuple):
    traits: dict[str, float]
    is_same: bool
    origin: str
    group: str


class Invented(NamedTuple):
    """A project of `labels/match/`: each note has a label, and a target unless it is new."""

    name: str
    docs: list[Doc]
    notes: list[tuple[Note, str, str | None]]


def invented_projects(folder: Path = LABELS / "match") -> Iterator[Invented]:
    for path in sorted(folder.glob("*.json")):
        data = json.loads(path.read_bytes())
        docs = [
            Doc(
                each["id"],
                DocType(each["doc_type"]),
                each["title"],
                each["summary"],
                each["body"],
                keywords=tuple(each["search_keywords"]),
            )
            for each in data["docs"]
        ]
        notes = [
            (Note(each["title"], each["body"]), each["label"], each["target"])
            for each in data["candidates"]
        ]
        yield Invented(path.stem, docs, notes)


def invented_examples() -> Iterator[Example]:
    """Each note with its two nearest docs. A conflict is on the same point, so counts as same."""
    for name, docs, notes in invented_projects():
        matcher = Matcher(docs)
        for note, _, target in notes:
            for match in matcher.nearest(note)[:2]:
                traits = traits_of(
                    subject_of(note), Subject.of_doc(match.doc), matcher.index.rarity
                )
                yield Example(traits, match.doc.id == target, name, "match")


def examples_in(repository: Repository) -> Iterator[Example]:
    docs, _ = read_rules(Project(repository.folder, repository.folder, Settings()))
    rules, waiting = Matcher(docs), Matcher(())
    for note in repository.notes:
        waiting.add(note)

    def sides(place: Place) -> list[tuple[Subject, Matcher]]:
        notes = [(subject_of(note), waiting) for note in repository.notes_at(place)]
        lines = (d for d in docs if d.path == place.path and place.first <= d.line <= place.last)
        return notes or [(Subject.of_doc(doc), rules) for doc in lines]

    for pair in (each for each in repository.pairs if each.relation != "conflict"):
        found = [
            traits_of(subject_of(note), other, matcher.index.rarity)
            for note in repository.notes_at(pair.one)
            for other, matcher in sides(pair.other)
            if other.doc.id != note.id
        ]
        if found:
            nearest = max(found, key=lambda traits: traits["closeness"])
            group = "reading" if "reading" in pair.found_by else pair.found_by[0]
            yield Example(nearest, pair.relation == "duplicate", repository.name, group)


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """Pairs found by reading are all true, so they count for little: they would raise the odds."""
    columns = DictVectorizer()
    rows = columns.fit_transform(
        {k: float(v) for k, v in each.traits.items() if k != "bias"} for each in examples
    )
    shares = [0.2 if each.group == "reading" else 1 for each in examples]
    model = LogisticRegression(C=LOOSENESS, max_iter=1000)
    model.fit(rows, [each.is_same for each in examples], sample_weight=shares)
    weights = dict(zip(columns.feature_names_, model.coef_[0].round(2).tolist(), strict=True))
    return {"bias": round(float(model.intercept_[0]), 2), **weights}
