"""`audit`."""

from argparse import Namespace
from textwrap import indent

from curator_tui.cli.output import print_json, say, warn_of
from curator_tui.errors import UsageError
from curator_tui.project import open_project
from curator_tui.review.commit.outcomes import NOT_REVIEWED
from curator_tui.review.memory import Memory
from curator_tui.review.reports.audit import AUDIT_OUTCOMES, Audit, Item, audit
from curator_tui.review.reports.listing import SCHEMA, problem_json
from curator_tui.text.masking import mask
from curator_tui.text.visible import shortened


def audit_command(arguments: Namespace) -> int:
    outcome = arguments.outcome.lower().replace("-", " ").replace("_", " ")
    if outcome and outcome not in AUDIT_OUTCOMES:
        raise UsageError(f"--outcome {outcome} is none of {', '.join(AUDIT_OUTCOMES)}")
    memory = Memory(open_project(arguments.start))
    found = audit(memory).narrowed(outcome, " ".join(arguments.terms))
    if arguments.json:
        print_json(_as_json(found))
        return 0
    for run in found.runs:
        say(f"Run of {run.heading}")
        if run.report.has_candidates:
            say(f"  {run.report.run_id}, {run.state}\n  {run.report.totals_line}")
        for item in run.items:
            if item.outcome != NOT_REVIEWED or outcome or arguments.terms:
                _print_item(item, in_full=bool(item.record.state is None or arguments.terms))
        say()
    if found.doubtful_docs:
        say("Docs that the journal does not vouch for (adopt them in view 4 of `curate`):")
        for doc, doubt in found.doubtful_docs:
            say(f"  {doc.id}  {doubt}: {mask(doc.title)}")
    for text in found.other_summaries:
        say(f"\nA summary by devt's own curator:\n{indent(text, '  ')}")
    if not (found.runs or found.doubtful_docs or found.other_summaries):
        say("Nothing matches." if outcome or arguments.terms else "No review has been recorded.")
    warn_of(found.problems)
    return 0


def _print_item(item: Item, *, in_full: bool) -> None:
    if not in_full:
        say(f"  {item.outcome}: {shortened(item.title, 100)} — {item.record.reason}")
        return
    say(f"\n  {' '.join(mark.id for mark in item.record.docs[:1])} {shortened(item.title, 100)}")
    for label, text in item.details:
        say(f"    {label}:\n{indent(text, '      ')}" if "\n" in text else f"    {label}: {text}")


def _as_json(found: Audit) -> dict[str, object]:
    return {
        "schema": SCHEMA,
        "runs": [
            {
                "id": run.report.run_id,
                "at": run.report.started,
                "by": run.report.records[0].by,
                "finished": run.report.is_finished,
                "total": sum(run.report.totals.values()),
                "totals": run.report.totals,
                "items": [item.as_json() for item in run.items],
            }
            for run in found.runs
        ],
        "flagged_docs": [
            {"id": doc.id, "path": doc.path, "reason": doubt} for doc, doubt in found.doubtful_docs
        ],
        "other_summaries": found.other_summaries,
        "problems": [problem_json(problem) for problem in found.problems],
    }
