"""Logging a review's decisions to the sprint that it is about."""

from curator_tui import clock
from curator_tui.model.records import Action, Record
from curator_tui.model.sprints import CURATOR, Task, same_sprint
from curator_tui.project import Project
from curator_tui.review.commit.privacy import Privacy
from curator_tui.review.commit.summary import describe
from curator_tui.sources.sprint import agent_files, sprint_of
from curator_tui.stores.sprint_log import append_task


def log_decision(project: Project, sprint_id: str, record: Record) -> None:
    """Append a decision to the sprint's memory, as the agent `curator`."""
    paths = [path for path in agent_files(project) if same_sprint(sprint_of(path), sprint_id)]
    if not paths or record.action in (Action.FINISHED, Action.PUBLISHED):
        return
    sources = {(project.root / quote.path).parent for quote in record.quotes}
    path = next((path for path in paths if path.parent in sources), paths[0])
    [public] = Privacy(project).for_journal([record])
    task = Task(
        agent=CURATOR,
        id=f"{record.action}_{record.candidate or record.id}",
        time=clock.stamp(),
        action=record.action.value,
        result=describe(public) if record.quotes else record.reason,
        artifacts=record.files,
    )
    append_task(project, path.parent.name, sprint_of(path), task, workflow="curation")
