"""`publish`."""

from argparse import Namespace

from curator_tui.cli.output import say, say_wrapped, warn, warn_of
from curator_tui.errors import UsageError
from curator_tui.model.docs import Home
from curator_tui.project import open_project
from curator_tui.review.commit.recorder import Recorder, repair
from curator_tui.review.memory import Memory
from curator_tui.review.plans import diffs
from curator_tui.review.plans.publishing import publish
from curator_tui.review.reports.target_choice import suggested_targets
from curator_tui.review.upkeep.stale_lines import stale_lines
from curator_tui.stores.targets import TARGETS
from curator_tui.text.visible import counted


def publish_command(arguments: Namespace) -> int:
    project = open_project(arguments.start)
    is_writing = not (arguments.dry_run or arguments.check)
    if is_writing and (repaired := repair(project)):
        warn(repaired)
    memory = Memory(project)
    warn_of(project.problems)
    named, drop = ([name.lower() for name in each] for each in (arguments.targets, arguments.drop))
    if both := [name for name in named if name in drop]:
        raise UsageError(f"{both[0]} is named both to publish to and to drop; choose one")
    targets = named or [name for name in memory.history.targets if name not in drop]
    if not (targets or drop) or not TARGETS.keys() >= {*named, *drop}:
        raise UsageError(
            f"name where to publish: {', '.join(TARGETS)}.\nFor the agents that this project"
            f" uses: `curate publish {' '.join(suggested_targets(project))}`"
        )
    known = dict.fromkeys((*memory.history.targets, *targets))
    plan = publish(memory, targets, [name for name in known if name not in drop], drop=drop)
    warn_of([*memory.store.problems, *memory.journal.problems])
    for consequence in plan.consequences:
        say_wrapped(consequence)
    if is_writing and (plan.changes or drop or plan.record.targets != memory.history.targets):
        Recorder(memory).commit(plan)
    for change in plan.changes:
        state = "out of date" if arguments.check else diffs.verb_for(change)
        say(f"{project.label(change.path)}: {state}")
        for sign, line in diffs.diff_lines(change) if arguments.dry_run else ():
            say(f"{sign or '+'}{line}")
    if not plan.changes:
        say(f"Up to date: {plan.record.reason}.")
    elif is_writing:
        say(plan.done)
        if not drop:
            _point_to_tidy(memory)
    else:
        flag = "--check" if arguments.check else "--dry-run"
        say(f"Nothing was written; run `curate publish` again without {flag} to write it.")
    return 1 if arguments.check and plan.changes else 0


def _point_to_tidy(memory: Memory) -> None:
    others = ([each.other for each in why if each.other] for _, why in stale_lines(memory))
    if count := sum(any(doc.home is Home.LOCAL for doc in docs) for docs in others):
        say_wrapped(
            f"Agents also load {counted(count, 'other line')} that may repeat or contradict a doc:"
            " run `curate tidy`."
        )
