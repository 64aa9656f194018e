"""The Markdown docs of the local root and of every shared root."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from curator_tui.errors import UnreadableError
from curator_tui.files import Stamp, names_in, read_text, stamp
from curator_tui.model.docs import DOC_ID, Doc, DocType, Home, Link
from curator_tui.model.notes import Problem
from curator_tui.project import Project
from curator_tui.text import frontmatter
from curator_tui.text.decoding import encodable
from curator_tui.text.globs import without_devt_forms
from curator_tui.text.merge_conflicts import conflict_free


class _Loaded(NamedTuple):
    stamp: Stamp
    root: str
    found: Doc | Problem | None  # None for a `-000` example


class DocStore:
    """Reads each file once, and again only when it has changed."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._roots = (*project.shared_roots, project.memory_dir)
        self._files: dict[str, _Loaded] = {}
        self.docs: list[Doc] = []  # shared roots first, overridden docs included
        self.by_id: dict[str, Doc] = {}  # the local root wins a clash
        self.problems: list[Problem] = []

    def refresh(self, only: Collection[Path] | None = None) -> bool:
        """Catch up with the disk, and say whether anything changed.

        Files that came or went are always noticed. With `only`, no other is checked for edits.
        """
        edited = None if only is None else {path.name for path in only}
        files: dict[str, _Loaded] = {}
        for root in self._roots:
            for kind in DocType:
                files |= self._folder(root, kind, edited)
        changed = files != self._files
        self._files = files
        self.docs = [each.found for each in files.values() if isinstance(each.found, Doc)]
        self.by_id = {doc.id: doc for doc in self.docs}
        self.problems = [each.found for each in files.values() if isinstance(each.found, Problem)]
        return changed

    def folder_stamps(self) -> list[object]:
        """Values that change when a doc is added, removed or replaced by a rename."""
        return [stamp(root / kind.folder) for root in self._roots for kind in DocType]

    def root_of(self, doc: Doc) -> str:
        return self._files[doc.path].root

    def at(self, label: str) -> Doc | None:
        loaded = self._files.get(label)
        return loaded.found if loaded and isinstance(loaded.found, Doc) else None

    def ids(self, home: Home) -> set[str]:
        """The ids in use, counting the file names of docs whose own cannot be read."""
        is_local = home is Home.LOCAL
        broken = (
            DOC_ID.match(label.rpartition("/")[2])
            for label, each in self._files.items()
            if isinstance(each.found, Problem)
            or (each.found and not DOC_ID.fullmatch(each.found.id))
            if (each.root == str(self._project.memory_dir)) == is_local
        )
        readable = {doc.id for doc in self.docs if doc.home is home}
        return readable | {name[0] for name in broken if name}

    def _folder(self, root: Path, kind: DocType, edited: set[str] | None) -> dict[str, _Loaded]:
        home = Home.LOCAL if root == self._project.memory_dir else Home.SHARED
        folder, folder_label = str(root / kind.folder), self._project.label(root / kind.folder)
        try:
            names = names_in(root / kind.folder)
        except UnreadableError as error:
            return {folder_label: _Loaded(None, str(root), Problem.of(folder_label, error))}
        files, root_name = {}, str(root)
        for name in names:
            if not name.endswith(".md") or name[0] in "_." or name == "README.md":
                continue
            path, label = f"{folder}/{name}", f"{folder_label}/{encodable(name)}"
            known = self._files.get(label)
            if edited is None:
                is_stale = known is not None and known.stamp != stamp(path)
            else:
                is_stale = name in edited
            if known is None or is_stale:
                known = _Loaded(stamp(path), root_name, _load(path, label, kind, home))
            files[label] = known
        return files


def parse_doc(text: str, label: str, folder_type: DocType, home: Home = Home.LOCAL) -> Doc:
    """Read a doc leniently, so that a flawed one is still matched; `curate check` is strict."""
    parts = frontmatter.split(conflict_free(text))
    if parts is None:
        raise UnreadableError("it has no frontmatter between two `---` lines at its very top", 1)
    data = frontmatter.read(parts.block)
    texts = {key: value.strip() for key, value in data.items() if isinstance(value, str)}
    if not texts.get("id"):
        raise UnreadableError("its frontmatter has no id", 1)
    return Doc(
        id=texts["id"].upper(),
        doc_type=DocType.named(texts.get("doc_type", "")) or folder_type,
        title=texts.get("title", ""),
        summary=texts.get("summary", ""),
        body=parts.body,
        status=texts.get("status", "").lower(),
        confidence=texts.get("confidence", "").lower(),
        domain=texts.get("domain", ""),
        affects_paths=without_devt_forms(written_paths(data)),
        affects_symbols=_strings(data.get("affects_symbols")),
        links=_links(data.get("links")),
        keywords=_keywords(data.get("search_keywords")),
        home=home,
        path=label,
        frontmatter=data,
    )


def written_paths(fields: Mapping[str, object]) -> tuple[str, ...]:
    return _strings(fields.get("affects_paths"))


def _load(path: str, label: str, kind: DocType, home: Home) -> Doc | Problem | None:
    try:
        doc = parse_doc(read_text(path).text, label, kind, home)
    except UnreadableError as error:
        return Problem.of(label, error)
    return None if doc.id.endswith("-000") else doc


def _links(value: object) -> tuple[Link, ...]:
    if not isinstance(value, list):
        return ()
    pairs = (link for link in value if isinstance(link, dict))
    return tuple(Link(str(link.get("id", "")), str(link.get("type", ""))) for link in pairs)


def _keywords(value: object) -> tuple[str, ...]:
    """A list of keywords, which people also type on one line with commas."""
    return _strings(re.split("[,;] ", value) if isinstance(value, str) else value)


def _strings(value: object) -> tuple[str, ...]:
    """A list of names or of `{symbol: name}`; a lone name counts as a list of one."""
    if not value:
        return ()
    items = value if isinstance(value, list) else [value]
    names = [item.get("symbol") if isinstance(item, dict) else item for item in items]
    return tuple(name for name in names if name and isinstance(name, str))
