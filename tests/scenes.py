"""Each screen of the app, and the keys that lead to it in the demo project."""

from dataclasses import dataclass

from curator_tui.demo import write_demo
from curator_tui.ui.app import CurateApp
from tests.driver import Person
from tests.helpers import open_run, write

CHECK = """observations:
  - id: OB-001
    type: consistency-check
    text: Stations move for roadworks, and week-old maps sent riders to three that were gone.
    principle_id: PR-001
    relationship: contradict
"""


@dataclass(frozen=True)
class Scene:
    card: str  # words of the note to start from
    keys: str = ""  # `END` goes to the closing screen
    size: tuple[int, int] = (80, 24)
    palette: str = "dark"
    with_check: bool = False

    def app(self, folder):
        root = write_demo(folder)
        if self.with_check:
            write(root / ".shaktra/stories/ST-015/.observations.yml", CHECK)
        return CurateApp(open_run(root), self.palette)

    async def play(self, pilot):
        person = Person(pilot)
        await person.settle()
        await person.go_to(self.card)
        for key in self.keys.split():
            await (person.go_to_closing() if key == "END" else person.press(key))
        return person


SCENES = {
    "card": Scene("Never retry"),
    "card-wide": Scene("Never retry", size=(150, 32)),
    "card-light": Scene("10 minutes", palette="light"),
    "card-entry": Scene("roadworks", with_check=True),
    "preview": Scene("Never retry", "p"),
    "tombstone": Scene("GPS", "r"),
    "defer": Scene("Never retry", "d"),
    "dismiss": Scene("Never retry", "x"),
    "edit": Scene("Never retry", "e space # 1"),
    "edit-again": Scene("Never retry", "e ctrl+s e"),
    "compare": Scene("10 minutes", "m"),
    "split": Scene("last boot", "s"),
    "undo": Scene("10 minutes", "m s enter u"),
    "help": Scene("Never retry", "?"),
    "set-aside": Scene("Never retry", "2"),
    "memory": Scene("Never retry", "3"),
    "doc": Scene("Never retry", "3 enter"),
    "audit": Scene("Never retry", "p enter 4 j"),
    "closing": Scene("Never retry", "p enter END"),
    "upkeep": Scene("Never retry", "END n"),
    "publish": Scene("Never retry", "p enter END a"),
    "finish": Scene("Never retry", "p enter f"),
    "list": Scene("Never retry", "l space space"),
    "list-wide": Scene("Never retry", "l o j", size=(150, 24)),
    "search": Scene("Never retry", "/ u n l c o k"),
    "dismiss-marked": Scene("Never retry", "l a x j space"),
    "gathered": Scene("Never retry", "g enter"),
    "palette": Scene("Never retry", "ctrl+p d i s"),
    "tidy": Scene("Never retry", "END n n"),
    "published": Scene("Never retry", "p enter END a enter"),
}
