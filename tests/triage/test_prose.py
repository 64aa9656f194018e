import pytest

from curator_tui.triage.english.grammar import gives_rule
from curator_tui.triage.english.prose import clauses, plain, sentence_ends, shield


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("- [x] **Never** retry *twice*", "Never retry twice"),
        ("## See [the guide](docs/guide.md)", "See the guide"),
        ("> 2. wrapped\n   line", "wrapped line"),
        ("Keep `**kwargs`, src/**/*.py and 2**10", "Keep `**kwargs`, src/**/*.py and 2**10"),
        ("**Never** call run(a, **options)", "Never call run(a, **options)"),
        ("You must **never push to main.", "You must never push to main."),
        ("Use <strong> instead of <b> or <br> here", "Use <strong> instead of <b> or <br> here"),
        ("Call __init__ on snake_case_name", "Call __init__ on snake_case_name"),
    ],
)
def test_plain_strips_markdown_and_spares_code(marked: str, expected: str) -> None:
    assert plain(marked) == expected


def test_shield_hides_what_must_not_be_split_and_keeps_positions() -> None:
    assert shield('a `b; c` (d. e) "f: g" it\'s') == 'a `XXXX` (XXXX) "XXXX" it\'s'


@pytest.mark.parametrize("marks", ['""', "“”", "„“", '„"', "«»"])
def test_no_sentence_ends_within_quotation_marks(marks: str) -> None:
    first = "Niemals {}Fertig. Bitte warten{} anzeigen. ".format(*marks)
    assert list(sentence_ends(f"{first}Das verwirrt.")) == [len(first)]


def test_marks_that_point_inwards_do_not_pair_up_across_sentences() -> None:
    assert len(list(sentence_ends("Nur »strict« gilt. Nie von Hand ändern. Nimm »migrate«."))) == 2


def test_clauses_split_at_the_top_level_only() -> None:
    assert clauses("Lock first (a; b) — it waits, because rows queue; so be it") == [
        "Lock first (a; b)",
        "it waits",
        "because rows queue",
        "so be it",
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Each launch truncates the file, so read it before relaunching.", True),
        ("Before replacing a page, list what it contains.", True),
        ("Check whether the old bookkeeping is still needed.", True),
        ("Each launch truncates the file, so old entries are gone.", False),
    ],
)
def test_an_order_may_follow_its_reason_or_govern_a_question(sentence, expected):
    assert gives_rule(sentence) == expected
