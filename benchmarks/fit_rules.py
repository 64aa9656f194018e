"""Fits the weights that rank a note's sentences: a softmax over them, with a ridge penalty."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from benchmarks.labelled import Repository, held
from curator_tui.triage.rules.ranking import Traits, traits_of
from curator_tui.triage.rules.sentences import sentences_of

PENALTY = 1.0
FEWEST_REPOSITORIES = 8  # a trait gets a weight only if this many have it


class Example(NamedTuple):
    repository: str
    sentences: list[Traits]
    is_rule: list[bool]


def examples_in(repository: Repository) -> list[Example]:
    found = []
    for label in repository.labels:
        if label.phrases and (note := repository.note_of(label)):
            rows = list(traits_of(sentences_of(note)))
            counts = [held(label, sentence.text) for sentence, _ in rows]
            if any(counts):
                is_rule = [count == max(counts) for count in counts]
                found.append(Example(repository.name, [traits for _, traits in rows], is_rule))
    return found


def fit(examples: Sequence[Example]) -> dict[str, float]:
    users = defaultdict(set)
    for example in examples:
        for name in {name for row in example.sentences for name, value in row.items() if value}:
            users[name].add(example.repository)
    columns = DictVectorizer()
    matrix = columns.fit_transform(
        {
            name: float(value)
            for name, value in row.items()
            if len(users[name]) >= FEWEST_REPOSITORIES
        }
        for example in examples
        for row in example.sentences
    )
    is_rule = np.concatenate([example.is_rule for example in examples])
    note = np.repeat(np.arange(len(examples)), [len(example.is_rule) for example in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights)
        total, right = np.bincount(note, odds), np.bincount(note, odds * is_rule)
        slope = matrix.T @ (odds / total[note] - odds * is_rule / right[note])
        return np.log(
            total / right
        ).sum() + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x
    weights = zip(columns.feature_names_, best.round(2).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) >= 0.03}
