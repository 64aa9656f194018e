"""Which step each of a card's keys leads to. The steps with a form are imported when first used."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, DocType, Draft
from curator_tui.model.entries import EntryDraft
from curator_tui.model.plan import Plan
from curator_tui.review.plans import decisions
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.forms import FormField
from curator_tui.text.visible import counted
from curator_tui.ui.content import quotes
from curator_tui.ui.steps.menu import Answer, PlainMenu
from curator_tui.ui.widgets.bars import MainKey

if TYPE_CHECKING:
    from curator_tui.ui.app import CurateApp


async def promote(app: "CurateApp", card: Card, status: str) -> None:
    await (compare(app, card, status) if card.flagged else write(app, card, status))


async def compare(app: "CurateApp", card: Card, status: str | None = None) -> None:
    from curator_tui.ui.steps.compare import Compare

    if not card.matches:
        raise CurateError("memory is empty, so there is nothing to compare with")
    await app.push_screen(Compare(card, status))


async def write(app: "CurateApp", card: Card, status: str, replacing: Doc | None = None) -> None:
    if card.candidate.writes_doc and card.draft.doc_type is DocType.REJECTED:
        await reject(app, card, replacing)
    else:
        await app.preview(lambda: decisions.promote(card.current(), status, replacing))


async def reject(app: "CurateApp", card: Card, replacing: Doc | None = None) -> None:
    from curator_tui.ui.steps.tombstone import TombstoneStep

    def make_plan(draft: Draft) -> Plan:
        return decisions.reject(card.current(), draft, replacing)

    card.run.refresh(only=())
    await app.push_screen(TombstoneStep(card.tombstone, make_plan, card.candidate.id))


async def defer(app: "CurateApp", card: Card) -> None:
    await _with_remark(app, card, decisions.defer, MainKey("Enter", "Defer", ("ask again later",)))


async def dismiss(app: "CurateApp", card: Card) -> None:
    enter = MainKey("Enter", "Dismiss", ("never ask again",))
    await _with_remark(app, card, decisions.dismiss, enter)


async def edit(app: "CurateApp", card: Card) -> None:
    from curator_tui.ui.steps.edit import EditForm

    async def save(draft: Draft, entry: EntryDraft | None) -> None:
        card.run.save_edit(card.candidate, card.edits.with_draft(draft, entry))
        app.unsaved.pop(f"keywords {card.candidate.id}", None)
        await app.leave_steps("Edit kept. Nothing is written until you promote it.")

    if card.run.may_edit(card.candidate) and not card.editor_file.exists():
        await app.push_screen(EditForm(card.candidate.id, card.draft, save, card))
        return
    limit = counted(card.run.project.settings.edit_cycles, "edit")
    answers = [
        Answer(MainKey("d", "Defer", ("the draft is kept",)), partial(defer, app, card)),
        Answer(
            MainKey("o", "Open in $EDITOR", ("finish the Markdown by hand",)),
            partial(_by_hand, app, card),
        ),
    ]
    meaning = f"A card gets {limit} in a review (the setting edit_cycles). Your edit is kept."
    await app.push_screen(PlainMenu("Still not right?", meaning, quotes(card.quotes), answers))


async def _by_hand(app: "CurateApp", card: Card) -> None:
    from curator_tui.review.plans.external_editor import edit_externally

    await app.leave_steps()
    app.in_terminal(partial(edit_externally, card))
    await app.leave_steps("Your Markdown is kept. Nothing is written until you promote it.")


async def _with_remark(
    app: "CurateApp", card: Card, make_plan: Callable[[Card, str], Plan], enter: MainKey
) -> None:
    from curator_tui.ui.steps.prompt import Prompt

    async def answer(remark: str) -> None:
        await app.decide(make_plan(card.current(), remark))

    plan = make_plan(card, "")
    field = FormField("remark", "Why", "", hint="optional, for the summary")
    subject = quotes(card.quotes)
    await app.push_screen(
        Prompt(plan.question, plan.consequences[0], field, subject, enter, answer)
    )
