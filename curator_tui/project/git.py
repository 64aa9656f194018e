"""The few things that we ask git. Without git or a repository, each has a plain default."""

import getpass
import os
import re
import sys
from collections import defaultdict
from collections.abc import Collection
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from curator_tui import clock
from curator_tui.model.docs import DOC_ID, DocType
from curator_tui.text.decoding import encodable

_FEW_COMMITS = 20
_RECENT_COMMITS = 10_000  # a few seconds of searching, in a large repository
_REMOVED = ("-z", "--relative", "--name-only", "--diff-filter=D")
_SET_FOR_HOOKS = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")  # they hold only in git's folder
_CODEC = (sys.getfilesystemencoding(), "surrogateescape")  # so that a listed name can be opened


class Removal(NamedTuple):
    path: str
    day: str
    commit: str  # empty if it is not committed yet


def user_name(root: Path) -> str:
    try:
        return encodable(_git(root, "config", "user.name").strip()) or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def ignored(root: Path, paths: Collection[str]) -> set[str] | None:
    """Those of the project's paths that git ignores; None if git cannot tell."""
    if not in_repository(root):
        return set()
    # Git refuses a whole batch for one path inside a submodule, so it is run inside each one.
    by_checkout = defaultdict(list)
    for path in paths:
        by_checkout[_checkout_of(root, path)].append(path)
    found: set[str] = set()
    for folder, own in by_checkout.items():
        # "./" keeps a name that starts with ":" from being read as magic.
        asked = "".join(f"./{path.removeprefix(folder)}\0" for path in own)
        listed = _try_git(root / folder, "check-ignore", "-z", "--stdin", stdin=asked)
        if listed is None:
            return None
        found.update(folder + name.removeprefix("./") for name in listed.split("\0") if name)
    return found


def past_contents(root: Path, folder: Path, suffix: str) -> list[bytes]:
    """Every committed version of the folder's files of one kind."""
    listed = _git(root, "rev-list", "--all", "--objects", "--", str(folder)).splitlines()
    blobs = "".join(f"{line.partition(' ')[0]}\n" for line in listed if line.endswith(suffix))
    found = _git(root, "cat-file", "--batch=\x01", stdin=blobs) if blobs else ""
    return [text[:-1].encode(*_CODEC) for text in found.split("\x01\n")[1:]]


def listed_files(root: Path) -> dict[str, bool]:
    """The files that git tracks or would, and whether a sparse checkout may leave each out."""
    if not in_repository(root):
        return {}
    # A nested CLAUDE.local.md is meant to be ignored, and is loaded all the same.
    excluded = ("--exclude-standard", "--exclude=!*/**/CLAUDE.local.md")
    listed = _git(root, "ls-files", "-zt", "--cached", "--others", *excluded)
    return {line[2:]: line[0] == "S" for line in listed.split("\0")[:-1]}


def ids_on_branches(root: Path, memory_dir: str) -> set[str]:
    """The doc ids in use at the tip of any local or remote branch."""
    if not in_repository(root):
        return set()
    tips = _git(root, "for-each-ref", "--format=%(objectname)", "refs/heads", "refs/remotes")
    folders = [f"{tip}:./{memory_dir}/{kind.folder}\n" for tip in tips.split() for kind in DocType]
    found = _git(root, "cat-file", "--batch-check=%(objectname)", stdin="".join(folders))
    trees = {line for line in found.splitlines() if " " not in line}
    # A raw tree holds its file names in clear, so one call lists every folder of every branch.
    listings = _git(root, "cat-file", "--batch", stdin="\n".join(trees)) if trees else ""
    return {name[0] for name in DOC_ID.finditer(listings)}


def line_dates(root: Path, path: str) -> dict[int, date]:
    """When each line of a file was last changed, by its number."""
    # A repository's config may name a converter, and the user's a file that is not here.
    options = ("--no-textconv", "--no-ignore-revs-file", "--line-porcelain")
    blame = _git(root, "blame", *options, "--", path) if in_repository(root) else ""
    times = re.findall(r"(?m)^author-time (\d{1,11})$", blame)
    return {line: date.fromtimestamp(int(time)) for line, time in enumerate(times, 1)}


