"""Docs, templates, journals and locks that someone else has touched."""

from dataclasses import replace

import pytest

from curator_tui.errors import CurateError
from curator_tui.review.plans import decisions, doc_decisions
from curator_tui.stores import doc_edits
from curator_tui.stores.published import Fate, Publisher
from tests.helpers import (
    ALSO_GOOD,
    GOOD,
    card_of,
    open_run,
    promote,
    query_index,
    replace_in,
    suggest,
    write,
)

DOC = (
    "---\nid: ADR-001\ntitle: Pin the driver\ndoc_type: decision\nstatus: active\n"
    "confidence: explicit\nsummary: Pin it.\n---\nBody\n"
)


def by_hand(root, extra="", name="ADR-001-pin.md"):
    text = DOC.replace("\n---\n", f"\n{extra}---\n")
    return write(root / ".devt/memory/decisions" / name, text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("id: ADR-001\n", "", "its frontmatter has no id"),
        ("ADR-001", "ADR-1", "id should be ADR- and three or more digits"),
        ("decision", "rule", "doc_type is 'rule'"),
        ("Pin it.", "😀" * 101, "summary is 202 characters long"),
        ("Pin it.", "Pin it.\nlinks:\n  - id: ADR-001", "links: type is missing"),
    ],
)
def test_a_flawed_doc_fails_the_check_and_keeps_its_number(root, curate, old, new, message):
    replace_in(by_hand(root), old, new)
    checked = curate(root, "check")
    assert (checked.status, message in checked.out) == (1, True)
    suggest(root, GOOD)
    assert promote(root, "payout").name.startswith("ADR-002")


def test_templates_and_readmes_are_no_docs(root):
    replace_in(by_hand(root), "ADR-001", "ADR-000")
    for name in ("README.md", "_draft.md"):
        by_hand(root, name=name)
    assert not open_run(root).memory.local_docs


def test_a_symbols_binding_outlives_an_edit_and_reaches_the_index(root, curate):
    path = by_hand(root, "affects_symbols:\n  - symbol: Pool\n    binding_confidence: high\n")
    old = doc_edits.as_draft(open_run(root).memory.local_docs[0])
    new = replace(old, affects_symbols=("Driver", "Pool"))
    write(path, doc_edits.with_draft(path.read_text(), old, new))
    curate(root, "index")
    rows = query_index(root, "SELECT symbol, binding_confidence FROM affects ORDER BY symbol")
    assert rows == [("Driver", None), ("Pool", "high")]


@pytest.mark.parametrize(
    ("own", "after"),
    [("", ()), ("affects_paths: src/**\n", ("src/**", "docs/a.md"))],
)
def test_merging_widens_a_scope_and_never_narrows_one(root, own, after):
    path = by_hand(root, own)
    write(path, doc_edits.with_paths(path.read_text(), ["src/a.py", "docs/a.md"]))
    assert open_run(root).memory.local_docs[0].affects_paths == after


def test_further_evidence_shares_one_heading(root):
    path = by_hand(root)
    suggest(root, GOOD, ALSO_GOOD)
    for words in ("payout", "invoice"):
        run = open_run(root)
        run.apply(decisions.merge(card_of(run, words), run.memory.local_docs[0]))
    assert [path.read_text().count(each) for each in ("\n## ", GOOD[1], ALSO_GOOD[1])] == [1, 1, 1]


def test_a_successor_that_is_renumbered_is_still_named():
    text = DOC.replace("active", "superseded\nsuperseded_by: ADR-002")
    assert doc_edits.relinked(text, "ADR-002", "ADR-003") == text.replace("ADR-002", "ADR-003")


@pytest.mark.parametrize("text", ["", "Only a body.\n"])
def test_a_doc_that_lost_its_frontmatter_meanwhile_is_left_alone(root, text):
    path = by_hand(root)
    memory = open_run(root).memory
    [doc] = memory.local_docs
    write(path, text)
    with pytest.raises(CurateError, match=r"pin\.md"):
        doc_decisions.retract(memory, doc)


def test_a_template_gives_only_the_body_and_only_known_placeholders(root):
    suggest(root, GOOD)
    body = "# {{title}}\n\n## Owner\n\nPayments\n\n## Why\n\n{{reasonning}}\n"
    template = write(root / ".devt/memory/_templates/ADR.md", f"---\nowner: me\n---\n{body}")
    with pytest.raises(CurateError, match=r"ADR.md: \{\{reasonning\}\} is none of"):
        promote(root, "payout")
    replace_in(template, "reasonning", "reasoning")
    text = promote(root, "payout").read_text()
    assert [text.count(each) for each in ("owner: me", "Payments", "Recorded")] == [0, 1, 0]


@pytest.mark.parametrize("line", ["[]", '{"v": "2"}', '{"v": 1, "action": "dismissed"}'])
def test_a_journal_line_that_is_no_record_is_skipped(root, curate, line):
    write(root / ".devt/memory/_curation/20261201T000000Z-abcd.jsonl", line)
    [problem] = curate(root, "list", "--json").json["problems"]
    assert problem["message"].endswith("was skipped")


def test_a_lock_that_names_no_process_is_waited_out(root, monkeypatch):
    monkeypatch.setattr("curator_tui.stores.lock._DEVT_WAIT_SECONDS", 0.05)
    suggest(root, GOOD)
    lock = write(root / ".devt/memory/.lock", "")
    assert (promote(root, "payout").exists(), lock.exists()) == (True, False)


def test_publishing_leaves_a_persons_file_of_the_same_name_alone(root):
    mine = write(root / ".claude/rules/curate-project.md", "Mine.\n")
    by_hand(root)
    memory = open_run(root).memory
    with pytest.raises(CurateError, match="was not made by curate"):
        Publisher(memory.project, lambda _: Fate.KEPT).changes({"claude-rules": memory.local_docs})
    assert mine.read_text() == "Mine.\n"
