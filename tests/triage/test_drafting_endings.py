"""Where a title or a summary may stop, and what it may leave out."""

import pytest

from tests.triage.test_drafting_wording import doubt, draft

LONG_LIST = "".join(
    f"\n- the {kind} manifests of the northern depots, once they are signed off"
    for kind in ("berth", "ferry", "cargo", "tide")
)


@pytest.mark.parametrize(
    "lead",
    [
        "Never delete",
        "Do not commit",
        "Don’t truncate",
        "Always check",
        "Agents must not edit",
        "In the depot's repository, never touch",
        "A release test should verify",
        "Add tests at the gateway that assert",
    ],
)
def test_a_verb_whose_list_does_not_fit_is_no_rule_alone(lead):
    text = f"{lead}:{LONG_LIST}"
    assert draft("", text).summary == f"{lead}…"
    assert "leads into a list" in doubt("", text)


def test_a_whole_order_over_a_long_list_stands_alone():
    text = f"Never delete a signed manifest:{LONG_LIST}"
    assert (draft("", text).summary, doubt("", text)) == ("Never delete a signed manifest.", "")


def test_a_title_does_not_ban_a_verb_without_its_list():
    items = "- berth manifests that the northern depots have signed off this season\n- tide tables"
    assert draft("", f"Agents must not edit:\n{items}").title.endswith("berth manifests…")


@pytest.mark.parametrize("participle", ["built", "positioned"])
def test_a_title_does_not_stop_at_a_participle(participle):
    start = f"The harbour's berth plan is a weekly grid {participle}"
    assert draft("", f"{start} on the shared calendar component of the port.").title != start


def test_a_bracket_that_is_the_object_is_no_aside():
    text = "Keep the fare logic in `core` as pure functions over (route, season, passenger class)."
    assert not draft("", text).title.endswith(" over")


def test_a_long_stretch_between_two_dashes_is_no_aside():
    between = "both pages query the bookings " + "of the signed-in passenger and " * 5 + "the rest"
    text = f"The crew's view is scoped to its user, not just hidden — {between} — not by harbour."
    assert "hidden not by" not in draft("", text).summary
