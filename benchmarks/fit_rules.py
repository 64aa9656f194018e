"""Fits the weights that choose a sentence, a summary and a title: a softmax with a penalty."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from benchmarks.labelled import LABELS, Label, Repository, held
from curator_tui.triage.drafting.title import titles
from curator_tui.triage.rules import rules_with
from curator_tui.triage.rules.options import Traits, Weights
from curator_tui.triage.rules.ranking import traits_of
from curator_tui.triage.rules.sentences import sentences_of

PENALTY = 1.5
FEWEST_REPOSITORIES = 8  # a trait gets a weight only if this many have it


class Example(NamedTuple):
    repository: str
    options: list[Traits]
    is_right: list[bool]


def sentence_examples(repository: Repository) -> Iterator[Example]:
    for label in repository.labels:
        if label.phrases and (note := repository.note_of(label)):
            rows = list(traits_of(sentences_of(note)))
            counts = [held(label, sentence.text) for sentence, _ in rows]
            if any(counts):
                is_right = [count == max(counts) for count in counts]
                yield Example(repository.name, [traits for _, traits in rows], is_right)


def wording_examples(repository: Repository, part: str, weights: Weights) -> Iterator[Example]:
    """For a `part`, "summary" or "title": what a reader would sign, and what holds the rule."""
    for label in repository.labels:
        note = repository.note_of(label) if label.place in _graded(repository.name) else None
        for rule in rules_with(weights, note.masked())[:1] if note else ():
            offered = (
                titles(rule) if part == "title" else {s.text: s.traits for s in rule.summaries}
            )
            verdicts = {text: is_signed(repository, label, part, text) for text in offered}
            graded = {text: verdict for text, verdict in verdicts.items() if verdict is not None}
            holding = [(held(label, text), verdict) for text, verdict in graded.items()]
            for worth in ([*graded.values()], holding):
                if len(set(worth)) > 1:
                    is_right = [each == max(worth) for each in worth]
                    yield Example(repository.name, [offered[text] for text in graded], is_right)


def is_signed(repository: Repository, label: Label, part: str, text: str) -> bool | None:
    """None if the reader never saw this wording."""
    signed, refused = _graded(repository.name).get(label.place, {}).get(part, ([], []))
    key = zlib.crc32(text.encode())
    return key in signed if key in signed + refused else None


@cache
def _graded(repository: str) -> Mapping[tuple[str, int, int], dict]:
    rows = map(json.loads, (LABELS / "wordings.jsonl").read_text("utf-8").splitlines())
    return {tuple(row["place"]): row for row in rows if row["repo"] == repository}


def fit(examples: Sequence[Example]) -> dict[str, float]:
    users = defaultdict(set)
    for example in examples:
        for name in {name for row in example.options for name, value in row.items() if value}:
            users[name].add(example.repository)
    columns = DictVectorizer()
    matrix = columns.fit_transform(
        {
            name: float(value)
            for name, value in row.items()
            if len(users[name]) >= FEWEST_REPOSITORIES
        }
        for example in examples
        for row in example.options
    )
    is_right = np.concatenate([example.is_right for example in examples])
    note = np.repeat(np.arange(len(examples)), [len(example.is_right) for example in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights)
        total, right = np.bincount(note, odds), np.bincount(note, odds * is_right)
        slope = matrix.T @ (odds / total[note] - odds * is_right / right[note])
        return np.log(
            total / right
        ).sum() + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    weights = zip(columns.feature_names_, best.round(2).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) >= 0.03}
