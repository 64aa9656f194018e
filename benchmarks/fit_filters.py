"""Fits the filters' weights: a logistic model, and the threshold that loses few good notes."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.labelled import FITTED, FOLDS, LABELS, Repository, fold_of
from curator_tui.model.judgement import Assessment, ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.triage.filters.assessment import assess_with
from curator_tui.triage.filters.features import phrases, traits
from curator_tui.triage.filters.scanned_note import ScannedNote
from curator_tui.triage.filters.scoring import Weights

KEEP_LOST = 0.025  # the aim is 4% at most; the rest is margin for repositories not seen
FEWEST_REPOSITORIES = 5  # a phrase gets a weight only if this many use it
COMMON_REPOSITORIES = 10
LOOSENESS = 0.3
PHRASE_SCALE = 3.5  # loosens the penalty on phrases, whose values are small
SMALLEST_WEIGHT = 0.15  # for a phrase; lighter ones are not worth shipping
WRITTEN_SHARE = 3  # they stand for the terse notes of devt and Shaktra, which are seldom public
# How much a note of each label counts as a good one, and how much as junk.
SHARES = {"keep": (1, 0), "junk": (0, 1), "unsure": (0.4, 0.3), "doubtful": (0.4, 0.3)}

_LIST_OR_HEADING_MARK = re.compile(r"^(?:#+|[-*+]|\d+[.)])\s+")


class Example(NamedTuple):
    note: Note
    label: str
    origin: str  # its repository
    group: str


def examples_in(repository: Repository) -> Iterator[Example]:
    for label in repository.labels:
        if (note := repository.note_of(label)) and not note.aside:
            yield Example(note, label.verdict, repository.name, repository.group)


def corpus_examples(corpus: Path) -> Iterator[Example]:
    """Those of `labels/filter.jsonl`, with their text from the corpus that it points into."""
    rows = map(json.loads, (corpus / "filter.jsonl").read_text("utf-8").splitlines())
    texts = {(row["repo"], row["path"], *row["lines"]): row["text"] for row in rows}
    for line in (LABELS / "filter.jsonl").read_text("utf-8").splitlines():
        name, _commit, *place, label = json.loads(line)
        title, _, body = _LIST_OR_HEADING_MARK.sub("", texts[name, *place].strip()).partition("\n")
        yield Example(Note(title, body), label, name, "filter")


def written_examples() -> Iterator[Example]:
    for path in sorted(LABELS.glob("match/*.json")):
        for each in json.loads(path.read_bytes())["candidates"]:
            yield Example(Note(each["title"], each["body"]), "keep", path.stem, "written")
    label = ""
    for number, line in enumerate((LABELS / "written.txt").read_text("utf-8").splitlines()):
        if line.startswith("["):
            label = line.strip("[]")
        elif line and label:
            title, _, body = line.partition(" / ")
            yield Example(Note(title, body), label, f"written {number % 2}", "written")


def widespread(uses: Iterable[tuple[str, Iterable[str]]], least: int) -> frozenset[str]:
    """The items that at least so many origins use."""
    origins = defaultdict(set)
    for origin, items in uses:
        for item in items:
            origins[item].add(origin)
    return frozenset(item for item, users in origins.items() if len(users) >= least)


def fit(examples: Sequence[Example]) -> Weights:
    """With a threshold of 0."""
    words = ((each.origin, ScannedNote(each.note, frozenset()).words) for each in examples)
    common = widespread(words, COMMON_REPOSITORIES)
    read = [
        (each, note) for each in examples if (note := ScannedNote(each.note, common)).is_english
    ]
    known = widespread(((each.origin, phrases(note)) for each, note in read), FEWEST_REPOSITORIES)
    rows, targets, shares = [], [], []
    for example, note in read:
        found = phrases(note)
        row = {f"trait:{name}": float(amount) for name, amount in traits(note).items()}
        row |= {
            f"phrase:{each}": PHRASE_SCALE / sqrt(len(found)) for each in found if each in known
        }
        for target, share in zip((1, 0), SHARES[example.label], strict=True):
            rows.append(row)
            targets.append(target)
            shares.append(share * (WRITTEN_SHARE if example.group == "written" else 1))
    columns = DictVectorizer()
    model = LogisticRegression(C=LOOSENESS, max_iter=1000)
    model.fit(columns.fit_transform(rows), targets, sample_weight=shares)
    of_traits, of_phrases = {}, {}
    for column, weight in zip(columns.feature_names_, model.coef_[0].tolist(), strict=True):
        kind, _, name = column.partition(":")
        if kind == "trait":
            of_traits[name] = round(weight, 3)
        elif abs(weight * PHRASE_SCALE) >= SMALLEST_WEIGHT:
            of_phrases[name] = round(weight * PHRASE_SCALE, 2)
    return Weights(0, round(float(model.intercept_[0]), 3), of_traits, of_phrases, common)


def fit_by_fold(examples: Sequence[Example]) -> list[Weights]:
    """Weights that each never saw one fold, with the highest threshold that spares good notes."""
    by_fold = [
        fit([each for each in examples if fold_of(each.origin) != fold]) for fold in range(FOLDS)
    ]
    good = [each for each in examples if each.label == "keep" and each.group in FITTED]
    for percent in range(50, 0, -1):
        trial = [weights._replace(threshold=percent / 100) for weights in by_fold]
        if sum(bool(out_of_fold(each, trial).failed) for each in good) <= KEEP_LOST * len(good):
            break
    return trial


def out_of_fold(example: Example, by_fold: Sequence[Weights]) -> Assessment:
    weights = by_fold[fold_of(example.origin)]
    return assess_with(weights, ScannedNote(example.note, weights.common), ProjectFacts())
