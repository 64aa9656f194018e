import pytest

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
