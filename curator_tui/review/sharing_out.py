"""Sharing the cards of a long listing between two cores."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from curator_tui.review.cards import Card
from curator_tui.review.run import Run

_T = TypeVar("_T")
_WORTH_A_FORK = 80  # cards


def map_cards(run: Run, describe: Callable[[Card], _T]) -> list[_T]:
    """`describe` of every card, in order.

    Matching and drafting are pure, so a forked child can do the second half with the matcher that
    it inherits. A process pool would cost more to start than it saves.
    """
    cards = [Card(run, candidate) for candidate in run.candidates]
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    if len(cards) < _WORTH_A_FORK or not may_fork or len(os.sched_getaffinity(0)) < 2:
        return [describe(card) for card in cards]
    first = describe(cards[0])  # builds whatever all cards share
    ours, theirs = cards[1 : len(cards) // 2], cards[len(cards) // 2 :]
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump([describe(card) for card in theirs], pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as results:
        described = [first, *map(describe, ours)]
        try:
            described += pickle.load(results)
        except (EOFError, pickle.UnpicklingError):  # the child died; any error will show here too
            described += map(describe, theirs)
    os.waitpid(child, 0)
    return described
