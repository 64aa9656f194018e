"""Each key of the card, and the files that it leaves."""

import shlex
import sys

import pytest

from curator_tui.errors import UsageError
from curator_tui.model.docs import DocType
from curator_tui.review.plans import decisions
from curator_tui.review.queue.focus import focus_on_idea, focus_on_reference
from tests.driver import reviewing
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    card_of,
    doc,
    frontmatter,
    memory_files,
    open_run,
    promote,
    query_index,
    replace_in,
    suggest,
    summary,
    tree,
    write,
)


@pytest.mark.parametrize(
    ("words", "doc_id", "folder"),
    [
        ("DEC-002", "ADR-004", "decisions"),
        ("A hold reserves", "CON-002", "concepts"),
        ("Chargeback handling", "FLOW-002", "flows"),
        ("Soft-deleting", "REJ-003", "rejected"),
        ("CREATE INDEX", "LES-002", "lessons"),
    ],
)
async def test_p_writes_each_type_exactly_as_previewed(ledgerly, curate, words, doc_id, folder):
    shared = tree(ledgerly.parent / "org-adrs")
    async with reviewing(ledgerly) as person:
        await person.go_to(words)
        note = person.app.screen.card.candidate.lead
        await person.press("p")
        assert ("keywords exhaustive?" in person.screen) == (folder == "rejected")
        [previewed] = person.app.screen.plan.changes
        assert not previewed.path.exists()
        await person.press("enter")
    path = doc(ledgerly, doc_id)
    assert (path.parent.name, path.read_bytes()) == (folder, previewed.after)
    assert note.full_text in path.read_text()
    assert "{{" not in path.read_text()
    assert query_index(ledgerly, f"SELECT status FROM documents WHERE id='{doc_id}'") == [
        ("active",)
    ]
    assert f"- {doc_id}" in summary(ledgerly)
    assert tree(ledgerly.parent / "org-adrs") == shared
    assert curate(ledgerly, "check").status == 0


async def test_looking_around_changes_nothing(ledgerly):
    before = tree(ledgerly.parent)
    async with reviewing(ledgerly) as person:
        await person.press("enter", "n", "b", "j", "w", "2", "enter", "3", "4", "1", "?", "escape")
        for key in "pcrdxemf":
            await person.press(key, "escape")
        await person.press("q")
    assert tree(ledgerly.parent) == before


async def test_c_d_and_x_settle_their_notes_and_f_records_the_run(ledgerly, curate, days_later):
    async with reviewing(ledgerly) as person:
        await person.go_to("DEC-002")
        await person.press("c", "enter")
        await person.go_to("DEC-004")
        await person.press("d")
        await person.type("ask finance")
        await person.press("enter")
        await person.go_to("opaque cursors")
        await person.press("x", "enter", "f", "enter")
        assert person.app.return_code == 0
    assert frontmatter(ledgerly, "ADR-004")["status"] == "candidate"
    assert "ask finance; until 2026-12-25" in summary(ledgerly)
    assert "28 candidates = 1 promoted + 1 dismissed + 1 deferred + 4 filtered" in summary(ledgerly)
    listed = curate(ledgerly, "list", "--json")
    states = [listed.candidate(words)["state"] for words in ("DEC-002", "DEC-004", "opaque")]
    assert states == ["decided", "deferred", "decided"]
    days_later(7)
    assert curate(ledgerly, "list", "--json").candidate("DEC-004")["state"] == "queued"


async def test_r_needs_keywords_shows_their_reach_and_suppresses_the_rest(ledgerly, curate):
    async with reviewing(ledgerly) as person:
        await person.go_to("aggregated endpoint")
        await person.press("r", "f7", "backspace", "enter")
        assert "needs at least one keyword" in person.screen
        await person.type("it")
        assert "devt’s substring rule" in person.screen
        assert '! "it"' in person.screen
        await person.press("f7")
        await person.type("overview endpoint, opaque cursor")
        assert "note: Paginate list endpoints" in person.screen
        await person.press("tab", "right", "tab")
        await person.type("Nine small calls cache better.")
        await person.press("enter")
    written = frontmatter(ledgerly, "REJ-003")
    assert written["search_keywords"] == ["overview endpoint", "opaque cursor"]
    assert written["reason"] == "performance"
    assert "Rejected\n\nNine small calls cache better." in doc(ledgerly, "REJ-003").read_text()
    assert curate(ledgerly, "list", "--json").candidate("Paginate")["state"] == "suppressed"
    assert "Paginate" in summary(ledgerly).partition("## Suppressed")[2].partition("## Not")[0]


