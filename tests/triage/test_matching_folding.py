from itertools import permutations
from pathlib import Path

import pytest

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Hints, Note
from curator_tui.triage.matching import fold

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "Every POST that moves funds must carry an Idempotency-Key header\n"
            "Incident 2026-12-03: a mobile client resent a request and 41 shoppers were charged "
            "twice.\nThe key is scoped to the merchant and kept for 24 hours.",
            "POST requests that move funds must carry an Idempotency-Key header, refunds too\n"
            "Came up again in the refund review.",
        ),
        (
            "\nNever treat a wave height of 99.0 as a reading: buoys send it when the sensor is "
            "iced over,\nand it raised three false storm alerts last winter. Map it to None in "
            "`parse_height()`.",
            "\nA wave height of 99.0 is the iced-sensor marker and must be mapped to None in "
            "`parse_height()`, otherwise it raises false storm alerts.",
        ),
        ("Возвраты проводятся в валюте платежа", "Возврат всегда проводится в валюте платежа"),
        ("決済の締め時刻は日本時間の十五時", "決済の締め時刻は日本時間の十五時とする"),
        ("fix it", "fix it"),
    ],
)
def test_restatements_fold(first: str, second: str) -> None:
    assert fold([first, "Partition postings by month", second]) == [[0, 2], [1]]


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        ("The {} service must drain its queue before a deploy", "billing", "search"),
        ("Drain queue {} before a deploy or messages are lost", "A", "B"),
        ("Drain worker-{} before a deploy or messages are lost", "12", "13"),
        ("Never edit {} by hand, as the build overwrites it", "api/client.py", "web/client.py"),
        ("Call {}() inside the lock to keep totals exact", "post_entry", "void_entry"),
        ("Drain the queue before each production deploy\nThis holds for {}.", "billing", "search"),
        ("Keep idempotency keys in the table for {}", "24 hours", "7 days"),
        ("{} retry a refund after a processor timeout", "Always", "Never"),
        ("Run background jobs on {} with late acknowledgement", "Celery", "Dramatiq"),
        ("Always round invoice tax amounts {} to the nearest cent.", "up", "down"),
        ("Turn {} query logging for the billing service on staging hosts.", "on", "off"),
        ("Set the cache expiry to {} for static assets in the gateway config.", "-1", "1"),
        ("Send the invoice export request to the gateway as a {}.", "GET", "POST"),
        ("Workers {} drain the payout queue before each production deploy.", "must", "may"),
        ("Point the mobile client at the orders endpoint. It is /api/{}/orders.", "v1", "v2"),
        ("Pin the API version in the billing client. It is {}.", "2023-10-16", "2024-06-20"),
        ("Write the rendered config to /{}/app/config on the deploy hosts.", "etc", "opt"),
    ],
)
def test_notes_that_differ_in_one_thing_stay_apart(template: str, first: str, second: str) -> None:
    assert fold([template.format(first), template.format(second)]) == [[0], [1]]


def test_notes_that_disagree_do_not_meet_through_a_third() -> None:
    rule = "Purge expired idempotency keys from the merchant table"
    day, week = f"{rule} after 24 hours", f"{rule} after 7 days"
    for texts in permutations([rule, day, week]):
        groups = [{texts[index] for index in group} for group in fold(texts)]
        assert len(groups) == 2
        assert not any({day, week} <= group for group in groups)


def test_a_shared_heading_folds_nothing() -> None:
    texts = ["Key learning\nLock rows in id order.", "Key learning\nSafari drops the cookie."]
    assert fold(texts) == [[0], [1]]


def test_dense_notes_from_one_project_stay_apart() -> None:
    lines = (FIXTURES / "one-liners/.devt/memory/_suggestions.md").read_text("utf-8").splitlines()
    notes = [line.split(" ", 2)[2] for line in lines if line.startswith("### ")]
    assert fold(notes) == [[index] for index in range(11)]


def test_a_restatement_is_found_among_many_templated_notes() -> None:
    texts = [f"The svc{number} service must drain its queue first" for number in range(500)]
    groups = fold([*texts, "Service svc7 must always drain its queue first"])
    assert [group for group in groups if len(group) > 1] == [[7, 500]]


def test_no_notes_make_no_groups() -> None:
    assert fold([]) == []


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        (
            "Use {} for HTTP requests to the bank.",
            "fetch instead of axios",
            "axios instead of fetch",
        ),
        ("Never import the {} layer.", "domain layer from the UI", "UI layer from the domain"),
        ("Retry the payout call {} the bank returns a timeout.", "if", "unless"),
        ("Keep the batch size {} 500 rows for exports.", "under", "over"),
        ("Copy the translations {} the mobile app.", "from the web app to", "to the web app from"),
        ("Containers on the cluster must always run as {}.", "root", "non-root"),
        ("{} the database migrations before starting the API server.", "Run", "In staging, run"),
        ("Releases need approval from security {} the platform team.", "and", "or"),
        ("{} the merchant balances in Redis for reports.", "Cache", "We decided against caching"),
        ("{} failed webhook deliveries with exponential backoff.", "In tests, retry", "Retry"),
    ],
)
def test_the_same_terms_in_another_relation_stay_apart(template, first, second):
    assert fold([template.format(first), template.format(second)]) == [[0], [1]]


@pytest.mark.parametrize(
    ("template", "first", "second"),
    [
        ("{} retry a payout without its idempotency key.", "Always", "Never"),
        ("{} `queue.add()`, not `queue.push()`, for payouts.", "Use", "Avoid"),
        ("Avoid clearing the session keys {} the router has moved on.", "before", "after"),
        ("The encoder {} write mp3 without the codec pack.", "does", "doesn't"),
    ],
)
def test_a_copy_with_one_word_turned_stays_apart(template, first, second):
    story = "\nThe nightly job paid 14 merchants twice, and it took a week to get the money back."
    assert fold([template.format(first) + story, template.format(second) + story]) == [[0], [1]]


def test_a_recorded_rejection_stays_apart_from_its_proposal():
    rejection = Note("", "Cache the merchant balances in Redis.", hints=Hints(DocType.REJECTED))
    assert fold([rejection, Note("", "Always cache the merchant balances in Redis.")]) == [[0], [1]]


def test_two_wordings_of_one_rejection_fold():
    texts = (
        "Cache the merchant balances in Redis.",
        "Always cache the merchant balances in Redis.",
    )
    assert fold([Note("", text, hints=Hints(DocType.REJECTED)) for text in texts]) == [[0, 1]]


@pytest.mark.parametrize(("opening", "count"), [("The spool holds", 2), ("Always spool", 1)])
def test_descriptions_fold_only_if_they_are_nearly_the_same_text(opening, count):
    point = f"{opening} harbour labels, berth stickers and customs forms."
    texts = (point, f"{point} A jam lost the ferry manifest twice on one busy night.")
    assert len(fold([Note("", text, last_line=1) for text in texts])) == count
