"""Fits the filters' weights, and prints their figures validated by repository.

    python -m benchmarks.fit_filters CORPUS [EXTRA.jsonl ...] [--write]

Extra files have the shape of the corpus's `filter.jsonl`. They are fitted to, but the figures
are for the corpus alone. Needs the `bench` extra.
"""

import argparse
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-untyped]
from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]

from benchmarks.filters import Example, read_corpus, read_notes, report
from curator_tui.model.judgement import Assessment, ProjectFacts
from curator_tui.triage.filters.assessment import assess_with
from curator_tui.triage.filters.features import phrases, traits
from curator_tui.triage.filters.reading import Reading
from curator_tui.triage.filters.scoring import WEIGHTS_FILE, Logistic, Weights

FOLDS = 10
KEEP_LOST = 0.02  # the aim is 5% at most; the rest is margin for repositories not seen
MIN_ORIGINS = 4  # a phrase gets a weight only if this many repositories use it
COMMON_ORIGINS = 6
PHRASE_SCALE = 3.5  # loosens the penalty on phrases, whose values are small
SMALLEST_WEIGHT = 0.15  # for a phrase; lighter ones are not worth shipping

# How much a note of each label counts as a good one, and how much as junk.
WORTH_LABELS = {"keep": (1.0, 0.0), "junk": (0.0, 1.0), "doubtful": (0.4, 0.3)}
RULE_LABELS = {"rule": (1.5, 0.0), "keep": (1.0, 0.0), "junk": (0.0, 1.0)}


class Sample(NamedTuple):
    label: str
    origin: str
    is_terse: bool
    traits: dict[str, float]
    phrases: list[str]


def fold_of(origin: str) -> int:
    return zlib.crc32(origin.encode()) % FOLDS


def widespread(uses: Iterable[tuple[str, Iterable[str]]], least: int) -> frozenset[str]:
    """The items that at least so many origins use."""
    origins = defaultdict(set)
    for origin, items in uses:
        for item in items:
            origins[item].add(origin)
    return frozenset(item for item, users in origins.items() if len(users) >= least)


def fit_logistic(
    samples: Sequence[Sample], labels: dict[str, tuple[float, float]], looseness: float
) -> Logistic:
    samples = [sample for sample in samples if sample.label in labels]
    known = widespread(((sample.origin, sample.phrases) for sample in samples), MIN_ORIGINS)
    rows, targets, shares = [], [], []
    for sample in samples:
        value = PHRASE_SCALE / sqrt(len(sample.phrases))
        row = {f"trait:{name}": float(amount) for name, amount in sample.traits.items()}
        row |= {f"phrase:{phrase}": value for phrase in sample.phrases if phrase in known}
        for target, share in zip((1, 0), labels[sample.label], strict=True):
            if share:
                rows.append(row)
                targets.append(target)
                shares.append(share)
    columns = DictVectorizer()
    model = LogisticRegression(C=looseness, max_iter=1000)
    model.fit(columns.fit_transform(rows), targets, sample_weight=shares)

    trait_weights, phrase_weights = {}, {}
    for column, weight in zip(columns.feature_names_, model.coef_[0].tolist(), strict=True):
        kind, _, name = column.partition(":")
        if kind == "trait":
            trait_weights[name] = round(weight, 3)
        elif abs(weight * PHRASE_SCALE) >= SMALLEST_WEIGHT:
            phrase_weights[name] = round(weight * PHRASE_SCALE, 2)
    return Logistic(round(float(model.intercept_[0]), 3), trait_weights, phrase_weights)


def fit(examples: Sequence[Example]) -> Weights:
    """Both models, with a threshold of 0."""
    common = widespread(
        ((example.origin, Reading(example.text, frozenset()).words) for example in examples),
        COMMON_ORIGINS,
    )
    samples = [
        Sample(example.label, example.origin, note.is_terse, traits(note), phrases(note))
        for example in examples
        if (note := Reading(example.text, common)).is_english
    ]
    return Weights(
        worth=fit_logistic(samples, WORTH_LABELS, looseness=0.3),
        rule=fit_logistic([s for s in samples if s.is_terse], RULE_LABELS, looseness=1.0),
        threshold=0.0,
        common=common,
    )


def judge_out_of_fold(
    examples: Sequence[Example], by_fold: Sequence[Weights], threshold: float
) -> list[Assessment]:
    """Each example, judged by weights that never saw its repository."""
    trial = [weights._replace(threshold=threshold) for weights in by_fold]
    return [
        assess_with(trial[fold_of(example.origin)], example.text, ProjectFacts())
        for example in examples
    ]


def pick_threshold(examples: Sequence[Example], by_fold: Sequence[Weights]) -> float:
    """The highest that loses at most KEEP_LOST of the good notes, each judged out of fold."""
    good = [example for example in examples if example.label == "keep"]
    for percent in range(50, 0, -1):
        results = judge_out_of_fold(good, by_fold, percent / 100)
        if sum(bool(result.failed) for result in results) <= KEEP_LOST * len(good):
            return percent / 100
    return 0.0


def write(weights: Weights) -> None:
    stored = {
        "threshold": weights.threshold,
        "worth": weights.worth._asdict(),
        "rule": weights.rule._asdict(),
        "common": sorted(weights.common),
    }
    WEIGHTS_FILE.write_text(json.dumps(stored, ensure_ascii=False, indent=0) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit and validate the filters' weights.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("extra", type=Path, nargs="*")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments = parser.parse_args()

    corpus = read_corpus(arguments.corpus)
    examples = corpus + [example for path in arguments.extra for example in read_notes(path)]
    by_fold = [
        fit([example for example in examples if fold_of(example.origin) != fold])
        for fold in range(FOLDS)
    ]
    threshold = pick_threshold(corpus, by_fold)
    print(f"{'threshold':34}{threshold:6.2f}")
    report(corpus, judge_out_of_fold(corpus, by_fold, threshold))
    if arguments.write:
        write(fit(examples)._replace(threshold=threshold))


if __name__ == "__main__":
    main()
