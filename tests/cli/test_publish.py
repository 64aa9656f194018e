import os
from pathlib import Path

import pytest

from curator_tui.project.claude_folders import slug
from curator_tui.review.plans import decisions, doc_decisions
from curator_tui.stores.targets import TARGETS
from tests.driver import reviewing
from tests.helpers import (
    ALSO_GOOD,
    FIXTURES,
    GOOD,
    card_of,
    doc,
    git,
    open_run,
    promote,
    replace_in,
    suggest,
    tree,
    write,
)

GOLDEN = FIXTURES / "published"
OWN_WORDS = "# Agents\r\n\r\nBe brief.  \r\n"


def decide(project, action, doc_id):
    run = open_run(project)
    run.apply(action(run.memory, run.memory.store.by_id[doc_id]))


@pytest.fixture
def project(ledgerly):
    """Three adopted docs, one with awkward globs and an @word, and an adopted candidate."""
    replace_in(doc(ledgerly, "ADR-002"), "webhooks/**", '{hooks,events}/**"\n  - "app/[id]/*.ts')
    replace_in(doc(ledgerly, "ADR-002"), "then dropped", "then left to @oncall")
    for doc_id in ("ADR-001", "ADR-002", "ADR-003", "REJ-002"):
        decide(ledgerly, doc_decisions.adopt, doc_id)
    return ledgerly


@pytest.mark.parametrize("target", TARGETS)
def test_each_target_matches_its_golden_files(project, curate, target):
    before = tree(project)
    assert curate(project, "publish", target, "--check").status == 1
    assert "+- " in curate(project, "publish", target, "--dry-run").out
    assert tree(project) == before
    assert (
        "never came through a review): CON-001, FLOW-001" in curate(project, "publish", target).out
    )
    after = tree(project)
    written = {
        Path(n).name: data for n, data in after.items() if data != before.get(n) and "_cur" not in n
    }
    assert written == tree(GOLDEN / target)
    assert curate(project, "publish").status == curate(project, "publish", "--check").status == 0
    assert tree(project) == after


def test_a_symlinked_claude_md_is_written_once_and_stays_a_link(project, curate):
    agents = write(project / "AGENTS.md", OWN_WORDS)
    (project / "CLAUDE.md").unlink()
    (project / "CLAUDE.md").symlink_to("AGENTS.md")
    assert curate(project, "publish", "agents", "claude-md").status == 0
    block = (GOLDEN / "agents/AGENTS.md").read_bytes().replace(b"\n", b"\r\n")
    assert agents.read_bytes() == f"{OWN_WORDS}\r\n".encode() + block
    assert (project / "CLAUDE.md").is_symlink()


def test_a_retired_rule_goes_and_other_files_stay(project, curate):
    own = write(project / ".claude/rules/curate-mine.md", "Mine.\n")
    curate(project, "publish", "agents", "claude-rules")
    agents = write(project / "AGENTS.md", (project / "AGENTS.md").read_text() + "After.")
    decide(project, doc_decisions.retract, "ADR-002")
    decide(project, doc_decisions.retract, "ADR-001")
    assert "ADR-00" not in agents.read_text()
    assert agents.read_text().endswith("<!-- curate:end -->\nAfter.")
    assert sorted(tree(own.parent)) == ["curate-mine.md", "curate-project.md"]


def test_merging_into_an_unapproved_doc_does_not_approve_it(project, curate):
    run = open_run(project)
    run.apply(decisions.merge(card_of(run, "Freeze the clock"), run.memory.store.by_id["LES-001"]))
    curate(project, "publish", "agents")
    assert "LES-001" not in (project / "AGENTS.md").read_text()


@pytest.mark.parametrize("markers", ["begin", "end", "end begin", "begin begin end", "begin ned"])
def test_damaged_markers_change_nothing(project, curate, markers):
    write(project / "AGENTS.md", "".join(f"<!-- curate:{name} -->\n" for name in markers.split()))
    before = tree(project)
    published = curate(project, "publish", "claude-rules", "agents")
    assert (published.status, "markers are damaged" in published.err) == (1, True)
    assert tree(project) == before


