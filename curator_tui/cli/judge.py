"""`judge`, and asking a judge on behalf of the other commands."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from curator_tui.cli.options import judge_of, scope_of
from curator_tui.cli.output import emit, say, warn, warn_of
from curator_tui.errors import CurateError, UsageError, reading
from curator_tui.files import read_text
from curator_tui.judge.answer import id_in, listed_notes, read_answer
from curator_tui.judge.asking import Judge, every_cache
from curator_tui.judge.clients import CLIENTS
from curator_tui.judge.consultation import Consultation
from curator_tui.judge.request import (
    Asked,
    is_judged,
    open_requests,
    question_on,
    request_text,
    size_of,
    unjudged,
)
from curator_tui.model.judgement import Opinion
from curator_tui.project import open_project
from curator_tui.review.queue.run import Run, prepared_opinions
from curator_tui.text.decoding import decode
from curator_tui.text.visible import counted

_ONE_OUTPUT = 20_000  # bytes; an agent sees only so much of what a command prints


def judge_command(arguments: Namespace) -> int:
    if arguments.skill:
        say(files("curator_tui.judge").joinpath("SKILL.md").read_text("utf-8").rstrip())
        return 0
    project = open_project(arguments.start)
    if arguments.forget:
        open_requests(project).clear()
        for store in (prepared_opinions(project), *every_cache(project)):
            store.clear()
        say("The judge's answers are forgotten.")
        return 0
    run, judge = Run(project, scope_of(arguments)), judge_of(project, arguments)
    if arguments.answer:
        return _take_answer(run, arguments.answer)
    warn_of(run.problems)
    if arguments.request:
        return _print_request(run)
    if judge is None:
        raise UsageError(
            f"name a judge with --judge ({', '.join(CLIENTS)}, a URL or a command),"
            " or let your own agent answer `curate judge --request`"
        )
    notice = consult(run, judge)
    prepared_opinions(project).update(run.opinions)
    if notice:
        raise CurateError(notice)
    say(_progress(run))
    return 0


def consult(run: Run, judge: Judge) -> str:
    """Wait for all of the judge's opinions, and say what it left to the rules."""
    consultation = Consultation(run, judge)
    opinions = dict(consultation.cached)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Asking the judge")

        def take(batch: Mapping[str, Opinion]) -> None:
            opinions.update(batch)
            bar.update(task, completed=consultation.answered, total=consultation.total)

        asyncio.run(consultation.ask_all(take, run.scope.limit))
    run.take_opinions(opinions)
    return consultation.notice


def _print_request(run: Run) -> int:
    batch = unjudged(run)[: run.scope.limit or run.project.settings.judge_batch]
    questions = [question_on(run, each) for each in batch]
    while len(questions) > 1 and not run.scope.limit and size_of(questions) > _ONE_OUTPUT:
        questions.pop()
    with suppress(CurateError):  # a sandboxed agent may ask; its answer will name the cause
        asked = {each.candidate.id: Asked(each.neighbours) for each in questions}
        open_requests(run.project).update(asked)
    emit(request_text(questions, run.memory.facts.stack, has_schema=False))
    return 0


def _take_answer(run: Run, path: Path) -> int:
    with reading(str(path)):
        text = decode(sys.stdin.buffer.read()).text if path.name == "-" else read_text(path).text
    try:
        named = set(map(id_in, listed_notes(text)))
    except CurateError as error:
        raise CurateError(f"{path}: you {error}") from error
    asked = [each for each in run.candidates if each.id in named and is_judged(each)]
    sent = open_requests(run.project).read()
    questions = [question_on(run, each) for each in asked]
    for number, each in enumerate(asked):
        if each.id in sent:
            questions[number] = replace(questions[number], neighbours=sent[each.id].neighbours)
    answers = read_answer(text, questions)
    prepared_opinions(run.project).update(answers.opinions)
    run.take_opinions(answers.opinions)
    for fault in answers.faults:
        warn(fault)
    say(f"Took the verdicts on {counted(len(answers.opinions), 'note')}. {_progress(run)}")
    if answers.faults:
        warn("Mend these as answer_format shows, and send the file again.")
    return 1 if answers.faults else 0


def _progress(run: Run) -> str:
    if left := len(unjudged(run)):
        return f"{left} still to judge: `curate judge --request`."
    return f"All are judged. `curate` reviews the {len(run.queue)} in the queue."
