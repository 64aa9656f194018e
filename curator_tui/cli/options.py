"""What the options of a review, a listing and a judging have in common."""

import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from curator_tui.project import Project
from curator_tui.review.queue.gathering import Scope

if TYPE_CHECKING:
    from curator_tui.judge.asking import Judge


def scope_of(arguments: Namespace) -> Scope:
    start = arguments.start.resolve()
    files = tuple(Path(os.path.normpath(start / path)) for path in arguments.files)
    return Scope(files, arguments.sprint, arguments.captured, arguments.limit)


def judge_of(project: Project, arguments: Namespace) -> "Judge | None":
    """The judge named on the command line or in the user's settings; never by the project."""
    settings = project.settings
    if not (name := arguments.judge or settings.judge):
        return None
    from curator_tui.judge.asking import Judge

    is_the_usual_one = name == settings.judge or not settings.judge
    return Judge(name, arguments.judge_model or (settings.judge_model if is_the_usual_one else ""))
