"""The file system, at the level that every layer needs: bounded reads and atomic writes."""

import os
import stat
import sys
from functools import partial
from io import FileIO
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.text.decoding import Decoded, decode
from curator_tui.text.limits import MAX_FILE_BYTES

Stamp = tuple[int, int] | None


def read_bytes(path: Path | str, limit: int | None = MAX_FILE_BYTES) -> bytes | None:
    """A regular file's content, or None if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each of 10,000 docs is slow
        if not stat.S_ISREG(status.st_mode):  # a named pipe would hang us
            raise UnreadableError("it is not a regular file")
        if limit is not None and status.st_size > limit:
            raise UnreadableError(f"it is larger than {limit >> 20} MB; split it")
        with FileIO(path) as file:
            return file.readall()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UnreadableError(f"it cannot be read: {error.strerror}") from error


def read_text(path: Path | str) -> Decoded:
    data = read_bytes(path)
    if data is None:
        raise UnreadableError("there is no such file")
    return decode(data)


def names_in(folder: Path) -> list[str]:
    """The sorted names in a folder; none if it is missing. Raises if it cannot be listed."""
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208 - a Path for each of 10,000 docs is slow
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UnreadableError(f"it cannot be listed: {error.strerror}") from error


def stamp(path: Path | str) -> Stamp:
    """A value that changes with the file or folder; None if it cannot be reached."""
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each of 10,000 docs is slow
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path` is within `folder` once symlinks are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def staging_path(path: Path) -> Path:
    return path.with_name(f"_{path.name[:100]}.curate-tmp")  # devt skips names starting with _


def stage(path: Path, data: bytes, mode: int = 0o666) -> Path:
    """Write `data` durably beside `path`, with the mode that `path` has if it exists."""
    staged = staging_path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    staged.unlink(missing_ok=True)
    try:
        with open(staged, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            if path.exists():
                staged.chmod(stat.S_IMODE(path.stat().st_mode))
            os.fsync(file.fileno())
    except OSError:
        staged.unlink(missing_ok=True)
        raise
    return staged


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    stage(path, data, mode).replace(path)


def sync_folder(folder: Path) -> None:
    """Make renames in `folder` survive a power cut."""
    if sys.platform == "win32":  # it cannot open a folder
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
