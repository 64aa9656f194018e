"""Driving the real app by keys, as an unhurried person would."""

from contextlib import asynccontextmanager
from math import inf
from time import monotonic

from textual import events

from curator_tui.review.background import Background
from curator_tui.ui.app import CurateApp
from curator_tui.ui.views.card import CardView
from tests.helpers import open_run

_CHARACTERS = {"space": " "}
_NAMES = {"?": "question_mark", "/": "slash", " ": "space"}


def app_for(run, palette="dark", **options):
    opening = Background(lambda _progress: run)
    opening.is_done(within=None)
    return CurateApp(opening, palette, **options)


class Person:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self._pauses = 0

    @property
    def screen(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    @property
    def words(self):
        """The screen's text without its borders and line breaks."""
        return " ".join(self.screen.replace("│", " ").split())

    async def press(self, *keys):
        for key in keys:
            self._send(key)
            await self.settle()

    async def type(self, text):
        for character in text:
            self._send(character)
        await self.settle()

    async def settle(self):
        while self.app.is_running and self.app.return_code is None:
            await self.pilot.pause()
            screen = self.app.screen
            if getattr(screen, "shown_at", 0) != inf and not getattr(screen, "is_checking", False):
                return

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

    def _send(self, key):
        event = events.Key(_NAMES.get(key, key), key if len(key) == 1 else _CHARACTERS.get(key))
        self._pauses += 1  # a second between keys, without the wait
        event.time = monotonic() + self._pauses
        self.app.post_message(event)


@asynccontextmanager
async def reviewing(root, size=(80, 24), prepare=None, **scope):
    run = open_run(root, **scope)
    if prepare:
        prepare(run)
    async with app_for(run).run_test(size=size) as pilot:
        person = Person(pilot)
        await person.settle()
        yield person
    run.recorder.close()
