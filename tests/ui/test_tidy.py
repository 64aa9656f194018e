"""`curate tidy`: what it offers, what it leaves alone, and each answer."""

import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from curator_tui.project import open_project
from curator_tui.project.claude_folders import slug
from curator_tui.review.memory import Memory
from curator_tui.review.plans import decisions, doc_decisions, tidying
from curator_tui.review.upkeep.cards import stale_docs
from curator_tui.review.upkeep.stale_lines import stale_lines
from curator_tui.stores.doc_edits import as_draft
from tests.driver import reviewing
from tests.helpers import (
    GOOD,
    card_of,
    commit_all,
    frontmatter,
    git,
    journal_text,
    open_run,
    promote,
    replace_in,
    suggest,
    tree,
    write,
)

TAX = "Always round the invoice tax per line with `TaxTable`, in whole cents."
EXPIRY = "Rider sessions expire after"
GUIDE = "Before writing any code, always read [the style guide]"
BOTH = ["AGENTS.md:1", "AGENTS.md:2"]
GONE = "Run `scripts/seed.py` before the tests."
ENTRY = f"## 2026-03-02 - Paid twice\n\n**Learning:** {GOOD[1]}\n\n**Action:** {GOOD[0]}.\n"


@pytest.fixture
def project(root):
    write(root / "scripts/build.py", "")
    write(root / "Makefile", "test lint: deps\n\tpytest\n")
    write(root / "package.json", '{"scripts": {"build": "tsc"}}')
    write(root / ".gitignore", "scripts/local.py\n")
    git(root, "init", "-q")
    return root


def offered(root):
    return [(line.id, why[0].text) for line, why in stale_lines(Memory(open_project(root)))]


def own_memory(root):
    return Path(os.environ["HOME"]) / ".claude/projects" / slug(root) / "memory"


@pytest.mark.parametrize(
    ("rule", "evidence"),
    [
        (GONE, "It names scripts/seed.py, which is not there."),
        ("Run `make check` first.", "It names `make check`, but no Makefile has that target."),
        ("Run `npm run e2e` first.", "It names the script `e2e`, but no package.json has it."),
        ("See [the old way](scripts/old.md).", "It names scripts/old.md, which is not there."),
        ("Run `pnpm db:push` first.", "It names the script `db:push`, but no package.json has it."),
        ("Run `pnpm tsc` first.", ""),
        ("Run `cd build && make install` after cmake.", ""),
        ("In ../backend run `make serve` first.", ""),
        ("See @scripts/build.md.tmpl too.", ""),
        ("Run `scripts/build.py`, `make lint` and `npm run build`.", ""),
        ("Read `scripts/local.py` for your own settings.", ""),
        ("Run `scripts/BUILD.py`, or `scripts/step-XX.py`.", ""),
        ("Never bring `scripts/seed.py` back.", ""),
        ("Be brief.\n\nNever:\n- Bring `scripts/seed.py` back.", ""),
        ("If `scripts/seed.py` exists, run it.", ""),
        ("Compare with `vendor/other/seed.py` there.", ""),
    ],
)
def test_what_is_gone_is_offered_and_a_warning_in_check(project, curate, rule, evidence):
    write(project / "AGENTS.md", f"# Rules\n\n- {rule}\n")
    assert offered(project) == ([("AGENTS.md:3", evidence)] if evidence else [])
    checked = curate(project, "check")
    assert (checked.status, f"AGENTS.md:3: warning: {evidence}" in checked.out) == (
        0,
        bool(evidence),
    )


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"AGENTS.md": f"- {TAX}\n- Be brief.\n- {TAX}\n"}, ["AGENTS.md:3"]),
        ({"AGENTS.md": f"- {TAX}\n", "CLAUDE.md": f"@AGENTS.md\n\n- {TAX}\n"}, ["CLAUDE.md:3"]),
        ({"AGENTS.md": f"- {TAX}\n", "CLAUDE.md": f"- {TAX}\n"}, []),  # each agent has it once
        ({"CLAUDE.md": f"- {TAX}\n", "api/CLAUDE.md": f"- {TAX}\n"}, ["api/CLAUDE.md:1"]),
        ({"AGENTS.md": f"- {TAX}\n\nBefore a release:\n- {TAX}\n"}, []),
        ({"AGENTS.md": f"| Tax |\n|---|\n| {TAX} |\n\n1. {TAX}\n"}, []),
        (
            {"AGENTS.md": "- Always use pnpm for installs.\n- Never use pnpm for installs."},
            BOTH,
        ),
        (
            {"AGENTS.md": "- Use tabs for indentation.\n- Use spaces for indentation."},
            BOTH,
        ),
        ({"web/CLAUDE.md": f"- {TAX}\n", "api/CLAUDE.md": f"- {TAX}\n"}, []),
        ({"AGENTS.md": f"- {TAX}\n- {TAX} Log each difference for finance.\n"}, ["AGENTS.md:1"]),
        ({"AGENTS.md": f"- {TAX}\n", ".cursorrules": f"- {TAX[7:]}\n"}, [".cursorrules:1"]),
        (dict.fromkeys(("AGENTS.md", ".cursorrules"), f"- {TAX}\n- A.\n- B.\n- C.\n"), []),
        ({"CLAUDE.md": f"- {TAX}\n", ".github/copilot-instructions.md": f"- {TAX}\n"}, []),
        ({"AGENTS.md": f"- {EXPIRY} 10 minutes.\n- {EXPIRY} 45 minutes."}, BOTH),
        ({"AGENTS.md": f"# Web app\n- {EXPIRY} 10 minutes.\n# iOS app\n- {EXPIRY} 2 days."}, []),
        (
            {"AGENTS.md": f"## Auth\n- {EXPIRY} 10 minutes.\n## Login\n- {EXPIRY} 45 minutes."},
            ["AGENTS.md:2", "AGENTS.md:4"],
        ),
        ({"AGENTS.md": f"- ~~{EXPIRY} 10 minutes.~~\n- {EXPIRY} 45 minutes."}, []),
        ({"AGENTS.md": f"In the app:\n\n✅ {TAX}\n✅ A.\n\nIn the API:\n\n✅ {TAX}\n✅ B."}, []),
        (dict.fromkeys(("AGENTS.md", ".ruler/AGENTS.md"), f"- {TAX}\n"), []),
        (dict.fromkeys(("AGENTS.md", "templates/app/AGENTS.md"), f"- {TAX}\n"), []),
        ({"AGENTS.md": f"- {GUIDE}(https://a.test).\n- {GUIDE}(https://b.test)."}, []),
        ({"AGENTS.md": f"- {GUIDE}(https://a.test).\n" * 2}, ["AGENTS.md:2"]),
    ],
)
def test_a_repeat_is_offered_only_where_no_agent_would_lose_it(project, files, ids):
    for name, text in files.items():
        write(project / name, text)
    assert [each for each, _ in offered(project)] == ids


async def test_each_answer_is_previewed_journalled_and_undone_to_the_byte(project, curate):
    text = (
        f"# Rules\r\n\r\n* {GONE}\r\n* Run `make check`\r\n  first.  \r\n* Run `npm run e2e`.\r\n"
    )
    path = write(project / "CLAUDE.md", text)
    async with reviewing(project, only="tidy") as person:
        assert "1 of 3" in person.screen
        await person.press("x")
        assert f"- * {GONE}" in person.screen
        await person.press("enter", "e", "f7")
        await person.type("Run `make test` first.")
        await person.press("enter", "enter")
        assert (
            path.read_bytes()
            == b"# Rules\r\n\r\n* Run `make test` first.\r\n* Run `npm run e2e`.\r\n"
        )
        await person.press("t", "enter")
        assert person.app.return_code == 0
    assert "Nothing to tidy" in curate(project, "tidy").out
    assert GONE in curate(project, "audit", "--outcome", "tidied").out
    async with reviewing(project) as person:
        await person.press("u", "enter", "u", "enter", "u", "enter")
    assert path.read_bytes() == text.encode()


