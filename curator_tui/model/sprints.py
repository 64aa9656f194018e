"""The sprint memory convention, shared by its reader and its writer."""

import re
from dataclasses import dataclass

FILE_NAME = re.compile(r"(?P<agent>.+)_sprint_(?P<sprint>.+)\.md", re.IGNORECASE)
CURATOR = "curator"  # the agent that a review logs as; its file holds no candidates
CONTINUATION = "    "  # starts each further line of a result, so that none can pass for a task


@dataclass(frozen=True)
class Task:
    agent: str
    id: str
    time: str
    action: str
    result: str
    artifacts: tuple[str, ...] = ()
    line: int = 0


def sprint_key(sprint_id: str) -> str:
    """The same for all spellings of an id, such as 4 and 004."""
    return sprint_id.lstrip("0").lower()


def same_sprint(first: str, second: str) -> bool:
    return sprint_key(first) == sprint_key(second)
