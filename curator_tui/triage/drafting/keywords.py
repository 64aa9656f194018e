"""Proposes the phrases by which a tombstone knows its idea again, and warns about poor ones."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from curator_tui.model.judgement import ProjectFacts
from curator_tui.text.masking import MASK
from curator_tui.triage.english.grammar import asserts, is_everyday, obliges, verb_stem
from curator_tui.triage.english.negation import BAN, is_negated
from curator_tui.triage.english.vocabulary import FUNCTION_WORDS, word_set
from curator_tui.triage.rules.shortening import without_asides

MOST_KEYWORDS = 5
_LONGEST = 60
_MOST_WORDS = 3
_OPENING_WORDS = 6
_SHORTEST_COINAGE = 12  # in letters; a longer word is nearly always a name from code

_NEVER = re.compile(r"\bnever ")
_BAN_AS_A_LABEL = re.compile(r"(?i)^(never|do not|don['’]t|avoid):")
_ASIDE = re.compile(r" \([^()]*\)")
_MARK = re.compile(r"[,;!?.](?!\S)|[—→，；。]| \(")
_TOKEN = re.compile(r"\w+(?:['’./+#-]\w+)*|[^\w\s`]")
# Before these stands what would be replaced or what the project has anyway, and not the idea.
_START_OF_IDEA = re.compile(
    r"(?:replac|swap)\w* .{1,120}? (?:with|for|by) "
    r"|(?:switch|migrat|mov)\w* (?:(?!to )\S+ ){0,3}from .{1,120}? to "
    r"|.{1,80}? (?:is|are) \w+ed (?:as|in|with) |(?:let's|we (?:should|could|must)) ",
    re.IGNORECASE,
)
# After these comes its purpose or its circumstance.
_END_OF_IDEA = re.compile(
    r"[;—]|, never | (?:instead of|rather than|over|because|so|since|when|whenever|if|unless|not"
    r"|before|after|which|while"
    r"|to (?:speed|avoid|prevent|make|keep|reduce|save|improve|cut|get|let)) "
    r"| (?:for|of|on|per|in favou?r of) "
)
# "Use Redis" and "Adopt Redis" are one idea, so such a verb is no part of a keyword.
_EMPTY_VERBS = word_set(
    "use add adopt introduce offer switch move migrate make keep give try provide put prefer"
)
# Who rejects "Disable CSRF" has nothing against CSRF, so such a verb stays with its name.
_UNDOING_VERBS = word_set("remove disable drop skip delete")
_VAGUE_WORDS = _EMPTY_VERBS | word_set(
    "thing way different new good better code data file user test change error issue see work time"
)


def keyword_warning(keyword: str) -> str | None:
    """Why the keyword would hide unrelated notes, or None if it is distinctive enough."""
    keyword = keyword[:200].strip().lower()
    tokens = re.findall(r"[^\W_]+", keyword)
    if not tokens:
        return "Has no letters or digits, so it names no idea"
    is_cjk = any("\u3040" <= letter <= "\ud7af" for letter in keyword)
    if len(keyword) < (3 if is_cjk else 4):
        return "So short that it would hide unrelated notes"
    meaningful = [token for token in tokens if token not in FUNCTION_WORDS]
    is_common = len(meaningful) < 2 and all(map(is_everyday, meaningful))
    is_vague = all(word.removesuffix("s") in _VAGUE_WORDS for word in meaningful)
    if (is_common or is_vague) and "_" not in keyword:
        return "So common that it would hide unrelated notes"
    return None


def keywords_for(ideas: Sequence[str], whole_text: str, facts: ProjectFacts) -> tuple[str, ...]:
    """Phrasings of the ideas; a poor keyword, or one from the rest of the text, only if need be."""
    familiar = {*facts.stack, *facts.domains}  # these turn up in notes on anything
    phrasings = [
        [
            each
            for each in _phrasings(idea[:400].replace(MASK, ","))
            if not keyword_warning(each) and each not in familiar and len(each) <= _LONGEST
        ]
        for idea in ideas
    ]
    # Each idea's first phrasing comes before any idea's second.
    chosen = [each[turn] for turn in range(MOST_KEYWORDS) for each in phrasings if each[turn:]]
    openings = (_opening(each[:2000].replace(MASK, ",")) for each in (*ideas, whole_text))
    last_resort = islice(filter(None, openings), 1)
    keywords = dict.fromkeys(each[:_LONGEST].strip() for each in chosen or last_resort)
    return tuple(keywords)[:MOST_KEYWORDS]


def keywords_against(rule: str, whole_text: str, facts: ProjectFacts) -> tuple[str, ...]:
    """The keywords of a rule that the user rejects, less what it is only about.

    That is its topic, its examples, and a lone word that it does not adopt.
    """
    topic, _, rest = rule.partition(": ")
    is_topic = len(topic.split()) <= _MOST_WORDS < len(rest.split())
    is_the_idea = asserts(topic) or is_negated(topic) or {"it", "them"} & set(_TOKEN.findall(rest))
    rule = rest if is_topic and not is_the_idea else rule
    if len((bare := without_asides(rule)).split()) < _OPENING_WORDS:  # it is all idea
        return keywords_for([rule], whole_text, facts)
    keywords = keywords_for([bare], whole_text, facts)
    said = rule.replace("`", "").lower()
    lone = (each for each in keywords if each.isalpha() and len(each) < _SHORTEST_COINAGE)
    subjects = [each for each in lone if not _adopts(said.partition(each)[0])]
    others = tuple(each for each in keywords if each not in subjects)
    return others or tuple(dict.fromkeys(lengthened(each, rule) for each in subjects))


def _opening(text: str) -> str:
    """The first few words, and no more than a clause if that has some: "never use" has none."""
    opening = re.sub(r"^\W+", "", text.replace("`", "").lower()).split()[:_OPENING_WORDS]
    said = " ".join(opening)
    mark = _MARK.search(said, len(" ".join(opening[:_MOST_WORDS])) - 1)
    return " ".join(said[: mark.start() if mark else None].replace(",", " ").split())


def lengthened(keyword: str, idea: str) -> str:
    """The keyword with a neighbour in the idea; but "Adopt Redis" is about Redis as a whole."""
    said = idea[:400].replace("`", "").replace(MASK, ",").lower()
    head, *rest = re.split(rf"(?<!\w){re.escape(keyword)}(?!\w)", said, maxsplit=1)
    before = _up_to_content(_TOKEN.findall(head)[::-1])[::-1]
    after = _up_to_content(_TOKEN.findall("".join(rest)))
    if not rest or (_adopts(head) and len(after) != 1):
        return keyword
    return " ".join((keyword, *after) if after else (*before, keyword))


def _adopts(head: str) -> bool:
    """Whether these words, such as "use a", propose whatever follows them."""
    verb, *_ = (*_up_to_content(_TOKEN.findall(head)[::-1])[-1:], "")
    return bool(_START_OF_IDEA.fullmatch(head)) or verb_stem(verb) in _EMPTY_VERBS


def _up_to_content(tokens: list[str]) -> list[str]:
    """The tokens as far as the first word of content; none if a mark comes before it."""
    count = next((n for n, each in enumerate(tokens, 1) if each not in FUNCTION_WORDS), 0)
    return tokens[:count] if count and tokens[count - 1][0].isalnum() else []


def _phrasings(idea: str) -> Iterator[str]:
    """Each run of content words, or just the name in it. A lone noun needs its neighbour."""
    idea = _ASIDE.sub(lambda aside: "" if _is_a_reason(aside[0]) else aside[0], idea)
    start = _START_OF_IDEA.match(idea)
    named = _END_OF_IDEA.split(idea[start.end() if start else 0 :], maxsplit=1)[0]
    named = _BAN_AS_A_LABEL.sub(r"\1", named)
    ban = BAN.match(named) or _NEVER.search(named)
    if ban:  # who rejects "Never call X" has nothing against X
        yield _opening(named[ban.start() :])
        return
    examples = "" if "(" in named else "".join(_ASIDE.findall(idea)[:1])
    tokens = _TOKEN.findall(named + examples)
    if tokens and "-" in tokens[0] and (verb := verb_stem(tokens[0].lower())):
        yield f"{tokens[0].rpartition('-')[0]} {verb}".lower()  # "soft-deleting" is the idea
        yield tokens[0].replace("-", " ").lower()
        yield from (token.lower() for token in tokens if "_" in token)
        return
    runs = [list(run) for is_content, run in groupby(enumerate(tokens), _is_content) if is_content]
    for number, run in enumerate(runs):
        words = [word for _, word in run]
        names = [word for at, word in run if _is_name(word if at else word[1:])]
        first = run[0][0]
        if number and len(run) == 1 and tokens[first - 1] == "in" and tokens[first - 2].isalnum():
            yield " ".join(tokens[first - 2 : first + 1]).lower()  # "balances in Redis"
        elif len(names) == 1 and verb_stem(words[0].lower()) in _UNDOING_VERBS:
            yield " ".join(words[: words.index(names[0]) + 1]).lower()
        elif len(names) == 1 and (len(words) == 1 or not keyword_warning(names[0])):
            yield names[0].lower()
        elif len(words) > 1 or (not number and tokens[first + 1 :][:1] != ["in"]):
            yield " ".join(words[-_MOST_WORDS:]).lower()


def _is_a_reason(aside: str) -> bool:
    return ", " not in aside and asserts(aside.strip(" ()"))  # unlike a list of examples


def _is_content(numbered: tuple[int, str]) -> bool:
    position, token = numbered
    word = token.lower()
    is_empty = word == "using" or (position < 2 and verb_stem(word) in _EMPTY_VERBS)
    return not (is_empty or word in FUNCTION_WORDS or obliges(word)) and token[0].isalpha()


def _is_name(word: str) -> bool:
    return "_" in word or (word != word.lower() and not is_everyday(word.lower()))