async def test_a_line_gives_way_to_its_doc_only_once_that_is_published(project, curate):
    path = write(project / "AGENTS.md", f"- {GONE}\n- Run `make check` first.\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("p")
        assert "stays until" in person.words
        await person.press("enter")
    assert path.read_text().startswith(f"- {GONE}\n")
    curate(project, "publish", "agents")
    async with reviewing(project, only="tidy") as person:
        assert "It repeats" in person.screen
        await person.press("x", "enter", "p", "enter")
    assert path.read_text().count(GONE) == path.read_text().count("`make check`") == 1
    assert path.read_text().lstrip().startswith("<!-- curate:begin")
    assert curate(project, "publish", "--check").status == 0


async def test_a_published_note_leaves_claudes_memory_and_no_word_enters_the_project(
    project, curate
):
    folder = own_memory(project)
    write(folder / "payouts.md", f"---\ntype: feedback\n---\n{GOOD[0]}.\n\n**Why:** {GOOD[1]}\n")
    lines = "- [Payouts](payouts.md) — Zoe's rule\n- [Zoe's bees](bees.md)\n"
    index = write(folder / "MEMORY.md", lines)
    promote(project, GOOD[0])
    assert [why for _, why in offered(project)] == ["It points to bees.md, which is not there."]
    curate(project, "publish", "agents")
    assert "bees" not in curate(project, "check").out
    async with reviewing(project, only="tidy") as person:
        assert "Its rule is published as LES-001" in person.screen
        await person.press("x", "enter", "x", "enter")
    assert (index.read_text(), frontmatter(project, "LES-001")["status"]) == ("", "active")
    assert "tidied" in journal_text(project)
    (project / git(project, "check-ignore", ".devt/state/curation-summary.md").strip()).unlink()
    assert not [
        name for name, data in tree(project).items() if b"Zoe" in data or b"/.claude" in data
    ]
    async with reviewing(project) as person:
        await person.press("u", "enter", "u", "enter")
    assert index.read_text() == lines


def test_in_a_long_history_only_a_file_that_git_once_had_is_gone(project, monkeypatch):
    monkeypatch.setattr("curator_tui.project.git._FEW_COMMITS", 1)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2026-09-01T12:00:00Z")
    write(project / "AGENTS.md", f"- {GONE}\n- Read `scripts/step.py`.")
    seed = write(project / "scripts/seed.py", "")
    commit_all(project)
    seed.unlink()
    commit_all(project)
    assert offered(project) == [
        ("AGENTS.md:1", "It names scripts/seed.py, which git last had on 2026-09-01.")
    ]


def test_a_line_past_what_claude_reads_is_offered(project):
    index = write(own_memory(project) / "MEMORY.md", "- One.\n" + "\n" * 199 + "- Two.\n")
    assert offered(project) == [(f"{index}:201", "It lies past the 200 lines that Claude reads.")]


def test_no_link_in_the_project_leads_a_write_into_claudes_memory(project, curate):
    index = write(own_memory(project) / "MEMORY.md", "- One.\n")
    (project / "AGENTS.md").symlink_to(index)
    suggest(project, GOOD)
    promote(project, GOOD[0])
    assert (curate(project, "publish", "agents").status, index.read_text()) == (1, "- One.\n")


async def test_a_file_that_changed_meanwhile_loses_nothing(project):
    path = write(project / "AGENTS.md", f"- {GONE}\n- Run `make check` first.\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("x", "enter")
        write(path, f"- Mine.\n{path.read_text()}")
        await person.press("x")
        assert "has changed since" in person.words
        await person.press("u")
        assert "would lose that change" in person.words


async def test_turning_a_line_into_a_published_doc_is_undone_to_the_byte(project, curate):
    suggest(project, GOOD)
    promote(project, GOOD[0])
    path = write(project / "AGENTS.md", f"- {GONE}\n- Run `make check` first.\n")
    curate(project, "publish", "agents")
    before = path.read_bytes()
    async with reviewing(project, only="tidy") as person:
        await person.press("p", "enter")
        assert path.read_bytes() != before
        await person.press("u", "enter")
    assert path.read_bytes() == before


def test_a_line_for_the_whole_project_does_not_repeat_a_scoped_doc(project, curate):
    suggest(project, (f"In `scripts/`, a{TAX[1:-1]}", "Totals were off by a cent."))
    promote(project, "Totals")
    write(project / "AGENTS.md", f"- {TAX}\n")
    curate(project, "publish", "agents")
    assert (frontmatter(project, "ADR-001")["affects_paths"], offered(project)) == (
        ["scripts/**"],
        [],
    )


@pytest.mark.parametrize(
    ("files", "key", "cause"),
    [
        ({"CLAUDE.md": f"@AGENTS.md\n\n- {TAX}\n", "AGENTS.md": f"- {TAX}\n"}, "x", "has changed"),
        (
            {"CLAUDE.md": f"Never:\n- Skip CI.\n\n{GONE}\n\n- Write tests.\n"},
            "x",
            "read differently",
        ),
        ({"CLAUDE.local.md": f"- {GONE}\n"}, "p", "is yours alone"),
        ({"CLAUDE.md": f"- {GONE}\n", ".gitignore": "CLAUDE.md\n"}, "p", "is yours alone"),
        ({"CLAUDE.md": f"- {GONE} {TAX} {TAX} {TAX}\n"}, "p", "shorten it with e first"),
        ({"CLAUDE.md": f"- {GONE} See @Makefile.\n"}, "x", "agents load Makefile through"),
        (
            {".cursor/rules/a.mdc": f"---\ndescription: Seeds\n---\n- {GONE}\n"},
            "p",
            "only at times",
        ),
    ],
)
async def test_an_answer_that_would_lose_reverse_or_leak_a_rule_is_refused(
    project, files, key, cause
):
    for name, text in files.items():
        write(project / name, text)
    async with reviewing(project, only="tidy") as person:
        write(project / "AGENTS.md", "Nothing.\n")
        await person.press(key)
        assert cause in person.words


async def test_turning_a_numbered_line_into_a_doc_says_that_it_may_be_a_step(project, curate):
    write(project / "AGENTS.md", f"1. Stop the worker.\n2. {GONE}\n")
    curate(project, "publish", "agents")
    async with reviewing(project, only="tidy") as person:
        await person.press("p")
        assert "one step of several" in person.words


def test_a_file_that_git_once_had_is_offered_though_its_folder_went_too(project):
    write(project / "tools/seed.py", "")
    write(project / "AGENTS.md", "- Run `tools/seed.py` before the tests.\n")
    commit_all(project)
    git(project, "rm", "-q", "tools/seed.py")
    commit_all(project)
    [(_, evidence)] = offered(project)
    assert evidence.startswith("It names tools/seed.py, which git last had on ")


def test_a_step_that_a_published_doc_says_in_other_words_is_offered(project, curate):
    suggest(project, (TAX, "Totals were a cent off."))
    promote(project, "invoice tax")
    step = "1. Always round the invoice tax per line with `TaxTable`, or the ledger drifts."
    write(project / "AGENTS.md", f"{step}\n")
    assert offered(project) == []
    curate(project, "publish", "agents")
    [(line, evidence)] = offered(project)
    assert (line, evidence[:19]) == ("AGENTS.md:1", "It seems to repeat ")


def test_a_file_behind_a_link_into_uninstalled_packages_is_not_gone(project):
    write(project / "AGENTS.md", "- Read `scripts/shared/seed.py` first.\n")
    assert offered(project)
    (project / "scripts/shared").symlink_to("../node_modules/shared")
    assert offered(project) == []


@pytest.mark.parametrize(
    ("note", "before", "after"),
    [
        ("Always queue orders in Kafka, because it replays.", "was rejected in", "was rejected in"),
        ("We decided against Kafka for orders because it is overkill.", "", "is published as"),
    ],
)
def test_a_note_that_agrees_with_its_tombstone_stays_until_that_is_published(
    project, curate, note, before, after
):
    write(own_memory(project) / "MEMORY.md", f"- {note}\n")
    run = open_run(project)
    card = card_of(run, "Kafka")
    run.apply(decisions.reject(card, card.tombstone))
    assert [why for _, why in offered(project)] == [f"Its rule {before} REJ-001."] * bool(before)
    curate(project, "publish", "agents")
    assert [why for _, why in offered(project)] == [f"Its rule {after} REJ-001."]


@pytest.mark.parametrize(("included", "count"), [("../common.mk", 0), ("./a.make", 0), (".env", 1)])
def test_a_target_may_come_from_an_included_makefile(project, included, count):
    write(project / "Makefile", f"include {included}\ntest:\n\tpytest\n")
    write(project / "AGENTS.md", "- Run `make check` first.\n")
    assert len(offered(project)) == count


def test_only_a_folder_called_skills_is_left_alone(project):
    write(project / "softskills/AGENTS.md", "- Run `make check` first.\n")
    write(project / "AGENTS.md", "# Rules\n")
    assert [place for place, _ in offered(project)] == ["softskills/AGENTS.md:1"]


async def test_going_back_or_to_another_view_stays_in_tidy(project):
    write(project / "AGENTS.md", f"- {GONE}\n- Run `make check` first.\n")
    suggest(project, GOOD)
    async with reviewing(project, only="tidy") as person:
        await person.press("n", "3", "escape", "4", "1")
        assert "2 of 2" in person.screen
        await person.press("b", "left")
        assert (person.app.return_code, "1 of 2" in person.screen) == (None, True)


def redundant(root):
    found = stale_lines(Memory(open_project(root)))
    return [line.id for line, why in found if any(each.is_redundant for each in why)]


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ({"AGENTS.md": "- Never import ui from domain.\n- Never import domain from ui.\n"}, []),
        ({"AGENTS.md": "- Never run git clean -n here.\n- Never run git clean -f here.\n"}, []),
        ({"AGENTS.md": f"## Windows only\n\n- {TAX}\n\n## Tax\n\n- {TAX}\n"}, []),
        ({"AGENTS.md": "Never:\n- Run the seed script twice.\n\nRun the seed script twice."}, []),
        (dict.fromkeys(("CLAUDE.md", "CLAUDE.local.md"), f"- {TAX}\n"), ["CLAUDE.local.md:1"]),
        ({"AGENTS.md": TAX, "CLAUDE.md": TAX, "CLAUDE.local.md": "@AGENTS.md"}, []),
        ({"AGENTS.md": TAX, "CLAUDE.md": f"<!-- @AGENTS.md -->\n\n{TAX}"}, []),
        ({"AGENTS.md": TAX, ".claude/CLAUDE.md": f"@AGENTS.md\n\n{TAX}"}, []),
        (
            {"AGENTS.md": TAX, ".claude/CLAUDE.md": f"@../AGENTS.md\n\n{TAX}"},
            [".claude/CLAUDE.md:3"],
        ),
    ],
)
def test_removal_is_recommended_only_where_the_team_keeps_the_very_rule(project, files, ids):
    for name, text in files.items():
        write(project / name, text)
    assert redundant(project) == ids