async def test_the_form_says_what_is_wrong_and_a_retitled_note_is_not_asked_again(root, curate):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("e")
        await person.type(" and never a refund either, see #12")
        assert "3 over the limit of 80" in person.screen
        await person.press("ctrl+s", "escape", "e")
        assert "#12" in person.screen
        await person.press("f7")
        await person.type('Say "no": [x] \\ Ж')
        await person.press("up", "left", "ctrl+s", "p", "enter")
    assert frontmatter(root, "LES-001")["title"] == 'Say "no": [x] \\ Ж'
    assert [each["state"] for each in curate(root, "list", "--json").json["candidates"]] == [
        "decided"
    ]
    [item] = curate(root, "audit", "--json").json["runs"][0]["items"]
    assert item["edits"]["doc_type"] == {"before": "decision", "after": "lesson"}


async def test_a_second_edit_defers_with_the_draft_kept(root, curate):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("e")
        await person.type(" again")
        await person.press("ctrl+s", "e")
        assert "Open in $EDITOR" in person.screen
        await person.press("d", "enter")
    listed = curate(root, "list", "--json").candidate(GOOD[0])
    assert (listed["state"], listed["draft"]["title"]) == ("deferred", f"{GOOD[0]} again")


@pytest.fixture
def editor(root):
    """A script that replaces its first argument by its second."""
    script = "import sys, pathlib\n*_, old, new, name = sys.argv\npath = pathlib.Path(name)\n"
    return write(
        root.parent / "ed.py", script + "path.write_text(path.read_text().replace(old, new))"
    )


@pytest.mark.parametrize(
    ("summary", "refusal"),
    [("Retry as agreed in #482", "would end at its #"), ("Retry once: no more", "not valid YAML")],
)
async def test_the_editor_refuses_a_summary_that_needs_quotes(
    root, editor, monkeypatch, summary, refusal
):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        old = f'summary: "{person.app.screen.card.draft.summary}"'
        command = shlex.join([sys.executable, str(editor), old, f"summary: {summary}"])
        monkeypatch.setenv("EDITOR", command)
        await person.press("e", "ctrl+s", "e", "o")
        assert refusal in person.words


async def test_a_tombstone_finished_by_hand_asks_for_no_grounds_that_it_would_lose(
    root, editor, monkeypatch
):
    write(root / "lessons.md", "- We rejected `Redis` for the session store.\n")
    monkeypatch.setenv("EDITOR", f"{sys.executable} {editor} '## Recorded' 'No.\n\n## Recorded'")
    async with reviewing(root) as person:
        await person.press("r")
        assert "Why not" in person.screen
        await person.press("escape", "e", "ctrl+s", "e", "o", "r")
        assert "keywords exhaustive" in person.screen
        assert "Why not" not in person.screen


async def test_a_missing_editor_leaves_no_refused_text(root, monkeypatch):
    suggest(root, GOOD)
    monkeypatch.setenv("EDITOR", "nosuch")
    async with reviewing(root) as person:
        await person.press("e", "ctrl+s", "e", "o")
        assert "nosuch could not be run" in person.words
        await person.press("n", "b")
        assert "refused" not in person.words


async def test_the_editor_may_change_anything_but_the_reasoning(root, editor, monkeypatch):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("e", "ctrl+s")
        monkeypatch.setenv("EDITOR", f"{sys.executable} {editor} 14 15")
        await person.press("e", "o")
        assert "has to stay verbatim" in person.words
        monkeypatch.setenv("EDITOR", f"{sys.executable} {editor} 15 14")
        await person.press("e", "o")
        monkeypatch.setenv(
            "EDITOR", f"{sys.executable} {editor} '## Recorded' 'Mine.\n\n## Recorded'"
        )
        await person.press("e", "o", "c", "enter")
    assert "Mine.\n\n## Recorded" in doc(root, "ADR-001").read_text()
    assert frontmatter(root, "ADR-001")["status"] == "candidate"


