"""Lines that agents load and should not: about what is gone, said twice, or at odds with another.

Precision comes first, so whatever is in doubt is left alone.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, partial

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text
from curator_tui.model.agents import AGENTS
from curator_tui.model.docs import Doc, Home
from curator_tui.model.judgement import Concern, Match, Relation
from curator_tui.project import git
from curator_tui.project.claude_folders import own_indexes
from curator_tui.review.memory import Memory
from curator_tui.review.upkeep.dead_names import DeadNames
from curator_tui.review.upkeep.line_context import LineContext
from curator_tui.review.upkeep.settled_notes import SettledNotes
from curator_tui.sources.claude_memory import linked_file
from curator_tui.stores.agent_context import AgentContext
from curator_tui.stores.instructions import read_instructions
from curator_tui.stores.new_docs import public_path
from curator_tui.stores.published import published_lines
from curator_tui.stores.rule_lines import rule_text
from curator_tui.stores.rules import IMPORTED
from curator_tui.text.identity import identity
from curator_tui.text.masking import mask
from curator_tui.triage.matching.lines import (
    adopts,
    could_clash,
    is_part_of_more,
    quoted,
    repeats,
    reservation,
    words_in,
)
from curator_tui.triage.matching.wording import words_beyond
from curator_tui.triage.rules import rules_in
from curator_tui.triage.rules.rejections import records_rejection

Stale = tuple[Doc, list[Concern]]

_MOST_ALIKE = 3  # lines; a file that shares more with another may mirror it
_INDEX_LINES = 200  # Claude loads no more of a MEMORY.md
# Skills are installed, and a template or a generator's source is copied to where it counts.
NOT_ITS_OWN = re.compile(r"(?:^|/)(?:skills|templates?|\.ruler|\.rulesync)/")
_SUBAGENT_INDEX = r"\.claude/agent-memory(?:-local)?/[^/]+/MEMORY\.md"


def stale_lines(memory: Memory) -> list[Stale]:
    """The lines that agents load and that raise a concern which nobody has answered with keep."""
    kept = memory.history.acknowledged
    copies = defaultdict(list)  # they come in a row, as one answer suits them all
    for line, concerns in _Lines(memory).all():
        if unanswered := [each for each in concerns if ("", each.key) not in kept]:
            copies[line.wording].append((line, unanswered))
    return [each for same in copies.values() for each in same]


class _Lines:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._project = memory.project
        self._readers: dict[str, set[str]] = defaultdict(set)  # by file, the agents that load it
        self._always: set[str] = set()
        self._served: dict[str, set[str]] = defaultdict(set)  # by doc, those that load its line
        self._personal: set[str] = set()  # files that the rest of the team may not load
        context = AgentContext(memory.project)
        for agent in context.agents:
            for file in context.files_of(agent):
                self._readers[file.label].add(agent.name)
                if file.is_always:
                    self._always.add(file.label)
                if file.is_personal:
                    self._personal.add(file.label)
        ignored = git.ignored(memory.project.root, set(self._readers)) or set()
        self._personal |= ignored
        self._cut_off = {agent.name for agent in AGENTS if context.is_cut_off(agent)}
        stated_in = cache(partial(_docs_stated_in, memory))  # most agents load the same file
        for agent in AGENTS:  # Claude may have a memory of a project that shows no sign of it
            files = () if agent.name in self._cut_off else context.files_of(agent)
            shared = (each for each in files if not each.is_personal and each.label not in ignored)
            for doc_id in (doc_id for file in shared for doc_id in stated_in(file.text)):
                self._served[doc_id].add(agent.name)
        self._context = LineContext(memory)
        self._dead_names = DeadNames(memory)
        self._notes = SettledNotes(memory)
        self._offered: set[str] = set()  # so that of two alike, one stays

    def all(self) -> list[Stale]:
        lines = [each for each in self._memory.rules if each.source and each.path in self._readers]
        lines = [each for each in lines if not NOT_ITS_OWN.search(each.path)]
        index = list(self._index_lines())
        wholes = (
            (each, self._settled(each)) for each in self._notes.multi_line_notes([*lines, *index])
        )
        found = [(whole, why) for whole, why in wholes if why]
        # A line that goes with its note is not offered again for repeating that note's doc.
        doc_at = {
            (whole.path, number): why[0].other
            for whole, why in found
            for number in range(whole.line, whole.last_line + 1)
        }
        for line in reversed(lines):  # of two alike, the later goes
            own = doc_at.get((line.path, line.line))
            near = self._settled(line) or self._against_nearest(line)
            if not any(each.is_redundant for each in near):
                near = self._displaced(line) or near
            gone = (_concern(line, *each) for each in self._dead_names.in_rule(line))
            why = [*gone, *(each for each in near if each.other != own)]
            if any(c.is_redundant or (c.other and repeats(line, c.other)) for c in why):
                self._offered.add(line.id)
            found.append((line, why))
        found += ((line, [*self._in_index(line), *self._settled(line)]) for line in index)
        paths = list(dict.fromkeys(line.path for line in (*lines, *index)))
        return sorted(found, key=lambda each: (paths.index(each[0].path), each[0].line))

    def _displaced(self, line: Doc) -> list[Concern]:
        """The concern about a line that a person has replaced, whatever words the two share."""
        doc = self._memory.doc_in_place_of(line)
        if not (doc and doc.is_binding):
            return []
        if unserved := self._readers[line.path] - self._served[doc.id]:
            doubt = f"is not yet published for {min(unserved)}"
        elif doc.affects_paths not in ((), line.affects_paths):
            doubt = f"holds only for {', '.join(doc.affects_paths)}"
        elif lost := words_beyond(mask(words_in(line)), rule_text(doc)):
            words = {word[0].lower(): word[0] for word in lost}.values()
            doubt = f"its published line lacks {quoted(', '.join(words))}"
        else:
            doubt = self._context.why_needed(line)
        text = f"{doc.id} was approved in its place{doubt and f', but {doubt}'}."
        return [_concern(line, text, doc.version, doc)]

    def _against_nearest(self, line: Doc) -> list[Concern]:
        if line.source.startswith("|"):
            return []
        matches = self._memory.matcher.nearest(line.title, lambda doc: doc.id == line.id)
        return list(filter(None, (self._against(line, match) for match in matches)))[:1]

    def _against(self, line: Doc, match: Match) -> Concern | None:
        other, readers = match.doc, self._readers[line.path]
        is_line = other.home is Home.RULES
        theirs = self._readers.get(other.path, set()) if is_line else self._served[other.id]
        if is_line:
            is_rival = other.source and readers & theirs and other.id not in self._offered
            is_wider = other.path == line.path or other.path in self._always
        else:
            # A tombstone suppresses notes whether or not it came through a review.
            is_rival = other.is_binding and (
                match.relation is Relation.REJECTED or not self._memory.unapproved_reason(other)
            )
            is_wider = other.affects_paths in ((), line.affects_paths)
        is_part = is_part_of_more(line)  # so only a person can say whether a doc covers it
        if not (is_rival and is_wider) or (is_part and is_line):
            return None
        if match.relation is Relation.CONFLICT and not is_part:
            # A narrower rule may well be an exception to a wider one.
            is_as_wide = line.affects_paths == other.affects_paths or line.path in self._always
            text = f"It seems to contradict {other.id}: {match.reason}."
            is_real = is_as_wide and could_clash(line, other)
            return _concern(line, text, other.version, other) if is_real else None
        if match.relation is Relation.REJECTED and not is_part and adopts(line):
            text = f"It asks for what {other.id} rejects: it {match.reason}."
            return _concern(line, text, other.version, other)
        if is_part or not repeats(line, other):
            # A doc is mostly worded anew, and a person has to say whether it covers the line.
            is_alike = match.relation is Relation.DUPLICATE and not is_line and readers <= theirs
            verb = "speak of the idea in" if other.is_tombstone else "repeat"
            text = f"It seems to {verb} {other.id}, and {min(readers)} loads both."
            return _concern(line, text, other.version, other) if is_alike else None
        if is_line and not self._is_served_by(line, other):
            return None
        if unserved := sorted(readers - theirs):
            text = f"It repeats {other.id}. Publish that for {unserved[0]} before this goes."
            return _concern(line, text, other.version, other)
        doubt = self._doubt(line, other)
        text = f"It repeats {other.id}, {doubt or f'and {min(readers)} loads both'}."
        return _concern(line, text, other.version, other, is_redundant=not doubt)

    def _doubt(self, line: Doc, other: Doc) -> str:
        """Why agents may lose something with the line, although the other repeats it; or ""."""
        gap = other.source and (reservation(line, other) or self._context.why_narrower(line, other))
        if why := gap or self._past_a_limit(line, other):
            return f"which {why}"
        tie = self._context.why_needed(line)
        return tie and f"but {tie}"

    def _past_a_limit(self, line: Doc, other: Doc) -> str:
        is_earlier = other.path == line.path and other.line < line.line
        cut_off = () if is_earlier else self._readers[line.path] & self._cut_off
        return f"{min(cut_off)} may not read, as its files are too long" if cut_off else ""

    def _is_served_by(self, line: Doc, other: Doc) -> bool:
        """Whether the line's agents all load the other too, and it is no deliberate copy."""
        readers = self._readers[line.path]
        if not readers <= self._readers[other.path]:
            return False
        if line.path == other.path:
            return True
        if other.path in self._personal:
            return False
        # Whether Copilot reads more than its own files depends on where it runs.
        is_standard = other.path == "AGENTS.md" and readers != {"Copilot"}
        is_common = "Claude Code" in readers or is_standard
        ours, theirs = self._titles_in[line.path], self._titles_in[other.path]
        if (shared := len(ours & theirs)) <= _MOST_ALIKE:
            return is_common
        is_a_mirror = 2 * shared > min(len(ours), len(theirs)) or self._context.why_narrower(
            line, other
        )
        return is_common and not is_a_mirror

    def _settled(self, line: Doc) -> list[Concern]:
        """The concerns about a line that is, or links to, a note which has been decided."""
        notes = self._notes.behind(line)
        docs = list(map(self._notes.doc_of, notes))
        readers = self._readers.get(line.path, {"Claude Code"})
        # A note that turns an idea down agrees with its tombstone, which must then be published.
        agrees = any(records_rejection(rule) for note in notes for rule in rules_in(note)[:1])
        overruled = [d for d in docs if d and (not d.is_live or (d.is_tombstone and not agrees))]
        are_loaded = (doc and (doc in overruled or readers <= self._served[doc.id]) for doc in docs)
        if not (docs and all(are_loaded)):
            return []
        doc = next(filter(None, docs))
        fate = "was rejected in" if doc in overruled else "is published as"
        doubt = self._notes.loss(line, doc) or self._context.why_needed(line)
        text = f"Its rule {fate if doc.is_live else 'was retired with'} {doc.id}"
        text += f", but {doubt}." if doubt else "."
        about = doc.version if doc.is_live else f"{doc.version} retired"  # a "keep" was for then
        # A retired doc may have given way to one that agents do not load yet.
        return [_concern(line, text, about, doc, is_redundant=doc.is_live and not doubt)]

    def _in_index(self, line: Doc) -> Iterator[Concern]:
        topic = linked_file(self._project.root / line.path, line.source)
        in_project = linked_file(self._project.root / "MEMORY.md", line.source)
        if topic and in_project and not any(map(os.path.lexists, (topic, in_project))):
            yield _concern(line, f"It points to {topic.name}, which is not there.", "link")
        if line.line > _INDEX_LINES:
            yield _concern(line, f"It lies past the {_INDEX_LINES} lines that Claude reads.")

    def _index_lines(self) -> Iterator[Doc]:
        root = self._project.root
        subagents = map(root.joinpath, self._project.tree.matching(_SUBAGENT_INDEX))
        with suppress(UnreadableError):  # reported when its notes are read
            for path in filter(os.path.isfile, (*own_indexes(root), *subagents)):
                if (label := self._project.label(path)) not in self._readers:
                    lines = read_instructions(label, read_text(path).clean, IMPORTED)
                    yield from (each for each in lines if each.source)

    @cached_property
    def _titles_in(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for line in self._memory.rules:
            found[line.path].add(line.title)
        return found


def _docs_stated_in(memory: Memory, text: str) -> list[str]:
    """The ids of the docs whose published line in this text is up to date."""
    docs = memory.store.by_id
    lines = (line for line in published_lines(text) if line.id in docs)
    return [line.id for line in lines if line.states(docs[line.id])]


def _concern(
    line: Doc, text: str, about: str = "", other: Doc | None = None, *, is_redundant: bool = False
) -> Concern:
    """A concern keyed by a hash, which hides a private line and outlasts a move of it."""
    key = identity(public_path(line.path), line.title, about or text)[:16]
    return Concern(f"line {key}", text, other, is_redundant)
