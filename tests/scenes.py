"""Each screen of the app, and the keys that lead to it in the demo project."""

from dataclasses import dataclass

from curator_tui.demo import write_demo
from tests.driver import Person, app_for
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
        return app_for(open_run(root), self.palette)

    async def play(self, pilot):
        person = Person(pilot)
        await person.settle()
        await person.go_to(self.card)
        for key in self.keys.split():
            await (person.go_to_closing() if key == "END" else person.press(key))


SCENES = {
    "card": Scene("unlock"),
    "card-wide": Scene("unlock", size=(150, 32)),
    "card-light": Scene("10 minutes", palette="light"),
    "card-entry": Scene("roadworks", with_check=True),
    "preview": Scene("unlock", "p"),
    "tombstone": Scene("GPS", "r"),
    "defer": Scene("unlock", "d"),
    "dismiss": Scene("unlock", "x"),
    "edit": Scene("unlock", "e space # 1"),
    "edit-again": Scene("unlock", "e ctrl+s e"),
    "compare": Scene("10 minutes", "m"),
    "split": Scene("last boot", "s"),
    "undo": Scene("10 minutes", "m s enter u"),
    "help": Scene("unlock", "?"),
    "set-aside": Scene("unlock", "2"),
    "memory": Scene("unlock", "3"),
    "doc": Scene("unlock", "3 enter"),
    "audit": Scene("unlock", "p enter 4 j"),
    "closing": Scene("unlock", "p enter END"),
    "upkeep": Scene("unlock", "END n"),
    "publish": Scene("unlock", "p enter END a"),
    "finish": Scene("unlock", "p enter f"),
}
