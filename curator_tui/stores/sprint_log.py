"""Appending a task to an agent's sprint memory file."""

import re
from pathlib import Path

from curator_tui.errors import CurateError, UsageError
from curator_tui.files import write_atomically
from curator_tui.model.sprints import CONTINUATION, FILE_NAME, Task, same_sprint
from curator_tui.project import Project
from curator_tui.stores.editing import edit_file
from curator_tui.stores.lock import folder_lock
from curator_tui.text.markdown import appended
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line, visible

_NAME = re.compile(r"\w[\w. -]{0,79}")
_LAST_UPDATED = re.compile(r"^(\*\*Last Updated(?:\*\*:|:\*\*)).*", re.IGNORECASE | re.MULTILINE)
_CLOSING_STATUS = re.compile(r"^## Status\b.*\s*+\Z", re.IGNORECASE | re.MULTILINE)
_TASKS = "## Tasks Completed"


def append_task(project: Project, folder: str, sprint: str, task: Task, workflow: str = "") -> Path:
    """Append to an agent's sprint file, creating it if need be. Safe for concurrent callers."""
    for option, name in (("project", folder), ("sprint", sprint), ("agent", task.agent)):
        if not _NAME.fullmatch(name) or "_sprint_" in name:
            raise UsageError(f"--{option} {name!r} cannot be part of a file name")
    path = _file_of(project.workflows_dir / folder, task.agent, sprint)
    head = (
        f"# {task.agent.replace('_', ' ').title()} — {folder} / Sprint {sprint}\n"
        f"**Workflow**: {_line(workflow) or folder}\n"
        f"**Sprint ID**: {sprint}\n"
        f"**Last Updated**: {task.time}\n\n"
        "## Context\n"
    )
    try:
        with folder_lock(project.writable(path).parent):
            change = edit_file(project, path, lambda text: _with_task(text or head, task))
            write_atomically(change.path, change.after or b"")
    except OSError as error:
        raise CurateError(f"{project.label(path)} cannot be written: {error.strerror}") from error
    return path


def _file_of(folder: Path, agent: str, sprint: str) -> Path:
    """The agent's file for this sprint, with the number padded as the sprint's files have it."""
    names = filter(None, (FILE_NAME.fullmatch(path.name) for path in sorted(folder.glob("*.md"))))
    known = [name for name in names if same_sprint(name["sprint"], sprint)]
    known.sort(key=lambda name: name["agent"] != agent)
    return folder / f"{agent}_sprint_{known[0]['sprint'] if known else sprint}.md"


def _with_task(text: str, task: Task) -> str:
    text = _LAST_UPDATED.sub(lambda found: f"{found[1]} {task.time}", text, count=1)
    status = _CLOSING_STATUS.search(text)
    before, after = (text[: status.start()], "\n" + status[0]) if status else (text, "")
    heading = "" if _TASKS.lower() in before.lower() else f"{_TASKS}\n"
    result = f"\n{CONTINUATION}".join(visible(line) for line in mask(task.result).splitlines())
    block = (
        f"{heading}### Task: {_line(task.id).replace('|', '/')} | {task.time}\n"
        f"**Action**: {_line(task.action)}\n"
        f"**Result**: {result}\n"
        f"**Artifacts**: {_line(', '.join(task.artifacts)) or 'none'}"
    )
    return appended(before, block) + after


def _line(text: str) -> str:
    return one_line(mask(text))
