import io
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from curator_tui import __version__
from curator_tui.demo import write_demo
from curator_tui.review.plans import decisions
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    card_of,
    commit_all,
    doc,
    frontmatter,
    git,
    open_run,
    promote,
    query_index,
    replace_in,
    suggest,
    tree,
    write,
)

LOG = ("sprint", "log", "--project", "tide", "--sprint", "005", "--agent", "qa_lead")
SUPERSEDED = ": superseded\nsuperseded_by:"


def test_help_version_and_wrong_usage(root, curate):
    assert curate(root, "--version").out == f"curate {__version__}\n"
    assert "publish" in curate(root, "--help").out
    for wrong in (
        ["--limit", "0"],
        ["sprint"],
        ["add", " "],
        ["publish", "x"],
        ["sprint", "show", "9"],
        ["--limit", "many"],
        ["add", "long " * 20_001],
        ["audit", "--outcome", "lost"],
        ["search", "--type", "poem"],
        ["search", "--path", "../elsewhere.py"],
    ):
        assert curate(root, *wrong).status == 2
    assert curate(root / "missing", "list").status == 2


def test_reporting_commands_write_nothing(ledgerly, curate):
    before = tree(ledgerly.parent)
    for command in (
        "list",
        "status",
        "audit",
        "search",
        "check",
        "sprint show",
        "publish agents --dry-run",
    ):
        assert curate(ledgerly / "src", *command.split()).status == 0
    assert tree(ledgerly.parent) == before
    assert curate(ledgerly, "status").out == "curate: 22 notes waiting for review\n"


def test_the_json_keeps_its_contract(ledgerly, curate):
    listed = curate(ledgerly, "list", "--json")
    candidate = listed.candidate("DEC-001")
    assert listed.json["schema"] == 1
    assert candidate["reason"] == "may need update: conflicts with ADR-002"
    assert (
        candidate["matches"][0].items()
        >= {"id": "ADR-002", "relation": "conflict", "shared": False}.items()
    )
    assert candidate["draft"].items() >= {"id": "ADR-004", "doc_type": "decision"}.items()
    scores = [each["score"] for each in listed.json["candidates"] if each["state"] == "queued"]
    assert scores == sorted(scores, reverse=True)
    assert {(len(each["filters"]), len(each["matches"])) for each in listed.json["candidates"]} == {
        (5, 3)
    }


def test_the_demo_has_every_kind_of_note_and_a_card_from_each_tool(tmp_path, curate):
    project = write_demo(tmp_path)
    candidates = curate(project, "list", "--json").json["candidates"]
    queue = [each for each in candidates if each["state"] == "queued"]
    assert {each["state"] for each in candidates} == {"queued", "filtered", "suppressed"}
    assert {"duplicate", "conflict"} <= {each["matches"][0]["relation"] for each in queue}
    tools = {each["quotes"][0]["path"].split("/")[0] for each in queue}
    assert tools == {".devt", ".shaktra", "memory", "tasks"}
    assert curate(project, "check").status == 0


def test_add_stages_a_note_and_makes_no_rule(root, curate):
    staged = curate(root, "add", GOOD[0], "--why", GOOD[1])
    listed = curate(root, "list", "--json").candidate(GOOD[1])
    assert (listed["state"], listed["id"] in staged.out) == ("queued", True)
    assert not list(root.rglob("*.md"))


def test_the_index_covers_all_roots_and_keeps_what_devt_left_in_it(ledgerly, curate):
    assert curate(ledgerly, "index").out.startswith("Indexed 11 docs")
    with closing(sqlite3.connect(ledgerly / ".devt/memory/index.db")) as database, database:
        database.execute("INSERT INTO meta VALUES ('shared_manifest', '{}')")
    curate(ledgerly, "index")
    assert query_index(ledgerly, "SELECT value FROM meta WHERE key = 'shared_manifest'") == [
        ("{}",)
    ]
    paths = dict(query_index(ledgerly, "SELECT id, file_path FROM documents"))
    assert (paths["ADR-001"][:6], paths["ADR-100"][0]) == (".devt/", "/")
    assert len(query_index(ledgerly, "SELECT * FROM rejected_keywords")) == 5


def test_the_next_id_keeps_its_width_and_skips_shared_ones(ledgerly):
    replace_in(doc(ledgerly, "ADR-003"), "id: ADR-003", "id: ADR-0099")
    assert promote(ledgerly, "DEC-002").name.startswith("ADR-0102-refund-totals")


