"""`sprint show` and `sprint log`."""

from argparse import Namespace
from textwrap import indent

from curator_tui import clock
from curator_tui.cli.output import say, warn_of
from curator_tui.model.sprints import Task
from curator_tui.project import open_project
from curator_tui.review.reports.sprints import Sprint, read_sprints
from curator_tui.stores.sprint_log import append_task
from curator_tui.text.masking import mask
from curator_tui.text.visible import counted


def show(arguments: Namespace) -> int:
    sprints = read_sprints(open_project(arguments.start), arguments.id)
    for sprint in sprints:
        say(mask("\n\n".join(_blocks(sprint))))
        warn_of(sprint.problems)
    if not sprints:
        say("No sprint memory in memory/workflows. `curate sprint log` starts it.")
    return 0


def log(arguments: Namespace) -> int:
    project = open_project(arguments.start)
    task = Task(
        agent=arguments.agent,
        id=arguments.task,
        time=clock.stamp(),
        action=arguments.action,
        result=arguments.result,
        artifacts=tuple(arguments.artifact),
    )
    path = append_task(project, arguments.project, arguments.sprint, task)
    say(f"Logged {mask(task.id)} in {project.label(path)}.")
    return 0


def _blocks(sprint: Sprint) -> list[str]:
    agents = ", ".join(
        f"{each.agent} ({each.status.lower()})" if each.status else each.agent
        for each in sprint.agents
    )
    tasks = sprint.timeline
    context = [f"{each.agent}: {text}" for each in sprint.agents for _, text in each.context]
    sections = {"Context": "\n".join(context), "Timeline": "\n\n".join(map(_task, tasks))}
    sections |= sprint.extras
    return [
        f"Sprint {sprint.id} of {sprint.project}: {counted(len(tasks), 'task')} by {agents}",
        *(f"{name}\n{indent(text, '  ')}" for name, text in sections.items() if text),
    ]


def _task(task: Task) -> str:
    lines = [task.result, *([f"Artifacts: {', '.join(task.artifacts)}"] if task.artifacts else [])]
    heading = f"{task.time}  {task.agent}  {task.id}" + (f" ({task.action})" if task.action else "")
    return heading + "\n" + indent("\n".join(lines), "  ")
