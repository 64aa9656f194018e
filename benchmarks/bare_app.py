"""The yardstick: a Textual app that imports our four libraries and repaints a screen of text."""

import pydantic
import rapidfuzz
import ruamel.yaml
from textual.app import App, ComposeResult
from textual.widgets import Static

LIBRARIES = (pydantic.BaseModel, rapidfuzz.fuzz, ruamel.yaml.YAML)


class Bare(App[None]):
    page = 1

    def compose(self) -> ComposeResult:
        yield Static(self._text())

    def key_n(self) -> None:
        self.page += 1
        self.query_one(Static).update(self._text())

    def _text(self) -> str:
        return f"{self.page} of many\n" + f"Line of page {self.page}. " * 80 + "recommended"


if __name__ == "__main__":
    Bare().run()
