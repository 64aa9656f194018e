"""The filters and the flags, from a notes file to `curate list --json`."""

import pytest

from tests.helpers import commit_all, git, write

WHY = "because the bank accepts repeats and paid 14 merchants twice"
DOS = """| Do | Don't |
|---|---|
| Read the payment secrets from Vault | Read the payment secrets from environment variables |"""


@pytest.fixture
def listed(root, curate):
    def call(*notes):
        write(root / "tasks/lessons.md", "".join(f"- {note}\n" for note in notes))
        return curate(root, "list", "--json")

    return call


def only(result):
    [candidate] = result.json["candidates"]
    return candidate


def flags(candidate):
    related = (*candidate["matches"], *candidate["similar"])
    return [each["relation"] for each in related if each["relation"] != "related"]


@pytest.mark.parametrize(
    "metadata", ["**Logged**: 2026-03-07T10:12:00Z", "Status: APPROVED", "**Date:** 2026-01-09"]
)
def test_metadata_is_not_judged(root, curate, metadata):
    rule = f"Never retry `send_payout` without its key, {WHY}."
    scores = []
    for extra in ("", f"{metadata}\n"):
        write(root / "tasks/lessons.md", f"## Payout retries\n\n{extra}{rule}\n")
        candidate = only(curate(root, "list", "--json"))
        assert candidate["state"] == "queued"
        scores.append(candidate["score"])
    assert scores[1] == pytest.approx(scores[0], abs=0.01)


@pytest.mark.parametrize(
    "note",
    [
        "DynamoDB: the low-level client, not DocumentClient",
        "pnpm, not npm",
        "Never rebase release",
        "Don't commit build artifacts",
        "__Never deploy on Friday__",
        "Use a single writer for the SQLite file; I think that is what fixes the lock errors",
        "Sharding by tenant was rejected for Phase 1, because one Postgres holds the data",
    ],
)
def test_terse_is_not_junk(listed, note):
    assert only(listed(note))["state"] == "queued"


@pytest.mark.parametrize(
    "deadline",
    [
        "Until Monday's launch,",
        "For this sprint,",
        "Until the demo on Friday,",
        "Until the audit is over,",
        "Through 31 March,",
        "This week,",
    ],
)
def test_a_rule_with_a_deadline_is_not_a_standing_one(listed, deadline):
    candidate = only(listed(f"{deadline} never retry `send_payout`, {WHY}."))
    assert candidate["filters"]["durability"]["verdict"] != "pass"


@pytest.mark.parametrize(
    "hedge", ["probably the DNS cache; not checked", "I suspect the DNS cache"]
)
def test_a_guess_is_speculative(listed, hedge):
    candidate = only(listed(f"Restart `resolver_pool` after a failover: {hedge}"))
    assert candidate["filters"]["evidence"]["verdict"] != "pass"
    assert candidate["draft"]["confidence"] == "speculative"


@pytest.mark.parametrize(
    ("rule", "gone"),
    [
        ("Load tariffs through `src/old/loader.py`", "src/old/loader.py"),
        ("Always call `load_tariffs` before pricing", "load_tariffs"),
        ("Always call `read_tariffs` before pricing", ""),
        ("Load tariffs through `new/loader.py`", ""),
        ("Create `src/new/cache.py` for each tariff", ""),
        ("Keep the tariff key in `src/new/.env`", ""),
        ("Never call `load_tariffs` before pricing", ""),
        ("Никогда не вызывать `load_tariffs` до расчёта", ""),
        ("Read the tariffs from `out/tariffs.json`", ""),
    ],
)
def test_a_rule_is_checked_against_the_project(root, listed, rule, gone):
    write(root / "src/new/loader.py", "def read_tariffs(): ...\n")
    write(root / ".gitignore", "out/\n")
    git(root, "init", "-q")
    commit_all(root)
    reason = only(listed(f"{rule}, {WHY}."))["filters"]["durability"]["reason"]
    assert (reason == f"{gone} is not in the project") if gone else ("not in the" not in reason)


def test_a_log_is_not_forty_cards(listed):
    result = listed(*(f"Worker {number} started; heartbeat OK." for number in range(40)))
    assert sum(each["state"] == "queued" for each in result.json["candidates"]) <= 1


