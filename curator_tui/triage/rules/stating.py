"""A sentence as a rule that stands alone: with what it leans on, and within a summary's limit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from curator_tui.model.docs import SUMMARY_LIMIT
from curator_tui.text.frontmatter_writer import length_in_devt
from curator_tui.text.labels import Role, names_no_subject, warning_in
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import BAN, NEGATION, is_negated
from curator_tui.triage.english.prose import plain, shield
from curator_tui.triage.english.vocabulary import (
    AUXILIARIES,
    FUNCTION_WORDS,
    MISHAP_WORDS,
    PREPOSITIONS,
)
from curator_tui.triage.rules.sentences import Place, Sentence
from curator_tui.triage.rules.shortening import (
    as_sentence,
    cut_short,
    says_as_much,
    uncapitalised,
    without_afterthoughts,
    without_asides,
)
from curator_tui.triage.rules.stamps import stripped

_EXCEPTION = re.compile(
    r"(?:the (?:one |only )?)?(?:except|unless|but|however|only (?:if|when))", re.I
)
_LEANS_FORWARD = re.compile(
    r"\b(?:this|these|following|follows|so|pattern|steps|order|things|ways)$"
)
_PERSONAL = frozenset({"i", "my", "me", "user", "user's"})
_NEEDS_A_TOPIC = 100  # characters; a longer sentence names its own subject


@dataclass(frozen=True)
class Statement:
    core: str  # the sentence, with whatever reverses or completes it
    summary: str  # and what it leans on, and its reason
    used: tuple[Sentence, ...]
    doubt: str  # why it does not stand alone as a rule, or ""


def fits(text: str) -> bool:
    return length_in_devt(as_sentence(text)) <= SUMMARY_LIMIT


def stated(sentence: Sentence, note: Sequence[Sentence], headings: Sequence[str]) -> Statement:
    return _Stating(sentence, note, headings).statement()


class _Stating:
    def __init__(self, own: Sentence, note: Sequence[Sentence], headings: Sequence[str]) -> None:
        self._own = own
        self._headings = headings
        self._note = [each for each in note if each.setting.role is not Role.METADATA]
        at = self._note.index(own)
        self._earlier = [each for each in self._note[:at] if each.place is not Place.CODE][::-1]
        self._later = self._note[at + 1 :]
        self._used = [own]
        self._doubts: list[str] = []

    def statement(self) -> Statement:
        core = self._fitted(self._governed(self._completed()))
        summary = self._with_antecedent(core)
        is_whole = core.endswith(self._own.text)
        summary = self._with_what_follows(summary) if is_whole else summary
        summary = self._with_topic(summary)
        is_story = grammar.is_story(core) and not grammar.gives_rule(summary)
        self._doubt_if(is_story, "only tells what happened")
        self._doubt_if(not grammar.is_statement(summary), "only names a topic")
        self._doubt_if(core.endswith("?"), "is a question")
        return Statement(
            core, as_sentence(summary), tuple(self._used), next(iter(self._doubts), "")
        )

    def _doubt_if(self, condition: object, doubt: str) -> None:
        if condition:
            self._doubts.append(doubt)

    def _completed(self) -> str:
        """A sentence that ends in a colon takes the list or the line of code that it announces."""
        text = self._own.text
        if not text.endswith((":", "：")):
            return text
        lead, parts = text[:-1], self._announced(text[:-1])
        listed = "; ".join(uncapitalised(part.rstrip(".")) for part in parts.values())
        if parts and fits(f"{text} {listed}"):
            self._used += parts
            return f"{text} {listed}"
        last = grammar.words(lead)[-1:]
        is_open = _LEANS_FORWARD.search(lead) or not (AUXILIARIES | PREPOSITIONS).isdisjoint(last)
        self._doubt_if(is_open or not grammar.gives_rule(lead), "leads into more than fits")
        return lead

    def _announced(self, lead: str) -> dict[Sentence, str]:
        for code in (each for each in self._later[:1] if each.place is Place.CODE):
            lines = code.text.split("\n")[1:-1]
            return (
                {code: f"`{lines[0].strip()}`"} if len(lines) == 1 and "`" not in lines[0] else {}
            )
        items = [
            each for each in self._later if lead in (each.setting.lead_in, each.setting.warning)
        ]
        return {each: each.text for each in items if each.place is not Place.CODE}

    def _governed(self, text: str) -> str:
        """With the "Never" or the "Before a release" that it stands under."""
        lead_in, warning = self._own.setting.lead_in, self._own.setting.warning
        is_needed = grammar.opens_with_circumstance(lead_in) or is_negated(lead_in)
        if lead_in and (is_needed or not grammar.is_statement(text)):
            text = f"{lead_in}: {uncapitalised(text)}"
        kind = warning_in(warning)
        if not kind or (kind is not Role.WRONG and _warns_by_itself(text, kind)):
            return text
        self._doubt_if(kind is not Role.BAN, f"stands under “{warning}”")
        if not any(map(str.isalpha, warning)):
            return f"{warning} {text}"
        warning = warning.strip(":：❌🚫⛔ ")
        is_verb = warning.lower() in ("never", "do not", "don't") and grammar.is_order(text)
        is_direct = is_verb and grammar.main_clause(text) == text and not grammar.obliges(text)
        return f"{warning}{'' if is_direct else ':'} {uncapitalised(text)}"

    def _fitted(self, text: str) -> str:
        forms = (*without_afterthoughts(text), *without_afterthoughts(without_asides(text)))
        whole = [
            each for each in forms if fits(each) and (each == text or says_as_much(each, text))
        ]
        self._doubt_if(not whole, "is too long for one line")
        if whole:
            return max(whole, key=lambda form: (len(without_asides(form)), len(form)))
        cuts = (cut_short(without_asides(text), limit) for limit in range(SUMMARY_LIMIT, 0, -10))
        return next(filter(fits, cuts))

    def _with_antecedent(self, text: str) -> str:
        """An order after a plain statement leans on it too, though no word says so."""
        first = self._own
        for before in self._earlier[:2]:
            is_needed = grammar.refers_back(first.text) or bool(
                first.joint and grammar.opens_with_circumstance(before.text)
            )
            if not (is_needed or (first is self._own and self._sets_the_scene(before))):
                return text
            said = before.text if first.joint else as_sentence(before.text)
            joined = (f"{form}{first.joint or ' '}{text}" for form in (said, without_asides(said)))
            longer = next(filter(fits, joined), "")
            if not longer or before.setting.warning != first.setting.warning:
                self._doubt_if(is_needed, "leans on more than fits")
                return text
            text, first = longer, before
            self._used.insert(0, before)
        self._doubt_if(grammar.refers_back(first.text), "leans on something outside it")
        return text

    def _sets_the_scene(self, before: Sentence) -> bool:
        own = self._own
        is_adjacent = before.block == own.block or (
            before.place is Place.TITLE and not own.setting.role
        )
        is_fact = grammar.is_statement(before.text) and not grammar.is_story(before.text)
        is_pair = not grammar.gives_rule(before.text) or _are_do_and_dont(before.text, own.text)
        is_whole = not grammar.refers_back(before.text) and not before.joint and not before.is_dated
        return (
            is_adjacent
            and before.field == own.field
            and is_whole
            and (
                bool(own.joint)
                or (is_fact and is_pair and before.place is not Place.TITLE)
                or (
                    is_fact
                    and not grammar.gives_rule(before.text)
                    and len(own.text) < _NEEDS_A_TOPIC
                )
            )
        )

    def _with_what_follows(self, text: str) -> str:
        """The rest of its sentence, an exception to it, or else its reason."""
        own = self._own
        for after in self._later[:1]:
            is_adjacent = after.block == own.block or (
                own.place is Place.TITLE and not after.setting.role
            )
            is_exception = is_adjacent and _EXCEPTION.match(after.text)
            if is_exception or (is_adjacent and _completes(own, after)):
                longer = self._followed(text, after)
                self._doubt_if(
                    is_exception and longer == text, "has an exception that does not fit"
                )
                return longer
        why = (each for each in self._later if each.setting.label.lower() in ("why", "reason"))
        reason = next(why, None)
        return self._followed(text, reason) if reason and _explains(reason) else text

    def _followed(self, text: str, after: Sentence) -> str:
        longer = (
            text + after.joint + after.text
            if after.joint
            else f"{as_sentence(text)} {as_sentence(after.text)}"
        )
        if not fits(longer):
            return text
        self._used.append(after)
        return longer.replace("。 ", "。")

    def _with_topic(self, text: str) -> str:
        """Under "Staging", a short sentence is about staging though it does not say so."""
        places = [Place.TITLE] if self._own.setting.role else [Place.TITLE, Place.HEADING]
        above = [each for each in self._earlier if each.place in places][:1]
        if above:
            topic, longest = above[0].text, _NEEDS_A_TOPIC
        else:  # a heading over many notes says less about each
            topic = stripped(plain(self._headings[-1])).text if self._headings else ""
            topic, longest = topic if topic.count(" ") < 2 else "", _NEEDS_A_TOPIC * 2 // 3
        words = set(grammar.words(topic)) - FUNCTION_WORDS
        is_unsaid = 3 * sum(word[:5] in text.lower() for word in words) < len(words)
        is_bare = len(text) < longest and self._own.place is not Place.TITLE
        if not (is_topic(topic) and is_bare and (is_unsaid or len(grammar.words(text)) < 2)):
            return text
        if grammar.is_statement(topic) or ":" in shield(topic + text):
            longer = f"{as_sentence(topic)} {as_sentence(text)}"
        else:
            longer = f"{topic.rstrip('.')}: {uncapitalised(text)}"
        return longer if fits(longer) else text


def is_topic(title: str) -> bool:
    """Whether it names a subject, and so may stand before a sentence without changing it."""
    is_slug = " " not in title and "-" in title.replace("_", "-")
    is_telling = grammar.is_story(title) or is_negated(title)
    return bool(title) and not (
        is_slug or is_telling or names_no_subject(title) or warning_in(title)
    )


def _warns_by_itself(text: str, kind: Role) -> bool:
    """ "The importer silently skips rows" means the same with or without "Pitfalls" above it."""
    main = grammar.main_clause(text)
    if NEGATION.match(main) or BAN.match(main):
        return True
    is_gotcha = is_negated(text) or not MISHAP_WORDS.isdisjoint(grammar.words(text))
    is_advice = grammar.obliges(text) or "instead" in grammar.words(text)
    return kind is Role.MISTAKE and (is_advice or (is_gotcha and not grammar.is_order(text)))


def _are_do_and_dont(first: str, second: str) -> bool:
    return is_negated(first) != is_negated(second) or "instead" in second


def _completes(own: Sentence, after: Sentence) -> bool:
    if after.place not in (Place.PARAGRAPH, own.place) or after.text.endswith(":"):
        return False
    is_remedy = after.setting.role in (Role.RULE, Role.FIX) and after.field != own.field
    if after.joint or is_remedy or grammar.words(after.text)[-1:] == ("instead",):
        return True
    if grammar.gives_rule(after.text):
        return not grammar.gives_rule(own.text) or _are_do_and_dont(own.text, after.text)
    return (
        after.field == own.field
        and grammar.is_statement(after.text)
        and not grammar.is_story(after.text)
    )


def _explains(reason: Sentence) -> bool:
    """Whether a "Why" gives a reason, and not the anecdote of who asked for the rule."""
    is_anecdote = not _PERSONAL.isdisjoint(grammar.words(reason.text))
    is_whole = not (grammar.refers_back(reason.text) or reason.text.endswith(":") or reason.joint)
    return (
        reason.place is not Place.CODE
        and is_whole
        and not is_anecdote
        and grammar.is_statement(reason.text)
    )
