"""Speed, as ratios measured side by side: `python -m benchmarks.speed [--devt COMMAND]`.

Every command starts with an empty state directory, and the app runs in a real pseudo-terminal.
"""

import argparse
import compileall
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import curator_tui
from benchmarks.projects import generate, name_globs, with_many_files, with_shaktra_entries
from tests.terminal import Terminal

CURATE = [sys.executable, "-m", "curator_tui"]
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
SIZES = {"small": (100, 200), "usual": (1000, 200), "wide": (10_000, 200), "large": (10_000, 2000)}
SIZES["backlog"] = (1000, 2000)
_KEYS = 60
_APPROVALS = 8

Timed = Callable[[], float]
Projects = Callable[[str], Path]  # by size


def forget() -> None:
    shutil.rmtree(os.environ["XDG_STATE_HOME"], ignore_errors=True)


def launch(command: list[str], root: Path) -> float:
    forget()
    start = perf_counter()
    with Terminal(command, root) as terminal:
        terminal.wait_for("recommended")
        return perf_counter() - start


def next_card(command: list[str], root: Path) -> float:
    times = []
    with Terminal(command, root) as terminal:
        terminal.wait_for("recommended")
        for position in range(2, _KEYS + 2):
            terminal.pause(0.15)
            times.append(_answer_time(terminal, "n", f"{position} of "))
    return quantiles(times, n=20)[-1]


def approval(root: Path) -> float:
    forget()
    times = []
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(root, Path(folder) / "copy")
        with Terminal(CURATE, copy) as terminal:
            terminal.wait_for("recommended")
            for position in range(2, _APPROVALS + 2):
                terminal.send("p")
                terminal.wait_for("Esc")
                terminal.pause(0.5)
                while "Not the same" in terminal.latest and "Approve" not in terminal.latest:
                    terminal.send("n")
                    terminal.pause(0.7)
                times.append(_answer_time(terminal, "\r", f"{position} of "))
                terminal.pause(0.5)
    return median(times)


def command_cost(command: list[str], root: Path) -> tuple[float, float]:
    """Seconds, and the peak of memory in MB."""
    forget()
    start = perf_counter()
    process = subprocess.Popen(
        command, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"{shlex.join(command)} failed")
    return perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(command: list[str], root: Path) -> Timed:
    return lambda: command_cost(command, root)[0]


def compare(name: str, ours: Timed, theirs: Timed, aim: float, rounds: int) -> None:
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    mine, other = (median(side) for side in zip(*pairs, strict=True))
    verdict = "met" if mine / other <= aim else "SHORT"
    times = f"{mine * 1000:7.0f} ms {other * 1000:7.0f} ms"
    print(f"{name:<44}{times} {mine / other:6.2f}x  {aim:>4}x  {verdict}", flush=True)


def opening(projects: Projects, rounds: int) -> None:
    usual, large = projects("usual"), projects("large")
    ours, bare = partial(launch, CURATE, usual), partial(launch, BARE, usual)
    compare("launch to first card / bare app", ours, bare, 1.6, rounds * 2)
    slow = shlex.join([sys.executable, "-c", "import time; time.sleep(60)"])
    judged = partial(launch, [*CURATE, "--judge", slow], usual)
    compare("launch with a slow judge / without", judged, ours, 1.1, rounds * 2)
    compare("launch, large / usual", partial(launch, CURATE, large), ours, 12, rounds)


def keys(projects: Projects, _rounds: int) -> None:
    for size in ("usual", "large"):
        ours, bare = (partial(next_card, each, projects(size)) for each in (CURATE, BARE))
        compare(f"key to next card, p95, {size} / bare app", ours, bare, 2, 1)
    ours, small = partial(approval, projects("wide")), partial(approval, projects("small"))
    compare("Enter to next card, 10,000 / 100 docs", ours, small, 3, 1)


def queue_list(projects: Projects, rounds: int) -> None:
    def timed(keys: str, pick: slice) -> float:
        times = []
        with Terminal(CURATE, projects("backlog")) as terminal:
            terminal.wait_for("recommended")
            for number, key in enumerate(keys, 2):
                terminal.pause(0.5)
                # Whatever is drawn last: the heading, or after it the note beside the list.
                times.append(_answer_time(terminal, key, f"{number} of " if key == "n" else "╭"))
                if key == "l":
                    terminal.pause(0.5)
                    terminal.send("\x1b")
        return median(times[pick])

    card = partial(timed, "n" * 9, slice(None))
    compare("opening the list / next card", partial(timed, "l" * 5, slice(None)), card, 3, rounds)
    compare(
        "a key of a search / next card",
        partial(timed, "/retyr lo", slice(1, None)),
        card,
        3,
        rounds,
    )


def listing(projects: Projects, rounds: int, devt: list[str] | None) -> None:
    command = [*CURATE, "list", "--json"]
    large, usual = seconds(command, projects("large")), seconds(command, projects("usual"))
    compare("list --json, large / usual", large, usual, 12, rounds)
    peak = command_cost(command, projects("large"))[1]
    print(f"peak memory of list --json, large: {peak:.0f} MB (aim 400)")
    for size, aim in (("usual", 0.8), ("wide", 0.3)) if devt else ():
        copy = shutil.copytree(projects(size), projects(size).with_name(f"{size}-devt"))
        command_cost([*devt, "memory", "index"], copy)  # its harvest needs the index
        ours, theirs = seconds(command, projects(size)), seconds([*devt, "memory", "suggest"], copy)
        compare(f"list --json, {SIZES[size][0]:,} docs / devt suggest", ours, theirs, aim, rounds)


def growth(folder: Path, rounds: int) -> None:
    def preview(root: Path) -> float:
        with Terminal(CURATE, root) as terminal:
            terminal.wait_for("recommended")
            return _answer_time(terminal, "p", "Approve")

    def status(globs: int) -> float:
        name_globs(tree, globs)
        return command_cost([*CURATE, "status"], tree)[0]

    many, few = (partial(preview, with_shaktra_entries(folder / f"s{n}", n)) for n in (1000, 200))
    compare("preview, 1,000 / 200 Shaktra entries", many, few, 6, rounds)
    tree = with_many_files(folder / "tree", 100_000)
    compare(
        "status, 100,000 files, 10 / 1 globs", partial(status, 10), partial(status, 1), 1.5, rounds
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help="opening, keys, list, listing or growth; default: all"
    )
    parser.add_argument("--devt", type=shlex.split, help="such as 'node /path/bin/devt-tools.cjs'")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    compileall.compile_dir(Path(curator_tui.__file__).parent, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"XDG_STATE_HOME": f"{name}/state", "XDG_CONFIG_HOME": f"{name}/config"}
        projects = cache(lambda size: generate(Path(name, size), *SIZES[size]))
        parts = {
            "opening": partial(opening, projects),
            "keys": partial(keys, projects),
            "list": partial(queue_list, projects),
            "listing": partial(listing, projects, devt=arguments.devt),
            "growth": partial(growth, Path(name)),
        }
        print(f"{'':<44}{'curate':>10} {'against':>10} {'ratio':>7} {'aim':>6}")
        for part in arguments.parts or parts:
            parts[part](arguments.rounds)


def _answer_time(terminal: Terminal, key: str, answer: str) -> float:
    start = perf_counter()
    terminal.send(key)
    terminal.wait_for(answer)
    return perf_counter() - start


if __name__ == "__main__":
    main()