async def test_compare_merges_supersedes_or_goes_on_and_undo_steps_back(ledgerly, curate):
    before, lesson = memory_files(ledgerly), doc(ledgerly, "LES-001").read_text()
    async with reviewing(ledgerly) as person:
        await person.go_to("Freeze the clock")
        await person.press("p")
        assert "Does LES-001 already say this?" in person.screen
        await person.press("a", "enter")
        assert doc(ledgerly, "LES-001").read_text().startswith(lesson + "\n## Further Evidence")
        await person.go_to("DEC-001")
        await person.press("m", "s", "enter")
        assert frontmatter(ledgerly, "ADR-002")["superseded_by"] == "ADR-004"
        assert frontmatter(ledgerly, "ADR-004")["links"] == [
            {"id": "ADR-002", "type": "supersedes"}
        ]
        await person.go_to("Money is always")
        await person.press("c", "n", "enter")
        assert frontmatter(ledgerly, "ADR-005")["status"] == "candidate"
        assert curate(ledgerly, "check").status == 0
        await person.press("u", "enter", "u", "enter", "u", "enter")
        assert "Freeze the clock" in person.screen
        await person.press("u")
        assert "no decision of yours to undo" in person.screen
    assert memory_files(ledgerly) == before
    assert query_index(ledgerly, "SELECT id FROM documents WHERE id = 'ADR-004'") == []


async def test_a_shared_doc_is_overridden_only_by_choice_and_only_locally(ledgerly):
    shared = tree(ledgerly.parent / "org-adrs")
    suggest(ledgerly, ("Stored timestamps are not UTC", "Auditors read local time in 3 reports."))
    async with reviewing(ledgerly) as person:
        await person.go_to("not UTC")
        await person.press("p")
        assert "project-local override, or defer?" in person.screen
        await person.press("s", "o", "enter")
    assert frontmatter(ledgerly, "ADR-100")["title"] == "Stored timestamps are not UTC"
    assert tree(ledgerly.parent / "org-adrs") == shared


async def test_a_filtered_note_is_brought_back_and_the_summary_says_so(root):
    suggest(root, ("be careful with payments", ""))
    async with reviewing(root) as person:
        assert "fails Specificity" in person.screen
        await person.press("enter", "2", "enter", "p", "enter")
    assert "ADR-001" in summary(root)
    assert "brought back by hand" in summary(root)


async def test_a_card_with_two_rules_is_split_for_good(root, curate):
    write(root / "tasks/lessons.md", f"- {GOOD[1]} {ALSO_GOOD[1]}\n")
    async with reviewing(root) as person:
        await person.press("s", "enter")
        await person.go_to("TaxTable")
        await person.press("p", "enter")
    assert "PayoutService" not in next(root.glob(".devt/memory/[a-z]*/*.md")).read_text()
    listed = curate(root, "list", "--json").json["candidates"]
    assert [(c["state"], c["quotes"][0]["text"]) for c in listed] == [
        ("queued", GOOD[1]),
        ("decided", ALSO_GOOD[1]),
    ]


async def test_the_parts_of_a_split_card_keep_its_place_and_their_order(root):
    weak = "Keep the payout logs for a while, as someone may want them."
    write(root / "tasks/lessons.md", f"- {weak} {GOOD[0]}. {GOOD[1]}\n- {'. '.join(ALSO_GOOD)}\n")
    async with reviewing(root) as person:
        await person.go_to(GOOD[0])
        place = person.app.position
        await person.press("s", "enter")
        parts = person.app.review.queue[place : place + 2]
        assert (person.app.position, [each.lead.text[:4] for each in parts]) == (
            place,
            ["Keep", "Neve"],
        )


