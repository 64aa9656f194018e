from decimal import Decimal

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from curator_tui.errors import UnreadableError
from curator_tui.text import yaml_splice
from curator_tui.text.yaml_repair import read_list
from curator_tui.text.yaml_tree import parse

LAYOUTS = [
    "# top\nitems:\n  - id: A  # 1st\n    n: 1\n\n  # 2nd\n  - id: B\n    n:   2\n# end\nx: y\n",
    "items:\n- id: A\n  n: 1\n  text: |\n    kept\n    as is\n",
    "items: [{id: A, n: 1}]  # flow\n",
    "items:\n    -   id: A\n        n: '1'",
    "- id: A\n  n:\n",
    "---\nitems:\n  -\n    id: A\n    n: 1\n    tags:\n    - a\n...\n",
]
EMPTY = [
    "",
    "# only a remark\n",
    "items: []  # none\n",
    "items:\n",
    "items: null\n",
    "{}\n",
    "{ }  # x\n",
    "---\n{}\n...\n",
]
texts = st.text(st.characters(exclude_categories=["Cs", "Co"]), min_size=1) | st.sampled_from(
    ["no", "12:30", "007", "2026-01-01", "a: b", "- x", "null", "~", "1e3", "#"]
)


def items_of(text):
    data = yaml.safe_load(text)
    return data if isinstance(data, list) else data["items"]


@settings(max_examples=60)
@given(st.sampled_from(LAYOUTS), texts, st.lists(texts, max_size=2))
def test_an_appended_entry_reads_back_and_nothing_else_moves(layout, text, tags):
    values = {"id": "Z", "text": text, "tags": tags}
    after = yaml_splice.append_entries(layout, "items", [values])
    assert items_of(after) == [*items_of(layout), values]
    remaining = iter(after)
    assert all(character in remaining for character in layout)


@settings(max_examples=60)
@given(st.sampled_from(LAYOUTS), texts)
def test_setting_fields_changes_only_them(layout, text):
    after = yaml_splice.set_in_entries(layout, "items", {0: {"n": Decimal("0.50"), "new": text}})
    first, *others = items_of(layout)
    assert items_of(after) == [first | {"n": 0.5, "new": text}, *others]
    comments = [line.partition("#")[2] for line in layout.split("\n") if "#" in line]
    assert all(comment in after for comment in comments)


@pytest.mark.parametrize("layout", EMPTY)
def test_the_first_entry_goes_into_any_empty_file(layout):
    after = yaml_splice.append_entries(layout, "items", [{"id": "A"}])
    assert yaml.safe_load(after) == {"items": [{"id": "A"}]}
    assert layout.partition("#")[2] in after


def test_removing_an_entry_leaves_its_neighbours_comments():
    after = yaml_splice.remove_entries(LAYOUTS[0], "items", [0])
    assert after == "# top\nitems:\n\n  # 2nd\n  - id: B\n    n:   2\n# end\nx: y\n"


def test_a_change_that_would_leak_through_an_alias_is_refused():
    with pytest.raises(UnreadableError, match="safely"):
        yaml_splice.set_in_entries("items:\n- &a {n: 1}\n- *a\n", "items", {0: {"n": 2}})


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ("Rule: never retry", "Rule: never retry"),
        ("`retry()` pays twice", "`retry()` pays twice"),
        ("see issue #482 for why", "see issue #482 for why"),
        ("PR #482 showed why", "PR #482 showed why"),
        ("!important wins here", "!important wins here"),
        ("kept  # a real comment", "kept"),
        ('"She said "no" twice"', 'She said "no" twice'),
        ('"C:\\Users\\x"', "C:\\Users\\x"),
        ("Rule: one\n      and two", "Rule: one and two"),
        ("raw \x1b[31m escape", "raw \x1b[31m escape"),
    ],
)
def test_a_models_slips_are_mended(value, meant):
    _, [entry] = read_list(f"items:\n  - id: A\n    text: {value}\n    n: 1\n", "items")
    assert (entry.get("text").text, entry.get("n").text) == (meant, "1")


def test_a_broken_entry_costs_only_itself():
    _, [first, broken, last] = read_list("items:\n- id: A\n- id: [B\n  n: 1\n- id: C\n", "items")
    assert (first.get("id").text, last.get("id").text, last.line) == ("A", "C", 5)
    assert isinstance(broken, UnreadableError)
    assert broken.line in (3, 4)


def test_nesting_and_aliases_are_bounded():
    with pytest.raises(UnreadableError, match="deeper than 64"):
        parse("[" * 100_000)
    bomb = "a0: &a0 [x]\n" + "".join(
        f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
    )
    with pytest.raises(UnreadableError, match="aliases expand"):
        parse(bomb)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_entry_can_be_moved_to_another_file(layout):
    nodes = yaml_splice.entries_of(parse(layout), "items").items
    written = [yaml_splice.entry_as_written(layout, each) for each in nodes]
    assert items_of(yaml_splice.append_written("", "items", written)) == items_of(layout)
    assert items_of(yaml_splice.remove_entries(layout, "items", range(len(nodes)))) == []


def test_an_entry_in_block_style_can_join_a_list_in_flow_style():
    after = yaml_splice.append_written("items: [{id: A}]\n", "items", ["id: B\ntags:\n- x"])
    assert items_of(after) == [{"id": "A"}, {"id": "B", "tags": ["x"]}]


@pytest.mark.parametrize(("merged", "n"), [("*b", "2"), ("[*a, *b]", "1")])
def test_an_entry_inherits_the_keys_that_it_lacks(merged, n):
    root = parse(f"a: &a {{n: 1}}\nb: &b {{id: B, n: 2, m: 3}}\nc: {{<<: {merged}, id: C}}\n")
    assert root.get("c").plain() == {"id": "C", "n": n, "m": "3"}


@pytest.mark.parametrize("text", ["`make seed` failed", "**/*.py", "!important is banned", "@ci"])
def test_an_item_that_yaml_would_refuse_or_cut_is_text(text):
    _, [entry] = read_list(
        f"items:\n  - id: A\n    seen:\n      - {text}\n      - twice\n", "items"
    )
    assert entry.get("seen").strings == (text, "twice")


def test_two_quoted_words_keep_their_quotes():
    _, [entry] = read_list('- summary: "strict", never "loose"\n', "items")
    assert entry.get("summary").text == '"strict", never "loose"'
