"""Prints how often an order is recommended as it stands, by whether its note endorses it.

    python -m benchmarks.quoted_orders

See README.md beside this file.
"""

import json
import os
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.labelled import LABELS
from curator_tui.project import open_project
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.run import Run
from curator_tui.text.identity import normal_words
from curator_tui.triage.english.negation import is_negated


def gives(line: str, order: str) -> bool:
    """Whether the line has the order with no "Never" or "Do not" before it."""
    before, found, _ = " ".join(normal_words(line)).partition(" ".join(normal_words(order)))
    return bool(found) and not is_negated(before.replace("n t ", " not "))


def is_recommended(order: str, text: str, root: Path) -> bool:
    (root / "lessons.md").write_text(f"# Lessons\n\n{text}\n", "utf-8")
    run = Run(open_project(root))
    drafts = [card.draft for each in run.queue if (card := Card(run, each)).recommended == "p"]
    return any(gives(line, order) for each in drafts for line in (each.title, each.summary))


def main() -> None:
    tally = defaultdict(list)
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as root:
        os.environ |= {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_STATE_HOME": home}
        for row in map(json.loads, (LABELS / "orders.jsonl").read_text("utf-8").splitlines()):
            kind = "endorsed" if row["endorsed"] else "turned down"
            tally[kind].append(is_recommended(row["order"], row["text"], Path(root)))
    for kind, results in sorted(tally.items()):
        print(f"{kind:12} recommended {sum(results)}/{len(results)}")


if __name__ == "__main__":
    main()
