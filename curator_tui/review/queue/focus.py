"""Finding the one card that `curate promote` or `curate reject` names."""

from curator_tui.errors import UsageError
from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.model.notes import Hints, Note, State
from curator_tui.model.records import Action
from curator_tui.review.queue.run import Run
from curator_tui.text.visible import shortened

_SHORTEST_ID = 6


def focus_on_reference(run: Run, reference: str) -> None:
    """Narrow the run to a `DEC-003`, a candidate's id, or a doc with `status: candidate`."""
    candidate = _candidate(run, reference)
    record = candidate and run.memory.history.current_decision(candidate.lead)
    mark = record.docs[0] if record and record.action is Action.PROMOTED else None
    doc = mark and run.memory.store.by_id.get(mark.id)
    if mark and doc and mark.path in run.memory.approvals.paths_of(doc):
        run.focus = _candidate_doc(run, mark.id)  # it has its doc, which may be activated
    else:
        run.focus = _queued(run, candidate).lead if candidate else _candidate_doc(run, reference)


def focus_on_idea(run: Run, idea: str) -> None:
    """Narrow the run to the note that `idea` names, or else to the idea as typed."""
    typed = Note(idea, "", hints=Hints(DocType.REJECTED))
    named = _candidate(run, idea)
    queued = _queued(run, named or run.add(typed))
    run.focus = queued.lead if named else typed


def _queued(run: Run, candidate: Candidate) -> Candidate:
    if candidate.state is State.QUEUED:
        return candidate
    if candidate.lead.path:
        run.notices.append(f"This note was set aside as {candidate.state}: {candidate.reason}.")
    return run.bring_back(candidate)


def _candidate(run: Run, reference: str) -> Candidate | None:
    wanted = reference.strip().lower()
    found = [each for each in run.candidates if _is_named(each, wanted)]
    found = [each for each in found if each.lead.id.startswith(wanted)] or found
    # Refs start again in every workflow, so an open one is likelier meant than a decided one.
    found = [each for each in found if each.state is not State.DECIDED] or found
    if len(found) > 1:
        choices = "".join(f"\n  {c.id}  {shortened(c.lead.masked().headline, 60)}" for c in found)
        raise UsageError(f"{reference} names several notes; give one of these ids:{choices}")
    return found[0] if found else None


def _is_named(candidate: Candidate, wanted: str) -> bool:
    refs = [note.ref.lower() for note in candidate.notes if note.ref]
    ids = (each for note in candidate.notes for each in (note.id, note.released_id))
    by_id = len(wanted) >= _SHORTEST_ID and any(each.startswith(wanted) for each in ids)
    return by_id or any(wanted in (ref, ref.rpartition("/")[2]) for ref in refs)


def _candidate_doc(run: Run, reference: str) -> Doc:
    doc = run.memory.store.by_id.get(reference.strip().upper())
    if doc is None:
        raise UsageError(f"no note or doc is called {reference}; `curate list` shows the ids")
    if doc.home is not Home.LOCAL:
        raise UsageError(f"{doc.id} is in a shared root, which is read-only")
    if doc.status != "candidate":
        raise UsageError(f"{doc.id} is {doc.status} already; only a candidate can be promoted")
    return doc
