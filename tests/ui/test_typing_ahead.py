"""Keys that arrive together, as over a slow link, act in the order in which they were typed."""

from tests.driver import reviewing
from tests.helpers import GOOD, suggest


async def burst(person, *keys):
    for key in keys:
        person.send(key)
    await person.settle()


async def test_letters_and_editing_keys_reach_their_own_fields(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        title = ["f7", *"Charge eacj", "backspace", *"h order once"]
        summary = ["f7", *"Never charge twice.", "left", *" a day"]
        await burst(person, "e", *title, "enter", *summary, "down", *"pay", "ctrl+s")
        draft = person.app.review.edits(person.app.review.queue[0]).draft
    assert (draft.title, draft.domain) == ("Charge each order once", "pay")
    assert draft.summary == "Never charge twice a day."


async def test_escape_does_not_overtake_the_typing(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await burst(person, "e", "f7", *"Typed up to the very last letter", "escape")
        await person.press("e")
        assert "Typed up to the very last letter" in person.words


async def test_a_search_is_corrected_where_the_slip_was(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await burst(person, "/", *"webx", "backspace", *"hook", "enter")
        assert person.app.screen.search_box.value == "webhook"