@pytest.mark.parametrize(
    ("ending", "filler", "count"),
    [(", because they leak", 0, 1), (" in production", 0, 0), (", because they leak", 40_000, 0)],
)
def test_a_doc_replaces_a_line_only_if_it_is_as_wide_and_is_read(
    project, curate, ending, filler, count
):
    rule = "Never log customer email addresses"
    suggest(project, (f"{rule}{ending}", ""))
    promote(project, rule)
    write(project / "AGENTS.md", f"- {rule}.\n\n```\n{'x' * filler}\n```\n")
    curate(project, "publish", "agents")
    assert len(redundant(project)) == count


def test_a_note_with_a_second_rule_is_not_recommended_for_removal(project, curate):
    write(project / "CLAUDE.md", "@tasks/lessons.md\n")
    write(project / "tasks/lessons.md", f"- {GOOD[0]}. {GOOD[1]} {TAX}\n")
    promote(project, GOOD[0])
    curate(project, "publish", "claude-md")
    [(_, evidence)] = offered(project)
    assert ("also says “Always round the invoice tax" in evidence, redundant(project)) == (True, [])


def test_a_rule_file_behind_a_link_is_tidied(project):
    write(project / "docs/rules.md", "- Run `make check` first.\n")
    (project / "AGENTS.md").symlink_to("docs/rules.md")
    assert len(offered(project)) == 1


def test_a_ban_is_heard_past_a_paragraph(project):
    write(project / "AGENTS.md", "## Don't\n\nThese caused outages.\n\n- Run `make check` twice.\n")
    assert offered(project) == []


async def test_a_line_takes_the_heading_that_confines_it_into_its_doc(project):
    write(project / "AGENTS.md", f"## Windows only\n\n- {GONE}\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("p", "enter")
    assert frontmatter(project, "ADR-001")["summary"] == f"Windows only: {GONE}"


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        (f"## When migrating\n\n- {TAX}\n\n## When deploying\n\n- {TAX}\n", []),
        (f"## For jobs\n\n- {EXPIRY} 30 minutes.\n\n## For views\n\n- {EXPIRY} 5 minutes.\n", []),
        ("Never edit the following files.\n\n- a.py\n\n" * 2, []),
        (f"**Windows only**\n\n- {TAX}\n\n**Tax**\n\n- {TAX}\n", []),
        (f"## Web\n\n- {TAX}\n\n## API\n\n- {TAX}\n", ["AGENTS.md:3, which stands under “Web”."]),
        (f"- {TAX} Skip this for quotes.\n- {TAX}\n", ["AGENTS.md:1, which goes on to say more."]),
    ],
)
def test_a_repeat_that_may_hold_elsewhere_is_not_recommended_for_removal(project, text, evidence):
    write(project / "AGENTS.md", text)
    assert [why.removeprefix("It repeats ") for _, why in offered(project)] == evidence
    assert redundant(project) == []


def test_a_copy_past_codexs_limit_covers_nothing(project):
    write(project / "AGENTS.md", f"```\n{'x' * 40_000}\n```\n\n- {TAX}\n")
    write(project / "api/AGENTS.md", f"- {TAX}\n")
    [(_, evidence)] = offered(project)
    assert ("Codex may not read" in evidence, redundant(project)) == (True, [])


@pytest.mark.parametrize("change", ["", "ignored", "reworded"])
def test_a_doc_covers_a_line_only_as_the_team_gets_it(project, curate, change):
    suggest(project, (TAX, "Totals were a cent off."))
    promote(project, "invoice tax")
    write(project / "CLAUDE.md", f"- {TAX}\n")
    curate(project, "publish", "claude-rules")
    if change == "ignored":
        write(project / ".gitignore", ".claude/\n")
    elif change == "reworded":
        replace_in(next(project.glob(".claude/rules/**/*.md")), "per line", "per invoice")
    assert (len(offered(project)), len(redundant(project))) == (1, 0 if change else 1)


@pytest.mark.parametrize("more", ["Use `Decimal` for amounts.", "The `RateStore` has no bound."])
def test_a_note_that_lists_more_than_its_rule_is_not_recommended_for_removal(project, curate, more):
    write(project / "CLAUDE.md", "@tasks/lessons.md\n")
    note = f"## 2026-03-02: Tax\n- **Rule**: {TAX}\n- **Also**: {more}\n"
    write(project / "tasks/lessons.md", note)
    promote(project, "invoice tax")
    curate(project, "publish", "claude-md")
    [(place, evidence)] = offered(project)
    assert (place, redundant(project)) == ("tasks/lessons.md:1", [])
    assert evidence.endswith(f"{more}”.")


@pytest.mark.parametrize(
    "text", [f"> [!NOTE]\n> - {GONE}\n> - Lint.\n", f"Step | How\n--- | ---\nSeed | {GONE}\n"]
)
def test_a_callout_or_a_table_is_not_offered_as_one_line(project, text):
    write(project / "AGENTS.md", text)
    assert offered(project) == []


def test_a_nested_line_is_offered_beside_its_doc_but_not_for_removal(project, curate):
    suggest(project, (TAX, "Totals were a cent off."))
    promote(project, "invoice tax")
    write(project / "AGENTS.md", f"- Billing\n  1. {TAX}\n")
    curate(project, "publish", "agents")
    [(line, evidence)] = offered(project)
    assert (line, evidence[:18], redundant(project)) == ("AGENTS.md:2", "It seems to repeat", [])


def test_a_scoped_line_repeats_a_doc_that_names_the_same_scope(project, curate):
    suggest(project, (f"In `scripts/`, a{TAX[1:-1]}", "Totals were off by a cent."))
    promote(project, "Totals")
    write(project / ".cursor/rules/a.mdc", f"---\nglobs: scripts/**\n---\n- {TAX}\n")
    curate(project, "publish", "cursor")
    assert redundant(project) == [".cursor/rules/a.mdc:4"]


