import pytest

from curator_tui.triage.matching import overlap, term_of, terms


def similarity(first: str, second: str) -> float:
    return overlap(terms(first), terms(second))


@pytest.mark.parametrize(
    "forms",
    [
        "retry retries retried Retrying",
        "cache caches cached caching",
        "commit commits committed",
        "freeze froze frozen",
        "migrate migration migrations migrated",
        "normalize normalized normalization",
        "idempotent idempotency",
        "возврат возвраты возвратов",
    ],
)
def test_forms_of_a_word_are_one_term(forms: str) -> None:
    assert len({term_of(word) for word in forms.split()}) == 1


def test_filler_is_no_term() -> None:
    assert terms("It is in the queue, and that is all") == {term_of("queue")}


@pytest.mark.parametrize("name", ["RefundService", "refund_service", "`refundService()`"])
def test_an_identifier_gives_its_parts_and_itself(name: str) -> None:
    assert terms(name) == {term_of("refund"), term_of("service"), term_of(name)}


def test_similarity_runs_from_nothing_shared_to_everything() -> None:
    assert similarity("Retry failed webhooks", "The failing webhook is retried") == 1
    assert similarity("Retry failed webhooks", "Partition postings by month") == 0
    assert similarity("", "") == 0


def test_text_without_spaces_has_terms() -> None:
    assert similarity("決済の締め時刻は日本時間の十五時", "締め時刻は日本時間の十五時とする") > 0.7


def test_only_the_start_of_a_huge_text_is_read() -> None:
    assert terms("word " * 1_000_000 + "needle") == terms("word")


def test_a_lone_surrogate_is_passed_over() -> None:
    assert terms("retry \ud800 webhooks") == terms("retry webhooks")
