"""The Markdown files in which agents keep notes, and any that the user points to."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from glob import escape
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note, Problem
from curator_tui.project import Project
from curator_tui.project.settings import PROJECT_FILE, is_set_in
from curator_tui.sources.base import Empty, Found, Source, SourceFile, globbing
from curator_tui.sources.claude_memory import is_memory_file, read_markdown, read_memory
from curator_tui.text.globs import alternatives

_EXPECTS = "notes as list items, table rows, paragraphs or sections, outside code fences"
_TEXT_SUFFIXES = ("", ".md", ".markdown", ".mdc", ".mdx", ".txt", ".text")
_NOT_NOTES = re.compile(
    r"(?:^|/)(?:readme|feature_requests|(?-i:AGENTS|CLAUDE|GEMINI))\.md$"
    r"|(?<!/solutions)/(?:logs|sessions)/",
    re.IGNORECASE,
)
_LIKE_LESSONS = (
    r"(?:[^/]*[-_. ])?(?:lessons|learnings|gotchas|lesson[-_ ]learned)(?:[-_. ][^/]*|learned)?"
)
# A tool's other folders, such as commands/ and skills/, hold prompts.
_TOOLS_PAPERS = r"\.(?!devt/)[\w-]+/(?:docs?|tasks|memory|notes|notepads)"
_LESSONS_HEADING = re.compile(  # but no feature, such as "Lessons page"
    r"(?i)(?:\S++ ){0,3}\W*+(?:lessons|learnings)(?: learn(?:ed|t)\b| from |\W*+$| \()"
)
_MAY_HOLD_NOTES = (
    r".*(?:notes|memor(?:ies/|y-bank/)?|lesson|learning|decision|retro|journal|pitfall|mistake"
    r"|gotcha)"
    r"[^/]*\.md"
)


def _read_any(file: SourceFile) -> Iterator[Found]:
    return read_memory(file) if is_memory_file(file) else read_markdown(file)


def _read_solution(file: SourceFile) -> Iterator[Found]:
    from curator_tui.sources.markdown_notes import read_as_one_note  # slow to import

    return read_as_one_note(file)


def _read_volatile(file: SourceFile) -> Iterator[Found]:
    """Read a file that its tool empties, marking the notes so that we keep a copy."""
    for found in read_markdown(file):
        yield replace(found, volatile=not found.aside) if isinstance(found, Note) else found


def _read_lessons_of_plan(file: SourceFile) -> Iterator[Found]:
    """Its Lessons alone. Were the rest set aside, the journal would quote each day's plan."""
    for found in _read_volatile(file):
        above = (*found.headings, found.title) if isinstance(found, Note) else None
        yield found if above is None or any(map(_LESSONS_HEADING.match, above)) else Empty()


def _place(
    where: str, pattern: str, read: Callable[[SourceFile], Iterator[Found]] = read_markdown
) -> Source:
    """The files whose path from the project's root matches `pattern`, in any letter case."""

    def find(project: Project) -> list[Path]:
        names = project.tree.matching(pattern)
        return _own_files(project, [name for name in names if not _NOT_NOTES.search(name)])

    def claims(file: SourceFile) -> bool:
        return bool(re.fullmatch(pattern, file.label, re.IGNORECASE))

    return Source(where, _EXPECTS, find, claims, read)


# A file belongs to the first place that it matches.
PLACES = (
    _place(".claude/memory/, .agents/memory/", r"\.(?:claude|agents)/memory/.*\.md", read_memory),
    _place(".claude/agent-memory*/", r"\.claude/agent-memory(?:-local)?/.+/.*\.md", read_memory),
    _place("**/.jules/, **/.learnings/", r"(?:.*/)?\.(?:jules|learnings)/[^/]*\.md"),
    _place("docs/solutions/patterns/", r"docs/solutions/patterns/[^/]*patterns\.md"),
    _place("docs/solutions/", r"docs/solutions/.*\.md", _read_solution),
    _place(
        ".squad/decisions/inbox/", r"\.(?:squad|ai-team)/decisions/inbox/.*\.md", _read_volatile
    ),
    _place(
        ".squad/decisions.md, agents/*/history.md",
        r"\.(?:squad|ai-team)/(?:decisions(?:/decisions)?|agents/[^/]*/history)\.md",
    ),
    _place(
        "**/ralph/**/progress.txt", r"(?:.*/)?\.?ralph/(?:.*/)?progress\.(?:txt|md)", _read_volatile
    ),
    _place("napkin.md, .*/napkin.md", r"(?:\.[\w-]+/)?napkin\.md"),
    _place(
        ".wolf/cerebrum.md, .gsd/KNOWLEDGE.md, .ralph/guardrails.md",
        r"\.(?:wolf/cerebrum|gsd/knowledge|ralph/guardrails)\.md",
    ),
    _place("docs/project_notes/: bugs, decisions", r"docs/project_notes/(?:bugs|decisions)\.md"),
    _place("*lessons*.md, *learnings*.md, *gotchas*.md", rf"(?:\.[\w-]+/)?{_LIKE_LESSONS}\.md"),
    _place(
        "the same under docs/, tasks/, memory-bank/",
        rf"(?:docs?|tasks|memory-bank)/(?:.*/)?{_LIKE_LESSONS}\.md",
    ),
    _place(
        "the same under memory/, .*/{docs,tasks,memory,notes,notepads}/",
        rf"(?!.*/templates/)(?:memory|{_TOOLS_PAPERS})/(?:.*/)?{_LIKE_LESSONS}\.md",
        _read_any,
    ),
    _place(
        "tasks/lessons/, docs/learnings/",
        r"(?:tasks/lessons|(?:docs|tasks)/(?:learnings|gotchas))/.*\.md",
    ),
    _place(
        ".serena/memories/: the same, conventions, decisions",
        rf"\.serena/memories/(?:.*/)?(?:{_LIKE_LESSONS}|[^/]*(?:conventions|decisions))\.md",
    ),
)