def removals(root: Path) -> list[Removal]:
    """The files that recent commits, or changes not yet committed, took away; the latest first."""
    # A diff of the work tree could run a filter that the repository's config names.
    staged = _git(root, "diff-index", "--cached", *_REMOVED, "HEAD", "--")
    pending = (staged + _git(root, "ls-files", "-zd")).split("\0")[:-1]
    head = _git(root, "rev-parse", "--verify", "HEAD").strip()
    return [*(Removal(path, clock.today(), "") for path in pending), *_removals_until(root, head)]


@lru_cache(maxsize=1)  # `tidy` asks again after each answer
def _removals_until(root: Path, head: str) -> list[Removal]:
    commits = _git(root, "rev-list", f"--max-count={_RECENT_COMMITS}", head, "--", ".")
    log = _git(
        root, "diff-tree", "--stdin", "-r", "-c", "--format=%x01%H %cs", *_REMOVED, stdin=commits
    )
    return [
        Removal(path, day, commit)
        for commit, day, paths in re.findall(r"\x01(\w++) ([\d-]++)[\0\n]++([^\x01]*+)", log)
        for path in paths.split("\0")[:-1]
    ]


def renamed_to(root: Path, removal: Removal) -> str:
    """The file's new name, if that is why it went; else ""."""
    if removal.commit:
        return _renames_in(root, removal.commit).get(removal.path, "")
    return _renames(root, "diff-index", "--cached", "HEAD").get(removal.path, "")


@lru_cache
def _renames_in(root: Path, commit: str) -> dict[str, str]:
    return _renames(root, "diff-tree", "-r", "--no-commit-id", commit)


def _renames(root: Path, command: str, *compared: str) -> dict[str, str]:
    options = ("-z", "--relative", "--name-status", "--diff-filter=R", "-M", "--no-rename-empty")
    fields = _git(root, command, *options, *compared, "--").split("\0")
    return dict(zip(fields[1::3], fields[2::3], strict=False))


def has_long_history(root: Path) -> bool:
    """Whether there are enough commits to show that a file which none has never existed."""
    is_whole = _git(root, "rev-parse", "--is-shallow-repository").strip() == "false"
    return is_whole and bool(_git(root, "rev-list", "-1", f"--skip={_FEW_COMMITS}", "HEAD"))


def main_worktree(root: Path) -> Path:
    """The checkout that a linked worktree belongs to; else `root`."""
    if not (root / ".git").is_file():
        return root
    common = Path(_git(root, "rev-parse", "--path-format=absolute", "--git-common-dir").strip())
    return common.parent if common.name == ".git" else root


def in_repository(root: Path) -> bool:
    return any(os.path.lexists(folder / ".git") for folder in (root, *root.parents))


def _checkout_of(root: Path, path: str) -> str:
    """The innermost checkout below the root that holds the path, as `lib/`; else empty."""
    folders = (f"{folder.as_posix()}/" for folder in Path(path).parents[:-1])
    return next((folder for folder in folders if (root / folder / ".git").is_file()), "")


def _git(root: Path, *arguments: str, stdin: str = "") -> str:
    return _try_git(root, *arguments, stdin=stdin) or ""


def _try_git(root: Path, *arguments: str, stdin: str) -> str | None:
    import subprocess

    # A repository's own config could name a monitor program; it is not ours to run.
    # Nor is a partial clone to fetch what it lacks.
    settings = ("-c", "core.fsmonitor=false", "-c", "protocol.allow=never")
    command = ["git", *settings, "--no-optional-locks", *arguments]
    env = {name: value for name, value in os.environ.items() if name not in _SET_FOR_HOOKS}
    try:
        asked = stdin.encode(*_CODEC)
        done = subprocess.run(
            command, cwd=root, env=env, input=asked, capture_output=True, timeout=10, check=False
        )
    except (OSError, UnicodeError, subprocess.TimeoutExpired):
        return None
    return done.stdout.decode(*_CODEC) if done.returncode in (0, 1) else None
