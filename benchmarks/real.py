"""Scores a whole triage, as `curate list` does it, on labelled public repositories.

    python -m benchmarks.real CLONES [GROUP ...]

The default group is `aside`, which no weight was fitted to. See README.md beside this file.
"""

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.labelled import (
    Label,
    Pair,
    Place,
    Repository,
    doc_types,
    held,
    judged,
    overlap,
    repositories,
)
from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc, DocType, Draft
from curator_tui.model.judgement import Grade, Relation
from curator_tui.model.notes import State
from curator_tui.project import open_project
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.gathering import Scope
from curator_tui.review.queue.run import Run, prepared_opinions
from curator_tui.triage.matching import Tombstones

Result = tuple[str, bool]


class Triaged:
    """Files that discovery misses are named, so that every later step is measured on them too."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        project = open_project(repository.folder)
        self.found = {note.path for note in Run(project).reading.notes}
        names = self.found | {path for path, count in repository.files.items() if count}
        run = Run(project, Scope(tuple(project.root / name for name in sorted(names))))
        cards = (Card(run, candidate) for candidate in run.candidates)
        self._quoted = [(repository.place_of(note), card) for card in cards for note in card.quotes]

    def at(self, place: Place) -> list[tuple[Place, Card]]:
        return [(own, card) for own, card in self._quoted if overlap(own, place)]

    def queued_at(self, place: Place) -> list[Card]:
        return [card for _, card in self.at(place) if card.candidate.state is State.QUEUED]

    def of_files(self) -> Iterator[Result]:
        for path, count in self.repository.files.items():
            if count:
                yield "files found", path in self.found
            else:
                yield "look-alikes left alone", not self.queued_at(Place(path, 0, 10**9))

    def of_note(self, label: Label) -> Iterator[Result]:
        hits, queued = self.at(label.place), self.queued_at(label.place)
        yield "notes cut whole", len(hits) == 1 and self._adds_no_prose(hits[0][0], label.place)
        yield from (each for _, card in hits[:1] for each in self._of_verdicts(card))
        if label.verdict == "junk":
            yield "junk set aside", not queued
        if label.verdict != "keep":
            return
        yield "keeps asked", bool(queued)
        cards = queued or [card for _, card in hits]
        card = max(cards, key=lambda card: held(label, card.quotes[0].full_text), default=None)
        is_right = bool(card) and held(label, card.draft.summary) == len(label.phrases)
        yield "summary holds the rule", is_right
        yield "title holds part of it", bool(card and held(label, card.draft.title))
        if types := doc_types().get((self.repository.name, *label.place[:2])):
            yield "type is right", bool(card) and card.draft.doc_type in types
        if card and card.recommended == "p":
            yield "right when p is recommended", is_right
        if queued:
            near = [other for other, _ in card.similar]
            yield "rejection hides no stray note", all(each in near for each in hidden_by(card))
            later = hidden_by(card, card.drafted_as(DocType.REJECTED))  # not narrowed by the queue
            yield "nor one that comes later", all(each in near for each in later)

    def of_pair(self, pair: Pair) -> Iterator[Result]:
        said = set(self._relations(pair.one, pair.other)) | set(
            self._relations(pair.other, pair.one)
        )
        flags = said - {Relation.RELATED, "merged"}
        if "merged" in said:
            yield "merges true", pair.relation == "duplicate"
        elif flags and "flag" in pair.found_by:
            yield "judged flags true", pair.relation in flags
        if "reading" in pair.found_by and pair.relation == "conflict":
            yield "conflicts shown", bool(said) and said <= {Relation.CONFLICT, Relation.RELATED}
        elif "reading" in pair.found_by and self.at(pair.other):
            yield "repeats of a note shown", bool(said)
            for card in self.queued_at(pair.one)[:1] if "merged" not in said else ():
                repeats = [each.candidate for each in self.queued_at(pair.other)]
                yield "rejection hides its repeat", any(each in repeats for each in hidden_by(card))
        elif "reading" in pair.found_by:
            yield "repeats of a rule flagged", Relation.DUPLICATE in said

    def _of_verdicts(self, card: Card) -> Iterator[Result]:
        assessment = card.candidate.assessment
        _, theirs = judged()[self.repository.name].grades.get(card.candidate.id, (0, {}))
        if assessment.by_model or not theirs:
            return
        if assessment.failed:
            yield "reason for filtering is right", theirs[assessment.failed[0]] is Grade.FAIL
        elif card.candidate.state is State.QUEUED:
            for name, ours in assessment.verdicts.items():
                passes = [each is Grade.PASS for each in (ours.grade, theirs[name])]
                yield "tick or doubt is right", passes[0] == passes[1]

    def _relations(self, place: Place, other: Place) -> Iterator[str]:
        others = [card.candidate for _, card in self.at(other)]
        lines = self.repository.lines
        for _, card in self.at(place):
            yield from ["merged"] if card.candidate in others else []
            yield from (match.relation for candidate, match in card.similar if candidate in others)
            for match in card.matches:
                if other.first <= match.doc.line <= other.last and lines(match.doc.path) == lines(
                    other.path
                ):
                    yield match.relation

    def _adds_no_prose(self, cut: Place, label: Place) -> bool:
        lines = self.repository.lines(label.path)
        beyond = lines[cut.first - 1 : label.first - 1] + lines[label.last : cut.last]
        return all(line.strip() in ("", "---") or line.startswith("#") for line in beyond)


def hidden_by(card: Card, tombstone: Draft | None = None) -> list[Candidate]:
    """The other cards that would leave the queue, were it rejected with the keywords offered."""
    keywords = (tombstone or card.tombstone).keywords
    tombstones = Tombstones([Doc("", DocType.REJECTED, "", keywords=keywords)])
    return [each for each in card.run.queue if each != card.candidate and tombstones.hit(each.lead)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Score triage on labelled repositories.")
    parser.add_argument("clones", type=Path, help="a folder of checkouts, each named owner+name")
    parser.add_argument("groups", nargs="*", default=["aside"], help="core, more or aside")
    parser.add_argument("--judged", type=Path, help="the XDG_STATE_HOME of `curate judge`")
    arguments = parser.parse_args()
    tally = defaultdict(list)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HOME": home, "XDG_CONFIG_HOME": home}
        os.environ["XDG_STATE_HOME"] = str(arguments.judged or home)
        for repository in repositories(arguments.clones, tuple(arguments.groups)):
            if arguments.judged and not prepared_opinions(open_project(repository.folder)).read():
                continue
            triaged = Triaged(repository)
            results = [*triaged.of_files()]
            results += [each for label in repository.labels for each in triaged.of_note(label)]
            results += [each for pair in repository.pairs for each in triaged.of_pair(pair)]
            for name, is_right in results:
                tally[name].append(is_right)
    for name, results in sorted(tally.items()):
        print(f"{name:30}{sum(results):5}/{len(results):<5}{sum(results) / len(results):5.0%}")


if __name__ == "__main__":
    main()