def likely_files(project: Project) -> list[str]:
    """Files whose names suggest notes, the likeliest first."""
    like_lessons = set(project.tree.matching(rf"(?:.*/)?{_LIKE_LESSONS}\.md"))
    docs = f"{project.label(project.memory_dir)}/"
    names = (name for name in project.tree.matching(_MAY_HOLD_NOTES) if not name.startswith(docs))
    return sorted(names, key=lambda name: (name not in like_lessons, name.count("/")))


def _ralphs_logs(project: Project) -> list[Path]:
    """The logs beside each script, and those at the root, from where the script is run."""
    scripts = project.tree.matching(r"(?:.*/)?ralph\.sh")
    folders = dict.fromkeys(each for path in scripts for each in (path[: -len("ralph.sh")], ""))
    logs = ("progress.txt", "tasks/progress.txt", "archive/*/progress.txt")
    return globbing(*(escape(folder) + log for folder in folders for log in logs))(project)


def _own_files(project: Project, names: list[str] | list[Path]) -> list[Path]:
    """The files that are really in the project: a symlink must not bring in the user's others."""
    if not names:  # as for most places
        return []
    # The memory may lie in a place for notes, and `lessons/` is named like one.
    roots = (project.memory_dir, *project.shared_roots)
    ours = [project.templates_dir, *(root / kind.folder for root in roots for kind in DocType)]
    ours = [Path(os.path.realpath(each)) for each in (*ours, project.summary_path)]

    def is_own(path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return real.is_relative_to(project.root) and not (real in ours or real.parent in ours)

    paths = (project.root / name for name in names)
    present = filter(os.path.lexists, paths)  # git lists a deleted file until that is staged
    return [path for path in present if is_own(path) and not path.is_dir()]


def _named_by(project: Project, sources: Sequence[str]) -> list[Path]:
    """The files of the `sources` setting, in which a folder stands for the Markdown below it."""
    globs = []
    for glob in (each for written in sources for each in alternatives(written.replace("\\", "/"))):
        folder = glob.removesuffix("/**").rstrip("/")
        is_folder = folder != glob or (project.root / folder).is_dir()
        globs.append(f"{folder}/**/*.md" if is_folder else glob)
    return globbing(*globs)(project)


def unmatched_sources(project: Project) -> Iterator[Problem]:
    """Report the project's globs that name no file. A user's own are for every project."""
    with suppress(UnreadableError, OSError, ValueError):  # reported when they are read
        for written in project.settings.sources:
            if not _named_by(project, [written]) and is_set_in(project.root, "sources"):
                yield Problem(PROJECT_FILE, None, f"sources: {written} matches no file")


AGENT_FILES = (
    *PLACES,
    Source(
        where="progress.txt, where there is a ralph.sh",
        expects=_EXPECTS,
        find=lambda project: _own_files(project, _ralphs_logs(project)),
        claims=lambda _: False,
        read=_read_volatile,
    ),
)

# It claims whatever is text, so no source after it can claim a file.
ANY_MARKDOWN = Source(
    where="the globs of the `sources` setting",
    expects=_EXPECTS,
    find=lambda project: _own_files(project, _named_by(project, project.settings.sources)),
    claims=lambda file: file.path.suffix.lower() in _TEXT_SUFFIXES,
    read=_read_any,
)

# After `ANY_MARKDOWN`: whoever names the file wants all of it.
CURSOR_SCRATCHPAD = _place(
    ".cursor/scratchpad.md: Lessons", r"\.cursor/scratchpad\.md", _read_lessons_of_plan
)
