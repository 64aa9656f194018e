"""The command-line clients that are known by name: one row each."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field

SCHEMA, SCHEMA_FILE, POLICY_FILE = "{schema}", "{folder}/schema.json", "{folder}/no-tools.toml"


@dataclass(frozen=True)
class Client:
    """An agent's CLI, run in an empty folder with its tools, hooks, memory and log off."""

    sends_to: str  # for the user's consent
    arguments: tuple[str, ...]
    files: Mapping[str, str] = field(default_factory=dict)  # what to write there first
    environment: Mapping[str, str] = field(default_factory=dict)
    last: tuple[str, ...] = ()  # the arguments that follow `--model`

    @property
    def takes_schema(self) -> bool:
        return SCHEMA in self.arguments or SCHEMA_FILE in self.arguments


CLIENTS = {
    "claude": Client(
        "Anthropic, or the provider that Claude Code is set up with",
        (
            *("-p", "--safe-mode", "--tools", "", "--no-session-persistence"),
            *("--output-format", "json", "--json-schema", SCHEMA),
        ),
        environment={"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"},
    ),
    "codex": Client(
        "OpenAI, or the provider that Codex is set up with",
        (
            *("exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"),
            *("--disable", "hooks", "--disable", "shell_tool", "--ignore-user-config"),
            *("-c", "web_search=disabled", "--output-schema", SCHEMA_FILE),
        ),
        files={SCHEMA_FILE: SCHEMA},
        last=("-",),
    ),
    "gemini": Client(
        "Google",
        (
            *("-p", "Answer the request above.", "--output-format", "json"),
            *("--policy", POLICY_FILE, "--skip-trust"),
        ),
        files={
            POLICY_FILE: '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n',
            "{folder}/work/.gemini/settings.json": '{"hooksConfig": {"enabled": false}}',
        },
    ),
    "llm": Client(
        "the model that llm is set up with",
        ("--no-log", "--no-stream", "--schema", SCHEMA_FILE),
        files={SCHEMA_FILE: SCHEMA},
    ),
}
RELEASED_SPELLINGS = {"claude -p": "claude"}


def installed() -> list[str]:
    return [name for name in CLIENTS if shutil.which(name)]
