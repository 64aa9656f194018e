import pytest

from curator_tui.triage.prose import (
    READ_LIMIT,
    Block,
    blocks,
    clauses,
    labelled_parts,
    plain,
    sentences,
    shield,
)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("- [x] **Never** retry *twice*", "Never retry twice"),
        ("## See [the guide](docs/guide.md)", "See the guide"),
        ("> 2. wrapped\n   line", "wrapped line"),
        ("Keep `**kwargs`, src/**/*.py and 2**10", "Keep `**kwargs`, src/**/*.py and 2**10"),
        ("Call __init__ on snake_case_name", "Call __init__ on snake_case_name"),
    ],
)
def test_plain_strips_markdown_and_spares_code(marked: str, expected: str) -> None:
    assert plain(marked) == expected


def test_shield_hides_what_must_not_be_split_and_keeps_positions() -> None:
    assert shield('a `b; c` (d. e) "f: g" it\'s') == 'a `XXXX` (XXXX) "XXXX" it\'s'


def test_sentences_survive_abbreviations_code_and_brackets() -> None:
    text = "Pin it, e.g. to 1.2. Run `a. b` (twice. Really) first. 終わり。次。"
    assert sentences(text) == [
        "Pin it, e.g. to 1.2.",
        "Run `a. b` (twice. Really) first.",
        "終わり。",
        "次。",
    ]


def test_sentences_leave_out_code_fences() -> None:
    assert sentences("Before.\n```\nx = 1. y\n```\n- After") == ["Before.", "After"]


def test_clauses_split_at_the_top_level_only() -> None:
    assert clauses("Lock first (a; b) — it waits, because rows queue; so be it") == [
        "Lock first (a; b)",
        "it waits",
        "because rows queue",
        "so be it",
    ]


def test_a_fence_is_dedented_and_closed() -> None:
    assert blocks("  ```py\n  if a:\n\n      b()") == [
        Block("code", "```py\nif a:\n\n    b()\n```")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "**Why:** It hangs.\n**How to apply:** Close it.",
        "- **Why**: It hangs.\n- Do instead: Close it.",
        "### Root cause\nIt hangs.\n\n### Suggested Action\nClose it.",
        'reason: "It hangs."\naction: "Close it."',
    ],
)
def test_labels_are_recognised_in_every_spelling(text: str) -> None:
    parts = [(part.role, part.text) for part in labelled_parts(text)]
    assert parts == [("reason", "It hangs."), ("rule", "Close it.")]


def test_a_topic_or_a_label_inside_code_is_not_a_label() -> None:
    parts = labelled_parts("Due dates: never on Sunday.\n```\nWhy: code\n```")
    assert [part.role for part in parts] == [None]


def test_only_the_start_of_a_huge_text_is_read() -> None:
    assert sentences("x" * 1_000_000) == ["x" * READ_LIMIT]
