"""Which targets reach an agent, and the fewest that reach them all."""

import os
from collections.abc import Collection
from itertools import combinations
from pathlib import Path

from curator_tui.model.agents import Agent
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.stores.agent_context import AgentContext
from curator_tui.stores.published import block_file
from curator_tui.stores.targets import TARGETS, Target


def targets_of(project: Project, agent: Agent) -> set[str]:
    """The targets that the agent would load."""
    probes = {name: _probe(project, target) for name, target in TARGETS.items()}
    # A new CLAUDE.md is never written, and would change what Claude reads.
    possible = {name: path for name, path in probes.items() if name != "claude-md" or path.exists()}
    if AgentContext(project).codexs_fallback:  # so would a new AGENTS.md, for Codex
        del possible["agents"]
    new = [Change(path, None, b"-") for path in possible.values() if not path.exists()]
    loaded = {each.label for each in AgentContext(project, new).files_of(agent)}
    return {name for name, path in possible.items() if project.label(path) in loaded}


def _probe(project: Project, target: Target) -> Path:
    """The real file to which the target would write a rule without a scope."""
    own = project.root / target.files[0].replace("*", "project")
    return Path(os.path.realpath(own if target.head else block_file(project, target)))


def takes(name: str, chosen: Collection[str], loaded: Collection[str], *, is_scoped: bool) -> bool:
    """Whether a target gets a rule under `publish_scoped_apart`, given what its agent has `loaded`.

    Scoped rules go to scoped files; the others go there only for an agent that has no block.
    """
    blocks = {each for each in chosen if not TARGETS[each].head}
    if name in blocks:
        return not is_scoped or len(blocks) == len(chosen)
    return is_scoped or blocks.isdisjoint(loaded)


def suggested_targets(project: Project) -> tuple[str, ...]:
    """The fewest that give the rules once to every agent in use."""
    reached = {agent.name: targets_of(project, agent) for agent in AgentContext(project).agents}
    is_claudes_shared = _may_cursor_read_claudes(project, reached)

    def holding(names: tuple[str, ...], *, is_scoped: bool) -> set[str]:
        if not project.settings.publish_scoped_apart:
            return set(names)
        loaded = {name: reached.get(TARGETS[name].agent, ()) for name in names}
        return {name for name in names if takes(name, names, loaded[name], is_scoped=is_scoped)}

    def faults(names: tuple[str, ...]) -> tuple[int, int, int]:
        plain, scoped = holding(names, is_scoped=False), holding(names, is_scoped=True)
        times = [len(each & held) for each in reached.values() for held in (plain, scoped)]
        foreign = sum(TARGETS[name].agent not in reached for name in names)
        perhaps_twice = "claude-md" in names and is_claudes_shared
        return times.count(0), sum(times) + perhaps_twice, len(names) + foreign

    choices = (names for size in range(1, 4) for names in combinations(TARGETS, size))
    return min(choices, key=faults) if reached else ("agents",)


def _may_cursor_read_claudes(project: Project, agents: Collection[str]) -> bool:
    """Cursor is reported to read CLAUDE.md, which is too unsure to count on, or to risk."""
    file = project.root / "CLAUDE.md"
    return "Cursor" in agents and file.is_file() and not file.is_symlink()
