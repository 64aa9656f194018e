"""The ways in which people and scripts spell a date."""

import re
from contextlib import suppress
from datetime import date, datetime

_DAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,? )?"
_MONTH = (
    r"(?:(?:jan|febr?)(?:uary?)?|mar(?:ch)?|apr(?:il)?|may|ju(?:n[ei]?|l[yi]?)|aug(?:ust)?"
    r"|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?)\.?"
)
_NTH = r"[0-9]{1,2}(?>st|nd|rd|th)?+"
_ZONE = r"(?-i: (?:UTC|GMT|CES?T|[A-Z][SD]T)\b)"
_TIME = rf"(?>[T ][0-9]{{1,2}}:[0-9]{{2}}(?>[0-9:+Z-]|\.[0-9])*+(?: ?[ap]m\b)?{_ZONE}?)?+"
_YEAR = r"20[0-9]{2}"
_VERSION = rf"{_YEAR}\.(?:\d\.|\d\d\.\d\b)"  # "Unity 2022.3.10"
_PART = re.compile(rf"(?i){_DAY}(\d+|(?<![a-z])[a-z]{{3}})")
_ORDERS = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %m %Y", "%m %d %Y")

DATE = (
    rf"(?i:{_DAY}(?:[0-9]{{4}}[-/.年][0-9]{{1,2}}(?:[-/.月][0-9x]{{1,2}}日?)?{_TIME}"
    r"|[0-9]{1,2}(?:[-/.][0-9]{1,2}[-/.][0-9]{4}|/[0-9]{1,2}/[0-9]{2}(?![0-9/]))"
    rf"|(?:{_NTH}[ -])?{_MONTH}[ -](?:{_NTH},? )?(?:[0-9:]{{8}} \w+ )?[0-9]{{4}}"
    rf"|[0-9]{{1,2}}(?:\. [^\W\d]{{3,9}}| de \w{{4,10}} de) {_YEAR}"  # in other languages
    rf"|(?<!.){_YEAR}[01][0-9][0-3][0-9](?![\w-])"
    rf"|(?<!.){_MONTH} {_NTH}$))"  # amid other words, it may be when a rule holds
)


def days_meant(text: str) -> set[date]:
    """The days that the first date with a year, a month and a day in the text may mean."""
    for found in re.finditer(rf"(?<!\d)(?!{_VERSION}){DATE}(?!\d)", text):
        parts, days = " ".join(_PART.findall(found[0])[:3]), set()
        for order in _ORDERS:
            with suppress(ValueError):
                days.add(datetime.strptime(parts, order).date())
        if days and re.search(_YEAR, parts):
            return days
    return set()
