"""Coding agents, and the files from which they load their rules: one row for each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Agent:
    name: str
    signs: tuple[str, ...]  # a project that uses it has one of these paths
    limit: int = 0  # on what it always loads
    unit: str = "lines"
    follows_imports: bool = False
    skips_comments: bool = False  # an HTML comment on lines of its own


CODEX = Agent("Codex", ("AGENTS.md", "AGENTS.override.md", ".codex"), 32 * 1024, "bytes")
AGENTS = (
    Agent(
        "Claude Code",
        ("CLAUDE.md", "CLAUDE.local.md", ".claude"),
        200,
        follows_imports=True,
        skips_comments=True,
    ),
    CODEX,
    Agent("Cursor", (".cursor", ".cursorrules"), 500),
    Agent("Copilot", (".github/copilot-instructions.md", ".github/instructions")),
    Agent("Gemini", ("GEMINI.md", ".gemini"), follows_imports=True),
    Agent("Windsurf", (".windsurf", ".windsurfrules", ".devin")),
    Agent("Cline", (".clinerules", ".cline")),
    Agent("Kiro", (".kiro",)),
)


@dataclass(frozen=True)
class RuleFile:
    pattern: str  # of the path from the project's root, in any letter case
    agents: tuple[str, ...]  # those that load it
    scope_key: str = ""  # the frontmatter key that holds its globs
    always_on: str = ""  # the frontmatter that it needs, to be loaded in every session
    has_imports: bool = False  # `@path` pulls in another file
    scopes_its_folder: bool = False
    is_on_demand: bool = False
    names: tuple[str, ...] = ()  # where settings name the files, which git may ignore


def _in_any_folder(name: str) -> str:
    """Below the root only in capitals, since `docs/gemini.md` is a page about an agent."""
    return rf"(?:{name}|.*/(?-i:{name}))"


RULE_FILES = (
    RuleFile(
        _in_any_folder("AGENTS") + r"(?:\.override)?\.md",
        ("Codex", "Cursor", "Copilot", "Windsurf", "Cline", "Kiro"),
        has_imports=True,  # when Claude Code or Gemini reads it
        scopes_its_folder=True,
    ),
    RuleFile(r"\.claude/CLAUDE\.md", ("Claude Code", "Copilot"), has_imports=True),
    RuleFile(
        _in_any_folder("CLAUDE") + r"(?:\.local)?\.md",
        ("Claude Code", "Copilot"),
        has_imports=True,
        scopes_its_folder=True,
    ),
    RuleFile(
        _in_any_folder("GEMINI") + r"\.md", ("Gemini",), has_imports=True, scopes_its_folder=True
    ),
    RuleFile(r"\.claude/rules/.*\.md", ("Claude Code", "Copilot"), "paths", has_imports=True),
    RuleFile(
        r"(?:.*/)?\.cursor/rules/.*\.mdc",
        ("Cursor",),
        "globs",
        "alwaysApply: true",
        has_imports=True,
    ),
    RuleFile(r"\.cursorrules", ("Cursor", "Cline")),
    RuleFile(r"\.github/copilot-instructions\.md", ("Copilot",)),
    RuleFile(
        r"\.github/instructions/.*\.instructions\.md",
        ("Copilot",),
        "applyTo",
        r"applyTo: \W?\*\*(/\*)?['\"]?$",
    ),
    RuleFile(
        r"(?:.*/)?\.(?:windsurf|devin)/rules/[^/]*\.md",
        ("Windsurf",),
        "globs",
        "trigger: always_on",
    ),
    RuleFile(r"\.windsurfrules", ("Windsurf", "Cline")),
    RuleFile(r"\.clinerules|\.cline/?rules/.*\.(?:md|txt)", ("Cline",), "paths"),
    RuleFile(r"\.kiro/steering/[^/]*\.md", ("Kiro",), "fileMatchPattern"),
    RuleFile(r"\.claude/skills/[^/]*/SKILL\.md", ("Claude Code",), "paths", is_on_demand=True),
    RuleFile(r"\.agents/skills/[^/]*/SKILL\.md", ("Codex", "Gemini", "Copilot"), is_on_demand=True),
)
