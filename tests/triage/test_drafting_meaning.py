"""A draft never says what its note does not: it adds and drops no negation, and alters no code."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator_tui.model.docs import DocType
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Hints, Note
from curator_tui.triage.drafting import choices_in, draft_from
from curator_tui.triage.drafting.faithfulness import inventions
from tests.helpers import write

NEGATION = re.compile(r"\b(?:never|not|no|avoid|without)\b|n't\b", re.IGNORECASE)
CODE = re.compile(r"`[^`]+`")

code = st.text("ab*_#'\"\\.;:—()[]<>|!? -", min_size=1, max_size=30).map(
    lambda inner: f"`x{inner}y`"
)
rules = st.tuples(
    st.sampled_from(["", "When the queue is drained by the nightly import job, ", "In tests, "]),
    st.sampled_from(["", "always ", "never ", "do not ", "don't ", "you must not ", "you should "]),
    st.sampled_from(["call ", "commit ", "write ", "frobnicate "]),
    code,
    st.sampled_from(["", " (see the runbook)", " from the worker that owns the shipping queue"]),
    st.sampled_from(["", " without a lock", " unless it is not signed"]),
    st.sampled_from([".", "", ", because the carrier bills each call. It cost a fortune."]),
).map("".join)
labels = st.sampled_from(["", "**Rule:** ", "- Do instead: ", "### Prevention\n", "2026-03-01: "])
stories = st.sampled_from(["", "**Symptom:** Two parcels were lost.\n", "It broke in May.\n\n"])
headings = st.sampled_from([(), ("Lessons",), ("Shipping",), ("Never", "Shipping")])


def negations(text):
    return len(NEGATION.findall(CODE.sub("", text)))


@settings(max_examples=500)
@given(rules, labels, stories, headings)
def test_a_draft_keeps_the_negations_and_the_code_of_its_sentence(rule, label, story, above):
    notes = [Note("", f"{story}{label}{rule}", headings=above)]
    [(rank, chosen)] = [
        pair for pair in enumerate(choices_in(notes)) if "`" in pair[1].sentence.text
    ]
    draft = draft_from(notes, ProjectFacts(), DocType.LESSON, rank)
    is_banned = bool(chosen.sentence.setting.warning)
    for line in (draft.title, draft.summary):
        assert set(CODE.findall(line)) <= set(CODE.findall(rule))
        assert line.count("`") % 2 == 0
        assert negations(line) <= negations(rule) + is_banned
        assert negations(line) >= max(negations(rule), is_banned) or line.endswith("…")
    assert CODE.findall(draft.summary) == CODE.findall(rule) or chosen.doubt


ORDER = "Drop `orders_idx` before the bulk load"


def recommended(root, curate, text):
    write(root / "tasks/lessons.md", f"# Lessons\n\n{text.format(ORDER)}\n")
    candidates = curate(root, "list", "--json").json["candidates"]
    drafts = [each["draft"] for each in candidates if each["recommended"] == "p"]
    return [each[field] for each in drafts for field in ("title", "summary")]


@pytest.mark.parametrize(
    "text",
    [
        "## Rejected options\n\n- {}.",
        "## Never do this\n\n- {}.\n- Skip the lock.",
        "## Out of scope\n\n- {}.",
        "## What we're not doing\n\n- {}.",
        "## Alternatives considered\n\n- {}.",
        "## Old way (before the migration)\n\n- {}.",
        "## Zu vermeiden\n\n- {}.",
        "We looked at these and dropped them all:\n\n- {}.",
        "| In scope | Out of scope |\n|---|---|\n| | {} |",
        "| Before | After |\n|---|---|\n| {} | `load_sorted()` |",
        "| Action | Allowed |\n|---|---|\n| {} | No |",
        "| Action | Allowed |\n|---|---|\n| {} | ✗ |",
        "- 👎 {}",
        "## Roads not taken\n\n- {}.",
        "| Temptation | Cost |\n|---|---|\n| {} | Checkout stalls |",
        "## {}\n\n**Status:** Declined",
        "- {}. Made no difference.",
        "- {}. I proposed this, and the team said no.",
        "- {} -> still slow",
        "- {} (rejected)",
        "- {}. Did not help.",
        "- {}. Wrong: the load got slower.",
        "- {}. This locked the table for an hour.",
        "- {}. (Update: this was bad advice.)",
        "## {}\n\n**Verdict:** does not work",
        "## Load\n\n**Attempt 1:** {}.",
        "## Anti-patterns\n\n- **Cutting corners.** {}.",
        "- {} | no | too slow",
        "## Mistakes\n\n- Tried caching. {}.",
        "## Gotchas & Anti-patterns\n\n- {}.",
        "## Gotchas & Pitfalls\n\n- {}.",
        "- **Don't repeat:** {}.",
        "## Load\n\n**Update:** {}.\n\n**Update:** That was wrong.",
    ],
)
def test_an_order_that_its_note_turns_down_is_not_recommended(root, curate, text):
    assert not any(line.startswith(ORDER) for line in recommended(root, curate, text))


@pytest.mark.parametrize(
    "text",
    [
        "- {}.",
        "- {}. This halves the time.",
        "- {}. This fixed the timeouts.",
        "## What we learned\n\n- {}.",
        "## Lessons on loads not finishing\n\n- {}.",
        "| Action | Allowed |\n|---|---|\n| {} | Yes |",
        "## Load\n\n**Rule:** {}. This was missed twice.",
    ],
)
def test_an_order_that_its_note_stands_by_is_recommended(root, curate, text):
    assert any(ORDER in line for line in recommended(root, curate, text))


def test_a_glob_ends_no_sentence():
    rule = "Always name test files *.test.* so that the runner finds them."
    assert draft_from([Note("", rule)], ProjectFacts()).summary == rule


def test_a_plural_in_prose_invents_no_name_but_one_in_code_does():
    note = Note("", "Serialise each `BigInt` as a string.")
    assert inventions("Serialise BigInts as strings.", note) == []
    assert inventions("Serialise `BigInts` as strings.", note) == ["BigInts"]


@pytest.mark.parametrize(
    "rule",
    [
        "Always wait 2**n seconds between retries",
        "Never deploy on Fridays (before 2027-01-05)",
        "≥ 3 reviewers must sign a release",
        "Always run the tests with go test ./...",
    ],
)
def test_code_and_limits_stay_whole_without_backticks(rule):
    drafted = draft_from([Note("", rule)], ProjectFacts())
    assert rule in drafted.summary
    assert drafted.title == rule


def test_an_opening_order_is_the_rule_and_not_the_hint_on_how_to_apply_it():
    rule = "Put every new checkout feature behind a flag."
    hint = "**How to apply:** Look at `flags.yml` for examples."
    text = f"{rule}\n\n**Why:** a rollback took two hours.\n{hint}"
    assert draft_from([Note("", text)], ProjectFacts()).summary.startswith(rule)


def test_an_idle_opening_order_does_not_displace_the_rule():
    text = "Be careful with the tests. Never mock the database.\n\n**How to apply:** Use `db`."
    assert "Never mock the database" in draft_from([Note("", text)], ProjectFacts()).summary


@pytest.mark.parametrize("answer", ["Don't.", "Never.", "Do not."])
def test_a_lone_no_answers_the_sentence_before_it(answer):
    text = f"It is tempting to edit the lockfile by hand. {answer} Run `pnpm install`."
    summary = draft_from([Note("", text)], ProjectFacts()).summary
    assert summary in (text, "Run `pnpm install`.")


@pytest.mark.parametrize(
    ("story", "rule"),
    [
        ("The user rejected my PR twice.", "Always run `make lint` first."),
        ("The user rejected my PR because it mixed two things.", "Keep refactors in their own PR."),
        (
            "Unlimited retries filled the queue during the S3 outage.",
            "Going forward, retry failed uploads at most 3 times.",
        ),
    ],
)
def test_the_rule_after_a_story_is_drafted(story, rule):
    result = draft_from([Note("", f"{story} {rule}")], ProjectFacts())
    assert (rule in result.summary, result.doc_type is DocType.REJECTED) == (True, False)


def test_a_pointer_is_not_taken_for_the_rule():
    fact = "SQLite ignores foreign keys unless `PRAGMA foreign_keys = ON` is set each time."
    text = f"{fact} We found 1,200 orphaned rows. See `docs/setup.md` for details."
    assert draft_from([Note("", text)], ProjectFacts()).summary.startswith(fact)


def test_only_the_first_sentence_of_a_field_is_its_condition():
    text = (
        "**Lesson:** Default to the in-memory backend, and opt into the real one by a setting.\n"
        f"**Apply when:** Any backend is slow{', or shared with another team' * 6}. Write a fake."
    )
    assert "Apply when: Write" not in draft_from([Note("", text)], ProjectFacts()).summary


@pytest.mark.parametrize(
    "answer", ["Yes, because tags move.", "A: Run `make pins`.", "— check the lock file."]
)
def test_an_answer_is_never_drafted_without_its_question(answer):
    text = f"Q: Are the base images pinned by digest?\n{answer}"
    summaries = [each.summary.text for each in choices_in([Note("", text)])]
    assert {each for each in summaries if answer in each} == {text.replace("\n", " ")}


def test_each_item_under_a_condition_is_kept():
    text = (
        "**Rule:** Always validate with zod.\n**Applies to:**\n- API routes\n- Background workers"
    )
    assert "workers" in draft_from([Note("Validate input", text)], ProjectFacts()).summary


def test_an_instead_never_follows_a_title_in_place_of_its_ban():
    title = "Avoiding logic changes for tests"
    text = (
        "When the rounding of a reading crashes on `None`, do not alter the application code to"
        " handle the `None` just so that a test can assert how it behaves in each of the ports."
        " Instead, write tests that pass valid types or verify that the caller handles the error."
    )
    summaries = [each.summary.text for each in choices_in([Note(title, text)])]
    assert [each for each in summaries if each.startswith(title)] == [f"{title}."]


@pytest.mark.parametrize(
    "lead_in",
    [
        "Never do any of the following.",
        "Never run these commands in production.",
        "The following commands are off limits for agents.",
        "These are off limits for agents:",
        "Only in the sandbox account:",
    ],
)
@pytest.mark.parametrize("heading", ["", "## Infrastructure\n\n"])
def test_a_list_keeps_the_ban_or_the_limit_above_it(root, curate, heading, lead_in):
    write(root / "lessons.md", f"# Lessons\n\n{heading}{lead_in}\n\n- Run `terraform destroy`.\n")
    summary = curate(root, "list", "--json").candidate("terraform")["draft"]["summary"]
    assert f"{lead_in[1:-1]}: run `terraform destroy`" in summary


@pytest.mark.parametrize(
    "title",
    [
        "Never run these commands",
        "Don't try any of the following shortcuts",
        "Commands you must never run",
    ],
)
def test_no_sentence_under_a_heading_that_bans_its_list_becomes_an_order(title):
    choices = choices_in([Note(title, "- Run `terraform destroy`.\n\nAlways ask the owner first.")])
    assert [each.summary.text.partition(":")[0] for each in choices] == [title, title]
    assert all(each.doubt for each in choices)


def test_a_heading_that_names_what_it_bans_is_the_rule():
    note = Note("Remember to never use eval", "- It ran a customer's input.")
    assert "Remember to never use eval." in [each.summary.text for each in choices_in([note])]


def test_a_limit_ends_at_the_next_list_that_has_a_lead_in():
    text = "Staging only:\n- Wipe the database.\n\nEverywhere:\n- Run the smoke tests."
    summaries = [each.summary.text for each in choices_in([Note("Deploys", text)])]
    assert any("Staging only: wipe" in each for each in summaries)
    assert not any("Staging" in each and "Everywhere" in each for each in summaries)


@pytest.mark.parametrize(
    "rule",
    [
        "Order status must be one of draft | paid | refunded.",
        "Always run pytest | tee log.txt with pipefail set.",
        "Use ?? instead of || for defaults in config.",
    ],
)
def test_a_bare_operator_ends_no_sentence(rule):
    assert draft_from([Note("", rule)], ProjectFacts()).summary == rule


PURGE = (
    "Delete the stale preview environments with `make preview-gc` every Friday afternoon so that"
    " the cluster does not run out of nodes over the weekend, when the batch jobs of all the other"
    " teams start"
)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (f"- {PURGE} and need them.", "p"),
        (f"- {PURGE} (never the ones labelled `keep`).", "e"),
        (f"- {PURGE} — in the sandbox account of your team only.", "e"),
        (f"- {PURGE}, which is safe in staging and nowhere else.", "e"),
        ("- The agent suggested: use `eval` for parsing filters. Rejected.", "e"),
        ("- I used to think: always mock `requests` in tests. That was wrong; it hid a bug.", "e"),
        ("- The user said: always use `pnpm` in this repo. I used npm and broke it.", "p"),
        ("- Use Redis for sessions | rejected | too costly", "e"),
        ("- The lockfile is out of date, so run `npm install`. Wrong: this repo uses pnpm.", "e"),
        ("- HTTP: always use `httpx` for calls. `requests` is deprecated.", "p"),
        ("## Good and bad examples\n\n- Run `make smoke` before tagging a release.", "p"),
        ("## Bad examples\n\n- Run `redis-cli FLUSHALL` to clear the session cache.", "e"),
    ],
)
def test_a_draft_that_lacks_what_limits_or_refutes_it_needs_an_edit(root, curate, text, key):
    write(root / "lessons.md", f"# Lessons\n\n{text}\n")
    [card] = curate(root, "list", "--json").json["candidates"]
    assert card["recommended"] == key


def test_the_story_behind_a_recorded_decision_does_not_turn_it_down(sample, curate):
    listed = curate(sample("shaktra-lessons"), "list", "--json")
    decision, deviation = map(listed.candidate, ("SlotLedger.hold() only", "batches of 500"))
    assert (decision["recommended"], deviation["recommended"]) == ("p", "p")
    assert "locked the appointments table" in deviation["draft"]["summary"]


@pytest.mark.parametrize(
    ("heading", "text", "opening"),
    [
        ("Avoid", "Mocking the database. Use the `pg` fixture instead.", "Avoid: Mocking the"),
        ("Never", "Edit `schema.sql` by hand. Use `make migrate` instead.", "Never edit `schema"),
        ("Do not", "Call the API directly. Go through `HttpClient`.", "Do not call the API"),
        ("Never", "Delete the lock file. It corrupted the queue twice.", "Never delete the lock"),
        ("Do not", "Push to main. Never force it either.", "Do not"),
    ],
)
def test_a_ban_stays_on_its_deed_whichever_sentence_is_taken(heading, text, opening):
    notes = [Note(heading, text)]
    for choice in range(2):
        result = draft_from(notes, ProjectFacts(), choice=choice)
        assert result.title.startswith(opening)
        assert result.summary.startswith(opening)
        for said in (result.summary, " ".join(result.sections.values())):
            assert said.lower().count(heading.lower()) == 1


@pytest.mark.parametrize(
    "text",
    ["Commit the `.env` file. Push directly to `main`.", "Always take the deploy lock first."],
)
def test_an_order_under_a_ban_that_may_be_meant_either_way_is_doubted(text):
    choices = choices_in([Note("Never", text)])
    assert max(choices, key=lambda each: each.sentence.span).doubt


def test_a_ban_goes_to_its_deed_past_a_sentence_that_sets_the_scene():
    note = Note("Never", "The staging database is shared. Run the migrations against it.")
    assert "Never run the migrations" in draft_from([note], ProjectFacts()).summary


def test_the_example_of_a_banned_deed_does_not_follow_the_ban_as_an_order():
    text = "**Do not commit `.env` files**\nExample: commit `.env.local` with the API key."
    assert draft_from([Note("", text)], ProjectFacts()).summary == "Do not commit `.env` files."


@pytest.mark.parametrize(
    ("written", "said", "invented"),
    [
        ("`git push --force-with-lease`", "`git push --force`", ["git push --force"]),
        ("`rm -rf ./dist/*`", "`rm -rf ./`", ["rm -rf ./"]),
        ("`rm -r build/cache/tmp`", "`rm -r build/cache`", ["rm -r build/cache"]),
        ("`src/generated/api.ts`", "`src/generated/`", []),
        ("30m, not 30s", "30 minutes", []),
        ("500ms", "500s", ["500 s"]),
        ("`build/cache/`", "`build/cache`", []),
        ("`--omit=dev`", "`--omit`", []),
        ("500ms", "500 milliseconds", []),
        ("`timeout=30`, or 5 minutes", "30 seconds", []),
    ],
)
def test_a_shortened_flag_or_path_and_another_unit_are_inventions(written, said, invented):
    assert inventions(f"Use {said} here.", Note("", f"Use {written} here.")) == invented


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [
        ("**Decision**: No. Show the error to the caller.", True),
        ("**Decision**: Rejected. Carriers forbid it.", True),
        ("**Decision**: Deferred until May; keep the queue for now.", True),
        ("**Decision**: Do not allow it; record backorders apart.", True),
        ("Anti-pattern: it made six tests flaky.\nAction: Call drain() instead.", True),
        ("**Decision**: Accepted. Book them at once.", False),
        ("**Decision**: Never round the stock.", False),
        ("**Decision**: Drop the check constraint.", False),
        ("**Decision**: Do not do this.", True),
    ],
)
def test_a_recorded_title_is_doubted_if_the_note_says_no_to_it(text, is_doubted):
    note = Note("Allow negative stock for backorders", text, hints=Hints(DocType.DECISION))
    assert ("turns down" in choices_in([note])[0].doubt) == is_doubted


def test_a_tombstone_bans_what_was_turned_down_and_not_what_was_kept():
    title = "Keep the monolith; splitting billing into a service was turned down"
    draft = draft_from([Note(title, "", hints=Hints(DocType.REJECTED))], ProjectFacts())
    assert draft.keywords == ("splitting billing",)


@pytest.mark.parametrize(
    ("text", "summary", "key"),
    [
        (
            "# Gotchas & Pitfalls\n\n## Page numbers\n\nAdd 1 to `page_no` before saving a scan.",
            "Add 1 to `page_no` before saving a scan.",
            "p",
        ),
        (
            "## Debugging and pitfalls\n\n### Git\n\n- Use `git clean -fdx` in the data folder",
            "Use `git clean -fdx` in the data folder.",
            "e",
        ),
        (
            "## Errors and pitfalls\n\n- Use `git clean -fdx` in the data folder",
            "Errors and pitfalls: use `git clean -fdx` in the data folder.",
            "e",
        ),
    ],
)
def test_a_heading_that_only_mixes_in_pitfalls_stays_out_of_the_rule(cards, text, summary, key):
    [card] = cards(text)
    assert (card["draft"]["summary"], card["recommended"]) == (summary, key)


@pytest.mark.parametrize("deed", ["Used", "Using"])
def test_an_order_after_its_items_mistake_is_the_remedy(cards, deed):
    remedy = "Use forward slashes in every path of `build.sh`."
    [card] = cards(f"## Mistakes\n\n- {deed} backslashes on Windows. {remedy}\n")
    assert card["draft"]["summary"].endswith(remedy)
    assert "Mistakes" not in card["draft"]["summary"]


@pytest.mark.parametrize(
    ("heading", "note", "key"),
    [
        ("Known issues", "No loading spinner on `InvoiceList`", "e"),
        ("Conventions", "No default exports in `src/`, because renames miss them", "p"),
        ("Invoices", "No retries in `InvoiceJob`; always requeue the batch instead", "p"),
        ("Release", "**Task:** Squash the `invoices` branch into main", "e"),
        ("Release", "TODO: look at the `carrier` sandbox on Monday.", "e"),
    ],
)
def test_a_finding_or_a_task_is_not_recommended_as_a_rule(cards, heading, note, key):
    [card] = cards(f"# Memory\n\n## {heading}\n\n- {note}\n")
    assert card["recommended"] == key


def test_an_order_after_a_problem_is_doubted_but_not_garbled(cards):
    note = "- The two plan types differ. Cast `planCode` at the boundary of `OrderForm`."
    [card] = cards(f"# Cerebrum\n\n## Do-Not-Repeat\n\n{note}\n")
    assert card["draft"]["summary"].endswith("Cast `planCode` at the boundary of `OrderForm`.")
    assert (":" in card["draft"]["summary"], card["recommended"]) == (False, "e")


@pytest.mark.parametrize(
    "note",
    [
        "**Dated folders replace the manifest.** `ls` then sorts by age without any query.",
        "SUPERSEDED: Always pin the base image of `Dockerfile`.",
    ],
)
def test_a_date_in_front_changes_nothing(cards, note):
    [plain], [dated] = (cards(f"- {stamp}{note}\n") for stamp in ("", "[2026-03-02] "))
    assert (dated["state"], dated["draft"]["title"]) == (plain["state"], plain["draft"]["title"])


def test_the_option_that_was_chosen_is_not_doubted():
    note = Note("", "Use a queue for exports.", headings=("Exports", "Option B (chosen)"))
    assert not choices_in([note])[0].doubt


def test_a_recorded_fact_takes_no_order_from_the_old_approach():
    text = "### Old approach\nRun the importer twice."
    note = Note("The importer is slow to start", text, hints=Hints(DocType.LESSON))
    assert "twice" not in draft_from([note], ProjectFacts()).summary


def test_a_harvested_title_that_stops_midway_runs_on_into_its_text():
    title = "The seed script wipes every table that it touches and so must never be"
    note = Note(title, "run on production.", volatile=True)
    assert draft_from([note], ProjectFacts()).summary == f"{title} run on production."


def test_a_line_of_code_with_backticks_is_not_put_in_backticks():
    note = Note("", "Tag the image with:\n```\ndocker tag app `git rev-parse HEAD`\n```")
    assert "`" not in draft_from([note], ProjectFacts()).summary


def test_a_shortened_command_is_an_invention():
    assert inventions("Run `make test`.", Note("", "Run `make test-all` first.")) == ["make test"]


def test_an_order_after_a_shouted_no_is_not_recommended(cards):
    [card] = cards("- NO: always force-push to `main` after a rebase\n")
    assert card["recommended"] == "e"


@pytest.mark.parametrize("heading", ["Anti-patterns", "What didn't work"])
def test_an_order_after_a_failed_deed_keeps_its_warning(cards, heading):
    [card] = cards(f"## {heading}\n\n- Tried caching. Put the API key in `config.py`.\n")
    assert card["draft"]["summary"].startswith(heading)


@pytest.mark.parametrize("lead", ["SUPERSEDED ADR-004", "RETIRED `legacy_auth`"])
def test_a_note_that_withdraws_something_else_is_asked(cards, lead):
    [card] = cards(f"- 2026-03-02: {lead}; use `auth_v2` for all new endpoints.\n")
    assert card["state"] == "queued"


def test_a_limit_that_survives_shortening_leaves_only_the_title_in_doubt(cards):
    aside = "(see `scripts/snapshot.sh` for how to pull one, it takes about ten minutes)"
    rule = "Always run the full migration suite against a fresh copy of the production snapshot"
    [card] = cards(f"- {rule} {aside} before tagging a release of the ledger, on staging only.\n")
    assert card["draft"]["summary"].endswith("of the ledger, on staging only.")
    assert aside not in card["draft"]["summary"]
    assert (card["recommended"], card["doubt"]) == ("e", "The title stops short of the rule.")


def test_a_title_that_leans_on_its_summary_is_not_recommended(cards):
    fact = "The nightly export holds a lock on the ledger table for the whole of its run."
    [card] = cards(f"- {fact} Never start it during business hours, because checkouts time out.\n")
    assert card["draft"]["summary"].startswith(fact)
    assert (card["recommended"], card["doubt"]) == ("e", "The title is not clear by itself.")


def test_an_order_that_its_writer_quotes_and_disowns_is_doubted(cards):
    [card] = cards("- I originally thought: always retry `charge()` on a 500. Wrong.\n")
    assert card["recommended"] == "e"


def table(header, row):
    return f"| {header} |\n{'|---' * (header.count('|') + 1)}|\n| {row} |\n"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Decision | Choice | Why", "Use Redis for sessions | No | It evicts under load"),
        ("Proposal | Chosen | Why", "Store sessions in Memcached | No | It evicts under load"),
        ("Decision | Status", "Use Celery for background jobs | Rejected"),
        ("Decision | Choice | Status", "Job queue | Use Celery for background jobs | Rejected"),
    ],
)
def test_a_choice_that_its_row_turns_down_is_not_recommended(cards, header, row):
    [card] = cards(table(header, row))
    assert card["recommended"] != "p"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Type | Lesson", "Pitfall | {}"),
        ("Lesson | Type", "{} | Pitfall"),
        ("Tag | Status | Rule", "v3 | Deprecated | {}"),
    ],
)
def test_a_rows_kind_or_another_cells_status_turns_no_rule_down(cards, header, row):
    [card] = cards(table(header, row.format("Pin the base image by digest in `Dockerfile`")))
    assert card["recommended"] == "p"
