from dataclasses import replace

import pytest

from curator_tui.model.docs import Doc, DocType
from curator_tui.model.notes import Note
from curator_tui.triage.matching import Matcher, Tombstones
from curator_tui.triage.matching.refusals import without_background


def covers(keyword: str, text: str) -> bool:
    tombstone = Doc("REJ-001", DocType.REJECTED, "An idea", keywords=(keyword,))
    return Tombstones([tombstone]).hit(text) is not None


GRAPHQL = Doc("REJ-002", DocType.REJECTED, "Offer a GraphQL API", keywords=("apollo", "graphql"))


@pytest.mark.parametrize(
    ("keyword", "text"),
    [
        ("balances in redis", "Cache merchant balances in Redis to speed up the dashboard"),
        ("log the full pan", "Log the full PAN on staging when a capture fails"),
        ("event sourcing", "Model payments with Event-Sourcing"),
        ("event sourcing", "Model payments with event\nsourcing"),
        ("memory-mapped", "Hash Memory Mapped files"),
        ("microservice", "Split it into micro-services"),
        ("web socket", "Push updates over WebSockets"),
        ("balance caches", "Add a balance cache"),
        ("retry", "Add retries"),
        ("cookie", "Keep it in cookies"),
        ("alias", "Add path aliases"),
        ("next.js", "Port it to Next.js."),
        ("c++", "Rewrite the parser in C++"),
        ("мягкое удаление", "Ввести мягкое удаление проводок"),
        ("論理削除", "仕訳に論理削除を導入する"),
    ],
)
def test_case_hyphens_and_plurals_are_ignored(keyword: str, text: str) -> None:
    assert covers(keyword, text)


@pytest.mark.parametrize(
    ("keyword", "text"),
    [
        ("ttl", "Logins are throttled"),
        ("it", "Commit with care"),
        ("http", "Serve HTTPS"),
        ("c++", "Rewrite the parser in C"),
        ("event store", "Publish the event. Store the result."),
        ("", "anything"),
        ("--", "a -- b"),
    ],
)
def test_a_keyword_matches_whole_words_only(keyword: str, text: str) -> None:
    assert not covers(keyword, text)


@pytest.mark.parametrize(
    "text",
    [
        "Add one endpoint\n**Alternatives**: GraphQL, which we already turned down.",
        "Add one endpoint\n## Alternatives considered\n- A batch call\n- GraphQL",
        "Add one endpoint. Alternatives: a GraphQL layer.",
        "Never use GraphQL",
        "Don't add a GraphQL gateway",
        "Do not replace the REST API with GraphQL",
        "Never use gRPC, SOAP or GraphQL",
        "GraphQL silently hides N+1 queries, so keep to REST",
        "Add expand parameters instead of GraphQL",
        "Use REST rather than adding a GraphQL layer",
        "Use REST, not GraphQL",
        "Prefer REST over GraphQL",
        "Replace GraphQL with REST",
        "When migrating from GraphQL, keep the old ids",
        "We switched from GraphQL to REST",
        "GraphQL was rejected in July",
        "We considered GraphQL but rejected it",
        "We considered GraphQL and turned it down",
        "A GraphQL gateway is not an option",
        "Не использовать GraphQL",
        "GraphQLは使わない",
        "Never use gRPC, GraphQL or SOAP",
        "Never serve the monthly reports of the merchant dashboard over GraphQL",
        "Add one endpoint\nAlternative: GraphQL.",
        "Never serve the dashboard from\n  GraphQL",
        "Never use\n`GraphQL`",
        "Prefer REST over `GraphQL`",
        "Never add a query layer (e.g. GraphQL) to the ledger",
    ],
)
def test_naming_an_idea_to_turn_it_down_is_no_proposal(text: str) -> None:
    assert not covers("graphql", text)


