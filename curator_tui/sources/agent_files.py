"""The Markdown files in which agents keep notes, and any that the user points to."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from curator_tui.files import is_inside
from curator_tui.project import Project
from curator_tui.sources.base import Found, Source, SourceFile, globbing
from curator_tui.sources.claude_memory import is_memory_file, read_markdown, read_named_memory

_EXPECTS = "notes as list items, table rows, paragraphs or sections, outside code fences"
_TEXT_SUFFIXES = ("", ".md", ".markdown", ".mdc", ".mdx", ".txt", ".text")
_NOT_NOTES = ("readme.md", "feature_requests.md")


def _within(project: Project, paths: Iterable[Path]) -> list[Path]:
    """A symlink in a cloned repository must not bring the user's other files into a review."""
    return [path for path in paths if is_inside(path, project.root) and not path.is_dir()]


def _finding(pattern: str) -> Callable[[Project], list[Path]]:
    """A `find` for a glob in any letter case: `.jules` and `.Jules` are both in use."""
    find = globbing("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in pattern))
    return lambda project: [
        path for path in _within(project, find(project)) if path.name.lower() not in _NOT_NOTES
    ]


def _from_settings(project: Project) -> list[Path]:
    return _within(project, globbing(*project.settings.sources)(project))


def _read_any(file: SourceFile) -> Iterator[Found]:
    return read_named_memory(file) if is_memory_file(file) else read_markdown(file)


AGENT_FILES = tuple(
    Source(pattern, _EXPECTS, _finding(pattern), claims=lambda _: False, read=read_markdown)
    for pattern in ("tasks/lessons.md", ".learnings/*.md", ".jules/*.md")
)

# It claims whatever is text, so it comes last among the sources.
ANY_MARKDOWN = Source(
    where="the globs of the `sources` setting",
    expects=_EXPECTS,
    find=_from_settings,
    claims=lambda file: file.path.suffix.lower() in _TEXT_SUFFIXES,
    read=_read_any,
)
