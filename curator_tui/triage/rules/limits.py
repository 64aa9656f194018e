"""Words that narrow a rule from outside its sentence: in a heading, a label, a tag or an aside."""

import re

from curator_tui.text.labels import Role, warning_in

_NARROWS = re.compile(
    r"(?i)(?<![\w-])(?:only|until|unless|except|temporary|for now|expires?"
    r"|(?:ci|dev|test|debug|local|staging|prod|windows|macos|linux|ios|android)-only"
    r"|nur|только|seulement|uniquement|somente|solamente)\b"
)
_PLACE = re.compile(
    r"(?i)\b(?:staging|prod|production|local dev\w*|hotfix(?:es)?|release branch(?:es)?"
    r"|windows|macos|linux|wsl|ios|android)\b"
)
_VERSION = re.compile(
    r"v\d[\d.]*+ \w+|x86"
    r"|(?:Python|Node(?:\.js)?|Java|PHP|Ruby|Go|React|Vue|Rails|Django) [\d.]++\+?"
)
_BOUND = re.compile(r"(?!rather)\w+ than |(?:in|on) (?:the|your|our) ")
_REMARK = re.compile(r"[(\[]([^()\[\]]{3,60})[)\]]")
_EXCEPTION = re.compile(
    r"(?i)\(?(?:(?:with (?:\w+ ){1,2}|the (?:one |only )?)exceptions?\b|exceptions?:|except\b"
    r"|(?:this )?(?:only (?:if|when|for|in|on|(?:do|use) (?:this|it)|applies)|applies only)\b"
    r"|do (?:this|it|both) only\b"
    r"|this (?:does not apply|applies to|is for)\b"
    r"|unless\b|temporary[,:]|(?:\S+ ){1,3}only\W*$)"
)
_CONDITION_LABEL = re.compile(
    r"(?i)(?:when|appl(?:y|ies) (?:to|when)|exceptions?): \S"
    r"|(?:scope|environment|platform): (?!global|project|all\b)\S+$"
)
_LONGEST_PLACE = 4  # in words; a longer heading only mentions it


def confines(heading: str, rule: str) -> bool:
    """Whether a heading such as "Staging" or "Local dev only" narrows the rule below it."""
    places = {each.lower() for each in _PLACE.findall(heading)}
    is_unsaid = places and places.isdisjoint(map(str.lower, _PLACE.findall(rule)))
    return heading.count(" ") < _LONGEST_PLACE and bool(is_unsaid or _NARROWS.search(heading))


def is_only_a_limit(heading: str) -> bool:
    """Whether it is like "Staging" or "CI only", and no category like "Production bugs"."""
    return confines(heading, "") and bool(_PLACE.fullmatch(heading) or _NARROWS.search(heading))


def is_exception(sentence: str) -> bool:
    return bool(_EXCEPTION.match(sentence))


def is_condition(labelled: str) -> bool:
    """Whether a field says where the rule holds, as "Applies to: the API" does."""
    return bool(_CONDITION_LABEL.match(labelled))


def with_remarks(text: str, around: str) -> str:
    """What a stamp or a label says of the rule stays with it: "Fix (until March)", "[v2 only]"."""
    lost = (each for each in _REMARK.findall(around) if text and each not in text)
    if kept := list(filter(narrows, lost)):
        words = text.rstrip(".:")
        return f"{words} ({', '.join(kept)}){text[len(words) :]}"
    return text


def narrows(remark: str) -> bool:
    """Whether a remark in brackets bears on its rule: "on staging", "older than a day"."""
    where = remark.removeprefix("in ").removeprefix("on ")
    is_a_place = where.count(" ") < 2 and (_PLACE.match(where) or _VERSION.fullmatch(where))
    is_a_limit = is_a_place or _NARROWS.search(remark) or _BOUND.match(remark)
    return bool(is_a_limit) or warning_in(remark) is Role.WRONG
