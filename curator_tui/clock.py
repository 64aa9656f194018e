"""The time, in one place so that tests and screenshots can set it."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)


def today() -> str:
    return now().astimezone().date().isoformat()


def stamp(timespec: str = "seconds") -> str:
    return now().isoformat(timespec=timespec).replace("+00:00", "Z")


def parse(text: str) -> datetime | None:
    """An ISO 8601 date or time; one without a zone is taken as UTC."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
