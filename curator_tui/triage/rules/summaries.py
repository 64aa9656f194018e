"""A rule's summary: its statement, and what else of the note it takes to be understood."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import inf
from typing import NamedTuple

from curator_tui.model.notes import Note
from curator_tui.text.labels import Role, names_no_subject, own_words
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import plain, shield
from curator_tui.triage.rules.captions import warning_over
from curator_tui.triage.rules.context import Neighbour, is_needed_context
from curator_tui.triage.rules.limits import confines, is_only_a_limit
from curator_tui.triage.rules.options import Traits, share, subjects
from curator_tui.triage.rules.recorded import completing_order
from curator_tui.triage.rules.retractions import may_be_disputed
from curator_tui.triage.rules.sentences import HEADINGS, Place, Sentence
from curator_tui.triage.rules.shortening import as_sentence, shorter_forms, uncapitalised
from curator_tui.triage.rules.stamps import stripped
from curator_tui.triage.rules.stating import Statement, fits, joined

ODDS = 2  # by which a sentence is far likelier than another
# "See [[deploys]].", "(v0.2)", "All 205 tests passing."
_ONLY_AN_ASIDE = re.compile(r"(?:See (?:also )?\S++|\(X++\)|(?:All )?\d++ (?:\w+ )?tests .*)\.?")


class Summary(NamedTuple):
    text: str
    used: tuple[Sentence, ...]
    traits: Traits
    owed: int  # how much it holds of what the weights may not leave out


def summaries(
    statement: Statement,
    note: Note,
    sentences: Sequence[Sentence],
    chances: Mapping[Sentence, float],
) -> Iterator[Summary]:
    """The statement alone, and with each thing before or after it that fits."""
    first, last = statement.used[0], statement.used[-1]
    # Whoever has passed over a far likelier sentence does not want it back as context.
    most = ODDS * max(chances.get(each, 0) for each in statement.used)
    said = [each for each in sentences if chances.get(each, inf) <= most or each in statement.used]
    befores = _before(first, said[: said.index(first)], note, sentences)
    is_banned = warning_over(last.setting.warning) is Role.BAN
    endings = (last.text, uncapitalised(last.text)) if is_banned else (last.text,)  # after "Never"
    is_whole = any(statement.text.rstrip(".。").endswith(each.rstrip(".。")) for each in endings)
    order = completing_order(last, note, sentences) if is_whole else None
    if order and _can_join(order, last, "adjacent"):
        afters = [("order", order)]
    else:
        passed_over = [each for each in chances if chances[each] > most and each.span > last.span]
        afters = _after(last, said[said.index(last) + 1 :], passed_over) if is_whole else []
    for before, after in product((None, *befores), (None, *afters)):
        text, used = statement.text, statement.used
        traits: Traits = {"both": bool(before and after)}
        added = [each for each in (before, after) if each]
        for kind, other in added:
            side = "before" if (kind, other) == before else "after"
            joint = (first if side == "before" else other).joint if kind == "adjacent" else ""
            text = _extended(text, other, side, joint)
            used = (other, *used) if side == "before" else (*used, other)
            own = _traits_of(other, statement, first if side == "before" else last)
            own |= {"joint": bool(joint), "chance": chances.get(other, 0)}
            traits |= {f"{side}: {name}": value for name, value in own.items()}
            traits |= {f"{side} {kind}: {name}": value for name, value in own.items()}
        if text:
            owed = sum(is_needed_context(each, statement, note, sentences[0]) for each in added)
            yield Summary(as_sentence(text), used, traits, owed)


def is_topic(title: str, own_at_least: int = 2) -> bool:
    """Whether it names a subject, and so may stand before a sentence without changing it.

    A word such as "patterns" or "session" needs others beside it, as in "Stale session cookies".
    """
    is_slug = " " not in title and "-" in title.replace("_", "-")
    has_subject = not names_no_subject(title) or len(own_words(title)) >= own_at_least
    return has_subject and not (is_slug or warning_over(title))


def is_a_lead(opening: Sentence) -> bool:
    """Whether a note's first sentence does a title's job."""
    return opening.is_bold and grammar.is_statement(opening.text)


def _before(
    own: Sentence, earlier: list[Sentence], note: Note, sentences: Sequence[Sentence]
) -> list[Neighbour]:
    headings = note.headings
    body = [each for each in earlier if each.place not in (*HEADINGS, Place.DESCRIPTION)]
    above = [each for each in earlier if each.place in HEADINGS and is_topic(each.text)]
    opening = [] if above else body[:1]
    lead = [e for e in opening if is_a_lead(e) and not may_be_disputed(e, sentences, note)]
    topic = stripped(plain(headings[-1])).text.rstrip(":：") if headings and not above else ""
    outer = Sentence(topic, (0, 0), Place.HEADING, own.setting, 0, 0)
    has_section = is_topic(topic, own_at_least=4) and own.place is not Place.TITLE
    if len(headings) == 1 and names_no_subject(headings[0]):  # "Lessons: Acme" names the project
        has_section &= headings[0].startswith(topic) or confines(topic, own.text)
    outline = (stripped(plain(each)).text.rstrip(":：") for each in note.scope)
    limits = [e for e in outline if is_only_a_limit(e)]
    if limits:  # however far above they are
        outer, has_section = replace(outer, text=", ".join(limits)), True
    found = {
        **dict.fromkeys(lead, "title"),
        **dict.fromkeys(body[-1:], "adjacent"),
        **dict.fromkeys((*above[:1], *above[-1:]), "title"),
        **dict.fromkeys(_row_name(own, body, note), "row"),
        **({outer: "section"} if has_section else {}),
    }
    return [(kind, each) for each, kind in found.items() if _can_join(each, own, kind)]


def _row_name(own: Sentence, earlier: list[Sentence], note: Note) -> list[Sentence]:
    """The first cell of its row as a heading, if that names what the row is about. No id does."""
    if own.place is not Place.CELL:
        return []
    row = note.full_text.rfind("\n", 0, own.span[0])
    cells = [each for each in earlier if each.place is Place.CELL and each.span[0] > row]
    first = [each for each in cells if each.block == cells[0].block != own.block]
    if len(first) != 1:
        return []
    name, setting = first[0].text, first[0].setting
    is_wrong = warning_over(setting.label) or (setting.role and grammar.opens_with_a_verb(name))
    is_no_name = name.isupper() or grammar.is_statement(name)
    return [] if is_wrong or is_no_name else [replace(first[0], place=Place.HEADING)]


def _after(own: Sentence, later: list[Sentence], passed_over: list[Sentence]) -> list[Neighbour]:
    later = [each for each in later if each.place not in HEADINGS or each.block == own.block]
    why = [each for each in later if each.setting.role is Role.REASON]
    found = dict.fromkeys(why[:1], "reason") | dict.fromkeys(later[:1], "adjacent")
    return [
        (kind, each)
        for each, kind in found.items()
        if _can_join(each, own, kind) and not _leans_on(passed_over, each)
    ]


def _leans_on(passed_over: list[Sentence], other: Sentence) -> bool:
    """Whether its "it" or its "instead" is about a sentence that the summary leaves out."""
    return any(each.span < other.span for each in passed_over) and grammar.refers_back(other.text)


def _can_join(other: Sentence, own: Sentence, kind: str) -> bool:
    """Whether the other keeps its meaning beside the rule, away from its own heading."""
    lead_in, warning = other.setting.lead_in, other.setting.warning
    is_bound = warning not in ("", own.setting.warning) or (
        kind != "section" and (is_negated(lead_in) or grammar.opens_with_circumstance(lead_in))
    )
    # A ban's "Example:" is of the banned deed, and without that label it would be an order.
    shows_the_deed = other.setting.role is Role.EVIDENCE and is_negated(own.text)
    is_the_remedy = other.follows_a_ban and "instead" in grammar.words(other.text)[-1:]
    is_under_a_ban = (
        (warning or shows_the_deed) and grammar.is_order(other.text) and not is_the_remedy
    )
    follows_the_rule = kind == "adjacent" and other.span > own.span
    leans = (kind != "adjacent" and other.joint) or (
        not follows_the_rule and grammar.refers_back(other.text)
    )
    is_stamp = other.is_dated and other.block == own.block and not grammar.is_statement(other.text)
    is_open = other.text.endswith((":", "：", "?"))
    is_aside = bool(_ONLY_AN_ASIDE.fullmatch(shield(other.text)))
    return not (is_bound or is_under_a_ban or leans or is_stamp or is_open or is_aside)


def _extended(text: str, other: Sentence, side: str, joint: str) -> str:
    """The text joined with the longest form of the other that fits; empty if none does."""
    for form in shorter_forms(other.text) if text else ():
        if side == "after":
            longer = joined(text, form, joint)
        elif other.place in HEADINGS and not _is_a_sentence(form, text):
            longer = f"{form.rstrip('.')}: {uncapitalised(text)}"
        else:
            longer = joined(form, text, joint)
        if fits(longer):
            return longer
    return ""


def _is_a_sentence(heading: str, text: str) -> bool:
    return grammar.is_statement(heading) or is_negated(heading) or ":" in shield(heading + text)


def _traits_of(other: Sentence, statement: Statement, own: Sentence) -> Traits:
    return {
        "any": 1,
        f"under {other.setting.role}": 1,
        "same block": other.block == own.block,
        "bold": other.is_bold,
        "story": grammar.is_story(other.text),
        "few words": len(grammar.words(other.text)) < 4,
        "said already": share(subjects(other.text), subjects(statement.text)),
        "our length": len(statement.text) / 100,
        "ours gives a rule": grammar.gives_rule(statement.text),
    }
