"""Prints how well notes are matched to docs in invented projects.

    python -m benchmarks.matching [FOLDER]

Each JSON file of the folder is a project: its `docs`, and `candidates` labelled `duplicate`,
`conflict`, `rejected` (each with a `target`) or `new`. The default is `labels/match`.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from benchmarks.fit_likeness import invented_projects
from benchmarks.labelled import LABELS
from curator_tui.model.judgement import Relation
from curator_tui.triage.matching import Matcher


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure matching on invented projects.")
    parser.add_argument("folder", type=Path, nargs="?", default=LABELS / "match")
    tally = defaultdict(list)
    for _, docs, notes in invented_projects(parser.parse_args().folder):
        matcher = Matcher(docs)
        for note, label, target in notes:
            found = {match.doc.id: match for match in matcher.nearest(note)}
            if target is None:
                tally["false alarms"].append(any(each.is_flagged for each in found.values()))
                continue
            relation = found[target].relation if target in found else Relation.RELATED
            tally["in the top three"].append(target in found)
            tally["shown on the card"].append(target in found and found[target].is_near)
            tally["flagged"].append(relation is not Relation.RELATED)
            if label != "rejected":
                other = "conflict" if label == "duplicate" else "duplicate"
                tally[f"a {label} called a {other}"].append(relation == other)
                is_doubted = target in found and bool(found[target].doubt)
                outcomes = {
                    "flagged as such": relation == label,
                    "warned of": is_doubted and relation is Relation.RELATED,
                    "recommended to merge": not is_doubted and relation is Relation.DUPLICATE,
                }
                for outcome, happened in outcomes.items():
                    tally[f"a {label} {outcome}"].append(happened)
    for name, results in sorted(tally.items()):
        print(f"{name:36}{sum(results):4}/{len(results):<4}{sum(results) / len(results):5.0%}")


if __name__ == "__main__":
    main()
