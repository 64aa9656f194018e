"""`list` and `status`."""

from argparse import Namespace
from collections import Counter

from curator_tui.cli.no_notes import name_unread_files, nothing_to_read
from curator_tui.cli.options import judge_of, scope_of
from curator_tui.cli.output import print_json, print_table, say, warn, warn_of
from curator_tui.model.notes import State
from curator_tui.project import open_project
from curator_tui.review.queue.cards import Card, cards_of
from curator_tui.review.queue.run import Run
from curator_tui.review.reports.listing import listing
from curator_tui.stores import intents
from curator_tui.text.visible import counted


def list_notes(arguments: Namespace) -> int:
    run = Run(open_project(arguments.start), scope_of(arguments))
    if judge := judge_of(run.project, arguments):
        from curator_tui.cli.judge import consult

        run.notices.append(consult(run, judge))
    if intents.is_interrupted(run.project):
        run.notices.append(intents.INTERRUPTED)
    for notice in filter(None, run.notices):
        warn(notice)
    if arguments.json:
        print_json(listing(run))
        return 0
    if run.candidates:
        rows = list(map(_row, cards_of(run)))
        print_table(("ID", "STATE", "WHY", "NOTE"), rows, flexible=2)
        states = Counter(candidate.state for candidate in run.candidates)
        say("\n" + ", ".join(f"{count} {state}" for state, count in states.items()))
        name_unread_files(run, arguments.start)
    else:
        say(nothing_to_read(run, arguments.start))
    warn_of(run.problems)
    return 0


def status(arguments: Namespace) -> int:
    run = Run(open_project(arguments.start))
    waiting = len(run.queue)
    parts = [f"{counted(waiting, 'note')} waiting for review" if waiting else "no notes waiting"]
    if deferred := sum(candidate.state is State.DEFERRED for candidate in run.candidates):
        parts.append(f"{deferred} deferred")
    if problems := [*run.reading.problems, *run.project.problems]:
        parts.append(f"{counted(len(problems), 'problem')} (see `curate list`)")
    if intents.is_interrupted(run.project):
        parts.append(intents.INTERRUPTED)
    say("curate: " + ", ".join(parts))
    return 0


def _row(card: Card) -> tuple[str, ...]:
    note = card.gist if card.candidate.state is State.QUEUED else card.quotes[0].headline
    return card.candidate.id, card.candidate.state, _why(card), note


def _why(card: Card) -> str:
    if card.candidate.state is not State.QUEUED:
        return card.reason
    if card.flagged:
        return f"{card.flagged[0].relation}: {card.flagged[0].doc.id}"
    if card.candidate.writes_doc:
        return f"new {card.draft.doc_type.noun}"
    return ", ".join(f"{effect.move} {effect.id}" for effect in card.effects[:1])
