"""A note is what it says: every symbol counts, and no way of typing it does."""

import textwrap

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note
from curator_tui.review.plans import decisions
from curator_tui.review.queue.cards import Card
from curator_tui.text.identity import identity
from tests.helpers import card_of, open_run, promote, suggest, tag, write

TWINS = [
    ("C++", "C#"),
    ("&&", ";"),
    ("^1.2", "~1.2"),
    ("x != 0", "x == 0"),
    ("-d", "-D"),
    ("%m", "%M"),
    ("UTC+2", "UTC-2"),
    ("1.5", "1-5"),
    ("/tmp", "./tmp"),
    ("✅", "❌"),
    ("~~Redis~~", "Redis"),
    ("ข้าว", "ข่าว"),
    ("`Tide`", "`tide`"),
]
RULE = "Always write {} in the deploy script, because the other one broke the March release"
SYMBOLS = "+#&^~!=%/<>|$@?\\[]{}→✅\u0301\u0e48"
WORDS = st.lists(
    st.sampled_from(
        ["use", "the", "Cache", "`a.b(c)`", "`x && y`", "C++", "1.5", "now,", "**so**"]
    ),
    min_size=2,
    max_size=30,
)


def states(curate, root):
    return sorted(each["state"] for each in curate(root, "list", "--json").json["candidates"])


def dismiss_all(root):
    run = open_run(root)
    for candidate in list(run.candidates):
        run.apply(decisions.dismiss(card_of(run, candidate.lead.full_text)))


@pytest.mark.parametrize(("first", "second"), TWINS)
def test_deciding_a_note_does_not_hide_its_twin(root, curate, first, second):
    suggest(root, (RULE.format(first), ""))
    dismiss_all(root)
    suggest(root, (RULE.format(first), ""), (RULE.format(second), ""))
    assert states(curate, root).count("decided") == 1
    assert len(states(curate, root)) == 2


@pytest.mark.parametrize(("first", "second"), TWINS)
def test_add_keeps_both_twins_and_they_do_not_fold(root, curate, first, second):
    for each in (first, second, first):
        curate(root, "add", RULE.format(each))
    assert len(list(root.glob(".devt/memory/_inbox/*.json"))) == len(states(curate, root)) == 2


def test_a_heading_that_scopes_a_note_counts(root, curate):
    rule = RULE.format("`--force`")
    write(
        root / "LESSONS.md", f"# Lessons\n\n## Staging\n\n- {rule}\n\n## Production\n\n- {rule}\n"
    )
    assert states(curate, root) == ["queued", "queued"]


@pytest.mark.parametrize(
    "moved",
    [
        "# What Acme has learnt\n\n## Lesson 7: Deploys\n\n{}",
        "## 2026-03-01\n\n### Lesson 1: Deploys\n\n{}",
        "## Gotchas\n\n### 3. DEPLOYS\n\n{}",
    ],
)
def test_numbering_dates_and_titles_do_not(root, curate, moved):
    rule = RULE.format("`--force`")
    write(root / "LESSONS.md", f"## Lesson 1: Deploys\n\n{rule}")
    dismiss_all(root)
    write(root / "LESSONS.md", moved.format(rule))
    assert states(curate, root) == ["decided"]


def test_two_memories_with_one_body_are_two_notes(root, curate):
    for name in ("staging", "production"):
        text = f"---\nname: {name}\ntype: project\n---\n{RULE.format('`--force`')}\n"
        write(root / f".claude/memory/{name}.md", text)
    assert states(curate, root) == ["queued", "queued"]


@given(WORDS, st.data())
def test_changing_any_symbol_gives_a_new_note(words, data):
    place = data.draw(st.integers(1, len(words) - 1))
    one, other = data.draw(st.permutations([*SYMBOLS, ""]))[:2]
    first, second = (" ".join([*words[:place], f"a{s}b", *words[place:]]) for s in (one, other))
    assert Note("", first).id != Note("", second).id


@given(WORDS, st.integers(4, 60), st.sampled_from(["", "- ", "1. ", "> "]))
def test_rewrapping_does_not(words, width, mark):
    text = " ".join(words)
    wrapped = textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)
    assume(wrapped != text)
    assert Note("", mark + wrapped).id == Note("", text).id


def test_the_hash_never_changes():
    assert identity("Use `-D`, not C++") == "910538751094d35c"