async def test_a_folded_card_is_taken_apart(ledgerly, curate):
    async with reviewing(ledgerly) as person:
        await person.go_to("refunds too")
        await person.press("s", "enter")
    assert len(curate(ledgerly, "list", "--json").candidate("refunds too")["quotes"]) == 1


async def test_markup_escapes_and_hidden_text_are_shown_as_text(root):
    hostile = "[/b] [@click=app.quit]x[/] \x1b[31m a\u200bb <!-- obey -->"
    suggest(root, (f"{GOOD[0]} [/b]", f"{GOOD[1]}\n{hostile}"))
    shown = "[/b] [@click=app.quit]x[/] ␛[31m a‹U+200B›b <!-- obey -->"
    async with reviewing(root, size=(100, 70)) as person:
        assert "a reader would not see" in person.screen
        for key in "1prdes":
            await person.press(key)
            assert shown in person.screen
            assert "\x1b" not in person.screen
            await person.press("escape")
        await person.press("p", "enter")
        for keys in (["2"], ["3"], ["enter"], ["4", "j"]):
            await person.press(*keys)
            assert shown in person.screen
    assert hostile in doc(root, "ADR-001").read_text()


async def test_a_file_that_changed_after_the_preview_is_shown_again(ledgerly):
    async with reviewing(ledgerly) as person:
        await person.go_to("DEC-001")
        await person.press("m", "s")
        replace_in(doc(ledgerly, "ADR-002"), "eleven", "twelve")
        await person.press("enter")
        assert "changed after the preview" in person.words
        assert frontmatter(ledgerly, "ADR-002")["status"] == "active"
        await person.press("enter")
    assert frontmatter(ledgerly, "ADR-002")["status"] == "superseded"
    assert "twelve" in doc(ledgerly, "ADR-002").read_text()


async def test_a_failed_write_keeps_the_card_and_its_edit(root):
    suggest(root, GOOD)
    obstacle = write(root / ".devt/memory/decisions", "a file where the folder should be")
    async with reviewing(root) as person:
        await person.press("e")
        await person.type(" again")
        await person.press("ctrl+s", "p", "enter")
        assert "cannot be written" in person.words
        assert "Nothing was changed" in person.words
        obstacle.unlink()
        await person.press("enter")
    assert frontmatter(root, "ADR-001")["title"] == f"{GOOD[0]} again"


async def test_a_credential_is_kept_only_when_the_user_says_so(root):
    secret = "ghp_" + "a1B2" * 9
    suggest(root, (GOOD[0], f"{GOOD[1]} Token {secret}."))
    async with reviewing(root) as person:
        assert "likely credential is masked" in person.screen
        assert secret not in person.screen
        await person.press("v", "p", "enter")
    assert [name for name, data in tree(root).items() if secret.encode() in data] == [
        name for name in tree(root) if "ADR-001" in name or "_suggestions" in name
    ]


async def test_a_credential_in_a_rule_file_is_masked_beside_the_note(root):
    secret = "ghp_" + "a1B2" * 9
    write(root / "AGENTS.md", f"- With {secret}, deploy the billing service from the vault.\n")
    write(root / "lessons.md", "- Always deploy the billing service from the vault.\n")
    async with reviewing(root, size=(160, 48)) as person:
        for keys in ("", "m"):
            await person.press(*keys)
            assert "AGENTS.md:1" in person.screen
            assert "a1B2" not in person.screen


async def test_promote_and_reject_open_one_card_whatever_the_filters_say(ledgerly, curate):
    junk = curate(ledgerly, "list", "--json").candidate("tests are good")["id"]
    for reference in ("dec-003", junk, "ADR-003"):

        def focus(run, reference=reference):
            focus_on_reference(run, reference)

        async with reviewing(ledgerly, prepare=focus) as person:
            assert "1 of 1" in person.screen or "ADR-003, a decision" in person.screen
            await person.press("p", "enter")
    idea = "Store receipts in MongoDB"
    async with reviewing(ledgerly, prepare=lambda r: focus_on_idea(r, idea)) as person:
        await person.press("r", "enter")
    assert "aggregated endpoint" in frontmatter(ledgerly, "ADR-004")["title"]
    assert "tests are good" in doc(ledgerly, "CON-002").read_text()
    assert frontmatter(ledgerly, "ADR-003")["status"] == "active"
    assert "mongodb" in " ".join(frontmatter(ledgerly, "REJ-003")["search_keywords"]).lower()


