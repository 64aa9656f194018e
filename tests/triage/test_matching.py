from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.model.judgement import NEAR, Relation
from curator_tui.triage.matching import Matcher

MONEY = Doc(
    "ADR-001",
    DocType.DECISION,
    "Store money as integer minor units",
    "Every amount is an integer count of minor units plus an ISO 4217 code.",
    "## Context\n\nThe March close was off by 14 cents because two services rounded differently.",
)
RETRIES = Doc(
    "ADR-002",
    DocType.DECISION,
    "Retry webhooks on a fixed interval",
    "A failed webhook delivery is tried again every five minutes, twelve times, then dropped.",
)
CLOCK = Doc(
    "LS-001",
    DocType.LESSON,
    "Reminder tests that read the real clock failed every night between 23:00 and midnight.",
    "Freeze time with useFakeTimers in every reminder test.",
)
REDIS = Doc(
    "REJ-001",
    DocType.REJECTED,
    "Keep account balances in Redis",
    "A second copy cannot be audited and drifted in the May trial.",
    keywords=("balances in redis", "memcached"),
)
CURRENCY = Doc("ADR-003", DocType.DECISION, "Возвраты проводятся в валюте исходного платежа")
CUT_OFF = Doc("CON-001", DocType.CONCEPT, "決済の締め時刻は日本時間の十五時")
DOCS = [MONEY, RETRIES, CLOCK, REDIS, CURRENCY, CUT_OFF]


def flags(matcher: Matcher, text: str) -> dict[str, Relation]:
    return {match.doc.id: match.relation for match in matcher.nearest(text) if match.is_flagged}


def rule(number: int, title: str) -> Doc:
    return Doc(f"ADR-{number:03}", DocType.DECISION, title)


def relation_of(title: str, note: str) -> Relation:
    [match] = Matcher([rule(1, title)]).nearest(note)
    return match.relation


@pytest.mark.parametrize(
    ("text", "doc", "relation"),
    [
        ("Money is always stored as integer minor units", MONEY, Relation.DUPLICATE),
        (
            "Froze time with useFakeTimers in the reminder tests\n"
            "Reminder tests that read the real clock failed between 23:00 and midnight.",
            CLOCK,
            Relation.DUPLICATE,
        ),
        ("Возврат проводится в исходной валюте", CURRENCY, Relation.DUPLICATE),
        ("締め時刻は日本時間の十五時とする", CUT_OFF, Relation.DUPLICATE),
        ("This is already covered by ADR-001", MONEY, Relation.DUPLICATE),
        ("Never keep account balances in Redis", REDIS, Relation.DUPLICATE),
        ("Retry a failed webhook every 30 seconds", RETRIES, Relation.CONFLICT),
        ("Never retry webhooks", RETRIES, Relation.CONFLICT),
        (
            "Back off\nEvents were lost under ADR-002, which this replaces.",
            RETRIES,
            Relation.CONFLICT,
        ),
        ("Supersedes LS-001: run them at noon", CLOCK, Relation.CONFLICT),
        ("Put Memcached in front of the dashboard", REDIS, Relation.REJECTED),
        ("Let Redis keep a copy of each account balance", REDIS, Relation.REJECTED),
    ],
)
def test_a_flag_comes_first_with_a_reason(text: str, doc: Doc, relation: Relation) -> None:
    first, *others = Matcher(DOCS).nearest(text)
    assert (first.doc, first.relation) == (doc, relation)
    assert first.reason
    assert not any(match.is_flagged for match in others)


def test_a_repeat_in_other_words_is_shown_as_the_nearest() -> None:
    first, *others = Matcher(DOCS).nearest("Persist prices as whole minor units")
    assert (first.doc, first.is_near) == (MONEY, True)
    assert not any(match.is_near for match in others)


def test_a_line_that_only_shares_words_is_not_near() -> None:
    line = Doc("AGENTS.md:3", DocType.LESSON, "`make tariffs` — sample data", home=Home.RULES)
    (match,) = Matcher([line]).nearest("The tariff cache dropped invoices after a restart")
    assert match.score > NEAR
    assert not match.is_near