@pytest.mark.parametrize(
    ("holders", "other", "gap"),
    [
        (["CLAUDE.md"], "README.md", ""),
        (["CLAUDE.md", "AGENTS.md"], "README.md", ""),
        (["CLAUDE.md"], "AGENTS.md", "Codex may never load CLAUDE.md."),
        (["web/CLAUDE.md"], "CLAUDE.md", "web/CLAUDE.md holds only for web/**."),
    ],
)
async def test_a_line_covers_a_note_only_if_it_reaches_every_agent(root, holders, other, gap):
    rule = "Never retry a payout without its idempotency key."
    write(root / other, "- Be brief.\n")
    for name in holders:
        write(root / name, f"- {rule}\n")
    write(root / "tasks/lessons.md", f"- {rule}\n")
    async with reviewing(root) as person:
        await person.press("p")
        assert gap in person.words
        assert ("recommended" in person.words) is not bool(gap)
        await person.press("a")
        assert "record it" in person.words


@pytest.mark.parametrize("mark", ["●", "1)"])
async def test_an_edited_line_keeps_whatever_mark_it_had(project, mark):
    path = write(project / "CLAUDE.md", f"{mark} {GONE}\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("e", "f7")
        await person.type("Run `make test` first.")
        await person.press("enter", "enter")
    assert path.read_text() == f"{mark} Run `make test` first.\n"


def test_a_note_keeps_its_place_while_its_published_line_lacks_its_link(project, curate):
    write(own_memory(project) / "MEMORY.md", f"- {GUIDE}(https://a.test), because it changes.\n")
    promote(project, "style guide")
    curate(project, "publish", "agents")
    [(_, [concern])] = stale_lines(Memory(open_project(project)))
    assert (concern.text.endswith("but the note has a link too."), concern.is_redundant) == (
        True,
        False,
    )


def test_an_index_line_may_point_into_the_project(project):
    write(own_memory(project) / "MEMORY.md", "- [Queue](docs/queue.md) — read it first\n")
    assert offered(project)
    write(project / "docs/queue.md", "")
    assert offered(project) == []


@pytest.mark.parametrize(
    ("name", "file"),
    [("setup.cfg", "setup.cfg"), ("old/", "old/tax.py"), ("src/.old/tax", "src/.old/tax/vat.py")],
)
def test_a_bare_name_or_a_folder_is_gone_only_if_git_once_had_it(project, name, file):
    write(project / "AGENTS.md", f"- Look in `{name}` before any change.\n")
    assert offered(project) == []
    write(project / file, "")
    commit_all(project)
    git(project, "rm", "-q", file)
    commit_all(project)
    [(_, evidence)] = offered(project)
    assert re.fullmatch(rf"It names {name}/?, which git last had on [\d-]+\.", evidence)


@pytest.mark.parametrize(
    ("verb", "count"),
    [("Use", 1), ("Never use", 0), ("Ask about", 0), ("Use files. No budget is left to keep", 0)],
)
def test_a_line_that_asks_for_a_rejected_idea_is_offered(project, verb, count):
    suggest(project, ("We decided against MongoDB for events, because it lost writes", ""))
    run = open_run(project)
    card = card_of(run, "MongoDB")
    run.apply(decisions.reject(card, card.tombstone))
    write(project / "AGENTS.md", f"- {verb} MongoDB for the audit trail.\n")
    evidence = "It asks for what REJ-001 rejects: it proposes “mongodb”."
    assert offered(project) == [("AGENTS.md:1", evidence)] * count


@pytest.mark.parametrize("line", ["@scripts/old.md", "See @scripts/old.md for the steps."])
def test_an_import_of_a_file_that_is_gone_is_offered(project, line):
    write(project / "scripts/guide.md", "Be brief.\n")
    above = "@scripts/guide.md\n" if line.startswith("@") else "\n"
    write(project / "CLAUDE.md", f"{above}{line}\n")
    assert offered(project) == [("CLAUDE.md:2", "It names scripts/old.md, which is not there.")]


async def test_a_paragraph_with_one_stale_sentence_is_better_edited_than_removed(project):
    write(project / "CLAUDE.md", f"Use tabs in all files.\n{GONE}\nAlways sign your commits.\n")
    async with reviewing(project, only="tidy") as person:
        marker, keys = re.search(r"(.*)▾ recommended.*\n(.*)", person.screen).groups()
        assert keys[len(marker) :].startswith(" e  Edit")
        await person.press("x")
        assert "Its 3 sentences all go" in person.words


async def test_a_note_that_names_more_than_its_line_is_not_recommended_as_covered(root):
    rule = "Always store money as integer cents in the ledger, never as floats"
    write(root / "AGENTS.md", f"- {rule}.\n")
    write(root / "tasks/lessons.md", f"- {rule}, and call `round_half_even`.\n")
    async with reviewing(root) as person:
        await person.press("p")
        assert "the note's rule has other words" in person.words
        assert "recommended" not in person.words


@pytest.mark.parametrize("name", ["tasks/lessons.md", ".claude/agent-memory/payer/MEMORY.md"])
async def test_a_published_note_of_several_lines_goes_whole_and_leaves_nothing_to_ask(
    project, curate, name
):
    write(project / "CLAUDE.md", "@tasks/lessons.md\n" * name.startswith("tasks") + "Be brief.\n")
    rest = f"## 2026-03-03 - A cent off\n\n**Action:** {TAX}\n"
    path = write(project / name, f"# Lessons\n\n{ENTRY}\n{rest}")
    promote(project, GOOD[0])
    curate(project, "publish", "claude-md")
    assert offered(project) == [(f"{name}:3", "Its rule is published as LES-001.")]
    async with reviewing(project, only="tidy") as person:
        assert "Edit" not in person.screen
        await person.press("x", "enter")
    assert path.read_text() == f"# Lessons\n\n{rest}"
    assert [each.lead.title for each in open_run(project).queue] == ["2026-03-03 - A cent off"]


@pytest.mark.parametrize(
    "text",
    [
        ENTRY.replace("\n\n", "\n\n- [Tax](tax.md)\n\n", 1),
        f"## Payouts\n\n{GOOD[0]}.\n\n- The bank closes at noon on Fridays.\n",
        f"2026-03-02: {GOOD[0]}.\n2026-03-09: The bank closes at noon on Fridays.\n",
        f"**Staging only:**\n\n{GOOD[0]}.\n\n- The bank closes at noon on Fridays.\n",
        f"**Staging only**\n\n{GOOD[0]}.\n\n- The bank closes at noon on Fridays.\n",
        f"## Staging only\n\n{GOOD[0]}.\n\n### Bank\n\n- It closes at noon on Fridays.\n",
    ],
)
def test_a_published_note_stays_if_another_would_go_with_it_or_lose_its_heading(
    project, curate, text
):
    write(own_memory(project) / "tax.md", f"---\ntype: feedback\n---\n{TAX}\n")
    write(own_memory(project) / "MEMORY.md", text)
    promote(project, GOOD[0])
    curate(project, "publish", "agents")
    assert offered(project) == []


@pytest.mark.parametrize(
    "more",
    [
        "**Why:** It paid twice.\n\n> The sandbox is exempt.",
        "```\n# Not against production\npay()\n```",
        "Large ones need a second approver.",
    ],
)
def test_a_note_with_code_or_a_further_paragraph_is_not_recommended_for_removal(
    project, curate, more
):
    write(own_memory(project) / "MEMORY.md", f"## Lesson 1: Payouts\n\n{GOOD[0]}.\n\n{more}\n")
    promote(project, GOOD[0])
    curate(project, "publish", "agents")
    assert (len(offered(project)), redundant(project)) == (1, [])


def test_the_published_block_never_goes_with_a_note_that_surrounds_it(project, curate):
    write(project / ".curator.toml", 'sources = ["CLAUDE.md"]\n')
    block = "<!-- curate:begin -->\n<!-- curate:end -->"
    text = f"## Lesson 1: Payouts\n\n**Rule:** {GOOD[0]}.\n\n{block}\n\n**Why:** {GOOD[1]}\n"
    write(project / "CLAUDE.md", text)
    promote(project, GOOD[0])
    curate(project, "publish", "claude-md")
    assert "CLAUDE.md:1" not in dict(offered(project))


def test_what_is_gone_is_still_found_within_a_decided_note(project, curate):
    write(project / "CLAUDE.md", "@tasks/lessons.md\n")
    note = (
        "## Lesson 1: Seeds\n\n**Why:** It was not loaded.\n\n**Rule:** Always run `make seed`.\n"
    )
    write(project / "tasks/lessons.md", note)
    promote(project, "make seed")
    curate(project, "publish", "claude-md")
    assert [place for place, _ in offered(project)] == ["tasks/lessons.md:1", "tasks/lessons.md:5"]


@pytest.mark.parametrize(
    ("note", "doubt"),
    [
        (
            f"- {GOOD[0]}. {GOOD[1]} The sandbox bank is the one place where it is safe.",
            "also says",
        ),
        (f"## Large payouts need a second approver\n\n**Rule:** {GOOD[0]}. {GOOD[1]}", "also says"),
        (f"1. {GOOD[0]}.\n2. Then tell the bank.", "one step of several"),
        (f"- In `scripts/`, n{GOOD[0][1:]}.", "only for scripts/**"),
    ],
)
def test_removal_is_not_recommended_if_more_than_the_published_rule_would_go(
    project, curate, note, doubt
):
    write(own_memory(project) / "MEMORY.md", f"{note}\n")
    promote(project, "idempotency")
    curate(project, "publish", "agents")
    [(_, evidence)] = offered(project)
    assert (doubt in evidence, redundant(project)) == (True, [])


def test_an_index_line_with_facts_of_its_own_is_not_recommended_for_removal(project, curate):
    write(own_memory(project) / "pay.md", f"---\ntype: feedback\n---\n{GOOD[0]}.\n")
    write(own_memory(project) / "MEMORY.md", "- [Pay](pay.md) — Redis port 6380, admin dashboard\n")
    promote(project, GOOD[0])
    curate(project, "publish", "agents")
    [(_, evidence)] = offered(project)
    assert (evidence.endswith("says more than its file."), redundant(project)) == (True, [])


def test_the_note_of_a_retired_rule_is_offered_while_agents_load_it(project):
    write(project / "CLAUDE.md", "@tasks/lessons.md\n")
    write(project / "tasks/lessons.md", f"- {GOOD[0]}.\n")
    promote(project, GOOD[0])
    run = open_run(project)
    [doc] = run.memory.local_docs
    run.apply(doc_decisions.retract(run.memory, doc))
    assert offered(project) == [("tasks/lessons.md:1", f"Its rule was retired with {doc.id}.")]
    assert redundant(project) == []


async def test_a_skip_notices_that_the_file_has_changed(project):
    index = write(own_memory(project) / "MEMORY.md", "- [Pay](pay.md)\n- [Tax](tax.md)\n")
    async with reviewing(project, only="tidy") as person:
        write(index, "- [Pay](pay.md)\n- [Bees](bees.md) — new\n")
        await person.press("n")
        assert "It points to bees.md" in person.words


def test_a_file_of_a_submodule_that_is_not_checked_out_is_not_gone(project):
    (project / "lib").mkdir()
    git(project, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    write(project / "AGENTS.md", f"- Read `lib/src/a.py` first.\n- {GONE}\n")
    assert [each for each, _ in offered(project)] == ["AGENTS.md:2"]


def test_a_tombstone_that_devt_made_counts_against_a_line(ledgerly):
    write(ledgerly / "AGENTS.md", "- Always use GraphQL for new endpoints.\n")
    [(_, evidence)] = offered(ledgerly)
    assert "REJ-002 rejects" in evidence


async def test_a_note_can_become_a_doc_beside_a_line_that_some_agent_lacks(root):
    write(root / "AGENTS.md", "- Be brief.\n")
    write(root / "CLAUDE.md", f"- {TAX}\n")
    write(root / "tasks/lessons.md", f"- {TAX}\n")
    async with reviewing(root) as person:
        await person.press("p")
        await person.press("o")
        assert "as an active rule?" in person.words


CENTS = "- Store money as integer cents, never as floats.\n"
WHOLE_CENTS = "- Keep all prices in whole cents, and only convert to dollars for display.\n"


async def test_a_rule_in_other_words_replaces_its_line_and_is_loaded_once(root, curate):
    rules = write(root / "AGENTS.md", CENTS)
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m")
        assert "recommended" not in person.words
        await person.press("o")
        assert "AGENTS.md:1 stays in force until you remove it" in person.words
        await person.press("enter")
    write(rules, "- Be brief.\n" + CENTS)
    early = "LES-001 was approved in its place, but is not yet published for Codex."
    assert offered(root) == [("AGENTS.md:2", early)]
    curate(root, "publish", "agents")
    memory = Memory(open_project(root))
    lost = "but its published line lacks “Store, money, integer, never, floats”"
    assert offered(root) == [("AGENTS.md:2", f"LES-001 was approved in its place, {lost}.")]
    open_run(root).apply(doc_decisions.retract(memory, memory.local_docs[0]))
    assert offered(root) == []


@pytest.mark.parametrize("keys", ["m n p enter", "r enter"])
async def test_a_later_answer_takes_back_a_replace(root, keys):
    write(root / "AGENTS.md", CENTS)
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o", "escape", *keys.split())
    assert (len(open_run(root).memory.local_docs), offered(root)) == (1, [])


async def test_a_replaced_line_in_the_docs_own_words_can_simply_go(root, curate):
    write(root / "AGENTS.md", f"- {TAX}\n")
    write(root / "tasks/lessons.md", f"- {TAX}\n")
    async with reviewing(root) as person:
        await person.press("p", "o", "enter")
    curate(root, "publish", "agents")
    [(_, [why])] = stale_lines(Memory(open_project(root)))
    assert why.is_redundant


async def test_a_replace_spares_the_same_line_under_another_heading(root):
    write(root / "AGENTS.md", f"## Shop\n{CENTS}\n## Payroll\n{CENTS}")
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o")
        assert "Payroll" in person.words
        await person.press("enter", "enter")
    assert sum("in its place" in evidence for _, evidence in offered(root)) == 1


def test_counting_a_note_as_covered_names_an_agent_that_lacks_the_line(root):
    write(root / "CLAUDE.md", "- Be brief.\n")
    write(root / ".cursor/rules/money.mdc", f"---\nalwaysApply: true\n---\n{CENTS}")
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    card = card_of(open_run(root), "prices")
    said = decisions.merge(card, card.matches[0].doc).consequences
    assert said[-1] == "Claude Code may never load .cursor/rules/money.mdc."


def test_a_conflict_with_a_line_stays_kept_when_the_line_moves(root):
    def concerns(memory):
        return [each.key for found in stale_docs(memory, memory.matcher).values() for each in found]

    write(root / "tasks/lessons.md", "- Always keep the rider sessions for 7 days.\n")
    promote(root, "rider")
    rules = write(root / "AGENTS.md", "- Always keep the rider sessions for 2 days.\n")
    run = open_run(root)
    [key] = concerns(run.memory)
    run.apply(doc_decisions.confirm(run.memory, run.memory.local_docs[0], [key]))
    write(rules, "- Be brief.\n" + rules.read_text())
    assert concerns(open_run(root).memory) == []


def test_retracting_names_a_hand_written_copy_that_stays(root):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    write(root / "CLAUDE.md", f"- Be brief.\n- {GOOD[0]}.\n")
    memory = Memory(open_project(root))
    said = doc_decisions.retract(memory, memory.local_docs[0]).consequences
    assert said[1:] == (
        "CLAUDE.md:2 seems to say the same, and stays in force until you remove it.",
    )


def test_editing_a_published_doc_says_that_its_line_is_behind(root, curate):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    curate(root, "publish", "agents")
    memory = Memory(open_project(root))
    [published] = memory.local_docs
    for change, is_behind in (({"domain": "banks"}, False), ({"summary": "Pay once."}, True)):
        plan = doc_decisions.edit(memory, published, replace(as_draft(published), **change))
        assert ("until you publish again" in " ".join(plan.consequences)) == is_behind


async def test_a_removal_is_on_screen_below_long_lines(project):
    long = "- " + "Keep every answer to the point, whoever asks. " * 14 + "\n"
    write(project / "AGENTS.md", "".join(long.replace("Keep", w) for w in "ABC") + f"- {GONE}\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("x")
        assert f"- - {GONE}" in person.words


async def test_going_back_returns_to_the_skipped_line_when_a_new_one_has_come_up(project):
    write(project / "AGENTS.md", "- Be brief.\n- Run `make a`.\n- Run `make b`.\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("n")
        replace_in(project / "AGENTS.md", "Be brief.", GONE)
        await person.press("x", "enter")
        assert ("3 of 3" in person.words, "It names scripts/seed.py" in person.words) == (
            True,
            True,
        )
        await person.press("b")
        assert ("1 of 3" in person.words, "It names `make a`" in person.words) == (True, True)


def always(text):
    return f"---\nalwaysApply: true\n---\n{text}"


@pytest.mark.parametrize(
    ("stays", "goes", "doubt"),
    [
        (f"# Shop\n\n## Backend\n\n- {TAX}\n", f"- {TAX}\n", "which stands under “Backend”"),
        (f"These are for quotes.\n\n- {TAX}\n", f"- {TAX}\n", "under “These are for quotes.”"),
        (f"- {TAX}\n\nThe rules above are only for quotes.\n", f"- {TAX}\n", "“The rules above"),
        (f"{TAX}\n\nException: quotes.\n", f"- {TAX}\n", "goes on with “Exception: quotes.”"),
        (f"- {TAX}\n", f"{TAX}\n\nRefunds are exempt.\n", "“Refunds are exempt.” may depend"),
        (f"- {TAX}\n", f"- {TAX}\n- Then print the total.\n", "“Then print the total.” may depend"),
        (f"- {TAX}\n", f"{TAX}\n\n```py\ntax(line)\n```\n", "“tax(line)” may depend"),
    ],
)
def test_what_stands_around_either_copy_keeps_removal_from_being_recommended(
    project, stays, goes, doubt
):
    write(project / "AGENTS.md", stays)
    write(project / ".cursor/rules/main.mdc", always(goes))
    [(_, evidence)] = offered(project)
    assert doubt in evidence
    assert redundant(project) == []


def test_a_copy_under_the_same_heading_of_another_file_can_go(project):
    write(project / "AGENTS.md", f"# Shop\n\n## 2. Billing\n\n- {TAX}\n")
    write(project / ".cursor/rules/main.mdc", always(f"## Billing\n\n- {TAX}\n- {GOOD[0]}.\n"))
    assert len(redundant(project)) == 1


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"1. Add the lines.\n2. {TAX}\n", "one step of several"),
        (f"Everything here is for quotes only.\n\n## Tax\n\n- {TAX}\n", "for quotes only"),
    ],
)
def test_a_doc_does_not_make_a_step_or_a_limited_line_redundant(project, curate, text, doubt):
    suggest(project, (TAX, "Totals were a cent off."))
    promote(project, "invoice tax")
    write(project / "AGENTS.md", text)
    curate(project, "publish", "agents")
    [(_, evidence)] = offered(project)
    assert (doubt in evidence, redundant(project)) == (True, [])


@pytest.mark.parametrize(("own", "count"), [(8, 4), (1, 0)])
def test_a_file_mirrors_another_only_if_most_of_it_is_the_same(project, own, count):
    def rules(verb, things):
        return "".join(f"- Always {verb} the {each} table before a release.\n" for each in things)

    shared = rules("vacuum", ["orders", "riders", "docks", "fares"])
    things = ["tax", "audit", "trip", "bike", "zone", "pass", "user", "role"][:own]
    write(project / "AGENTS.md", shared + rules("index", things))
    write(project / ".cursor/rules/main.mdc", always(shared + rules("export", things)))
    assert len(redundant(project)) == count


async def test_a_line_becomes_a_doc_once_and_its_heading_is_pointed_out(project):
    write(project / "AGENTS.md", f"## Backend\n\n- {TAX}\n")
    write(project / ".cursor/rules/main.mdc", always(f"## Backend\n\n- {TAX}\n"))
    async with reviewing(project, only="tidy") as person:
        await person.press("p")
        assert "The doc does not say “Backend”" in person.words
        await person.press("enter")
        await person.press("p")
        assert "ADR-001 says this already" in person.words


def test_an_introduction_or_a_next_rule_that_limits_nothing_is_no_tie(project, curate):
    suggest(project, (TAX, "Totals were a cent off."))
    promote(project, "invoice tax")
    opening = "This file is the only guide. Follow these rules unless told otherwise."
    write(project / "AGENTS.md", f"{opening}\n\n- {TAX}\n- Use named exports only.\n")
    curate(project, "publish", "agents")
    assert len(redundant(project)) == 1


@pytest.mark.parametrize(
    ("rule", "is_offered"),
    [
        ("Run `billing/seed.py` before the tests.", False),
        ("Run `seed.py` before the tests.", False),
        ("Keep the tax code in `billing/`.", False),
        ("Run `make invoices` and `npm run e2e` first.", False),
        (GONE, True),
    ],
)
def test_what_a_sparse_checkout_leaves_out_is_not_gone(project, rule, is_offered):
    write(project / "billing/seed.py", "")
    write(project / "billing/Makefile", "invoices:\n")
    write(project / "billing/package.json", '{"scripts": {"e2e": "playwright test"}}')
    write(project / "AGENTS.md", f"- {rule}\n")
    commit_all(project)
    git(project, "sparse-checkout", "set", "scripts")
    assert bool(offered(project)) is is_offered


async def test_the_waiting_notes_are_no_part_of_its_record(project, curate):
    write(project / "AGENTS.md", f"- {GONE}\n")
    suggest(project, GOOD)
    async with reviewing(project, only="tidy") as person:
        await person.press("x", "enter")
    audit = curate(project, "audit").out
    assert ("AGENTS.md:1 removed" in audit, "not reviewed" in audit) == (True, False)


async def test_a_personal_line_is_reworded_without_a_word_in_the_journal(project):
    path = write(project / "CLAUDE.local.md", f"- {GONE}\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("e", "enter")
        assert "nothing was changed" in person.words
        await person.type(" Ask Zoe.")
        await person.press("enter", "enter")
    assert path.read_text() == f"- {GONE} Ask Zoe.\n"
    assert not re.search("Zoe|seed", journal_text(project))


def test_a_line_that_turns_an_idea_down_becomes_no_tombstone(project):
    write(project / "AGENTS.md", "- Rejected: seeding with `scripts/build.py` from `make seed`.\n")
    run = open_run(project, is_tidying=True)
    run.apply(tidying.into_doc(run, run.memory.rules[0], ()))
    assert [each.id for each in run.memory.local_docs] == ["ADR-001"]


def test_two_bans_do_not_contradict_each_other(project):
    bans = (f"- Never expose port {port} publicly.\n" for port in (5432, 6379))
    write(project / "AGENTS.md", "".join(bans))
    assert offered(project) == []


def test_lines_in_another_language_are_not_called_contradictory(project):
    parts = (("Frontend", "npm"), ("Backend", "pnpm"))
    text = "".join(f"## {at}\n- Nutze {x} für die Installation der Pakete.\n" for at, x in parts)
    write(project / "AGENTS.md", text)
    assert offered(project) == []


def removed_on_a_later_day(project, monkeypatch, *command):
    for day, step in (("2026-09-01", ("add", "-A")), ("2099-09-08", command)):
        for whose in ("AUTHOR", "COMMITTER"):
            monkeypatch.setenv(f"GIT_{whose}_DATE", f"{day}T12:00:00Z")
        git(project, *step)
        commit_all(project)


@pytest.mark.parametrize("name", ["api/tools/seed.py", "tools/seed.py", "seed.py"])
def test_a_renamed_file_is_known_by_the_end_of_its_path(project, monkeypatch, name):
    write(project / "AGENTS.md", f"- Run `{name}` before the tests.\n")
    write(project / "api/tools/seed.py", "print('seeded')\n")
    removed_on_a_later_day(project, monkeypatch, "mv", "api/tools/seed.py", "api/fill.py")
    evidence = f"It names {name}, which became api/fill.py on 2099-09-08."
    assert offered(project) == [("AGENTS.md:1", evidence)]


def test_a_rename_is_told_before_it_is_committed(project):
    write(project / "AGENTS.md", f"- {GONE}\n")
    write(project / "scripts/seed.py", "print('seeded')\n")
    commit_all(project)
    git(project, "mv", "scripts/seed.py", "scripts/fill.py")
    [(_, evidence)] = offered(project)
    assert evidence.startswith("It names scripts/seed.py, which became scripts/fill.py on ")


def test_a_dependencys_file_is_not_the_one_that_a_line_names(project, monkeypatch):
    write(project / "AGENTS.md", "- Read `setup.js` before any change.\n")
    write(project / "node_modules/feed/setup.js", "")
    removed_on_a_later_day(project, monkeypatch, "rm", "-qr", "node_modules")
    assert offered(project) == []


def test_a_doc_whose_rule_names_a_file_that_is_gone_is_offered_until_it_is_kept(
    project, monkeypatch, curate
):
    write(project / "scripts/money.py", "CENT = 1\n")
    suggest(project, ("Always format sums through `scripts/money.py`", GOOD[1]))
    promote(project, "format sums")
    assert "money.py" not in curate(project, "check").out
    removed_on_a_later_day(project, monkeypatch, "mv", "scripts/money.py", "scripts/sums.py")
    evidence = "It names scripts/money.py, which became scripts/sums.py on 2099-09-08."
    assert evidence in " ".join(curate(project, "check").out.split())
    run = open_run(project)
    [(path, [concern])] = stale_docs(run.memory, run.memory.matcher).items()
    assert concern.text == evidence
    run.apply(doc_decisions.confirm(run.memory, run.memory.store.at(path), [concern.key]))
    assert stale_docs(run.memory, run.memory.matcher) == {}
    assert "money.py" not in curate(project, "check").out


@pytest.mark.parametrize(("file", "is_quoted"), [("AGENTS.md", True), ("CLAUDE.local.md", False)])
def test_the_summary_quotes_a_removed_line_unless_it_is_private(project, file, is_quoted):
    write(project / file, f"- {GONE}\n")
    write(project / "CLAUDE.md", "")
    run = open_run(project)
    [(line, concerns)] = stale_lines(run.memory)
    run.apply(tidying.remove(run.memory, line, concerns))
    summary = run.project.summary_path.read_text()
    assert f"{file}:1 removed" in summary
    assert ("before the tests" in summary) is is_quoted


def test_a_first_removal_has_git_ignore_the_index(project):
    write(project / "AGENTS.md", f"- {GONE}\n")
    commit_all(project)
    run = open_run(project)
    [(line, concerns)] = stale_lines(run.memory)
    run.apply(tidying.remove(run.memory, line, concerns))
    run.recorder.close()
    commit_all(project)
    assert run.project.index_path.exists()
    assert "index.db" not in git(project, "ls-files")


@pytest.mark.parametrize("line", ["Never commit `scripts/seed.py`.", "Example: `scripts/seed.py`."])
def test_a_line_that_does_without_its_file_stays(project, monkeypatch, line):
    write(project / "AGENTS.md", f"- {line}\n")
    write(project / "scripts/seed.py", "")
    removed_on_a_later_day(project, monkeypatch, "rm", "-q", "scripts/seed.py")
    assert offered(project) == []


def test_a_later_line_does_not_mean_a_removed_file_that_has_its_name(project, monkeypatch):
    write(project / "examples/config.yaml", "")
    removed_on_a_later_day(project, monkeypatch, "rm", "-qr", "examples")
    write(project / "AGENTS.md", "- The tool reads `config.yaml` from the home folder.\n")
    commit_all(project)
    assert offered(project) == []


def test_the_very_path_goes_before_a_later_one_that_ends_like_it(project, monkeypatch):
    write(project / "AGENTS.md", f"- {GONE}\n")
    write(project / "scripts/seed.py", "")
    write(project / "web/scripts/seed.py", "print('web')\n")
    removed_on_a_later_day(project, monkeypatch, "mv", "scripts/seed.py", "scripts/.gitkeep")
    git(project, "mv", "web/scripts/seed.py", "web/fill.py")
    evidence = "It names scripts/seed.py, which git last had on 2099-09-08."
    assert offered(project) == [("AGENTS.md:1", evidence)]


def test_a_file_that_a_merge_took_away_is_gone(project):
    write(project / "AGENTS.md", "- Look in `setup.cfg` before any change.\n")
    write(project / "setup.cfg", "")
    commit_all(project)
    git(project, "checkout", "-qb", "side")
    write(project / "side.py", "")
    commit_all(project)
    git(project, "checkout", "-q", "-")
    git(project, "merge", "-q", "--no-ff", "--no-commit", "side")
    git(project, "rm", "-q", "setup.cfg")
    commit_all(project)
    [(_, evidence)] = offered(project)
    assert evidence.startswith("It names setup.cfg, which git last had on ")


async def test_a_replace_takes_in_the_copies_of_the_line_in_other_files(root):
    for name in ("AGENTS.md", "CLAUDE.md"):
        write(root / name, f"## Shop\n{CENTS}")
    write(root / "GEMINI.md", f"## Payroll\n{CENTS}")
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o", "enter")
        assert "`curate tidy`. The same goes for CLAUDE.md:2." in person.words
        await person.press("enter")
    replaced = {line for line, evidence in offered(root) if "in its place" in evidence}
    assert replaced == {"AGENTS.md:2", "CLAUDE.md:2"}


@pytest.mark.parametrize(
    ("above", "may_return"),
    [
        ("<!-- BEGIN:kit-rules -->", True),
        ("<!-- KIT:stack-start source:STACK.md -->", True),
        ("<laravel-boost-guidelines>", True),
        ("<!-- BEGIN:kit-rules -->\n<!-- END:kit-rules -->", False),
        ("<!-- MANUAL ADDITIONS START -->", False),
        ("<!-- prettier-ignore-start -->", False),
    ],
)
def test_changing_a_line_in_another_tools_block_says_that_it_may_return(project, above, may_return):
    write(project / "AGENTS.md", f"{above}\n\n- Be brief.\n- {GONE}\n<!-- END -->\n")
    memory = Memory(open_project(project))
    [(line, why)] = stale_lines(memory)
    for plan in (tidying.remove(memory, line, why), tidying.reword(memory, line, why, "Seed.")):
        assert ("may put it back" in " ".join(plan.consequences)) == may_return


def test_the_summary_gives_an_edited_lines_new_words(project):
    write(project / "AGENTS.md", f"- {GONE}\n")
    run = open_run(project)
    [(line, why)] = stale_lines(run.memory)
    run.apply(tidying.reword(run.memory, line, why, "Seed the database first."))
    assert '→ "Seed the database first."' in run.project.summary_path.read_text()


def test_a_lines_copies_leave_room_for_the_next_nearest(root):
    lines = f"{CENTS}- Show the prices in the rider's currency.\n- Log the prices that change.\n"
    for name in ("AGENTS.md", "CLAUDE.md"):
        write(root / name, lines)
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    card = card_of(open_run(root), "prices")
    assert sorted(match.doc.line for match in card.matches) == [1, 2, 3]
    assert "never load" not in " ".join(decisions.merge(card, card.matches[0].doc).consequences)


def test_retracting_names_the_line_that_was_removed_for_the_doc(root, curate):
    suggest(root, GOOD)
    promote(root, GOOD[0])
    write(root / "AGENTS.md", f"- Be brief.\n- {GOOD[0]}.\n")
    curate(root, "publish", "agents")
    run = open_run(root)
    [(line, why)] = stale_lines(run.memory)
    run.apply(tidying.remove(run.memory, line, why))
    memory = Memory(open_project(root))
    said = doc_decisions.retract(memory, memory.local_docs[0]).consequences
    assert "AGENTS.md:2 was removed for it, and does not come back." in said


def test_a_kept_note_is_offered_again_once_its_doc_is_retired(project, curate):
    write(project / "CLAUDE.md", "@tasks/lessons.md\n")
    write(project / "tasks/lessons.md", f"- {TAX}\n")
    promote(project, "invoice tax")
    curate(project, "publish", "claude-md")
    run = open_run(project)
    run.apply(tidying.keep(*stale_lines(run.memory)[0]))
    assert offered(project) == []
    run.apply(doc_decisions.retract(run.memory, run.memory.local_docs[0]))
    assert offered(project) == [("tasks/lessons.md:1", "Its rule was retired with LES-001.")]


@pytest.mark.parametrize(
    ("summary", "is_behind"), [(TAX.replace("line", "order"), True), (TAX, False)]
)
def test_editing_a_docs_summary_says_that_its_sections_stay(root, summary, is_behind):
    write(root / "tasks/lessons.md", f"- {TAX}\n")
    promote(root, "invoice tax")
    memory = Memory(open_project(root))
    [old] = memory.local_docs
    plan = doc_decisions.edit(memory, old, replace(as_draft(old), summary=summary, domain="tax"))
    assert ("keep the old words" in " ".join(plan.consequences)) == is_behind


async def test_the_evidence_stays_in_sight_while_a_line_is_reworded(project):
    write(project / "AGENTS.md", f"- {GONE}\n")
    async with reviewing(project, only="tidy") as person:
        await person.press("e")
        assert "What should it say?" in person.words
        assert "It names scripts/seed.py" in person.words


def test_the_summary_tells_notes_under_one_heading_and_rows_apart(root):
    rows = (
        "| Date | Who | Mistake | Instead |\n|-|-|-|-|\n| 2026-02-16 | self | Paid twice | {} |\n"
    )
    write(root / "napkin.md", f"## Never\n- Retry a refund\n## Fixes\n{rows.format(TAX)}")
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, "Retry a")))
    summary = run.project.summary_path.read_text()
    assert ('"Never: Retry a refund"' in summary, '"self ' in summary) == (True, True)


