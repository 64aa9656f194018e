"""Word lists about software in general, kept as text files beside this one."""

from pathlib import Path


def rows(name: str) -> list[list[str]]:
    """The words of each line of a list, comments and blank lines left out."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def words(name: str) -> frozenset[str]:
    return frozenset(word for row in rows(name) for word in row)
