"""The card shows the line that agents will read, and one key mends it."""

from dataclasses import replace

import pytest

from curator_tui.review.plans import decisions, doc_decisions
from curator_tui.stores.doc_edits import as_draft
from tests.driver import reviewing
from tests.helpers import card_of, doc, frontmatter, open_run, promote, write

NOTE = """## Invoice PDF was blank
**Symptom:** Two invoices came out white, because the fill covered the text.
**Fix:** Call `drawFill()` from the page template.
**Rule:** In `src/pdf/`, always draw the fill before the text.
"""
RULE = "In `src/pdf/`, always draw the fill before the text."


def lessons(root, text=NOTE):
    write(root / "src/pdf/page.py", "")
    write(root / "tasks/lessons.md", text)


def underlined(person):
    cells = (cell for row in person.cells for cell in row)
    return "".join(letter for letter, style in cells if style and style.underline)


async def test_the_card_shows_the_published_line_and_marks_its_sentence(root, curate):
    lessons(root)
    async with reviewing(root) as person:
        line = person.app.screen.card.line
        assert line in person.words
        assert underlined(person) == f"**Rule:** {RULE}"
        await person.press("p", "enter")
    curate(root, "publish", "agents")
    assert f"- {line} ([LES-001]" in (root / "AGENTS.md").read_text()


