"""Which steps each decision leads through. Those with a form are imported when first used."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, Draft
from curator_tui.model.plan import Plan
from curator_tui.review.plans import batches, decisions
from curator_tui.review.plans.external_editor import edit_externally
from curator_tui.review.plans.publishing import publish, targets_to_offer
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.forms import FormField
from curator_tui.stores.targets import TARGETS
from curator_tui.text.visible import counted
from curator_tui.ui.content import quotes
from curator_tui.ui.host import Host
from curator_tui.ui.steps.checklist import Batch, Checklist, Item, OtherLines
from curator_tui.ui.steps.compare import Compare, Comparison
from curator_tui.ui.steps.menu import EditAgain
from curator_tui.ui.steps.preview import FinishPreview, Preview
from curator_tui.ui.steps.split import SplitStep
from curator_tui.ui.steps.step import Step

# For each verb, what makes its Plan, and what Enter then does.
_PUT_AWAY = {
    "Defer": (decisions.defer, "ask again later"),
    "Dismiss": (decisions.dismiss, "never ask again"),
}


async def preview(host: Host, make_plan: Callable[[], Plan]) -> None:
    await _approve(host, lambda: Preview(host.review.project, make_plan()))


async def finish(host: Host) -> None:
    await _approve(host, partial(FinishPreview, host.review))


async def choose_targets(host: Host) -> None:
    """Ask where to publish, and then preview that."""
    memory, names = host.review.memory, list(TARGETS)

    async def answer(ticked: list[int]) -> None:
        targets = [names[position] for position in ticked]
        drop = [name for name in memory.history.targets if name not in targets]
        if not (targets or drop):
            raise CurateError("tick at least one place with Space")
        await preview(host, lambda: publish(memory, targets, drop=drop))

    chosen = targets_to_offer(memory)
    items = [Item(name, target.description, name in chosen) for name, target in TARGETS.items()]
    meaning = "Those that suit this project's agents are ticked. Your choice is remembered."
    await host.ask(partial(Checklist, "Where do your agents look?", meaning, items), answer)


async def promote(host: Host, card: Card, status: str) -> None:
    if card.to_compare:
        await compare(host, card, status)
    else:
        await _write(host, card, status)


async def compare(host: Host, card: Card, status: str | None = None) -> None:
    """Show the card beside its matches. `status` is set if `p` or `c` led here."""

    async def answered(comparison: Comparison) -> None:
        doc, other = comparison.doc, comparison.other
        match comparison.answer:
            case "merge" | "covered":
                await preview(host, lambda: decisions.merge(card.current(), doc))
            case "supersede" | "override":
                await _write(host, card, status or "active", doc)
            case "gather" if other:
                await gather(host, [card, other])
            case "outdate" if other:
                await put_away(host, other, "Dismiss")
            case "dismiss" | "defer":
                await put_away(host, card, comparison.answer.capitalize())
            case "displace":
                await _replace_lines(host, card, doc, status)
            case _:
                await _go_on_as_new(host, card, status, [doc], [])

    await host.ask(partial(Compare, card), answered)


async def reject(host: Host, card: Card, replacing: Doc | None = None) -> None:
    drafted = card.as_tombstone(card.drafted)

    def make_plan(draft: Draft) -> Plan:
        return decisions.reject(card.current(), draft, replacing, drafted=drafted)

    await ask_keywords(host, card.candidate.id, card.tombstone, make_plan, _typed_ban(host, card))


async def ask_keywords(
    host: Host,
    subject: str,
    draft: Draft,
    make_plan: Callable[[Draft], Plan],
    typed: dict[str, str],
) -> None:
    from curator_tui.ui.steps.tombstone import TombstoneStep

    await _approve(host, partial(TombstoneStep, host.review, subject, draft, make_plan, typed))


async def put_away(host: Host, card: Card, verb: str) -> None:
    """Defer or dismiss one card, with an optional remark."""
    from curator_tui.ui.steps.prompt import Prompt

    decide, consequence = _PUT_AWAY[verb]
    plan, field = decide(card), FormField("remark", "Why", "", hint="optional, for the summary")
    question, meaning, subject = plan.question, plan.consequences[0], quotes(card.quotes)
    step = partial(Prompt, question, meaning, subject, field, {}, verb, consequence)
    await host.ask(step, lambda remark: host.decide(decide(card.current(), remark)))


async def put_all_away(host: Host, cards: Sequence[Card], verb: str) -> None:
    decide = _PUT_AWAY[verb][0]
    meaning = decide(cards[0]).consequences[0].replace("It ", "Each ", 1)
    await _confirm_batch(host, cards, verb, meaning, partial(batches.together, decide))


async def gather(host: Host, cards: Sequence[Card], maybe: Sequence[Card] = ()) -> None:
    """Offer to gather these cards. Those in `maybe` are listed too, but not ticked."""
    meaning = batches.gather(cards).consequences[0]
    await _confirm_batch(host, [*cards, *maybe], "Gather", meaning, batches.gather, maybe)


async def split(host: Host, card: Card) -> None:
    await host.ask(
        partial(SplitStep, card), lambda cut: host.decide(decisions.split(card.current(), cut))
    )


async def edit(host: Host, card: Card) -> None:
    from curator_tui.ui.steps.edit import Edited, EditForm

    run, typed = card.run, host.typed(f"form {card.candidate.id}")

    async def save(edited: Edited) -> None:
        # An earlier answer to the keyword question stays, unless it would hide the edit.
        answers = {name: text for name, text in _typed_ban(host, card).items() if name not in typed}
        run.save_edit(card.candidate, card.edited(*edited))
        ban = _typed_ban(host, card.current())
        ban.clear()
        ban |= answers
        typed.clear()
        await host.resume("Edit kept. Nothing is written until you promote it.")

    def instead(answer: str) -> Awaitable[None]:
        return put_away(host, card, "Defer") if answer == "defer" else _in_editor(host, card)

    if run.may_edit(card.candidate) and not card.editor_file.exists():
        await host.ask(partial(EditForm, run.memory, card, card.draft, typed), save)
        return
    limit = counted(run.project.settings.edit_cycles, "edit")
    meaning = f"A card gets {limit} in a review (the setting edit_cycles). Your edit is kept."
    await host.ask(partial(EditAgain, "Still not right?", meaning, quotes(card.quotes)), instead)


def _typed_ban(host: Host, card: Card) -> dict[str, str]:
    """What was typed at the keyword question, which is about one sentence of the note."""
    return host.typed(f"ban {card.candidate.id} {card.edits.sentence}")


async def _approve(host: Host, make_step: Callable[[], Step[Plan]]) -> None:
    """Show a Plan, made from the memory as it is at that moment, and commit it on a yes."""

    def fresh_step() -> Step[Plan]:
        host.review.refresh(only=())
        return make_step()

    await host.ask(fresh_step, host.decide)


async def _write(host: Host, card: Card, status: str, replacing: Doc | None = None) -> None:
    if card.candidate.writes_doc and card.draft.is_tombstone:
        await reject(host, card, replacing)
    else:
        await preview(host, lambda: decisions.promote(card.current(), status, replacing))


async def _replace_lines(host: Host, card: Card, line: Doc, status: str | None) -> None:
    """Offer the other near lines too: a rule may stand in each agent's file, in other words."""
    status = status or (None if card.doubt else "active")
    matches = card.lines_beside(line)
    others = [match.doc for match in matches]

    def go_on(ticked: Sequence[int]) -> Awaitable[None]:
        replaced = [line, *(others[position] for position in ticked)]
        return _go_on_as_new(host, card, status, [line, *others], replaced)

    await (host.ask(partial(OtherLines, card, matches), go_on) if others else go_on([]))


