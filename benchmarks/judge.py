"""Scores a judge's kept grades, with each least worth that could be shipped.

    python -m benchmarks.judge CLONES

See README.md beside this file.
"""

import argparse
import json
import os
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from benchmarks.labelled import FITTED, LABELS, repositories
from benchmarks.real import Triaged
from curator_tui.model.candidates import Candidate
from curator_tui.model.judgement import Filter, Grade, Verdict
from curator_tui.model.notes import State
from curator_tui.triage.filters.assessment import settled

_LEAST_WORTHS = (22, 25, 28, 30, 35)
_GRADES = {grade[0]: grade for grade in Grade}


def is_asked(candidate: Candidate, grades: Mapping[str, tuple[int, str]], least: int) -> bool:
    if candidate.id not in grades:
        return candidate.state is State.QUEUED
    worth, letters = grades[candidate.id]
    verdicts = {
        name: Verdict(_GRADES[letter], "") for name, letter in zip(Filter, letters, strict=True)
    }
    return not settled(verdicts, worth / 100, is_junk=worth < least).failed


def main() -> None:
    parser = argparse.ArgumentParser(description="Score a judge's kept grades.")
    parser.add_argument("clones", type=Path, help="a folder of checkouts, each named owner+name")
    clones = parser.parse_args().clones
    lines = (LABELS / "judge.jsonl").read_text("utf-8").splitlines()
    rows = {row["repo"]: row for row in map(json.loads, lines)}
    asked: Counter[tuple[str, int, str]] = Counter()
    labelled: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_STATE_HOME": home}
        for repository in repositories(clones, (*FITTED, "aside")):
            triaged, row = Triaged(repository), rows[repository.name]
            for label in repository.labels:
                labelled[row["use"], label.verdict] += 1
                for least in _LEAST_WORTHS:
                    asked[row["use"], least, label.verdict] += any(
                        is_asked(card.candidate, row["grades"], least)
                        for _, card in triaged.at(label.place)
                    )
    for use in ("tune", "check"):
        junk, keeps = labelled[use, "junk"], labelled[use, "keep"]
        for least in _LEAST_WORTHS:
            caught, spared = junk - asked[use, least, "junk"], asked[use, least, "keep"]
            print(f"{use:6}{least}: junk set aside {caught}/{junk}, keeps asked {spared}/{keeps}")


if __name__ == "__main__":
    main()
