"""The places to which rules can be published: one row each."""

import json
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from curator_tui.model.agents import AGENTS, Agent
from curator_tui.text.globs import alternatives

SCOPE_KEYS = ("paths", "globs", "alwaysapply", "applyto")  # of any head below, in lower case


@dataclass(frozen=True)
class Target:
    """A marked block in a file of the user's or, with `head`, files of ours, one for each scope."""

    agent: str
    files: tuple[str, ...]  # for a block, the first that is there; else one glob
    head: Callable[[Sequence[str]], str] | None = None  # the frontmatter for these globs

    @property
    def owner(self) -> Agent:
        return next(each for each in AGENTS if each.name == self.agent)

    @property
    def description(self) -> str:
        if self.head:
            return f"files in {self.files[0].rpartition('/')[0]}/, scoped by path"
        return f"a marked block in {self.files[0]}"

    def found_in(self, root: Path) -> list[Path]:
        paths = sorted(root.glob(self.files[0])) if self.head else map(root.joinpath, self.files)
        return list(filter(os.path.lexists, paths))

    def path_to(self, root: Path, real: Path) -> Path | None:
        """Its own path to a real file, which may lie behind a link, and need not exist yet."""
        namesake = (root / self.files[0]).with_name(real.name)
        paths = [namesake] if self.head else map(root.joinpath, self.files)
        own = (path for path in paths if any(map(path.match, self.files)))
        return next((path for path in own if os.path.realpath(path) == str(real)), None)


def _for_claude(scope: Sequence[str]) -> str:
    """Claude's frontmatter. It reads a bracket as a character class, so `[id]` is escaped."""
    literal = (re.sub(r"(?<!\\)([\[\]])", r"\\\1", each) for each in scope)
    globs = (re.sub(r"/$", "/**", each) for each in literal)
    listed = "".join(f"  - {json.dumps(glob, ensure_ascii=False)}\n" for glob in globs)
    return f"---\npaths:\n{listed}---\n" if scope else ""


def _for_cursor(scope: Sequence[str]) -> str:
    """Cursor's frontmatter. It is read line by line, not as YAML, so the globs stay bare."""
    keys = f"globs: {_with_commas(scope)}\nalwaysApply: false" if scope else "alwaysApply: true"
    return f"---\n{keys}\n---\n\n"


def _for_copilot(scope: Sequence[str]) -> str:
    return f"---\napplyTo: {json.dumps(_with_commas(scope) or '**', ensure_ascii=False)}\n---\n\n"


def _with_commas(scope: Sequence[str]) -> str:
    """The globs joined by commas, so without braces. A bare name is given as a folder too."""
    globs = []
    for glob in (each for pattern in scope for each in alternatives(pattern)):
        name = glob.rpartition("/")[2]
        if not name:
            globs.append(f"{glob}**")
        else:
            globs += [glob] if "*" in glob or "." in name[1:] else [glob, f"{glob}/**"]
    literal = (re.sub(r"[\[\]]", r"[\g<0>]", each).replace(",", "?") for each in globs)
    return ",".join(dict.fromkeys(literal))


TARGETS = {
    "agents": Target("Codex", ("AGENTS.md",)),
    "claude-md": Target("Claude Code", ("CLAUDE.md", ".claude/CLAUDE.md")),
    "claude-rules": Target("Claude Code", (".claude/rules/curate-*.md",), _for_claude),
    "cursor": Target("Cursor", (".cursor/rules/curate-*.mdc",), _for_cursor),
    "copilot": Target("Copilot", (".github/instructions/curate-*.instructions.md",), _for_copilot),
    "gemini": Target("Gemini", ("GEMINI.md",)),
}
