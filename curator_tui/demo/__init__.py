"""The bundled project that `curate demo` reviews."""

import re
from importlib.resources import files
from pathlib import Path

# One text file holds every file of the project, as packaging tools drop folders such as `.devt`.
_FILE_START = re.compile(r"^==> (\S+) <==\n", re.MULTILINE)


def write_demo(folder: Path) -> Path:
    """Write the project into `folder`, and return its root."""
    root = folder / "bikeshare"
    _, *parts = _FILE_START.split(files(__name__).joinpath("bikeshare.txt").read_text("utf-8"))
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8", newline="\n")
    return root
