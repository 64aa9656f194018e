"""Running a judge's command, within a time and a size."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from curator_tui.errors import CurateError

_MOST_BYTES = 1024 * 1024
_POLL_SECONDS = 0.02


class Output(NamedTuple):
    status: int
    out: str
    err: str


async def run_command(
    command: Sequence[str],
    request: str,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> Output:
    """Run a command on the request. Cancelling kills it, and whatever it has started."""
    # Files rather than pipes: the command may read nothing, write without end, or leave a child.
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(request.encode())
        stdin.seek(0)
        program = shutil.which(command[0])  # which finds `claude.cmd` too
        try:
            process = subprocess.Popen(
                [Path(program).absolute() if program else command[0], *command[1:]],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder,
                env={**os.environ, **(environment or {})},
                start_new_session=True,  # off our terminal
            )
        except OSError as error:
            raise CurateError(f"could not be run ({command[0]}: {error.strerror})") from error
        try:
            while process.poll() is None:
                if os.fstat(stdout.fileno()).st_size > _MOST_BYTES:
                    raise CurateError("wrote without end")
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            _kill(process)
        stdout.seek(0)
        stderr.seek(max(0, stderr.seek(0, os.SEEK_END) - _MOST_BYTES))
        out, err = (file.read(_MOST_BYTES).decode("utf-8", "replace") for file in (stdout, stderr))
        return Output(process.returncode, out, err)


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
