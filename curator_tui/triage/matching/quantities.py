"""The numbers that a clause states, in a form in which "a day" and "24 hours" are equal."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from curator_tui.triage.english.terms import terms_in_order

_DAY = 86_400
_UNIT_TABLE: dict[str, dict[str, float]] = {
    "duration": {
        "ms millisecond": 0.001, "s sec second": 1, "min minute": 60, "h hr hour": 3600,
        "d day": _DAY, "week": 7 * _DAY, "month": 30 * _DAY, "year": 360 * _DAY,
    },
    "size": {
        "byte": 1, "kb kib kilobyte": 2**10, "mb mib mi megabyte": 2**20,
        "gb gib gi gigabyte": 2**30, "tb tib terabyte": 2**40,
    },
    "share": {"% percent": 1},
    "tries": {"time attempt try tries retry retries": 1},
}  # fmt: skip
_UNITS = {
    name + plural: (measure, factor)
    for measure, units in _UNIT_TABLE.items()
    for names, factor in units.items()
    for name in names.split()
    for plural in (("", "s") if len(name) > 1 else ("",))
}
_SPELT = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "fourteen": 14, "fifteen": 15,
    "sixteen": 16, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90,
}  # fmt: skip
_PERIODS = {
    "hourly": 3600, "daily": _DAY, "nightly": _DAY, "weekly": 7 * _DAY, "monthly": 30 * _DAY,
    "quarterly": 90 * _DAY, "yearly": 360 * _DAY,
}  # fmt: skip
_SAME_AS: dict[float, float] = {365 * _DAY: 360 * _DAY, 52 * 7 * _DAY: 360 * _DAY}  # a year
_STATUS_CODES = frozenset({201, 202, 204, 400, 401, 403, 404, 409, 410, 422, 429, 502, 503})

# The look-behind passes over digits in names, ids, dates and line numbers: utf8, ADR-002, a.py:58.
_QUANTITY = re.compile(
    r"(?<![a-z\d_.:/#§-])(?!\d{4}-\d\d-)(?:"
    r"(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"|(?P<digits>\d{1,12}+(?>[,_]\d{3}){0,4}+(?>\.\d{1,9})?+(?>k\b)?+)"
    r"[ -]?(?P<unit>%|[a-z]{1,12}\b)?"
    rf"|(?P<word>{'|'.join(_SPELT | _PERIODS)})\b(?=[ -]?(?P<next>[a-z]{{1,12}}\b)?))"
)


class Quantity(NamedTuple):
    value: float
    about: frozenset[str]  # its measure, or the terms beside it; only quantities alike compare
    shown: str
    has_unit: bool = False  # a bare number may as well be a row, a round or a priority


def quantities_in(clause: str) -> Iterator[Quantity]:
    clause = clause.lower()
    for match in _QUANTITY.finditer(clause):
        word = match["word"]
        if match["hour"]:
            minutes = 60 * int(match["hour"]) + int(match["minute"])
            yield Quantity(minutes, frozenset({"<time of day>"}), match[0])
        elif match["digits"]:
            value = float(match["digits"].replace(",", "").replace("k", "e3"))
            yield _quantity(value, match["unit"], clause, *match.span("digits"))
        elif word in _PERIODS:
            yield Quantity(_PERIODS[word], frozenset({"<period>"}), word)
        elif word != "one" or match["next"] in _UNITS:
            yield _quantity(_SPELT[word], match["next"], clause, *match.span())


def _quantity(value: float, unit: str | None, clause: str, start: int, end: int) -> Quantity:
    before, number = clause[max(0, start - 40) : start], clause[start:end]
    if unit in _UNITS:
        measure, factor = _UNITS[unit]
        about = {f"<{measure}>", "<period>"} if before.endswith("every ") else {f"<{measure}>"}
        shown = number + unit if unit == "%" else f"{number} {unit}"
        value = round(value * factor, 6)
        return Quantity(_SAME_AS.get(value, value), frozenset(about), shown, has_unit=True)
    about = {*terms_in_order(before)[-1:], *terms_in_order(clause[end : end + 24])[:1]}
    if value in _STATUS_CODES:
        about.add("<status code>")
    return Quantity(value, frozenset(about), number)