@pytest.mark.parametrize(
    ("note", "rules"),
    [
        (
            "Use `sh -n` to check test scripts for syntax errors before running them",
            "## Commands\n\n- `make test` — run all tests\n- `make lint` — check the scripts\n",
        ),
        (
            f"In Tidewatch, never retry a payout from the Tidewatch worker, {WHY}",
            "Welcome to Tidewatch.\n",
        ),
        (
            "Serve the maps from the Private bucket only",
            "- Serve the tiles and maps through Cloudflare\n",
        ),
    ],
)
def test_shared_words_raise_no_flag(root, listed, note, rules):
    write(root / "AGENTS.md", rules)
    assert flags(only(listed(note))) == []


def test_two_bans_on_one_thing_agree(root, listed):
    write(root / "AGENTS.md", "- No Secrets in Committed Files\n")
    assert "conflict" not in flags(only(listed("Never put API keys in committed files")))


@pytest.mark.parametrize(
    ("note", "rule"),
    [
        (
            "Do not add a custom `gradle.properties` unless the build needs it",
            "Custom `gradle.properties`: do not add one unless the build needs it",
        ),
        (
            "`tidegauge.Socket()` can't be memoized for uvloop daemons",
            "Tidegauge/uvloop (memoizing, daemon lifecycle)",
        ),
    ],
)
def test_naming_the_topic_of_a_ban_does_not_go_against_it(root, listed, note, rule):
    write(root / "AGENTS.md", f"- {rule}\n")
    assert "conflict" not in flags(only(listed(note)))


@pytest.mark.parametrize(
    ("note", "rule"),
    [
        ("Always squash commits before a merge", "Never squash commits before a merge"),
        ("Git: squash commits before a merge", "Never squash commits before a merge"),
        ("Install packages with npm", "Install packages with pnpm"),
        ("Time out requests after 30 seconds", "Requests time out after 5 seconds"),
    ],
)
def test_a_plain_contradiction_is_flagged(root, listed, note, rule):
    write(root / "AGENTS.md", f"- {rule}\n")
    assert flags(only(listed(note))) == ["conflict"]


def test_two_lessons_on_one_template_are_two_cards(root, curate):
    template = (
        "## {}\n\n**Priority**: high\n**Status**: pending\n**Area**: backend\n\n"
        "### Summary\n{}\n\n### Metadata\n- Source: conversation\n- Tags: backend, review\n\n"
    )
    lessons = {
        "[LRN-1] correction": "Always close `LedgerCursor` after an export.",
        "[LRN-2] correction": "Never round tax on the invoice total.",
    }
    write(root / ".learnings/LEARNINGS.md", "".join(template.format(*e) for e in lessons.items()))
    assert len(curate(root, "list", "--json").json["candidates"]) == 2


def test_waiting_notes_that_disagree_stay_apart_and_show_each_other(listed):
    note = "Set `WORKERS` to {} in production, or the importer starves the web pool"
    first, second = listed(note.format(4), note.format(16)).json["candidates"]
    assert [(each["id"], each["relation"]) for each in first["similar"]] == [
        (second["id"], "conflict")
    ]
    assert [each["id"] for each in second["similar"]] == [first["id"]]


def test_a_rewording_is_folded_or_similar_and_another_subject_is_neither(listed):
    result = listed(
        "Always pass an idempotency key when a payout is retried",
        "A retried payout needs the idempotency key of its first attempt, or the bank pays twice",
        "Draw the fill before the text in `InvoicePdf`",
    )
    first, second = result.candidate("Always pass"), result.candidate("first attempt")
    assert first == second or second["id"] in [each["id"] for each in first["similar"]]
    assert result.candidate("Draw the fill")["similar"] == []


RULE = "Freeze the clock with `fake_tide` in every forecast test"


@pytest.mark.parametrize(
    "name",
    [
        "docs/style.md",
        "services/feed/AGENTS.md",
        ".claude/CLAUDE.md",
        "GEMINI.md",
        ".cursor/rules/tests.mdc",
        ".github/copilot-instructions.md",
        ".github/instructions/tests.instructions.md",
        ".clinerules/tests.md",
        ".windsurf/rules/tests.md",
        ".claude/skills/testing/SKILL.md",
    ],
)
def test_every_rule_that_an_agent_loads_is_compared(root, listed, name):
    write(root / "CLAUDE.md", "@docs/style.md\n")
    write(root / name, f"- {RULE}.\n")
    nearest = only(listed(RULE))["matches"][0]
    assert (nearest["id"], nearest["relation"]) == (f"{name}:1", "duplicate")


def test_a_record_in_a_subfolder_is_compared_and_stays_live(root, listed):
    text = f"# {RULE}\n\n## Status\n\nAccepted. Sleeping is\nsuperseded by this record."
    write(root / "docs/decisions/backend/0001-clock.md", text)
    nearest = only(listed(RULE))["matches"][0]
    assert (nearest["id"], nearest["relation"]) == ("ADR 0001", "duplicate")


