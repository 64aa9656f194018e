"""Any sequence of decisions, undos, harvests and restarts keeps the invariants."""

import shutil
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from curator_tui.model.docs import Home
from curator_tui.model.notes import State
from curator_tui.review.plans import decisions, undoing
from curator_tui.review.queue.cards import Card
from curator_tui.review.reports.check import check
from curator_tui.stores import index
from tests.helpers import FIXTURES, memory_files, open_run, tree

CHOICES = ("active", "candidate", "reject", "defer", "dismiss", "merge", "supersede")


class Review(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        self.root = shutil.copytree(FIXTURES / "devt", folder / "devt") / "ledgerly"
        shutil.copytree(FIXTURES / "shaktra-confidence/.shaktra", self.root / ".shaktra")
        self.shared = tree(self.root.parent / "org-adrs")
        self.run = open_run(self.root)
        self.notes = {note.id for note in self.run.reading.notes}
        self.steps = []  # for each decision: the memory before it, and the notes that it settled

    @precondition(lambda self: self.run.queue)
    @rule(place=st.integers(0, 30), choice=st.sampled_from(CHOICES))
    def decide(self, place, choice):
        card = Card(self.run, self.run.queue[place % len(self.run.queue)])
        plan, before = plan_for(card, choice), self.memory()
        self.run.apply(plan)
        assert all(change.path.read_bytes() == change.after for change in plan.changes)
        self.steps.append((before, {note.id for note in card.candidate.notes}))

    @precondition(lambda self: self.steps)
    @rule()
    def undo(self):
        self.run.apply(undoing.undo(self.run))
        assert self.memory() == self.steps.pop()[0]

    @rule(emptied=st.booleans())
    def restart(self, emptied):
        self.run.recorder.close()
        if emptied:
            for name in ("memory/_suggestions.md", "state/scratchpad.md"):
                (self.root / ".devt" / name).write_text("")
        before = tree(self.root)
        self.run = open_run(self.root)
        assert tree(self.root) == before

    @invariant()
    def every_note_has_exactly_one_state(self):
        listed = [note.id for each in self.run.candidates for note in each.quotes]
        settled = {note for _, notes in self.steps for note in notes}
        assert len(listed) == len(set(listed))
        assert self.notes - settled <= set(listed) <= self.notes
        queued = {n.id for c in self.run.candidates if c.state is State.QUEUED for n in c.notes}
        assert not queued & settled

    @invariant()
    def the_memory_is_valid_and_the_index_mirrors_it(self):
        self.run.recorder.sync_index()
        assert [each.problem for each in check(self.run.memory) if each.is_error] == []
        assert not self.steps or index.is_current(self.run.project, self.run.memory.store)
        assert tree(self.root.parent / "org-adrs") == self.shared

    def memory(self):
        files = memory_files(self.root)
        return {
            name: data for name, data in files.items() if "/memory/" in name and "_sug" not in name
        }


def plan_for(card, choice):
    local = [match.doc for match in card.matches if match.doc.home is Home.LOCAL]
    if choice in ("defer", "dismiss"):
        return getattr(decisions, choice)(card)
    if not card.candidate.writes_doc:
        return decisions.promote(card)
    if choice == "merge" and local:
        return decisions.merge(card, local[0])
    if choice == "reject" or card.draft.doc_type == "rejected":
        return decisions.reject(card, replace(card.tombstone, keywords=("opaque cursor",)))
    if choice == "supersede" and local:
        return decisions.promote(card, "active", local[0])
    return decisions.promote(card, "candidate" if choice == "candidate" else "active")


def test_any_sequence_keeps_the_invariants(tmp_path_factory):
    run_state_machine_as_test(
        lambda: Review(tmp_path_factory.mktemp("machine").resolve()),
        settings=settings(max_examples=12, stateful_step_count=14),
    )
