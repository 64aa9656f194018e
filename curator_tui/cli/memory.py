"""`search` and `check`."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from curator_tui.cli.output import print_json, print_table, say, warn_of
from curator_tui.errors import UsageError
from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.project import Project, open_project
from curator_tui.review.memory import Memory
from curator_tui.review.reports.check import check
from curator_tui.review.reports.listing import SCHEMA, problem_json
from curator_tui.review.reports.search import Query, search
from curator_tui.text.masking import mask
from curator_tui.text.visible import counted


def search_command(arguments: Namespace) -> int:
    memory = Memory(open_project(arguments.start))
    doc_type = DocType.named(arguments.type)
    if arguments.type and doc_type is None:
        raise UsageError(f"--type {arguments.type} is none of {', '.join(DocType)}")
    path = arguments.path and _within(memory.project, arguments.start, arguments.path)
    text = " ".join(arguments.terms)
    query = Query(text, doc_type or "", arguments.status, arguments.domain, path)
    found = search(memory.browsable, query)
    docs = [replace(doc, title=mask(doc.title), summary=mask(doc.summary)) for doc in found]
    if arguments.json:
        print_json({"schema": SCHEMA, "docs": [_as_json(doc) for doc in docs]})
    elif docs:
        rows = [(doc.id, doc.status, doc.domain, _marked_title(doc)) for doc in docs]
        print_table(("ID", "STATUS", "DOMAIN", "TITLE"), rows)
    else:
        say(f"No rule names {path}." if path and not text else "Nothing in memory matches.")
    unscoped = [doc for doc in memory.browsable if doc.is_live and not doc.affects_paths]
    if path and unscoped and not arguments.json:
        say(f"Not listed: {counted(len(unscoped), 'rule')} for the whole project, with no paths.")
    warn_of(memory.problems)
    return 0


def check_command(arguments: Namespace) -> int:
    memory = Memory(open_project(arguments.start))
    findings = [("error" if f.is_error else "warning", f.problem) for f in check(memory)]
    errors = sum(severity == "error" for severity, _ in findings)
    if arguments.json:
        problems = [problem_json(each) | {"severity": severity} for severity, each in findings]
        print_json({"schema": SCHEMA, "problems": problems})
    else:
        for severity, problem in findings:
            say(f"{problem.path}:{problem.line or 1}: {severity}: {mask(problem.message)}")
        counts = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
        say(f"Checked {counted(len(memory.store.docs), 'doc')}: {counts}.")
    return 1 if errors else 0


def _within(project: Project, start: Path, given: str) -> str:
    path = Path(os.path.normpath(start.resolve() / given))
    path = path if path.is_relative_to(project.root) else path.resolve()
    if not path.is_relative_to(project.root):
        raise UsageError(f"{given} is outside the project")
    return project.label(path)


def _marked_title(doc: Doc) -> str:
    return f"(shared) {doc.title}" if doc.home is Home.SHARED else doc.title


def _as_json(doc: Doc) -> dict[str, object]:
    keys = ("id", "doc_type", "status", "domain", "title", "summary", "affects_paths", "path")
    return {key: getattr(doc, key) for key in keys} | {"shared": doc.home is Home.SHARED}
