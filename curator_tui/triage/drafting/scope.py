"""The files and symbols that a rule governs. Most govern none, whatever their story mentions."""

import re
from collections.abc import Sequence

from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.text.masking import MASK
from curator_tui.text.visible import one_line
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import clauses
from curator_tui.triage.english.vocabulary import word_set
from curator_tui.triage.mentions import as_project_path, paths_in, symbols_in

# "In `src/api/`, …", "When editing `schema.sql`, …", "Never touch the `vendor/` folder".
_PLACES_IT = re.compile(
    r"\b(?:in|under|inside|within|(?P<edits>edit|chang|modif|touch)(?:e|y|y?ing)?)"
    r"(?: (?:the|any|all|every|files?))* `?(?:\./)?$",
    re.IGNORECASE,
)
# "Never print, except in `scripts/`" holds everywhere else.
# So does "Read the settings only in `config.py`", and an example confines nothing.
_EXEMPTS = re.compile(
    r"(?i)(?:, not|\b(?:except(?: when)?|but(?: not)?|other than|unless(?: \S+){0,3}"
    r"|outside(?: the)?(?: files| code)?|especially|including|even"
    r"|only|not just|as|like|e\.g\.,?|for example,?)) $|\([^()]+$"
)
_REASON_OR_EXCEPTION = re.compile(r"because |which |but (?!only )")
# Nor is a rule confined if it goes on to say what to do everywhere else.
_ELSEWHERE = re.compile(r"(?i)[.;] (?:(?:every|any)where else|elsewhere),? (.*)")
# "Use the logger in `lib/log.ts`" tells where a thing is.
_NAMES_A_THING = re.compile(
    r"(?i)\b(?:(?:re)?use|call|see|follow|from|through|via) the (?:\S+ ){1,3}in `?(?:\./)?$"
)
# "Since the bug in `orders.py`, …" tells where the rule was learnt.
_TELLS_THE_STORY = re.compile(
    r"(?i)(?:since|as(?! long| soon)|after the|following the) [^,]*[`/.]\w*,"
)
# "Put helpers in `lib/`" tells where a thing goes; it holds wherever that thing is now.
_SENDS_THERE = word_set(
    "put place add store record document write keep define declare register log list update"
)
# So does "Each change must be mirrored in `app.js`".
_MUST_END_UP = re.compile(r"(?i)\b(?:must|should) .*\bin `?(?:\./)?$")
_IS_SUBJECT = re.compile(r"(?:(?:the|all|every|any) )?`?(?:\./)?", re.IGNORECASE)
_EARLIER_IN_A_LIST = re.compile(r"(?:`[^`\s]++`(?:,? (?:and|or) |, )){1,8}`(?:\./)?$")
_MOST_SYMBOLS = 5


def paths_for(
    rule: str, summary: str, notes: Sequence[Note], facts: ProjectFacts
) -> tuple[str, ...]:
    """What the source records as the scope, and the paths within which the rule says it holds."""
    recorded = [as_project_path(path) for note in notes for path in note.hints.paths]
    own_files = {note.path for note in notes}
    holds_elsewhere = any(map(grammar.is_order, _ELSEWHERE.findall(summary)))
    governed = [
        resolved
        for clause in ([] if holds_elsewhere else clauses(rule))
        for path in paths_in(clause, facts.has_path)
        if _governs(clause, path, in_free_form=notes[0].is_free_form)
        if (resolved := _resolved(path, facts)) not in own_files
    ]
    return _distinct([*recorded, *governed])


def symbols_for(rule: str, notes: Sequence[Note], facts: ProjectFacts) -> tuple[str, ...]:
    """The symbols that the rule governs, less everyday ones such as `open` or `Map`."""
    recorded = [symbol.strip() for note in notes for symbol in note.hints.symbols]
    named = [
        symbol
        for symbol in symbols_in(rule)
        if symbol.lower() not in facts.stack and not grammar.is_everyday(symbol.lower())
    ]
    return _distinct([*recorded, *named[:_MOST_SYMBOLS]])


def _governs(clause: str, path: str, *, in_free_form: bool) -> bool:
    text, folder = clause.replace("\\", "/"), path.removesuffix("**")
    before = text.partition(folder if folder in text else folder.rstrip("/"))[0]
    if before.count("`") % 2 and " " in before.rpartition("`")[2]:
        return False  # an argument of a command
    if _REASON_OR_EXCEPTION.match(clause) and not grammar.gives_rule(clause):
        return False
    before = _EARLIER_IN_A_LIST.sub("`", before)
    placing = _PLACES_IT.search(before)
    if placing and _EXEMPTS.search(before, 0, placing.start()):
        return False
    main = grammar.main_clause(clause)
    is_in_main = len(before) >= len(clause) - len(main)
    if not is_in_main and _TELLS_THE_STORY.match(clause):
        return False
    verbs = (grammar.verb_stem(word) for word in grammar.words(before) if not word.endswith("s"))
    is_a_destination = "*" not in path and _MUST_END_UP.search(before)
    sends = is_in_main and (is_a_destination or not _SENDS_THERE.isdisjoint(verbs))
    locates = _NAMES_A_THING.search(before)
    is_placed = bool(placing) and not ((sends or locates) and not is_negated(before))
    if in_free_form and placing and is_in_main and placing.start() and not placing["edits"]:
        # There, every other "`helper` in `file`" only tells where something is.
        is_an_order = grammar.is_order(main) and ("*" in path or is_negated(before))
        is_placed &= is_an_order or grammar.obliges(clause)
    subject = before.removeprefix("Keep ") if " free of " in clause else before
    # In another language, what follows the path may say "except".
    is_subject = _IS_SUBJECT.fullmatch(subject) and not grammar.is_foreign(clause)
    return is_placed or (bool(is_subject) and grammar.gives_rule(clause))


def _resolved(path: str, facts: ProjectFacts) -> str:
    """The real path behind a partial one. A bare name that could be anything is no scope."""
    if facts.has_path(path):
        return path
    found = facts.paths_ending(path.removesuffix("/**"))
    if len(found) == 1:
        return f"{found[0]}/**" if path.endswith("/**") else found[0]
    return f"**/{path}" if found else path if "/" in path.removesuffix("/**") else ""


def _distinct(values: list[str]) -> tuple[str, ...]:
    return tuple(
        value for value in dict.fromkeys(map(one_line, values)) if value and MASK not in value
    )
