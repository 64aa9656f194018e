"""The judge, at work behind the review."""

from collections.abc import Mapping
from dataclasses import replace

from curator_tui.judge.clients import CLIENTS
from curator_tui.model.judgement import Opinion
from curator_tui.review.queue.run import Run
from curator_tui.text.visible import counted
from curator_tui.ui.content import plain
from curator_tui.ui.steps.menu import Consent


class LateOpinions:
    """Holds a judge's opinions back, so that they never change the card in front of the user."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._held: dict[str, Opinion] = {}

    def hold(self, opinions: Mapping[str, Opinion]) -> None:
        for key, opinion in opinions.items():
            if candidate := self._run.find(key[:8]):  # it keeps its place in the queue
                assessment = replace(opinion.assessment, score=candidate.assessment.score)
                self._held[key] = replace(opinion, assessment=assessment)

    def release(self, position: int, *, is_shown: bool = True) -> int:
        """Apply the opinions, and return the new position of the card at `position`.

        That card's own waits if the card is on screen, or would leave the queue.
        """
        if not self._held:
            return position
        shown = self._run.queue[position : position + 1]
        own = (note.id for each in shown for note in each.notes if note.id in self._held)
        spared = {key for key in own if is_shown or self._held[key].assessment.failed}
        if ready := self._held.keys() - spared:
            self._run.take_opinions({key: self._held.pop(key) for key in ready})
        ids = [each.id for each in self._run.queue]
        return ids.index(shown[0].id) if shown and shown[0].id in ids else len(ids)


def consent_to(client: str, notes: int) -> Consent:
    what = (
        f"What leaves this machine, through `{client}`, for {CLIENTS[client].sends_to}:\n"
        f"- the text and headings of {counted(notes, 'undecided note')}\n"
        "- the title and summary of the three docs or rules nearest to each\n"
        "- the opening of three similar notes for each, which may be deferred ones\n"
        "- the names of this project's languages and dependencies\n\n"
        "Likely credentials are masked first, and personal notes are never sent.\n"
        f"It uses your {client} login, and counts towards its limits.\n\n"
        f'To ask it in every review, put judge = "{client}" in your own settings.'
    )
    meaning = "It sets junk aside and words the drafts. You still decide every note."
    return Consent(f"Have {client} prepare this review?", meaning, plain(what))
