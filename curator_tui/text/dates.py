"""The ways in which people and scripts spell a date, as part of a pattern."""

_DAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,? )?"
_MONTH = (
    r"(?:(?:jan|febr?)(?:uary?)?|mar(?:ch)?|apr(?:il)?|may|ju(?:n[ei]?|l[yi]?)|aug(?:ust)?"
    r"|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?)\.?"
)
_TIME = r"(?:[T ][0-9]{1,2}:[0-9]{2}[0-9:+Z-]*+)?+"

DATE = (
    rf"(?i:{_DAY}(?:[0-9]{{4}}[-/.年][0-9]{{1,2}}(?:[-/.月][0-9x]{{1,2}}日?)?{_TIME}"
    r"|[0-9]{1,2}(?:[-/.][0-9]{1,2}[-/.][0-9]{4}|/[0-9]{1,2}/[0-9]{2}(?![0-9/]))"
    rf"|(?:[0-9]{{1,2}}[ -])?{_MONTH}[ -](?:[0-9]{{1,2}},? )?(?:[0-9:]{{8}} \w+ )?[0-9]{{4}}))"
)