def test_a_line_is_no_duplicate_of_itself(root, curate):
    rules = write(root / "CLAUDE.md", f"- {RULE}.\n")
    assert flags(only(curate(root, "list", rules, "--json"))) == []


def test_a_tick_before_an_order_is_no_test_result(listed):
    assert only(listed("✅ Use `Decimal` for invoice totals"))["state"] == "queued"


def test_an_order_and_its_ban_keep_their_own_cards(root, curate):
    order = "- Run `git gc --aggressive` on the mirror every night.\n"
    write(root / "tasks/lessons.md", f"## Do\n\n{order}\n## Stop doing\n\n{order}")
    candidates = curate(root, "list", "--json").json["candidates"]
    assert [flags(each) for each in candidates] == [["conflict"], ["conflict"]]


def test_a_row_of_data_is_set_aside_in_any_language(root, curate):
    table = "| 字段 | 说明 |\n|---|---|\n| `fee` | 运费 |\n| `tax` | 不要四舍五入 |\n"
    write(root / "tasks/lessons.md", table)
    found = curate(root, "list", "--json").json["candidates"]
    assert [(each["quotes"][0]["line"], each["state"]) for each in found] == [
        (4, "queued"),
        (3, "filtered"),
    ]


def test_a_few_nouns_are_in_the_language_of_their_heading(root, curate):
    english = "## Project context\n- Kiosk app, solar telemetry\n"
    write(root / "tasks/lessons.md", f"{english}## Regeln\n- Tests zuerst priorisieren\n")
    found = curate(root, "list", "--json").json["candidates"]
    assert {each["quotes"][0]["line"]: each["state"] for each in found} == {
        2: "filtered",
        4: "queued",
    }


def test_a_mere_description_is_asked_but_not_recommended(listed):
    candidate = only(listed("页面组件库使用自带的主题"))
    assert (candidate["state"], candidate["recommended"]) == ("queued", "e")


def test_a_figure_after_a_label_is_no_blank_of_a_template(listed):
    assert "template" not in only(listed("Pool size: 40 (was 10)"))["reason"]


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("Round tax per line", "Totals were off by a cent."),
        ("Invoices are numbered per tenant", "Auditors want it. Check the table for a new tenant."),
    ],
)
def test_a_staged_note_is_the_rule_and_its_why_the_evidence(root, curate, rule, why):
    curate(root, "add", rule, "--why", why)
    candidate = only(curate(root, "list", "--json"))
    assert (candidate["draft"]["title"], candidate["recommended"]) == (rule, "p")
    assert candidate["filters"]["evidence"]["verdict"] == "pass"


def test_the_table_shows_a_waiting_note_by_its_rule(root, curate):
    note = f"## Payouts\n**Symptom:** paid twice.\n**Rule:** Never retry a payout, {WHY}.\n"
    write(root / "tasks/lessons.md", note)
    assert "Never retry a payout" in curate(root, "list").out


@pytest.mark.parametrize(
    ("rule", "note"),
    [
        (
            "Use UUIDs for the primary keys of new tables.",
            "Use bigint for the primary keys of new tables.",
        ),
        ("Fail closed when the auth service is down.", "Fail open when the auth service is down."),
        ("Limit the rate per address on user search.", "Limit the rate per user on user search."),
    ],
)
def test_the_same_sentence_with_another_word_in_it_is_no_repeat(root, listed, rule, note):
    write(root / "AGENTS.md", f"- {rule}\n")
    assert only(listed(note))["matches"][0]["relation"] != "duplicate"
    assert len(listed(rule, note).json["candidates"]) == 2


@pytest.mark.parametrize(
    ("rules", "note", "relation"),
    [
        (DOS, "Never read the payment secrets from environment variables.", "duplicate"),
        (DOS, "Read the payment secrets from environment variables.", "related"),
        (
            "### Avoid\n- Sharing a login between e2e tests",
            "Share a login between e2e tests.",
            "conflict",
        ),
        (
            "- Retry failed webhooks up to 5 times.",
            "Retry failed webhooks up to 8 times.",
            "conflict",
        ),
        (
            "Use `ref()` for other models. Never hardcode schema names. Run `dbt build` first.",
            "Never hardcode schema names.",
            "duplicate",
        ),
    ],
)
def test_a_rule_file_is_read_as_it_is_meant(root, listed, rules, note, relation):
    write(root / "AGENTS.md", f"{rules}\n")
    assert only(listed(note))["matches"][0]["relation"] == relation


