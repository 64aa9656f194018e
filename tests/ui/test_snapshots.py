import threading

import pytest

from curator_tui.review.background import Background
from curator_tui.ui.app import CurateApp
from tests.driver import Person
from tests.helpers import GOOD, open_run, suggest
from tests.scenes import SCENES


@pytest.fixture(autouse=True)
def _fixed_run_id(monkeypatch):
    monkeypatch.setattr("curator_tui.review.commit.recorder.run_suffix", lambda: "5eed00")


@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, tmp_path, name):
    scene = SCENES[name]
    assert snap_compare(scene.app(tmp_path), terminal_size=scene.size, run_before=scene.play)


def test_without_colour(snap_compare, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    scene = SCENES["card"]
    assert snap_compare(scene.app(tmp_path), run_before=scene.play)


def judged_slowly(root):
    asked = threading.Event()

    def open_slowly(progress):
        progress.say("Asking the judge: 0 of 1 note done")
        asked.set()
        progress.skipped.wait(60)
        return open_run(root)

    opening = Background(open_slowly)
    asked.wait()
    return CurateApp(opening, "dark")


def test_loading(snap_compare, root, monkeypatch):
    monkeypatch.setattr("curator_tui.ui.steps.reader._SPINNER", "⠋")
    assert snap_compare(judged_slowly(root))


async def test_a_slow_judge_is_skipped_with_escape(root):
    suggest(root, GOOD)
    async with judged_slowly(root).run_test() as pilot:
        person = Person(pilot)
        await person.press("p", "escape")
        for _ in range(200):
            if GOOD[0] in person.screen:
                break
            await pilot.pause(0.05)
        assert "1 of 1" in person.screen
