"""The real command in a real terminal: held keys, pastes, pipes and signals."""

import os
import signal
import subprocess
import sys
import termios

import pytest

from curator_tui.ui.gate import Gate
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    doc,
    frontmatter,
    git,
    memory_files,
    promote,
    query_index,
    suggest,
    tree,
    write,
)
from tests.terminal import Terminal


def test_held_keys_and_pastes_write_nothing(root):
    suggest(root, GOOD, ALSO_GOOD)
    before = tree(root)
    with Terminal.curate(root) as terminal:
        terminal.wait_for("recommended")
        for held in ("\r", "p"):
            for _ in range(15):
                terminal.send(held)
                terminal.pause(0.03)
        terminal.send("pasted into the preview\r")
        terminal.pause(0.5)
        for paste in ("a happy app\r" * 300, "r\r", "d\r", "x\r", "f\r", "\x1b[200~p\r\x1b[201~"):
            terminal.send("\x1b")
            terminal.pause(0.4)
            terminal.send(paste)
            terminal.pause(0.5)
        terminal.send("\x03")
        assert terminal.finish() == 0
    assert "Approve" in terminal.text
    assert "Nothing was decided" in terminal.text
    assert tree(root) == before


def test_a_pipe_is_no_terminal(ledgerly):
    before = tree(ledgerly)
    command = [sys.executable, "-m", "curator_tui", "-C", ledgerly]
    done = subprocess.run(command, input=b"p\r" * 9, capture_output=True, check=False)
    assert (done.returncode, b"needs a terminal" in done.stderr) == (2, True)
    assert tree(ledgerly) == before


@pytest.mark.parametrize("ending", ["q", "ctrl+c", "sigterm", "hang up"])
def test_every_way_out_keeps_the_decision_and_restores_the_terminal(root, ending):
    suggest(root, GOOD)
    with Terminal.curate(root, env={"LC_ALL": "C"}) as terminal:
        terminal.wait_for("recommended")
        terminal.send("p")
        terminal.wait_for("Approve")
        terminal.approve("ADR-001 is now")
        if ending == "sigterm":
            terminal.process.send_signal(signal.SIGTERM)
        elif ending == "hang up":
            terminal.hang_up()
        else:
            terminal.send("q3u2\r" if ending == "q" else "\x03")
        assert terminal.finish() in {"sigterm": [143], "hang up": [129]}.get(ending, [0])
        if ending != "hang up":
            assert termios.tcgetattr(terminal.master)[3] & termios.ECHO
            after_the_app = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
            assert "ADR-001" in after_the_app
            assert "curation-summary.md" in after_the_app
    assert doc(root, "ADR-001").exists()
    assert query_index(root, "SELECT id FROM documents") == [("ADR-001",)]


def test_curate_undo_previews_then_restores(root):
    suggest(root, GOOD)
    before = memory_files(root)
    promote(root, GOOD[0])
    with Terminal.curate(root, "undo") as terminal:
        terminal.wait_for("Undo: promoted ADR-001?")
        terminal.approve()
        assert terminal.finish() == 0
    assert memory_files(root) == before
    assert "Undone:" in terminal.text
    assert "not reviewed" not in terminal.text


def test_with_nothing_to_read_it_says_where_it_looked(root):
    with Terminal.curate(root) as terminal:
        assert terminal.finish() == 0
    assert "_suggestions.md" in terminal.text
    assert "curate demo" in terminal.text


def test_the_demo_says_where_its_results_are(root, tmp_path):
    with Terminal.curate(root, "demo", env={"TMPDIR": str(tmp_path)}) as terminal:
        terminal.wait_for("recommended")
        terminal.send("q")
        assert terminal.finish() == 0
    assert f"\n{os.path.realpath(tmp_path)}/curate-demo-" in terminal.text


@pytest.mark.parametrize(
    ("keys", "is_approved"),
    [
        ([("p", 0), ("enter", 0.4)], True),
        ([("p", 0), ("enter", 0.02)], False),  # before the preview was there
        ([("p", 0), ("a", 0.04), ("b", 0.08), ("enter", 0.12)], False),  # a slow paste
        ([("enter", 0), ("enter", 0.5), ("enter", 0.53)], False),  # held from the step before
        ([("enter", 0), ("enter", 1)], True),
        ([("p", 0), ("a", 2), ("enter", 2.001)], False),  # pasted into the preview
    ],
)
def test_the_gate(keys, is_approved):
    gate = Gate()
    gate.admits(*keys[0], None, approves=False)
    admitted = [gate.admits(key, time, 0.05, approves=True) for key, time in keys[1:]]
    assert admitted[-1] is is_approved


def test_keys_that_the_editor_leaves_behind_are_dropped(root):
    suggest(root, GOOD)
    write(root / ".curator.toml", "edit_cycles = 1\n")
    script = "import select, sys\nprint('editing')\nselect.select([sys.stdin], [], [])\n"
    editor = f"{sys.executable} {write(root.parent / 'editor.py', script)}"
    with Terminal.curate(root, env={"EDITOR": editor}) as terminal:
        terminal.wait_for("recommended")
        for keys, shown in (("e", "Ctrl+S"), ("\x13", "Edit kept"), ("e", "$EDITOR")):
            terminal.send(keys)
            terminal.wait_for(shown)
            terminal.pause(0.3)
        terminal.send("o")
        terminal.wait_for("editing")
        terminal.send("q\n")  # the editor ends without reading it
        terminal.wait_for("Your Markdown is kept")
        terminal.send("?")
        terminal.wait_for("Esc")


