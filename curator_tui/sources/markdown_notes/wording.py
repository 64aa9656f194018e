"""What the words of a heading or a label say about the text below it."""

import re

from curator_tui.text.markdown_blocks import Block, Kind

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DATE = re.compile(
    r"\b(?:[0-9]{4}[-/.年][0-9]{1,2}(?:[-/.月][0-9x]{1,2}日?)?(?:[T ][0-9:]{4,8}Z?)?"
    r"|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
    rf"|(?:[0-9]{{1,2}} )?{_MONTH} (?:[0-9]{{1,2}},? )?[0-9]{{4}})",
    re.IGNORECASE,
)

# The parts of one note. Those that set the scene may open a note; the others continue one.
_OPENING_FIELDS = re.compile(
    r"date|context|problem|issue|mistake|error|bug|symptoms?|trigger|situation|scenario|summary"
    r"|vulnerability|observation|incident|challenge|failure(?: mode| pattern)?|mistake pattern"
    r"|what(?: happened| went wrong| broke| failed| i did(?: wrong)?)?|(?:anti )?pattern"
    r"|problema|problème|contexte|contexto|kontext|fehler|erreur|erro|проблема|ошибка|контекст"
    r"|问题|問題|现象|症状|背景|错误|场景|状況|문제|증상|상황|실수"
)
_OTHER_FIELDS = re.compile(
    r"(?:(?:root|key|the|user|prevention|preventive|suggested|correct|new|general) )?"
    r"(?:cause|fix|rule|lesson|learning|insight|takeaway|action|correction|solution|approach)"
    r"(?: (?:learned|applied|going forward|for .{1,20}|to prevent.{0,20}))?"
    r"|why(?: it .{1,20})?|how to (?:apply|avoid|prevent|fix)|prevention|resolution|reason|result"
    r"|impact|evidence|details|metadata|(?:do )?instead|next time|what to do.{0,12}|guardrail"
    r"|workaround|verification|outcome|consequences?|decision|rationale|wrong|right|correct"
    r"|causa|solución|solução|regla|regra|règle|leçon|lección|lição|ursache|lösung|regel"
    r"|причина|решение|правило|урок|原因|根因|解决|解決|修复|规则|規則|教训|教訓|対策|ルール"
    r"|원인|해결|교훈|규칙"
)
_COLLECTION = re.compile(
    r"(?:\w++ ){0,3}(?:lessons|learnings|notes|patterns|rules|gotchas|pitfalls|mistakes|entries"
    r"|corrections|conventions|preferences|decisions|insights|takeaways|findings|tips|issues"
    r"|errors|fixes|memories|memory|journal|log)(?: learned| that .{1,20}| to .{1,20})?"
    r"|general|misc\w*+|other|教训|教訓|교훈"
)
_LEARNINGS = re.compile(r"(?:key )?(?:learnings|lessons|takeaways)(?: learned| for .{1,30})?")
_SESSION = re.compile(r"(?:\w++ ){0,4}(?:session|sprint|iteration|week|day)(?: [0-9]++)?")
_NUMBERED = re.compile(
    r"\W*+(?:(?:lesson|learning|rule|mistake|gotcha|bug|pattern|pitfall|issue)(?: ?#?[0-9]++\b|:)"
    r"|(?!US-)(?-i:[A-Z]{1,5})-?[0-9]{1,8}\b)",
    re.IGNORECASE,
)
_CLAIM = re.compile(
    r"^(?:use|keep|avoid|prefer|check|verify|run|read|ask|make|treat|stop|add|set|match)\b"
    r"|\b(?:never|always|must|should|cannot|not|is|are|has|needs?|requires?|breaks?|fails?|causes"
    r"|does|can|beats?|means|before|when|\w++n t)\b|必须|不要|不能|必ず|필수|주의"
)
_RULING = re.compile(
    r"^(?:use|keep|avoid|prefer|check|verify|run|read|ask|make|treat|stop|add|set|do not|don t"
    r"|when|if|for|before|after)\b|\b(?:never|always|must|should)\b"
)
_FORBIDDING = re.compile(
    r"(?:\w++ ){0,3}(?:never|avoid|forbidden|do not|don ts?|donts|anti ?patterns|not to)"
    r"(?: do| work| use| repeat)?(?: these| this)?"
)
_LABEL = re.compile(
    r"(?:[^\w\s*`]{1,2} ?)?(?:(\*\*|__)(?P<bold>[^*\n]{1,60}?)(?:[:：.]\1|\1 ?[:：—–]|\1$)"
    r"|(?P<plain>[^\W\d][\w \xa0/'’-]{0,30}+)(?::(?=\s|$)|：))",
    re.MULTILINE,
)
_ASIDE = re.compile(r"\([^()]*+\)")
_WORD = re.compile(r"[^\W_]++")
LONGEST_HEADING = 300  # more is a note typed on the line of its heading


def plain(title: str) -> str:
    """A heading's words in lower case, without dates, asides, emoji or punctuation."""
    return " ".join(_WORD.findall(_ASIDE.sub("", DATE.sub("", title[:LONGEST_HEADING])).lower()))


def label_of(block: Block) -> str:
    """A heading's words, or those of the `**Label:**` that a paragraph or an item opens with."""
    if block.kind is Kind.HEADING:
        return plain(block.title)
    found = _LABEL.match(block.text) if block.kind in (Kind.PARAGRAPH, Kind.ITEM) else None
    return plain(found["bold"] or found["plain"]) if found else ""


def without_label(line: str) -> str:
    found = _LABEL.match(line)
    return line[found.end() :] if found else line


def is_field(label: str) -> bool:
    return bool(_OPENING_FIELDS.fullmatch(label) or _OTHER_FIELDS.fullmatch(label))


def continues_a_note(label: str) -> bool:
    """Whether a field such as "Why" leans on the text before it."""
    return not _OPENING_FIELDS.fullmatch(label) and not label.startswith("key ")


def is_learnings(label: str) -> bool:
    return bool(_LEARNINGS.fullmatch(label))


def names_a_collection(title: str) -> bool:
    """Whether a heading can only stand over several notes: "Gotchas", a session, a bare date."""
    words = plain(title)
    if _NUMBERED.match(title) or is_field(words):
        return False
    is_vague = not words or _COLLECTION.fullmatch(words) or _SESSION.fullmatch(words)
    return bool(is_vague) and not _CLAIM.match(words)


def names_one_note(title: str) -> bool:
    """Whether a heading is a lesson in itself: it makes a claim, or has a number of its own."""
    if len(title) > LONGEST_HEADING:
        return True
    if names_a_collection(title) or forbids(title):
        return False
    return bool(_NUMBERED.match(title) or (is_specific(title) and _CLAIM.search(plain(title))))


def is_specific(title: str) -> bool:
    """Whether a heading is longer than the name of a topic. Some scripts have no spaces."""
    words = plain(title)
    return words.count(" ") >= 2 or sum(letter >= "\u3040" for letter in words) >= 6


def states_a_rule(block: Block) -> bool:
    return bool(_RULING.search(plain(block.text)))


def forbids(title: str) -> bool:
    """Whether the items below mean the opposite without these words, as under "Never"."""
    return len(title) <= LONGEST_HEADING and bool(_FORBIDDING.fullmatch(plain(title)))


def opens_with_date(text: str) -> bool:
    return bool(DATE.match(text[:60].lstrip("*_[(` ")))
