"""A command as a user types it into a setting or a variable."""

import shlex
import sys


def split_command(command: str) -> list[str]:
    """Its words. On Windows a backslash parts folders, and escapes nothing."""
    return shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
