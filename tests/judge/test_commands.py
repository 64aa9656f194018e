"""Any command as the judge, in the exchange of the first release."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.helpers import ALSO_GOOD, GOOD, promote, suggest, tree, write

JUDGE = """
import json, sys
request = json.load(sys.stdin)
with open(sys.argv[0] + ".log", "a") as log:
    print(json.dumps(request["notes"]), file=log)
names = request["answer_format"]["notes"][0]["filters"]
notes = [
    {
        "id": note["id"],
        "text": "a rewritten note",
        "state": "decided",
        "filters": {
            name: {"verdict": "FAIL" if "tax" in note["text"] else "pass", "reason": "scripted"}
            for name in names
        },
        "relations": {near["id"]: "conflict" for near in note["near"]},
    }
    for note in request["notes"]
]
print("Here you are:\\n```json\\n" + json.dumps({"notes": notes}) + "\\n```")
"""


def command(root, script):
    return f"{sys.executable} {write(root.parent / 'judge.py', script)}"


def user_settings(text):
    write(Path(os.environ["XDG_CONFIG_HOME"]) / "curator-tui/config.toml", text)


def test_its_verdicts_count_are_labelled_and_cached_and_it_approves_nothing(root, curate):
    secret = "ghp_" + "a1B2" * 9
    suggest(root, GOOD, ALSO_GOOD, ("fix it", secret))
    promote(root, GOOD[0])
    user_settings("judge_batch = 1\n")
    before = tree(root)
    for _ in range(2):
        listed = curate(root, "list", "--json", "--judge", command(root, JUDGE))
        tax, junk = listed.candidate("round tax"), listed.candidate("fix it")
        assert (tax["state"], tax["judged_by"], junk["state"]) == ("filtered", "model", "queued")
        assert tax["quotes"][0]["text"] == ALSO_GOOD[1]
        assert junk["matches"][0]["relation"] == "conflict"
    sent = (root.parent / "judge.py.log").read_text()
    assert [len(json.loads(batch)) for batch in sent.splitlines()] == [1, 1]
    assert secret not in sent
    assert tree(root) == before


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("raise SystemExit(3)", "failed with status 3"),
        ("print('I love these notes {{{')", "did not answer with the JSON"),
        ("""print('{"notes": [{"id": "x", "filters": {}}]}')""", "did not answer with the JSON"),
        ("import time; time.sleep(60)", "took over 1 s"),
        ("while True: print('blah' * 9999)", "wrote without end"),
    ],
)
def test_a_bad_judge_falls_back_to_the_rules_and_says_so(root, curate, script, cause):
    suggest(root, GOOD)
    user_settings("judge_timeout = 1\n" if "sleep" in script else "")
    listed = curate(root, "list", "--json", "--judge", command(root, script))
    assert cause in listed.err
    assert (listed.status, listed.candidate(GOOD[0])["judged_by"]) == (0, "rules")


def test_only_the_users_own_settings_may_name_a_judge(root, curate):
    suggest(root, GOOD)
    setting = f"judge = {json.dumps(command(root, JUDGE))}\n"
    write(root / ".curator.toml", setting)
    assert "only your own settings" in curate(root, "list").err
    assert not (root.parent / "judge.py.log").exists()
    user_settings(setting)
    assert curate(root, "list", "--json").candidate(GOOD[0])["judged_by"] == "model"


def test_a_limit_bounds_what_is_sent(root, curate):
    suggest(root, GOOD, ALSO_GOOD)
    done = curate(root, "judge", "--limit", "1", "--judge", command(root, JUDGE))
    assert len(json.loads((root.parent / "judge.py.log").read_text())) == 1
    assert (done.status, done.out.startswith("1 still to judge")) == (0, True)
