import pytest

from curator_tui.model.docs import Doc, DocType
from curator_tui.model.judgement import Relation
from curator_tui.triage.matching import Matcher, disagreement
from curator_tui.triage.matching.citations import citations
from curator_tui.triage.matching.claims import claim_of
from curator_tui.triage.matching.disagreement import bans_the_same_verb


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("Keep keys for 7 days", "Keep keys for 24 hours", "7 days here, 24 hours there"),
        ("Retry five times", "Retry for 8 attempts", "five times here, 8 attempts there"),
        ("Publish by 08:30", "Publish by 06:00", "08:30 here, 06:00 there"),
        ("Batches must not exceed 100", "Batches must not exceed 200", "100 here, 200 there"),
        ("Run jobs on Dramatiq", "Run jobs on Celery", "“dramatiq” here, “celery” there"),
        (
            "Never retry refunds",
            "Always retry refunds",
            "“Never retry refunds” here, the opposite there",
        ),
    ],
)
def test_the_reason_points_to_the_difference(first: str, second: str, reason: str) -> None:
    assert disagreement(first, second) == reason


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Raise key retention from 24 hours to 7 days", "Key retention is 24 hours"),
        ("Scope keys\nA key is kept for 2 days.", "Scope keys\nA key is kept for 3 days."),
        ("Repositories never commit; services commit", "Repositories commit after each save"),
        ("Prune doesn't need an exclusive lock", "Prune takes an exclusive lock"),
        ("Local state is not allowed", "Local state is allowed"),
        ("Use tabs, not spaces", "Use spaces, not tabs"),
        ("Use tabs (not spaces)", "Favor spaces over tabs"),
        ("Favour fixtures over factories", "Prefer factories to fixtures"),
        ("Use the queue instead of the cron job", "Use the cron job instead of the queue"),
        ("Run the suite with the cache", "Run the suite without the cache"),
        ("Lock rows in ascending order", "Lock rows in descending order"),
        ("Flush the log before the commit", "Flush the log after the commit"),
        ("Alert when depth > 5", "Alert when depth < 5"),
        ("Compress before encrypting", "Encrypt before compressing"),
        ("Merge main into release before tagging", "Merge release into main before tagging"),
        ("Copy it from the mirror to the archive", "Copy it from the archive to the mirror"),
        ("Rejected: send refunds in batches", "Send refunds in batches"),
        ("Возвраты не проводятся в валюте платежа", "Возвраты проводятся в валюте платежа"),
        ("退款不要使用原始货币", "退款使用原始货币"),
        ("返金では元の通貨を使わない", "返金では元の通貨を使う"),
        ("Sort ascending before paging", "Sort descending before paging"),
    ],
)
def test_contradictions_are_found_from_either_side(first: str, second: str) -> None:
    assert disagreement(first, second)
    assert disagreement(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Keep keys for one day", "Keep keys for 24 hours"),
        ("Pages hold 1,000 rows", "Pages hold 1000 rows"),
        ("Retry 8 times over 3 days", "Retry 8 times"),
        ("Refuse empty codes (rows.py:58)", "Refuse empty codes (rows.py:61)"),
        ("Broken since 2026-11-09, see #482", "Broken since 2026-12-03, see #517"),
        ("The index locked the table and took 4 minutes", "Indexing the table took 9 minutes"),
        ("Freeze time\nEvidence: red at 17:04", "Freeze time\nEvidence: red at 17:20"),
        ("Never store money as floats", "Store money as integers"),
        ("Store money as integers, never as floats", "Floats never hold money"),
        ("Never retry refunds", "Do not retry refunds"),
        ("Never send refunds in batches", "Out of scope: Send refunds in batches"),
        ("Use Postgres, not MySQL", "Use PostgreSQL"),
        ("Prefer for_each to count", "Use for_each rather than count"),
        ("A POST without a key gets an error page", "Every POST carries a key"),
        ("", "Never retry"),
        ("Keep the Private bucket closed to crawlers", "Cloudflare keeps crawlers off the bucket"),
        ("Validate at every boundary, not just one", "Validate at every boundary"),
    ],
)
def test_other_words_for_one_rule_agree(first: str, second: str) -> None:
    assert disagreement(first, second) is None
    assert disagreement(second, first) is None


def test_a_new_value_conflicts_even_if_its_reason_names_the_old_one() -> None:
    note = "A reservation holds a bike for 10 minutes\nAt 15 minutes too many bikes stood unused."
    rule = "A reservation holds a bike for 15 minutes"
    assert disagreement(note, rule) == "10 minutes here, 15 minutes there"


def test_a_denial_is_found_in_any_case_and_quoted_as_written() -> None:
    reason = disagreement("In İzmir NEVER retry refunds", "In İzmir always retry refunds")
    assert reason == "“In İzmir NEVER retry refunds” here, the opposite there"


