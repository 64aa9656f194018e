"""What a review says once there is memory: of notes that return, grow, or are decided twice."""

import pytest

from curator_tui.model.judgement import Opinion, Relation
from curator_tui.review.plans import batches, decisions, doc_decisions
from curator_tui.review.upkeep.cards import stale_docs
from curator_tui.review.upkeep.stale_lines import stale_lines
from tests.driver import reviewing
from tests.helpers import (
    GOOD,
    card_of,
    commit_all,
    entries,
    git,
    open_run,
    promote,
    replace_in,
    tag,
    write,
)

RULE = "Always set the `httpx` timeout to 30 seconds in the billing client"
NOTE = f"{RULE}, because the bank hangs."
RESTATED = f"{RULE}, as the bank stalls."
NO_SQL = "Never write raw SQL in request handlers, because it skips the tenant filter."
SOME_SQL = "Postgres enforces the tenant filter, so write raw SQL in request handlers when needed."


def lessons(root, *notes):
    write(root / "tasks/lessons.md", "".join(f"- {each}\n" for each in notes))


@pytest.mark.parametrize(
    ("status", "later", "said"),
    [
        ("active", f"{NOTE} Never retry the call.", "adds to the note that went into"),
        ("active", f"{NOTE} Not any more.", "adds to the note that went into"),
        (
            "active",
            f"{RULE} via BANK_TIMEOUT, as the bank stalls.",
            "did not say “via BANK_TIMEOUT”",
        ),
        ("active", f"{RESTATED} It must wait 2 minutes for exports.", "says 2 minutes"),
        ("candidate", RESTATED, "stays a candidate until you activate it"),
        ("active", RESTATED, "▾ recommended"),
    ],
)
async def test_merging_is_recommended_only_where_the_doc_will_do(root, status, later, said):
    lessons(root, NOTE)
    promote(root, "httpx", status)
    lessons(root, later)
    async with reviewing(root) as person:
        await person.press("p")
        assert said in person.words
        assert ("recommended" in person.words) == ("recommended" in said)


async def test_merging_is_not_recommended_for_a_rule_that_is_turned_round_in_other_words(root):
    rule = "Restart the mail worker after any template edit, because it caches templates"
    write(root / "AGENTS.md", f"- {rule}.\n")
    lessons(root, "Skip the restart of the mail worker after a template edit; it reloads them.")
    async with reviewing(root) as person:
        await person.press("p")
        assert "Check that the two agree" in person.words
        assert "recommended" not in person.words


async def test_a_weak_sign_of_a_conflict_warns_but_does_not_interrupt(root):
    write(root / "AGENTS.md", f"- {NO_SQL}\n")
    lessons(root, SOME_SQL)
    async with reviewing(root) as person:
        assert "AGENTS.md:1 may say otherwise" in person.words
        await person.press("p")
        assert "AGENTS.md:1 may say otherwise, and stays." in person.words
        assert "Approve" in person.words
        await person.press("escape", "m")
        assert "Dismiss" in person.words
        assert "Check that the two agree" in person.words
        assert "recommended" not in person.words
        await person.press("n")
        assert "may say otherwise" not in person.words


async def test_a_repeat_with_one_other_phrase_is_not_recommended_as_new(root):
    rule = "Always round the invoice tax per {} with `TaxTable`, and store it in whole cents."
    lessons(root, rule.format("line"))
    promote(root, "per line")
    lessons(root, rule.format("page"))
    async with reviewing(root) as person:
        assert "Resembles a note that was promoted" in person.words
        await person.press("m")
        assert "recommended" not in person.words


async def test_a_long_note_is_compared_at_its_rule(root):
    story = "\n".join(f"The bank answered call {n} of that night late." for n in range(30))
    write(root / "AGENTS.md", f"- {NO_SQL}\n")
    write(root / "tasks/lessons.md", f"## Slow night\n**Mistake:** {story}\n**Rule:** {NO_SQL}\n")
    async with reviewing(root) as person:
        await person.press("m")
        assert ("**Rule:**" in person.words, "call 0 of" in person.words) == (True, False)


def test_a_judges_word_ends_the_doubt(root):
    write(root / "AGENTS.md", f"- {NO_SQL}\n")
    lessons(root, SOME_SQL)
    run = open_run(root)
    card = card_of(run, "SQL")
    said = Opinion(card.candidate.assessment, {card.doubted.doc.version: Relation.RELATED})
    run.take_opinions({card.candidate.lead.id: said})
    assert card.current().doubted is None


