"""What happened in a sprint."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from curator_tui import clock
from curator_tui.errors import UnreadableError, UsageError
from curator_tui.files import read_text
from curator_tui.model.notes import Problem
from curator_tui.model.sprints import Task, same_sprint, sprint_key
from curator_tui.project import Project
from curator_tui.sources.base import SourceFile
from curator_tui.sources.sprint import AgentFile, agent_files, parse_agent_file, sprint_of

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class Sprint:
    project: str
    id: str
    agents: list[AgentFile] = field(default_factory=list)
    extras: dict[str, str] = field(default_factory=dict)  # by heading: blockers and the like
    problems: list[Problem] = field(default_factory=list)

    @property
    def timeline(self) -> list[Task]:
        return sorted((task for agent in self.agents for task in agent.tasks), key=_time)


def read_sprints(project: Project, sprint_id: str = "") -> list[Sprint]:
    """That sprint of each project that has it; with no id, the one with the latest task."""
    sprints: dict[tuple[str, str], Sprint] = {}
    for path in agent_files(project):
        name, spelt = path.parent.name, sprint_of(path)
        sprint = sprints.setdefault((name, sprint_key(spelt)), Sprint(name, spelt))
        if (text := _read(project, path, sprint)) is not None:
            sprint.agents.append(parse_agent_file(SourceFile(path, project.label(path), text)))
    found = [each for each in sprints.values() if not sprint_id or same_sprint(each.id, sprint_id)]
    if sprint_id and not found:
        known = ", ".join(sorted({each.id for each in sprints.values()})) or "none"
        raise UsageError(f"there is no sprint {sprint_id} in memory/workflows; sprints: {known}")
    if found and not sprint_id:
        found = [max(found, key=lambda s: (max(map(_time, s.timeline), default=_NEVER), s.id))]
    for sprint in found:
        _add_extras(project, sprint)
    return found


def _add_extras(project: Project, sprint: Sprint) -> None:
    own, workflows = project.root / "memory/projects" / sprint.project, project.workflows_dir
    places = {
        "Blockers": own / "WAITING_ON.md",
        "Paused workflow": own / "workflow-state.json",
        "Sprint context": workflows / sprint.project / f"sprint_{sprint.id}_context.json",
        "Execution log": workflows / sprint.project / "execution-log.md",
    }
    for heading, path in places.items():
        if path.exists() and (text := _read(project, path, sprint)):
            lines = _fields(text) if path.suffix == ".json" else text.split("\n")
            sprint.extras[heading] = "\n".join(x for x in lines if x and not x.startswith("# "))


def _fields(text: str) -> list[str]:
    """A JSON object as `key: value` lines, and any other text as it is."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    return [f"{k}: {v}" for k, v in data.items()] if isinstance(data, dict) else text.split("\n")


def _read(project: Project, path: Path, sprint: Sprint) -> str | None:
    try:
        return read_text(path).clean
    except UnreadableError as error:
        sprint.problems.append(Problem.of(project.label(path), error))
        return None


def _time(task: Task) -> datetime:
    return clock.parse(task.time) or _NEVER
