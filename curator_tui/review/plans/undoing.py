"""The Plan that takes the last decision back."""

import os
from collections.abc import Sequence
from dataclasses import replace

from curator_tui.errors import CurateError, UnreadableError
from curator_tui.files import read_bytes
from curator_tui.model.history import History
from curator_tui.model.plan import Change, Plan
from curator_tui.model.records import ON_DOCS, Action, Record
from curator_tui.review.approvals import doc_in
from curator_tui.review.commit.outcomes import headline
from curator_tui.review.plans.publishing import unpublishing
from curator_tui.review.queue.run import Run
from curator_tui.stores import intents
from curator_tui.stores.published import is_published_file
from curator_tui.text.visible import shortened

_PUBLISHED_SINCE = "Publishing is not undone; `curate publish --drop TARGET` takes all rules out."
_CHANGE_IS_PUBLISHED = "Publishing is not undone; run `curate publish` again afterwards."


def undo(run: Run) -> Plan:
    """Invert the latest decision that was made by this user in this folder."""
    project = run.project
    for record in reversed(run.memory.history.decisions):
        changes = intents.undo_copy(project, record.id)
        if changes is not None:
            break
    else:
        raise CurateError("there is no decision of yours to undo")
    if twin := _also_approved_by(run.memory.history, record):
        raise CurateError(
            f"{twin} approved {record.docs[0].id} too; the Memory view (3) retracts it"
        )
    changes = tuple(map(_as_checked_out, changes))
    stale = [change for change in changes if not _is_intact(change)]
    for change in stale:
        # `publish` can put our own lines right, but not one that was tidied away.
        if record.concerns or not is_published_file(project, change.path):
            label = project.label(change.path)
            if not os.path.lexists(change.path):
                raise CurateError(f"{label} has been moved or deleted since; put it back to undo")
            raise CurateError(f"{label} has changed since, so undoing would lose that change")
    inverse = tuple(change.inverse for change in reversed(changes) if change not in stale)
    batch = [each for each in run.memory.history.decisions if each.batch == record.id]
    what = f"{record.action} {len(batch) + 1} notes" if batch else _described(record)
    earlier = "" if record.run == run.recorder.run_id else f" It was decided on {record.at[:10]}."
    restored = "Its files go back to their exact bytes." if changes else "No memory file changes."
    republish = " Then `curate publish` brings back any line that it took out." if stale else ""
    is_past_a_publish = run.memory.history.decisions[-1].action is Action.PUBLISHED
    is_a_change = record.action in (Action.CHANGED, Action.MERGED)
    since = _CHANGE_IS_PUBLISHED if is_a_change else _PUBLISHED_SINCE
    passed_over = [since] if is_past_a_publish else []
    plan = Plan(
        f"Undo: {what}?",
        f"Undone: {what}.",
        _undoing(record),
        inverse,
        (*passed_over, restored + earlier + republish),
        others=tuple(map(_undoing, batch)),
    )
    return unpublishing(run.memory, plan, _no_longer_approved(run, record, inverse))


def _undoing(record: Record) -> Record:
    # The doc's id is free again, so it does not say which decision is meant.
    title = f' "{headline(record)}"' if record.writes_doc else ""
    what = _described(record) + title
    return Record(Action.UNDONE, what, candidate=record.candidate, undoes=record.id)


def _also_approved_by(history: History, record: Record) -> str:
    """Whoever else wrote the record's doc, on a branch that has been merged; or ""."""
    if not record.writes_doc or record.brought_back:
        return ""
    same = (each for each in history.decisions if each.candidate == record.candidate)
    others = (each for each in same if each.writes_doc and each is not record)
    return next((each.by for each in others if each.docs[0].path == record.docs[0].path), "")


def _as_checked_out(change: Change) -> Change:
    """The Change with the line ends that git may have given its file since."""
    crlf = replace(change, after=change.after and change.after.replace(b"\n", b"\r\n"))
    return crlf if _is_intact(crlf) else change


def _is_intact(change: Change) -> bool:
    try:
        return read_bytes(change.path, limit=None) == change.after
    except UnreadableError:
        return False


def _no_longer_approved(run: Run, record: Record, inverse: Sequence[Change]) -> list[str]:
    """The docs that this record alone had made binding."""
    rest = History([each for each in run.memory.history.decisions if each is not record])
    after = {run.project.label(change.path): change.after for change in inverse}
    is_a_move = record.action is Action.CHANGED and None in after.values()
    approved = {mark.digest for mark in rest.marks.values() if mark.approved}  # under any name
    return [
        mark.path
        for mark in record.docs
        if mark.approved and not is_a_move
        if (mark.path not in rest.ever_approved and mark.replaces not in approved)
        or (after.get(mark.path) and not doc_in(after[mark.path], mark.path).is_binding)
    ]


def _described(record: Record) -> str:
    if record.action is Action.FINISHED:
        return f"marking {', '.join(record.stories)} as captured"
    if not record.quotes or record.action in ON_DOCS:
        return record.reason
    subject = record.docs[0].id if record.docs else f'"{shortened(headline(record), 40)}"'
    return f"{record.action} {subject}"
