"""Sprint memory: one append-only Markdown file per agent and sprint."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from curator_tui.model.notes import Hints, Note, Problem, State
from curator_tui.model.sprints import CONTINUATION, CURATOR, FILE_NAME, Task
from curator_tui.project import Project
from curator_tui.sources.base import Empty, Found, Source, SourceFile
from curator_tui.text.decoding import encodable
from curator_tui.text.markdown import sections, unfenced

_TASK = re.compile(r"#{2,4}\s*+task(?:\s*+:|\s++(?=[0-9]))(.*)", re.I)
_SECTION = re.compile(r"##\s++(.*)")
_FIELD = re.compile(r"(?:[-*+] )?\*\*(action|result|artifacts?)(?:\*\*:|:\*\*)\s*+(.*)", re.I)
_PLAIN_FIELD = re.compile(r"(?:[-*+] )?(action|result|artifacts?):\s*+(.*)", re.I)
_BULLET = re.compile(r"[-*+]\s++(.*)")
_NUMBERED = re.compile(r"[0-9]{1,3}[.)]\s++(.*)")
_HEAD = re.compile(r"#|\*\*[\w ]++(?:\*\*:|:\*\*)")
_RULING = re.compile(
    r"\b(?:deci(?:ded?|sion)|chose|lesson|rule|constraint|gotcha|because|since|otherwise|instead"
    r"|must|should|never|always|only|avoid|not|cannot|use|keep|prefer)\b|n['’]t\b",
    re.I,
)


@dataclass(frozen=True)
class AgentFile:
    agent: str
    sprint: str
    status: str
    context: list[tuple[int, str]]  # each bullet with its line
    tasks: list[Task]


def agent_files(project: Project) -> list[Path]:
    found = sorted(project.workflows_dir.glob("*/*.[mM][dD]"))
    return [path for path in found if FILE_NAME.fullmatch(path.name)]


def sprint_of(path: Path) -> str:
    name = FILE_NAME.fullmatch(path.name)
    return name["sprint"] if name else ""


def parse_agent_file(file: SourceFile) -> AgentFile:
    name = FILE_NAME.fullmatch(file.path.name)
    agent = encodable(name["agent"]) if name else file.path.stem
    lines = file.text.split("\n")
    status, context, tasks = "", [], []
    for start, end in sections(lines, lambda line: _TASK.match(line) or _SECTION.match(line)):
        heading = lines[start].lstrip("# \t")
        if task := _TASK.match(lines[start]):
            tasks.append(_task(agent, task[1], lines[start + 1 : end], start + 1))
        elif heading.lower().startswith("status"):
            status = heading.partition(":")[2].strip()
        else:
            context += _bullets(lines[start + 1 : end], start + 2)
    return AgentFile(agent, encodable(sprint_of(file.path)), status, context, tasks)


def _task(agent: str, heading: str, lines: list[str], line: int) -> Task:
    fields: dict[str, list[str]] = {}
    current = fields.setdefault("result", [])  # text under no label is taken for the result
    label = _FIELD if any(map(_FIELD.match, lines)) else _PLAIN_FIELD
    for text, outside in zip(lines, unfenced(lines), strict=True):
        if outside and (field := label.match(text)):
            current = fields.setdefault(field[1].lower().removesuffix("s"), [])
            current.append(field[2])
        elif current is fields.get("artifact") and _HEAD.match(text):  # a label of the agent's own
            current = fields["result"]
            current.append(text)
        elif text != "---":
            current.append(text.removeprefix(CONTINUATION))
    action, result, artifacts = (
        "\n".join(fields.get(name, [])).strip() for name in ("action", "result", "artifact")
    )
    task_id, _, time = heading.partition("|")
    return Task(agent, task_id.strip(), time.strip(), action, result, _paths_in(artifacts), line)


def _paths_in(artifacts: str) -> tuple[str, ...]:
    parts = re.split("[,\n]", re.sub(r" \([^()]*+\)(?![^,\n])", "", artifacts))
    paths = (part.strip(" `").removeprefix("- ").strip("`") for part in parts)
    return tuple(path for path in paths if path.lower() not in ("", "none", "n/a", "-"))


def _bullets(lines: list[str], first_line: int) -> list[tuple[int, str]]:
    items: list[tuple[int, list[str]]] = []
    marker = _NUMBERED if _NUMBERED.match("".join(lines)) else _BULLET  # as the list opens
    for number, line in enumerate(lines):
        if bullet := marker.match(line):
            items.append((first_line + number, [bullet[1]]))
        elif items and (not line or line[0] in " \t" or lines[number - 1]):
            items[-1][1].append(line.removeprefix("  "))
        elif line and not line.startswith(("---", "<!--")):
            items.append((first_line + number, [line]))
    return [(number, "\n".join(parts).strip()) for number, parts in items]


def _read(file: SourceFile) -> Iterator[Found]:
    parsed = parse_agent_file(file)
    for line, text in parsed.context:
        is_setting = text.isascii() and not _RULING.search(text)
        aside = (State.FILTERED, "the sprint's setting, not a rule") if is_setting else None
        yield Note("", text, file.label, line, sprint=parsed.sprint, aside=aside)
    for task in parsed.tasks:
        if task.result:
            hints = Hints(paths=task.artifacts)
            yield Note("", task.result, file.label, task.line, task.id, hints, sprint=parsed.sprint)
        else:
            yield Problem(file.label, task.line, f"task {task.id} has no **Result**")
    if all(_HEAD.match(line) for line in file.text.split("\n") if line):
        yield Empty()


SPRINT_MEMORY = Source(
    where="memory/workflows/*/<agent>_sprint_<id>.md",
    expects="`## Context` bullets or `### Task:` sections",
    find=lambda project: [
        path for path in agent_files(project) if not path.name.startswith(f"{CURATOR}_sprint_")
    ],
    claims=lambda file: bool(FILE_NAME.fullmatch(file.path.name)),
    read=_read,
)
