"""How much each agent always loads, before and after some Changes."""

from collections.abc import Sequence
from itertools import combinations

from curator_tui.model.agents import Agent
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.stores.agent_context import AgentContext
from curator_tui.text import frontmatter
from curator_tui.text.published_block import without_published

_STUB = 400  # characters: so short a file only imports or points to another
_NEARLY_ALL = 0.8
_BY_HAND = "what tidy does not find has to be shortened by hand"


def costs(project: Project, changes: Sequence[Change], *, in_tidy: bool = False) -> list[str]:
    before, after = AgentContext(project), AgentContext(project, changes)
    advice = _BY_HAND if in_tidy else "`curate tidy` looks for what can go"
    said = []
    for agent in after.agents:
        was, now, most = before.cost(agent), after.cost(agent), after.limit(agent)
        size = f"{now:,}" if was == now else f"{was:,} → {now:,}"
        limit = f" (limit: {most:,})" if most else ""
        remedy = f"; {_twin_files(after, agent) or advice}" if 0 < most < now else ""
        if (was != now) if in_tidy else (was or now):
            said.append(f"{agent.name} always loads {size} {agent.unit}{limit}{remedy}.")
    return said


def _twin_files(context: AgentContext, agent: Agent) -> str:
    """The remedy for two files that it always loads and that are nearly the same; or "".

    `tidy` leaves those alone, since each may be there for another agent.
    """
    always = (each for each in context.files_of(agent) if each.is_always)
    texts = {each.label: without_published(frontmatter.body_of(each.text)) for each in always}
    lines = {label: set(text.split("\n")) for label, text in texts.items() if len(text) > _STUB}
    for first, second in combinations(lines, 2):
        if len(lines[first] & lines[second]) >= _NEARLY_ALL * len(lines[first] | lines[second]):
            return f"{first} and {second} say much the same, so merge them"
    return ""
