"""What has moved or been renamed since a release, and stays importable as it was."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TypeVar

_Class = TypeVar("_Class", bound=type)

# The released name of a module or a method, and today's.
RELEASED_NAMES = {
    "review.audit": "review.reports.audit",
    "review.cards": "review.queue.cards",
    "review.check": "review.reports.check",
    "review.decisions": "review.plans.decisions",
    "review.doc_decisions": "review.plans.doc_decisions",
    "review.gathering": "review.queue.gathering",
    "review.listing": "review.reports.listing",
    "review.publishing": "review.plans.publishing",
    "review.recorder": "review.commit.recorder",
    "review.report": "review.commit.outcomes",
    "review.run": "review.queue.run",
    "review.search": "review.reports.search",
    "sources.agent_files": "sources.places",
    "triage.matching.lexicon": "triage.english.lexicon",
    "triage.matching.words": "triage.english.terms",
    "History.standing": "current_decision",
    "Card.hand_file": "editor_file",
}


class MovedModules:
    """A finder of last resort on `sys.meta_path`, and the loader for what it finds."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, module = name.partition(".")
        today = RELEASED_NAMES.get(module) if package == __package__ else None
        return ModuleSpec(name, self, origin=f"{package}.{today}") if today else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(str(module.__spec__.origin))


def with_released_methods(owner: _Class) -> _Class:
    for released, today in RELEASED_NAMES.items():
        if released.startswith(f"{owner.__name__}."):
            setattr(owner, released.partition(".")[2], getattr(owner, today))
    return owner
