"""The files, make targets and scripts that a rule names, and that the project no longer has."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache, cached_property, partial
from itertools import filterfalse
from pathlib import PurePosixPath
from posixpath import dirname, normpath
from typing import NamedTuple

from curator_tui import clock
from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Concern
from curator_tui.project import git
from curator_tui.project.stack import make_targets, package_scripts
from curator_tui.project.tree import is_own_file
from curator_tui.review.memory import Memory
from curator_tui.triage.dead_references import (
    is_hedged,
    is_in_our_folders,
    missing_commands,
    missing_files,
)
from curator_tui.triage.matching.lines import conditions_of

_WITHOUT_A_SUFFIX = re.compile(r"(?<=`)(?>[\w.-]++/)++[\w-]++(?=`)")


class DeadName(NamedTuple):
    evidence: str
    path: str = ""  # empty for a command


def docs_with_dead_names(memory: Memory) -> Iterator[tuple[Doc, Concern]]:
    """The rules in force that nobody has answered with keep. A dead scope is told of apart."""
    names = DeadNames(memory)
    for doc in (each for each in memory.local_docs if each.is_binding and not each.is_tombstone):
        for evidence, path in names.in_rule(doc):
            concern = Concern(f"name {path or evidence}", evidence)
            is_its_scope = not {path, f"{path}**"}.isdisjoint(doc.affects_paths)
            if not (is_its_scope or memory.is_kept(doc, concern)):
                yield doc, concern


class DeadNames:
    def __init__(self, memory: Memory) -> None:
        self._facts = memory.facts
        self._root, self._tree = memory.project.root, memory.project.tree
        self._line_dates = cache(partial(git.line_dates, self._root))

    def in_rule(self, rule: Doc) -> Iterator[DeadName]:
        """Those in a line of an agent's file, or in a doc's summary."""
        text, folder = (rule.source, dirname(rule.path)) if rule.source else (rule.summary, "")
        if any(map(is_hedged, (text, rule.title, *conditions_of(rule)))):  # as by "Never:"
            return
        yield from map(DeadName, missing_commands(text, *self._commands))
        text = _WITHOUT_A_SUFFIX.sub(lambda name: self._with_its_slash(name[0], folder), text)
        for path in filterfalse(self._is_excused, missing_files(text, folder, self._facts)):
            if removal := self._removal_at(path, folder) or self._removal_ending(path, rule):
                yield DeadName(f"It names {path}, {self._fate(path, removal)}", path)
            elif rule.source and self._should_be_here(path, folder):
                yield DeadName(f"It names {path}, which is not there.{self._namesake(path)}", path)

    def _with_its_slash(self, name: str, folder: str) -> str:
        """`src/old` is a folder if git had one there, and no import could mean `src/old.ts`."""
        removal, path = self._removal_at(name, folder), normpath(name)
        was_a_folder = removal and not removal.path.endswith(path)
        return f"{name}/" if was_a_folder and not self._facts.has_path(f"**/{path}.*") else name

    def _is_excused(self, path: str) -> bool:
        return path.lower() in self._lowercase_paths or self._facts.is_ignored(path)

    def _should_be_here(self, path: str, folder: str) -> bool:
        """What a long history never held is an example, or yet to be made."""
        is_ours = is_in_our_folders(path, folder, self._facts)
        return is_ours and bool(self._namesake(path) or not self._has_long_history)

    def _written_on(self, rule: Doc) -> date:
        if rule.source:
            dates = self._line_dates(rule.path)
            return max(dates.get(line, date.max) for line in range(rule.line, rule.last_line + 1))
        created = clock.parse(str(rule.frontmatter.get("created_at") or ""))
        return created.date() if created else date.max

    def _removal_at(self, path: str, folder: str) -> git.Removal | None:
        places = tuple(f"{normpath(each)}/" for each in (path, f"{folder or '.'}/{path}"))
        return next((each for each in self._removals if f"{each.path}/".startswith(places)), None)

    def _removal_ending(self, path: str, rule: Doc) -> git.Removal | None:
        """A rule can mean a file by the end of its path only if that was still there."""
        alike = (each for each in self._removals if each.path.endswith(f"/{path}"))
        last = next((each for each in alike if is_own_file(each.path)), None)
        return last if last and self._written_on(rule).isoformat() < last.day else None

    def _fate(self, path: str, removal: git.Removal) -> str:
        new_name = "" if path.endswith("/") else git.renamed_to(self._root, removal)
        if new_name and self._facts.has_path(new_name):
            return f"which became {new_name} on {removal.day}."
        return f"which git last had on {removal.day}.{self._namesake(path)}"

    def _namesake(self, path: str) -> str:
        found = self._facts.paths_ending(PurePosixPath(path).name)
        return f" There is {found[0]}." if len(found) == 1 else ""

    @cached_property
    def _removals(self) -> list[git.Removal]:
        return git.removals(self._root)

    @cached_property
    def _has_long_history(self) -> bool:
        return git.has_long_history(self._root)

    @cached_property
    def _lowercase_paths(self) -> set[str]:
        return set(map(str.lower, self._tree.paths))

    @cached_property
    def _commands(self) -> tuple[set[str] | None, set[str] | None]:
        paths = () if self._tree.is_sparse else self._tree.paths
        return make_targets(self._root, paths), package_scripts(self._root, paths)
