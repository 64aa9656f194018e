"""Building projects, deciding without the screen, and reading back what was written."""

import json
import re
import sqlite3
import subprocess
import textwrap
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import yaml

from curator_tui.project import open_project
from curator_tui.review.plans import decisions
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.gathering import Scope
from curator_tui.review.queue.run import Run

FIXTURES = Path(__file__).parent / "fixtures"
NOW = datetime(2026, 12, 18, 16, 20, tzinfo=UTC)
GOOD = (
    "Never retry a payout without its idempotency key",
    "A blind retry in PayoutService paid 14 merchants twice, because the bank accepts repeats.",
)
ALSO_GOOD = (
    "Always round tax per invoice line, never on the total",
    "Rounding the total in TaxTable made 3% of invoices differ by a cent from the printed lines.",
)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def candidate(self, words):
        """The one listed candidate that quotes these words, or has this ref."""
        [found] = [
            each
            for each in self.json["candidates"]
            if any(words in f"{q['ref']} {q['title']} {q['text']}" for q in each["quotes"])
        ]
        return found


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def suggest(root, *notes):
    """Write `_suggestions.md` with these (title, body) proposals."""
    blocks = "".join(
        f"### ⚖️ {title}\n- Source: scratchpad\n- Proposed type: decision\n\n"
        f"**Original reasoning (verbatim):**\n```\n{body or '(no body)'}\n```\n\n"
        for title, body in notes
    )
    text = f"# Memory Layer — Discovery Suggestions\n\n## ⚖️/🔵 Proposed Promotions\n\n{blocks}"
    return write(root / ".devt/memory/_suggestions.md", text)


def tag(root, *typed):
    """Write devt's scratchpad with these (type, text) candidates."""
    lines = (f"#KNOWLEDGE-CANDIDATE: [type={kind}] {text}\n" for kind, text in typed)
    write(root / ".devt/state/scratchpad.md", "".join(lines))


def open_run(root, **scope):
    return Run.for_review(open_project(root), Scope(**scope))


def card_of(run, words):
    """The card that quotes these words or has this ref, brought into the queue if need be."""
    candidate = next(
        each
        for each in run.candidates
        if any(words in f"{note.ref} {note.full_text}" for note in each.notes)
    )
    return Card(run, candidate if candidate in run.queue else run.bring_back(candidate))


def promote(root, words, status="active"):
    """Promote one note in a run of its own, and return the path of its doc."""
    run = open_run(root)
    plan = decisions.promote(card_of(run, words), status)
    run.apply(plan)
    run.recorder.close()
    return plan.changes[0].path


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and ".git" not in path.relative_to(folder).parts
    }


def memory_files(root):
    """Every file but the journal and what is derived from it."""
    derived = ("_curation/", "index.db", "curation-summary.md")
    return {name: data for name, data in tree(root).items() if not any(d in name for d in derived)}


def doc(root, doc_id):
    [path] = root.glob(f".devt/memory/*/{doc_id}-*.md")
    return path


def frontmatter(root, doc_id):
    return yaml.safe_load(doc(root, doc_id).read_text().split("\n---\n")[0])


def entries(root, name):
    [listed] = yaml.safe_load((root / f".shaktra/memory/{name}.yml").read_text()).values()
    return {entry["id"]: entry for entry in listed}


def summary(root):
    return (root / ".devt/state/curation-summary.md").read_text()


def journal_text(root):
    return "".join(path.read_text() for path in sorted(root.glob(".devt/memory/_curation/*")))


def query_index(root, sql):
    with closing(sqlite3.connect(root / ".devt/memory/index.db")) as database:
        return database.execute(sql).fetchall()


def git(root, *arguments):
    done = subprocess.run(["git", *arguments], cwd=root, capture_output=True, text=True, check=True)
    return done.stdout


def commit_all(root):
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Save")


def reformat(path):
    """As a formatter would: other quotes, other bullets, and prose wrapped at 40 columns."""
    head, _, body = path.read_text().rpartition("\n---\n")
    lines, is_fenced = [], False
    for line in body.split("\n"):
        is_fenced ^= line.startswith("```")
        is_prose = not (is_fenced or line.startswith(("#", "<!--")))
        indent = "  " * line.startswith("- ")
        wrapped = textwrap.fill(
            line, 40, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )
        lines.append(re.sub("^- ", "* ", wrapped) if is_prose else line)
    head = re.sub(r"\"([^\"'\n]*)\"", r"'\1'", head)
    path.write_text(f"{head}\n---\n\n" * bool(head) + "\n".join(lines))
