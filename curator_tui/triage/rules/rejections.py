"""Whether a note records a rejection, and the idea that it turns down."""

import re

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role, role_of
from curator_tui.triage.english.grammar import is_statement, obliges, opens_with_a_deed
from curator_tui.triage.english.negation import BAN
from curator_tui.triage.english.prose import clauses, shield
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.sentences import Place, Sentence

_TURNED_DOWN = r"(?:rejected|turned down|ruled out|decided against|vetoed|abandoned)"
_IDEA_LAST = re.compile(
    rf"(?:(?:we|the team|the user) (?:have |has )?(?:\w+ and )?{_TURNED_DOWN}|decided against"
    r"|(?:we )?decided not to|considered and rejected):? ",
    re.IGNORECASE,
)
_IDEA_BETWEEN = re.compile(
    r"(?i)(?:we |the team |(?=.*the user rejected))(?:considered|tried|evaluated|looked at) "
    r"(.{2,100}?),? (?:and|but) (?:we |the user )?"
    rf"(?:{_TURNED_DOWN} (?:it|them)|(?:turned|ruled) (?:it|them) (?:down|out))\b"
)
_IDEA_FIRST = re.compile(
    rf" (?:was|were|ha(?:s|ve) been) (?:\w+ and |\w+ly |already )?{_TURNED_DOWN}"
)
# A server rejects a request too; that is an incident, not a decision.
_INCIDENT = re.compile(
    r"\b(?:request|payload|call|token|push|upload|input|message|payment|connection|commit|build)s?"
    r" w\w+ rejected|rejected (?:by|with|before|at|when|if) "
)
# Nor is it one when a person sends work back.
_WORK = r"(?:my|the) (?:\w+ )?(?:PR|pull request|plan|edit|attempt|change|commit|patch|diff|fix)"
_A_PIECE_OF_WORK = re.compile(
    rf"(?i)(?:\w+ ){{1,2}}rejected {_WORK}(?: because| since| twice| to the|[.,;]|$)"
    rf"|{_WORK} was rejected"
)
_CHOICE = re.compile(r"(?:,| and) (?:we )?(?:use|keep|chose) ")  # what was taken instead
_STATUS = re.compile(r"(?im)(?:\W*+date\b.*\n)?\W*+status\W++rejected[*. ]*+$")
_SEVERAL = re.compile(r"these|the following|(?:\w+ ){0,2}(?:alternatives|options|ideas)\W*$")


def records_rejection(rule: Rule) -> bool:
    setting = rule.sentence.setting
    is_labelled = role_of(setting.label) is Role.WRONG and "reject" in setting.label.lower()
    is_typed = rule.note.hints.doc_type is DocType.REJECTED or has_rejected_status(rule.note)
    return is_typed or is_labelled or opening_rejection(rule) is not None


def has_rejected_status(note: Note) -> bool:
    """Whether "Status: Rejected" is right below a proposal. Below a firm rule, it is the mishap."""
    return bool(note.title and _STATUS.match(note.text)) and not obliges(note.title)


def opening_rejection(rule: Rule) -> Sentence | None:
    """The first sentence, or a list's lead-in below the title, if it turns something down."""
    first, *rest = rule.sentences
    lead_in = [each for each in rest[:1] if first.place is Place.TITLE and lists_ideas(each.text)]
    openings = (each for each in (*lead_in, first) if each in rule.chances)
    return next((each for each in openings if idea_turned_down(each.text)), None)


def lists_ideas(sentence: str) -> bool:
    """Whether it is like "We turned down these:". Below "We rejected Redis:" stand the reasons."""
    return bool(_SEVERAL.match(idea_turned_down(sentence)))


def idea_turned_down(sentence: str) -> str:
    """The idea that the sentence plainly says was turned down, or ""."""
    if _A_PIECE_OF_WORK.match(sentence):
        return ""
    if lead := _IDEA_LAST.match(sentence):
        idea = next(iter(clauses(sentence[lead.end() :])), "")
        # In "to drop the ORM and use SQL", both verbs are the idea's.
        return idea if " to " in lead[0] + idea else _CHOICE.split(idea)[0]
    if between := _IDEA_BETWEEN.match(sentence):
        return "" if re.fullmatch(_WORK, between[1]) else between[1]
    clause = next(iter(clauses(sentence)), "")
    turn = _IDEA_FIRST.search(shield(clause))
    if not turn or _INCIDENT.search(clause) or is_statement(clause[: turn.start()]):
        return ""
    return clause[: turn.start()]


def idea_in(sentence: str) -> str:
    """The idea in a sentence that is known to reject it, such as "Never use Redis; it drifts"."""
    first, *rest = clauses(sentence) or [""]
    if ban := BAN.match(first):
        return first[ban.end() :]
    # In "Keep the monolith; splitting it was turned down", the order is what was chosen.
    later = (idea_turned_down(each) for each in rest if opens_with_a_deed(each))
    return idea_turned_down(sentence) or next(filter(None, later), first)
