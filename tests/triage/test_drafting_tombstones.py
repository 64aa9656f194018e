import pytest

from curator_tui.model.docs import DocType, Draft
from curator_tui.model.judgement import ProjectFacts, Wording
from curator_tui.model.notes import Hints, Note
from curator_tui.triage.drafting import draft_from, keyword_warning
from curator_tui.triage.drafting.draft import reworded
from curator_tui.triage.drafting.keywords import lengthened


def rejecting(title: str, text: str = "") -> Draft:
    return draft_from([Note(title, text)], ProjectFacts(), DocType.REJECTED)


def test_a_recorded_rejection_gives_the_idea_its_grounds_and_its_trigger() -> None:
    text = "We decided against Kafka for orders because it is overkill. Revisit above 10k a second."
    result = draft_from([Note("", text)], ProjectFacts())
    assert result.title == "Kafka for orders"
    assert result.summary == "We decided against Kafka for orders because it is overkill."
    assert result.sections == {
        "The Proposal": "We decided against Kafka for orders because it is overkill.",
        "Reconsideration Triggers": "Revisit above 10k a second.",
    }
    assert (result.keywords, result.reason) == (("kafka",), "complexity")


def test_under_a_rejected_hint_the_body_is_the_grounds() -> None:
    note = Note("Cache the totals", "The copy drifted.", hints=Hints(DocType.REJECTED))
    result = draft_from([note], ProjectFacts())
    assert result.summary == "Rejected: cache the totals. The copy drifted."


def test_arguments_for_an_idea_are_not_passed_off_as_grounds_against_it() -> None:
    result = rejecting("Cache balances in Redis", "**Why:** The dashboard is slow.")
    assert result.summary == "The proposal “Cache balances in Redis” was rejected."
    assert result.sections == {"The Proposal": "Cache balances in Redis.\n\nThe dashboard is slow."}
    assert result.reason == "user_preference"


def test_a_rejected_ban_is_quoted_so_that_it_does_not_read_as_the_rule() -> None:
    assert rejecting("Never retry").summary == "The proposal “Never retry” was rejected."


@pytest.mark.parametrize(
    ("idea", "keywords"),
    [
        (
            "Soft-deleting rows with a deleted_at column",
            ("soft delete", "soft deleting", "deleted_at"),
        ),
        ("Live GPS tracking of every bike", ("live gps tracking",)),
        ("Event sourcing for loans (event store, projections)", ("event sourcing", "event store")),
        ("Cache balances in Redis to speed up the page", ("cache balances", "balances in redis")),
        ("Offer a GraphQL API instead of REST endpoints", ("graphql",)),
        ("Switch from Postgres to MongoDB", ("mongodb",)),
        ("We should adopt a monorepo", ("monorepo",)),
        ("Money is stored as floating point numbers", ("floating point numbers",)),
        ("A message broker (Kafka)", ("message broker", "kafka")),
        ("Dependency injection using decorators", ("dependency injection",)),
        ("Prefer Dramatiq over Celery", ("dramatiq",)),
        ("NUNCA adicionar Tailwind", ("tailwind",)),
        ("Inject a theme bootstrap (`boot()` in `view.tsx`)", ("theme bootstrap",)),
        ("fix it", ("fix it",)),
        ("Use Redis with no TTL", ("redis",)),
        ("Never call `getSession` on the server; use `getUser`", ("never call getsession",)),
        ("Handlers must never log access tokens.", ("never log access tokens",)),
        ("Use the hosted world, never its display tag", ("hosted world",)),
        ("Use [masked credential] as the shared deploy key", ("shared deploy key",)),
        ("Put invoices in S3", ("invoices in s3",)),
        ("`;` must end each statement", ("must end each statement",)),
        ("Check the Cloudflare bundle with a clean install each time", ("clean install",)),
        ("Use Redis as the session store across all pods", ("redis", "session store")),
        ("Meilisearch is started before the search tests run", ("meilisearch is started",)),
        ("Root cause: the retry wrapper is too eager", ("retry wrapper",)),
        ("Never use `!important` in stylesheets.", ("never use !important in stylesheets",)),
        ("Never use, import or wrap Moment.", ("never use import or wrap moment",)),
        ("Soft deletes", ("soft deletes",)),
        ("Redis caching: put it before the orders table", ("redis caching",)),
        ("Never retry refunds, the bank bills twice", ("never retry refunds",)),
        ("Use `--memory 32g` for full runs", ("use --memory 32g for full runs",)),
    ],
)
def test_keywords_name_the_idea_and_not_its_setting(idea: str, keywords: tuple[str, ...]) -> None:
    assert rejecting(idea).keywords == keywords


