"""Scores a judge's kept grades, with each least worth that could be shipped.

    python -m benchmarks.judge CLONES

See README.md beside this file.
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.labelled import FITTED, Judged, judged, repositories
from benchmarks.real import Triaged
from curator_tui.judge.answer import by_worth
from curator_tui.model.candidates import Candidate
from curator_tui.model.judgement import Verdict
from curator_tui.model.notes import State

_LEAST_WORTHS = (22, 25, 28, 30, 35)


def is_asked(candidate: Candidate, judge: Judged, least: int) -> bool:
    if candidate.id not in judge.grades:
        return candidate.state is State.QUEUED
    worth, grades = judge.grades[candidate.id]
    verdicts = {name: Verdict(grade, "") for name, grade in grades.items()}
    return not by_worth(verdicts, worth, least).failed


def main() -> None:
    parser = argparse.ArgumentParser(description="Score a judge's kept grades.")
    parser.add_argument("clones", type=Path, help="a folder of checkouts, each named owner+name")
    clones = parser.parse_args().clones
    asked: Counter[tuple[str, int, str]] = Counter()
    labelled: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_STATE_HOME": home}
        for repository in repositories(clones, (*FITTED, "aside")):
            triaged, judge = Triaged(repository), judged()[repository.name]
            for label in repository.labels:
                labelled[judge.use, label.verdict] += 1
                for least in _LEAST_WORTHS:
                    asked[judge.use, least, label.verdict] += any(
                        is_asked(card.candidate, judge, least)
                        for _, card in triaged.at(label.place)
                    )
    for use in ("tune", "check"):
        junk, keeps = labelled[use, "junk"], labelled[use, "keep"]
        for least in _LEAST_WORTHS:
            caught, spared = junk - asked[use, least, "junk"], asked[use, least, "keep"]
            print(f"{use:6}{least}: junk set aside {caught}/{junk}, keeps asked {spared}/{keeps}")


if __name__ == "__main__":
    main()
