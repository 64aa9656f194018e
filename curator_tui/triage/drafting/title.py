"""A draft's title: a clause of its rule, or a recorded title that states the rule."""

import re
from collections.abc import Iterator
from itertools import accumulate, product

from curator_tui.model.docs import TITLE_LIMIT, utf16_length
from curator_tui.text.labels import warning_in
from curator_tui.text.masking import MASK
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import BAN, is_negated
from curator_tui.triage.english.prose import DASH, shield
from curator_tui.triage.english.vocabulary import FUNCTION_WORDS
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.limits import is_only_a_limit
from curator_tui.triage.rules.options import Traits, merit, share, subjects
from curator_tui.triage.rules.retractions import may_be_disputed
from curator_tui.triage.rules.sentences import Place
from curator_tui.triage.rules.shortening import (
    LOOSE_ENDS,
    capitalised,
    cut_short,
    elided,
    ends_open,
    says_as_much,
    shorter_forms,
    uncapitalised,
    without_asides,
    without_last_phrases,
)
from curator_tui.triage.rules.stating import is_a_name, weakness_of
from curator_tui.triage.rules.summaries import is_a_lead, is_topic

UNTITLED = "Untitled note"
_NEW_CLAUSE = re.compile(rf"; |{DASH}| → |: |, so |——|[：；。]")
# Words that a headline does without, in the order in which they go.
_SPARE = (
    re.compile(r"(?:^|(?<=, ))(?:[Yy]ou (?:must|should) (?!not|never))?(?:[Aa]lways )?"),
    re.compile(
        r"(?<= )(?:the|an?|also|explicitly|strictly|actually) (?!few|little)|^The (?=[`A-Z])"
    ),
)
_FEWEST_WORDS = 3


def title_for(rule: Rule, *, is_first_choice: bool = True) -> str:
    recorded = _recorded(rule) if is_first_choice else ""
    if rule.note.hints.doc_type and rule.note.hints.summary and _fits(recorded):
        return _finished(recorded)
    options = titles(rule, recorded)
    best = max(options, key=lambda title: merit(options[title], rule.weights["title"]))
    if "main clause" in options[best] and BAN.match(best) and not best.endswith("…"):
        return f"{best}…" if _fits(f"{best}…") else cut_short(best, TITLE_LIMIT)  # it bans less
    own = uncapitalised(best)
    forms = product(_leads(best, rule), (own, _without(own, _SPARE[0])))
    longer = (each for each in map(" ".join, forms) if _fits(each) and MASK not in each)
    return capitalised(next(longer, best))


def doubt_about(title: str, rule: Rule) -> str:
    """Why a reader would hardly sign the title, or ""."""
    if title.endswith("…"):
        return "The title stops short of the rule."
    opening = grammar.words(rule.summary.text)[:2]  # a title may lose an "Always" or a "The"
    is_clear = not grammar.may_refer_back(title) or grammar.words(title)[0] in opening
    return "" if is_clear else "The title is not clear by itself."


def phrase_of(sentence: str) -> str:
    """As much of the sentence's beginning as fits in a title."""
    return _finished(next(_beginnings(sentence))[0])


def titles(rule: Rule, recorded: str | None = None) -> dict[str, Traits]:
    """Every title that the rule could have."""
    recorded = _recorded(rule) if recorded is None else recorded
    sources = list(_clauses(rule.statement.core.replace(MASK, "…")))
    if is_topic(recorded) or grammar.gives_rule(recorded):
        sources.append(("recorded", recorded))
    if rule.sentence.setting.warning:  # nothing else in the note says "never"
        sources = sources[:1]
    found: dict[str, Traits] = {}
    for source, text in sources:
        for form, cut in _beginnings(text):
            found.setdefault(_finished(form), {source: 1, **cut, f"{source}, whole": form == text})
    if any(grammar.gives_rule(title) and not title.endswith("…") for title in found):
        found = {title: how for title, how in found.items() if not title.endswith("…")}
    whole = {title: how for title, how in found.items() if _stands_alone(title)}
    if any("recorded" in how for how in whole.values()) and _is_upheld(recorded, rule):
        found = whole
    found = {title: how for title, how in found.items() if not is_a_name(title)} or found
    return {title: _traits_of(title, how, rule, recorded) for title, how in found.items()}


def _is_upheld(recorded: str, rule: Rule) -> bool:
    claim = next(each for each in rule.sentences if each.text == recorded)
    return not (weakness_of(recorded) or may_be_disputed(claim, rule.sentences, rule.note))


def _stands_alone(title: str) -> bool:
    return not (title.endswith("…") or grammar.may_refer_back(title))


def _leads(title: str, rule: Rule) -> Iterator[str]:
    """What goes before the title in the summary and tells what it is about, the best first."""
    before = rule.statement.used[0]
    leans = grammar.may_refer_back(title) and {"it", "them", "instead"} & set(grammar.words(title))
    is_plain = not (before.setting.warning or weakness_of(before.text))
    if leans and is_plain and before is not rule.sentence:
        yield f"{_trimmed(before.text)};"
    topic = _trimmed(rule.summary.used[0].text)
    if rule.summary.text.lower().startswith(f"{topic}: {title}".lower()):
        yield f"{topic}:"


def _recorded(rule: Rule) -> str:
    """The note's heading, or else its opening in bold; "" under a warning or with a mask."""
    titles = [each for each in rule.sentences if each.place is Place.TITLE]
    titles += filter(is_a_lead, rule.sentences[:1])
    is_usable = titles and not (rule.sentence.setting.warning or titles[0].setting.warning)
    return titles[0].text if is_usable and MASK not in titles[0].text else ""


