"""The ways in which people and scripts spell a date, as part of a pattern."""

_DAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,? )?"
MONTH = (
    r"(?:(?:jan|febr?)(?:uary?)?|mar(?:ch)?|apr(?:il)?|may|ju(?:n[ei]?|l[yi]?)|aug(?:ust)?"
    r"|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?)\.?"
)
NTH = r"[0-9]{1,2}(?>st|nd|rd|th)?+"
_ZONE = r"(?-i: (?:UTC|GMT|CES?T|[A-Z][SD]T)\b)"
_TIME = rf"(?>[T ][0-9]{{1,2}}:[0-9]{{2}}(?>[0-9:+Z-]|\.[0-9])*+(?: ?[ap]m\b)?{_ZONE}?)?+"
_YEAR = r"20[0-9]{2}"

DATE = (
    rf"(?i:{_DAY}(?:[0-9]{{4}}[-/.年][0-9]{{1,2}}(?:[-/.月][0-9x]{{1,2}}日?)?{_TIME}"
    r"|[0-9]{1,2}(?:[-/.][0-9]{1,2}[-/.][0-9]{4}|/[0-9]{1,2}/[0-9]{2}(?![0-9/]))"
    rf"|(?:{NTH}[ -])?{MONTH}[ -](?:{NTH},? )?(?:[0-9:]{{8}} \w+ )?[0-9]{{4}}"
    rf"|[0-9]{{1,2}}(?:\. [^\W\d]{{3,9}}| de \w{{4,10}} de) {_YEAR}"  # in other languages
    rf"|(?<!.){_YEAR}[01][0-9][0-3][0-9](?![\w-])"
    rf"|(?<!.){MONTH} {NTH}$))"  # amid other words, it may be when a rule holds
)