def test_a_conflict_names_each_copy_of_its_line_but_not_another_sections(root):
    line = "### Tools\n- Always keep the rider sessions for 2 days.\n"
    for name in ("AGENTS.md", "CLAUDE.md"):
        write(root / name, f"# {name}\n## Backend\n{line}")
    write(root / "GEMINI.md", f"# GEMINI.md\n## Frontend\n{line}")
    write(root / "tasks/lessons.md", "- Always keep the rider sessions for 7 days.\n")
    card = card_of(open_run(root), "rider")
    assert [match.doc.path for match in card.matches] == ["AGENTS.md", "GEMINI.md"]
    said = " ".join(decisions.promote(card).consequences)
    assert said.count("may say otherwise") == 3


async def test_a_replace_goes_on_through_more_lines_than_a_card_shows(root, curate):
    wordings = {
        "AGENTS.md": "Store money as integer cents, never as floats.",
        "CLAUDE.md": "Prices are whole cents; convert to dollars for display.",
        "GEMINI.md": "Keep prices in cents, and show dollars only in the view.",
        ".cursorrules": "Convert cents to dollars only for display.",
    }
    for name, text in wordings.items():
        write(root / name, f"- Be brief.\n- {text}\n")
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o")
        assert "Does the note replace" in person.words
        await person.press("space", "j", "space", "j", "space", "enter", "enter")
    replaced = {line for line, evidence in offered(root) if "in its place" in evidence}
    assert replaced == {f"{name}:2" for name in wordings}


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("Keep prices in whole cents.", ""),
        (
            "Keep prices in cents before they reach the ledger.",
            "lacks “reach, ledger”",
        ),
        ("Keep prices and refunds in cents.", "lacks “refunds”"),
    ],
)
async def test_a_replaced_line_is_shown_with_the_words_that_its_doc_lacks(root, curate, line, lost):
    write(root / "AGENTS.md", f"- {line}\n")
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o", "enter")
    curate(root, "publish", "agents")
    [(_, [why])] = stale_lines(Memory(open_project(root)))
    assert not why.is_redundant  # with all its words, it may still hold more widely
    assert why.text.endswith(f"{lost or 'in its place'}.")


