"""Publishing approved rules to the files that agents load, and taking retired ones out."""

from collections.abc import Sequence
from dataclasses import replace

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, Home
from curator_tui.model.plan import Change, Plan
from curator_tui.model.records import Action, Record
from curator_tui.project import Project
from curator_tui.review.memory import Memory
from curator_tui.review.reports import reach
from curator_tui.review.reports.costs import costs
from curator_tui.review.reports.target_choice import suggested_targets, takes, targets_of
from curator_tui.stores.published import Fate, Publisher, scope_of, without_lines
from curator_tui.stores.rule_lines import Line
from curator_tui.stores.targets import TARGETS
from curator_tui.text.visible import counted, one_line, shortened


def publish(
    memory: Memory,
    targets: Sequence[str],
    remember: Sequence[str] | None = None,
    *,
    drop: Sequence[str] = (),
    new_docs: Sequence[Doc] = (),
    earlier: Sequence[Change] = (),
) -> Plan:
    """Plan to write the approved docs' lines to the targets. That needs no approval of its own.

    `remember` is for the next time, where that is more than `targets`. `new_docs` and `earlier`
    are those of a larger Plan, of which this is to be a part.
    """
    remember = targets if remember is None else remember
    if unknown := [name for name in (*targets, *remember, *drop) if name not in TARGETS]:
        raise CurateError(f"a newer curate publishes to {unknown[0]} here; upgrade this one")
    project, ledger = memory.project, _Ledger(memory)
    docs = [*ledger.published, *new_docs]
    shares: dict[str, Sequence[Doc] | None] = dict.fromkeys(targets, docs)
    if drop:  # a dropped target may share its file with a kept one
        shares |= dict.fromkeys(remember, docs)
    if project.settings.publish_scoped_apart:  # a line moves between them, so all go together
        shares = {name: _docs_for(project, name, remember, docs) for name in remember}
    publisher = Publisher(project, ledger.fate, earlier)
    changes = publisher.changes(shares | dict.fromkeys(drop))
    notices = [
        f"Kept below the rules in {project.label(change.path)}, as someone wrote it by"
        f" hand: {shortened(one_line(publisher.by_hand[change.path]), 200)}"
        for change in changes
        if change.path in publisher.by_hand
    ]
    everything = [*earlier, *changes]
    notices += reach.warnings(project, everything, docs if shares else (), remember)
    rules = counted(len({*(doc.path for doc in docs), *ledger.kept}), "rule")
    moves = {rules: list(shares), "no more": drop}
    where = ", and ".join(f"{what} to {', '.join(to)}" for what, to in moves.items() if to)
    added = tuple(name for name in remember if name not in memory.history.targets)
    return Plan(
        f"Publish {where}?",
        f"Published {rules}." if shares else f"Took the rules out of {', '.join(drop)}.",
        Record(Action.PUBLISHED, where, targets=tuple(remember), dropped=tuple(drop), added=added),
        tuple(changes),
        (*notices, *ledger.notices, *costs(project, everything)),
    )


def targets_to_offer(memory: Memory) -> Sequence[str]:
    return memory.history.targets or suggested_targets(memory.project)


def unpublishing(memory: Memory, plan: Plan, retired: Sequence[str]) -> Plan:
    """The Plan, also taking the lines of the docs at these paths out of agents' files."""
    if not retired:
        return plan
    restored = {change.path for change in plan.changes}  # an undo restores these itself
    changes = without_lines(memory.project, lambda line: _path_of(memory, line) in retired)
    changes = [change for change in changes if change.path not in restored]
    names = ", ".join(memory.project.label(change.path) for change in changes)
    ids = ", ".join(doc.id for doc in map(memory.store.at, retired) if doc) or "that doc"
    said = (f"The line of {ids} leaves {names}.",) if changes else ()
    return replace(plan, changes=(*plan.changes, *changes), consequences=plan.consequences + said)


def agents_read_the_memory(project: Project) -> bool:
    """Whether agents read the memory itself, as devt's and Shaktra's do."""
    return project.uses_devt or project.shaktra_dir.is_dir()


def when_agents_see_it(project: Project) -> str:
    when = "from now on" if agents_read_the_memory(project) else "once it is published"
    return f"Agents will follow it {when}."


def pending(memory: Memory, targets: Sequence[str]) -> Sequence[Change]:
    """What publishing would change; nothing if it would fail, as `publish` says why."""
    try:
        return publish(memory, targets).changes if targets else ()
    except CurateError:
        return ()


def _docs_for(project: Project, name: str, chosen: Sequence[str], docs: Sequence[Doc]) -> list[Doc]:
    # A block's share is the same whatever its agent loads, which is slow to find out.
    loaded = targets_of(project, TARGETS[name].owner) if TARGETS[name].head else ()
    return [doc for doc in docs if takes(name, chosen, loaded, is_scoped=bool(scope_of(doc)))]


def _path_of(memory: Memory, line: Line) -> str:
    """The present path of a line's doc, which may be renamed, or share its id after a merge."""
    if memory.store.at(line.path):
        return line.path
    docs = [doc for doc in memory.local_docs if doc.id == line.id]
    for doc in docs:
        if line.states(doc) or line.path in memory.approvals.paths_of(doc):
            return doc.path
    if line.path or docs:
        return line.path or docs[0].path
    marks = (each for marks in memory.history.every_mark.values() for each in marks)
    former = [each.path for each in marks if each.id == line.id]
    return former[-1] if former else ""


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
        line = line._replace(path=_path_of(self._memory, line))
        if not line.path:  # somebody's own line, which only ends like one of ours
            return Fate.BY_HAND
        doc = self._memory.store.at(line.path)
        if doc is None:
            return self._fate_without_a_doc(line)
        if doc.path in self._doubts and doc.path not in self._as_approved:
            self.kept.add(doc.path)
            return Fate.KEPT
        if line.states(doc):
            return Fate.REPLACED
        stated = self._memory.approvals.past_versions(doc)
        is_ours = stated is None or any(line.states(each) for each in stated)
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
        if approvals.is_retired(doc):
            return
        if doubt := self._memory.unapproved_reason(doc):
            self._doubts[doc.path] = doubt
        approved = approvals.as_approved(doc) if doubt else doc
        if approved and approved.is_binding:
            self.published.append(approved)
            self._as_approved.add(doc.path)

    def _fate_without_a_doc(self, line: Line) -> Fate:
        if line.path in self._memory.history.removed_paths:
            return Fate.REPLACED
        problem = next((p for p in self._memory.store.problems if p.path == line.path), None)
        cause = f"cannot be read ({problem.message})" if problem else "is not there"
        raise CurateError(
            f"it holds {line.id}, but {line.path} {cause}. Nothing was changed."
            " Bring the doc back or, to give the rule up, delete its line."
        )
