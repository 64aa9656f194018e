"""A project and a state directory, as commit 8e69ce3 wrote them."""

import json
import shutil

import pytest

from curator_tui.project import open_project
from curator_tui.review.plans import undoing
from curator_tui.review.queue.focus import focus_on_reference
from curator_tui.text.identity import fingerprint
from tests.helpers import (
    FIXTURES,
    card_of,
    commit_all,
    doc,
    git,
    open_run,
    reformat,
    replace_in,
    tree,
    write,
)

STATES = {
    "eb661aff": "queued",  # its source is gone
    "5e5fd21d": "queued",
    "0d442a86": "queued",  # in the inbox
    "40cced65": "queued",  # edited
    "e3485ab9": "queued",  # half of a split note
    "35d85ed0": "decided",  # its other half
    "cc23fccb": "queued",
    "e288af01": "deferred",
    "af3eda79": "decided",
    "3a369069": "decided",
    "6361e843": "decided",
}


@pytest.fixture
def project(sample, days_later):
    days_later(8)
    root = sample("release-1/project")
    shutil.copytree(FIXTURES / "release-1/state", open_project(root).state_dir)
    return root


def states(curate, project, *, of_gauges=False):
    return {
        each["id"]: each["state"]
        for each in curate(project, "list", "--json").json["candidates"]
        if ("gauges" in each["quotes"][0]["path"]) == of_gauges
    }


def test_every_note_keeps_its_id_and_its_state(project, curate):
    assert states(curate, project) == STATES
    assert curate(project, "list", "--json").json["problems"] == []


def test_a_decided_note_that_is_now_cut_into_many_stays_decided(project, curate):
    listed = curate(project, "list", "--json").candidate("Never poll")
    assert (listed["state"], len(listed["quotes"])) == ("decided", 8)
    replace_in(
        project / ".claude/memory/gauges.md", "- Keep", "- Never hose a `Gauge` down.\n- Keep"
    )
    assert sorted(states(curate, project, of_gauges=True).values()) == ["decided", "queued"]


def test_a_teammate_without_the_state_directory_sees_the_same_decisions(project, curate):
    shutil.rmtree(open_project(project).state_dir)
    settled = {key: state for key, state in STATES.items() if state != "queued"}
    assert settled.items() <= states(curate, project).items()
    run = open_run(project)
    focus_on_reference(run, "cc23fccb")
    assert "fake_tide" in run.focus.text


def test_the_twin_that_a_decision_hid_is_asked(project, curate):
    lessons = project / "tasks/lessons.md"
    line = next(each for each in lessons.read_text().split("\n") if "C++" in each)
    replace_in(lessons, line, f"{line.replace('C++', 'C#')}\n{line}")
    listed = curate(project, "list", "--json")
    assert (listed.candidate("C++")["state"], listed.candidate("C#")["state"]) == (
        "decided",
        "queued",
    )


def test_an_edit_is_still_there(project):
    assert card_of(open_run(project), "Cache each").draft.title == "Cache forecasts briefly"


def test_an_undo_copy_still_undoes_and_the_published_line_goes_too(project, curate):
    run = open_run(project)
    run.apply(undoing.undo(run))
    assert not list(project.glob(".devt/memory/decisions/*"))
    assert "git clean" not in (project / "AGENTS.md").read_text()
    assert list(tree(project / ".claude/rules")) == ["curate-project.md"]
    assert states(curate, project)["af3eda79"] == "queued"


def test_what_it_published_is_up_to_date(project, curate):
    assert curate(project, "publish", "--check").status == 0


@pytest.mark.parametrize("witness", ["an undo copy", "git"])
def test_formatting_does_not_undo_its_approvals(project, curate, witness):
    if witness == "git":
        shutil.rmtree(open_project(project).state_dir)
        git(project, "init", "-q")
        commit_all(project)
    reformat(doc(project, "ADR-001"))
    write(project / "AGENTS.md", "")
    assert curate(project, "publish").out.endswith("Published 2 rules.\n")
    assert "git clean" in (project / "AGENTS.md").read_text()


def test_with_no_witness_a_changed_doc_keeps_its_line(project, curate):
    shutil.rmtree(open_project(project).state_dir)
    replace_in(doc(project, "ADR-001"), "Never run", "Always run")
    before = tree(project)
    assert "Published as it was (changed by hand after approval): ADR-001" in (
        curate(project, "publish").out
    )
    assert tree(project) == before


def dismissed_by_the_release(root, path, line, *texts):
    quotes = [{"id": fingerprint(text), "text": text, "path": path, "line": line} for text in texts]
    record = {"v": 1, "action": "dismissed", "id": "a", "run": "r", "quotes": quotes}
    record |= {"at": "2026-12-01T10:00:00Z", "candidate": quotes[0]["id"][:8]}
    write(root / ".devt/memory/_curation/20261201T100000Z-a.jsonl", json.dumps(record) + "\n")


@pytest.mark.parametrize(
    ("evidence", "state"), [("Seen in PR #482 last week", "decided"), ("Seen in May", "queued")]
)
def test_a_decided_entry_that_the_release_read_in_part_stays_decided(root, curate, evidence, state):
    path, summary = ".devt/state/lessons.yaml", "Never retry a payout, because the bank pays twice."
    dismissed_by_the_release(root, path, 2, f"{summary}\nEvidence: Seen in PR")
    write(root / path, f"lessons:\n- summary: {summary}\n  evidence:\n  - {evidence}\n")
    assert curate(root, "list", "--json").candidate(evidence)["state"] == state


@pytest.mark.parametrize(
    "heading", ["## How to reset the gauges", "<summary>Never do this</summary>"]
)
def test_items_that_the_release_decided_without_their_heading_stay_decided(root, curate, heading):
    path, steps = "tasks/lessons.md", ["Stop the workers", "Drop the `gauges` table"]
    dismissed_by_the_release(root, path, 3, *steps)
    write(root / path, f"{heading}\n\n1. {steps[0]}\n2. {steps[1]}\n")
    assert set(states(curate, root).values()) == {"decided"}


@pytest.mark.parametrize(
    "whole",
    [
        "- 水位計は毎朝必ず校正する\n- 欠測値をゼロで埋めてはいけない\n",
        "- Never rename the `*_tide` tables\n- Skip *_raw files on import\n- Keep old_* files\n",
    ],
)
def test_the_parts_of_a_decided_note_stay_decided_wherever_they_were_cut(root, curate, whole):
    dismissed_by_the_release(root, "tasks/lessons.md", 1, whole)
    write(root / "tasks/lessons.md", whole)
    assert set(states(curate, root).values()) == {"decided"}


@pytest.mark.parametrize(("old", "new"), [("`rm -rf ./dist`", "`rm -rf /dist`"), ("C++", "C#")])
def test_a_part_of_a_decided_note_is_new_with_other_symbols(root, curate, old, new):
    rule = "Always clean with {} before a release"
    dismissed_by_the_release(root, "lessons.md", 1, f"{rule.format(old)}, because it goes stale.")
    write(root / "lessons.md", f"- {rule.format(new)}.\n")
    assert set(states(curate, root).values()) == {"queued"}
