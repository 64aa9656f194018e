"""Draw the README's pictures from the real app: `python -m tests.screenshots FOLDER`."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

from curator_tui import clock
from curator_tui.project import git
from curator_tui.review.commit import recorder
from tests.helpers import NOW
from tests.scenes import SCENES

SHOWN = ("card", "card-wide", "list", "preview", "tombstone", "compare", "closing", "tidy")
# Each frame of the animation follows these keys.
FILM = ("", "p", "enter", "m", "s", "enter", "t", "l", "a", "x", "enter", "a enter")
FRAME_SECONDS = 2.5


def drawn(app):
    """A picture should not fetch a font; the reader's own monospace will do."""
    return re.sub(r"\s*@font-face \{[^}]*\}", "", app.export_screenshot(simplify=True))


async def picture(scene, folder):
    app = scene.app(folder)
    async with app.run_test(size=scene.size) as pilot:
        await scene.play(pilot)
        return drawn(app)


async def film(scene, folder):
    """One SVG, whose style sheet shows its frames in turn."""
    app, frames = scene.app(folder), []
    async with app.run_test(size=scene.size) as pilot:
        person = await scene.play(pilot)
        for keys in FILM:
            if keys == "m":
                await person.go_to("10 minutes")
            await person.press(*keys.split())
            app.title = f"curate   [ {keys.split()[-1]} ]" if keys else "curate"
            frames.append(drawn(app))
    style = (
        f".frame {{ visibility: hidden; animation: show {len(frames) * FRAME_SECONDS}s step-end"
        " infinite } .frame:first-of-type { visibility: visible } @keyframes show {"
        f" 0% {{ visibility: visible }} {100 / len(frames):.3f}%, 100% {{ visibility: hidden }} }}"
    )
    shown = "".join(
        f'<g class="frame" style="animation-delay: {number * FRAME_SECONDS}s">{frame}</g>'
        for number, frame in enumerate(frames)
    )
    return f"{frames[0].partition('>')[0]}><style>{style}</style>{shown}</svg>\n"


def main(target):
    target.mkdir(exist_ok=True)
    clock.now, git.user_name, recorder.run_suffix = lambda: NOW, lambda _: "you", lambda: "5eed00"
    for name in ("NO_COLOR", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "PATH"):
        os.environ.pop(name, None)
    jobs = [(name, picture, SCENES[name]) for name in SHOWN] + [("review", film, SCENES["card"])]
    for name, draw, scene in jobs:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HOME"] = folder
            (target / f"{name}.svg").write_text(asyncio.run(draw(scene, Path(folder))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