def test_claude_md_is_never_created_and_a_budget_is_watched(project, curate):
    (project / "CLAUDE.md").unlink()
    assert curate(project, "publish", "claude-md").status == 1
    write(project / "AGENTS.md", "x" * 33_000)
    assert "Codex reads only" in curate(project, "publish", "agents").out


def test_a_rule_that_the_project_has_already_is_a_match(root, curate):
    write(root / "AGENTS.md", f"# Rules\n\n- {GOOD[0]}.\n")
    suggest(root, GOOD)
    match = curate(root, "list", "--json").candidate(GOOD[0])["matches"][0]
    assert (match["id"], match["relation"]) == ("AGENTS.md:3", "duplicate")


async def test_a_plain_repository_works_on_first_run(tmp_path, curate):
    root = tmp_path.resolve() / "plain"
    write(root / "tasks/lessons.md", f"# Lessons\n\n- {GOOD[0]}. {GOOD[1]}\n")
    git(root, "init", "-q")
    memory = Path(os.environ["HOME"]) / ".claude/projects" / slug(root) / "memory"
    write(
        memory / "tax.md", f"---\ntype: feedback\n---\n{ALSO_GOOD[0]}.\n\n**Why:** {ALSO_GOOD[1]}\n"
    )
    write(memory / "me.md", "---\ntype: user\n---\nThe user keeps bees.\n")
    async with reviewing(root) as person:
        await person.press("p", "enter", "p", "enter", "f", "enter")
    assert curate(root, "publish", "agents").status == 0
    assert all(note[0] in (root / "AGENTS.md").read_text() for note in (GOOD, ALSO_GOOD))
    assert open_run(root).queue == []
    assert not [name for name, data in tree(root).items() if b"bees" in data or b"/.claude" in data]


def test_a_bare_dunder_is_no_bold_text_for_a_formatter_to_respell(root, curate):
    suggest(root, ("Always give a hot model class __slots__ in `__init__.py`.", "It saves memory."))
    promote(root, "hot model")
    curate(root, "publish", "agents")
    assert "class `__slots__` in `__init__.py`" in (root / "AGENTS.md").read_text()
    replace_in(root / "AGENTS.md", "`__slots__`", "__slots__")  # as the first release wrote it
    assert curate(root, "publish", "--check").status == 0


@pytest.mark.parametrize(
    ("typed", "published"),
    [
        ("feature/<ticket>-fix", "`feature/<ticket>-fix`"),
        ("Map<Id, Order>", "`Map<Id, Order>`"),
        ("<pkg>@latest", "`<pkg>@latest`"),
        ("src/**/__tests__/<Name>.ts", "`src/**/__tests__/<Name>.ts`"),
        ("obj.__dict__.items()", "`obj.__dict__.items()`"),
        ("super().__init__(name)", "`super().__init__(name)`"),
        ("Map<Id, List<Order>>", "`Map<Id, List<Order>>`"),
        ("**/*.ts", "`**/*.ts`"),
        ("*.test.js", "`*.test.js`"),
        ("/* eslint-disable */", "/* eslint-disable */"),
        ("*.env—never bare", "`*.env`—never bare"),
        ("<b>bold</b>", "&lt;b>bold&lt;/b>"),
    ],
)
def test_a_bare_type_or_placeholder_keeps_its_characters(root, curate, typed, published):
    suggest(root, (f"Always write it as {typed}, or the bot fails.", GOOD[1]))
    promote(root, "the bot")
    curate(root, "publish", "agents")
    assert f"as {published}, or" in (root / "AGENTS.md").read_text()
    replace_in(root / "AGENTS.md", published, typed.replace("<", "&lt;"))  # as in the first release
    assert curate(root, "publish", "--check").status == 0


