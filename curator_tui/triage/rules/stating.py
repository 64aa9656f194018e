"""A sentence as a rule: with what it cannot do without, and within a summary's limit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product

from curator_tui.model.docs import SUMMARY_LIMIT
from curator_tui.text.frontmatter_writer import length_in_devt
from curator_tui.text.labels import Role, bans_a_list
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import BAN, NEGATION, REFUSAL, is_negated
from curator_tui.triage.english.prose import clauses, shield
from curator_tui.triage.english.vocabulary import MISHAP_WORDS
from curator_tui.triage.rules.captions import lists_traps, warning_over
from curator_tui.triage.rules.limits import confines, is_condition, is_exception, with_remarks
from curator_tui.triage.rules.sentences import Place, Sentence
from curator_tui.triage.rules.shortening import (
    as_sentence,
    cut_short,
    drops_a_limit,
    drops_a_step,
    ends_in_a_limit,
    ends_open,
    points_ahead,
    shorter_forms,
    uncapitalised,
    without_asides,
)

_BEFORE_A_VERB = ("never", "do not", "don't", "don’t")
_OBJECTION = re.compile(r"(?i)but\b|however")
_ONLY_A_REMEDY = re.compile(r"(?:[^\s:;]++ ){2,5}instead(?: \(X++\))?(?:\.?| ?[—–].*)")
_ANSWER = re.compile(r"A: |Answer: |(?:Yes|No)(?:[,.!]| —)|[—–] ")
_AN_AIM = re.compile(r"(?:Task|Goal|Objective|TODO|FIXME|Next): ")
_FAILED_THING = re.compile(r"^\w+ing failed ")  # "Retrying failed jobs" tells of no failure
_MORE_STEPS = "has more steps than fit in one line"
_NO_ROOM_FOR_A_LIMIT = "has an exception that does not fit"
_NO_ROOM_FOR_A_LIST = "leads into a list or code that does not fit"
_MOST_STEPS = 2  # after the first; a longer list runs on into afterthoughts
_REACH = 6  # sentences
_LONGEST_CAPTION = 4  # in words
_ENDS_IN_A_JOINT = re.compile(r"(?i)[,;] (?:or|and)$")
_STRUCK = re.compile(r"~~[^~]++~~|<del>")
_LEANS_FORWARD = re.compile(
    r"\b(?:this|following|follows|so|pattern|steps|order|things|ways)$"
    r"|\b(?:(?:must|should) \w+|(?:before|without) \w+ing)$"
)


@dataclass(frozen=True)
class Statement:
    core: str  # the sentence, with whatever reverses or completes it
    text: str  # and what it leans on, and an exception to it
    used: tuple[Sentence, ...]
    doubt: str  # why no context would make it stand alone, or ""


def fits(text: str) -> bool:
    return length_in_devt(as_sentence(text)) <= SUMMARY_LIMIT


def stated(sentence: Sentence, note: Sequence[Sentence]) -> Statement:
    return _Stating(sentence, note).statement()


def weakness_of(text: str) -> str:
    """Why it is no rule, or ""."""
    is_accented = not text.isascii() and grammar.is_foreign(text)  # where "-ed" is no tense
    if grammar.is_story(text) and not (grammar.gives_rule(text) or is_accented):
        return "only tells what happened"
    return "" if grammar.is_statement(text) and not is_a_name(text) else "only names a topic"


def is_a_name(text: str) -> bool:
    """Whether it only names something: "Status Query Commands", "What must change", "See x"."""
    prose = [word for word in grammar.words(text) if word.strip("x`")]
    is_a_caption = text.istitle() and len(prose) <= _LONGEST_CAPTION and not is_negated(text)
    announces = prose[:1] in (["what"], ["why"], ["how"]) and len(prose) <= _LONGEST_CAPTION
    only_points = prose[:1] in ([], ["see"]) and prose[1:2] not in (["that"], ["to"])
    return ((is_a_caption or only_points) and not grammar.obliges(text)) or announces


def joined(first: str, second: str, joint: str = "") -> str:
    """Two sentences in a row or, with their `joint`, two parts of one."""
    if joint:
        return re.sub(r"(?<=[\w`)])\.$", "", first) + joint + second
    return f"{as_sentence(first)} {as_sentence(second)}".replace("。 ", "。")


class _Stating:
    def __init__(self, own: Sentence, note: Sequence[Sentence]) -> None:
        self._own = own
        self._said = said = [each for each in note if each.setting.role is not Role.METADATA]
        at = said.index(own)
        self._earlier = [each for each in said[:at] if each.place is not Place.CODE][::-1]
        self._later = said[at + 1 :]
        self._used = [own]
        self._doubts: list[str] = []

    def statement(self) -> Statement:
        core = self._fitted(self._governed(self._after_the_deed(self._completed())))
        text = self._with_limits(self._with_further_steps(self._with_antecedent(core)))
        self._doubt_if(": (1) " in text and "(2)" not in text, _MORE_STEPS)
        self._doubt_if(self._is_one_step and not grammar.obliges(core), _MORE_STEPS)
        self._doubt_if(_AN_AIM.match(self._own.text), "only sets a task")
        self._doubt_if(core.endswith("?"), "is a question")
        self._doubt_if(_STRUCK.search(shield(core)), "is partly struck out")
        return Statement(core, text, tuple(self._used), next(iter(self._doubts), ""))

    @property
    def _is_one_step(self) -> bool:
        """Whether the note is nothing but a title and numbered steps, of which this is one."""
        if self._own.place is not Place.STEP:
            return False
        body = [e for e in (*self._earlier, self._own, *self._later) if e.place is not Place.TITLE]
        are_orders = all(grammar.is_order(e.text) or " " not in e.text for e in body)  # "Reboot."
        is_a_procedure = are_orders and all(e.place is Place.STEP for e in body)
        return is_a_procedure and len(body) > _MOST_STEPS

    def _doubt_if(self, condition: object, doubt: str) -> None:
        if condition:
            self._doubts.append(doubt)

    def _completed(self) -> str:
        """The sentence, and the item after its "or", or the list or code after its colon."""
        own, text = self._own, self._own.text
        for following in self._later[:_MOST_STEPS]:
            is_a_sibling = (following.place, following.setting) == (own.place, own.setting)
            if not (is_a_sibling and _ENDS_IN_A_JOINT.search(text)):
                break
            text = f"{text} {uncapitalised(following.text)}"
            self._used.append(following)
        self._doubt_if(_ENDS_IN_A_JOINT.search(text), _MORE_STEPS)
        if not text.endswith((":", "：")):
            return text
        lead = text[:-1]
        is_open = ends_open(lead) or points_ahead(lead) or _LEANS_FORWARD.search(lead)
        parts = self._announced(lead)
        has_code = any(each.place is Place.CODE for each in parts)
        may_be_the_remedy = has_code and _bans(lead) and not (is_open or grammar.refers_back(lead))
        self._doubt_if(may_be_the_remedy, "leads into code that may be the deed or the remedy")
        listed = "; ".join(uncapitalised(part.rstrip(".:：")) for part in parts.values())
        if parts and fits(f"{text} {listed}"):
            self._used += parts
            has_sublists = any(part.endswith((":", "：")) for part in parts.values())
            self._doubt_if(has_sublists, _NO_ROOM_FOR_A_LIST)
            return f"{text} {listed}"
        is_whole = grammar.gives_rule(lead) and not (is_open or _bans(lead))  # maybe only its list
        self._doubt_if(not is_whole, _NO_ROOM_FOR_A_LIST)
        return f"{lead}…" if ends_open(lead) else lead

    def _announced(self, lead: str) -> dict[Sentence, str]:
        for code in (each for each in self._later[:1] if each.place is Place.CODE):
            lines = code.text.split("\n")[1:-1]
            return (
                {code: f"`{lines[0].strip()}`"} if len(lines) == 1 and "`" not in lines[0] else {}
            )
        items = [
            each for each in self._later if lead in (each.setting.lead_in, each.setting.warning)
        ]
        return {each: each.text for each in items if each.place not in (Place.CODE, Place.CELL)}

    def _after_the_deed(self, text: str) -> str:
        """The text after the start of its banned item, where the ban has to stay."""
        if not self._own.follows_a_ban:
            return text
        is_the_remedy = "instead" in grammar.words(text) or grammar.obliges(text)
        self._doubt_if(grammar.is_order(text) and not is_the_remedy, "may be banned too")
        earlier = iter(self._earlier)
        while self._used[0].follows_a_ban:
            self._used.insert(0, next(earlier))
            text = joined(self._used[0].text, text, self._used[1].joint)
        return text

    def _governed(self, text: str) -> str:
        """The text with the "Never" or the "Before a release" that it stands under."""
        lead_in, warning = self._own.setting.lead_in, self._own.setting.warning
        is_needed = grammar.opens_with_circumstance(lead_in) or is_negated(lead_in)
        is_needed |= is_exception(lead_in)
        if lead_in and (is_needed or confines(lead_in, text) or not grammar.is_statement(text)):
            text = f"{lead_in}: {uncapitalised(text)}"
        if not warning:
            return with_remarks(text, self._own.setting.label)
        kind = warning_over(warning)
        # What stands under "Never run these" is no rule without it, not even a remedy.
        is_binding = kind is Role.WRONG or (kind is Role.MISTAKE and bans_a_list(warning))
        if not kind or (not is_binding and _warns_by_itself(text, kind)):
            return text
        self._doubt_if(
            kind is not Role.BAN or text.startswith("Always "), f"stands under “{warning}”"
        )
        has_remedies = lists_traps(warning) or warning.lower().endswith("mistakes")
        if has_remedies and self._is_a_remedy and not is_binding:
            return text
        if not any(map(str.isalpha, warning)):
            return f"{warning} {text}"
        warning = warning.strip(":：❌🚫⛔ .")
        warning = warning[0].upper() + warning[1:]
        is_verb = warning.lower() in _BEFORE_A_VERB and grammar.is_order(text)
        is_direct = is_verb and grammar.main_clause(text) == text and not grammar.obliges(text)
        return f"{warning}{'' if is_direct else ':'} {uncapitalised(text)}"

    @property
    def _is_a_remedy(self) -> bool:
        """Whether it is the first order of an item that opens by telling the mistake."""
        told = [each.text for each in self._earlier if each.block == self._own.block]
        is_first = bool(told) and not any(map(grammar.is_order, told))
        return is_first and grammar.is_order(self._own.text)

    def _fitted(self, text: str) -> str:
        whole = next(filter(fits, shorter_forms(text)), "")
        self._doubt_if(not whole, "is too long for one line")
        if whole and whole != text:
            self._doubt_if(drops_a_step(whole, text), _MORE_STEPS)
            self._doubt_if(drops_a_limit(whole, text), _NO_ROOM_FOR_A_LIMIT)
        cuts = (cut_short(without_asides(text), limit) for limit in range(SUMMARY_LIMIT, 0, -10))
        return whole or next(filter(fits, cuts))

    def _with_antecedent(self, text: str) -> str:
        first = self._used[0]
        for before in [each for each in self._earlier if each not in self._used][:2]:
            is_governed = first.joint and grammar.opens_with_circumstance(before.text)
            is_its_case = before.block == first.block and grammar.is_order(first.text)
            is_answered = before.text.endswith("?") and (is_its_case or _ANSWER.match(first.text))
            leans = grammar.refers_back(first.text) or _is_half_a_rule(first)
            if not (leans or is_governed or is_answered):
                return text
            pairs = product(shorter_forms(text), (before.text, without_asides(before.text)))
            longer = next(filter(fits, (joined(a, b, first.joint) for b, a in pairs)), "")
            if not longer or before.setting.warning != first.setting.warning:
                self._doubts.append("needs the sentence before it, which does not fit")
                return text
            text, first = longer, before
            self._used.insert(0, before)
        self._doubt_if(grammar.refers_back(first.text), "refers to something outside it")
        return text

    def _with_further_steps(self, text: str) -> str:
        """The text and the rest of its "Prevention:", if that is all orders and all fits."""
        own = self._own
        steps = [each for each in self._later if each.field == own.field and each not in self._used]
        if own.setting.role is not Role.RULE or len(steps) > _MOST_STEPS:
            return text
        orders = (grammar.is_order(e.text) and e.setting == own.setting for e in (own, *steps))
        whole = reduce(joined, (each.text for each in steps), text)
        if not (all(orders) and fits(whole)):
            return text
        self._used += steps
        return whole

    def _with_limits(self, text: str) -> str:
        """The text with its conditions, and its exceptions up to the note's next rule."""
        for before in self._earlier[:_REACH]:
            said = self._labelled(before)
            if is_condition(said) and before not in self._used and fits(joined(said, text)):
                text = joined(said, text)
                self._used.insert(0, before)
        later = (each for each in self._later[:_REACH] if each.setting.role is not Role.PROBLEM)
        for after in [each for each in later if each not in self._used]:
            said = self._labelled(after)
            is_needed = is_exception(said) or (self._is_next(after) and _OBJECTION.match(said))
            joint = after.joint if self._is_next(after) else ""
            is_needed = is_needed or bool(joint and ends_in_a_limit(said))
            is_when = after.setting.role is Role.RULE and grammar.is_only_a_circumstance(said)
            is_when &= not said.endswith(":")  # that is when to do what follows it
            if (is_needed or is_when or is_condition(said)) and fits(joined(text, said, joint)):
                text = joined(text, said, joint)
                self._used.append(after)
            elif is_needed:
                self._doubts.append(_NO_ROOM_FOR_A_LIMIT)
            elif grammar.gives_rule(after.text):
                break
        return text

    def _labelled(self, sentence: Sentence) -> str:
        """The sentence, with its label if it opens a condition: "Applies to: API routes"."""
        labelled = f"{sentence.setting.label}: {sentence.text}"
        if not is_condition(labelled):
            return sentence.text
        first = next(
            each
            for each in self._said
            if (each.block, each.field) == (sentence.block, sentence.field)
        )
        return labelled if sentence is first else sentence.text

    def _is_next(self, after: Sentence) -> bool:
        own = self._own
        opens_the_body = own.place is Place.TITLE and not after.setting.role
        return after is self._later[0] and (after.block == own.block or opens_the_body)


