"""The Plan that ends a run, and tells Shaktra which stories are through."""

from dataclasses import replace
from pathlib import Path

from curator_tui.errors import CurateError
from curator_tui.model.notes import State, Story
from curator_tui.model.plan import Plan
from curator_tui.model.records import Action, Record
from curator_tui.review.queue.gathering import read_notes
from curator_tui.review.queue.run import Run
from curator_tui.sources import read_sources
from curator_tui.sources.shaktra import story_of
from curator_tui.stores.shaktra import capture_change, unchanged_observations
from curator_tui.text.visible import counted


def finish(run: Run) -> Plan:
    changes, guards, captured, consequences = [], [], [], []
    for story in _stories_to_capture(run):
        try:
            guards += unchanged_observations(run.project, story)
            changes.append(capture_change(run.project, story))
            captured.append(story.id)
        except CurateError as error:
            consequences.append(f"{story.id} is not marked as captured: {error}.")
    if captured:
        consequences.append(f"Shaktra may complete {', '.join(captured)}: memory_captured is set.")
    if waiting := sum(candidate.state is State.QUEUED for candidate in run.candidates):
        consequences.append(f"{counted(waiting, 'undecided note')} will wait for the next review.")
    record = Record(Action.FINISHED, stories=tuple(captured))
    plan = Plan("Finish this review?", "Finished.", record, tuple(changes), tuple(consequences))
    return replace(plan, guards=tuple(guards))


def _stories_to_capture(run: Run) -> list[Story]:
    """The uncaptured stories past their quality phase, with no note unread or in the queue."""
    if run.scope.files or not run.reading.stories or run.memory.entries.unreadable:
        return []
    now = read_sources(run.project)  # an agent may have added a note while the user was reading
    known = {note.id for note in run.reading.notes} | run.memory.history.cuts.keys()
    queued = [note for each in run.candidates if each.state is State.QUEUED for note in each.notes]
    unread = [n for n in read_notes(run.project, now, run.memory.history) if n.id not in known]
    blocked = {note.observation.story for note in (*queued, *unread) if note.observation}
    blocked |= {story_of(Path(problem.path)) for problem in now.problems}
    return [
        story
        for story in now.stories.values()
        if story.past_quality and not story.captured and story.id not in blocked
    ]
