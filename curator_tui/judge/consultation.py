"""Asking a judge about a run's notes: best first, a few batches at a time."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice

from curator_tui.errors import CurateError, TooLongError
from curator_tui.judge.asking import Judge
from curator_tui.judge.request import Question, question_on, request_text, size_of, unjudged
from curator_tui.model.judgement import Opinion
from curator_tui.review.queue.run import Run
from curator_tui.text.visible import counted

_GIVE_UP_AFTER = 2  # failed batches in a row
# Ollama's usual context is 4,000 tokens, and it drops the excess without a word.
_SERVER_NOTES, _SERVER_CHARACTERS = 4, 5000

Listener = Callable[[Mapping[str, Opinion]], object]


class Consultation:
    """Asks a judge about a run's candidates. Creating one only reads the cached answers."""

    def __init__(self, run: Run, judge: Judge, turn: asyncio.Lock | None = None) -> None:
        """`turn` is held by whoever changes the run from another thread."""
        self.judge = judge
        self.cached = judge.cache(run.project).read()
        self._turn = turn or asyncio.Lock()
        self.total = self.answered = 0
        self._run = run
        self._settings = run.project.settings
        self._waiting: deque[str] = deque()
        self._failures = 0
        self._cause = "left some notes out"  # completes "The judge …"

    @property
    def notice(self) -> str:
        """Once it is over, what was left to the rules and why."""
        if not (left := self.total - self.answered):
            return ""
        return f"The judge {self._cause}; the rules judged {counted(left, 'note')} instead."

    async def ask_all(self, listener: Listener, most: int | None = None) -> None:
        """Ask in batches, and pass each batch's opinions to the listener, not to the run."""
        asked = (each.id for each in unjudged(self._run) if each.lead.id not in self.cached)
        self._waiting = deque(islice(asked, most))
        self.total = len(self._waiting)
        listener({})
        async with asyncio.TaskGroup() as jobs:
            for _ in range(min(self._settings.judge_jobs, self.total)):
                jobs.create_task(self._work(listener))

    async def _work(self, listener: Listener) -> None:
        while self._waiting and self._failures < _GIVE_UP_AFTER:
            async with self._turn:
                batch = self._next_batch()
            if batch:
                await self._ask(batch, listener)

    def _next_batch(self) -> list[Question]:
        most = self._settings.judge_batch
        most = min(most, _SERVER_NOTES) if self.judge.is_server else most
        still_open = {each.id: each for each in unjudged(self._run)}
        batch: list[Question] = []
        while self._waiting and len(batch) < most:
            if self._waiting[0] in still_open:
                longer = [*batch, question_on(self._run, still_open[self._waiting[0]])]
                if batch and self.judge.is_server and size_of(longer) > _SERVER_CHARACTERS:
                    break
                batch = longer
            else:  # the user was quicker
                self.total -= 1
            self._waiting.popleft()
        return batch

    async def _ask(self, batch: list[Question], listener: Listener) -> None:
        try:
            opinions = await self._opinions(batch)
        except TimeoutError:  # waiting for a second batch would only double the wait
            self._waiting.clear()
            self._cause = f"took over {self._settings.judge_timeout} s"
        except TooLongError as error:
            if len(batch) > 1:
                await self._ask(batch[: len(batch) // 2], listener)
                await self._ask(batch[len(batch) // 2 :], listener)
            else:  # the note's fault, so not a failure of the judge
                self._cause = str(error)
        except CurateError as error:
            self._failures += 1
            self._cause = str(error)
        else:
            self._failures, self.answered = 0, self.answered + len(opinions)
            with suppress(CurateError):  # without a cache it is only asked again
                self.judge.cache(self._run.project).update(opinions)
            listener(opinions)

    async def _opinions(self, batch: list[Question]) -> dict[str, Opinion]:
        stack = self._run.memory.facts.stack
        request = request_text(batch, stack, has_schema=self.judge.takes_schema)
        async with asyncio.timeout(self._settings.judge_timeout):
            text = await self.judge.ask(request, [question.candidate.id for question in batch])
        from curator_tui.judge.answer import read_answer  # pydantic must not delay the first card

        answers = read_answer(text, batch)
        if not answers.opinions:
            raise CurateError(f"did not answer with the JSON asked for ({answers.faults[0]})")
        return answers.opinions