@pytest.mark.parametrize(
    "keyword", ["", "--", "it", "api", "cache", "Tests", "the data", "new code"]
)
def test_a_short_or_common_keyword_draws_a_brief_warning(keyword: str) -> None:
    assert 0 < len(keyword_warning(keyword) or "") < 70


@pytest.mark.parametrize(
    "keyword", ["redis", "soft delete", "deleted_at", "event store", "論理削除"]
)
def test_a_distinctive_keyword_draws_no_warning(keyword: str) -> None:
    assert keyword_warning(keyword) is None


def test_a_ban_recorded_as_a_rejection_turns_down_what_it_bans() -> None:
    note = Note("Never use Redux because context is enough", "", hints=Hints(DocType.REJECTED))
    result = draft_from([note], ProjectFacts())
    assert result.summary == "Never use Redux because context is enough."
    assert result.keywords == ("redux",)


@pytest.mark.parametrize("title", ["Testing practices we turned down", "Rejected:", "Not for us"])
def test_a_rejection_that_lists_practices_names_them(title: str) -> None:
    text = "- Snapshot tests\n- Mocking the database, because it hid two bugs\n- Shared fixtures"
    result = draft_from([Note(title, text, hints=Hints(DocType.REJECTED))], ProjectFacts())
    assert result.summary == "Rejected: Snapshot tests; Mocking the database; Shared fixtures."
    assert {"snapshot tests", "shared fixtures"} <= set(result.keywords)


def test_rejecting_a_note_under_a_topic_names_its_rule_and_not_the_topic() -> None:
    result = rejecting("Balances", "**Learning:** Sums are slow.\n**Action:** Cache them in Redis.")
    assert "in Redis” was rejected" in result.summary


def test_what_was_chosen_instead_is_not_the_proposal() -> None:
    hints = Hints(summary="Decided not to migrate the kit.")
    note = Note("", "**Decision:** Leave the vendored kit as it is.", hints=hints)
    result = draft_from([note], ProjectFacts())
    assert result.sections["The Proposal"] == "Decided not to migrate the kit."


def test_a_rejection_that_names_its_idea_midway_is_not_rejected_twice() -> None:
    text = "We looked at Kafka and turned it down, because nobody can operate it."
    result = draft_from([Note("", text)], ProjectFacts())
    assert (result.doc_type, result.summary) == (DocType.REJECTED, text)
    assert result.keywords == ("kafka",)


def test_a_no_to_a_piece_of_work_is_no_tombstone() -> None:
    text = "We looked at the PR and rejected it for its lack of tests. Always run `pytest` first."
    assert draft_from([Note("", text)], ProjectFacts()).doc_type is not DocType.REJECTED


def test_rejecting_an_order_keeps_the_heading_that_limits_it():
    note = Note("", "Enable `DEBUG_SQL` logging.", headings=("Production only",))
    result = draft_from([note], ProjectFacts(), DocType.REJECTED)
    assert "“Production only: Enable `DEBUG_SQL` logging”" in result.summary


def test_rejecting_a_ban_under_a_heading_does_not_ban_its_deed():
    note = Note("Never", "Run `make db-reset` while the worker is up.")
    result = draft_from([note], ProjectFacts(), DocType.REJECTED)
    assert result.keywords == ("never run make db-reset",)