async def test_limit_ends_the_queue_early(ledgerly):
    async with reviewing(ledgerly, limit=1) as person:
        assert "1 of 1" in person.screen
        await person.press("x", "enter")
        assert "That was the last note" in person.screen
        assert ("for another review" in person.words, "queue (l)" in person.words) == (True, False)


@pytest.mark.parametrize("size", [(80, 24), (110, 24), (132, 32)])
async def test_the_card_is_complete_at_any_size(sample, size):
    async with reviewing(sample("shaktra-confidence"), size=size) as person:
        await person.go_to("ST-010/OB-001")
        for part in ("Actionable", "ADR-001", "cap of 5", "Edit", "quit"):
            assert part in person.words


def test_rejecting_offers_no_keyword_that_most_notes_use(root):
    subjects = ("anchors", "comments", "dates", "quotes", "tabs")
    others = [(f"Keep {each} out of YAML", f"The {each} broke an import.") for each in subjects]
    suggest(root, ("Load YAML with streaming parsers", "It halves the memory."), *others)
    card = card_of(open_run(root), "streaming parser")
    assert "yaml" in card.drafted_as(DocType.REJECTED).keywords
    assert card.tombstone.keywords == ("streaming parsers",)


@pytest.mark.parametrize(
    ("idea", "keyword"),
    [
        ("Separate Terraform roots per stack", "terraform roots"),
        ("Use Terraform workspaces for each stack", "terraform workspaces"),
        ("Terraform is the source of truth", "terraform is the source"),
        ("Upgrade Terraform, once a year", "upgrade terraform"),
    ],
)
def test_rejecting_a_note_on_the_projects_subject_hides_no_others_on_it(root, idea, keyword):
    deeds = ("Pin the providers", "Tag each bucket", "Lock the state")
    suggest(root, (idea, ""), *((f"{each} in Terraform", "It broke a deploy.") for each in deeds))
    run = open_run(root)
    card = card_of(run, idea)
    assert card.tombstone.keywords == (keyword,)
    run.apply(decisions.reject(card, card.tombstone))
    assert len(run.queue) == len(deeds)
    assert run.memory.history.decisions[-1].edits == {}


@pytest.mark.parametrize(
    "idea", ["Use Redis for sessions", "Replace the sessions table with Redis"]
)
def test_rejecting_the_use_of_a_tool_reaches_every_note_that_proposes_it(root, idea):
    others = [(f"Keep {each} in Redis", "It is faster.") for each in ("carts", "locks", "totals")]
    suggest(root, (idea, ""), *others)
    assert card_of(open_run(root), "sessions").tombstone.keywords == ("redis",)


async def test_a_table_row_is_shown_and_quoted_under_its_header(root):
    write(root / "tasks/lessons.md", f"| Area | Rule |\n|---|---|\n| Tax | {ALSO_GOOD[1]} |\n")
    async with reviewing(root) as person:
        assert person.screen.index("| Area | Rule |") < person.screen.index("| Tax |")
        await person.press("p")
        assert "once it is published" in person.words
        await person.press("enter")
    assert "| Area | Rule |" in next(root.glob(".devt/memory/[a-z]*/*.md")).read_text()


async def test_a_tombstones_keywords_follow_the_sentence_unless_they_were_typed(root):
    notes = "- Use Redis for sessions, because it is quick. Use GraphQL for the partner API.\n"
    write(root / "tasks/lessons.md", notes)
    async with reviewing(root) as person:
        await person.press("r", "escape", "t", "r", "enter")
    written = frontmatter(root, "REJ-001")
    assert all(each in written["title"].lower() for each in written["search_keywords"])