def test_spaces_within_code_are_published(root, curate):
    write(root / "tasks/lessons.md", "- Always split the export on `,  `.\n")
    promote(root, "export")
    curate(root, "publish", "agents")
    assert "`,  `" in (root / "AGENTS.md").read_text()
    assert curate(root, "publish", "--check").status == 0


def test_no_rule_is_published_into_an_open_code_fence(root, curate):
    write(root / "tasks/lessons.md", "- Always round the tax per line with `TaxTable`.\n")
    promote(root, "TaxTable")
    path = write(root / "AGENTS.md", "# Rules\n\n```sh\nmake\n")
    result = curate(root, "publish", "agents")
    assert (result.status, path.read_text()) == (1, "# Rules\n\n```sh\nmake\n")
    assert "close this code fence" in result.err


def test_a_fence_may_open_on_the_line_of_a_list_item(root, curate):
    write(root / "tasks/lessons.md", "- Always round the tax per line with `TaxTable`.\n")
    promote(root, "TaxTable")
    path = write(root / "AGENTS.md", "# Rules\n\n1. ```sh\n   make\n   ```\n")
    assert curate(root, "publish", "agents").status == 0
    assert "TaxTable" in path.read_text()


def test_a_symlink_that_git_checked_out_as_text_is_not_written_to(root, curate):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    write(root / "AGENTS.md", "# Rules\n")
    link = write(root / "CLAUDE.md", "AGENTS.md")
    published = curate(root, "publish", "claude-md")
    assert (published.status, link.read_text()) == (1, "AGENTS.md")
    assert "a symlink to AGENTS.md" in published.err


def test_a_japanese_rule_keeps_its_own_full_stop(root, curate):
    write(root / "tasks/lessons.md", "- 返金の前に必ず元の通貨を確認する。\n")
    promote(root, "返金")
    curate(root, "publish", "agents")
    assert "- 返金の前に必ず元の通貨を確認する。 ([" in (root / "AGENTS.md").read_text()


def test_a_linter_may_put_an_address_in_angle_brackets(root, curate):
    address = "https://bank.example/keys"
    notes = write(root / "LESSONS.md", f"- Always read {address} before you retry a payout.\n")
    promoted = promote(root, "payout")
    curate(root, "publish", "agents")
    for path in (notes, root / "AGENTS.md"):
        replace_in(path, address, f"<{address}>")
    replace_in(promoted, f"\n\nAlways read {address}", f"\n\nAlways read <{address}>")
    assert "no notes waiting" in curate(root, "status").out
    checked = curate(root, "publish", "--check")
    assert checked.status == 0
    assert "by hand" not in checked.out


def test_a_rule_gets_no_stop_after_its_own_mark(root, curate):
    write(root / "LESSONS.md", "- Never force-push to main!\n")
    promote(root, "force-push")
    curate(root, "publish", "agents")
    assert "- Never force-push to main! ([" in (root / "AGENTS.md").read_text()
    replace_in(root / "AGENTS.md", "main!", "main!.")  # as the first release wrote it
    assert curate(root, "publish", "--check").status == 0


def test_check_says_that_a_doc_retired_by_hand_stays_published(project, curate):
    curate(project, "publish", "agents")
    decide(project, doc_decisions.retract, "ADR-001")
    assert "retired by hand" not in curate(project, "check").out
    replace_in(doc(project, "ADR-002"), "status: active", "status: rejected")
    assert "retired by hand" in curate(project, "check").out
    decide(project, doc_decisions.adopt, "ADR-002")
    assert "retired by hand" not in curate(project, "check").out


@pytest.mark.parametrize("opening", ["<!--curate:", "<!--  CURATE: "])
def test_a_respelt_marker_is_still_ours(project, curate, opening):
    curate(project, "publish", "agents")
    file = project / "AGENTS.md"
    write(file, file.read_text().replace("<!-- curate:", opening))
    assert "Codex will not load" not in curate(project, "publish").out
    assert not [each for each in open_run(project).memory.rules if each.path == "AGENTS.md"]
