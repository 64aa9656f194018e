"""The rules that a project has already, outside our memory."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, read_text
from curator_tui.model.agents import RuleFile
from curator_tui.model.docs import Doc
from curator_tui.model.notes import Problem
from curator_tui.project import Project
from curator_tui.project.agent_settings import rule_files
from curator_tui.stores.decision_records import find_records, read_record
from curator_tui.stores.instructions import IMPORTS_ALONE, read_instructions
from curator_tui.text.markdown import outside_fences, unclosed_fence
from curator_tui.text.markdown_blocks import open_fence_in, parse_blocks
from curator_tui.text.merge_conflicts import conflict_free

IMPORTED = RuleFile("", (), has_imports=True)
_CODE_OR_IMPORT = re.compile(r"`[^`]*+`|(?s:<!--.*?-->)|(?<![\w`])@([\w./-]*\w)")
_PROSE = (".md", ".mdc", ".txt")  # an import or a setting may also name data, or a secret


def read_rules(project: Project) -> tuple[list[Doc], list[Problem]]:
    """Each rule that an agent loads, and each decision record, with a unique id."""
    docs: dict[str, Doc] = {}
    problems: list[Problem] = []
    seen: set[str] = set()
    shared = deque(_files(project, problems))
    personal: deque[tuple[Path, RuleFile | None]] = deque()  # last: the team may import one too
    while waiting := shared or personal:
        path, kind = waiting.popleft()
        if waiting is shared and is_personal(path):
            personal.append((path, kind))
            continue
        label = project.label(path)
        if (real := os.path.realpath(path)) in seen or not is_inside(path, project.root):
            continue
        seen.add(real)
        try:
            text = conflict_free(read_text(path).clean)
            found = read_instructions(label, text, kind) if kind else read_record(label, text)
        except UnreadableError as error:
            problems.append(Problem.of(label, error, "notes are not compared with it"))
            continue
        may_be_open = kind and unclosed_fence(text.split("\n")) is not None  # spares a parse
        if may_be_open and (fence := open_fence_in(parse_blocks(text))):
            message = "this code fence is never closed, so the rules below it are code; close it"
            problems.append(Problem(label, fence.line, message))
        if real != str(path):  # agents' files go by their real names
            found = [replace(doc, path=project.label(Path(real))) for doc in found]
        folders = (path.parent, project.root)  # Cursor's are from the root
        imports = imports_in(text, folders) if kind and kind.has_imports else ()
        waiting += ((each, IMPORTED) for each in imports if each.suffix in _PROSE)
        found = [doc for doc in found if not _only_imports(doc, folders)]
        if waiting is personal:
            found = [replace(doc, is_personal=True) for doc in found]
        for doc in found:
            unique = replace(doc, id=f"{doc.id} ({label})") if doc.id in docs else doc
            docs[unique.id] = unique
    return list(docs.values()), problems


def _files(project: Project, problems: list[Problem]) -> list[tuple[Path, RuleFile | None]]:
    try:
        found = [
            (project.root / name, kind)
            for kind in rule_files(project.root)
            for name in (*kind.names, *project.tree.matching(kind.pattern))
            if name not in kind.names or name.endswith(_PROSE)
        ]
    except UnreadableError as error:
        problems.append(Problem.of(".", error))
        return []
    files = [each for each in found if os.path.isfile(each[0])]  # noqa: PTH113 - it never raises
    # A symlink goes last, so that a rule is named after the file that really holds it.
    files.sort(key=lambda each: (os.path.realpath(each[0]) != str(each[0]), len(each[0].parts)))
    return [*files, *((path, None) for path in find_records(project, problems))]


def _only_imports(line: Doc, folders: Sequence[Path]) -> bool:
    """Whether it stands for the rules of another file. If that is gone, the line is to tidy."""
    return bool(IMPORTS_ALONE.fullmatch(line.title) and any(imports_in(line.title, folders)))


def is_personal(path: Path) -> bool:
    """Whether it is one person's, by its own name or by that of the file behind its link."""
    return any(each.lower().endswith(".local.md") for each in (path.name, os.path.realpath(path)))


def imports_in(
    text: str, folders: Sequence[Path], exists: Callable[[Path], bool] = os.path.isfile
) -> Iterator[Path]:
    prose = "\n".join(line for _, line in outside_fences(text.split("\n")))
    for name in filter(None, _CODE_OR_IMPORT.findall(prose)):
        for folder in folders:
            if exists(imported := Path(os.path.normpath(folder / name))):
                yield imported
                break


def imported_by(line: Doc, root: Path) -> Path | None:
    """The first file that agents load through this line."""
    return next(imports_in(line.source, ((root / line.path).parent, root)), None)