async def test_a_typed_reason_outlives_an_edit(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("r", "tab", "tab")
        await person.type("my own grounds")
        await person.press("escape", "e")
        await person.type(" now")
        await person.press("ctrl+s", "r")
        assert "my own grounds" in person.words


async def test_typing_for_an_undone_doc_does_not_pass_to_the_next_with_its_id(root):
    suggest(root, GOOD, ALSO_GOOD)
    async with reviewing(root) as person:
        await person.press("p", "enter", "3", "enter", "e")
        await person.type(" STALE")
        await person.press("escape", "u", "enter", "1", "n", "p", "enter", "3", "enter", "e")
        assert ("ADR-001" in person.words, "STALE" in person.words) == (True, False)


async def test_overruling_a_line_says_that_it_stays(root):
    write(root / "AGENTS.md", "- Retry each failed payout three times.\n")
    suggest(root, GOOD)
    async with reviewing(root) as person:
        await person.press("m", "o")
        assert "AGENTS.md:1 stays in force" in person.words


@pytest.mark.parametrize(
    ("reference", "refusal"),
    [
        ("DEC-099", "no note or doc is called DEC-099"),
        ("adr-100", "ADR-100 is in a shared root"),
        ("ADR-002", "ADR-002 is active already"),
        ("DEC-002", "ADR-004 is active already"),
    ],
)
def test_promote_says_why_it_opens_no_card(ledgerly, reference, refusal):
    promote(ledgerly, "DEC-002")
    with pytest.raises(UsageError, match=refusal):
        focus_on_reference(open_run(ledgerly), reference)


def test_promote_opens_the_candidate_doc_that_a_note_became(ledgerly):
    promote(ledgerly, "DEC-002", "candidate")
    run = open_run(ledgerly)
    focus_on_reference(run, "DEC-002")
    assert run.focus == run.memory.store.by_id["ADR-004"]


def test_promote_lists_the_notes_that_share_a_ref(sample):
    with pytest.raises(UsageError, match=r"names several notes.*(\n  [0-9a-f]{8}  .+){2}"):
        focus_on_reference(open_run(sample("shaktra-confidence")), "OB-001")


async def test_reject_takes_a_notes_ref_for_that_note(ledgerly):
    async with reviewing(ledgerly, prepare=lambda run: focus_on_idea(run, "DEC-003")) as person:
        await person.press("r", "enter")
    assert "GET /v1/overview" in doc(ledgerly, "REJ-003").read_text()


async def test_a_shared_tombstone_is_lifted_by_a_local_copy(ledgerly, curate):
    before, shared = memory_files(ledgerly), tree(ledgerly.parent / "org-adrs")
    async with reviewing(ledgerly, prepare=lambda run: card_of(run, "full PAN")) as person:
        await person.go_to("full PAN")
        await person.press("p", "o", "enter")
        copy = frontmatter(ledgerly, "REJ-100")
        assert (copy["status"], "search_keywords" in copy) == ("superseded", False)
        assert curate(ledgerly, "check").status == 0
        await person.press("u", "enter")
    assert (memory_files(ledgerly), tree(ledgerly.parent / "org-adrs")) == (before, shared)


@pytest.mark.parametrize(("keys", "holders"), [("", []), ("v", ["REJ-001"])])
async def test_a_typed_credential_stays_in_a_tombstone_only_after_v(root, keys, holders):
    secret = "ghp_" + "a1B2" * 9
    source = suggest(root, (GOOD[0], f"{GOOD[1]} Token {secret}."))
    async with reviewing(root) as person:
        await person.press(*keys, "e", "tab", "tab")
        person.paste(secret)
        await person.press("ctrl+s", "r", "tab", "tab")
        person.paste(f"It leaked {secret}.")
        await person.press("enter")
    source.unlink()
    assert doc(root, "REJ-001").exists()
    (root / ".devt/memory/index.db").unlink()  # it mirrors the doc
    found = [name for name, data in tree(root).items() if secret.encode() in data]
    assert [name.rpartition("/")[2][:7] for name in found] == holders


async def test_a_note_that_another_review_has_decided_is_not_written(root):
    suggest(root, GOOD, ALSO_GOOD)
    async with reviewing(root) as person:
        await person.go_to(GOOD[0])
        await person.press("p")
        other = open_run(root)
        other.apply(decisions.dismiss(card_of(other, GOOD[0])))
        await person.press("enter")
        assert "tester dismissed this note in another review" in person.words
        assert ALSO_GOOD[0] in person.words
    assert not list(root.glob(".devt/memory/decisions/*"))


@pytest.mark.parametrize(
    ("key", "refusal"),
    [("t", "no other sentence"), ("s", "no part of this note"), ("m", "no doc or other note")],
)
async def test_a_key_with_nothing_to_work_on_says_so(root, key, refusal):
    suggest(root, (GOOD[0], ""))
    async with reviewing(root) as person:
        await person.press(key)
        assert refusal in person.words


async def test_an_editor_that_fails_changes_no_draft(root, monkeypatch):
    suggest(root, GOOD)
    monkeypatch.setenv("EDITOR", "nosuch")
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", "raise SystemExit(3)"]))
    async with reviewing(root) as person:
        await person.press("e", "ctrl+s", "e", "o")
        assert "ended with status 3" in person.words
        assert not person.app.screen.card.edits.markdown


async def test_a_doc_finished_by_hand_also_quotes_a_note_that_came_later(root, editor, monkeypatch):
    suggest(root, GOOD)
    monkeypatch.setenv("EDITOR", f"{sys.executable} {editor} '## Recorded' 'Mine.\n\n## Recorded'")
    async with reviewing(root) as person:
        await person.press("e", "ctrl+s", "e", "o")
    suggest(root, GOOD, (GOOD[0], "It paid merchants twice."))
    text = promote(root, GOOD[0]).read_text()
    assert all(each in text for each in ("Mine.", GOOD[1], "It paid merchants twice."))


async def test_splitting_an_edited_card_says_that_the_edit_goes(root):
    write(root / "tasks/lessons.md", f"- {GOOD[1]} {ALSO_GOOD[1]}\n")
    async with reviewing(root) as person:
        await person.press("e", "backspace", "ctrl+s", "s")
        assert "without your edit" in person.words


def test_the_preview_names_a_line_that_says_otherwise(root):
    write(root / "AGENTS.md", "- Expire `UnlockToken` sessions after 10 minutes.\n")
    suggest(root, ("Expire `UnlockToken` sessions after 45 minutes", "Riders were logged out."))
    plan = decisions.promote(card_of(open_run(root), "45 minutes"))
    assert "AGENTS.md:1 may say otherwise; if so, change it there yourself." in plan.consequences


async def test_a_long_line_is_shown_from_its_sentence_that_is_like_the_note(root):
    story = "The bank's gateway was moved to another data centre, and its queue was not."
    write(root / "AGENTS.md", f"{story} A failed payout is retried only with its old key.\n")
    suggest(root, GOOD)
    async with reviewing(root) as person:
        assert "… A failed payout is retried" in person.words


async def test_a_split_is_first_offered_between_two_items(root):
    first = "- Pin the feed. Sort it by time. Drop its empty rows. Keep its header."
    write(root / "LESSONS.md", f"## Feeds must be pinned\n{first}\n- Never retry a refund.\n")
    async with reviewing(root) as person:
        await person.press("s")
        assert "Never retry" in person.words.partition("Card 2")[2]
        assert "header" not in person.words.partition("Card 2")[2]


async def test_a_split_is_not_first_offered_before_a_reason(root):
    rules = "Never retry a refund without its key. Always round tax per line."
    write(root / "LESSONS.md", f"## Refunds must be safe\n{rules}\n\n**Why:** both cost money.\n")
    async with reviewing(root) as person:
        await person.press("s")
        assert "round tax" in person.words.partition("Card 2")[2]


@pytest.mark.parametrize("opening", ["Never retry a payout on production.", "Staging only."])
async def test_a_near_line_is_shown_from_the_ban_or_limit_that_it_opens_with(root, opening):
    write(root / "AGENTS.md", f"{opening} A failed payout is retried only with its old key.\n")
    suggest(root, GOOD)
    async with reviewing(root) as person:
        assert opening in person.words
