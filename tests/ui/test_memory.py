"""The Memory and Audit views, upkeep, and publishing from the closing screen."""

import shutil
from dataclasses import replace

import pytest

from curator_tui.errors import CurateError
from curator_tui.review.plans import decisions, doc_decisions
from curator_tui.stores.doc_edits import as_draft
from tests.driver import reviewing
from tests.helpers import (
    GOOD,
    card_of,
    doc,
    frontmatter,
    git,
    memory_files,
    open_run,
    promote,
    replace_in,
    suggest,
    summary,
    write,
)


async def test_browsing_filters_and_searches_bodies_too(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.press("3")
        assert "(shared) All stored timestamps" in person.screen
        await person.press("s", "s")
        assert "1 row · candidate" in person.screen
        await person.press("s", "s", "t", "t")
        assert "5 rows · decision" in person.screen
        await person.press("/")
        await person.type("eleven")
        assert "1 row" in person.screen
        assert "ADR-002" in person.screen
        await person.type(" '[")
        assert "Nothing here" in person.screen
        await person.press("escape")
        await person.open_doc("ADR-100")
        await person.press("e", "r", "s")
        assert "it is read-only here" in person.screen


async def test_an_edit_keeps_comments_unknown_keys_line_ends_mode_and_body(ledgerly):
    path = doc(ledgerly, "ADR-001")
    replace_in(path, "domain: money\n", "# by finance\ndomain: money  # sic\nowner: ops\n")
    before = write(path, path.read_bytes().replace(b"\n", b"\r\n")).read_bytes()
    path.chmod(0o640)
    async with reviewing(ledgerly) as person:
        await person.open_doc("ADR-001 integer")
        await person.press("e", "tab", "tab", "f7")
        await person.type("cash")
        await person.press("ctrl+s", "enter")
        assert path.read_bytes() == before.replace(b"domain: money", b"domain: cash")
        assert path.stat().st_mode & 0o777 == 0o640
        await person.press("u", "enter")
    assert path.read_bytes() == before


async def test_keywords_supersede_and_retract(ledgerly, curate):
    async with reviewing(ledgerly) as person:
        await person.open_doc("REJ-002")
        await person.press("w")
        assert "Are these keywords exhaustive?" in person.screen
        await person.type(", apollo server")
        await person.press("enter")
        assert frontmatter(ledgerly, "REJ-002")["search_keywords"] == ["graphql", "apollo server"]
        await person.open_doc("REJ-001")
        await person.press("r")
        await person.type("the auditors agreed")
        await person.press("enter", "enter")
        await person.open_doc("ADR-002")
        await person.press("s")
        await person.type("adr-003")
        await person.press("enter", "enter")
    retracted = frontmatter(ledgerly, "REJ-001")
    assert (retracted["retracted_reason"], "search_keywords" in retracted) == (
        "the auditors agreed",
        False,
    )
    assert doc(ledgerly, "REJ-001").read_text().endswith("- redis balance cache\n")
    assert curate(ledgerly, "list", "--json").candidate("in Redis")["state"] != "suppressed"
    assert frontmatter(ledgerly, "ADR-002")["superseded_by"] == "ADR-003"
    assert {"id": "ADR-002", "type": "supersedes"} in frontmatter(ledgerly, "ADR-003")["links"]
    assert curate(ledgerly, "check").status == 0


async def test_a_rule_that_is_superseded_in_the_same_run_is_no_gain(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.go_to("opaque cursor")
        await person.press("p", "enter")
        await person.go_to_closing()
        assert "Rules gained" in person.screen
        await person.open_doc("ADR-004")
        await person.press("s")
        await person.type("adr-003")
        await person.press("enter", "enter")
        await person.go_to_closing()
        assert frontmatter(ledgerly, "ADR-004")["status"] == "superseded"
        assert "Rules gained" not in person.screen


async def test_the_keyword_question_starts_from_the_latest_edit(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.open_doc("REJ-002")
        await person.press("w", "escape", "e", "tab", "tab")
        await person.type(", apollo server")
        await person.press("ctrl+s")
        assert "Are these keywords exhaustive?" in person.screen
        assert "graphql, apollo server" in person.screen
        await person.press("escape", "tab", "tab")
        await person.type(", relay")
        await person.press("ctrl+s", "enter")
    keywords = frontmatter(ledgerly, "REJ-002")["search_keywords"]
    assert keywords == ["graphql", "apollo server", "relay"]


async def test_a_duplicate_id_is_renumbered_with_the_links_that_mean_it(ledgerly, curate):
    twin = ledgerly / ".devt/memory/concepts/CON-001-twin.md"
    shutil.copy(doc(ledgerly, "CON-001"), twin)
    replace_in(twin, "Journal entry", "Twin entry")
    assert curate(ledgerly, "check").status == 1
    async with reviewing(ledgerly) as person:
        await person.open_doc("Twin")
        await person.press("i", "end", " ", "enter", "enter")
    assert "# CON-002: Twin entry" in doc(ledgerly, "CON-002").read_text()
    assert frontmatter(ledgerly, "FLOW-001")["links"][0]["id"] == "CON-002"
    assert "[[CON-002]]" in doc(ledgerly, "FLOW-001").read_text()
    assert frontmatter(ledgerly, "ADR-001")["links"][0]["id"] == "CON-001"
    assert curate(ledgerly, "check").status == 0


def test_a_path_that_git_ignores_is_not_taken_for_gone(ledgerly, curate):
    shutil.rmtree(ledgerly / "src/ledgerly/webhooks")
    git(ledgerly, "init", "-q")
    assert "matches no file" in curate(ledgerly, "check").out
    write(ledgerly / ".gitignore", "webhooks/\n")
    assert "matches no file" not in curate(ledgerly, "check").out


async def test_upkeep_asks_about_stale_docs_and_remembers_still_true(ledgerly, days_later):
    shutil.rmtree(ledgerly / "src/ledgerly/webhooks")
    replace_in(doc(ledgerly, "LES-001"), "verified", "observed")
    before = memory_files(ledgerly)
    async with reviewing(ledgerly) as person:
        await person.go_to_closing()
        await person.press("n")
        for concern in (
            "matches no file",
            "a candidate for 94 days",
            "only observed, and 177 days",
        ):
            assert concern in person.screen
            await person.press("t", "enter")
        assert "Finish" in person.screen
    assert memory_files(ledgerly) == before
    async with reviewing(ledgerly) as person:
        await person.go_to_closing()
        assert "Upkeep" not in person.screen
    days_later(31)
    async with reviewing(ledgerly) as person:
        await person.go_to_closing()
        assert "check 1 old rule" in person.screen


async def test_upkeep_shows_two_docs_that_conflict(ledgerly):
    text = doc(ledgerly, "ADR-002").read_text().replace("ADR-002", "ADR-004").replace("five", "ten")
    write(ledgerly / ".devt/memory/decisions/ADR-004-ten.md", text)
    async with reviewing(ledgerly) as person:
        await person.go_to_closing()
        await person.press("n")
        assert "seems to conflict with ADR-004" in person.words
        await person.press("s", "enter", "enter")
    assert frontmatter(ledgerly, "ADR-002")["superseded_by"] == "ADR-004"


async def test_the_audit_shows_who_and_why_and_a_changed_doc_is_adopted(root, curate):
    suggest(root, GOOD, ("fix it", ""))
    replace_in(promote(root, GOOD[0]), "confidence: explicit", "confidence: verified")
    async with reviewing(root) as person:
        await person.press("4", "j", "enter")
        assert "tester, 2026-12-18 16:20:00 UTC" in person.screen
        assert GOOD[1] in person.words
        await person.press("escape", "o", "o", "j")
        assert "fails Specificity" in person.screen
        assert "ADR-001" not in person.screen
        await person.press("o", "j", "j", "j")
        assert "changed by hand after approval" in person.screen
        await person.press("enter", "a", "enter")
    assert curate(root, "audit", "--json").json["flagged_docs"] == []


async def test_the_closing_screen_publishes_and_remembers_the_targets(root, curate):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("p", "enter", "a", " ", "j", "j", " ", "enter", "enter")
    assert "ADR-001" in (root / ".claude/rules/curate-project.md").read_text()
    assert not (root / "AGENTS.md").exists()
    assert curate(root, "publish", "--check").status == 0
    async with reviewing(root) as person:
        await person.press("a")
        assert "[x] claude-rules" in person.screen
        assert "[ ] agents" in person.screen


async def test_the_preview_of_an_edit_shows_the_line_that_agents_will_read(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.open_doc("ADR-001 integer")
        title = frontmatter(ledgerly, "ADR-001")["title"]
        await person.press("e", "tab", "f7")
        await person.type("Floats will do")
        await person.press("ctrl+s")
        assert f"{title}. Floats will do" in person.words


async def test_a_retracted_tombstone_has_no_form(root):
    suggest(root, GOOD)
    run = open_run(root)
    card = card_of(run, "payout")
    run.apply(decisions.reject(card, card.tombstone))
    run.apply(doc_decisions.retract(run.memory, run.memory.store.by_id["REJ-001"]))
    async with reviewing(root) as person:
        await person.open_doc("REJ-001")
        await person.press("e")
        assert ("REJ-001" in person.screen, "Edit" in person.screen) == (True, False)


async def test_a_newer_releases_target_is_not_dropped_from_the_closing_screen(root, curate):
    suggest(root, GOOD)
    promote(root, "payout")
    curate(root, "publish", "agents")
    for journal in root.glob(".devt/memory/_curation/*.jsonl"):
        journal.write_text(journal.read_text().replace('["agents"]', '["agents","kiro"]'))
    async with reviewing(root) as person:
        await person.press("a", "enter")
        assert "a newer curate publishes to kiro" in person.words


async def test_a_candidate_tombstone_is_activated_only_with_keywords(ledgerly):
    replace_in(doc(ledgerly, "REJ-002"), "status: rejected", "status: candidate")
    async with reviewing(ledgerly) as person:
        await person.open_doc("REJ-002")
        await person.press("p", "f7", "backspace", "enter")
        assert "Are these keywords exhaustive?" in person.screen
        assert frontmatter(ledgerly, "REJ-002")["status"] == "candidate"
        await person.type("apollo server")
        await person.press("enter")
    written = frontmatter(ledgerly, "REJ-002")
    assert (written["status"], written["search_keywords"]) == ("active", ["apollo server"])


@pytest.mark.parametrize(
    "plan",
    [
        lambda run, ban: decisions.reject(card_of(run, "DEC-002"), as_draft(ban)),
        lambda run, ban: doc_decisions.activate(run.memory, ban),
        lambda run, ban: doc_decisions.activate(run.memory, ban, as_draft(ban)),
        lambda run, ban: doc_decisions.edit(run.memory, ban, replace(as_draft(ban), domain="x")),
        lambda run, ban: doc_decisions.adopt(run.memory, ban),
        lambda run, _: decisions.promote(card_of(run, "Soft-deleting")),
    ],
)
def test_no_plan_approves_a_tombstone_without_keywords(ledgerly, plan):
    replace_in(doc(ledgerly, "REJ-002"), 'search_keywords:\n  - "graphql"\n', "")
    run = open_run(ledgerly)
    with pytest.raises(CurateError, match="keyword"):
        plan(run, run.memory.store.by_id["REJ-002"])


@pytest.mark.parametrize("plan", [doc_decisions.retract, doc_decisions.adopt])
def test_no_plan_changes_a_shared_doc(ledgerly, plan):
    memory = open_run(ledgerly).memory
    with pytest.raises(CurateError, match="ADR-100 is read-only here"):
        plan(memory, memory.store.by_id["ADR-100"])


async def test_a_successor_is_another_live_doc_of_the_project(ledgerly):
    replace_in(doc(ledgerly, "ADR-003"), "status: candidate", "status: rejected")
    async with reviewing(ledgerly) as person:
        await person.open_doc("ADR-002")
        await person.press("s", "enter")
        assert "type the id of a doc" in person.words
        for successor in ("ADR-100", "ADR-003", "ADR-002"):
            await person.type(successor)
            await person.press("enter")
            assert f"{successor} is not another live doc" in person.words
            await person.press("f7")


async def test_a_doc_that_was_deleted_meanwhile_is_not_written_again(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.open_doc("ADR-003")
        doc(ledgerly, "ADR-003").unlink()
        before = memory_files(ledgerly)
        await person.press("p")
        assert "is gone" in person.words
    assert memory_files(ledgerly) == before


def test_renumbering_ticks_the_doc_that_it_supersedes(ledgerly):
    run = open_run(ledgerly)
    docs = run.memory.store.by_id
    run.apply(doc_decisions.supersede(run.memory, docs["ADR-002"], docs["ADR-003"]))
    for own, other in (("ADR-002", "ADR-003"), ("ADR-003", "ADR-002")):
        linking = doc_decisions.linking_to(run.memory, run.memory.store.by_id[own])
        assert [(each.id, is_meant) for each, is_meant in linking] == [(other, True)]


async def test_set_aside_is_searched_and_filtered_by_state(ledgerly):
    write(ledgerly / ".curator.toml", "defer_dys = 3")
    async with reviewing(ledgerly) as person:
        await person.press("2", "s", "s")
        assert "2 rows · suppressed" in person.screen
        await person.press("s", "/")
        await person.type("defer_dys")
        assert ("1 row" in person.screen, "problem" in person.screen) == (True, True)


async def test_the_audit_marks_an_undone_decision_and_finds_an_unreviewed_note(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("p", "enter", "u", "enter", "4")
        assert "(undone) ADR-001" in person.words
        await person.press("/")
        await person.type("payout")
        assert "not reviewed" in person.words


async def test_publishing_needs_a_ticked_place(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("p", "enter", "a", " ", "enter")
        assert "tick at least one place" in person.words


async def test_the_summary_tells_what_became_of_a_rule_within_its_run(root):
    write(root / "tasks/lessons.md", "- Always use pnpm for installing packages in this repo.\n")
    async with reviewing(root) as person:
        await person.press("e")
        await person.type(" alone")
        await person.press("ctrl+s", "p", "enter", "3", "a", "enter", "enter")
        assert "pnpm" in (root / "AGENTS.md").read_text()
        await person.press("enter", "r", "enter", "enter")
    assert "— active; edited: title; retired later in this run\n" in summary(root)
    assert "## Published\n- " in summary(root)
