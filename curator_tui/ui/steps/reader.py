"""Screens that are only read: a long text, and the help."""

from collections.abc import Iterable, Mapping

from textual.content import Content

from curator_tui.ui.content import KEY, QUIET, lines, paragraphs, plain
from curator_tui.ui.keys import MOVING, QUIT, SCROLLING, Key, key
from curator_tui.ui.steps.step import Step

_DOC_TYPES = {
    "ADR": "a decision: what was chosen, and why",
    "CON": "a concept: something that is always true in this project",
    "FLOW": "a flow: the steps of a process, in order",
    "LES": "a lesson: what to do when something happens again",
    "REJ": "a tombstone: an idea that was turned down, with its keywords",
}


class Reader(Step[None]):
    IS_QUESTION = False
    BINDINGS = [*SCROLLING, QUIT]


class Help(Reader):
    BINDINGS = [key("question_mark", "back", "close", "Close the help", show=False, label="?")]

    def __init__(self, bindings: Mapping[str, Iterable[object]]) -> None:
        groups = [_group(title, _tooltips(keys)) for title, keys in bindings.items()]
        text = paragraphs(*groups, _group("What gets written", _DOC_TYPES))
        super().__init__("Agents propose; you decide.", text=text)


def _tooltips(keys: Iterable[object]) -> dict[str, str]:
    return {
        each.label: each.tooltip
        for each in keys
        if isinstance(each, Key) and (each.show or each not in (*SCROLLING, *MOVING))
    }


def _group(title: str, meanings: Mapping[str, str]) -> Content:
    rows = (plain(f"{label:<7}", KEY) + plain(meaning) for label, meaning in meanings.items())
    return lines([plain(title, QUIET), *rows])