@pytest.mark.parametrize(
    ("ban", "order", "is_conflict"),
    [
        ("Never commit `.env` files.", "Always exclude `.env` files from commits.", False),
        ("Never rebase feature branches.", "Always use `git rebase` on feature branches.", True),
        ("Never log access tokens.", "Access tokens must be redacted from logs.", False),
        ("Never log passwords.", "Keep passwords out of logs.", False),
        ("Never log passwords.", "Passwords stay out of logs.", False),
        ("Never log passwords.", "Passwords must be logged.", True),
        ("Never commit secrets.", "Scan commits for secrets.", False),
        ("Do not push to main.", "Always block pushes to main.", False),
        ("Never hardcode API keys.", "Remove hardcoded API keys.", False),
        ("Never use `eval` in views.", "Replace `eval` in views.", False),
        ("Never commit the lockfile.", "Regenerate and commit the lockfile.", True),
        ("Never retry failed payments.", "Workers must automatically retry failed payments.", True),
        ("Do not use mocks in integration tests.", "Write integration tests with mocks.", True),
        ("Never drop columns in a migration.", "Drop unused columns in a migration.", True),
        ("Never use yarn.", "Replace npm with yarn.", True),
        ("Never retry failed payments.", "Add retries for failed payments.", True),
        ("Never use `git stash`.", "Run `git stash`.", True),
        ("Never use mocks in tests.", "Prefer mocks in tests.", True),
        ("Do not mock the database.", "In unit tests, mock the database.", True),
        ("Never use `git push --force` here.", "Use `git push --force-with-lease` here.", False),
        ("Never use `yaml.load` to parse config.", "Use `yaml.safe_load` to parse config.", False),
        ("Never use `==` in views.", "Always use `===` in views.", False),
        ("Never run `npm install` in CI.", "Run `npm install --production` in CI.", True),
        ("Never run migrations on production.", "Always run migrations in production.", True),
        ("Never retry failed refunds.", "Always retry all refunds.", True),
        ("Never use GET for exports.", "Always use POST for exports.", False),
        ("Never merge release into main.", "Always merge main into release.", False),
        ("Repositories never import services.", "Services import repositories.", False),
    ],
)
def test_only_asking_for_a_banned_deed_is_a_conflict(
    ban: str, order: str, is_conflict: bool
) -> None:
    [match] = Matcher([Doc("LES-001", DocType.LESSON, ban)]).nearest(order)
    assert (match.relation is Relation.CONFLICT) == is_conflict


def test_pointers_to_two_rows_are_no_conflict() -> None:
    pointer = "See row {} of the tide checklist."
    [match] = Matcher([Doc("LES-001", DocType.LESSON, pointer.format(32))]).nearest(
        pointer.format(41)
    )
    assert match.relation is Relation.RELATED


@pytest.mark.parametrize("gap", ["", " "])
def test_a_figure_conflicts_with_or_without_a_space_before_its_unit(gap: str) -> None:
    rule = "The blur handler needs a delay of {}ms so that a click can register."
    matcher = Matcher([Doc("ADR-001", DocType.DECISION, rule.format(f"150{gap}"))])
    assert matcher.nearest(rule.format(f"300{gap}"))[0].relation is Relation.CONFLICT


@pytest.mark.parametrize(
    ("ours", "theirs", "reason"),
    [
        ("5k rows", "5000 rows", None),
        ("5k rows", "8,000 rows", "5k here, 8,000 there"),
    ],
)
def test_a_number_is_the_same_however_it_is_written(ours, theirs, reason):
    assert (disagreement(f"Cap imports at {ours}", f"Cap imports at {theirs}") or None) == reason


def test_a_value_for_one_case_is_no_conflict_from_either_side():
    rules = "The request deadline is 30 seconds.", "The request deadline for uploads is 90 seconds."
    for ours, theirs in (rules, rules[::-1]):
        [match] = Matcher([Doc("LES-001", DocType.LESSON, theirs)]).nearest(ours)
        assert match.relation is not Relation.CONFLICT


def test_a_later_mention_does_not_take_back_a_supersedes():
    text = "This supersedes ADR-002. ADR-002 assumed one region."
    assert citations(text) == {"ADR-002": Relation.CONFLICT}


def test_a_note_that_claims_nothing_breaks_no_ban():
    assert not bans_the_same_verb((), claim_of(("Never store tokens in cookies.",)))


def test_a_ban_on_stopping_can_be_compared():
    ban = Doc("LES-001", DocType.LESSON, "Never stop polling the export queue.")
    assert Matcher([ban]).nearest("Poll the export queue.")


def test_a_year_is_365_days_too():
    assert not disagreement("Keep audit logs for one year.", "Keep audit logs for 365 days.")


@pytest.mark.parametrize(
    ("template", "ours", "theirs", "doubt"),
    [
        ("Round invoice tax {} to the cent.", "up", "down", "“up” here, “down” there"),
        ("Delete merged branches with `git branch {}`.", "-d", "-D", "“-d” here, “-D” there"),
        ("Run {} threads.", "2 workers and 4", "4 workers and 2", "“2” here, “4” there"),
        ("Round invoice tax {} to the cent.", "up", "up", ""),
    ],
)
def test_a_duplicate_in_all_but_a_small_word_is_doubted(template, ours, theirs, doubt):
    doc = Doc("LES-001", DocType.LESSON, template.format(theirs))
    [match] = Matcher([doc]).nearest(template.format(ours))
    assert match.doubt == doubt


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("Reject any change that contradicts ADR-001.", "related"),
        ("Never merge a change that overrides ADR-001.", "related"),
        ("This doesn’t replace ADR-001.", "related"),
        ("Use one region. This directly contradicts ADR-001.", "conflict"),
        ("Never use Redis - supersedes ADR-001.", "conflict"),
        ("Note that this contradicts ADR-001.", "conflict"),
        ("The new retry policy supersedes ADR-001.", "conflict"),
    ],
)
def test_only_the_notes_own_claim_overrules_a_doc(text, relation):
    assert citations(text) == {"ADR-001": relation}


def test_a_reason_that_says_it_is_not_supported_bans_nothing_more():
    ban = "Never wrap `enqueue` calls in `gather` or `wait_for`"
    assert disagreement(f"{ban}.", f"{ban} as this is not supported in workers.") is None
