"""Whether a note names an idea to propose it, or only to turn it down or to tell of a mishap."""

import re

from curator_tui.model.notes import Note
from curator_tui.text.labels import Role, role_of
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import REFUSAL
from curator_tui.triage.english.vocabulary import FUNCTION_WORDS, MISHAP_WORDS, VERBS
from curator_tui.triage.rules import rules_in
from curator_tui.triage.rules.captions import APPROVES, warning_over
from curator_tui.triage.rules.sentences import Place, Sentence

_REACH = 160  # characters on either side of the idea
_MOST_WORDS_BETWEEN = 6  # unless the refusal opens its clause, and so governs all of it

_BREAK = re.compile(
    r"[.!?;:](?<!e\.g\.)(?<!i\.e\.)(?:\s|$)|[。；—]|\s[–-]\s|\n(?![a-z])|\b(?:but|so|because|then)\b"
)
_REMEDY = re.compile(r"[✅→;—]| [-–] |->|, (?=use|prefer)")
_LAST_WORD = re.compile(r"\b(\w++)\n *+")
_PREFERRED_OVER = re.compile(r"\b(?:prefer|cho[os]+en?\b|pick|favou?r).* over (?:\w+ )?[`*\"]*$")
_NEW_PROPOSAL = re.compile(
    r"\b(?:use|using|add|adding|adopt|try|introduce|switch|move|put|keep|store|cache|go|we|should"
    r"|let|with|by|via|through)\b"
)
_REFUSED = re.compile(
    r"(?:[\w`*)'’-]{0,20},? ){1,5}?\(?(?:"
    r"(?:is|are|was|were|been|be|got|we|which|already|remains?|stays?|and|but) "
    r"(?:(?:already|still|now|since|also|considered|tried|and|have|had) ){0,3}"
    r"(?:rejected|turned (?:it )?down|ruled (?:it )?out|banned|forbidden|dropped|abandoned"
    r"|removed|avoided|vetoed|decided against|off the table|out of the question"
    r"|a bad idea|a mistake|overkill|not (?:allowed|an option|needed|used|worth|wanted|permitted))"
    r"|(?:is|are|was)n['’]t (?:allowed|an option|needed|used|worth)"
    r"|(?:must|should|may|will) (?:not|never) be (?:used|added|adopted)"
    r"|(?<=\()rejected|отклон|запрещ)"
    r"|.{0,8}(?:使わない|禁止|却下)|[` ]{0,2}ではなく"
)
_REOPENED = re.compile(r"\b(?:but|yet|however)\b.{0,60}\b(?:revisit|reconsider|now|anyway|again)\b")
_LABEL = re.compile(r"(?:^|(?<=\. ))[-#*> ]{0,8}([a-z][a-z ]{1,30}?)\*{0,2}(?::|$)", re.MULTILINE)


def without_warnings(note: Note) -> str:
    """The note's text, less what it names under a ban or crosses out. A remedy stays."""
    text, rules = note.full_text, rules_in(note)
    openings = {(e.block, e.field): e for e in reversed(rules[0].sentences if rules else [])}
    for each in openings.values():
        if warning_over(each.setting.warning) in (Role.BAN, Role.WRONG):
            start, end = each.span
            remedy = _REMEDY.search(text, start, end)
            text = _blanked(text, start, remedy.start() if remedy else end)
    return text


def without_background(note: Note) -> str:
    """The same, also less the metadata and the mishap that only lead up to its rule."""
    text, rules = without_warnings(note), rules_in(note)
    if not (rules and grammar.gives_rule(rules[0].statement.core)):
        return text
    rule = rules[0]
    first_of = {each.field: each for each in reversed(rule.sentences)}
    for each in rule.sentences:
        if each not in rule.statement.used and _is_background(each, first_of[each.field] is each):
            text = _blanked(text, *each.span)
    return text


def turns_down(text: str, start: int, end: int) -> bool:
    """Whether the idea at `text[start:end]` is refused. The text is in lower case."""
    lead = _LAST_WORD.sub(_unwrapped, text[max(0, start - _REACH) : start])
    before = _BREAK.split(lead)[-1].replace("\n", " ")
    after = text[end : end + _REACH].replace("\n", " ")
    if _REOPENED.search(after.partition(". ")[0]):
        return False
    return (
        _follows_refusal(before, after)
        or bool(_REFUSED.match(after) or _PREFERRED_OVER.search(before))
        or _is_blamed(before, after)
        or _is_listed_as_alternative(text[:start])
    )


def _unwrapped(last: re.Match[str]) -> str:
    """A line that ends in "Never use" goes on, whatever the next one opens with."""
    return f"{last[1]} " if last[1] in FUNCTION_WORDS or last[1] in VERBS else last[0]


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "." * (end - start) + text[end:]


def _is_background(sentence: Sentence, opens_a_field: bool) -> bool:
    text, role = sentence.text, sentence.setting.role
    if sentence.place is Place.TITLE or APPROVES.search(text):
        return False
    if role:
        return role is Role.METADATA or (role is Role.PROBLEM and opens_a_field)
    return grammar.is_story(text) and not MISHAP_WORDS.isdisjoint(grammar.words(text))


def _follows_refusal(before: str, after: str) -> bool:
    cues = list(REFUSAL.finditer(before))
    if not cues:
        return False
    between = before[cues[-1].end() :]
    words = between.split()
    if "," in between:
        # Only a list carries a refusal past a comma: "never gRPC, GraphQL or SOAP".
        last_item = between.rpartition(",")[2].split()
        is_listed = last_item[-1:] in (["or"], ["nor"]) or (
            not last_item and after.startswith((",", " or ", " nor "))
        )
        if not is_listed:
            return False
    if len(words) > _MOST_WORDS_BETWEEN and len(before[: cues[-1].start()].split()) > 1:
        return False
    if cues[-1][0].endswith(("not", "never", "'t", "’t", "dont")):
        # These govern a verb, and so all that follows it: "do not replace REST with GraphQL".
        return not {"and", "without", "until", "unless"}.intersection(words)
    if len(cues) > 1 and cues[-1].start() - cues[-2].end() <= 1:
        return True
    # These govern a noun, and the proposal may come next: "instead of REST use GraphQL".
    return "and" not in words and not _NEW_PROPOSAL.search(" ".join(words[1:]))


def _is_blamed(before: str, after: str) -> bool:
    """Whether the idea is the subject of a mishap: "SQLite silently ignores…"."""
    return not before.strip(" -*`") and not MISHAP_WORDS.isdisjoint(after.strip("`*").split()[:1])


def _is_listed_as_alternative(before: str) -> bool:
    for label in reversed(_LABEL.findall(before)):
        if label.startswith(("alternatives", "rejected", "ruled out", "options considered")):
            return True
        if role_of(label):
            return label == "alternative" and "\n" in before
    return False
