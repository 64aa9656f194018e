"""What is printed when the app has closed: what was decided, and what is left to do."""

from dataclasses import replace
from pathlib import Path

from curator_tui.cli.no_notes import name_unread_files
from curator_tui.cli.output import say, say_wrapped, warn, warn_of
from curator_tui.model.records import Action
from curator_tui.project import Project, git
from curator_tui.review.commit.summary import describe, describe_upkeep
from curator_tui.review.plans.publishing import agents_read_the_memory, pending
from curator_tui.review.queue.run import Run
from curator_tui.review.reports.target_choice import suggested_targets

_LISTED = ("promoted", "rejected", "merged", "updated", "deferred", "dismissed", "filtered")
_MOST_LISTED = 5


def print_outcome(run: Run, start: Path, *, saw_the_queue: bool) -> None:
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
        _print_list(outcome, [describe(each, report.retired) for each in report.outcomes[outcome]])
    others = (*report.upkeep, *report.of(Action.PUBLISHED))
    _print_list("also" if totals else "done", [describe_upkeep(record) for record in others])
    _print_list("undone", [record.reason for record in report.of(Action.UNDONE)])
    say(f"\n{totals}".rstrip())
    path, here = run.project.summary_path, Path.cwd()
    if path.exists():  # publishing alone writes none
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
