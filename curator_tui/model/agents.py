"""The files from which coding agents load their rules: one row for each kind."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RuleFile:
    pattern: str  # of the path from the project's root, in any letter case
    agents: tuple[str, ...]  # those that load it
    scope_key: str = ""  # the frontmatter key that holds its globs
    has_imports: bool = False  # `@path` pulls in another file
    scopes_its_folder: bool = False


RULE_FILES = (
    RuleFile(
        r"(?:.*/)?AGENTS(?:\.override)?\.md",
        ("Codex", "Cursor", "Copilot", "Windsurf", "Cline", "Kiro"),
        has_imports=True,  # when Claude Code or Gemini reads it
        scopes_its_folder=True,
    ),
    RuleFile(r"\.claude/CLAUDE\.md", ("Claude Code",), has_imports=True),
    RuleFile(
        r"(?:.*/)?CLAUDE(?:\.local)?\.md",
        ("Claude Code",),
        has_imports=True,
        scopes_its_folder=True,
    ),
    RuleFile(r"(?:.*/)?GEMINI\.md", ("Gemini",), has_imports=True, scopes_its_folder=True),
    RuleFile(r"\.claude/rules/.*\.md", ("Claude Code",), "paths", has_imports=True),
    RuleFile(r"(?:.*/)?\.cursor/rules/.*\.mdc", ("Cursor",), "globs", has_imports=True),
    RuleFile(r"\.cursorrules", ("Cursor", "Cline")),
    RuleFile(r"\.github/copilot-instructions\.md", ("Copilot",)),
    RuleFile(r"\.github/instructions/.*\.instructions\.md", ("Copilot",), "applyTo"),
    RuleFile(r"(?:.*/)?\.(?:windsurf|devin)/rules/[^/]*\.md", ("Windsurf",), "globs"),
    RuleFile(r"\.windsurfrules", ("Windsurf", "Cline")),
    RuleFile(r"\.clinerules|\.cline/?rules/.*\.(?:md|txt)", ("Cline",), "paths"),
    RuleFile(r"\.kiro/steering/[^/]*\.md", ("Kiro",), "fileMatchPattern"),
    RuleFile(r"\.claude/skills/[^/]*/SKILL\.md", ("Claude Code",), "paths"),
    RuleFile(r"\.agents/skills/[^/]*/SKILL\.md", ("Codex", "Gemini", "Copilot")),
)
