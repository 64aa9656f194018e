"""Our part of the files that agents load: a marked block in one, or a folder's files of our own."""

import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import zip_longest
from pathlib import Path

from curator_tui.errors import CurateError, UnreadableError, reading
from curator_tui.files import read_bytes, read_text
from curator_tui.model.docs import Doc
from curator_tui.model.plan import Change
from curator_tui.project import Project
from curator_tui.stores.editing import edit_file
from curator_tui.stores.rule_lines import Line, line_of, lines_in, under_headings, unquoted
from curator_tui.stores.targets import SCOPE_KEYS, TARGETS, Target
from curator_tui.text import frontmatter, markdown
from curator_tui.text.decoding import decode
from curator_tui.text.identity import words_and_symbols
from curator_tui.text.merge_conflicts import conflict_free
from curator_tui.text.published_block import (
    BEGIN,
    END,
    GENERATED,
    MARKER,
    block_in,
    kinds_in,
    without_published,
)

_HEAD = re.compile(r"---\n(?:.*\n)*?---\n+")


class Fate(Enum):
    """What becomes of a line that a file holds already."""

    REPLACED = auto()  # by its doc's line, if that is still published
    KEPT = auto()
    BY_HAND = auto()  # a person has reworded it, so it is theirs now


class Publisher:
    """Renders the Changes that put docs' lines into agents' files."""

    def __init__(
        self, project: Project, fate: Callable[[Line], Fate], earlier: Sequence[Change] = ()
    ) -> None:
        self._project = project
        self._fate = fate
        self._earlier = earlier
        self.by_hand: dict[Path, str] = {}  # what people had written among our lines

    def changes(self, docs: Mapping[str, Sequence[Doc] | None]) -> list[Change]:
        """The Changes that give each target its docs, or take our lines out for None."""
        by_path: dict[Path, Change] = {}
        # Dropped targets go first, so that a kept one wins where two share a file.
        for name in sorted(docs, key=lambda name: docs[name] is not None):
            target, own = TARGETS[name], docs[name]
            made = self._own_files(target, own or ()) if target.head else [self._block(name, own)]
            by_path |= {change.path: change for change in made}
        return [change for change in by_path.values() if change.before != change.after]

    def _block(self, name: str, docs: Sequence[Doc] | None) -> Change:
        path = block_file(self._project, TARGETS[name])
        if name == "claude-md" and docs and not os.path.lexists(path):
            raise CurateError(
                "there is no CLAUDE.md, and a new one may stop Claude reading AGENTS.md;"
                " publish to `agents` or `claude-rules`, or create the file yourself"
            )
        return self._edit(path, lambda text: self._with_block(path, text, docs))

    def _with_block(self, path: Path, text: str, docs: Sequence[Doc] | None) -> str:
        wanted = [self._line(doc, state_paths=True) for doc in docs or ()]
        lines, up = text.split("\n"), self._prefix_to_root(path)
        if not (span := block_in(lines)):
            if wanted and (number := markdown.unclosed_fence(lines)) is not None:
                raise UnreadableError(
                    "close this code fence, or the rules would be code", number + 1
                )
            block = f"{BEGIN}\n{under_headings(wanted, up)}{END}"
            return markdown.appended(text, block) if wanted else text
        begin, end = span
        kept, by_hand = self._kept_and_by_hand(path, "\n".join(lines[begin + 1 : end]), up)
        block = f"{BEGIN}\n{under_headings([*wanted, *kept], up)}{END}" if docs is not None else ""
        if new := "\n\n".join(filter(None, (block, by_hand))):
            return "\n".join([*lines[:begin], new, *lines[end + 1 :]])
        if begin and not lines[begin - 1]:  # the empty line that came with it
            begin -= 1
        return "\n".join([*lines[:begin], *lines[end + 1 :]])

    def _own_files(self, target: Target, docs: Sequence[Doc]) -> list[Change]:
        wanted: dict[Path, list[Doc]] = defaultdict(list)
        for doc in docs:
            name = target.files[0].replace("*", _stem(scope_of(doc)))
            wanted[self._project.root / name].append(doc)
        there = target.found_in(self._project.root)
        with reading(target.files[0]):
            ours = {path for path in there if _has_mark(path, "generated")}
        if taken := [path for path in there if path in wanted and path not in ours]:
            raise CurateError(f"{self._project.label(taken[0])} was not made by curate; rename it")
        return [self._own_file(target, path, wanted[path]) for path in sorted({*wanted, *ours})]

    def _own_file(self, target: Target, path: Path, docs: Sequence[Doc]) -> Change:
        """The Change to the file for one scope. Without docs, it keeps the head that it has."""
        up = self._prefix_to_root(path)

        def edit(text: str) -> str:
            head = found[0] if (found := _HEAD.match(text)) else ""
            rest = MARKER.sub("", text.removeprefix(head), count=1)
            lines, by_hand = self._kept_and_by_hand(path, rest, up)
            lines += [self._line(doc, state_paths=False) for doc in docs]
            wanted = target.head(scope_of(docs[0])) if docs and target.head else head
            head = head if _scope_alike(head, wanted) else wanted
            body = f"{under_headings(lines, up)}{by_hand}".rstrip("\n")
            return f"{head}{GENERATED}\n{body}\n" if body else ""

        return self._edit(path, edit)

    def _line(self, doc: Doc, *, state_paths: bool) -> Line:
        line = line_of(doc, state_paths=state_paths)
        return line if self._project.settings.publish_links else line._replace(path="")

    def _prefix_to_root(self, path: Path) -> str:
        """The `../` steps from a file to the root; for a symlink, the shorter of its two ways."""
        labels = map(self._project.label, (path, self._project.writable(path)))
        return "../" * min(label.count("/") for label in labels)

    def _kept_and_by_hand(self, path: Path, text: str, up: str) -> tuple[list[Line], str]:
        """The lines that stay as they are, and the text that is a person's."""
        lines, by_hand = lines_in(text)
        try:
            fates = {line: self._fate(line) for line in lines}
        except CurateError as error:
            raise CurateError(f"{self._project.label(path)}: {error}") from error
        reworded = [line.written(up) for line in fates if fates[line] is Fate.BY_HAND]
        by_hand = "\n".join(filter(None, (*reworded, by_hand))).strip()
        if by_hand:
            self.by_hand[self._project.writable(path)] = by_hand
        return [line for line in fates if fates[line] is Fate.KEPT], by_hand

    def _edit(self, path: Path, edit: Callable[[str], str]) -> Change:
        def edit_unless_same(old: str) -> str:
            new = edit(conflict_free(old))
            return old if _reads_the_same(old, new) else new

        change = edit_file(self._project, path, edit_unless_same, earlier=self._earlier)
        is_emptied = not change.after and change.before != b""
        return Change(change.path, change.before, None) if is_emptied else change


