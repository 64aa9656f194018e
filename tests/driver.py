"""Driving the real app by keys and clicks, as an unhurried person would."""

import asyncio
from contextlib import asynccontextmanager
from math import inf
from time import monotonic

from textual import events
from textual.geometry import Region

from curator_tui.review.upkeep.cards import Upkeep
from curator_tui.ui.app import CurateApp
from curator_tui.ui.views.card import CardView
from tests.helpers import open_run

_CHARACTERS = {"space": " "}
_NAMES = {"?": "question_mark", "/": "slash", " ": "space"}


class Person:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self._paused = 0

    @property
    def cells(self):
        """Each row of the screen as its (character, style) pairs."""
        width, height = self.app.size
        rows = [[(" ", None)] * width for _ in range(height)]
        for widget in self.app.screen.walk_children():
            shown = self.app.screen.find_widget(widget) if widget.region else None
            if shown and (seen := shown.visible_region):
                crop = Region(seen.x - shown.region.x, seen.y - shown.region.y, *seen.size)
                for y, strip in enumerate(widget.render_lines(crop), seen.y):
                    cells = [(letter, part.style) for part in strip for letter in part.text]
                    rows[y][seen.x : seen.right] = cells
        return rows

    @property
    def screen(self):
        return "\n".join("".join(letter for letter, _ in row).rstrip() for row in self.cells)

    @property
    def words(self):
        """The screen's text without its borders and line breaks."""
        return " ".join(self.screen.replace("│", " ").split())

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, text):
        for character in text:
            self.send(character)
        await self.settle()

    def place_of(self, words):
        rows = self.screen.split("\n")
        return next((row.index(words), y) for y, row in enumerate(rows) if words in row)

    async def click(self, words, times=1):
        place = self.place_of(words)
        for number in range(times):
            self.mouse(events.MouseDown, place, 0.2 if number else 1)
            self.mouse(events.MouseUp, place, 0)
            released = monotonic()
            await self.settle()
            if number + 1 < times:  # a slow repaint must not make two clicks of a double one
                self._paused -= monotonic() - released

    async def settle(self):
        """Until a repaint changes nothing, and all but a judge's work behind it is done.

        The pilot's own pause waits for an idle processor, which a busy machine imitates.
        """
        before = None
        while self.app.is_running and self.app.return_code is None:
            await self.pilot.pause(0)
            working = [each for each in self.app.workers if each.group != "judge"]
            await asyncio.gather(*(each.wait() for each in working), return_exceptions=True)
            if working or not await self._repainted():
                before = None
                continue
            screen = self.app.screen
            now = (screen, screen.focused, self.screen)
            if now == before and getattr(screen, "shown_at", 0) != inf:
                return
            before = now

    async def _repainted(self):
        """False if the screen was left first, or a message still waits."""
        screen, painted = self.app.screen, []
        screen.call_after_refresh(painted.append, True)
        while self.app.is_running and self.app.return_code is None and self.app.screen is screen:
            if painted:
                return not any(
                    each.message_queue_size for each in (self.app, screen, *screen.query("*"))
                )
            await self.pilot.pause(0)
        return False

    async def go_to(self, words):
        """Show the card that quotes these words or has this ref."""
        self.app.position = next(
            position
            for position, candidate in enumerate(self.app.review.queue)
            if any(words in f"{note.ref} {note.full_text}" for note in candidate.notes)
        )
        await self.press("1")
        assert isinstance(self.app.screen, CardView)

    async def go_to_closing(self):
        self.app.position = len(self.app.review.queue)
        await self.press("1")

    async def open_doc(self, words):
        await self.press("3", "/")
        await self.type(words)
        await self.press("enter", "enter")

    def now(self):
        return monotonic() + self._paused

    def send(self, key, pause=1):
        character = key if len(key) == 1 else _CHARACTERS.get(key)
        self._post(events.Key(_NAMES.get(key, key), character), pause)

    def paste(self, text):
        self._post(events.Paste(text), 1)

    def mouse(self, kind, place, pause=1):
        x, y = place
        self._post(kind(None, x, y, 0, 0, 1, False, False, False, x, y), pause)

    def _post(self, event, pause):
        """It arrives `pause` seconds after the last one, without the wait."""
        self._paused += pause
        event.time = self.now()
        self.app.post_message(event)


@asynccontextmanager
async def reviewing(root, size=(80, 24), prepare=None, judge=None, only="", **scope):
    run = open_run(root, is_tidying=only == "tidy", **scope)
    if prepare:
        prepare(run)
    upkeep = Upkeep(run.memory, run.memory.matcher) if only == "tidy" else None
    app = CurateApp(run, "dark", judge, upkeep=upkeep, only_undo=only == "undo")
    async with app.run_test(size=size) as pilot:
        person = Person(pilot)
        await person.settle()
        yield person
    run.recorder.close()
