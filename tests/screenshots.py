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

SHOWN = (
    *("card", "card-wide", "card-light", "card-entry", "preview", "tombstone", "edit", "compare"),
    *("set-aside", "memory", "audit", "closing", "upkeep"),
)


async def picture(scene, folder):
    app = scene.app(folder)
    async with app.run_test(size=scene.size) as pilot:
        await scene.play(pilot)
        svg = app.export_screenshot(simplify=True)
    # A picture should not fetch a font; the reader's own monospace will do.
    return re.sub(r"\s*@font-face \{[^}]*\}", "", svg)


def main(target):
    target.mkdir(exist_ok=True)
    clock.now, git.user_name, recorder.run_suffix = lambda: NOW, lambda _: "you", lambda: "5eed00"
    for name in ("NO_COLOR", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        os.environ.pop(name, None)
    for name in SHOWN:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HOME"] = folder
            svg = asyncio.run(picture(SCENES[name], Path(folder)))
        (target / f"{name}.svg").write_text(svg)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