def test_a_note_that_restates_a_retracted_rule_says_why_that_went(root):
    lessons(root, NOTE)
    promote(root, "httpx")
    run = open_run(root)
    [doc] = run.memory.local_docs
    run.apply(doc_decisions.retract(run.memory, doc, "it caused an outage"))
    lessons(root, RESTATED)
    assert card_of(open_run(root), "httpx").resembles.endswith("retracted: it caused an outage.")


def test_rejecting_a_restated_rule_says_that_the_rule_stays(root):
    lessons(root, NOTE)
    promote(root, "httpx")
    lessons(root, RESTATED)
    card = card_of(open_run(root), "httpx")
    assert "stays in force" in decisions.reject(card, card.tombstone).consequences[-1]


async def test_a_deferred_note_says_when_its_author_has_taken_it_back(root, days_later):
    lessons(root, NOTE)
    run = open_run(root)
    run.apply(decisions.defer(card_of(run, "httpx")))
    days_later(8)
    async with reviewing(root) as person:
        assert "This is a kept copy" not in person.words
    lessons(root, f"~~{NOTE}~~ (obsolete)")
    async with reviewing(root) as person:
        assert "This is a kept copy" in person.words


def test_a_gathered_note_whose_rule_was_not_published_is_not_recommended_for_removal(root, curate):
    write(root / "CLAUDE.md", "@tasks/lessons.md\n")
    lessons(root, NOTE, "Never retry a payout call, or the customer is charged twice.")
    run = open_run(root)
    run.apply(batches.gather([card_of(run, "httpx"), card_of(run, "payout")]))
    card = card_of(run, "httpx")
    run.apply(decisions.promote(card))
    curate(root, "publish", "claude-md")
    stale = {line.line: why[0].is_redundant for line, why in stale_lines(open_run(root).memory)}
    assert stale == {1: "httpx" in card.line, 2: "payout" in card.line}


@pytest.mark.parametrize(
    ("decide", "said"),
    [
        (decisions.promote, "It says the same as "),
        (
            lambda card: decisions.reject(card, card.tombstone),
            "REJ-001 rejects a rule of this title.",
        ),
    ],
)
async def test_a_note_that_two_branches_decided_is_found_after_the_merge(
    root, curate, decide, said
):
    lessons(root, NOTE)
    git(root, "init", "-q", "-b", "main")
    write(root / ".gitignore", "index.db\ncuration-summary.md\n")
    commit_all(root)
    git(root, "checkout", "-qb", "theirs")
    promote(root, "httpx")
    commit_all(root)
    git(root, "checkout", "-q", "main")
    run = open_run(root)
    run.apply(decide(card_of(run, "httpx")))
    run.recorder.close()
    commit_all(root)
    git(root, "merge", "-q", "--no-edit", "theirs")
    checked = curate(root, "check")
    assert (checked.status, said in checked.out) == (0, True)
    async with reviewing(root, only="tidy") as person:
        assert said in person.words
        await person.press("t", "enter")
    assert said not in curate(root, "check").out


