"""The context that a rule's summary must hold, whatever the weights say."""

import re

from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.rules.limits import confines
from curator_tui.triage.rules.options import share, subjects
from curator_tui.triage.rules.sentences import HEADINGS, Place, Sentence
from curator_tui.triage.rules.stating import Statement, fits, joined

_FILING = re.compile(r"(?i)(?:recent|older|earlier|latest|new|active|current|always)$")
_TOOL = re.compile(r"\S+(?<!ing): ")  # "Packer: Permission denied"
_SHORT = 60  # characters
_BARELY = 0.3  # as a share of its words
_FIRMLY = ("Always ", "Never ")
_NEW_THING = ("a", "an", "new")
_PERSONAL = frozenset({"i", "my", "me", "user", "user's"})

Neighbour = tuple[str, Sentence]  # how it stands to the rule, and itself


def is_needed_context(
    neighbour: Neighbour, statement: Statement, note: Note, opening: Sentence
) -> bool:
    """Whether a reader would miss this context. The fitted notes have too few such cases."""
    (kind, other), rule, own = neighbour, statement.text, statement.used[-1]
    if kind == "order" or (other.span < own.span and _says_what_is_fixed(other, statement)):
        return True
    if kind == "row":
        is_firm = own.setting.role in (Role.RULE, Role.LESSON) or rule.startswith(_FIRMLY)
        # "Testing" only files a rule; "main" and `deploy.sh` are what it holds for.
        stands_alone = is_firm and (other.text[0].isupper() or " " in other.text)
        is_its_subject = not other.setting.role or own.setting.role is Role.FIX
        return is_its_subject and not stands_alone and _is_unsaid(other.text, rule)
    if kind in ("title", "section"):
        # One word over a note that opens with its rule is where that holds: "Android".
        is_one_word = kind == "section" and other.text.isalpha() and other.text.isascii()
        is_scope = is_one_word and opening in statement.used and not _FILING.match(other.text)
        is_unsaid = subjects(other.text).isdisjoint(subjects(rule)) and len(rule) < _SHORT
        is_recorded = note.hints.doc_type and grammar.gives_rule(other.text)
        is_needed = is_recorded or (is_scope and is_unsaid) or _says_when(other.text, rule)
        is_needed = is_needed or (kind == "section" and _may_ban(other.text, rule))
        return bool(is_needed) or confines(other.text, rule) or len(grammar.words(rule)) < 2
    if own.place is Place.CELL and other.setting.role in (Role.PROBLEM, Role.CONTEXT):
        # The fix for one case is no rule for every day.
        is_bare = own.setting.role is Role.FIX or len(grammar.words(rule)) < 4
        return is_bare or other.setting.role is Role.CONTEXT
    is_why = other.setting.label.lower() == "why" and other.field > own.field
    explains_its_title = kind == "adjacent" and own.place is Place.TITLE and note.volatile
    is_whole = grammar.is_statement(other.text) and not grammar.refers_back(other.text)
    is_said = is_whole and _PERSONAL.isdisjoint(grammar.words(other.text))  # and is no anecdote
    is_reason = (is_why or explains_its_title) and is_said
    words = grammar.words(other.text)
    is_remedy = kind == "adjacent" and "instead" in (*words[:1], *words[-1:])
    return other.span > own.span and (is_reason or is_remedy) and fits(joined(rule, other.text))


def _says_what_is_fixed(other: Sentence, statement: Statement) -> bool:
    """Whether it gives the case of a fix, which would otherwise read as a rule for every day."""
    fix = statement.text
    if statement.used[0].setting.role is not Role.FIX:
        return False
    tool = _TOOL.match(other.text) if other.place in HEADINGS else None
    if tool and _is_unsaid(tool[0], fix):
        return True
    if grammar.opens_with_circumstance(fix) or grammar.obliges(fix) or grammar.is_story(other.text):
        return False
    # A title such as "Commit secrets" may be the very mistake, and would read as an order.
    is_its_title = other.place is Place.TITLE and not grammar.opens_with_a_verb(other.text)
    is_its_case = is_its_title or grammar.opens_with_circumstance(other.text)
    return is_its_case and _is_unsaid(other.text, fix)


def _may_ban(heading: str, rule: str) -> bool:
    """Whether it is like "À ne jamais faire". English bans are known before it comes to this."""
    return len(heading.encode()) < _SHORT and is_negated(heading) and grammar.is_foreign(rule)


def _is_unsaid(context: str, rule: str) -> bool:
    return share(subjects(context), subjects(rule)) < _BARELY


def _says_when(heading: str, rule: str) -> bool:
    """Whether a heading such as "Before a release" tells when the order below it applies."""
    _, second, *_ = (*grammar.words(heading), "", "")
    is_a_task = grammar.opens_with_a_deed(heading) and second in _NEW_THING
    is_only_when = second and "," not in heading and grammar.opens_with_circumstance(heading)
    return (
        bool(is_a_task or is_only_when)
        and grammar.is_order(rule)
        and not subjects(heading) <= subjects(rule)
    )
