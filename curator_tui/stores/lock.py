"""The locks that keep writers apart: our own processes, and devt."""

import fcntl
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
def folder_lock(folder: Path) -> Iterator[None]:
    """Keep other curate processes out. The kernel releases it if we are killed."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        deadline = time.monotonic() + _OWN_WAIT_SECONDS
        while not _try_flock(descriptor):
            if time.monotonic() > deadline:
                raise CurateError(f"another curate is writing in {folder}; try again")
            time.sleep(_RETRY_SECONDS)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def memory_lock(project: Project) -> Iterator[None]:
    """Hold `.devt/memory/.lock` by devt's protocol: created exclusively, holding our PID."""
    path = project.writable(project.memory_dir) / ".lock"
    with folder_lock(path.parent):
        _take(path)
        try:
            yield
        finally:
            with suppress(OSError):  # a lock that stays behind is stolen once we are gone
                path.unlink()


def _try_flock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:  # some network file systems have no flock; devt's lock still holds there
        pass
    return True


def _take(path: Path) -> None:
    deadline = time.monotonic() + _DEVT_WAIT_SECONDS
    while not _try_create(path):
        holder = _holder(path)
        is_late = time.monotonic() > deadline
        if holder and _is_running(holder) and is_late:
            raise CurateError(f"process {holder} holds .devt/memory/.lock; try again in a moment")
        # A lock with no PID may be a moment old, so that one has to be waited out.
        if is_late or (holder and not _is_running(holder)):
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
    if pid == os.getpid():  # we hold the folder, so this is a lock that we failed to remove
        return False
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
