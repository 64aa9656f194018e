"""Seeded projects of any size, with docs and notes as long and as varied as real ones."""

import random
import subprocess
from itertools import accumulate
from pathlib import Path

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note
from curator_tui.model.records import Action, Quote, Record
from curator_tui.stores.serial import to_json

_ONSETS = ("b", "br", "c", "d", "f", "g", "l", "m", "n", "p", "pl", "r", "s", "st", "t", "tr", "v")
_RIMES = ("ack", "an", "ent", "er", "ex", "id", "il", "im", "ol", "on", "or", "um", "ur")
_COMMON = (
    "cache", "queue", "request", "session", "index", "worker", "token", "report", "export",
    "invoice", "schema", "upload", "account", "webhook", "batch", "lock", "event", "config",
)  # fmt: skip
_VERBS = ("validate", "flush", "sign", "reload", "sort", "compress", "check", "close", "archive")
_RULES = (
    "Always {verb} the {a} {b} before the {c} {d}",
    "Never {verb} a {a} {b} inside the {c} {d}",
    "{Verb} every {a} {b} through {Symbol}",
    "The {a} {b} expires after {n} minutes in the {c} {d}",
)
_REASONS = (
    "A stale {a} {b} broke {n} {c} jobs in one night, because {Symbol} reads it only at start-up.",
    "The {a} {b} in {path} silently drops the {c} when the {d} is empty.",
    "Under load the {a} {b} took {n} seconds, and the {c} {d} timed out twice.",
    "We chose the {a} {b} instead of a shared {c}, since the {d} has to survive a restart.",
)
_JUNK = ("Be careful with the {a} {b}", "All {n} {a} tests pass after the {b} refactoring")
_TYPES = (DocType.DECISION,) * 9 + (DocType.LESSON,) * 5 + (DocType.CONCEPT,) * 3
_TYPES += (DocType.FLOW,) * 2 + (DocType.REJECTED,)
_DECIDED = 200
_DOMAINS = ("api", "billing", "storage", "search", "auth", "reports", "jobs", "testing")


class _Writer:
    def __init__(self) -> None:
        self.random = random.Random(7)
        made_up = {"".join(self._syllable() for _ in range(2)) for _ in range(6000)}
        self._nouns = [*_COMMON, *self.random.sample(sorted(made_up), 4000)]
        # A few words are everywhere and most are rare, as in real prose.
        self._weights = list(accumulate(1 / (rank + 10) for rank in range(len(self._nouns))))

    def sentence(self, patterns: tuple[str, ...]) -> str:
        a, b, c, d, e = self.random.choices(self._nouns, cum_weights=self._weights, k=5)
        verb, domain = self.random.choice(_VERBS), self.random.choice(_DOMAINS)
        words = {"a": a, "b": b, "c": c, "d": d, "verb": verb, "Verb": verb.title()}
        names = {"Symbol": f"{e.title()}Service", "path": f"src/{domain}/{e}.py"}
        return self.random.choice(patterns).format(**words, **names, n=self.random.randint(2, 90))

    def reasons(self, count: int) -> str:
        return " ".join(self.sentence(_REASONS) for _ in range(count))

    def _syllable(self) -> str:
        return self.random.choice(_ONSETS) + self.random.choice(_RIMES)


def generate(root: Path, docs: int, notes: int) -> Path:
    writer = _Writer()
    for domain in _DOMAINS:
        _write(root / f"src/{domain}/__init__.py", "")
    for number in range(1, docs + 1):
        kind = writer.random.choice(_TYPES)
        name = f"{kind.folder}/{kind.prefix}-{number:03}-rule.md"
        _write(root / ".devt/memory" / name, _doc(writer, kind, number))
    found = [_note(writer) for _ in range(notes)]
    # devt's harvest starts from the scratchpad, so both tools are given the same notes.
    scratchpad = (f"#KNOWLEDGE-CANDIDATE: [type=decision] {t}\n  {body}\n" for t, body in found)
    _write(root / ".devt/state/scratchpad.md", "".join(scratchpad))
    _write(root / ".devt/config.json", "{}\n")
    _write(root / ".devt/memory/_curation/earlier.jsonl", _journal(writer))
    return root


def with_shaktra_entries(root: Path, entries: int) -> Path:
    """One observation, whose promotion archives all the entries beyond the cap of 200."""
    writer = _Writer()
    listed = (
        f"  - id: PR-{number:03}\n    text: {writer.sentence(_RULES)}\n"
        f"    confidence: 0.{writer.random.randint(30, 55)}\n    status: active\n"
        for number in range(1, entries + 1)
    )
    _write(root / ".shaktra/memory/principles.yml", "principles:\n" + "".join(listed))
    note = "Never retry a payout without its key, because a blind retry paid 14 merchants twice."
    observed = f"observations:\n  - type: discovery\n    importance: 9\n    text: {note}\n"
    _write(root / ".shaktra/stories/ST-001/.observations.yml", observed)
    return root


def with_many_files(root: Path, files: int) -> Path:
    for number in range(files):
        _write(root / f"src/part{number // 100}/file{number}.py", "")
    subprocess.run("git init -q && git add -A", shell=True, cwd=root, check=True)
    return root


def name_globs(root: Path, globs: int) -> None:
    """Ten notes, which between them name this many globs that match no file."""
    writer = _Writer()
    notes = (
        f"- In `**/*.old{number % globs}`, never leave a {writer.reasons(1)}\n"
        for number in range(10)
    )
    _write(root / "tasks/lessons.md", "".join(notes))


def _journal(writer: _Writer) -> str:
    """An earlier run, whose notes have left their file since."""
    lines = []
    for number in range(_DECIDED):
        note = Note(*_note(writer), ".devt/state/scratchpad.md")
        quote = Quote(note.id, title=note.title, text=note.text, released_id=note.released_id)
        stamps = {"id": f"{number:012}", "run": "earlier", "at": "2026-03-02T10:00:00Z"}
        record = Record(Action.DISMISSED, candidate=note.id[:8], quotes=(quote,), **stamps)
        lines.append(f'{{"v":1,{to_json(record)[1:]}\n')
    return "".join(lines)


def _doc(writer: _Writer, kind: DocType, number: int) -> str:
    doc_id, title = f"{kind.prefix}-{number:03}", writer.sentence(_RULES)[:80]
    domain = writer.random.choice(_DOMAINS)
    keyword = " ".join(title.split()[-2:]).lower()
    tombstone = f'reason: complexity\nsearch_keywords:\n  - "{keyword}"\n'
    body = "".join(f"\n## {heading}\n\n{writer.reasons(2)}\n" for heading in kind.sections[:3])
    return (
        f'---\nid: {doc_id}\ntitle: "{title}"\ndoc_type: {kind}\ndomain: {domain}\nstatus: active\n'
        f'confidence: explicit\nsummary: "{writer.reasons(1)}"\n'
        f"{tombstone if kind is DocType.REJECTED else ''}"
        f'affects_paths:\n  - "src/{domain}/**"\ncreated_at: "2026-03-02T10:00:00Z"\n'
        f"created_by: curator\nschema_version: 1\n---\n\n# {doc_id}: {title}\n{body}"
    )


def _note(writer: _Writer) -> tuple[str, str]:
    share = writer.random.random()
    if share < 0.2:
        return writer.sentence(_JUNK), ""
    if share < 0.6:
        return f"{writer.sentence(_RULES)}. {writer.reasons(2)}", ""
    return writer.sentence(_RULES), writer.reasons(3)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