def _clauses(sentence: str) -> Iterator[tuple[str, str]]:
    """The sentence, and its endings that hold without what goes before them."""
    for start in [0, *(seam.end() for seam in _NEW_CLAUSE.finditer(shield(sentence)))][:4]:
        before, rest = sentence[:start], sentence[start:]
        is_governed = grammar.opens_with_circumstance(before) or _announces(before, rest)
        is_governed |= is_only_a_limit(before.rstrip(LOOSE_ENDS))
        if start and (is_governed or grammar.refers_back(rest) or not _is_long_enough(rest)):
            continue
        yield "later clause" if start else "sentence", rest
        if (main := grammar.main_clause(rest)) != rest and _can_stand_for(main, rest):
            yield "main clause", main


def _can_stand_for(main: str, sentence: str) -> bool:
    """Whether the main clause will do. A ban or an "it" keeps its "When…", if there is room."""
    if sentence.lower().startswith(("if ", "unless ", "without ", "until ")):
        return False
    is_bound = BAN.match(main) or grammar.refers_back(main)
    return not is_bound or all(form.endswith("…") for form, _ in _beginnings(sentence))


def _announces(lead: str, rest: str) -> bool:
    """Whether what follows its colon is what it bans, or the list that its order is about."""
    if not lead.endswith(": "):
        return False
    is_ban = is_negated(lead) or warning_in(lead) is not None
    return is_ban or (grammar.is_order(lead) and ", and " in rest)


def _beginnings(text: str) -> Iterator[tuple[str, Traits]]:
    """Beginnings that fit, longest first. One that would overstate the rule ends in "…"."""

    def fitting(form: str) -> str:
        terser = accumulate(_SPARE if grammar.is_english(form) else (), _without, initial=form)
        return next(filter(_fits, terser), "")

    lead = text[: len(_NEW_CLAUSE.split(shield(text), maxsplit=1)[0])]
    is_only_a_preface = is_negated(text) and not (is_negated(lead) or grammar.gives_rule(lead))
    forms = list(shorter_forms(text, text if is_only_a_preface else lead))
    whole = [*dict.fromkeys(filter(None, map(fitting, forms)))]
    for form in dict.fromkeys((*whole[:2], *whole[-1:])):
        yield form, _cut(form, text, "clause")
    longer = [each for each in forms if not fitting(each)][-1:]
    phrases = [
        (form if holds else elided(form), holds)
        for each in longer
        for phrase, holds in without_last_phrases(each)
        if says_as_much(phrase, lead) and not (whole and ends_open(phrase))
        if (form := fitting(phrase)) and _fits(form if holds else f"{form}…")
    ]
    sound = [form for form, holds in phrases if holds][: 2 if whole else 3]
    yield from ((form, _cut(form, text, "phrase")) for form in sound)
    if not (whole or sound):
        last_resort = cut_short(without_asides(text), TITLE_LIMIT)
        yield phrases[0][0] if phrases else last_resort, {"ellipsis": 1}


def _without(text: str, spare: re.Pattern[str]) -> str:
    for found in reversed(list(spare.finditer(shield(text)))):
        text = text[: found.start()] + text[found.end() :]
    return text


def _cut(form: str, text: str, kind: str) -> Traits:
    last = form.rpartition(" ")[2]
    at = text.find(last, len(form) - len(last))
    rest = text[at + len(last) :].strip(" .") if at >= 0 else ""
    return {
        f"ends a {kind}": bool(rest),
        "ends at a mark": rest[:1] in tuple(";:—–-("),
        "share kept": len(form) / len(text),
        "terse": form not in without_asides(text) and form not in text,
    }


def _traits_of(title: str, how: Traits, rule: Rule, recorded: str) -> Traits:
    words, about = grammar.words(title), subjects(title)
    wording: Traits = {
        "any": 1,
        "gives a rule": grammar.gives_rule(title),
        "order": grammar.is_order(title),
        "statement": grammar.is_statement(title),
        "story": grammar.is_story(title),
        "negated": is_negated(title),
        "length": len(title) / TITLE_LIMIT,
        "few words": len(words) < 5,
        "within the summary": share(about, subjects(rule.summary.text)),
        "share of the recorded": 2 * share(subjects(recorded), about),
    }
    source = next(iter(how))
    chance = next((c for each, c in rule.chances.items() if each.text.startswith(title[:20])), 0)
    return {
        **how,
        **wording,
        **{f"{source}: {name}": value for name, value in wording.items()},
        "its sentence's chance": chance,
        "leans back": grammar.refers_back(title),
        "has a figure": any(map(str.isdigit, shield(title))),
        "ends on a small word": not FUNCTION_WORDS.isdisjoint(words[-1:]),
    }


def _is_long_enough(clause: str) -> bool:
    main = grammar.main_clause(clause)
    is_long = len(grammar.words(main)) >= _FEWEST_WORDS or (len(main) > 12 and not main.isascii())
    return is_long and not grammar.is_only_a_circumstance(clause)


def _trimmed(text: str) -> str:
    is_a_path = text.endswith(("..", " ."))  # `go test ./...`
    return (text if is_a_path else text.removesuffix(".")).rstrip(LOOSE_ENDS + "।۔。")


def _finished(form: str) -> str:
    return capitalised(_trimmed(form)) if any(map(str.isalnum, form)) else UNTITLED


def _fits(phrase: str) -> bool:
    return 0 < utf16_length(_trimmed(phrase)) <= TITLE_LIMIT