def test_no_line_is_left_out_for_a_farther_doc() -> None:
    line = Doc("AGENTS.md:3", DocType.LESSON, "`make tariffs` — sample data", home=Home.RULES)
    title = "Print the invoices of each depot on the first Monday of the month in two copies"
    promoted = Doc("LES-001", DocType.LESSON, title, body="```text\nA restart.\n```")
    matches = Matcher([line, promoted]).nearest("The tariff cache dropped invoices after a restart")
    assert [(each.doc, each.is_near) for each in matches] == [(line, True), (promoted, True)]


@pytest.mark.parametrize(
    "text",
    [
        "Sign outgoing webhooks with HMAC-SHA256 over the timestamp and raw body",
        "tests are good",
        "Add an overview endpoint\nAlternatives: Memcached, which we turned down.",
    ],
)
def test_a_new_note_is_only_related(text: str) -> None:
    assert flags(Matcher(DOCS), text) == {}


@pytest.mark.parametrize("remark", ["see ADR-002", "this does not replace ADR-002"])
def test_a_cited_doc_is_shown_but_not_flagged(remark: str) -> None:
    first = Matcher(DOCS).nearest(f"Sign outgoing payloads; {remark}")[0]
    assert (first.doc, first.relation) == (RETRIES, Relation.RELATED)


def test_turning_an_idea_down_in_passing_does_not_repeat_its_tombstone() -> None:
    text = "Show the account overview on one page\nAlternatives: balances in Redis, turned down."
    assert flags(Matcher(DOCS), text) == {}


def test_a_long_body_does_not_hide_a_duplicate() -> None:
    body = " ".join(f"Detail{number} matters." for number in range(200))
    text = f"Money is always stored as integer minor units, with an ISO code\n{body}"
    assert flags(Matcher(DOCS), text) == {"ADR-001": Relation.DUPLICATE}


def test_the_score_does_not_depend_on_the_size_of_the_store() -> None:
    others = [rule(100 + number, f"Store report{number} in units") for number in range(5000)]
    text = "Money is always stored as integer minor units"
    assert Matcher([MONEY, *others]).nearest(text)[0] == Matcher([MONEY]).nearest(text)[0]


@given(st.text(), st.integers(0, len(DOCS)))
def test_any_text_gets_up_to_three_docs_nearest_first(text: str, size: int) -> None:
    scores = [match.score for match in Matcher(DOCS[:size]).nearest(text)]
    assert len(scores) == min(size, 3)
    assert scores == sorted(scores, reverse=True)
    assert all(0 <= score <= 1 for score in scores)


def test_a_doc_replaces_the_one_with_its_id() -> None:
    matcher = Matcher(DOCS)
    matcher.add(replace(REDIS, keywords=("hazelcast",)))
    assert flags(matcher, "Adopt Hazelcast") == {"REJ-001": Relation.REJECTED}
    assert flags(matcher, "Put Memcached in front of the dashboard") == {}


def test_a_removed_doc_is_never_matched() -> None:
    matcher = Matcher([MONEY, REDIS])
    matcher.remove("REJ-001")
    matcher.remove("ADR-999")
    assert [match.doc for match in matcher.nearest("Keep balances in Redis")] == [MONEY]


def test_conflicting_docs_are_paired_once() -> None:
    day, week = rule(10, "Keep export files for 24 hours"), rule(11, "Keep export files for 7 days")
    [(doc, match)] = Matcher([*DOCS, day, week]).conflicts()
    assert (doc, match.doc, match.reason) == (day, week, "24 hours here, 7 days there")


def test_only_active_docs_conflict() -> None:
    never = replace(rule(11, "Never retry refunds"), status="candidate")
    assert Matcher([rule(10, "Always retry refunds"), never]).conflicts() == []


def test_two_services_may_have_two_values() -> None:
    billing = rule(10, "Calls to the billing service time out after 5 seconds")
    search = rule(11, "Calls to the search service time out after 2 seconds")
    assert Matcher([billing, search]).conflicts() == []