def test_copies_of_a_stale_line_come_in_a_row(project):
    for name in ("AGENTS.md", "CLAUDE.md"):
        write(project / name, f"- {GONE}\n- Run `make nothing` before you push.\n")
    write(project / "Makefile", "test:\n")
    assert [line[-1] for line, _ in offered(project)] == ["1", "1", "2", "2"]


async def test_a_replaced_line_that_opens_a_list_is_left_to_the_user(root, curate):
    write(root / "AGENTS.md", "Keep prices in whole cents.\n- Round half to even.\n")
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o", "enter")
    curate(root, "publish", "agents")
    [(_, [why])] = stale_lines(Memory(open_project(root)))
    assert not why.is_redundant
    assert why.text.endswith("the list below may depend on it.")


def test_removing_a_numbered_line_says_that_the_others_keep_their_numbers(project):
    write(project / "AGENTS.md", f"1. {GONE}\n2. Be brief.\n")
    memory = Memory(open_project(project))
    [(line, why)] = stale_lines(memory)
    assert "keep their numbers" in tidying.remove(memory, line, why).consequences[0]


@pytest.mark.parametrize(("keys", "count"), [("n p", 1), ("o enter", 2)])
async def test_an_answer_on_another_line_leaves_an_earlier_replace(root, keys, count):
    write(root / "AGENTS.md", CENTS)
    write(root / "CLAUDE.md", "- Show dollars in the view.\n")
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o", "enter", "escape", "m", "tab", *keys.split(), "enter")
    assert sum("in its place" in evidence for _, evidence in offered(root)) == count


