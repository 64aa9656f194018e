"""What we write and read, as devt, Shaktra and git themselves see it."""

import shutil
from dataclasses import replace

import pytest

from curator_tui.project import git as our_git
from curator_tui.project import open_project
from curator_tui.review.plans import decisions, finishing
from curator_tui.triage.missing_names import absent_paths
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


@pytest.fixture
def scoped(root):
    """Make the project a repository, with one doc that governs these paths."""

    def call(*paths):
        fields = "id: ADR-001\ntitle: T\ndoc_type: decision\nstatus: active\nconfidence: explicit"
        text = f"---\n{fields}\nsummary: S\naffects_paths: [{', '.join(paths)}]\n---\n"
        write(root / ".devt/memory/decisions/ADR-001-t.md", text)
        write(root / ".gitignore", ".env\n")
        git(root, "init", "-q")

    return call


def dead_paths(root):
    memory = open_run(root).memory
    return memory.dead_paths(memory.local_docs[0])


@pytest.mark.parametrize("is_checked_out", [True, False])
def test_what_a_submodule_may_hold_is_not_gone(root, scoped, tmp_path, is_checked_out):
    scoped("lib/src/*.py", ".env", "gone.py")
    write(root / "app.py", "import lib\n")
    library = write(tmp_path / "library/src/pay.py", "class PayoutService: ...\n").parents[1]
    git(library, "init", "-q")
    commit_all(library)
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "lib")
    if not is_checked_out:
        shutil.rmtree(root / "lib")
        (root / "lib").mkdir()
    assert dead_paths(root) == ["gone.py"]
    assert open_run(root).memory.facts.has_symbol("PayoutService")


def test_a_hooks_variables_do_not_mislead_git(root, scoped, tmp_path, monkeypatch):
    scoped(".env", "gone.py")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
    assert dead_paths(root) == ["gone.py"]


def test_lines_have_dates_where_the_file_of_ignored_revisions_is_missing(root, scoped):
    scoped()
    commit_all(root)
    git(root, "config", "blame.ignoreRevsFile", ".git-blame-ignore-revs")
    assert list(our_git.line_dates(root, ".gitignore")) == [1]


def test_a_shallow_clone_has_no_long_history(root, scoped, tmp_path):
    scoped()
    for _ in range(30):
        git(root, "commit", "-qm", "Save", "--allow-empty")
    git(tmp_path, "clone", "-q", "--depth=25", root.as_uri(), "shallow")
    assert (our_git.has_long_history(root), our_git.has_long_history(tmp_path / "shallow")) == (
        True,
        False,
    )


def test_a_home_folder_behind_a_link_is_no_project(tmp_path, monkeypatch):
    write(tmp_path / "real/.devt/defaults.json", "{}")
    project = write(tmp_path / "real/shop/lessons.md", "").parent
    (tmp_path / "home").symlink_to(tmp_path / "real")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert open_project(project).root == project.resolve()


def test_a_successor_in_a_missing_shared_root_is_only_a_warning(root, scoped, curate):
    scoped()
    replace_in(doc(root, "ADR-001"), "active", "superseded\nsuperseded_by: ADR-900")
    assert curate(root, "check").status == 1
    write(root / ".devt/config.json", '{"memory": {"paths": ["../org"]}}')
    assert curate(root, "check").status == 0


def test_a_name_in_a_package_is_no_missing_file(root, scoped):
    scoped()
    write(root / "pkg/api/v1/client.go", "type Client struct{}\n")
    rule = "Call the API through `pkg/api/v1.Client`, `pkg/api/v2.Client` or `pkg/api/v1.go`."
    facts = open_run(root).memory.facts
    assert absent_paths(rule, facts) == ["pkg/api/v2.Client", "pkg/api/v1.go"]


@pytest.mark.parametrize(("folder", "count"), [("docs/solutions/vendor", 1), ("vendor/.jules", 0)])
def test_vendor_is_a_topic_among_solutions(root, folder, count):
    write(root / folder / "payout.md", "# {}\n\n{}\n".format(*GOOD))
    assert len(open_run(root).candidates) == count
