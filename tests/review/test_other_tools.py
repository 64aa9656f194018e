"""What we write and read, as devt, Shaktra and git themselves see it."""

from dataclasses import replace

import pytest

from curator_tui.project import git as our_git
from curator_tui.review.plans import decisions, finishing
from tests.helpers import (
    GOOD,
    card_of,
    commit_all,
    doc,
    frontmatter,
    git,
    open_run,
    query_index,
    replace_in,
    suggest,
    write,
)

OBSERVATION = f"observations:\n  - phase: {{}}\n    importance: 9\n    text: {GOOD[0]}. {GOOD[1]}\n"


@pytest.mark.parametrize(
    ("pattern", "added"),
    [
        ("src/**", []),
        ("src/**/*.py", ["src/*.py"]),
        ("packages/*/src/**", ["packages/*/src/**/*.*", "packages/*/src/*.*"]),
        ("{api,web}/*.ts", ["api/*.ts", "web/*.ts"]),
        ("./lib/", ["lib/**"]),
    ],
)
def test_a_scope_is_written_in_forms_that_devt_reads_too(root, curate, pattern, added):
    suggest(root, GOOD)
    run = open_run(root)
    card = card_of(run, GOOD[0])
    run.edit(
        card.candidate, replace(card.edits, draft=replace(card.draft, affects_paths=(pattern,)))
    )
    run.apply(decisions.promote(card.current()))
    run.recorder.close()
    assert frontmatter(root, "ADR-001")["affects_paths"] == [pattern, *added]
    assert len(query_index(root, "SELECT 1 FROM affects WHERE pattern NOT NULL")) == 1 + len(added)
    curate(root, "publish", "agents")
    assert f"Applies to `{pattern}`. (" in (root / "AGENTS.md").read_text()
    assert "devt would miss" not in curate(root, "check").out


def test_check_warns_of_a_scope_that_devt_misreads(ledgerly, curate):
    replace_in(doc(ledgerly, "ADR-002"), "webhooks/**", "webhooks/**/*.py")
    checked = curate(ledgerly, "check")
    assert (checked.status, "webhooks/*.py" in checked.out) == (0, True)


def test_the_index_has_devts_views(ledgerly, curate):
    curate(ledgerly, "index")
    assert query_index(ledgerly, "SELECT id FROM pending_review") == [("ADR-003",)]
    for view in ("speculative_candidates", "constraint_chains", "stale_speculative"):
        query_index(ledgerly, f"SELECT id, title FROM {view}")
    assert len(query_index(ledgerly, "SELECT 1 FROM sqlite_master WHERE name LIKE 'idx%'")) == 6


@pytest.mark.parametrize(
    ("folder", "handoff", "story", "is_captured"),
    [
        ("stories/ST-1/", "completed_phases: [plan, code]", "tier: trivial", True),
        ("stories/ST-1/", "tier: Small\ncompleted_phases: [plan, tests, code]", "", True),
        ("stories/ST-1/", "completed_phases: [plan, tests]", "tier: small", False),
        ("stories/ST-1/", "completed_phases: [plan, tests, code]", "tier: medium", False),
        ("refactoring/pay/refactoring-", "completed_phases: [assess, verify]", "", True),
        ("refactoring/pay/refactoring-", "completed_phases: [assess]", "", False),
    ],
)
def test_a_story_is_captured_after_its_last_gate(root, folder, handoff, story, is_captured):
    path = write(root / f".shaktra/{folder}handoff.yml", f"{handoff}\nmemory_captured: false\n")
    write(root / ".shaktra/stories/ST-1.yml", story)
    run = open_run(root)
    run.apply(finishing.finish(run))
    assert ("memory_captured: true" in path.read_text()) == is_captured


def test_a_reverted_refactoring_is_a_note(root, curate):
    transform = f"  - id: EX-01\n    status: reverted\n    notes: {GOOD[1]}\n"
    write(root / ".shaktra/refactoring/pay/refactoring-handoff.yml", f"transforms:\n{transform}")
    assert curate(root, "list", "--json").candidate(GOOD[1])["quotes"][0]["ref"] == "pay"


@pytest.mark.parametrize(("phase", "state"), [("code", "decided"), ("review", "queued")])
def test_a_review_adds_notes_to_a_captured_story(root, curate, phase, state):
    write(root / ".shaktra/stories/ST-1/handoff.yml", "memory_captured: true\n")
    write(root / ".shaktra/stories/ST-1/.observations.yml", OBSERVATION.format(phase))
    assert curate(root, "list", "--json").candidate(GOOD[0])["state"] == state


def test_git_is_asked_about_submodules_and_odd_names(root, tmp_path):
    library = write(tmp_path / "library/.gitignore", "private.md\n").parent
    for folder in (library, root):
        git(folder, "init", "-q")
    commit_all(library)
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "lib")
    write(root / ".gitignore", "*.local.md\n")
    private = {"lib/private.md", ":(top)a.local.md"}
    assert our_git.ignored(root, {*private, "lib/public.md", ":!b.md", "c.md"}) == private
