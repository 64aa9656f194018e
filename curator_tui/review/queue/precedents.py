"""What became of an earlier note or rule that a card's note is close to."""

from collections.abc import Sequence

from curator_tui.model.docs import Doc, Draft
from curator_tui.model.notes import Note
from curator_tui.model.records import Action, Record
from curator_tui.review.queue.run import Run
from curator_tui.text.identity import normal_words
from curator_tui.triage.resemblance import closest_wording


def precedent(run: Run, notes: Sequence[Note], draft: Draft) -> str | None:
    if record := _resembled_decision(run, notes):
        made = f" as {record.docs[0].id}" if record.action is Action.PROMOTED else ""
        doc = run.memory.doc_of(record)
        since = f" {doc.id} has since been {_fate_of(doc)}." if doc and not doc.is_live else ""
        return f"Resembles a note that was {record.action}{made} on {record.at[:10]}.{since}"
    said = [normal_words(draft.title), normal_words(draft.summary)]
    retired = (doc for doc in run.memory.browsable if doc.is_retired)
    twin = next((doc for doc in retired if normal_words(doc.title) in said), None)
    return f"It repeats {twin.id}, which has been {_fate_of(twin)}." if twin else None


def _resembled_decision(run: Run, notes: Sequence[Note]) -> Record | None:
    """The decision on another note that is worded nearly as the leading one."""
    own = {note.id for note in notes}
    decided = [
        (record, run.words_of(quote))
        for record in run.memory.history.decisions
        for quote in record.quotes
        if record.is_final and quote.id not in own
    ]
    closest = closest_wording(notes[0].full_text, [text for _, text in decided])
    return None if closest is None else decided[closest][0]


def _fate_of(doc: Doc) -> str:
    successor, why = map(doc.frontmatter.get, ("superseded_by", "retracted_reason"))
    fate = "retracted" if "retracted_at" in doc.frontmatter else doc.status
    return f"{fate} by {successor}" if successor else f"{fate}: {why}" if why else fate