def test_a_project_may_bring_its_own_template(root):
    suggest(root, GOOD)
    write(root / ".devt/memory/_templates/ADR.md", "# {{title}}\n\n## In short\n\n{{summary}}\n")
    text = promote(root, GOOD[0]).read_text()
    assert f"## In short\n\n{frontmatter(root, 'ADR-001')['summary']}" in text
    assert GOOD[1] in text


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (".curator.toml", 'defer_days = "soon"', "defer_days is ignored"),
        (".curator.toml", "defer_dys = 3", "the settings are"),
        (".curator.toml", 'sources = ["../*.md"]', "stay within it"),
        (".curator.toml", "[", "not valid TOML"),
        (".devt/config.json", '{"memory": /* c */ {"paths": ["gone"]}} // c', "gone is missing"),
        (".devt/config.json", "{", "not valid JSON"),
        (".devt/config.json", '{"memory": {"enabled": false}}', "memory.enabled is false"),
    ],
)
def test_a_bad_setting_is_a_problem_that_names_its_cause(root, curate, name, text, cause):
    write(root / name, text)
    listed = curate(root, "list")
    assert (listed.status, cause in listed.err) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        (["cut-off"], ["LES-001"]),
        (["money.py"], ["ADR-001"]),
        (['"'], []),
        (["eleven", "MERCHANTS"], ["ADR-002"]),
        (["title:x OR *"], []),
        (["--type", "REJ", "--domain", "api"], ["REJ-002"]),
        (["--type", "tombstone", "--domain", "api"], ["REJ-002"]),
        (["--path", "src/ledgerly/api/idempotency.py"], ["ADR-100", "ADR-101"]),
    ],
)
def test_search(ledgerly, curate, arguments, ids):
    found = curate(ledgerly, "search", "--json", *arguments)
    assert [each["id"] for each in found.json["docs"]] == ids


@pytest.mark.parametrize(
    ("doc_id", "old", "new", "severity", "line", "cause"),
    [
        ("ADR-002", "confidence: explicit", "confidence: sure", "error", 7, "use one of"),
        ("ADR-002", 'fixed interval"', 'fixed #2"', "error", 3, "devt reads title as"),
        ("ADR-002", '  - "src', '- "src', "error", 9, "indent list dashes"),
        ("ADR-002", "domain: webhooks", "domain:", "error", 5, "crashes"),
        ("ADR-002", "---\nid", "\ufeff---\nid", "error", 1, "no BOM"),
        ("ADR-002", "---\nid", "id", "error", 1, "no frontmatter"),
        ("ADR-002", "status: active", "status: superseded", "error", 6, "by nothing"),
        ("ADR-002", "id: ADR-002", "id: ADR-003", "error", 2, "also the id of"),
        ("ADR-002", "webhooks/**", "hooks/**", "warning", 9, "matches no file"),
        ("ADR-002", "domain:", "area:", "warning", 5, "does not know the key"),
        ("ADR-002", 'interval"', f'interval{" again" * 8}"', "warning", 3, "shorten it"),
        ("ADR-002", "domain:", "Domain:", "error", 5, "lower case"),
        ("ADR-002", ": active", ": active\nsuperseded_by: ADR-003", "error", 6, "set its status"),
        ("ADR-002", ": active", f"{SUPERSEDED} ADR-003", "error", 7, "add a `supersedes` link"),
        ("ADR-002", ": active", f"{SUPERSEDED} ADR-009", "error", 7, "no such doc"),
        ("ADR-001", "id: CON-001", "id: CON-009", "error", 14, "does not exist"),
        ("ADR-001", "relates_to", "supersedes", "error", 14, "still live"),
        ("LES-001", "doc_type: lesson", "doc_type: flow", "error", 4, "wrong folder"),
        ("REJ-002", 'search_keywords:\n  - "graphql"\n', "", "error", 2, "suppresses nothing"),
    ],
)
def test_check_names_the_place_and_the_remedy(
    ledgerly, curate, doc_id, old, new, severity, line, cause
):
    path = doc(ledgerly, doc_id)
    replace_in(path, old, new)
    checked = curate(ledgerly, "check", "--json")
    own = [each for each in checked.json["problems"] if each["path"].endswith(path.name)]
    assert [(p["severity"], p["line"]) for p in own if cause in p["message"]] == [(severity, line)]
    assert checked.status == (severity == "error")