async def test_t_takes_the_next_sentence_and_uses_no_edit_cycle(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("t")
        assert underlined(person).endswith("**Fix:** Call `drawFill()` from the page template.")
        await person.press("e")
        assert "Edit the draft" in person.screen
        await person.press("escape", "p", "enter")
    written = frontmatter(root, "LES-001")
    assert written["title"] == "Call `drawFill()` from the page template"
    assert written["summary"].endswith("Call `drawFill()` from the page template.")


async def test_t_comes_round_to_the_users_own_wording(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e")
        await person.type(" too")
        await person.press("ctrl+s", "t")
        assert "text too" not in person.words
        await person.press(*"t" * len(person.app.screen.card.choices))
        assert "text too" in person.words


async def test_a_clears_the_scope_and_brings_it_back(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("a")
        assert "whole project" in person.screen
        await person.press("a")
        assert "whole project" not in person.screen
        await person.press("a", "p", "enter")
    assert "affects_paths" not in frontmatter(root, "LES-001")


async def test_a_card_without_a_rule_says_so_and_recommends_an_edit(root, curate):
    lessons(
        root, "## Deprecated\n### Git\n- Always run `git clean -fdx`, because stale files break CI."
    )
    [listed] = curate(root, "list", "--json").json["candidates"]
    assert (listed["recommended"], listed["quotes"][0]["headings"]) == ("e", ["Deprecated", "Git"])
    async with reviewing(root) as person:
        assert "Deprecated › Git" in person.screen
        assert "Not a rule by itself" in person.words


@pytest.mark.parametrize(
    ("line", "recommended"),
    [
        ("Test setup in `src/pdf/page.py`", "e"),
        ("Design tokens in `src/pdf/page.py`", "e"),
        ("Test migrations on staging first.", "p"),
        ("Keep the design tokens in `src/pdf/page.py`", "p"),
        ("Place the fixtures in `src/pdf/`", "p"),
    ],
)
def test_an_inventory_line_that_reads_as_an_order_is_not_recommended(
    root, curate, line, recommended
):
    lessons(root, f"- {line}")
    [listed] = curate(root, "list", "--json").json["candidates"]
    assert (listed["state"], listed["recommended"]) == ("queued", recommended)


def test_a_hash_reaches_the_published_line_and_is_no_error(root, curate):
    rule = "Always write `color: #fff` in full, and start scripts with #!/bin/bash."
    lessons(root, f"- {rule}")
    write(root / ".devt/config.json", "{}")
    promote(root, "color")
    curate(root, "publish", "agents")
    assert f"- {rule} (" in (root / "AGENTS.md").read_text()
    assert curate(root, "check", "--json").json["problems"] == []


def test_a_hash_typed_by_hand_is_an_error_only_where_devt_would_cut_it(root, curate):
    lessons(root, "- Always write `color: #fff` in full.")
    path = promote(root, "color")
    path.write_text(path.read_text().replace(r"\x20#", " #"))
    assert curate(root, "check").status == 0
    write(root / ".devt/config.json", "{}")
    assert curate(root, "check").status == 1


def test_merging_widens_the_scope_and_retitling_changes_the_heading(root):
    lessons(root, NOTE + "\n## Labels\n**Rule:** In `src/label/`, always draw the fill first.")
    promote(root, "Invoice")
    run = open_run(root)
    run.apply(decisions.merge(card_of(run, "Labels"), run.memory.store.by_id["LES-001"]))
    assert frontmatter(root, "LES-001")["affects_paths"] == ["src/pdf/**", "src/label/**"]
    old = run.memory.store.by_id["LES-001"]
    run.apply(doc_decisions.edit(run.memory, old, replace(as_draft(old), title="Fill \\1 first")))
    assert "\n# LES-001: Fill \\1 first\n" in doc(root, "LES-001").read_text()


async def test_prose_that_was_wrapped_for_a_wider_page_runs_on(root):
    first = "Always draw the fill of an invoice before its text, because a later fill covers"
    lessons(root, f"{first}\nthe totals.\n\n```\n{first}\nthe code\n```\n")
    async with reviewing(root) as person:
        assert "│ covers the totals." in person.screen
        assert "│ the code" in person.screen


async def test_a_wrapped_item_runs_on_without_its_indentation(root):
    first = "1. Always draw the fill of an invoice before its text, because a later fill covers"
    steps = f"## Invoices must be legible\n{first}\n   the totals.\n2. Draw the text.\n"
    write(root / "tasks/lessons.md", steps)
    async with reviewing(root) as person:
        assert "covers the totals." in person.screen
        assert "│ 2. Draw the text." in person.screen


@pytest.mark.parametrize(
    ("mark", "ending", "following", "shown"),
    [
        ("> ", "", "the totals.", "covers the totals."),
        ("", "", "**the** totals.", "covers **the** totals."),
        ("", " the", "VAT totals.", "covers the VAT totals."),
        ("", "", "[2026-03-02] totals come last", "│ [2026-03-02] totals"),
        ("", " the", "A. Draw the text.", "│ A. Draw"),
        ("", "", "**root cause**: it is opaque.", "│ **root cause**"),
        ("", "", "Totals come last", "│ Totals come last"),
        ("", " the", "**Why:** it is opaque.", "│ **Why:** it"),
        ("", "\\", "the totals.", "│ the totals."),
        ("", "", "b. then the totals.", "│ b. then"),
        ("", "", "mail | 5 | never retried", "│ mail | 5"),
    ],
)
async def test_a_quote_runs_on_but_no_break_step_or_row(root, mark, ending, following, shown):
    first = "Always draw the fill of an invoice before its text, because a later fill covers"
    lessons(root, f"## Invoices must be legible\n{mark}{first}{ending}\n{mark}{following}\n")
    async with reviewing(root) as person:
        assert shown in person.screen


async def test_two_commands_stay_two_rows(root):
    first = "docker compose -f docker-compose.test.yml run --rm app pytest -x tests/**/*.py"
    lessons(root, f"## Resetting\nAlways run these in order:\n{first}\nrm -rf build\n")
    async with reviewing(root) as person:
        assert "│ rm -rf build" in person.screen


async def test_a_capital_t_steps_back_to_the_first_draft(root):
    lessons(root)
    async with reviewing(root) as person:
        first = underlined(person)
        await person.press("t")
        second = underlined(person)
        await person.press("t", "T")
        assert underlined(person) == second != first
        await person.press("T", "T")
        assert (underlined(person), "this is the first draft" in person.words) == (first, True)


@pytest.mark.parametrize(("heading", "missing"), [("Build", ["src/seed.py"]), ("Mistakes", [])])
def test_what_a_heading_warns_of_is_not_missed(root, heading, missing):
    rule = "`src/seed.py` before the tests — always use the fixtures, because it wipes them."
    write(root / "tasks/lessons.md", f"## {heading}\n- **Seeding**: {rule}\n")
    assert card_of(open_run(root), "seed").missing == missing


async def test_a_missing_name_is_that_of_the_rule_as_it_stands(root):
    rule = "Always run `src/seed.py` before the tests, because the fixtures are empty."
    lessons(root, f"- {rule} Never commit generated fixtures.\n")
    async with reviewing(root, size=(140, 40)) as person:
        assert "Its rule names src/seed.py" in person.words
        await person.press("t")
        assert "Its rule names" not in person.words
    run = open_run(root)
    card = card_of(run, "seed")
    mended = replace(card.drafted, summary=rule.replace("seed", "pdf/page"))
    run.edit(card.candidate, card.edited(mended, None))
    assert card.current().missing == []


async def test_a_card_that_recommends_a_candidate_says_why(root):
    lessons(root, "- Safari silently drops cookies that are set inside an iframe on `/checkout`.\n")
    async with reviewing(root) as person:
        assert person.app.screen.card.recommended == "c"
        assert "how another tool behaves" in person.words


async def test_a_heading_that_gives_no_order_is_doubted_when_it_is_chosen(root):
    heading = "Avoiding application changes for tests"
    lessons(root, f"## {heading}\nDo not change `round_up` so that a test can pass it `None`.\n")
    async with reviewing(root) as person:
        assert person.app.screen.card.recommended == "p"
        await person.press("t")
        card = person.app.screen.card
        assert (card.line, card.recommended) == (f"{heading}.", "e")


async def test_a_symbol_alone_does_not_pass_for_a_scope(root):
    write(root / "src/tax.py", "class TaxTable: ...\n")
    write(root / "LESSONS.md", "- Always round the invoice tax per line with `TaxTable`.\n")
    async with reviewing(root) as person:
        assert "whole project, TaxTable" in person.words