def test_adding_a_decided_note_says_that_it_will_not_be_asked(root, curate):
    assert curate(root, "add", NOTE).err == ""
    promote(root, "httpx")
    again = curate(root, "add", NOTE)
    assert (again.status, again.err.startswith("It was promoted on 2026-12-18")) == (0, True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_note_that_grew_or_shrank_says_that_it_resembles_a_decided_one(root, order):
    story = (
        "On the ninth, four workers waited for an hour while the nightly export piled up behind."
    )
    first, later = (NOTE, f"{NOTE} {story} Nobody was paged until morning.")[::order]
    lessons(root, first)
    run = open_run(root)
    run.apply(decisions.dismiss(card_of(run, "httpx")))
    lessons(root, later)
    assert "was dismissed" in card_of(open_run(root), "httpx").resembles


async def test_a_doc_is_compared_before_the_line_that_it_was_made_of(root):
    write(root / "CLAUDE.md", "@tasks/lessons.md\n")
    lessons(root, NOTE)
    promote(root, "httpx")
    lessons(root, NOTE, NOTE.replace("30", "5"))
    async with reviewing(root) as person:
        await person.press("p")
        assert "Supersede" in person.words


def test_the_preview_says_that_a_note_from_outside_is_committed_whole(root):
    lessons(root, NOTE)
    outside = write(root.parent / "own.md", f"- {GOOD[0]}.\n")
    run = open_run(root, files=(root / "tasks/lessons.md", outside))
    said = (
        " ".join(decisions.promote(card_of(run, each)).consequences) for each in ("httpx", "key")
    )
    assert ["leaves your own folder" in each for each in said] == [False, True]


@pytest.mark.parametrize(
    ("ignored", "warned"),
    [("", []), ("tasks/\n.devt/state/\n", ["httpx"]), ("tasks/\n.devt/\n", [])],
)
def test_the_preview_says_that_a_git_ignored_note_is_committed_whole(root, ignored, warned):
    git(root, "init", "-q")
    lessons(root, NOTE)
    write(root / ".devt/state/scratchpad.md", f"#KNOWLEDGE-CANDIDATE: {GOOD[0]}\n")
    write(root / ".gitignore", ignored)
    run = open_run(root)
    said = {each: decisions.promote(card_of(run, each)).consequences for each in ("httpx", "key")}
    assert [each for each in said if "git ignores" in " ".join(said[each])] == warned


async def test_a_note_that_rejects_a_live_rule_is_not_recommended_as_its_evidence(root):
    tag(root, ("decision", "Send receipts through SendGrid\n  Our relay landed in spam."))
    promote(root, "SendGrid")
    tag(root, ("rejected", "Send receipts through SendGrid\n  It dropped receipts."))
    async with reviewing(root) as person:
        await person.press("m")
        assert "seems to reject what ADR-001 asks for" in person.words
        assert "recommended" not in person.words


def test_an_idea_and_its_rejection_are_never_one_card(root):
    idea = "outgoing events with HMAC-SHA256 over the timestamp and the raw body"
    tag(root, ("decision", f"Sign {idea}"), ("rejected", f"Signing {idea}"))
    assert len(open_run(root).candidates) == 2


def test_a_note_with_the_title_of_a_retired_doc_says_so(root):
    head = f"id: ADR-001\ntitle: {RULE}\nstatus: superseded\nsuperseded_by: ADR-002"
    write(root / ".devt/memory/decisions/ADR-001-timeout.md", f"---\n{head}\n---\n")
    lessons(root, RULE)
    said = card_of(open_run(root), "httpx").resembles
    assert said == "It repeats ADR-001, which has been superseded by ADR-002."


def story(root, name, text):
    if not (store := root / ".shaktra/memory/principles.yml").exists():
        write(store, "principles: []\n")
    handoff = f"story_id: {name}\ncompleted_phases: [quality]\nmemory_captured: false\n"
    write(root / f".shaktra/stories/{name}/handoff.yml", handoff)
    found = f"observations:\n  - {{id: OB-001, type: discovery, text: '{text}', tags: [a]}}\n"
    write(root / f".shaktra/stories/{name}/.observations.yml", found)


def test_retracting_archives_the_docs_own_entry_after_two_branches_shared_an_id(root):
    store = root / ".shaktra/memory/principles.yml"
    story(root, "ST-001", NOTE)
    promote(root, "httpx")
    renumbered = store.read_text().replace("PR-001", "PR-002").partition("\n")[2]
    store.unlink()  # as on a branch that lacks the first entry
    story(root, "ST-002", " ".join(GOOD))
    promote(root, "payout")
    write(store, store.read_text() + renumbered)
    run = open_run(root)
    paired = {"httpx" in each.title: run.memory.entry_of(each).id for each in run.memory.local_docs}
    assert paired == {True: "PR-002", False: "PR-001"}
    [doc] = [each for each in run.memory.local_docs if "httpx" in each.title]
    run.apply(doc_decisions.retract(run.memory, doc))
    statuses = {key: each["status"] for key, each in entries(root, "principles").items()}
    assert statuses == {"PR-001": "active", "PR-002": "archived"}


async def test_a_doc_whose_entry_was_archived_is_offered_by_tidy(root):
    story(root, "ST-001", NOTE)
    promote(root, "httpx")
    replace_in(root / ".shaktra/memory/principles.yml", "active", "archived")
    async with reviewing(root, only="tidy") as person:
        assert "Its entry PR-001 is archived." in person.words


async def test_undoing_a_finish_and_a_promotion_brings_the_note_back_at_once(root):
    story(root, "ST-001", NOTE)
    async with reviewing(root) as person:
        await person.press("p", "enter", "f", "enter")
    async with reviewing(root) as person:
        await person.press("u", "enter", "u", "enter")
        assert len(person.app.review.queue) == 1


@pytest.mark.parametrize(("unit", "is_warned"), [("grams", False), ("milligrams", True)])
async def test_evidence_for_an_entry_is_doubted_if_it_swaps_a_word(root, unit, is_warned):
    rule = "Store parcel weight as whole {}, never as a float of kilograms, because {}."
    story(root, "ST-001", rule.format("grams", "floats lost weight"))
    promote(root, "parcel")
    story(root, "ST-002", rule.format(unit, "letters weigh little"))
    async with reviewing(root) as person:
        assert "Trust PR-001 more" in person.words
        assert ("may say otherwise than the entry" in person.words) == is_warned


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        ("Always build the images from `{}`", "node:20-alpine", "node:22-alpine"),
        ("Always pass `--model {}` when you start a worker", "tide-5.4", "tide-5.5"),
    ],
)
async def test_a_promoted_note_that_is_changed_in_its_file_meets_its_doc(root, rule, old, new):
    lessons(root, f"{rule.format(old)}, because the native modules fail otherwise.")
    promote(root, old)
    replace_in(root / "tasks/lessons.md", old, new)
    async with reviewing(root) as person:
        await person.press("p")
        assert f"said “{old}”, not “{new}”" in person.words
        assert "recommended" not in person.words
        await person.press("s", "enter")
    replace_in(root / "tasks/lessons.md", new, old)
    [candidate] = open_run(root).candidates
    assert candidate.reason.endswith("-001 has since been retired")


