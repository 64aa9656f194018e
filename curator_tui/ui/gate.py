"""Telling a deliberate key from a held or pasted one, and a click from half a double click."""

from dataclasses import dataclass
from math import inf

_BURST_SECONDS = 0.1  # keys this close to a dropped one came from the same paste or held key
_PASTE_SECONDS = 0.015  # nobody types two keys this close together
_REPEAT_SECONDS = 0.8  # longer than a usual double click, or the delay before a held key repeats


@dataclass
class Gate:
    """Drops the keys and clicks that were not meant for the question on screen."""

    _key: str = ""
    _time: float = -inf
    _was_early: bool = False
    _was_click: bool = False

    def admits(
        self,
        key: str,
        time: float,
        shown_at: float | None,
        *,
        approves: bool,
        is_click: bool = False,
    ) -> bool:
        """Whether the key counts. `shown_at` is when the question appeared; None if there is none.

        `approves` says that Enter there changes memory.
        """
        gap, previous = time - self._time, self._key
        is_double = is_click and self._was_click and gap < _REPEAT_SECONDS
        self._key, self._time, self._was_click = key, time, is_click
        if is_double and "enter" in (previous, key):
            return False
        if shown_at is None or key in ("escape", "ctrl+c"):
            self._was_early = False
            return True
        self._was_early = time < shown_at or (self._was_early and gap < _BURST_SECONDS)
        if is_double and time - gap < shown_at:  # its first half opened this question
            return False
        if self._was_early or key != "enter":
            return not self._was_early
        is_held = previous == "enter" and gap < _REPEAT_SECONDS
        return not is_held and not (approves and gap < _PASTE_SECONDS)