@pytest.mark.parametrize(
    "text",
    [
        "Use GraphQL instead of REST",
        "Instead of REST, use GraphQL",
        "Instead of REST use GraphQL",
        "Replace REST with GraphQL",
        "Migrate from the old REST API to GraphQL",
        "Move off REST to GraphQL",
        "To avoid nine calls, add GraphQL",
        "REST is not enough, so add GraphQL",
        "REST does not scale and GraphQL would",
        "Why not GraphQL?",
        "Do not add endpoints\nGraphQL can serve the dashboard",
        "GraphQL was rejected, but we should adopt it now",
        "Serve the dashboard\nAlternatives: more endpoints.\nDecision: GraphQL.",
        "Never use GraphQL for merchants. Use GraphQL for the dashboard.",
        "To avoid overfetching, replace REST with GraphQL",
        "Drop REST and expose GraphQL",
        "Screens that cannot load within the request timeout should be served by GraphQL",
    ],
)
def test_a_refusal_of_something_else_hides_no_proposal(text: str) -> None:
    assert covers("graphql", text)


def test_a_hit_names_the_tombstone_and_its_keyword() -> None:
    assert Tombstones([GRAPHQL]).hit("Add a GraphQL layer") == (GRAPHQL, "graphql")


def test_only_live_tombstones_hit() -> None:
    docs = [replace(GRAPHQL, status="superseded"), replace(GRAPHQL, doc_type=DocType.DECISION)]
    assert Tombstones(docs).hit("Add a GraphQL layer") is None


@pytest.mark.parametrize(
    ("text", "is_proposal"),
    [
        ("The vendor's GraphQL endpoint crashed the import. Set a timeout on every call.", False),
        ("**Problem:** The GraphQL proxy is slow.\n**Rule:** Set a timeout on every call.", False),
        ("Set a timeout on every call.\n**Tags:** http, graphql", False),
        ("**Problem:** The dashboard is slow.\n**Rule:** Serve the dashboard from GraphQL.", True),
        ("**Decision:** We chose GraphQL as REST failed.\n**Rule:** Name every query.", True),
        (
            "**Problem:** It is slow.\n**Plan:** GraphQL in front.\n**Action:** Name each query.",
            True,
        ),
        ("Adding GraphQL solved the crash. Always fetch a screen in one query.", True),
        ("We tried GraphQL and nothing broke. Use it for every new screen.", True),
        ("We measured GraphQL, which was fastest. Fetch each screen in one query.", True),
        ("The old calls failed, so the team moved the dashboard to GraphQL.", True),
    ],
)
def test_an_idea_in_the_background_of_another_rule_is_no_proposal(text, is_proposal):
    assert bool(Tombstones([GRAPHQL]).hit(Note("", text))) is is_proposal


def test_an_idea_in_the_background_is_still_flagged():
    note = Note("", "The vendor's GraphQL endpoint crashed the import. Set a timeout on each call.")
    assert Tombstones([GRAPHQL]).hit(note) is None
    assert [match.relation for match in Matcher([GRAPHQL]).nearest(note)] == ["rejected"]


def test_a_note_with_no_rule_has_no_background():
    assert without_background(Note("", "Tags: graphql")) == "Tags: graphql"


@pytest.mark.parametrize(
    ("note", "is_proposal"),
    [
        (Note("", "❌ Use GraphQL for the reports."), False),
        (Note("", "Avoid: GraphQL for the reports."), False),
        (Note("", "Never use:\n- GraphQL\n- SOAP"), False),
        (Note("", "GraphQL for the reports.", headings=("Rejected ideas",)), False),
        (Note("", "Poll the REST API. Use GraphQL instead.", headings=("Never",)), True),
        (Note("", "❌ Polling the REST API → ✅ Use GraphQL for the reports."), True),
        (Note("", "❌ Poll the REST API. Use GraphQL for the reports."), True),
        (Note("", "Polling for reports; use GraphQL instead.", headings=("Avoid",)), True),
        (Note("", "❌ Poll the REST API.\n✅ Use GraphQL."), True),
    ],
)
def test_an_idea_under_a_ban_is_neither_hidden_nor_flagged(note, is_proposal):
    [match] = Matcher([GRAPHQL]).nearest(note)
    assert bool(Tombstones([GRAPHQL]).hit(note)) == (match.relation == "rejected") == is_proposal
