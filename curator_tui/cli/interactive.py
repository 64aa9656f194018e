"""The commands that open the terminal app."""

import gc
import sys
import tempfile
import threading
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from curator_tui.cli.notes import name_unread_files, nothing_to_read, where_we_looked
from curator_tui.cli.options import judge_of, scope_of
from curator_tui.cli.output import abandon_stdout, say, say_wrapped, warn, warn_of
from curator_tui.demo import write_demo
from curator_tui.errors import UsageError
from curator_tui.model.records import Action
from curator_tui.project import Project, git, open_project
from curator_tui.review.commit.summary import describe
from curator_tui.review.memory import Memory
from curator_tui.review.plans.publishing import agents_read_the_memory, pending
from curator_tui.review.plans.undoing import undo
from curator_tui.review.queue.focus import focus_on_idea, focus_on_reference
from curator_tui.review.queue.run import Run
from curator_tui.review.reports.reach import costs, suggested_targets
from curator_tui.review.upkeep.cards import Upkeep
from curator_tui.sources import read_sources

_LISTED = ("promoted", "rejected", "merged", "updated", "deferred", "dismissed", "filtered")
_MOST_LISTED = 5
_PATIENCE_SECONDS = 1


def review(arguments: Namespace) -> int:
    return _open(open_project(arguments.start), arguments)


def promote(arguments: Namespace) -> int:
    focus = partial(focus_on_reference, reference=arguments.reference)
    return _open(open_project(arguments.start), arguments, focus)


def reject(arguments: Namespace) -> int:
    focus = partial(focus_on_idea, idea=arguments.idea)
    return _open(open_project(arguments.start), arguments, focus)


def undo_last(arguments: Namespace) -> int:
    return _open(open_project(arguments.start), arguments, undo, "undo")


def tidy(arguments: Namespace) -> int:
    project = open_project(arguments.start)
    memory = Memory(project)
    if Upkeep(memory, memory.matcher).cards():
        return _open(project, arguments, lambda _run: None, "tidy")
    say("Nothing to tidy: no line or doc was found to be stale, repeated or contradicted.")
    for cost in costs(project, (), in_tidy=True):
        say_wrapped(cost)
    return 0


def demo(arguments: Namespace) -> int:
    _require_terminal()
    folder = Path(tempfile.mkdtemp(prefix="curate-demo-"))
    project = replace(open_project(write_demo(folder)), state_dir=folder / "state")
    status = _open(project, arguments)
    with suppress(OSError):
        say(f"\nThe demo project, with whatever you wrote, is in\n{project.root}")
    return status


def _open(
    project: Project,
    arguments: Namespace,
    prepare: Callable[[Run], object] | None = None,
    only: str = "",
) -> int:
    if not (_has_terminal() or prepare or arguments.files or read_sources(project).files):
        say(where_we_looked(project, arguments.start))
    _require_terminal()
    patience = threading.Timer(_PATIENCE_SECONDS, warn, ["Reading the notes and the memory…"])
    patience.start()
    try:
        run = Run.for_review(project, scope_of(arguments))
        if prepare:
            prepare(run)
        _ = run.memory.matcher  # built here, where the wait is explained
    finally:
        patience.cancel()
    if not (only or run.candidates or run.memory.browsable or run.memory.history.records):
        say(nothing_to_read(run, arguments.start))
        warn_of(run.problems)
        return 0
    from curator_tui.ui.app import CurateApp

    judge = None if prepare else judge_of(project, arguments)
    app = CurateApp(run, project.settings.theme, judge, only=only)
    gc.freeze()  # the docs live until we exit; walking them again would make a key stutter
    gc.enable()
    try:
        app.run()
    finally:
        run.recorder.close()
    try:
        _print_outcome(run, arguments.start, saw_the_queue=not only)
        sys.stdout.flush()
    except OSError:  # the terminal was closed
        abandon_stdout()
    return app.return_code or int(app.write_failed)


def _has_terminal() -> bool:
    # Piped input would be read as keys, and the app is drawn on stderr.
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _require_terminal() -> None:
    if not _has_terminal():
        raise UsageError(
            "the review needs a terminal, because a person approves each note.\n"
            "Without one: `curate list`, `curate status`, `curate check`, `curate add`."
        )


def _print_outcome(run: Run, start: Path, *, saw_the_queue: bool) -> None:
    report = run.report
    if run.recorder.records:  # a note that was brought back and then left stays as it was
        report = replace(report, records=run.recorder.records)
    totals = f"{report.totals_line}." if saw_the_queue and report.has_candidates else ""
    for notice in run.notices:
        warn(notice)
    warn_of(run.problems)
    if not run.recorder.records:
        say(f"Nothing was decided, so nothing was written. {totals}".rstrip())
        if saw_the_queue:
            name_unread_files(run, start)
        return
    for outcome in _LISTED if saw_the_queue else ():
        _print_list(outcome, [describe(record) for record in report.outcomes[outcome]])
    others = (*report.upkeep, *report.of(Action.PUBLISHED))
    _print_list("also", [record.reason for record in others])
    _print_list("undone", [record.reason for record in report.of(Action.UNDONE)])
    say(f"\n{totals}".rstrip())
    path, here = run.project.summary_path, Path.cwd()
    say(f"Summary: {path.relative_to(here) if path.is_relative_to(here) else path}")
    targets = run.memory.history.targets
    has_rules = report.outcomes["promoted"] and any(doc.is_binding for doc in run.memory.local_docs)
    if has_rules and not (targets or agents_read_the_memory(run.project)):
        command = " ".join(("curate publish", *suggested_targets(run.project)))
        say_wrapped(f"No agent loads these rules until you run `{command}`.")
    if stale := pending(run.memory, targets):
        names = ", ".join(run.project.label(change.path) for change in stale[:_MOST_LISTED])
        say_wrapped(f"Out of date until you run `curate publish`: {names}")
    if git.in_repository(run.project.root):
        _advise_on_committing(run.project)


def _advise_on_committing(project: Project) -> None:
    journal = project.label(project.journal_dir / "*.jsonl")
    derived = [project.label(project.index_path), project.label(project.summary_path)]
    if (ignored := git.ignored(project.root, [journal, *derived])) is None:
        return
    if exposed := [label for label in derived if label not in ignored]:
        remedy = "add to .gitignore, and `git rm --cached` what is committed"
        say_wrapped(f"Branches will conflict in {' and '.join(exposed)}: {remedy}.")
    if journal not in ignored:  # it is a new file, which `git commit -a` leaves out
        say_wrapped(f"Commit the journal too: `git add {project.label(project.memory_dir)}`.")


def _print_list(heading: str, lines: list[str]) -> None:
    if lines:
        shown = lines if heading in ("promoted", "rejected") else lines[:_MOST_LISTED]
        more = [f"and {len(lines) - len(shown)} more"] if shown != lines else []
        say(f"{heading.capitalize()}:")
        for line in (*shown, *more):
            say_wrapped(line, indent="  ")
