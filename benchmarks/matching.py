"""Prints how well notes are matched to docs, and how fast.

    python benchmarks/matching.py CORPUS

CORPUS is a folder of JSON files, or has one named `match`. Each file is a project: its `docs`, and
`candidates` labelled `duplicate`, `conflict`, `rejected` (each with a `target`) or `new`.
"""

import argparse
import json
import random
import string
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from curator_tui.model.docs import Doc, DocType
from curator_tui.model.judgement import Relation
from curator_tui.triage.matching import Matcher, Tombstones, fold, relations

THRESHOLDS = [hundredths / 100 for hundredths in range(20, 41)]
FALSE_ALARM_AIM = 0.08  # a margin under the 10% that is allowed
COLUMNS = {
    "in top three": ("ranked", "known"),
    "flagged": ("flagged", "known"),
    "false alarms": ("false alarm", "new"),
    "conflict as dup.": ("conflict as duplicate", "conflict"),
    "dup. as conflict": ("duplicate as conflict", "duplicate"),
}


class Candidate(NamedTuple):
    text: str
    label: str
    target: str | None


class Project(NamedTuple):
    name: str
    docs: list[Doc]
    candidates: list[Candidate]


def read_project(path: Path) -> Project:
    data = json.loads(path.read_text(encoding="utf-8"))
    docs = [
        Doc(
            doc["id"],
            DocType(doc["doc_type"]),
            doc["title"],
            doc["summary"],
            doc["body"],
            keywords=tuple(doc["search_keywords"]),
        )
        for doc in data["docs"]
    ]
    candidates = [
        Candidate(f"{each['title']}\n{each['body']}", each["label"], each["target"])
        for each in data["candidates"]
    ]
    return Project(path.stem, docs, candidates)


def tally(projects: Iterable[Project], threshold: float) -> Counter[str]:
    counts: Counter[str] = Counter()
    with patch.object(relations, "FLAG_FROM", threshold):
        for project in projects:
            matcher = Matcher(project.docs)
            for text, label, target in project.candidates:
                found = {match.doc.id: match.relation for match in matcher.nearest(text)}
                counts[label] += 1
                if target is None:
                    counts["false alarm"] += set(found.values()) != {Relation.RELATED}
                    continue
                relation = found.get(target, Relation.RELATED)
                counts["known"] += 1
                counts["ranked"] += target in found
                counts["flagged"] += relation is not Relation.RELATED
                counts[f"{label} as {relation}"] += 1
    return counts


def lowest_safe_threshold(projects: Sequence[Project]) -> float:
    for threshold in THRESHOLDS:
        counts = tally(projects, threshold)
        if counts["false alarm"] <= FALSE_ALARM_AIM * counts["new"]:
            return threshold
    return THRESHOLDS[-1]


def print_quality(heading: str, rows: dict[str, Counter[str]]) -> None:
    print(f"\n{heading:28}", *(f"{column:>17}" for column in COLUMNS))
    for name, counts in {**rows, "overall": sum(rows.values(), Counter[str]())}.items():
        shares = (
            f"{counts[part]}/{counts[whole]} {counts[part] / (counts[whole] or 1):4.0%}"
            for part, whole in COLUMNS.values()
        )
        print(f"{name:28}", *(f"{share:>17}" for share in shares))


def invented_prose(seed: int) -> Callable[[int], str]:
    """Writes sentences from 20,000 made-up words, which are as unevenly used as real ones."""
    rng = random.Random(seed)
    words = [
        "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 9))) for _ in range(20_000)
    ]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return lambda length: " ".join(rng.choices(words, cum_weights=weights, k=length))


def print_speed(size: int) -> None:
    write = invented_prose(seed=size)
    docs = [
        Doc(f"ADR-{number}", DocType.DECISION, write(8), write(22), write(90))
        for number in range(size)
    ]
    notes = [f"{write(12)}\n{write(45)}" for _ in range(size // 5)]
    tombstones = Tombstones(
        Doc(f"REJ-{number}", DocType.REJECTED, write(6), keywords=(write(3), write(4)))
        for number in range(size // 5)
    )
    start = time.perf_counter()
    matcher = Matcher(docs)
    matcher.nearest(notes[0])
    times = {
        "build and first query": time.perf_counter() - start,
        "nearest, a note": seconds(lambda: list(map(matcher.nearest, notes))) / len(notes),
        "tombstones, a note": seconds(lambda: list(map(tombstones.hit, notes))) / len(notes),
        "fold": seconds(lambda: fold(notes)),
        "conflicts": seconds(matcher.conflicts),
    }
    print(f"\n{size:,} docs, {len(notes):,} notes and as many tombstones")
    for name, taken in times.items():
        print(f"{name:28}{1000 * taken:9.2f} ms")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures matching.")
    parser.add_argument("corpus", type=Path, help="a folder of labelled projects")
    corpus = parser.parse_args().corpus
    paths = sorted(corpus.glob("match/*.json")) or sorted(corpus.glob("*.json"))
    if not paths:
        parser.error(f"{corpus} holds no projects")
    for size in (1000, 10_000):  # first, while nothing is cached
        print_speed(size)

    projects = [read_project(path) for path in paths]
    shipped = {project.name: tally([project], relations.FLAG_FROM) for project in projects}
    print_quality(f"Shipped threshold ({relations.FLAG_FROM})", shipped)
    held_out = {}
    for project in projects:
        threshold = lowest_safe_threshold([other for other in projects if other is not project])
        held_out[f"{project.name} ({threshold})"] = tally([project], threshold)
    print_quality("Threshold from the others", held_out)


if __name__ == "__main__":
    main()
