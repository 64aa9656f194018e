import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from curator_tui.errors import UnreadableError
from curator_tui.text import frontmatter
from curator_tui.text.frontmatter_writer import escaped, length_in_devt, render, splice
from curator_tui.text.visible import one_line

awkward = st.text(st.sampled_from("ab :#'\"\\[]{},-*&!|>%@`\n\t\x1bЖ😀\u2028") | st.characters())
values = awkward.map(one_line).filter(bool)


@given(values, st.lists(values, max_size=3))
def test_yaml_reads_back_what_was_written_and_devt_cuts_nothing_off(title, paths):
    fields = {"title": title, "domain": title} | ({"affects_paths": paths} if paths else {})
    block = render(fields)
    assert yaml.safe_load(block) == fields
    assert frontmatter.read(block) == fields
    by_devt = frontmatter.read_as_devt(block)["title"]
    assert by_devt in (title, escaped(title))
    assert length_in_devt(title) == len(by_devt.encode("utf-16-le")) // 2


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ("C# and a#b", '"C# and a#b"'),
        ('Say "no"', """'Say "no"'"""),
        ("color: #fff", r'"color:\x20#fff"'),
        ('Say "no": it\'s fine', r'''"Say \"no\": it's fine"'''),
    ],
)
def test_an_escape_is_written_only_where_devt_and_yaml_agree_on_no_form(title, written):
    assert render({"title": title}) == f"title: {written}\n"


@pytest.mark.parametrize(
    ("block", "meant", "by_devt"),
    [
        ("paths:\n- a\n", ["a"], []),
        ("paths: >-\n  one\n  two\n", "one two", ">-"),
        ('paths: "fix #12"\n', "fix #12", '"fix'),
        ('paths: "caf\\u00e9"\n', "café", "caf\\u00e9"),
        ("paths:\n  - **/*.py\n", ["**/*.py"], ["**/*.py"]),
        ("paths: [WIP] x\n", "[WIP] x", "[WIP] x"),
        ("paths: 007\n", "007", "007"),
        ("paths: []\n", [], []),
        ('# why\npaths: [a, "b,c"]\n', ["a", "b,c"], ["a", '"b', 'c"']),
    ],
)
def test_both_readings_of_a_block_are_known(block, meant, by_devt):
    assert frontmatter.read(block) == {"paths": meant}
    assert frontmatter.read_as_devt(block) == {"paths": by_devt}


def test_a_splice_keeps_comments_unknown_keys_and_the_body():
    text = "---\n# mine\nstatus: candidate  # soon\nowner: ops\npaths:\n# old\n- a\n---\nBody  \n"
    assert splice(text, {"status": "active", "paths": ["b"], "domain": "x"}) == (
        '---\n# mine\nstatus: active  # soon\nowner: ops\npaths:\n# old\n  - "b"\ndomain: x\n'
        "---\nBody  \n"
    )


def test_a_splice_that_would_change_another_key_is_refused():
    with pytest.raises(UnreadableError, match="safely"):
        splice("---\ntitle: &t Pin it\nsummary: *t\n---\n", {"title": "Unpin it"})


@pytest.mark.parametrize("nothing", ["null", "NULL ", "~"])
def test_null_is_no_value(nothing):
    assert frontmatter.read(f"id: ADR-001\nsuperseded_by: {nothing}\n")["superseded_by"] == ""


@pytest.mark.parametrize("margin", ["", "  ", "    "])
def test_an_item_keeps_its_comments_and_unknown_keys_at_any_indent(margin):
    items = ["- id: ADR-002  # one queue", "  note: see 12", "# the old one", "- id: ADR-003"]
    text = "".join(f"{margin}{line}\n" for line in items)
    links = [{"id": f"ADR-00{number}"} for number in (2, 3, 4)]
    after = splice(f"---\nlinks:\n{text}---\n", {"links": links})
    assert [line.strip() for line in after.split("\n")[2:6]] == [each.strip() for each in items]
    assert yaml.safe_load(frontmatter.block_of(after))["links"][0]["note"] == "see 12"