async def test_no_other_line_gives_way_unless_it_is_ticked(root):
    write(root / "AGENTS.md", f"## Shop\n- {TAX}\n\n## Payroll\n- {TAX}\n")
    write(root / "tasks/lessons.md", f"- {TAX}\n")
    async with reviewing(root) as person:
        await person.press("p", "o")
        assert "[ ] duplicate" in person.words
        await person.press("enter", "enter")
    assert len(open_run(root).memory.history.displacing) == 1


async def test_compare_warns_of_another_tools_block_and_the_card_shows_a_replace(root):
    write(root / "AGENTS.md", f"<!-- BEGIN:kit -->\n- **Billing**: {TAX}\n<!-- END:kit -->\n")
    write(root / "tasks/lessons.md", f"- {TAX}\n")
    async with reviewing(root) as person:
        await person.press("p")
        assert "that tool may put it back" in person.words
        await person.press("o", "escape")
        assert "AGENTS.md:2 to be replaced" in person.words


def test_a_masked_key_does_not_hide_the_exception_below_a_line(project):
    key = "```\n-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----\n```\n\n"
    rules = f"- {TAX}\n- Use tabs in Makefiles.\n- {TAX}\n\nExcept in refunds.\n"
    write(project / "AGENTS.md", key + rules)
    [(place, why)] = offered(project)
    assert place == "AGENTS.md:9"
    assert "“Except in refunds.” may depend on it" in why


