"""Measures the shipped filters on a labelled corpus.

    python -m benchmarks.filters CORPUS

CORPUS is a folder with `filter.jsonl` and `match/*.json`. On notes that the weights were fitted
to, these figures flatter them; `fit_filters` prints the ones validated by repository.
"""

import argparse
import json
import re
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from curator_tui.model.judgement import Assessment, ProjectFacts
from curator_tui.triage.filters import assess

_LIST_OR_HEADING_MARK = re.compile(r"^(?:#+|[-*+]|\d+[.)])\s+")


class Example(NamedTuple):
    text: str
    label: str  # keep, junk or doubtful; or rule, for a project's rule in a few plain words
    origin: str  # its repository or project
    fails: tuple[str, ...] = ()


def read_notes(path: Path) -> list[Example]:
    """The labelled notes of a JSON Lines file, each as a source would present it."""
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [
        Example(
            _LIST_OR_HEADING_MARK.sub("", row["text"].strip()),
            row["label"],
            row["repo"],
            tuple(row["fails"]),
        )
        for row in rows
    ]


def read_corpus(folder: Path) -> list[Example]:
    """The labelled notes, and the candidates of the matching corpus as examples of terse rules."""
    examples = read_notes(folder / "filter.jsonl")
    for path in sorted(folder.glob("match/*.json")):
        for candidate in json.loads(path.read_bytes())["candidates"]:
            examples.append(
                Example(f"{candidate['title']}\n{candidate['body']}", "rule", path.stem)
            )
    return examples


def report(examples: Sequence[Example], results: Sequence[Assessment]) -> None:
    pairs = list(zip(examples, results, strict=True))
    by_label = {
        label: [result for example, result in pairs if example.label == label]
        for label in ("junk", "keep", "doubtful", "rule")
    }
    for label, group in by_label.items():
        _print_share(f"{label} filtered", [bool(result.failed) for result in group])
    _print_share(
        "junk failed on a labelled filter",
        [
            not set(result.failed).isdisjoint(example.fails)
            for example, result in pairs
            if example.label == "junk" and result.failed
        ],
    )
    auc = statistics.mean(
        (keep.score > junk.score) + (keep.score == junk.score) / 2
        for keep in by_label["keep"]
        for junk in by_label["junk"]
    )
    print(f"{'AUC, keep against junk':34}{auc:6.3f}")


def _print_share(name: str, hits: Sequence[bool]) -> None:
    if hits:
        print(f"{name:34}{sum(hits) / len(hits):6.1%}  ({sum(hits)} of {len(hits)})")


def _milliseconds(text: str, facts: ProjectFacts) -> float:
    start = time.process_time()
    assess(text, facts)
    return 1000 * (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the shipped filters.")
    parser.add_argument("corpus", type=Path)
    examples = read_corpus(parser.parse_args().corpus)
    facts = ProjectFacts()
    report(examples, [assess(example.text, facts) for example in examples])
    times = [_milliseconds(example.text, facts) for example in examples if example.label != "rule"]
    print(f"{'time per note, median':34}{statistics.median(times):6.2f} ms")


if __name__ == "__main__":
    main()