async def _go_on_as_new(
    host: Host, card: Card, status: str | None, asked: Sequence[Doc], replaced: Sequence[Doc]
) -> None:
    def keys_of(lines: Sequence[Doc]) -> set[str]:
        return {copy.key for line in lines for copy in card.run.memory.copies_of(line)}

    others = (match.doc.id for match in card.to_compare)  # one answer settles all
    distinct = (*card.edits.distinct_from, asked[0].id, *others)
    keys = tuple(sorted(set(card.edits.displaces) - keys_of(asked) | keys_of(replaced)))
    card.run.edit(card.candidate, replace(card.edits, distinct_from=distinct, displaces=keys))
    await host.open_card(card.candidate.id, "Now promote it." if replaced else "Taken as new.")
    if status:
        await promote(host, card.current(), status)


async def _in_editor(host: Host, card: Card) -> None:
    await host.resume()
    host.in_terminal(partial(edit_externally, card))
    await host.resume("Your Markdown is kept. Nothing is written until you promote it.")


async def _confirm_batch(
    host: Host,
    cards: Sequence[Card],
    verb: str,
    meaning: str,
    make_plan: Callable[[Sequence[Card]], Plan],
    unticked: Sequence[Card] = (),
) -> None:
    items = [Item("", partial(getattr, card, "gist"), card not in unticked) for card in cards]

    async def confirmed(ticked: list[int]) -> None:
        # An error asks again, and must not tick what the user has spared.
        items[:] = [each._replace(is_ticked=n in ticked) for n, each in enumerate(items)]
        await host.decide(make_plan([cards[position].current() for position in ticked]))

    await host.ask(partial(Batch, verb, meaning, items, cards), confirmed)
