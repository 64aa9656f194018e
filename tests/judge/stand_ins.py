"""What a well-behaved model would answer, and programs that pass for the real clients."""

import json
import os
import sys
from pathlib import Path

from curator_tui.model.judgement import Filter
from tests.helpers import write

TITLE = "Retry a payout only with its idempotency key"
DRAFT = {"title": TITLE, "summary": f"{TITLE}, or the bank pays twice.", "doc_type": "lesson"}

_PROGRAM = """#!{python}
import json, os, sys
sys.path.insert(0, {repository!r})
from pathlib import Path
from tests.judge.stand_ins import answer_to
arguments, request = sys.argv[1:], sys.stdin.read()
named = [each for each in arguments if os.path.isabs(each)]
files = [*named, *map(str, Path().rglob("*.*"))]
Path({log!r}).write_text(json.dumps({{
    "arguments": arguments,
    "request": request,
    "folder": os.getcwd(),
    "files": {{Path(f).name: Path(f).read_text() for f in files if os.path.isfile(f)}},
    "attachments": os.environ.get("CLAUDE_CODE_DISABLE_ATTACHMENTS"),
}}))
answer = answer_to(request)
{reply}
"""


def answer_to(request, draft=DRAFT, verdict="pass", **more):
    return {
        "notes": [
            {
                "id": note["id"],
                "filters": {name: {"verdict": verdict, "reason": "scripted"} for name in Filter},
                "relations": [
                    {"id": each["id"], "relation": "conflict"} for each in note["similar"]
                ],
                "draft": draft if "payout" in note["text"] else None,
                **more,
            }
            for note in json.loads(request)["notes"]
        ]
    }


def install(name, reply="print(json.dumps(answer))"):
    """Put it on the PATH. Returns a function that gives what it was last called with."""
    folder = Path(os.environ["PATH"])
    log, repository = folder / f"{name}.log", str(Path(__file__).parents[2])
    program = _PROGRAM.format(
        python=sys.executable, repository=repository, log=str(log), reply=reply
    )
    write(folder / name, program).chmod(0o755)
    return lambda: json.loads(log.read_text()) if log.exists() else None