def test_rejecting_a_note_does_not_publish_its_title_as_another_order():
    text = "**Mistake:** Pushed to main.\n\n**Prevention:** Always create a feature branch first."
    note = Note("Never push directly to main", text)
    result = draft_from([note], ProjectFacts(), DocType.REJECTED)
    assert result.title == "Always create a feature branch first"


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("", "- We rejected Redis.\n  - Nobody can run it.\n  - Postgres is enough."),
        ("Redis", "- Why: the copy drifted.\n- Instead: use Postgres views."),
        ("Redis", "The copy drifted. What we do now:\n- Postgres views\n- Nightly rollups"),
        ("Use Redis", "- The copy drifted\n- Postgres is fast enough"),
    ],
)
def test_a_list_of_grounds_or_remedies_is_not_what_was_rejected(title, text):
    note = Note(title, text, hints=Hints(DocType.REJECTED))
    assert draft_from([note], ProjectFacts()).keywords == ("redis",)


def test_a_rejection_too_long_for_a_summary_still_gets_its_verdict():
    text = f"We decided against Kafka because {'the team is small and ' * 10}busy."
    result = draft_from([Note("", text)], ProjectFacts())
    assert result.summary == "The proposal “Kafka” was rejected."


def test_a_long_rejected_rule_keeps_its_condition_and_offers_no_example_as_a_keyword():
    condition = "When choosing a fixed value that other programs on the same host may also claim"
    examples = "(a port number, a socket path, an env var, a config key, a lock file)"
    result = rejecting("", f"{condition} {examples}, ask the running system first.")
    assert f"“{condition}, ask the running system first”" in result.summary
    assert not {"env var", "config key", "port number"} & set(result.keywords)


def test_a_rejected_proposal_is_quoted_once_and_without_its_status():
    result = rejecting("Use Redis only", "Status: approved")
    assert result.summary == "The proposal “Use Redis only” was rejected."
    assert result.sections == {"The Proposal": "Use Redis only."}


def test_a_judges_title_does_not_change_what_a_note_turned_down():
    notes, facts = [Note("", "We decided against Kafka because it is overkill.")], ProjectFacts()
    wording = Wording("Keep Postgres", "Kafka was rejected.", DocType.REJECTED)
    assert reworded(draft_from(notes, facts), wording, notes, facts).keywords == ("kafka",)


def test_a_keyword_that_is_not_in_the_idea_gets_no_neighbour():
    assert lengthened("soft delete", "Soft-deleting rows") == "soft delete"


@pytest.mark.parametrize("item", ["Use {} for sessions", "{} was rejected due to its cost"])
def test_a_list_under_a_label_of_rejection_keeps_every_idea(item: str) -> None:
    text = f"**Rejected:**\n- {item.format('Redis')}\n- {item.format('Memcached')}"
    assert draft_from([Note("", text)], ProjectFacts()).keywords == ("redis", "memcached")


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("We rejected disabling CSRF checks.", "disabling csrf"),
        ("We decided not to remove Storybook.", "remove storybook"),
        ("We ruled out Prisma and use Drizzle instead.", "prisma"),
        ("We rejected Celery, use Dramatiq.", "celery"),
        ("We rejected moving the API from Flask to FastAPI.", "fastapi"),
        ("Tried Redis, and the user rejected it: it drifts. Don't propose again.", "redis"),
        ("We rejected Mongo in favour of Postgres.", "mongo"),
    ],
)
def test_no_keyword_bans_what_was_kept(text, keyword):
    assert draft_from([Note("", text)], ProjectFacts()).keywords == (keyword,)


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("We rejected moving to Kafka from RabbitMQ to handle more load.", "kafka"),
        ("We decided not to drop Postgres and use MongoDB.", "mongodb"),
        ("Looked at the DNS cache and ruled it out.", None),
    ],
)
def test_the_idea_is_what_would_have_come(text, keyword):
    keywords = draft_from([Note("", text)], ProjectFacts()).keywords
    assert keyword in keywords if keyword else not keywords
