"""Whether each agent gets each published rule just once, and what that costs it."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from pathlib import Path, PurePosixPath

from curator_tui.model.agents import CODEX, Agent
from curator_tui.model.docs import Doc
from curator_tui.model.plan import Change
from curator_tui.project import Project, git
from curator_tui.project.agent_settings import CODEX_SETTINGS, OVERRIDE
from curator_tui.stores.agent_context import AgentContext
from curator_tui.stores.published import block_file, published_lines, scope_of
from curator_tui.stores.targets import TARGETS, Target
from curator_tui.text import frontmatter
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
_STUB = 400  # characters: so short a file only imports or points to another
_NEARLY_ALL = 0.8
_BY_HAND = "what tidy does not find has to be shortened by hand"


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
