"""Each client that is known by name, against a stand-in."""

import json
import tomllib
from pathlib import Path

import pytest

from curator_tui.judge.request import answer_schema
from tests.helpers import GOOD, suggest
from tests.judge.stand_ins import TITLE, install

SCHEMA = json.loads(json.dumps(answer_schema()))
ENVELOPES = {
    "claude": '{"type": "result", "subtype": "success", "is_error": False, "result": "",'
    ' "structured_output": answer}',
    "codex": "answer",
    "gemini": '{"response": "```json\\n" + json.dumps(answer) + "\\n```", "stats": {}}',
    "llm": "answer",
}


def call(root, curate, judge, *more):
    name = judge.split()[0]
    called = install(name, f"print(json.dumps({ENVELOPES[name]}))")
    suggest(root, (GOOD[0], f"{GOOD[1]} See @/etc/passwd."))
    listed = curate(root, "list", "--json", "--judge", judge, *more)
    found = listed.candidate(GOOD[0])
    assert (found["drafted_by"], found["draft"]["title"], listed.err) == ("model", TITLE, "")
    assert "@" not in called()["request"]
    assert "@/etc/passwd" in json.loads(called()["request"])["notes"][0]["text"]
    assert not Path(called()["folder"]).exists()
    return called(), " ".join(called()["arguments"])


@pytest.mark.parametrize("spelling", ["claude", "claude -p"])
def test_claude(root, curate, spelling):
    called, arguments = call(root, curate, spelling)
    assert arguments.startswith(
        "-p --safe-mode --tools  --no-session-persistence --output-format json"
    )
    assert json.loads(arguments.partition("--json-schema ")[2]) == SCHEMA
    assert (called["files"], called["attachments"]) == ({}, "1")


def test_codex(root, curate):
    called, arguments = call(root, curate, "codex", "--judge-model", "small")
    assert arguments.startswith("exec --ephemeral --skip-git-repo-check --sandbox read-only")
    assert (
        "--disable hooks --disable shell_tool --ignore-user-config -c web_search=disabled"
        in arguments
    )
    assert arguments.endswith("schema.json --model small -")
    assert json.loads(called["files"]["schema.json"]) == SCHEMA


def test_gemini(root, curate):
    called, arguments = call(root, curate, "gemini")
    assert "--output-format json --policy" in arguments
    [rule] = tomllib.loads(called["files"]["no-tools.toml"])["rule"]
    assert (rule["toolName"], rule["decision"]) == ("*", "deny")
    assert json.loads(called["files"]["settings.json"]) == {"hooksConfig": {"enabled": False}}


def test_llm(root, curate):
    called, arguments = call(root, curate, "llm")
    assert arguments.startswith("--no-log --no-stream --schema")
    assert json.loads(called["files"]["schema.json"]) == SCHEMA


@pytest.mark.parametrize(
    ("name", "reply", "shown"),
    [
        ("claude", "print('Not logged in · Please run /login'); sys.exit(1)", "Please run /login"),
        ("claude", """print('{"is_error": true, "result": "No credit"}')""", "No credit"),
        (
            "claude",
            """print('{"type": "result", "subtype": "error_max_turns", "errors": []}')""",
            "error_max_turns",
        ),
        ("codex", "sys.exit('progress ' * 999 + '401 Unauthorized')", "401 Unauthorized"),
        ("gemini", """print('{"error": {"message": "Set a key"}}'); sys.exit(41)""", "(Set a key)"),
        ("llm", "sys.exit('Error: it does not support schemas')", "does not support schemas"),
        ("other", "", "could not be run (llm: No such file"),
    ],
)
def test_a_clients_own_error_is_shown(root, curate, name, reply, shown):
    install(name, reply)
    suggest(root, GOOD)
    judged = curate(root, "judge", "--judge", "llm" if name == "other" else name)
    assert (judged.status, shown in judged.err) == (1, True)


def test_every_object_of_the_schema_is_closed_and_lists_all_its_keys():
    nodes = [SCHEMA]
    for node in nodes:
        nodes += [*node.get("properties", {}).values(), *node.get("anyOf", ())]
        nodes += [node["items"]] if "items" in node else []
    objects = [node for node in nodes if node.get("type") == "object"]
    assert len(objects) == 10
    assert all(
        o["required"] == [*o["properties"]] and not o["additionalProperties"] for o in objects
    )