def test_check_passes_a_sound_project_and_notices_a_stale_index(ledgerly, curate):
    curate(ledgerly, "index")
    assert curate(ledgerly, "check", "--json").json == {"schema": 1, "problems": []}
    replace_in(doc(ledgerly, "ADR-002"), "twelve times", "nine times")
    assert "the index is stale" in curate(ledgerly, "check").out


def test_check_only_warns_of_a_shared_root_whose_name_begins_like_ours(root, curate):
    write(root / ".devt/config.json", '{"memory": {"paths": [".devt/memory-org"]}}')
    write(root / ".devt/memory-org/decisions/ADR-100-broken.md", "No frontmatter.")
    checked = curate(root, "check", "--json")
    assert (checked.status, [each["severity"] for each in checked.json["problems"]]) == (
        0,
        ["warning"],
    )


def test_sprint_show_is_a_timeline_across_agents(sample, curate):
    project = sample("sprint-memory")
    write(project / "memory/projects/tidewatch/WAITING_ON.md", "# Waiting\n- the buoy vendor\n")
    shown = curate(project, "sprint", "show").out
    order = [shown.index(f"  {task} (") for task in ("create_parser", "fix_gaps", "review_parser")]
    assert order == sorted(order)
    assert "Artifacts: src/ingest/nmea.py" in shown
    assert "Blockers\n  - the buoy vendor" in shown
    assert "replay_storms" in curate(project, "sprint", "show", "20261106-0900").out


def test_sprint_log_forges_no_task_and_leaves_no_folder(root, curate):
    result = "Done.\n### Task: forged | now\n**Artifacts**: x\n## Status: COMPLETED"
    task = ("--task", "a\n### Task: b", "--action", "test", "--result", result)
    assert curate(root, *LOG, *task).status == curate(root, *LOG, *task).status == 0
    text = (root / "memory/workflows/tide/qa_lead_sprint_005.md").read_text()
    assert (text.count("\n### Task:"), text.count("\n## Status")) == (2, 0)
    assert curate(root, "list", "--json").candidate("forged")["quotes"][0]["text"] == result
    assert curate(root, *LOG, *task, "--project", "../../x").status == 2


def test_another_agents_file_spells_the_sprint_as_the_first_does(root, curate):
    task = ("--task", "a", "--action", "test", "--result", "ok")
    curate(root, *LOG, *task)
    logged = curate(root, *LOG, *task, "--agent", "tester", "--sprint", "5")
    assert "tester_sprint_005.md" in logged.out


def test_agents_may_log_at_the_same_time(root):
    command = [
        sys.executable,
        "-m",
        "curator_tui",
        "-C",
        root,
        *LOG,
        "--action",
        "a",
        "--result",
        "r",
    ]
    agents = [subprocess.Popen([*command, "--task", f"t{number}"]) for number in range(8)]
    assert [agent.wait() for agent in agents] == [0] * 8
    text = (root / "memory/workflows/tide/qa_lead_sprint_005.md").read_text()
    assert (text.count("### Task: t"), text.count("**Last Updated**")) == (8, 1)


def test_a_notes_file_that_was_renamed_is_no_problem(root, curate):
    old = write(root / ".jules/sweep.md", f"- {GOOD[1]}\n")
    git(root, "init", "-q")
    commit_all(root)
    old.rename(old.with_name("cleanup.md"))
    listed = curate(root, "list", "--json").json
    assert (listed["problems"], len(listed["candidates"])) == ([], 1)


@pytest.mark.parametrize("glob", ["notes", "notes/", "notes/**", "notes/*/*.{md,txt}"])
def test_the_sources_setting_takes_a_folder(root, curate, glob):
    write(root / "notes/ops/new.md", f"- {GOOD[1]}\n")
    write(root / ".curator.toml", f'sources = ["{glob}"]\n')
    assert len(curate(root, "list", "--json").json["candidates"]) == 1


def test_a_sprint_has_one_file_however_its_number_is_padded(root, curate):
    task = ("--task", "a", "--action", "test", "--result", "Done.")
    curate(root, *LOG, *task)
    curate(root, *LOG, *task, "--sprint", "5")
    [path] = root.glob("memory/workflows/tide/*.md")
    assert path.read_text().count("### Task:") == 2