@pytest.mark.parametrize("heading", ["Validated Reasoning", "Recorded Reasoning"])
def test_a_docs_reasoning_is_no_rule_to_contradict(heading: str) -> None:
    reasoning = f"## {heading}\n\nThe other vendor retries a failed webhook delivery hourly."
    doc = replace(RETRIES, summary="", body=f"## Decision\n\n{RETRIES.title}.\n\n{reasoning}")
    note = "Retry webhooks on a fixed interval, daily"
    assert flags(Matcher([doc]), note) == {doc.id: Relation.DUPLICATE}


def test_two_rules_conflict_although_their_reasons_differ():
    rule = "Always expire `UnlockToken` sessions after {} minutes, because {}."
    matcher = Matcher([Doc("ADR-001", DocType.DECISION, rule.format(10, "phones were stolen"))])
    assert matcher.nearest(rule.format(45, "riders were logged out"))[0].relation == "conflict"


def test_a_doc_that_quotes_its_note_takes_more_to_be_called_a_duplicate():
    story = "The nightly export of settled invoices timed out on the ledger replica."
    doc = Doc("LES-001", DocType.LESSON, "Always page the nightly invoice export", story, story)
    quoting = replace(doc, body=f"```text\n{story}\n```")
    note = "Always alert on a nightly invoice job\nNobody saw that the export timed out."
    assert (flags(Matcher([doc]), note), flags(Matcher([quoting]), note)) == (
        {doc.id: Relation.DUPLICATE},
        {},
    )


@pytest.mark.parametrize(
    ("note", "line"),
    [
        ("Use single quotes for strings in Python", "Use double quotes for strings in JSON"),
        ("Never merge without running the tests", "Always run the tests before you merge"),
        ("Do not use `any` in TypeScript code", "Keep TypeScript code free of `any`"),
    ],
)
def test_a_ban_and_an_order_that_turn_on_other_words_are_no_conflict(note: str, line: str) -> None:
    assert Relation.CONFLICT not in flags(Matcher([rule(10, line)]), note).values()


def test_an_order_with_an_occasion_still_conflicts_with_its_ban() -> None:
    matcher = Matcher([rule(10, "Never squash commits")])
    assert Relation.CONFLICT in flags(matcher, "Always squash commits before merging").values()


def test_a_rule_that_a_doc_states_word_for_word_is_a_duplicate_though_it_gives_no_order():
    summary = "The clock is UTC on the build agents"
    story = "```text\nThe March report for the Lisbon office lost an hour of bookings.\n```"
    doc = Doc("LES-001", DocType.LESSON, "Bookings near midnight", summary, story)
    symptom = "Reminder mails reached every tenant twice, once the scheduler skipped a Sunday."
    note = f"Flaky cron job\n**Lesson:** {summary}\n\n**Symptom:** {symptom}"
    assert flags(Matcher([doc]), note) == {doc.id: Relation.DUPLICATE}


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (
            "Lock the row so workers cannot claim the same job",
            "Lock the row to keep workers from claiming the same job",
        ),
        (
            "Pin the image so builds don't pull a newer compiler",
            "Pin the image to prevent builds pulling a newer compiler",
        ),
    ],
)
def test_a_negation_in_a_rules_purpose_is_no_ban(line: str, note: str) -> None:
    assert Relation.CONFLICT not in flags(Matcher([rule(10, line)]), note).values()


@pytest.mark.parametrize(
    ("line", "note", "relation"),
    [
        ("Name database columns in snake_case", "Name database columns in camelCase", "conflict"),
        ("Use double quotes for strings", "Use single quotes for strings", "conflict"),
        ("Go live after warming caches", "Warm caches before going live", "duplicate"),
        ("Warm caches after switching traffic", "Warm caches before switching traffic", "conflict"),
    ],
)
def test_a_choice_of_several_words_and_an_order_of_steps_are_understood(line, note, relation):
    assert list(flags(Matcher([rule(10, line)]), note).values()) == [relation]


