"""The command line. Each subcommand names its function as `module:function` within this package."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path

from curator_tui import __version__
from curator_tui.judge.clients import CLIENTS
from curator_tui.stores.targets import TARGETS
from curator_tui.text.decoding import encodable

_Add = Callable[[str, str, str], ArgumentParser]


_EXAMPLES = {
    "": """
  curate demo              try a review on a throwaway project
  curate                   review this project's notes
  curate --judge claude    the same, with your own model sorting and drafting
  curate publish agents    put the approved rules in AGENTS.md
  curate tidy              find what is stale or repeated in agents' files""",
    "review": "\n  curate review docs/lessons.md --limit 20",
    "promote": "\n  curate promote DEC-003",
    "reject": '\n  curate reject "Store receipts in MongoDB"',
    "list": "\n  curate list --json | jq '.candidates[].draft.summary'",
    "audit": "\n  curate audit --outcome dismissed retry",
    "search": "\n  curate search --path src/api/routes.py",
    "add": '\n  curate add "Round tax per line" --why "Totals were off by a cent."',
    "publish": """
  curate publish agents cursor --dry-run
  curate publish --check          in CI, for the targets used last time
  curate publish --drop cursor""",
    "judge": """
  curate judge --judge claude
  curate judge --judge http://localhost:11434/v1 --judge-model qwen3
  curate judge --request          for your own agent, which replies with --answer""",
}


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="curate",
        description="Review what coding agents want to remember, one screen at a time.\n"
        "With no command, starts the review. Nothing is written until you approve it.",
        epilog=_examples(""),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"curate {__version__}")
    parser.add_argument(
        "-C", dest="start", metavar="DIR", type=Path, default=Path(), help="start in DIR"
    )
    _add_review_options(parser)
    parser.set_defaults(
        command="interactive:review", files=[], sprint="", captured=False, limit=None
    )
    parser.set_defaults(judge="", judge_model="")
    add = _adder(parser)
    _add_interactive(add)
    _add_reports(add)
    _add_writers(add)
    _add_judge(add)
    _add_sprint(_adder(add("sprint", "", "show or add to a sprint's memory"), required=True))
    return parser


def _examples(command: str) -> str | None:
    return f"examples:{_EXAMPLES[command]}" if command in _EXAMPLES else None


def _adder(parser: ArgumentParser, *, required: bool = False) -> _Add:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=required)

    def add(name: str, function: str, summary: str) -> ArgumentParser:
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=_examples(name),
            formatter_class=RawDescriptionHelpFormatter,
        )
        command.set_defaults(command=function)
        return command

    return add


def _add_review_options(command: ArgumentParser, *, with_limit: bool = True) -> None:
    """Add them without defaults, which would overwrite any given before the subcommand."""
    group = command.add_argument_group("what to review", argument_default=SUPPRESS)
    group.add_argument("--sprint", metavar="ID", help="leave out the notes of other sprints")
    group.add_argument("--captured", action="store_true", help="also what Shaktra has captured")
    group.add_argument("--judge", help=f"{', '.join(CLIENTS)}, a URL or a command")
    group.add_argument("--judge-model", metavar="NAME", help="the model that the judge uses")
    if with_limit:
        group.add_argument("--limit", metavar="N", type=_positive, help="only the N best notes")


def _add_interactive(add: _Add) -> None:
    review = add("review", "interactive:review", "go through the notes, one card at a time")
    _add_files(review)
    _add_review_options(review)
    add("demo", "interactive:demo", "review a throwaway copy of a bundled project")
    promote = add("promote", "interactive:promote", "open one card, whatever the filters say")
    promote.add_argument("reference", metavar="REF", help="DEC-003, an id from `list`, or ADR-007")
    reject = add("reject", "interactive:reject", "open a card that turns an idea down")
    reject.add_argument("idea", type=_text, help="the idea in your words, or a note's id")
    add("tidy", "interactive:tidy", "review what agents already load, one line a card")
    add("undo", "interactive:undo_last", "preview undoing your last decision")


def _add_reports(add: _Add) -> None:
    listing = add("list", "notes:list_notes", "show how the notes were sorted")
    _add_files(listing)
    _add_review_options(listing, with_limit=False)
    add("status", "notes:status", "say in one line how many notes wait")
    audit = add("audit", "audit:audit_command", "show past runs and every decision")
    audit.add_argument("terms", nargs="*", metavar="TERMS", help="only what holds these words")
    audit.add_argument("--outcome", default="", help="only promoted, filtered, deferred, …")
    search = add("search", "memory:search_command", "search the docs and entries")
    search.add_argument("terms", nargs="*", metavar="TERMS", help="any text; none lists everything")
    search.add_argument("--path", metavar="FILE", default="", help="the rules that govern FILE")
    for option in ("type", "status", "domain"):
        search.add_argument(f"--{option}", default="", help=f"only this {option}")
    check = add("check", "memory:check_command", "validate the memory; errors exit 1")
    for command in (listing, audit, search, check):
        command.add_argument("--json", action="store_true", help="print JSON")


def _add_writers(add: _Add) -> None:
    stage = add("add", "add:add", "stage a note for the next review")
    stage.add_argument("note", type=_text, help="the note, or - for stdin")
    stage.add_argument("--why", metavar="TEXT", type=encodable, default="", help="the reasoning")
    add("index", "index:index_command", "rebuild index.db from the docs")
    publish = add("publish", "publish:publish_command", "write approved rules where agents look")
    publish.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    publish.add_argument(
        "--drop", metavar="TARGET", action="append", default=[], help="stop publishing there"
    )
    mode = publish.add_mutually_exclusive_group()
    mode.add_argument("--dry-run", action="store_true", help="show the diff, and write nothing")
    mode.add_argument("--check", action="store_true", help="exit 1 if a file is out of date")


def _add_judge(add: _Add) -> None:
    judge = add("judge", "judge:judge_command", "have your own model prepare the review")
    _add_files(judge)
    _add_review_options(judge)
    mode = judge.add_mutually_exclusive_group()
    mode.add_argument("--request", action="store_true", help="print the next batch to be judged")
    mode.add_argument("--answer", metavar="FILE", type=Path, help="take its answer; - for stdin")
    mode.add_argument("--forget", action="store_true", help="drop the answers taken so far")
    mode.add_argument("--skill", action="store_true", help="print a SKILL.md for your agent")


def _add_sprint(add: _Add) -> None:
    show = add("show", "sprint:show", "tell what happened in a sprint")
    show.add_argument("id", nargs="?", default="", metavar="ID", help="default: the latest")
    log = add("log", "sprint:log", "append a task to an agent's file")
    for option in ("project", "sprint", "agent", "task", "action", "result"):
        log.add_argument(f"--{option}", required=True, type=_text)
    log.add_argument("--artifact", metavar="PATH", action="append", type=_text, default=[])


def _add_files(command: ArgumentParser) -> None:
    command.add_argument("files", nargs="*", metavar="FILE", type=Path, help="read only these")


def _text(value: str) -> str:
    if not value.strip():
        raise ArgumentTypeError("it cannot be empty")
    return encodable(value.strip())


def _positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f"{value!r} is not a whole number from 1 up")
    return int(value)