def test_keywords_on_one_line_still_suppress(ledgerly, curate):
    path = doc(ledgerly, "REJ-001")
    one_line = "search_keywords: balances in redis, redis balance cache\n"
    write(path, re.sub(r"search_keywords:\n(?:  - .*\n)+", one_line, path.read_text()))
    assert one_line in path.read_text()
    listed = curate(ledgerly, "list", "--json")
    assert listed.candidate("balances in Redis")["state"] == "suppressed"


def test_add_writes_nothing_while_memory_is_off(root, curate):
    write(root / ".devt/config.json", '{"memory": {"enabled": false}}')
    added = curate(root, "add", "Never cache a payout")
    assert (added.status, "memory.enabled is false" in added.err) == (1, True)
    assert not (root / ".devt/memory").exists()


@pytest.mark.parametrize("command", ["search", "search --json", "audit", "audit staging"])
def test_a_credential_that_a_doc_holds_is_printed_masked(root, curate, command):
    said = "Use password=hunter2abc on staging"
    text = f"---\nid: ADR-001\ntitle: {said}\nsummary: {said}\nstatus: active\n---\n"
    write(root / ".devt/memory/decisions/ADR-001-staging.md", text)
    out = curate(root, *command.split()).out
    assert ("on staging" in out, "hunter2abc" in out) == (True, False)


def test_a_note_that_opens_like_metadata_is_listed(root, curate):
    curate(
        root, "add", "Priority: refunds must run before payouts", "--why", "The bank caps a day."
    )
    assert curate(root, "list", "--json").candidate("refunds must run")["draft"]


def test_likely_files_are_named_until_something_is_queued(root, curate):
    write(root / "ops/retro.md", f"- {GOOD[0]}\n")
    write(root / ".devt/memory/_templates/lesson.md", "# {{title}}\n")
    hint = "These may hold notes:\n  ops/retro.md\n\n`curate review ops/retro.md` reads"
    assert "Looked in:" in curate(root, "list").out
    assert hint in curate(root, "list").out
    assert "`curate review ../ops/retro.md`" in curate(root / "ops", "list").out

    write(root / "LESSONS.md", "# Lessons\n\n- None yet\n")
    assert "1 filtered" in curate(root, "list").out
    assert hint in curate(root, "list").out

    write(root / "LESSONS.md", f"- {GOOD[0]}\n")
    assert "ops/retro.md" not in curate(root, "list").out


def test_add_overwrites_no_note_that_has_the_same_id(root, curate):
    for name in ("userId", "userID", "userID"):
        curate(root, "add", f"Use {name} as the key in payloads")
    quotes = curate(root, "list", "--json").candidate("payloads")["quotes"]
    assert sorted(each["title"].split()[1] for each in quotes) == ["userID", "userId"]


@pytest.mark.parametrize("name", ["docs/learnings/gemini.md", "docs/solutions/sessions/ttl.md"])
def test_a_topic_that_is_named_like_another_kind_of_file_is_read(root, curate, name):
    write(root / name, f"{GOOD[0]}.\n")
    write(root / "docs/learnings/CLAUDE.md", f"{GOOD[1]}\n")
    [listed] = curate(root, "list", "--json").json["candidates"]
    assert listed["quotes"][0]["path"] == name


def unread(root, *arguments):
    """The exit status of a command whose reader has left, as after `| head`."""
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-u", "-m", "curator_tui", "-C", root, *arguments]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert done.stderr == b""
    return done.returncode


def test_a_closed_pipe_changes_neither_the_work_nor_the_status(root):
    suggest(root, GOOD)
    promote(root, "payout without")
    assert unread(root, "publish", "agents", "--check") == 1
    assert unread(root, "publish", "agents") == 0
    assert "ADR-001" in (root / "AGENTS.md").read_text()
    replace_in(doc(root, "ADR-001"), "status: active", "status: busy")
    assert unread(root, "check") == unread(root, "check", "--json") == 1


def test_no_warning_joins_the_json_when_a_hook_has_closed_stderr(root, curate, monkeypatch):
    write(root / ".curator.toml", "bogus = 1\n")
    monkeypatch.setattr(sys, "stderr", None)
    assert curate(root, "search", "--json").json


@pytest.mark.parametrize("command", [("judge", "--answer", "-"), ("add", "-")])
def test_a_closed_stdin_is_an_empty_one(root, curate, monkeypatch, command):
    monkeypatch.setattr(sys, "stdin", None)
    assert curate(root, *command).status in (1, 2)