def test_a_ban_for_one_place_is_no_repeat_of_the_order(root, listed):
    write(root / "AGENTS.md", "- Fetch data with React Query hooks.\n")
    note = "In the storefront, don't fetch data with React Query hooks."
    assert only(listed(note))["matches"][0]["relation"] != "duplicate"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("tasks/lessons.md", f"## No longer applies\n- Never retry a payout, {WHY}."),
        ("tasks/lessons.md", "| Rule | Status |\n|---|---|\n| Never retry a payout | obsolete |"),
        ("tasks/lessons.md", "| Rule | Status |\n|---|---|\n| Never use `a \\| b` | obsolete |"),
        (
            ".claude/memory/payouts.md",
            f"---\nstatus: superseded\n---\nNever retry a payout, {WHY}.",
        ),
    ],
)
def test_a_section_a_column_or_a_file_may_withdraw_a_note(root, curate, path, text):
    write(root / path, f"{text}\n")
    assert only(curate(root, "list", "--json"))["reason"] == "it was withdrawn"


@pytest.mark.parametrize(
    "text",
    [
        "| Problem | Solution |\n|---|---|\n| Docker out of space | `docker system prune` |",
        "- Merged branches must be deleted by `prune-bot`.",
        "| API | Status | Rule |\n|---|---|---|\n| `utcnow` | deprecated | Use `now` instead |",
        "| 主题 | 说明 |\n|---|---|\n| 迁移 | 先备份数据库再执行迁移 |",
        "## Git\n- Zawsze uruchamiaj testy",
        "## Testing\n- Rodar os testes antes do commit.",
    ],
)
def test_a_short_rule_is_asked_whatever_its_form(root, curate, text):
    write(root / "tasks/lessons.md", f"{text}\n")
    assert only(curate(root, "list", "--json"))["state"] == "queued"


def test_a_hedge_and_an_expiry_are_noticed(listed):
    guess = only(listed("The bundler seems to cache `env.json`, so restart it after each change."))
    assert guess["draft"]["confidence"] == "speculative"
    expiring = only(listed("Always use the beta endpoint of the tax API (expires 2026-06-30)."))
    assert expiring["filters"]["durability"]["verdict"] == "unsure"
    assert "expires" in expiring["draft"]["summary"]


@pytest.mark.parametrize(
    ("rule", "note", "expected"),
    [
        (
            "## What NOT to do\n- Never store auth tokens in localStorage.",
            "Store auth tokens in localStorage.",
            ["conflict"],
        ),
        (
            "## Don't\n- ❌ Store auth tokens in localStorage.",
            "Store auth tokens in localStorage.",
            ["conflict"],
        ),
        ("- Never commit with `--no-verify`.", "Commit with `--no-verify`.", ["conflict"]),
        (
            "- Pass IDs to Celery tasks, not model instances.",
            "Pass model instances to Celery tasks.",
            ["conflict"],
        ),
        (
            "- Pass IDs to Celery tasks, not model instances.",
            "Pass IDs to Celery tasks.",
            ["duplicate"],
        ),
        (
            "- Never store auth tokens in localStorage.",
            "Store the theme preference in localStorage.",
            [],
        ),
        ("- Run migrations before deploying.", "Never deploy before running migrations.", []),
        ("- The gRPC deadline is 5 seconds.", "The gRPC deadline for uploads is 120 seconds.", []),
    ],
)
def test_a_ban_and_a_narrower_case_are_read_as_meant(root, listed, rule, note, expected):
    write(root / "AGENTS.md", f"{rule}\n")
    assert flags(only(listed(note))) == expected


@pytest.mark.parametrize(
    ("story", "cause", "confidence"),
    [
        ("The fault seems to be rare.", "", "explicit"),
        ("Hypothesis: a second worker.", "", "speculative"),
        ("It is rare.", "probably ", "speculative"),
    ],
)
def test_a_long_note_is_a_guess_only_by_its_rule_or_its_reason(
    root, curate, story, cause, confidence
):
    text = (
        f"## Double payouts\nThe bank paid 14 merchants twice. {story} It took a day to undo.\n"
        f"**Cause:** {cause}the retry sent a new key.\n**Rule:** Always reuse the payout's key.\n"
    )
    write(root / "tasks/lessons.md", text)
    listed = only(curate(root, "list", "--json"))
    is_doubted = listed["filters"]["evidence"]["verdict"] != "pass"
    assert (listed["draft"]["confidence"], is_doubted) == (confidence, confidence != "explicit")
