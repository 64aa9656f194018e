"""Taking off what stands around a sentence's words: dates, ids, emoji and its label."""

import re
from typing import NamedTuple

from curator_tui.text.dates import DATE
from curator_tui.text.labels import WARNINGS, Role, is_crossed_out, role_over
from curator_tui.triage.english.prose import shield
from curator_tui.triage.rules.captions import verdict_on
from curator_tui.triage.rules.limits import with_remarks

_DATE = rf"(?:{DATE}|\$\(date [^()]{{1,20}}\))"
_SEPARATOR = r"(?:[:：|,] *+|[-–—·] ++|$)"
_STAMPS = (
    r"[\u2190-\u21ff\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]++",
    rf"[(\[]{_DATE}[^()\[\]]{{0,40}}[)\]]",
    rf"{_DATE}(?: \([^()]{{1,40}}\))?(?= ?{_SEPARATOR}| [A-Z\[]|\.$)",
    r"\[(?:[\w -]{0,24}\d[\w +/-]{0,30}|(?i:high|medium|low))\](?!\()",  # [LRN-001], [hits: 2]
    r"\[\w{1,12}: ?\d{1,4}\]|\[![A-Za-z]{3,9}\]",
    r"(?:(?!SHA|UTF|AES|ISO|RFC|HTTP)[A-Z]{1,8}-|[LR#])\d[\d.-]{0,14}(?= ?(?:[:：]|[-–—·] ))",
    r"\[(?:[ xX]|[a-z][a-z-]{2,30}(?=\] ))\]",  # a tick box, or a tag
    r"\(?\d{1,3}[.)](?= )|[A-Z]\.(?= [A-Z]|$)",
)
_STAMP = re.compile(rf"(?:{'|'.join(_STAMPS)}) *+{_SEPARATOR}?")
_TRAILING_STAMP = re.compile(
    rf"(?:(?: [(\[]|（)(?!(?i:before|after|from|by|not|only) )"  # those limit the rule
    rf"(?:\w+,? ){{0,2}}{_DATE}[^()（）]{{0,24}}[)\]）]| [-–—] {_DATE}"
    r"| \((?:(?:PR |[Ii]ssue )?#\d++|commits? [\w, -]++"
    r"|(?!SHA|UTF|AES|ISO|RFC|ADR)[A-Z]{2,8}-\d++)\))"
    r"(?=: |[.:]?$)"
)
_LABEL = re.compile(
    r"\[([^\[\]]{2,20})\] |(.{1,60}?(?: \(e\.g\., \"[^()]{1,80}\))??)(?:: |：| [-–—] |[:.]?$)"
)


class Stripped(NamedTuple):
    text: str
    label: str = ""
    role: Role | None = None
    is_dated: bool = False


def stripped(sentence: str) -> Stripped:
    """A plain sentence without its stamps and labels. Of several labels the last counts."""
    label, role = ("❌", Role.WRONG) if is_crossed_out(sentence) else ("", None)
    is_dated = bool(re.match(rf"\W?{_DATE}", sentence))
    text = _TRAILING_STAMP.sub("", sentence)
    for _ in range(6):
        found = _LABEL.match(text)
        named = found and _role(found, text)
        is_a_warning_tag = found and found[1] and named in WARNINGS
        opens_a_list = text.startswith("(1) ") and "(2) " in text
        if (stamp := _STAMP.match(text)) and not (is_a_warning_tag or opens_a_list):
            text = text[stamp.end() :]
        elif found and named:
            if role is not Role.WRONG or named is Role.BAN:
                label, role = found[1] or found[2], named
            text = text[found.end() :].lstrip()
    if text[:1] == "[" and shield(text) == f"[{'X' * (len(text) - 2)}]" and text[1:7] != "masked":
        text = text[1:-1].strip()  # a template's brackets, left around the title
    return Stripped(with_remarks(text, sentence.replace(label, "")), label, role, is_dated)


def _role(found: re.Match[str], text: str) -> Role | None:
    """The role of a found label. "Never use it." has a label's words, but is a sentence."""
    role = role_over(label := found[1] or found[2], text[found.end() :])
    role = role and (verdict_on(label) or role)
    is_whole_sentence = found.end() == len(text) and text.endswith(".")
    return None if "`" in found[0] or (is_whole_sentence and text.count(" ") > 1) else role
