"""The Markdown docs of the local root and of every shared root."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from curator_tui.errors import UnreadableError
from curator_tui.files import names_in, read_text
from curator_tui.model.docs import DOC_ID, Doc, DocType, Home, Link
from curator_tui.model.notes import Problem
from curator_tui.project import Project
from curator_tui.text import frontmatter
from curator_tui.text.decoding import encodable


class _Loaded(NamedTuple):
    stamp: tuple[int, int] | None
    root: Path
    found: Doc | Problem | None  # None for a `-000` example


class DocStore:
    """Reads each file once, and again only when it has changed."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._files: dict[str, _Loaded] = {}
        self.docs: list[Doc] = []  # shared roots first, overridden docs included
        self.by_id: dict[str, Doc] = {}  # the local root wins a clash
        self.problems: list[Problem] = []

    def copy(self) -> "DocStore":
        """A store that another thread may refresh."""
        twin = DocStore(self._project)
        twin._files = self._files
        return twin

    def refresh(self, only: Collection[Path] | None = None) -> bool:
        """Catch up with the disk, and say whether anything changed.

        Files that came or went are always noticed. With `only`, no other is checked for edits.
        """
        names = {path.name for path in only or ()}
        files: dict[str, _Loaded] = {}
        for root, kind, label, path, name in self._walk(files):
            known = self._files.get(label)
            if known is None or only is None or name in names:
                stamp = _stamp(path)
                if known is None or known.stamp != stamp or name in names:
                    home = Home.LOCAL if root == self._project.memory_dir else Home.SHARED
                    known = _Loaded(stamp, root, _load(path, label, kind, home))
            files[label] = known
        changed = files != self._files
        self._files = files
        self.docs = [each.found for each in files.values() if isinstance(each.found, Doc)]
        self.by_id = {doc.id: doc for doc in self.docs}
        self.problems = [each.found for each in files.values() if isinstance(each.found, Problem)]
        return changed

    def root_of(self, doc: Doc) -> Path:
        return self._files[doc.path].root

    def at(self, label: str) -> Doc | None:
        loaded = self._files.get(label)
        return loaded.found if loaded and isinstance(loaded.found, Doc) else None

    def ids(self, home: Home) -> set[str]:
        """The ids in use, counting the file names of docs that cannot be read."""
        is_local = home is Home.LOCAL
        broken = (
            DOC_ID.match(label.rpartition("/")[2])
            for label, each in self._files.items()
            if isinstance(each.found, Problem)
            and (each.root == self._project.memory_dir) == is_local
        )
        readable = {doc.id for doc in self.docs if doc.home is home}
        return readable | {name[0] for name in broken if name}

    def _walk(self, files: dict[str, _Loaded]) -> Iterator[tuple[Path, DocType, str, str, str]]:
        for root in (*self._project.shared_roots, self._project.memory_dir):
            for kind in DocType:
                folder = root / kind.folder
                label, prefix = self._project.label(folder), str(folder)
                try:
                    names = names_in(folder)
                except UnreadableError as error:
                    files[label] = _Loaded(None, root, Problem(label, None, str(error)))
                    continue
                for name in names:
                    if name.endswith(".md") and name[0] not in "_." and name != "README.md":
                        shown = name if name.isascii() else encodable(name)
                        yield root, kind, f"{label}/{shown}", f"{prefix}/{name}", name


def parse_doc(text: str, label: str, folder_type: DocType, home: Home = Home.LOCAL) -> Doc:
    """Lenient, so that a flawed doc is still matched against; `curate check` is the strict one."""
    parts = frontmatter.split(text)
    if parts is None:
        raise UnreadableError("it has no frontmatter between two `---` lines", 1)
    data = frontmatter.read(parts.block)
    if not _text(data, "id"):
        raise UnreadableError("its frontmatter has no id", 1)
    return Doc(
        id=_text(data, "id").upper(),
        doc_type=DocType.named(_text(data, "doc_type")) or folder_type,
        title=_text(data, "title"),
        summary=_text(data, "summary"),
        body=parts.body,
        status=_text(data, "status").lower(),
        confidence=_text(data, "confidence").lower(),
        domain=_text(data, "domain"),
        affects_paths=_strings(data, "affects_paths"),
        affects_symbols=_strings(data, "affects_symbols"),
        links=tuple(
            Link(_text(link, "id"), _text(link, "type"))
            for link in _list(data, "links")
            if isinstance(link, dict)
        ),
        keywords=_strings(data, "search_keywords"),
        home=home,
        path=label,
        frontmatter=data,
    )


def _load(path: str, label: str, kind: DocType, home: Home) -> Doc | Problem | None:
    try:
        doc = parse_doc(read_text(path).text, label, kind, home)
    except UnreadableError as error:
        return Problem(label, error.line, str(error))
    return None if doc.id.endswith("-000") else doc


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each of 10,000 docs is slow
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _text(data: dict[str, Any], key: str) -> str:
    value = data.get(key)
    return value.strip() if isinstance(value, str) else ""


def _list(data: dict[str, Any], key: str) -> list[Any]:
    value = data.get(key) or []
    return value if isinstance(value, list) else [value]


def _strings(data: dict[str, Any], key: str) -> tuple[str, ...]:
    items = (_text(item, "symbol") if isinstance(item, dict) else item for item in _list(data, key))
    return tuple(item for item in items if item and isinstance(item, str))