def test_a_folder_that_became_a_module_is_not_gone(project, monkeypatch):
    write(project / "AGENTS.md", "- Import the helpers from `lib/utils`.\n")
    write(project / "lib/utils/index.ts", "")
    removed_on_a_later_day(project, monkeypatch, "mv", "lib/utils/index.ts", "lib/utils.ts")
    assert offered(project) == []


def test_a_merged_note_is_not_recommended_for_removal_if_its_doc_lacks_its_point(project, curate):
    write(own_memory(project) / "MEMORY.md", "- Always pass a currency to `TaxTable`.\n")
    suggest(project, (TAX, "Totals were a cent off."))
    promote(project, "invoice tax")
    run = open_run(project)
    run.apply(decisions.merge(card_of(run, "currency"), run.memory.local_docs[0]))
    curate(project, "publish", "agents")
    [(_, evidence)] = offered(project)
    assert ("also says “Always pass a currency" in evidence, redundant(project)) == (True, [])


async def test_replacing_a_folders_line_says_that_the_rule_widens(root):
    write(root / "billing/AGENTS.md", CENTS)
    write(root / "tasks/lessons.md", WHOLE_CENTS)
    async with reviewing(root) as person:
        await person.press("m", "o")
        assert "holds only for billing/**, and this rule for the whole project" in person.words


def test_a_line_under_an_old_approach_asks_for_no_rejected_idea(project):
    suggest(project, ("We decided against MongoDB for events, because it lost writes", ""))
    run = open_run(project)
    card = card_of(run, "MongoDB")
    run.apply(decisions.reject(card, card.tombstone))
    write(project / "AGENTS.md", "## Old approach\n\n- Use MongoDB for the audit trail.\n")
    assert offered(project) == []
