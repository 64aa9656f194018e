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
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import curator_tui
from benchmarks.projects import generate
from tests.terminal import Terminal

CURATE = [sys.executable, "-m", "curator_tui"]
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
SIZES = {"small": (100, 200), "usual": (1000, 200), "wide": (10_000, 200), "large": (10_000, 2000)}
_KEYS = 60
_APPROVALS = 8

Timed = Callable[[], float]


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


def compare(name: str, ours: Timed, theirs: Timed, reach: float, rounds: int) -> None:
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    mine, other = (median(side) for side in zip(*pairs, strict=True))
    verdict = "met" if mine / other <= reach else "SHORT"
    times = f"{mine * 1000:7.0f} ms {other * 1000:7.0f} ms"
    print(f"{name:<44}{times} {mine / other:6.2f}x  {reach:>4}x  {verdict}", flush=True)


def against_devt(devt: list[str], roots: dict[str, Path], rounds: int) -> None:
    def on_a_copy(size: str) -> Path:
        copy = shutil.copytree(roots[size], roots[size].with_name(f"{size}-devt"))
        command_cost([*devt, "memory", "index"], copy)  # its harvest needs the index
        return copy

    for size, reach in (("usual", 0.7), ("wide", 0.3)):
        copy = on_a_copy(size)
        ours = seconds([*CURATE, "list", "--json"], roots[size])
        theirs = seconds([*devt, "memory", "suggest"], copy)
        compare(f"list --json, {SIZES[size][0]:,} docs / devt suggest", ours, theirs, reach, rounds)
    ours, theirs = seconds([*CURATE, "index"], copy), seconds([*devt, "memory", "index"], copy)
    compare("index, 10,000 docs / devt index", ours, theirs, 1, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devt", type=shlex.split, help="such as 'node /path/bin/devt-tools.cjs'")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    rounds = arguments.rounds
    compileall.compile_dir(Path(curator_tui.__file__).parent, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= {"XDG_STATE_HOME": f"{name}/state", "XDG_CONFIG_HOME": f"{name}/config"}
        roots = {size: generate(folder / size, *counts) for size, counts in SIZES.items()}
        usual, large = roots["usual"], roots["large"]
        print(f"{'':<44}{'curate':>10} {'against':>10} {'ratio':>7} {'reach':>6}")
        ours, bare = partial(launch, CURATE, usual), partial(launch, BARE, usual)
        compare("launch to first card / bare app", ours, bare, 1.4, rounds * 2)
        for size in ("usual", "large"):
            ours, bare = (partial(next_card, each, roots[size]) for each in (CURATE, BARE))
            compare(f"key to next card, p95, {size} / bare app", ours, bare, 2, 1)
        ours, small = partial(approval, roots["wide"]), partial(approval, roots["small"])
        compare("Enter to next card, 10,000 / 100 docs", ours, small, 3, 1)
        if arguments.devt:
            against_devt(arguments.devt, roots, rounds)
        listing = [*CURATE, "list", "--json"]
        compare(
            "list --json, large / usual",
            seconds(listing, large),
            seconds(listing, usual),
            12,
            rounds,
        )
        compare(
            "launch, large / usual",
            *(partial(launch, CURATE, r) for r in (large, usual)),
            12,
            rounds,
        )
        peak = command_cost(listing, large)[1]
        print(f"peak memory of list --json, large: {peak:.0f} MB (reach 400)")


def _answer_time(terminal: Terminal, key: str, answer: str) -> float:
    start = perf_counter()
    terminal.send(key)
    terminal.wait_for(answer)
    return perf_counter() - start


if __name__ == "__main__":
    main()