def test_a_note_like_one_that_still_stands_in_the_file_is_no_revision_of_it(root):
    notes = [f"Always build the {each} image from `node:20-alpine`." for each in ("web", "worker")]
    lessons(root, *notes)
    promote(root, "web image")
    assert card_of(open_run(root), "worker image").to_compare == []


async def test_a_pattern_that_ralph_has_overwritten_is_marked_as_a_copy(root):
    log = write(root / "scripts/ralph/progress.txt", f"## Codebase Patterns\n- {NOTE}\n")
    open_run(root).keep_notes()
    write(log, "## Codebase Patterns\n")
    async with reviewing(root) as person:
        assert "This is a kept copy" in person.words


@pytest.mark.parametrize(
    "marked", ["## {}\n\n{}\n\n**Status:** obsolete\n", "## {} (OBSOLETE)\n\n{}\n"]
)
async def test_a_rule_whose_note_is_withdrawn_comes_up_in_tidy_until_it_is_kept(root, marked):
    title = "2026-02-02: The bank hung the billing client"
    write(root / "lessons.md", f"## {title}\n\n{NOTE}\n")
    promote(root, "httpx")
    write(root / "lessons.md", marked.format(title, NOTE))
    async with reviewing(root, only="tidy") as person:
        assert "Its note is now marked as withdrawn, at lessons.md:1." in person.words
        await person.press("t", "enter")
    memory = open_run(root).memory
    assert stale_docs(memory, memory.matcher) == {}


def test_a_note_in_the_mould_of_a_deleted_one_is_no_revision_and_hides_no_conflict(root):
    test, ban = "Always run `npm test` before you push.", "Never run `npm audit` before you push."
    lessons(root, test, ban)
    promote(root, "npm test")
    promote(root, "npm audit")
    lessons(root, ban, "Always run `cargo fmt` before you push.")
    assert card_of(open_run(root), "cargo fmt").to_compare == []
    lessons(root, ban, "Always run `npm audit` before you push.")
    assert card_of(open_run(root), "Always run").to_compare[0].relation is Relation.CONFLICT


@pytest.mark.parametrize(
    "struck", [f"~~{NOTE.replace('30', '10')}~~", f"~~{NOTE}~~ (promoted to LES-001)"]
)
def test_an_older_or_a_ticked_off_note_withdraws_no_rule(root, struck):
    lessons(root, NOTE)
    promote(root, "httpx")
    lessons(root, struck)
    memory = open_run(root).memory
    assert stale_docs(memory, memory.matcher) == {}


async def test_a_repeat_with_a_further_word_is_doubted_while_the_first_note_stands(root):
    lessons(root, NOTE)
    promote(root, "httpx")
    lessons(root, NOTE, f"{RULE} via BANK_TIMEOUT, as the bank stalls.")
    async with reviewing(root) as person:
        await person.press("p")
        assert "has other words" in person.words
        assert "recommended" not in person.words


async def test_a_note_that_has_grown_is_noticed_after_its_doc_was_renamed(root):
    lessons(root, NOTE)
    path = promote(root, "httpx")
    path.rename(path.with_name("ADR-001-timeout.md"))
    lessons(root, f"{NOTE} Not any more.")
    async with reviewing(root) as person:
        await person.press("p")
        assert "adds to the note that went into" in person.words
