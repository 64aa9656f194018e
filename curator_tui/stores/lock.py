"""The locks that keep writers apart: our own processes, and devt."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from curator_tui.errors import CurateError
from curator_tui.project import Project

_DEVT_WAIT_SECONDS = 3.0
_OWN_WAIT_SECONDS = 30.0
_RETRY_SECONDS = 0.01


@contextmanager
def folder_lock(folder: Path, *, in_repository: bool = True) -> Iterator[None]:
    """Keep other curate processes out, for as long as this one lives.

    In the repository the lock is a soft one, since `flock` leaves its file behind.
    """
    from filelock import FileLock, SoftFileLock, Timeout  # slow to import

    kind, mode = (SoftFileLock, 0o644) if in_repository else (FileLock, 0o600)
    try:
        with kind(folder / ".curate.lock", _OWN_WAIT_SECONDS, mode):
            yield
    except Timeout as error:
        raise CurateError(f"another curate is writing in {folder}; try again") from error


@contextmanager
def memory_lock(project: Project) -> Iterator[None]:
    """Hold the memory's `.lock` by devt's protocol: created exclusively, holding our PID."""
    path = project.writable(project.memory_dir) / ".lock"
    with folder_lock(project.state_dir / "commit", in_repository=False):
        path.parent.mkdir(parents=True, exist_ok=True)
        _take(path)
        try:
            yield
        finally:
            with suppress(OSError):  # a lock that stays behind is stolen once we are gone
                path.unlink()


def _take(path: Path) -> None:
    deadline = time.monotonic() + _DEVT_WAIT_SECONDS
    while not _try_create(path):
        holder = _holder(path)
        is_late = time.monotonic() > deadline
        if holder and _is_running(holder):
            if is_late:
                raise CurateError(f"process {holder} holds {path}; try again in a moment")
        elif holder or is_late:  # a lock with no PID may be a moment old, so it is waited out
            path.unlink(missing_ok=True)
        time.sleep(_RETRY_SECONDS)


def _try_create(path: Path) -> bool:
    try:
        with path.open("x") as lock:
            lock.write(str(os.getpid()))
    except FileExistsError:
        return False
    except OSError:
        with suppress(OSError):
            path.unlink()
        raise
    return True


def _holder(path: Path) -> int:
    try:
        return max(0, int(path.read_bytes()[:9]))
    except (OSError, ValueError):
        return 0


def _is_running(pid: int) -> bool:
    from psutil import pid_exists

    # Our other threads wait, so a lock of our own is one that we failed to remove.
    return pid != os.getpid() and pid_exists(pid)
