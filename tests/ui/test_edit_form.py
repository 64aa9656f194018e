"""The edit form keeps what was typed, and says what a new summary leaves behind."""

import re

import pytest

from curator_tui.review.queue import forms
from tests.driver import reviewing
from tests.helpers import card_of, doc, entries, frontmatter, open_run, promote, replace_in
from tests.ui.test_mending_drafts import lessons

TO_PATHS = ("e", "tab", "tab", "tab", "tab")
SIGNING = (
    "- Sign each outgoing partner event with HMAC-SHA256 over its timestamp and raw body,"
    " because a replayed event paid a partner twice."
)


async def test_the_forms_marker_follows_the_focus(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e")
        assert "▌Title" in person.screen
        await person.press("tab")
        assert "▌Summary" in person.screen
        assert "▌Title" not in person.screen


async def test_the_form_completes_a_path_and_marks_one_that_matches_nothing(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e", "tab", "tab", "tab", "tab")
        await person.type(", src/pdf/pa")
        assert "src/pdf/pa matches no file" in person.screen
        await person.press("right")
        assert "matches no file" not in person.screen
        await person.type(", gone/**")
        await person.press("ctrl+s")
        assert "gone/** matches no file" in person.words
        await person.press("p", "enter")
    paths = frontmatter(root, "LES-001")["affects_paths"]
    assert paths == ["src/pdf/**", "src/pdf/page.py", "gone/**"]


async def test_a_new_summary_warns_that_the_old_title_would_be_published(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e", "tab")
        await person.type(" Always.")
        assert "reword it too" not in person.words
        await person.press("f7")
        await person.type("Customers complained.")
        assert "agents will read this before the summary" in person.words


async def test_an_untouched_title_follows_a_summary_that_gives_another_rule(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e", "tab", "f7")
        await person.type("Keep invoices legible.")
        assert "it will follow the summary: Keep invoices legible" in person.words
        await person.press("ctrl+s", "p", "enter")
    assert frontmatter(root, "LES-001")["title"] == "Keep invoices legible"
    async with reviewing(root) as person:  # an approved one stays
        await person.open_doc("legible")
        await person.press("e", "tab", "f7")
        await person.type("Ask finance first.")
        await person.press("ctrl+s", "enter")
    fields = frontmatter(root, "LES-001")
    assert (fields["title"], fields["summary"]) == ("Keep invoices legible", "Ask finance first.")


async def test_a_new_summary_points_to_the_old_decision(root):
    lessons(root, "- Set the HTTP timeout to 30 seconds, because the gateway drops slow calls.\n")
    async with reviewing(root) as person:
        await person.press("e", "tab", "f7")
        await person.type("Use a 5 second timeout for health checks.")
        assert "the old words are still below, in Action" in person.words


async def test_an_order_that_was_typed_for_a_rule_is_doubted_in_a_tombstone(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e", "tab", "f7")
        await person.type("Keep invoices legible.")
        assert "agents may obey this" not in person.words
        await person.press("shift+tab", "shift+tab", "left")
        assert "agents may obey this" in person.words
        await person.press("tab", "tab")
        await person.type(" That was rejected.")
        assert "agents may obey this" not in person.words


async def test_the_title_follows_one_corrected_word(root):
    lessons(root, SIGNING)
    async with reviewing(root) as person:
        corrected = person.app.screen.card.draft.summary.replace("256", "512")
        await person.press("e", "tab", "f7")
        await person.type(corrected)
        assert "the old words are still below, in Action" in person.words
        await person.press("ctrl+s", "p", "enter")
    assert "HMAC-SHA512" in frontmatter(root, "LES-001")["title"]


async def test_a_docs_title_is_doubted_after_one_corrected_word(root):
    lessons(root, SIGNING)
    promote(root, "HMAC")
    async with reviewing(root) as person:
        await person.open_doc("HMAC")
        await person.press("e", "tab", "f7")
        await person.type(frontmatter(root, "LES-001")["summary"].replace("256", "512"))
        assert "it has the old words; reword it too" in person.words


async def test_a_new_summary_points_to_shaktras_entry(sample):
    project = sample("shaktra-lessons")
    async with reviewing(project) as person:
        await person.go_to("500 rows")
        corrected = person.app.screen.card.draft.summary.replace("500", "100")
        await person.press("e", "tab", "f7")
        await person.type(corrected)
        assert "Shaktra's entry" in person.words
        await person.press("ctrl+s", "p")
        assert "the entry, which keeps the note's wording" in person.words


async def test_a_typed_section_goes_along_to_another_type(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press(*TO_PATHS, "tab", "tab", "tab")
        await person.type(" Finance noticed.")
        await person.press(*["shift+tab"] * 8, "left")
        assert "this leaves out what you typed under Trigger" in person.words
        await person.press("left", "left", "left")
        assert "leaves out" not in person.words
        await person.press("ctrl+s", "p", "enter")
    context, decision = doc(root, "ADR-001").read_text().split("\n## ")[1:3]
    assert re.fullmatch(r"(?s)Context\n.*Finance noticed\.\n", context)
    assert re.match(r"(?s)Decision\n.*always draw the fill", decision)


async def test_a_tombstone_keeps_the_edited_scope_and_domain(root):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e", "tab", "tab")
        await person.type("billing")
        await person.press("tab", "tab", "f7")
        await person.type("src/pdf/page.py")
        await person.press("ctrl+s", "r", "enter")
    fields = frontmatter(root, "REJ-001")
    assert (fields["domain"], fields["affects_paths"]) == ("billing", ["src/pdf/page.py"])


@pytest.mark.parametrize(
    "typed",
    [
        "src/pdf/page.py\ntasks/lessons.md\n",
        "src\\pdf\\page.py, tasks\\lessons.md",
        '"src/pdf/page.py", `tasks/lessons.md`',
    ],
)
async def test_paths_are_read_as_people_paste_them(root, typed):
    lessons(root)
    async with reviewing(root) as person:
        await person.press(*TO_PATHS, "f7")
        person.paste(typed)
        await person.press("ctrl+s", "p", "enter")
    assert frontmatter(root, "LES-001")["affects_paths"] == ["src/pdf/page.py", "tasks/lessons.md"]


@pytest.mark.parametrize("typed", ["tasks", "tasks/", "tasks, tasks/**"])
async def test_a_typed_folder_covers_its_files(root, typed):
    lessons(root)
    async with reviewing(root) as person:
        await person.press(*TO_PATHS, "f7")
        await person.type(typed)
        await person.press("ctrl+s", "p", "enter")
    assert frontmatter(root, "LES-001")["affects_paths"] == ["tasks/**"]


async def test_adding_to_a_docs_lists_leaves_their_items_as_they_are(root):
    lessons(root)
    path = promote(root, "Invoice")
    paths = '  - "src/pdf/**"  # audited\n  - "docs/a, b.md"\n'
    links = "links:\n  - id: LES-001\n    type: relates_to\n    note: |\n      a\n\n      b\n"
    replace_in(path, '  - "src/pdf/**"\n', paths + links)
    async with reviewing(root) as person:
        await person.open_doc("fill")
        await person.press(*TO_PATHS)
        await person.type(", tasks/**")
        await person.press("tab")
        await person.type("Map<K, V>, draw(a, b), op<<, op>>")
        await person.press("tab")
        await person.type(", depends_on LES-001")
        await person.press("ctrl+s", "enter")
    assert f'{paths}  - "tasks/**"\n{links}  - id: LES-001\n' in path.read_text()
    symbols = frontmatter(root, "LES-001")["affects_symbols"]
    assert symbols == ["Map<K, V>", "draw(a, b)", "op<<", "op>>"]


async def test_the_title_follows_a_summary_that_is_turned_round(root):
    lessons(root, "- Send receipts through the outbox worker.\n")
    async with reviewing(root) as person:
        await person.press("e", "tab", "f7")
        await person.type("Never send receipts through the outbox worker.")
        assert "it will follow the summary: Never send" in person.words


async def test_a_word_exchanged_in_the_title_alone_warns_that_agents_miss_it(root):
    lessons(root, "- Always use pnpm for installing packages in this repo.\n")
    async with reviewing(root) as person:
        await person.press("e", "f7")
        await person.type("Always use pnpm for installing")
        assert "reword it too" not in person.words
        await person.press("f7")
        await person.type("One package manager")
        assert "reword it too" not in person.words
        await person.press("f7")
        await person.type("Always use bun for installing packages in this repo")
        assert "agents will read only this; reword it too" in person.words


async def test_a_word_exchanged_in_a_short_title_warns_too(root):
    lessons(root, "- Never deploy on Fridays.\n")
    async with reviewing(root) as person:
        await person.press("e", "f7")
        await person.type("Never deploy on Mondays")
        assert "agents will read only this; reword it too" in person.words


async def test_an_approved_ban_that_is_lifted_in_its_summary_alone_warns_of_its_title(root):
    lessons(root, "- Never squash commits on the release branch.\n")
    async with reviewing(root) as person:
        await person.press("p", "enter")
        await person.open_doc("squash")
        await person.press("e", "tab", "f7")
        await person.type("Squash commits on the release branch.")
        assert "agents will read only this; reword it too" in person.words


async def test_keywords_typed_for_one_sentence_do_not_ban_the_next(root):
    lessons(root, "- Use `Redis` for the session store. Use `Kafka` for the audit events.\n")
    async with reviewing(root) as person:
        await person.press("r", "z", "escape", "t", "r", "enter")
    fields = frontmatter(root, "REJ-001")
    assert fields["search_keywords"][0].lower() in fields["title"].lower()


async def test_keywords_typed_for_a_chosen_sentence_outlast_an_edit(root):
    lessons(root, "- Use `Redis` for the session store. Use `Kafka` for the audit events.\n")
    async with reviewing(root) as person:
        await person.press("t", "r", "f7", *"broker", "escape", "e", "ctrl+s", "r", "enter")
    assert frontmatter(root, "REJ-001")["search_keywords"] == ["broker"]


async def test_the_title_follows_a_summary_whose_words_change_places(root):
    lessons(root, "- Prefer pytest over unittest for new tests.\n")
    async with reviewing(root) as person:
        await person.press("e", "tab", "f7")
        await person.type("Prefer unittest over pytest for new tests.")
        assert "it will follow the summary: Prefer unittest" in person.words


@pytest.mark.parametrize(
    ("name", "typed", "error"),
    [
        ("title", "", "cannot be empty"),
        ("summary", "?!", "has no words"),
        ("domain", "card payments", "use one word"),
        ("affects_paths", "/etc/app/**", "not a path from the project's root"),
        ("affects_paths", "src/**, ..\\other", "not a path from the project's root"),
        ("links", "needs ADR-001", "write an id, or one of depends_on"),
        ("links", "adr-001, adr-009", "there is no doc ADR-009"),
        ("links", "supersedes ADR-001", "changes both docs"),
    ],
)
def test_the_form_names_what_is_wrong_with_a_field(ledgerly, name, typed, error):
    card = card_of(open_run(ledgerly), "DEC-002")
    assert error in forms.errors_in({name: typed}, card.draft, None, card.run.memory.facts)[name]


async def test_an_entrys_guidance_is_edited_by_the_line(sample):
    project = sample("shaktra-lessons")
    async with reviewing(project) as person:
        await person.go_to("SlotLedger")
        await person.press("e", "shift+tab", "shift+tab", "f7")
        person.paste("Lock first, then read.\n\nNever cache a slot.")
        await person.press("ctrl+s", "p", "enter")
    guidance = entries(project, "decisions")["DC-002"]["guidance"]
    assert guidance == ["Lock first, then read.", "Never cache a slot."]


@pytest.mark.parametrize(("line", "shown"), [("confidence: high\n", "[high]"), ("", "[none]")])
async def test_an_edit_leaves_a_confidence_that_is_none_of_the_choices(root, line, shown):
    lessons(root, SIGNING)
    promote(root, "HMAC")
    path = doc(root, "LES-001")
    before = re.sub("confidence: .*\n", line, path.read_text())
    path.write_text(before)
    async with reviewing(root) as person:
        await person.open_doc("HMAC")
        await person.press("e", "tab", "tab", "f7")
        assert shown in person.words
        await person.type("events")
        await person.press("ctrl+s", "enter")
    assert path.read_text().replace("domain: events\n", "") == before


@pytest.mark.parametrize(
    "summary",
    [
        "The spool outlives a job. Clear the spool each night.",
        "The spool outlives a job: clear it daily.",
        "The spool outlives a job, so clear the spool daily.",
    ],
)
async def test_the_title_follows_an_order_that_comes_after_its_reason(root, summary):
    lessons(root)
    async with reviewing(root) as person:
        await person.press("e", "tab", "f7")
        await person.type(summary)
        await person.press("ctrl+s", "p", "enter")
    assert frontmatter(root, "LES-001")["title"] == summary.removesuffix(".")
