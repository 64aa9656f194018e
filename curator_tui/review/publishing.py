"""Publishing approved rules to the files that agents load."""

from collections.abc import Sequence

from curator_tui.model.docs import Home
from curator_tui.model.plan import Plan
from curator_tui.model.records import Action, Record
from curator_tui.review.audit import doubt_about
from curator_tui.review.memory import Memory
from curator_tui.stores.published import budget_warning, publish_changes
from curator_tui.text.visible import counted


def publish(memory: Memory, targets: Sequence[str], remember: Sequence[str]) -> Plan:
    """Only what a person approved is published, which is why this needs no approval itself."""
    binding = [
        doc
        for doc in memory.store.docs
        if doc.is_live and doc.status != "candidate" and not memory.is_overridden(doc)
    ]
    doubts = [
        (doc, "in a shared root" if doc.home is Home.SHARED else doubt_about(memory, doc))
        for doc in sorted(binding, key=lambda doc: (doc.id[:3], len(doc.id), doc.id, doc.path))
    ]
    published = [doc for doc, doubt in doubts if not doubt]
    changes = publish_changes(memory.project, targets, published)
    warnings = [warning for each in changes if (warning := budget_warning(memory.project, each))]
    rules = counted(len(published), "rule")
    omitted = [
        f"Left out ({doubt}): {', '.join(doc.id for doc, why in doubts if why == doubt)}."
        for doubt in dict.fromkeys(doubt for _, doubt in doubts if doubt)
    ]
    if any(doubt and doc.home is Home.LOCAL for doc, doubt in doubts):
        omitted.append("To publish such a doc, adopt it in the Audit view (4).")
    return Plan(
        f"Publish {rules}?",
        f"Published {rules}.",
        Record(Action.PUBLISHED, f"{rules} to {', '.join(targets)}", targets=tuple(remember)),
        tuple(change for change in changes if change.before != change.after),
        (*warnings, *omitted),
    )
