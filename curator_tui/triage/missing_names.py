"""Checking a rule against the project: the files and symbols that it names and that are gone."""

import re

from curator_tui.model.judgement import ProjectFacts
from curator_tui.triage.english.grammar import is_foreign, verb_stem, words
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import clauses
from curator_tui.triage.english.vocabulary import word_set
from curator_tui.triage.mentions import is_file, paths_in, symbols_in

# What a rule asks for, gives as an example or does away with need not be there.
_BRINGS_ABOUT = word_set("create add generate write save name remove delete replace")
_NOT_MEANT = re.compile(r"\b(?:e\.g\.|such as|like|for example|instead of|rather than)\s.*")
_LOCAL_FILE = re.compile(r"\.(?:env|log|so|local)\b|\b(?:dist|build|node_modules|tmp)/")
_OWN_NAME = re.compile(r"[A-Z][a-z]+[A-Z][a-z]\w*|_?[a-z]+[A-Z_][a-z]\w*")


def missing_from(rule: str, facts: ProjectFacts) -> list[str]:
    needing = _clauses_that_need_it(rule)
    paths = filter(is_a_full_path, _paths_in(needing, facts))
    missing = [path for path in paths if _is_absent(path, facts) and not facts.is_ignored(path)]
    for clause in needing:
        # A ban on a name is kept best by its absence, and in another language we hear no ban.
        names = [] if is_negated(clause) or is_foreign(clause) else symbols_in(clause)
        missing += [name for name in names if f"`{name}" in rule and _is_gone(name, facts)]
    return list(dict.fromkeys(missing))


def absent_paths(rule: str, facts: ProjectFacts) -> list[str]:
    """The files and folders that it needs and the project lacks. A folder ends in a slash."""
    paths = _paths_in(_clauses_that_need_it(rule), facts)
    return [path for path in paths if _is_absent(path, facts)]


def is_a_full_path(path: str) -> bool:
    """Whether it is a file with its folder. A bare name or a folder is often only an example."""
    return "/" in path and not path.endswith("/")


def _clauses_that_need_it(rule: str) -> list[str]:
    return [
        clause
        for clause in clauses(_NOT_MEANT.sub("", rule))
        if not any(verb_stem(word) in _BRINGS_ABOUT for word in words(clause)[:4])
    ]


def _paths_in(needing: list[str], facts: ProjectFacts) -> list[str]:
    named = (path.removesuffix("**") for each in needing for path in paths_in(each, facts.has_path))
    return [path for path in dict.fromkeys(named) if "*" not in path]


def _is_absent(path: str, facts: ProjectFacts) -> bool:
    glob = f"{path}**" if path.endswith("/") else path
    is_there = facts.has_path(glob) or facts.paths_ending(path.rstrip("/"))
    return not (is_there or _is_in_a_package(path, facts) or _is_never_committed(path))


def _is_in_a_package(path: str, facts: ProjectFacts) -> bool:
    """Whether it is like `pkg/api.Client`, where there is a folder `pkg/api`."""
    package, _, name = path.rpartition(".")
    is_qualified = "/" in package and name.isalnum() and not is_file(path)
    return is_qualified and facts.has_path(f"{package}/*")


def _is_never_committed(path: str) -> bool:
    """Whether it is a secret, a log or a build's output, which a checkout rightly lacks."""
    return bool(_LOCAL_FILE.search(path))


def _is_gone(name: str, facts: ProjectFacts) -> bool:
    """Whether the project lacks the name; of `numpy.some_function`, only `numpy` counts."""
    owner = re.split(r"\.|::", name)[0]
    return bool(_OWN_NAME.fullmatch(owner)) and not facts.has_symbol(owner)
