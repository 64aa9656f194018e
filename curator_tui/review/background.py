"""Work that may be slow, done beside the screen so that it can show progress."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Generic, TypeVar

PATIENCE_SECONDS = 0.3  # how long work may take before its progress is shown
_T = TypeVar("_T")


@dataclass
class Progress:
    message: str = "Reading the notes and the memory"
    can_skip: bool = False
    skipped: threading.Event = field(default_factory=threading.Event)
    on_change: Callable[[str], None] = lambda _message: None

    def say(self, message: str) -> None:
        """Report a step that the user may skip."""
        self.message, self.can_skip = message, True
        self.on_change(message)


class Background(Generic[_T]):
    """Starts at once, and never keeps the process from exiting."""

    def __init__(self, work: Callable[[Progress], _T]) -> None:
        self.progress = Progress()
        self._future: Future[_T] = Future()
        threading.Thread(target=self._do, args=(work,), daemon=True).start()

    def is_done(self, within: float | None = 0) -> bool:
        return bool(wait([self._future], within).done)

    @property
    def failed(self) -> bool:
        return self._future.exception() is not None

    def result(self) -> _T:
        """Wait for the result; raises whatever the work raised."""
        return self._future.result()

    def _do(self, work: Callable[[Progress], _T]) -> None:
        try:
            self._future.set_result(work(self.progress))
        except Exception as error:  # noqa: BLE001 - raised again by `result`, in the main thread
            self._future.set_exception(error)