def said_after_one_promotion(root):
    with Terminal.curate(root) as terminal:
        terminal.wait_for("recommended")
        terminal.send("p")
        terminal.wait_for("write exactly this")
        terminal.pause(1)
        terminal.send("\r")
        terminal.wait_for("is now an active rule")
        terminal.send("\x03")
        assert terminal.finish() == 0
    return terminal.text


def test_quitting_says_which_agents_files_are_behind(root, curate):
    suggest(root, GOOD, ALSO_GOOD)
    promote(root, GOOD[0])
    curate(root, "publish", "agents")
    assert "Out of date until you run `curate publish`: AGENTS.md" in said_after_one_promotion(root)


def test_a_first_promotion_ends_with_how_to_publish(tmp_path):
    write(tmp_path / "CLAUDE.md", "Be brief.\n")
    write(tmp_path / "tasks/lessons.md", f"- {GOOD[0]}. {GOOD[1]}\n")
    assert "until you run `curate publish claude-md`" in said_after_one_promotion(tmp_path)


def test_a_file_name_that_the_locale_cannot_spell_stops_nothing(root):
    write(root / "日本.py", "def flush_ledger(): ...\n")
    suggest(root, ("Always call `flush_ledger()` before a payout", GOOD[1]))
    git(root, "init", "-q")
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "curator_tui", "-C", root, "list", "--json"]
    done = subprocess.run(command, env=ascii_only, capture_output=True, check=False)
    assert (done.returncode, b"is not in the project" in done.stdout) == (0, False)


def test_the_last_words_count_a_note_that_was_only_brought_back_as_decided(root):
    suggest(root, GOOD)
    with Terminal.curate(root) as terminal:
        terminal.wait_for("recommended")
        terminal.send("d")
        terminal.approve("That was the last note")
        for keys, shown in (("2", "deferred"), ("\r", "recommended")):
            terminal.send(keys)
            terminal.wait_for(shown)
        terminal.send("q")
        terminal.finish()
    assert "1 candidate = 1 deferred" in terminal.text


@pytest.mark.parametrize(("ignored", "is_advised"), [("", True), (".devt/\n", False)])
def test_the_last_words_say_what_to_commit(root, ignored, is_advised):
    git(root, "init", "-q")
    write(root / ".gitignore", ignored)
    suggest(root, GOOD)
    with Terminal.curate(root) as terminal:
        terminal.wait_for("recommended")
        terminal.send("x")
        terminal.approve("That was the last note")
        terminal.send("q")
        terminal.finish()
    for advice in ("git add .devt/memory", "Branches will conflict"):
        assert (advice in terminal.text) is is_advised


@pytest.mark.parametrize(
    ("command", "key", "question", "doc_id"),
    [
        (("promote", "DEC-002"), "p", "Approve", "ADR-004"),
        (("promote", "ADR-003"), "p", "Approve", "ADR-003"),
        (("reject", "Store receipts in MongoDB"), "r", "exhaustive", "REJ-003"),
    ],
)
def test_promote_and_reject_decide_one_card(ledgerly, command, key, question, doc_id):
    with Terminal.curate(ledgerly, *command) as terminal:
        terminal.wait_for("quit")
        terminal.send(key)
        terminal.wait_for(question)
        terminal.approve()
        terminal.send("\x03")
        assert terminal.finish() == 0
    assert frontmatter(ledgerly, doc_id)["status"] == "active"
    assert doc_id in terminal.output.rpartition(b"\x1b[?1049l")[2].decode()


def test_tidy_removes_a_line_and_says_so(root, curate):
    write(root / "scripts/build.py", "")
    path = write(root / "AGENTS.md", "- Be brief.\n- Run `scripts/seed.py` before the tests.\n")
    assert curate(root, "tidy").status == 2
    with Terminal.curate(root, "tidy") as terminal:
        terminal.wait_for("not there")
        terminal.send("x")
        terminal.wait_for("Remove AGENTS.md:2?")
        terminal.approve()
        assert terminal.finish() == 0
    assert path.read_text() == "- Be brief.\n"
    assert "Done:\r\n  AGENTS.md:2 removed" in terminal.text


def test_leaving_curate_undo_undoes_nothing(root):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    before = tree(root)
    with Terminal.curate(root, "undo") as terminal:
        terminal.wait_for("Undo: promoted ADR-001?")
        terminal.pause(0.3)
        terminal.send("\x1b")
        assert terminal.finish() == 0
    assert tree(root) == before


def test_quitting_after_a_failed_write_is_a_failure(root):
    suggest(root, GOOD)
    write(root / ".devt/memory/decisions", "a file where the folder should be")
    with Terminal.curate(root) as terminal:
        terminal.wait_for("recommended")
        terminal.send("p")
        terminal.wait_for("Approve")
        terminal.approve("cannot be written")
        terminal.send("\x03")
        assert terminal.finish() == 1
