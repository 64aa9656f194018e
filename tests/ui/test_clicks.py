"""The mouse and the palette, and that neither is a way round the Gate."""

import asyncio
import shutil

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from textual import events

from curator_tui.model.records import Action
from curator_tui.ui.app import CurateApp
from curator_tui.ui.gate import Gate
from curator_tui.ui.keys import Key
from curator_tui.ui.page import Page
from curator_tui.ui.steps.checklist import Batch
from tests.driver import Person, reviewing
from tests.helpers import ALSO_GOOD, FIXTURES, GOOD, doc, memory_files, open_run, suggest


async def test_tabs_rows_and_actions_take_clicks(root):
    suggest(root, GOOD, ALSO_GOOD)
    async with reviewing(root) as person:
        await person.click("4 Audit")
        assert "Who decided what" in person.screen
        await person.click("1 Review")
        await person.click("l list")
        second = person.app.review.queue[1]
        await person.click(second.lead.title[:20], times=2)
        assert person.app.screen.card.candidate.id == second.id
        await person.click("Promote  ")
        await person.click("Approve")
    assert second.lead.title in doc(root, "ADR-001").read_text()


@pytest.mark.parametrize("times", [2, 3])
async def test_a_double_click_approves_nothing(root, times):
    suggest(root, GOOD)
    before = memory_files(root)
    async with reviewing(root) as person:
        x, y = person.place_of("p  Promote")
        await person.click("p  Promote", times)
        assert person.place_of("Enter  Approve") == (x, y)
        assert "too fast" in person.screen
    assert memory_files(root) == before


def test_the_second_half_of_a_double_click_answers_no_question():
    gate = Gate()
    assert gate.admits("p", 0, None, approves=False, is_click=True)
    assert not gate.admits("n", 0.3, 0.1, approves=False, is_click=True)
    assert gate.admits("n", 0.6, 0.1, approves=False, is_click=True)


async def test_the_palette_offers_what_applies_and_never_approves(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:

        def offered():
            return [each.title for each in person.app.get_system_commands(person.app.screen)]

        assert {"Dismiss (x)", "List (l)", "Audit (4)", "Theme"} <= set(offered())
        assert "Gather (g)" not in offered()
        await person.press("ctrl+p")
        await person.type("promote")
        await person.press("enter")
        assert "Write ADR-001" in person.screen
        assert offered() == ["Back (Esc)", "Quit (q)", "Theme"]


async def test_every_theme_draws_and_the_choice_is_remembered(root):
    suggest(root, GOOD)
    async with reviewing(root) as person:
        for name in [*person.app.available_themes, "nord"]:
            person.app.theme = name
            await person.settle()
            assert GOOD[0] in person.words
    assert CurateApp(open_run(root), "dark").theme == "nord"
    assert CurateApp(open_run(root), "light").theme == "curate-light"  # the setting was changed


def test_every_key_is_declared_with_its_words():
    import curator_tui.ui.steps.compare
    import curator_tui.ui.views.queue  # noqa: F401

    pages = [Page]
    for page in pages:
        pages += page.__subclasses__()
    keys = [each for page in pages for each in page.BINDINGS]
    assert len(keys) > 100
    assert [
        k for k in keys if not (isinstance(k, Key) and k.id and k.description and k.tooltip)
    ] == []


KEYS = [*"pppcrxdlagtnmsu1", "space", "escape", "escape", *["enter"] * 8]
PLACES = [(3, 21), (3, 21), (18, 21), (33, 21), (70, 21), (5, 4), (5, 6), (2, 23)]
PAUSES = [0, 0.01, 0.2, 1, 1, 1, 1]


class Reviewer(RuleBasedStateMachine):
    """Presses and clicks at any pace, and a burst does not wait for the screen."""

    def __init__(self, folder, tally, monkeypatch):
        super().__init__()
        self.tally = tally
        self.root = shutil.copytree(FIXTURES / "devt", folder / "devt") / "ledgerly"
        self.review = open_run(self.root)
        self.runner = asyncio.Runner()
        self.session = CurateApp(self.review, "dark").run_test(size=(80, 24))
        self.person = Person(self.runner.run(self.session.__aenter__()))
        monkeypatch.setattr("curator_tui.ui.steps.step.monotonic", self.person.now)
        self.runner.run(self.person.settle())
        self.applied, apply = [], self.review.apply
        self.review.apply = lambda plan: (apply(plan), self.applied.append(plan))

    @rule(
        burst=st.lists(
            st.tuples(st.sampled_from(KEYS + PLACES), st.sampled_from(PAUSES)),
            min_size=1,
            max_size=3,
        )
    )
    def act(self, burst):
        self.do(burst)

    @rule(
        keys=st.sampled_from(
            ["p enter", "c enter", "r enter", "l a x enter u", "l space space d enter"]
        )
    )
    def decide(self, keys):
        for key in ["escape", "escape", *keys.split()]:
            self.do([(key, 1)])

    def do(self, burst):
        shown, before = self.person.app.screen, memory_files(self.root)
        seen = getattr(shown, "plan", None)

        async def send():
            for what, pause in burst:
                if isinstance(what, str):
                    self.person.send(what, pause)
                else:
                    self.person.mouse(events.MouseDown, what, pause)
            await self.person.settle()

        self.applied.clear()
        self.runner.run(send())
        writing = [plan for plan in self.applied if plan.changes]
        assert len(writing) <= 1
        assert all(plan is seen or plan is getattr(shown, "plan", None) for plan in writing)
        assert writing or memory_files(self.root) == before
        for plan in (each for each in self.applied if each.others):
            assert isinstance(shown, Batch) or plan is seen
            assert plan.record.action in (Action.DISMISSED, Action.DEFERRED, Action.UNDONE)
        self.tally.update("batch" if plan.others else plan.record.action for plan in self.applied)

    @invariant()
    def no_approval_is_part_of_a_batch(self):
        assert not [each for each in self.review.recorder.records if each.docs and each.batch]

    def teardown(self):
        self.runner.run(self.session.__aexit__(None, None, None))
        self.runner.close()


def test_no_keys_or_clicks_approve_two_items_at_once_or_one_unseen(tmp_path_factory, monkeypatch):
    tally = set()
    run_state_machine_as_test(
        lambda: Reviewer(tmp_path_factory.mktemp("clicks").resolve(), tally, monkeypatch),
        settings=settings(max_examples=8, stateful_step_count=12),
    )
    assert {Action.PROMOTED, "batch"} <= tally  # or the invariants would have held by default


@pytest.mark.parametrize(
    ("name", "value", "theme"),
    [
        ("TEXTUAL_THEME", "catppuccin-latte", "curate-light"),
        ("TEXTUAL_THEME", "nord", "curate-dark"),
        ("COLORFGBG", "0;default;15", "curate-light"),
    ],
)
def test_the_automatic_theme_follows_the_terminal(root, monkeypatch, name, value, theme):
    monkeypatch.setenv(name, value)
    assert CurateApp(open_run(root), "auto").theme == theme


async def test_a_click_on_a_note_that_is_up_next_opens_its_card(ledgerly):
    async with reviewing(ledgerly, size=(132, 40)) as person:
        await person.click("Up next")
        assert "1 of 22" in person.screen
        await person.click("Refund totals may never")
        assert person.app.screen.card.candidate.lead.ref == "DEC-002"