def _bans(lead: str) -> bool:
    """Whether its last clause forbids something, as "Don't forget to migrate" does not."""
    last = grammar.main_clause(next(reversed(clauses(lead)), ""))
    return bool(BAN.match(last) and REFUSAL.search(last.lower()))


def _is_half_a_rule(sentence: Sentence) -> bool:
    """Whether it is a bare "Use X instead", or a cell like "Skips the upload", with no subject."""
    is_a_predicate = sentence.place is Place.CELL and grammar.lacks_a_subject(sentence.text)
    return is_a_predicate or bool(_ONLY_A_REMEDY.fullmatch(shield(sentence.text)))


def _warns_by_itself(text: str, kind: Role) -> bool:
    """Whether it warns even without its heading, as "The importer silently skips rows" does."""
    main = grammar.main_clause(text)
    if kind is Role.MISTAKE and grammar.words(main)[:1] in (("no",), ("not",), ("without",)):
        return False  # "No timeouts" names the mistake there, and would read as a ban
    if NEGATION.match(main) or BAN.match(main):
        return True
    if any(map(grammar.names_a_deed, clauses(main)[:1])):
        return False  # "Using sleeps — it never settles" names the mistake
    told = grammar.words(_FAILED_THING.sub("", text))
    is_gotcha = is_negated(text) or not MISHAP_WORDS.isdisjoint(told)
    is_advice = grammar.obliges(text) or "instead" in grammar.words(text)
    return kind is Role.MISTAKE and (is_advice or (is_gotcha and not grammar.is_order(text)))
