"""Whether each agent gets each published rule just once."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from curator_tui.model.agents import CODEX, Agent
from curator_tui.model.docs import Doc
from curator_tui.model.plan import Change
from curator_tui.project import Project, git
from curator_tui.project.agent_settings import CODEX_SETTINGS, OVERRIDE
from curator_tui.review.reports.target_choice import targets_of
from curator_tui.stores.agent_context import AgentContext
from curator_tui.stores.published import block_file, published_lines, scope_of
from curator_tui.stores.targets import TARGETS
from curator_tui.text.globs import governs
from curator_tui.text.published_block import without_published
from curator_tui.text.visible import counted

_GENERATED = re.compile(
    r"(?im)^\W*(?:this file (?:is|was) )?(?:auto(?:matically)?[- ]?)?generated "
    r"(?:by|from|with|file)|^\W*do not edit (?:this|directly|by hand|manually)"
    r"|<!--[^>]*(?:generated|do not edit)"
)
_GENERATORS = {".rulesync": "rulesync", ".ruler": "Ruler"}
_HEAD_LINES = 6


def holders(context: AgentContext, agent: Agent) -> dict[str, list[str]]:
    """For each published doc's id, the files from which the agent gets its line."""
    found = defaultdict(list)
    for file in (each for each in context.files_of(agent) if not each.is_personal):
        for doc_id in {line.id for line in published_lines(file.text)}:
            found[doc_id].append(file.label)
    return found


def out_of_reach(project: Project, lines: Sequence[Doc], scope: Sequence[str]) -> str:
    """Why the first line would not do for a rule with this scope, even with the others; or ""."""
    first, wide = lines[0], {line.path for line in lines if _holds_for(line, scope)}
    too_narrow = f"{first.path} holds only for {', '.join(first.affects_paths)}."
    if not wide:
        return too_narrow
    context = AgentContext(project)
    lacking = [
        a.name for a in context.agents if wide.isdisjoint(f.label for f in context.files_of(a))
    ]
    if not lacking:
        return ""
    unloaded = f"{' and '.join(lacking)} may never load {first.path}."
    return unloaded if first.path in wide else too_narrow


def _holds_for(line: Doc, scope: Sequence[str]) -> bool:
    governed = [any(governs(glob, path) for glob in line.affects_paths) for path in scope]
    return not line.affects_paths or (bool(governed) and all(governed))


def warnings(
    project: Project, changes: Sequence[Change], docs: Sequence[Doc], chosen: Collection[str]
) -> Iterator[str]:
    """What would keep a rule from being loaded exactly once, each with its remedy."""
    context = AgentContext(project, changes)
    holding: set[str] = set()
    for agent in context.agents:
        held = holders(context, agent)
        holding.update(label for labels in held.values() for label in labels)
        if missing := [doc for doc in docs if doc.id not in held]:
            rules = counted(len(missing), "rule") if held else "these rules"
            remedy = _remedy(project, context, agent, missing)
            yield f"{agent.name} will not load {rules}: {remedy}."
        if twice := [labels for labels in held.values() if len(labels) > 1]:
            yield (
                f"{agent.name} loads {counted(len(twice), 'rule')} twice, from"
                f" {' and '.join(twice[0])}: {_remedy_for_twice(project, twice[0], chosen)}."
            )
    if CODEX in context.agents:
        yield from _past_codexs_limit(context)
        if not context.codexs_fallback and (displaced := AgentContext(project).codexs_fallback):
            yield f"Codex will read AGENTS.md in place of {displaced}: choose another target."
    for label in sorted(git.ignored(project.root, holding) or ())[:3]:
        yield f"git ignores {label}, so only this checkout has its rules: unignore it."
    kept = [project.label(project.journal_dir / "*.jsonl"), *(doc.path for doc in docs[:1])]
    if docs and (ignored := git.ignored(project.root, kept)):
        yield f"git ignores {min(ignored)}, so another clone lacks your decisions: unignore it."
    files = {file.label: file.text for agent in context.agents for file in context.files_of(agent)}
    for label in sorted(holding):
        if tool := _generator_of(project, without_published(files[label])):
            yield f"{tool} generates {label}, and may overwrite the rules: choose another target."


def _remedy_for_twice(project: Project, labels: Sequence[str], chosen: Collection[str]) -> str:
    # One that is not chosen comes first: a merge has brought it back, and it is going stale.
    last_first = list(reversed(TARGETS))
    for name in sorted(last_first, key=chosen.__contains__):
        target = TARGETS[name]
        if any(target.path_to(project.root, project.root / label) for label in labels):
            could_part = target.head and not project.settings.publish_scoped_apart
            apart = ", or set publish_scoped_apart" if could_part else ""
            owner = target.owner
            could_import = owner.follows_imports and "AGENTS.md" in labels
            would_lack = could_import and "agents" not in targets_of(project, owner)
            first = f"{_importing(project, owner)}, then " if would_lack else ""
            return f"{first}run `curate publish --drop {name}`{apart}"
    return "delete them from all but one"


def _remedy(project: Project, context: AgentContext, agent: Agent, missing: Sequence[Doc]) -> str:
    if agent is CODEX and os.path.lexists(project.root / OVERRIDE):
        return f"it reads {OVERRIDE} in place of AGENTS.md; merge the two"
    reached = targets_of(project, agent)
    own = [name for name in TARGETS if name in reached]
    are_apart = project.settings.publish_scoped_apart and all(map(scope_of, missing))
    if are_apart and not any(TARGETS[name].head for name in own):
        return "it has no scoped files; set publish_scoped_apart = false"
    own.sort(key=lambda name: TARGETS[name].agent != agent.name)
    if are_apart:  # a block would not get the scoped rules
        own = [name for name in own if TARGETS[name].head]
    elif agent.follows_imports and own and "agents" not in own and holders(context, CODEX):
        return f"{_importing(project, agent)}, or publish to `{own[0]}`"
    return f"publish to `{own[0]}`" if own else "its settings name none of our files"


def _importing(project: Project, agent: Agent) -> str:
    block = next(each for each in TARGETS.values() if each.agent == agent.name and not each.head)
    file = project.label(block_file(project, block))
    return f"add the line `@{'../' * file.count('/')}AGENTS.md` to {file}"


def _past_codexs_limit(context: AgentContext) -> Iterator[str]:
    """Warn of each file that, with those in the folders above it, is more than Codex reads."""
    sizes = {PurePosixPath(f.label): len(f.text.encode()) for f in context.files_of(CODEX)}
    limit = context.limit(CODEX)
    for path in sorted(sizes, key=lambda path: len(path.parts)):
        total = sum(size for other, size in sizes.items() if other.parent in path.parents)
        if total > limit:
            what = f"{path} and the files above it are" if path.parent.name else f"{path} is"
            yield (
                f"{what} {total / 1024:.0f} KiB; Codex reads only the first {limit / 1024:g} KiB:"
                " run `curate tidy`, set publish_links = false, or raise project_doc_max_bytes"
                f" in {CODEX_SETTINGS}."
            )
            return


def _generator_of(project: Project, text: str) -> str:
    if _GENERATED.search("\n".join(text.split("\n", _HEAD_LINES)[:_HEAD_LINES])):
        return "Another tool"
    tools = (tool for folder, tool in _GENERATORS.items() if (project.root / folder).is_dir())
    return next(tools, "") if text else ""