def scope_of(doc: Doc) -> tuple[str, ...]:
    """The paths for which a doc is published. A rejection has none: it holds for any file."""
    return () if doc.is_tombstone else tuple(sorted(doc.affects_paths))


def block_file(project: Project, target: Target) -> Path:
    there = target.found_in(project.root)
    with suppress(UnreadableError):
        there.sort(key=lambda path: not _has_mark(path, "begin"))
    return there[0] if there else project.root / target.files[0]


def published_lines(text: str) -> list[Line]:
    pairs = zip_longest(text.split("\n"), without_published(text).split("\n"))
    lines, _by_hand = lines_in("\n".join(line for line, theirs in pairs if not theirs))
    return lines


def without_lines(project: Project, is_retired: Callable[[Line], bool]) -> list[Change]:
    """The Changes that take these lines out of every file that holds one."""

    def holds_one(path: Path) -> bool:
        """Whether the file has a retired line. Any other file is left alone, even if damaged."""
        with suppress(UnreadableError):
            return any(map(is_retired, lines_in(read_text(path).text)[0]))
        return False

    publisher = Publisher(project, lambda line: Fate.REPLACED if is_retired(line) else Fate.KEPT)
    in_use = [
        name for name, each in TARGETS.items() if any(map(holds_one, each.found_in(project.root)))
    ]
    return [each for each in publisher.changes(dict.fromkeys(in_use, ())) if holds_one(each.path)]


def is_published_file(project: Project, path: Path) -> bool:
    return any(target.path_to(project.root, path) for target in TARGETS.values())


def _scope_alike(head: str, wanted: str) -> bool:
    """Whether two heads give the same scope. Any other field is a person's, and stays."""
    found, fields = (frontmatter.read(frontmatter.block_of(each)) for each in (head, wanted))
    return all((found.get(key) or "") == fields.get(key, "") for key in SCOPE_KEYS)


def _reads_the_same(old: str, new: str) -> bool:
    """Whether the texts differ only as a formatter's work would make them."""
    old_capitals, new_capitals = (list(filter(str.isupper, each)) for each in (old, new))
    old_words, new_words = (words_and_symbols(unquoted(each)) for each in (old, new))
    return old_words == new_words and old_capitals == new_capitals


def _has_mark(path: Path, kind: str) -> bool:
    return kind in kinds_in(decode(read_bytes(path) or b"").clean)


def _stem(scope: tuple[str, ...]) -> str:
    if not scope:
        return "project"
    words = "-".join(re.findall("[a-z0-9]+", scope[0].lower()))[:40].strip("-") or "files"
    return f"{words}-{hashlib.sha256(json.dumps(scope).encode()).hexdigest()[:6]}"
