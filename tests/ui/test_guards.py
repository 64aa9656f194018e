"""What the screen refuses, and what it does while a commit waits."""

import asyncio
import re
import threading
from time import monotonic

from textual import events

from curator_tui.review.commit.recorder import Recorder
from tests.driver import reviewing
from tests.helpers import GOOD, memory_files, suggest, write


async def test_a_paste_into_a_preview_does_not_approve(root):
    suggest(root, GOOD)
    before = memory_files(root)
    async with reviewing(root) as person:
        await person.press("p")
        started = monotonic()
        for delay, name in ((60, "z"), (60.001, "enter")):  # a terminal that marks no pastes
            event = events.Key(name, None)
            event.time = started + delay
            person.app.post_message(event)
        await person.settle()
        assert "too fast" in person.screen
    assert memory_files(root) == before


async def test_an_enter_that_ends_a_marked_paste_writes_no_tombstone(root):
    suggest(root, GOOD)
    before = memory_files(root)
    async with reviewing(root) as person:
        await person.press("r")
        person.paste(", payout")
        person.send("enter", pause=0)
        await person.settle()
        assert "too fast" in person.screen
    assert memory_files(root) == before


async def test_paging_in_an_empty_palette_does_nothing(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        person.send("ctrl+p")
        await person.press("pagedown", "escape")
        assert "1 of 1" in person.screen


async def test_nothing_is_approved_that_cannot_be_seen(root):
    suggest(root, GOOD)
    before = memory_files(root)
    async with reviewing(root, size=(30, 6)) as person:
        await person.press("p", "enter")
        assert "Too small" in person.words
    assert memory_files(root) == before


async def test_the_screen_goes_on_while_a_commit_waits(root, monkeypatch):
    suggest(root, GOOD)
    released, commit = threading.Event(), Recorder.commit

    def held(*arguments):
        assert released.wait(60)
        commit(*arguments)

    monkeypatch.setattr(Recorder, "commit", held)
    async with reviewing(root) as person:
        page, said = person.app.screen, asyncio.Queue()
        await person.press("p")
        monkeypatch.setattr(page, "say", lambda text, *_: text and said.put_nowait(text))
        approving = asyncio.ensure_future(person.press("enter"))
        assert "Writing" in await said.get()
        monkeypatch.delattr(page, "say")
        released.set()
        await approving
        assert "ADR-001 is now an active rule" in person.words


async def test_the_wheel_and_end_reach_the_last_of_many_rows(root):
    for number in range(1, 251):
        text = f"---\nid: LES-{number:03}\ntitle: Rule {number}\nstatus: active\n---\n"
        write(root / f".devt/memory/lessons/LES-{number:03}-rule.md", text)
    async with reviewing(root) as person:
        await person.press("3")
        for _ in range(90):
            person.mouse(events.MouseScrollDown, (10, 5), 0)
        await person.settle()
        assert "Rule 250" in person.screen
        await person.press("home")
        assert "Rule 250" not in person.screen
        await person.press("pagedown")
        assert "▸ LES-012" in person.screen
        await person.press("end")
        assert "Rule 250" in person.screen


async def test_the_end_of_a_long_preview_can_be_reached(root):
    suggest(root, (GOOD[0], "\n".join([GOOD[1], *(f"Line {n}." for n in range(400))])))
    async with reviewing(root) as person:
        await person.press("p")
        assert int(re.search(r"▼ (\d+) more", person.screen)[1]) > 400
        await person.press("end")
        assert "Line 399." in person.screen


async def test_a_capital_letter_is_pointed_out_but_not_in_a_field(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.press("P")
        assert "The key is a small p. Is Caps Lock on?" in person.words
        await person.press("/", "X")
        assert "Caps Lock" not in person.words
