"""Opening a run in the background, so that a slow start can show its progress."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field

from curator_tui.review.run import Run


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


class Opening:
    def __init__(self, open_run: Callable[[Progress], Run]) -> None:
        self.progress = Progress()
        self._future: Future[Run] = Future()
        threading.Thread(target=self._open, args=(open_run,), daemon=True).start()

    def is_done(self, within: float | None = 0) -> bool:
        return bool(wait([self._future], within).done)

    @property
    def failed(self) -> bool:
        return self._future.exception() is not None

    def result(self) -> Run:
        """Wait for the run; raises whatever opening it raised."""
        return self._future.result()

    def _open(self, open_run: Callable[[Progress], Run]) -> None:
        try:
            self._future.set_result(open_run(self.progress))
        except Exception as error:  # noqa: BLE001 - raised again by `result`, in the main thread
            self._future.set_exception(error)
