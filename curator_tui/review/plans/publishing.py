"""Publishing approved rules to the files that agents load, and taking retired ones out."""

import html
from collections.abc import Sequence
from dataclasses import replace

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, Home
from curator_tui.model.plan import Change, Plan
from curator_tui.model.records import Action, Record
from curator_tui.review.memory import Memory
from curator_tui.stores.published import Fate, Publisher, budget_warning, without_lines
from curator_tui.stores.rule_lines import Line, line_of
from curator_tui.text.identity import normal_words
from curator_tui.text.visible import counted, one_line, shortened


def publish(memory: Memory, targets: Sequence[str], remember: Sequence[str]) -> Plan:
    """Only what a person approved is published, which is why this needs no approval itself."""
    ledger = _Ledger(memory)
    publisher = Publisher(memory.project, ledger.published, ledger.fate)
    changes = publisher.changes(targets)
    notices = [warning for each in changes if (warning := budget_warning(memory.project, each))]
    notices += [
        f"Kept below the rules in {memory.project.label(change.path)}, as someone wrote it by"
        f" hand: {shortened(one_line(publisher.by_hand[change.path]), 200)}"
        for change in changes
        if change.path in publisher.by_hand
    ]
    rules = counted(len({*(doc.path for doc in ledger.published), *ledger.kept}), "rule")
    return Plan(
        f"Publish {rules}?",
        f"Published {rules}.",
        Record(Action.PUBLISHED, f"{rules} to {', '.join(targets)}", targets=tuple(remember)),
        tuple(changes),
        (*notices, *ledger.notices),
    )


def unpublishing(memory: Memory, plan: Plan, retired: Sequence[str]) -> Plan:
    """The Plan, also taking the lines of the docs at these paths out of agents' files."""
    changes: list[Change] = without_lines(memory.project, retired)
    names = ", ".join(memory.project.label(change.path) for change in changes)
    said = (f"Its line leaves {names}.",) if changes else ()
    return replace(plan, changes=(*plan.changes, *changes), consequences=plan.consequences + said)


class _Ledger:
    """Accounts for every doc, and for every line that an agent's file holds already."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.published: list[Doc] = []
        self.kept: set[str] = set()  # paths of docs in doubt whose lines stay as they are
        self._doubts: dict[str, str] = {}  # by path
        self._as_approved: set[str] = set()
        for doc in sorted(memory.store.docs, key=lambda doc: (doc.id[:3], len(doc.id), doc.id)):
            if doc.home is Home.LOCAL:
                self._take(doc)
            elif doc.is_binding and not memory.is_overridden(doc):
                self._doubts[doc.path] = "in a shared root"

    def fate(self, line: Line) -> Fate:
        doc = self._memory.store.at(line.path)
        if doc is None:
            return self._fate_without_a_doc(line)
        if doc.path in self._doubts and doc.path not in self._as_approved:
            self.kept.add(doc.path)
            return Fate.KEPT
        if _states(line, doc):
            return Fate.REPLACED
        stated = self._memory.approvals.ever_stated(doc)
        is_ours = stated is None or any(_states(line, each) for each in stated)
        return Fate.REPLACED if is_ours else Fate.BY_HAND

    @property
    def notices(self) -> list[str]:
        ids: dict[str, list[str]] = {}
        for path, doubt in self._doubts.items():
            is_kept = path in self.kept or path in self._as_approved
            doc = self._memory.store.at(path)
            if doc and (is_kept or doc.is_binding):
                heading = f"{'Published as it was' if is_kept else 'Left out'} ({doubt})"
                ids.setdefault(heading, []).append(doc.id)
        notices = [f"{heading}: {', '.join(names)}." for heading, names in ids.items()]
        if any("shared root" not in heading for heading in ids):
            notices.append("To publish such a doc as it is now, adopt it in the Audit view (4).")
        return notices

    def _take(self, doc: Doc) -> None:
        approvals = self._memory.approvals
        if not doc.is_binding and approvals.versions_like(doc):  # a person retired it
            return
        doubt = self._memory.unapproved_reason(doc)
        approved = approvals.as_approved(doc) if doubt else doc
        self._doubts |= {doc.path: doubt} if doubt else {}
        if approved and approved.is_binding:
            self.published.append(approved)
            self._as_approved.add(doc.path)

    def _fate_without_a_doc(self, line: Line) -> Fate:
        if any(each.id == line.id for each in self.published if _states(line, each)):
            return Fate.REPLACED  # its file was renamed
        if line.path in self._memory.history.withdrawn:
            return Fate.REPLACED
        problem = next((p for p in self._memory.store.problems if p.path == line.path), None)
        cause = f"cannot be read ({problem.message})" if problem else "is not there"
        raise CurateError(
            f"it holds {line.id}, but {line.path} {cause}. Nothing was changed."
            " Bring the doc back or, to give the rule up, delete its line."
        )


def _states(line: Line, doc: Doc) -> bool:
    forms = (line_of(doc, state_paths=state_paths) for state_paths in (True, False))
    words = normal_words(html.unescape(line.text))  # a formatter may respell an escape
    return any(normal_words(html.unescape(form.text)) == words for form in forms)