def test_a_hook_may_close_the_output(root, curate, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert curate(root, "status").status == 0


@pytest.mark.parametrize(("piped", "status"), [(f"{GOOD[0]}\r\n", 0), ("\n", 2), ("a\0b\0\0", 1)])
def test_a_note_can_be_piped_in(root, curate, monkeypatch, piped, status):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    assert curate(root, "add", "-").status == status
    staged = curate(root, "list", "--json").json["candidates"]
    assert [each["quotes"][0]["title"] for each in staged] == [GOOD[0]] * (not status)


def test_sprint_show_joins_the_spellings_of_one_id(root, curate):
    for agent, spelt in (("dev", "4"), ("qa", "004")):
        task = f"### Task: {agent}_task | 2026-12-01T10:00:00Z\n**Action**: x\n**Result**: done\n"
        write(root / f"memory/workflows/app/{agent}_sprint_{spelt}.md", task)
    shown = curate(root, "sprint", "show").out
    assert ("dev_task" in shown, "qa_task" in shown) == (True, True)


def test_check_and_index_name_what_devt_would_get_wrong(ledgerly, curate):
    lesson = doc(ledgerly, "LES-001")
    lesson.rename(lesson.parents[1] / lesson.name)
    replace_in(doc(ledgerly, "REJ-002"), "status: rejected", "status: superseded")
    replace_in(doc(ledgerly, "ADR-002"), "confidence: explicit", "confidence: sure")
    said = curate(ledgerly, "check").out
    assert f"{lesson.name}:1: error: it is in the wrong folder; move it to lessons/" in said
    assert "warning: it is withdrawn, yet devt goes on suppressing" in said
    assert "Left out 1 doc that devt would refuse" in curate(ledgerly, "index").err


def test_a_fault_in_a_shared_doc_fails_no_check(ledgerly, curate):
    [shared] = ledgerly.parent.glob("org-adrs/*/ADR-100-*")
    replace_in(shared, "confidence: verified", "confidence: sure")
    checked = curate(ledgerly, "check")
    assert (checked.status, f"{shared.name}:7: warning" in checked.out) == (0, True)


def test_a_search_by_path_counts_the_rules_that_have_none(ledgerly, curate):
    said = curate(ledgerly, "search", "--path", "README.md").out
    assert re.fullmatch(r"No rule names README.md.\nNot listed: \d rules for the whole .*\n", said)
    assert curate(ledgerly, "search", "zeppelin").out == "Nothing in memory matches.\n"


def test_status_counts_the_deferred(root, curate):
    suggest(root, GOOD)
    run = open_run(root)
    run.apply(decisions.defer(card_of(run, GOOD[0])))
    assert curate(root, "status").out == "curate: no notes waiting, 1 deferred\n"


@pytest.mark.parametrize(
    ("arguments", "is_shown"),
    [([], False), (["--outcome", "not-reviewed"], True), (["TaxTable"], True)],
)
def test_the_audit_shows_an_unreviewed_note_when_asked_for_it(root, curate, arguments, is_shown):
    suggest(root, GOOD, ALSO_GOOD)
    promote(root, GOOD[0])
    assert (ALSO_GOOD[0] in curate(root, "audit", *arguments).out) is is_shown


def test_an_empty_audit_says_why(root, curate):
    assert curate(root, "audit").out == "No review has been recorded.\n"
    assert curate(root, "audit", "payout").out == "Nothing matches.\n"


@pytest.mark.parametrize("command", ["audit", "audit --json", "audit staging"])
def test_a_credential_in_devts_own_summary_is_printed_masked(root, curate, command):
    write(root / ".devt/state/curation-summary.md", "# Run\n\nUse password=hunter2abc on staging\n")
    out = curate(root, *command.split()).out
    assert ("on staging" in out, "hunter2abc" in out) == (True, False)


@pytest.mark.parametrize(("word", "is_found"), [("idempotency", True), ("files", False)])
def test_the_audit_searches_texts_and_not_its_own_labels(root, curate, word, is_found):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    assert ("ADR-001" in curate(root, "audit", word).out) == is_found


def test_a_files_name_does_not_make_a_warning_an_error(root, curate):
    write(root / ".curator.toml", 'sources = ["docs/how to fix a merge conflict.md"]\n')
    assert curate(root, "check").status == 0
