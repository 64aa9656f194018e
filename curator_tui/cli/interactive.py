"""The commands that open the terminal app."""

import gc
import sys
import tempfile
import threading
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from curator_tui.cli.no_notes import nothing_to_read, where_we_looked
from curator_tui.cli.options import judge_of, scope_of
from curator_tui.cli.outcome import print_outcome
from curator_tui.cli.output import abandon_stdout, say, say_wrapped, warn, warn_of
from curator_tui.demo import write_demo
from curator_tui.errors import UsageError
from curator_tui.project import Project, open_project
from curator_tui.review.memory import Memory
from curator_tui.review.plans.undoing import undo
from curator_tui.review.queue.focus import focus_on_idea, focus_on_reference
from curator_tui.review.queue.gathering import Scope
from curator_tui.review.queue.run import Run
from curator_tui.review.reports.costs import costs
from curator_tui.review.upkeep.cards import Upkeep
from curator_tui.sources import read_sources

if TYPE_CHECKING:
    from curator_tui.judge.asking import Judge

_PATIENCE_SECONDS = 1


def review(arguments: Namespace) -> int:
    return _review(open_project(arguments.start), arguments)


def promote(arguments: Namespace) -> int:
    run = _open_run(arguments)
    focus_on_reference(run, arguments.reference)
    return _show(run, arguments.start)


def reject(arguments: Namespace) -> int:
    run = _open_run(arguments)
    focus_on_idea(run, arguments.idea)
    return _show(run, arguments.start)


def undo_last(arguments: Namespace) -> int:
    run = _open_run(arguments)
    undo(run)  # says so if there is nothing to undo
    return _show(run, arguments.start, only_undo=True)


def tidy(arguments: Namespace) -> int:
    project = open_project(arguments.start)
    memory = Memory(project)
    if Upkeep(memory, memory.matcher).cards():
        _require_terminal()
        run = _read(project, Scope(is_tidying=True))  # may repair a write, so we search again
        return _show(run, arguments.start, upkeep=Upkeep(run.memory, run.memory.matcher))
    say("Nothing to tidy: no line or doc was found to be stale, repeated or contradicted.")
    for cost in costs(project, (), in_tidy=True):
        say_wrapped(cost)
    return 0


def demo(arguments: Namespace) -> int:
    _require_terminal()
    folder = Path(tempfile.mkdtemp(prefix="curate-demo-"))
    project = replace(open_project(write_demo(folder)), state_dir=folder / "state")
    status = _review(project, arguments)
    with suppress(OSError):
        say(f"\nThe demo project, with whatever you wrote, is in\n{project.root}")
    return status


def _review(project: Project, arguments: Namespace) -> int:
    if not (_has_terminal() or arguments.files or read_sources(project).files):
        say(where_we_looked(project, arguments.start))
    _require_terminal()
    run = _read(project, scope_of(arguments))
    if not (run.candidates or run.memory.browsable or run.memory.history.records):
        say(nothing_to_read(run, arguments.start))
        warn_of(run.problems)
        return 0
    return _show(run, arguments.start, judge_of(project, arguments))


def _open_run(arguments: Namespace) -> Run:
    project = open_project(arguments.start)
    _require_terminal()
    return _read(project, scope_of(arguments))


def _read(project: Project, scope: Scope) -> Run:
    patience = threading.Timer(_PATIENCE_SECONDS, warn, ["Reading the notes and the memory…"])
    patience.start()
    try:
        run = Run.for_review(project, scope)
        _ = run.memory.matcher  # built here, where the wait is explained
    finally:
        patience.cancel()
    return run


def _show(
    run: Run,
    start: Path,
    judge: "Judge | None" = None,
    *,
    upkeep: Upkeep | None = None,
    only_undo: bool = False,
) -> int:
    from curator_tui.ui.app import CurateApp

    app = CurateApp(run, run.project.settings.theme, judge, upkeep=upkeep, only_undo=only_undo)
    gc.freeze()  # the docs live until we exit; walking them again would make a key stutter
    gc.enable()
    try:
        app.run()
    finally:
        run.recorder.close()
    try:
        print_outcome(run, start, saw_the_queue=not (upkeep or only_undo))
        sys.stdout.flush()
    except OSError:  # the terminal was closed
        abandon_stdout()
    return app.return_code or int(app.write_failed)


def _has_terminal() -> bool:
    # Piped input would be read as keys, and the app is drawn on stderr.
    return sys.stdin.isatty() and sys.stderr.isatty()


def _require_terminal() -> None:
    if not _has_terminal():
        raise UsageError(
            "the review needs a terminal, because a person approves each note.\n"
            "Without one: `curate list`, `curate status`, `curate check`, `curate add`."
        )