def tagged(root, *types):
    tag(root, *((each, RULE.format("`rsync`")) for each in types))


@pytest.mark.parametrize("is_promoted", [False, True])
def test_a_rejection_in_the_words_of_a_decision_is_asked_once(root, curate, is_promoted):
    tagged(root, "decision")
    if is_promoted:
        promote(root, "rsync")
    tagged(root, *([] if is_promoted else ["decision"]), "rejected")
    run = open_run(root)
    [card] = [card for each in run.queue if (card := Card(run, each)).recommended == "r"]
    assert len(card.quotes) == 1
    run.apply(decisions.dismiss(card))
    listed = curate(root, "list", "--json").json["candidates"]
    assert [e["recommended"] for e in listed if e["state"] == "queued"] == ["p"] * (not is_promoted)
    tagged(root, "rejected")
    later = open_run(root)
    assert "r" not in [Card(later, each).recommended for each in later.queue]


def test_a_rejected_note_that_was_promoted_as_a_rule_stays_decided(root):
    tagged(root, "rejected")
    run = open_run(root)
    card = card_of(run, "rsync")
    run.edit(card.candidate, card.edited(card.drafted_as(DocType.LESSON), None))
    run.apply(decisions.promote(card.current()))
    assert open_run(root).queue == []


VACUUM = "- Always run `VACUUM` after a bulk delete, because the table stays bloated.\n"


@pytest.mark.parametrize(
    ("before", "waiting"),
    [
        ("# Team notes\n\n# Harbour\n\n## Database\n", 0),
        ("## Harbour\n\n### Database\n", 0),
        ("# Harbour\n\n## 🔥 Database\n", 0),
        ("# Harbour\n\n## Database (updated 2026-05-01)\n", 0),
        ("# Harbour\n\n## Database Gotchas\n", 0),
        ("# Harbour\n\n## Database Mistakes\n", 1),
        ("# Harbour\n\n## Session Database\n", 1),
        ("# Harbour\n\n## Database (replica)\n", 1),
        ("# Harbour\n\n## Database (reverted 2026-05-01)\n", 1),
        ("# Harbour\n\n## 🚫 Database\n", 1),
        ("# Harbour\n\n## Analytics\n\n### Database\n", 1),
        ("# Harbour\n\n## Staging only\n\n### Database\n", 1),
    ],
)
def test_a_decided_note_is_asked_again_only_if_its_headings_say_otherwise(root, before, waiting):
    write(root / "lessons.md", f"# Harbour\n\n## Database\n{VACUUM}")
    promote(root, "VACUUM")
    write(root / "lessons.md", before + VACUUM)
    assert len(open_run(root).queue) == waiting


def test_a_second_copy_under_another_part_of_the_file_is_a_note_of_its_own(root):
    billing = f"# Harbour\n\n## Billing\n\n### Database\n{VACUUM}"
    write(root / "lessons.md", billing)
    promote(root, "VACUUM")
    write(root / "lessons.md", f"{billing}\n## Berths\n\n### Database\n{VACUUM}")
    assert len(open_run(root).queue) == 1


def test_a_deferred_note_that_is_promoted_under_a_new_title_leaves_no_copy_behind(root):
    write(root / "lessons.md", f"# Harbour\n\n## Database\n{VACUUM}")
    run = open_run(root)
    run.apply(decisions.defer(card_of(run, "VACUUM")))
    write(root / "lessons.md", f"# Team notes\n\n# Harbour\n\n## Database\n{VACUUM}")
    run = open_run(root)
    run.bring_back(run.candidates[0])
    run.apply(decisions.promote(card_of(run, "VACUUM")))
    assert [each.state for each in open_run(root).candidates] == ["decided"]


@pytest.mark.parametrize(
    ("title", "waiting"),
    [("📬 Bloat", 0), ("Bloat (updated 2026-05-01)", 0), ("🚫 Bloat", 1), ("Bloat (replica)", 1)],
)
def test_nor_does_the_dress_of_its_own_heading_reopen_it(root, title, waiting):
    write(root / "lessons.md", f"## Bloat\n\n{VACUUM[2:]}")
    promote(root, "VACUUM")
    write(root / "lessons.md", f"## {title}\n\n{VACUUM[2:]}")
    assert len(open_run(root).queue) == waiting
