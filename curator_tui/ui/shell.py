"""What the app does with the terminal: signals, themes, and every key and click."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.actions import ActionParseResult
from textual.app import App, SuspendNotSupported, SystemCommand
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from curator_tui.errors import CurateError
from curator_tui.ui import theme
from curator_tui.ui.gate import Gate
from curator_tui.ui.keys import CLICK, key
from curator_tui.ui.page import TALL, WIDE, Page
from curator_tui.ui.steps.step import Step

_MERE_MOVEMENT = ("scroll_text", "page_text", "move")


class Shell(App[None], inherit_bindings=False):
    TITLE = "curate"
    CSS_PATH = "style.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]
    BINDINGS = [
        key("ctrl+p", "command_palette", "palette", "Find any action by name; choose a theme"),
        key("ctrl+t", "switch_theme", "light or dark", "Switch between light and dark"),
        key("ctrl+c,ctrl+q", "quit", "quit", "Quit from anywhere"),
    ]

    def __init__(self, palette: str) -> None:
        super().__init__()
        self._gate = Gate()
        self._palette = palette
        for each in (theme.DARK, theme.LIGHT):
            self.register_theme(each)
        chosen = theme.remembered(palette)
        self.theme = chosen if chosen in self.available_themes else theme.pick(palette).name
        self._first_theme = self.theme

    @property
    def page(self) -> Page[Any]:
        """The topmost page, which is not the screen while the palette is open."""
        return next(each for each in reversed(self.screen_stack) if isinstance(each, Page))

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return dict((theme.DARK if self.current_theme.dark else theme.LIGHT).variables)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        page = self.page
        for each in page.keys:
            is_approval = isinstance(page, Step) and each.name == "enter"  # that takes the Gate
            if not is_approval and not each.action.startswith(_MERE_MOVEMENT):
                title = f"{each.description.capitalize()} ({each.label})"
                run = partial(self.run_action, each.action, page)
                yield SystemCommand(title, each.tooltip, run)
        yield SystemCommand("Theme", "Choose a theme, which is remembered", self.search_themes)

    def on_load(self) -> None:
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)

    def on_unmount(self) -> None:
        if self.theme != self._first_theme:
            theme.remember(self._palette, self.theme)

    async def on_event(self, event: events.Event) -> None:
        """Pass keys, pastes and clicks through the Gate. A widget would lose their order."""
        match event:
            case events.Key(is_forwarded=False):
                if not self._admits(event.key, event.time) or await self._edit(event):
                    return
                self._point_out_caps_lock(event.key)
            case events.Paste(is_forwarded=False) if not self._admits("paste", event.time):
                return
            case events.MouseDown(is_forwarded=False, button=1):
                name, action = self.screen.get_style_at(event.x, event.y).meta.get(CLICK, ("", ""))
                if action:
                    if self._admits(name, event.time, is_click=True):
                        await self.run_action(action, self.screen)
                    return
        await super().on_event(event)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run an action, and show any `CurateError` as a message on the present screen."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except CurateError as error:
            self.page.say(str(error), "error")
            return True

    def in_terminal(self, task: Callable[[], None]) -> None:
        failure = None
        try:
            with self.suspend():
                try:
                    task()
                except CurateError as error:  # one that left the block would hang the app
                    failure = error
                _drop_typed_keys()
        except SuspendNotSupported:
            task()
        if failure:
            raise failure

    def action_switch_theme(self) -> None:
        self.theme = (theme.LIGHT if self.current_theme.dark else theme.DARK).name

    async def _edit(self, event: events.Key) -> bool:
        """Run a field's own key, such as Backspace; Textual would after those that follow it."""
        if not self.focused or event.is_printable or not isinstance(self.screen, Page):
            return False
        await _catch_up(self.focused)
        bound = self.screen.active_bindings.get(event.key)
        if not bound or bound.binding.priority:
            return False
        await self.run_action(bound.binding.action, bound.node)
        return True

    def _point_out_caps_lock(self, name: str) -> None:
        if name.isupper() and not self.focused:
            bound = self.screen.active_bindings
            if name not in bound and name.lower() in bound:
                self.page.say(f"The key is a small {name.lower()}. Is Caps Lock on?", "notice")

    def _admits(self, name: str, time: float, *, is_click: bool = False) -> bool:
        if self.return_code is not None:
            return False  # typed ahead of an exit
        screen = self.screen
        if name in ("pageup", "pagedown") and not isinstance(screen, Page):
            return False  # Textual's palette crashes on these while its list is empty
        step = screen if isinstance(screen, Step) and screen.IS_QUESTION else None
        shown_at, approves = (step.shown_at, step.APPROVES) if step else (None, False)
        is_admitted = self._gate.admits(name, time, shown_at, approves=approves, is_click=is_click)
        if is_admitted and isinstance(screen, Page):
            screen.say("")
        elif step and not step.has_message:
            key_name = "Enter" if name == "enter" else "key"
            what = "click" if is_click else key_name
            step.say(f"That {what} came too fast to count. Try once more.", "notice")
        return is_admitted


async def _catch_up(field: Widget) -> None:
    """Wait until what was typed is in the field, and its screen has heard of it."""
    for node in field.ancestors_with_self[:-1]:  # the last is the app, which is here
        reached = asyncio.Future[None]()
        if node.call_later(reached.set_result, None):
            await asyncio.wait([reached, node.task], return_when=asyncio.FIRST_COMPLETED)


def _drop_typed_keys() -> None:
    """Flush the terminal's input, or keys meant for the closing editor would reach the app."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
