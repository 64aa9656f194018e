"""Which of a project's files each agent loads: as they are, or as some Changes would leave them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, read_bytes
from curator_tui.model.agents import AGENTS, CODEX, Agent, RuleFile
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.project.agent_settings import OVERRIDE, codexs_fallback, codexs_limit, rule_files
from curator_tui.stores.instructions import is_always_on, scope_in
from curator_tui.stores.rules import imports_in, is_personal
from curator_tui.stores.targets import TARGETS
from curator_tui.text import frontmatter
from curator_tui.text.decoding import decode

_FENCE_OR_COMMENT = re.compile(r"(?ms)^(```.*?^```)|^<!--(?>(?!-->|^<!--).)*+-->[ \t]*+(?:\n|\Z)")
_ALWAYS = RuleFile("", ())
_BY_CHOICE = re.compile(r"(?m)^inclusion: *(?:manual|auto)")


class LoadedFile(NamedTuple):
    label: str  # of the real file, behind any link
    text: str
    is_always: bool  # rather than only for some paths
    is_personal: bool  # only CLAUDE.local.md leads to it, so the team may lack it


class AgentContext:
    def __init__(self, project: Project, changes: Iterable[Change] = ()) -> None:
        self._project = project
        self._changed = {change.path: change.after for change in changes}
        self._text = cache(self._read)
        self.files_of = cache(self._files_of)

    @cached_property
    def agents(self) -> list[Agent]:
        """The agents that the project shows signs of."""
        return [agent for agent in AGENTS if any(map(self._shows, agent.signs))]

    def cost(self, agent: Agent) -> int:
        """What it always loads, in the unit of its limit."""
        texts = [each.text for each in self.files_of(agent) if each.is_always]
        if agent.skips_comments:
            texts = [_FENCE_OR_COMMENT.sub(r"\1", text) for text in texts]
        is_bytes = agent.unit == "bytes"
        return sum(len(text.encode() if is_bytes else text.splitlines()) for text in texts)

    def limit(self, agent: Agent) -> int:
        return codexs_limit(self._project.root) if agent is CODEX else agent.limit

    @property
    def codexs_fallback(self) -> str:
        return codexs_fallback(self._project.root, self._exists)

    def is_cut_off(self, agent: Agent) -> bool:
        """Whether it stops reading before the end. A limit in lines is only advice."""
        return agent.unit == "bytes" and self.cost(agent) > self.limit(agent)

    def _shows(self, sign: str) -> bool:
        path = self._project.root / sign
        written = (each for each, data in self._changed.items() if data)
        return os.path.lexists(path) or any(each.is_relative_to(path) for each in written)

    def _files_of(self, agent: Agent) -> list[LoadedFile]:
        found: dict[Path, LoadedFile] = {}
        named = ((path, always, is_personal(path)) for path, always in self._named_files(agent))
        # A file that is reached in several ways counts in the widest, so those go first.
        waiting = sorted(named, key=lambda each: (not each[1], each[2]))
        while waiting:
            path, is_always, is_own = waiting.pop(0)
            real = Path(os.path.realpath(path))
            if real in found or not (text := self._text(path)):
                continue
            found[real] = LoadedFile(self._project.label(real), text, is_always, is_own)
            if agent.follows_imports:
                imports = imports_in(text, [path.parent], self._exists)
                # A nested file's import of a root file does not count for the whole project.
                reached = (e for e in imports if is_always or e.parent != self._project.root)
                waiting[:0] = ((each, is_always, is_own) for each in reached)
        return list(found.values())

    def _named_files(self, agent: Agent) -> Iterator[tuple[Path, bool]]:
        kinds = [
            each for each in self._kinds if agent.name in each.agents and not each.is_on_demand
        ]
        names = {
            name: kind
            for kind in reversed(kinds)  # the first that matches wins
            for name in (*kind.names, *self._project.tree.matching(kind.pattern), *self._published)
            if re.fullmatch(kind.pattern, name, re.IGNORECASE)
            and self._exists(self._project.root / name)
        }
        for override in [name for name in names if name.endswith(OVERRIDE)]:  # only Codex knows it
            names.pop(override.replace(".override", "") if agent is CODEX else override, None)
        if agent.name == "Claude Code" and names.keys().isdisjoint(TARGETS["claude-md"].files):
            names["AGENTS.md"] = _ALWAYS
        for name, kind in sorted(names.items()):
            path = self._project.root / name
            yield path, _is_always(name, kind, self._text(path))

    @cached_property
    def _published(self) -> list[str]:
        """The files that we publish to, which may be newer than the listing of the tree."""
        root, targets = self._project.root, TARGETS.values()
        there = (path for each in targets for path in each.found_in(root))
        new = (each.path_to(root, real) or real for each in targets for real in self._changed)
        return list(map(self._project.label, {*there, *new}))

    @cached_property
    def _kinds(self) -> list[RuleFile]:
        return rule_files(self._project.root, self._exists)

    def _exists(self, path: Path) -> bool:
        return bool(self._text(path))

    def _read(self, path: Path) -> str:
        real = Path(os.path.realpath(path))
        with suppress(UnreadableError):  # reported where rules are read
            if is_inside(real, self._project.root):
                data = self._changed[real] if real in self._changed else read_bytes(real)
                return decode(data or b"").clean
        return ""


def _is_always(name: str, kind: RuleFile, text: str) -> bool:
    if "/" in name and (kind.scopes_its_folder or not name.startswith(".")):
        return False
    if kind.always_on:
        return is_always_on(text, kind)
    return not scope_in(text, kind.scope_key) and not _BY_CHOICE.search(frontmatter.block_of(text))
