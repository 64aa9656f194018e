import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from curator_tui.errors import UnreadableError
from curator_tui.text import frontmatter
from curator_tui.text.frontmatter_writer import objection, render, reworded, splice

awkward = st.text(st.sampled_from("ab :#'\"\\[]{},-*&!|>%@`\n\t\x1bЖ😀\u2028") | st.characters())
values = awkward.map(reworded).filter(bool)


@given(values, st.lists(values, max_size=3))
def test_devt_and_yaml_read_back_what_was_written(title, paths):
    fields = {"title": title, "domain": title} | ({"affects_paths": paths} if paths else {})
    block = render(fields)
    assert frontmatter.read_as_devt(block) == fields
    assert yaml.safe_load(block) == fields
    assert frontmatter.read(block) == fields


@given(awkward)
def test_rewording_removes_every_objection_and_adds_no_length(text):
    assert objection(reworded(text)) is None
    assert len(reworded(text)) <= len(text)


@pytest.mark.parametrize("title", ['Say "no": it\'s fine', "fix #12", "two\nlines"])
def test_a_value_that_devt_would_misread_is_refused(title):
    with pytest.raises(UnreadableError, match="devt"):
        render({"title": title})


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
