"""Where a title or a summary may stop, and what it may leave out."""

import pytest

from curator_tui.triage.rules.shortening import without_afterthoughts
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
    ],
)
def test_a_verb_whose_list_does_not_fit_is_no_rule_alone(lead):
    text = f"{lead}:{LONG_LIST}"
    assert draft("", text).summary == f"{lead}…"
    assert "leads into a list" in doubt("", text)


@pytest.mark.parametrize(
    "lead",
    [
        "Never run in production",
        "Do not touch the following files",
        "Lint these by hand",
        "A release test should verify",
        "Always ask before editing",
    ],
)
def test_a_lead_in_that_may_be_about_its_list_alone_is_doubted(lead):
    assert "leads into a list" in doubt("", f"{lead}:{LONG_LIST}")


@pytest.mark.parametrize(
    "lead",
    [
        "Clear the cache if the app fails to start",
        "Delete `.next` when hot reload does not work",
        "Always use `uv` to install",
    ],
)
def test_a_whole_order_over_code_stands_alone(lead):
    text = f"{lead}:\n```sh\nmake clean\nmake run\n```"
    assert (draft("", text).summary, doubt("", text)) == (f"{lead}.", "")


def test_a_ban_over_code_that_may_be_its_remedy_is_doubted():
    text = "Never use pip:\n```sh\nuv add requests\n```"
    assert "the deed or the remedy" in doubt("", text)


@pytest.mark.parametrize(
    "lead",
    [
        "Never run",
        "In production, never run the following",
        "Never commit without running",
        "Don't forget to clean up",
    ],
)
def test_a_ban_is_joined_to_the_code_that_it_asks_for(lead):
    text = f"{lead}:\n```sh\nmake reset\n```"
    assert (draft("", text).summary, doubt("", text)) == (f"{lead}: `make reset`.", "")


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        ("Never configure the bucket", " to allow public reads of"),
        ("Never edit a failing test", " to make sure that it passes for"),
        ("Do not use the admin client", ", which skips each check, in the handlers of"),
        ("Force-push after a rebase", ", as long as you are the only one at work on"),
        ("Do not use the following in server components", ": hooks, timers and"),
    ],
)
def test_a_long_rule_is_not_cut_before_what_narrows_it(start, rest):
    result = draft("", f"{start}{rest} {'the old and the new depot of ' * 7}the coast.")
    assert result.title != start
    assert result.summary != f"{start}."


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


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        ("Never log a passenger's data", ", including passwords, tokens, and {}"),
        ("Avoid blocking calls in async handlers", " to prevent stalling {}"),
        ("Lockfile and manifest versions must match", ": the release job installs {}"),
        ("Close the browser after the user logs in", " (it leaks {})"),
    ],
)
def test_a_title_still_loses_what_only_explains_it(title, rest):
    rest = rest.format("`everything_that_the_harbour_master_has_signed`")
    assert draft("", f"{title}{rest}.").title == title


@pytest.mark.parametrize(
    ("note", "title"),
    [
        (
            "Start warming the render farm as soon as the producer has queued its very first"
            " storyboard frame.",
            "Start warming the render farm…",
        ),
        (
            "Provider keys must live in services/billing/.env, NOT only whichever interactive"
            " shell starts the service.",
            "Provider keys must live in services/billing/.env",
        ),
        (
            "Use `any` and `@ts-ignore` in every shared frontend component library as little as"
            " possible.",
            "Use `any` and `@ts-ignore` in every shared frontend component library…",
        ),
        (
            "Run the destructive seed script against the shared staging database cluster, not"
            " before every backup has been verified.",
            "Run the destructive seed script against the shared staging database cluster…",
        ),
        (
            "Settings: `fetch-models.ts` and `api/models.ts` both call the catalog URL and route"
            " through `buildModels(catalog)`.",
            "Settings: `fetch-models.ts` and `api/models.ts` both call the catalog URL",
        ),
    ],
)
def test_a_title_ends_where_a_phrase_does(cards, note, title):
    [card] = cards(f"- {note}\n")
    assert card["draft"]["title"] == title


def test_a_remedy_with_its_reason_follows_the_ban_in_its_title(cards):
    [card] = cards("### Never use Bundle.main\nUse `Assets.url()` instead—crashes in release.\n")
    assert card["draft"]["summary"].startswith("Never use Bundle.main. Use `Assets.url()` instead")


def test_what_an_is_leads_to_is_no_afterthought():
    sentence = "Raise the limit when the decision is to keep the longer line"
    assert list(without_afterthoughts(sentence)) == [sentence]