PIN = "pin Docker base images to an exact version"


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (f"Always {PIN}", f"Anti-pattern: {PIN}"),
        (f"IMPORTANT: Do not {PIN}", f"Always {PIN}"),
        ("**Package manager**: Use npm, not pnpm, for installs", "Use pnpm, not npm, for installs"),
        ("Do not push to the release branch", "Pushing to the release branch is allowed"),
        ("Polling the gauge feed waits 30 seconds", "Polling the gauge feed waits 90 seconds"),
        (f"Do not {PIN}", f"The latest tag broke the build overnight, so {PIN}"),
        (
            "Client-side env vars must not start with `X_`",
            "Client-side env vars must start with `X_`",
        ),
    ],
)
def test_a_label_a_story_or_a_long_subject_hides_no_conflict(line, note):
    assert list(flags(Matcher([rule(10, line)]), note).values()) == [Relation.CONFLICT]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        (f"Common pitfalls: {PIN}", f"Always {PIN}"),
        (f"Footguns: {PIN}", f"Always {PIN}"),
        (f"Do not {PIN}", f"Should we {PIN}? No, because digests hide the security patches."),
        ("Do not push to the release branch", "Pushing to the release branch is dangerous"),
        ("Use pnpm to install packages", "The app has no lock, so use npm to install packages"),
        ("Never commit tokens to git", "NEVER: Commit tokens, keys, secrets to git"),
        ("Skip the import if the cache is not warm", "Skip the import if the cache is warm"),
    ],
)
def test_a_heading_or_a_condition_makes_no_conflict(line, note):
    assert Relation.CONFLICT not in flags(Matcher([rule(10, line)]), note).values()


PUSH = "force-push to the release branch"


@pytest.mark.parametrize(
    "ban",
    [
        f"NEVER, EVER {PUSH}",
        f"Make sure you don't {PUSH}",
        f"It is important not to {PUSH}",
        f"You are not allowed to {PUSH}",
        f"**G-1 (MUST NOT)** {PUSH}",
        f"⚠️ Do not {PUSH}",
        f"Git — do not {PUSH}",
        f"A rebase wiped two commits; do not {PUSH}",
    ],
)
@pytest.mark.parametrize("order", [f"Always {PUSH}", f"Don't forget to {PUSH}"])
def test_a_manner_of_speaking_neither_hides_a_conflict_nor_makes_one(ban, order):
    matcher = Matcher([rule(10, ban)])
    assert list(flags(matcher, order).values()) == [Relation.CONFLICT]
    assert Relation.CONFLICT not in flags(matcher, f"Never {PUSH}").values()


@pytest.mark.parametrize(
    "deed", ["retry a payout without its key", "prefer narrow components over broad ones"]
)
def test_a_rule_with_a_never_in_front_is_a_conflict(deed):
    assert relation_of(f"Always {deed}", f"Never {deed}") is Relation.CONFLICT


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Retry a payout if the ledger is locked", "Retry a payout unless the ledger is locked"),
        ("Never log tokens and do not commit the dump", "Never log tokens and commit the dump"),
    ],
)
def test_a_rule_with_one_word_turned_is_no_duplicate(ours, theirs):
    assert relation_of(ours, theirs) is not Relation.DUPLICATE
    assert relation_of(theirs, ours) is not Relation.DUPLICATE


def test_a_ban_for_one_place_is_no_conflict_with_the_usual_rule():
    usual = "Always retry a failed payout call"
    assert relation_of(usual, "In tests: never retry a failed payout call") is Relation.RELATED


def test_two_bans_that_differ_in_one_word_are_no_conflict():
    ban = "Never add blank lines {} a docstring"
    assert relation_of(ban.format("before"), ban.format("after")) is not Relation.CONFLICT


@pytest.mark.parametrize("lead", ["Do-Not-Repeat: run", "Mistakes: always run"])
def test_a_remedy_under_a_warning_is_no_conflict_with_itself(lead):
    steps = "`pnpm build` before `pnpm test`"
    assert relation_of(f"Always run {steps}", f"{lead} {steps}") is not Relation.CONFLICT


@pytest.mark.parametrize(
    ("template", "ours", "theirs"),
    [
        ("Installing with {} causes peer dependency errors", "npm", "yarn"),
        (
            "Always run the formatter on {}",
            "the code before committing changes",
            "your changes before committing code",
        ),
    ],
)
def test_two_mishaps_or_two_wordings_are_no_conflict(template, ours, theirs):
    assert relation_of(template.format(ours), template.format(theirs)) is not Relation.CONFLICT
