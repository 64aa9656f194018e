"""The Plans that are about the run as a whole: undoing its last decision, and finishing it."""

from pathlib import Path

from curator_tui.errors import CurateError, UnreadableError
from curator_tui.files import read_bytes
from curator_tui.model.notes import State, Story
from curator_tui.model.plan import Plan
from curator_tui.model.records import Action, Record
from curator_tui.review import transaction
from curator_tui.review.report import headline
from curator_tui.review.run import Run
from curator_tui.sources import read_sources
from curator_tui.sources.shaktra import story_of
from curator_tui.stores.shaktra import capture_change, observations_as_they_are
from curator_tui.text.visible import counted, shortened


def undo(run: Run) -> Plan:
    """Invert the latest decision that was made by this user in this folder."""
    project = run.project
    for record in reversed(run.memory.history.decisions):
        changes = transaction.undo_copy(project, record.id)
        if changes is not None:
            break
    else:
        raise CurateError("there is no decision of yours to undo")
    for change in changes:
        try:
            is_intact = read_bytes(change.path, limit=None) == change.after
        except UnreadableError:
            is_intact = False
        if not is_intact:
            label = project.label(change.path)
            raise CurateError(f"{label} has changed since, so undoing would lose that change")
    what = _described(record)
    earlier = "" if record.run == run.recorder.run_id else f" It was decided on {record.at[:10]}."
    restored = "Its files go back to their exact bytes." if changes else "No memory file changes."
    return Plan(
        f"Undo: {what}?",
        f"Undone: {what}.",
        Record(Action.UNDONE, what, candidate=record.candidate, undoes=record.id),
        tuple(change.inverse for change in reversed(changes)),
        (restored + earlier,),
    )


def finish(run: Run) -> Plan:
    stories = _stories_to_capture(run)
    waiting = sum(candidate.state is State.QUEUED for candidate in run.candidates)
    changes, guards, captured, consequences = [], [], [], []
    for story in stories:
        try:
            guards += observations_as_they_are(run.project, story)
            changes.append(capture_change(run.project, story))
            captured.append(story.id)
        except CurateError as error:
            consequences.append(f"{story.id} is not marked as captured: {error}.")
    if captured:
        consequences.append(f"Shaktra may complete {', '.join(captured)}: memory_captured is set.")
    if waiting:
        consequences.append(f"{counted(waiting, 'undecided note')} will wait for the next review.")
    record = Record(Action.FINISHED, stories=tuple(captured))
    return Plan(
        "Finish this review?",
        "Finished.",
        record,
        tuple(changes),
        tuple(consequences),
        tuple(guards),
    )


def _described(record: Record) -> str:
    if record.action is Action.FINISHED:
        return f"marking {', '.join(record.stories)} as captured"
    if not record.quotes:
        return record.reason
    subject = record.docs[0].id if record.docs else f'"{shortened(headline(record), 40)}"'
    return f"{record.action} {subject}"


def _stories_to_capture(run: Run) -> list[Story]:
    """Those past their quality phase whose notes are all read, kept and out of the queue."""
    if run.scope.files or not run.reading.stories or run.memory.entries.unreadable:
        return []
    now = read_sources(run.project)  # an agent may have added a note while the user was reading
    known = {note.id for note in run.reading.notes} | run.memory.history.cuts.keys()
    queued = [note for each in run.candidates if each.state is State.QUEUED for note in each.notes]
    unread = [note for note in now.notes if note.id not in known]
    blocked = {note.observation.story for note in (*queued, *unread) if note.observation}
    blocked |= {story_of(Path(problem.path)) for problem in now.problems}
    return [
        story
        for story in now.stories.values()
        if story.past_quality and not story.captured and story.id not in blocked
    ]
