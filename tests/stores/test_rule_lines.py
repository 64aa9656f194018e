"""The line that agents read says what was approved."""

import pytest

from curator_tui.model.docs import Doc, DocType
from curator_tui.stores.rule_lines import lines_in, rule_text


def text_of(title, summary, *paths):
    return rule_text(Doc("ADR-001", DocType.DECISION, title, summary, affects_paths=paths))


def test_a_title_that_adds_a_ban_to_its_summary_is_the_line():
    assert text_of("Never squash commits", "Squash commits.") == "Never squash commits."


@pytest.mark.parametrize(
    ("summary", "path", "is_named"),
    [
        ("Never apply a discount twice.", "app", False),
        ("Call nothing in `src/pay/legacy.py`.", "src/pay/", False),
        ("Call nothing in `src/pay/legacy.py`.", "src/pay", False),
        ("Keep fares in `src/pay/`.", "src/pay", True),
        ("Keep fares in fares.py.", "fares.py", True),
    ],
)
def test_a_scope_is_stated_unless_the_rule_names_that_very_path(summary, path, is_named):
    assert ("Applies to" not in text_of("", summary, path)) is is_named


def test_a_line_that_links_to_a_ticket_is_somebodys_own():
    line = "- Freeze deploys on Fridays ([OPS-142](https://tickets.example.com/OPS-142))"
    assert lines_in(f"{line}\n") == ([], line)


def test_our_line_is_still_ours_with_its_link_made_absolute():
    line = "- Pin the feed. ([ADR-001](https://code.example.com/memory/ADR-001-pin-the-feed.md))\n"
    assert [each.id for each in lines_in(line)[0]] == ["ADR-001"]
