"""What a heading, or the opening of a block, says about where a note starts."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from curator_tui.text import dates
from curator_tui.text.labels import Role, bans_a_list, own_words, role_of, role_over, warning_in
from curator_tui.text.markdown_blocks import Block, Kind

DATE = re.compile(rf"\b{dates.DATE}")
_SESSION = re.compile(r"(?:\w++ ){0,4}(?:session|sprint|iteration|week|day)(?: [0-9]++)?")
_COLLECTION = re.compile(
    r"(?:\w++ ){0,3}(?:lessons|learnings|notes|patterns|rules|gotchas|pitfalls|mistakes|entries"
    r"|corrections|conventions|preferences|decisions|insights|takeaways|findings|tips|issues|facts"
    r"|directives|errors|fixes|memories|memory|journal|log)"
    r"(?: learned| (?:that|to|for|from|so) .{1,30})?"
    rf"|{_SESSION.pattern}|general|misc\w*+|other|教训|教訓|교훈"
)
_LEARNINGS = re.compile(r"(?:key )?(?:learnings|lessons|takeaways)(?: learned| for .{1,30})?")
_NUMBERED = re.compile(
    r"\W*+(?:(?:lesson|learning|rule|mistake|gotcha|bug|pattern|pitfall|issue|decision)"
    r"(?:[ _-]?#?[0-9]++\b|:)|L[0-9]++\b|(?!US-|UTF-|SHA-)(?-i:[A-Z]{1,8})"
    r"(?:-[0-9]{1,8}\b|[0-9]{1,8}\b(?= ?[^\w\s]| (?-i:[^a-z0-9]))))",  # but not "S3 uploads"
    re.IGNORECASE,
)
_TICKET = re.compile(r"\b[A-Z]{2,8}-[0-9]")
_RULING = re.compile(
    r"^(?:use|keep|avoid|prefer|check|verify|run|read|ask|make|treat|stop|add|set|do not|don t)\b"
    r"|^no |\b(?:never|always|must|should)\b|必须|不要|不能|必ず|필수|주의"
)
_CLAIM = re.compile(
    r"\b(?:cannot|not|is|are|has|needs?|requires?|breaks?|fails?|causes|does|can|beats?|means"
    r"|before|when|\w++n t)\b"
)
_FORBIDDING = re.compile(
    r"(?:\w++ ){0,3}(?:never|avoid|forbidden|do not|don ts?|donts|anti ?patterns|not to)"
    r"(?: do| work| use| repeat)?(?: these| this)?"
)
_LABEL = re.compile(
    r"(?:[^\w\s*`]{1,2} ?)?(?:(\*\*|__)(?P<bold>[^*\n]{1,60}?)(?:\s\([^*\n]{1,200}\)(?=:))?"
    r"(?:[:：.]\1|\1 ?[:：—–]|\1$)"
    r"|(?P<plain>[^\W\d][\w \xa0/'’-]{0,30}+)(?::(?=\s|$)|：))",
    re.MULTILINE,
)
_BOLD_LEAD = re.compile(r"\W{0,3}\*\*([^*]++(?>\*[^*]++)*+)\*\*(:?)")
_ASIDE = re.compile(r"\([^()]*+\)")
_WORD = re.compile(r"[^\W_]++")
_LONGEST_TOPIC = 7  # in words
_LONGEST_HEADING = 300  # more is a note typed on the line of its heading


class Heads(Enum):
    """What a heading stands over."""

    COLLECTION = auto()  # "Gotchas", "Never", a bare date
    FIELD = auto()  # "Root cause"
    ENTRY = auto()  # "LESSON-014", "2026-03-01: The blank invoice"
    CLAIM = auto()  # "Timestamps are local time"
    TOPIC = auto()  # "Testing"


def heads(title: str) -> Heads:
    words = bare_words(title)
    if len(title) > _LONGEST_HEADING or _NUMBERED.match(title):
        return Heads.ENTRY
    is_specific = words.count(" ") >= 2 or sum(letter >= "\u3040" for letter in words) >= 6
    if (
        DATE.search(title)
        and (is_specific or _TICKET.search(title))
        and not _SESSION.fullmatch(words)
    ):
        return Heads.CLAIM if _RULING.search(words) else Heads.ENTRY
    is_collection = not words or (_COLLECTION.fullmatch(words) and not _RULING.match(words))
    if is_collection or (warning_in(title) and not role_of(title)):
        return Heads.COLLECTION
    if role_of(title):
        return Heads.FIELD
    if is_specific and (_RULING.search(words) or _CLAIM.search(words)):
        return Heads.CLAIM
    return Heads.TOPIC


def bare_words(title: str) -> str:
    """A heading's words in lower case, without dates, asides, emoji or punctuation."""
    return " ".join(_WORD.findall(_ASIDE.sub("", DATE.sub("", title[:_LONGEST_HEADING])).lower()))


def is_a_sentence(title: str) -> bool:
    """Whether it is too long for the name of a topic, and does not name columns."""
    return len(bare_words(title).split()) > _LONGEST_TOPIC and "|" not in title


def label_of(block: Block) -> str:
    """A heading's words, or those of the `**Label:**` that a paragraph or an item opens with."""
    if block.kind is Kind.HEADING:
        return bare_words(block.title)
    found = _LABEL.match(block.text) if block.kind in (Kind.PARAGRAPH, Kind.ITEM) else None
    return bare_words(found["bold"] or found["plain"]) if found else ""


def without_label(line: str) -> str:
    found = _LABEL.match(line)
    return line[found.end() :] if found else line


def field_of(block: Block) -> Role | None:
    """The part of a note that the block opens, such as its reason."""
    return role_over(label_of(block), without_label(block.text))


def lists_learnings(block: Block) -> bool:
    return bool(_LEARNINGS.fullmatch(label_of(block)))


def is_a_task(title: str, blocks: Iterable[Block]) -> bool:
    """Whether it is headed by a ticket, and by no rule, and lists the files that were changed."""
    lists_files = any(label_of(each) in ("files changed", "files modified") for each in blocks)
    return lists_files and bool(_TICKET.search(title)) and not _RULING.search(bare_words(title))


def has_own_title(block: Block) -> bool:
    """Whether it opens with a sentence in bold, as opposed to a `**Label:**` or a stressed word."""
    lead = _BOLD_LEAD.match(block.text)
    if not lead or field_of(block) or lead[2] or lead[1].endswith((":", "：")):
        return False
    return lead[1].endswith((".", "!", "。")) or lead[1].count(" ") > 3


def leads_in(block: Block) -> bool:
    """Whether a paragraph announces what follows: it ends in a colon, or is only a label."""
    text = block.text.rstrip("*_")
    is_a_bare_ban = text[-1:].isalpha() and role_of(text) is Role.BAN  # "DON'T"
    is_label = is_a_bare_ban or not without_label(block.text).strip()
    announces = text.endswith((":", "：")) or bans_a_list(text)
    return block.kind is Kind.PARAGRAPH and (announces or is_label)


def states_a_rule(block: Block) -> bool:
    return bool(_RULING.search(bare_words(block.text)))


def forbids(title: str) -> bool:
    """Whether the items below take this heading as their title, which their ids rest on."""
    return bool(_FORBIDDING.fullmatch(bare_words(title)))


def opens_with_date(text: str) -> bool:
    return bool(DATE.match(text[:60].lstrip("*_[(` ")))


def gives_scope(title: str) -> bool:
    """Whether it says where its notes hold, or warns of them. A date or "Lessons" does neither."""
    return not DATE.search(title) and bool(warning_in(title) or own_words(title))
