"""Proposes the phrases by which a tombstone knows its idea again, and warns about poor ones."""

import re
from collections.abc import Iterator

from curator_tui.model.judgement import ProjectFacts
from curator_tui.text.masking import MASK
from curator_tui.triage.drafting.grammar import (
    ALL_VERBS,
    is_everyday,
    is_order,
    is_past,
    is_statement,
    verb_position,
    verb_stem,
)
from curator_tui.triage.drafting.vocabulary import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    VERBS,
    word_set,
)
from curator_tui.triage.mentions import symbols_in

MOST_KEYWORDS = 5
_LONGEST = 60
_MOST_WORDS = 4

_TOKEN = re.compile(r"\w+(?:['’./+#-]\w+)*|[^\w\s`]")
_PUNCTUATION = re.compile(r",|(?<!\S)[^\w\s]")
# What follows these is the purpose, the circumstance or the thing to be replaced: not the idea.
_END_OF_IDEA = re.compile(
    r"[;—]| (?:instead of|rather than|because|so|since|when|whenever|if|unless|not|before|after"
    r"|which|while|to (?:speed|avoid|prevent|make|keep|reduce|save|improve|cut|get|let)) "
)
_REPLACEMENT = re.compile(
    r"(?i)(?:(?:replac|swap)\w* .{1,120}? (?:with|for|by)"
    r"|(?:switch|migrat|mov)\w* from .{1,120}? to) (.+)"
)
# "Use Redis" and "Adopt Redis" are one idea, so such a verb is no part of a keyword.
_EMPTY_VERBS = word_set(
    "use add adopt introduce offer switch move migrate make keep give try provide put prefer"
)
_VAGUE_WORDS = _EMPTY_VERBS | word_set(
    "thing way different new good better code data file user test change error issue see work time"
)
_MEANS = word_set("with using via")
_FILLERS = FUNCTION_WORDS | word_set("using next together back go goes")
_SETTINGS = word_set("for of on in per")


def keyword_warning(keyword: str) -> str | None:
    """Why the keyword would hide unrelated notes, or None if it is distinctive enough."""
    keyword = keyword[:200].strip().lower()
    tokens = re.findall(r"[^\W_]+", keyword)
    if not tokens:
        return "Has no letters or digits, so it names no idea"
    is_dense = any(
        "\u3040" <= letter <= "\ud7af" for letter in keyword
    )  # Chinese, Japanese, Korean
    if len(keyword) < (3 if is_dense else 4):
        return "So short that it would hide unrelated notes"
    meaningful = [token for token in tokens if token not in FUNCTION_WORDS]
    is_identifier = "_" in keyword and len(tokens) > 1
    is_common = len(meaningful) < 2 and all(map(is_everyday, meaningful))
    is_vague = all(word.removesuffix("s") in _VAGUE_WORDS for word in meaningful)
    if (is_common or is_vague) and not is_identifier:
        return "So common that it would hide unrelated notes"
    return None


def keywords_for(idea: str, whole_text: str, facts: ProjectFacts) -> tuple[str, ...]:
    """Phrasings of the idea; a poor keyword, or one from the rest of the text, only if need be."""
    phrasings = _phrasings(idea[:400].replace(MASK, ","))
    phrases = [phrase.lower() for phrase in phrasings if not _PUNCTUATION.search(phrase)]
    familiar = {*facts.stack, *facts.domains}  # these turn up in notes on anything
    chosen: list[str] = []
    for phrase in phrases:
        is_covered = any(f" {shorter} " in f" {phrase} " for shorter in chosen)
        if not (
            is_covered or keyword_warning(phrase) or phrase in familiar or len(phrase) > _LONGEST
        ):
            chosen.append(phrase)
    if chosen:
        return tuple(chosen[:MOST_KEYWORDS])
    for text in (idea, whole_text):
        if keyword := _last_resort(text[:2000].replace(MASK, ",")):
            return (keyword,)
    return ()


def _last_resort(text: str) -> str:
    """The first run of words that is distinctive; failing that, the longest."""
    tokens = _TOKEN.findall(text.lower())
    phrases = [" ".join(tokens[group][:_MOST_WORDS]) for group in _noun_groups(tokens)]
    phrases += [
        " ".join(run.split()[:_MOST_WORDS]) for run in re.findall(r"\w[\w' -]*", text.lower())
    ]
    distinctive = (phrase for phrase in phrases if keyword_warning(phrase) is None)
    best = next(distinctive, max(phrases, key=len, default=""))
    return best[:_LONGEST].strip()


def _phrasings(idea: str) -> Iterator[str]:
    idea = _END_OF_IDEA.split(idea, maxsplit=1)[0]
    if replacement := _REPLACEMENT.match(idea):
        idea = f"Use {replacement[1]}"
    tokens = _TOKEN.findall(idea)
    while tokens and tokens[0].lower() in ADVERBS - {"never", "not"}:
        tokens = tokens[1:]
    lowered = [token.lower() for token in tokens]
    verb = verb_stem(lowered[0]) if tokens else ""
    is_action = is_order(idea) or (
        bool(verb) and lowered[0].endswith("ing") and not is_statement(idea)
    )
    if is_action and "-" in lowered[0]:  # "soft-deleting" names the idea by itself
        yield f"{lowered[0].rpartition('-')[0]} {verb}"
        yield lowered[0].replace("-", " ")
    elif is_action and verb not in _EMPTY_VERBS:
        yield from _of_action([verb or lowered[0], *tokens[1:]])
    elif is_action:
        yield from _of_thing(tokens[1:])
    elif (position := verb_position(lowered)) and "(" not in tokens[:position]:
        # The subject of a claim is something the project has anyway; the idea is what follows.
        yield from _of_claim(tokens, position)
    else:
        yield from _of_thing(tokens)
    yield from (name for name in symbols_in(idea) if "_" in name)


def _of_action(tokens: list[str]) -> Iterator[str]:
    """The verb with its object, and the object with its means: never the object alone."""
    groups = _noun_groups(tokens, start=1)
    if groups and groups[0].stop <= _MOST_WORDS and tokens[groups[0].start - 1] not in _SETTINGS:
        yield " ".join(tokens[: groups[0].stop])
    yield from _linked(tokens, groups)
    for group in groups[1:]:
        if len(tokens[group]) > 1 and not _MEANS.isdisjoint(tokens[group.start - 2 : group.start]):
            yield " ".join(tokens[group][-3:])


def _of_thing(tokens: list[str]) -> Iterator[str]:
    """The noun phrases that name the idea; not those that say what it is for."""
    groups = _noun_groups(tokens)
    if len(groups) > 1 and tokens[groups[0].stop] == "in" and len(tokens[groups[0]]) == 1:
        yield from _linked(tokens, groups)  # "JWTs in localStorage" is not against JWTs
        return
    for index, group in enumerate(groups):
        lead = [token.lower() for token in tokens[max(group.start - 2, 0) : group.start]]
        if index and not _SETTINGS.isdisjoint(lead):
            continue
        names = [word for word in tokens[group] if _is_name(word, is_first=word == tokens[0])]
        is_alone = len(tokens[group]) == 1
        if len(names) == 1 and not keyword_warning(names[0]):
            yield names[0]
        elif not is_alone or index == 0:
            yield " ".join(tokens[group][-3:])
    if groups and len(tokens[groups[0]]) == 1:
        yield from _linked(tokens, groups)


def _of_claim(tokens: list[str], verb: int) -> Iterator[str]:
    for group in _noun_groups(tokens[:verb])[:1]:
        if any(_is_name(word, is_first=True) for word in tokens[group]):
            yield " ".join(tokens[group][-3:])
    groups = [group for group in _noun_groups(tokens, start=verb + 1) if len(tokens[group]) > 1]
    yield from (" ".join(tokens[group][-3:]) for group in groups[:2])
    if not groups:
        yield from _linked(tokens, _noun_groups(tokens, start=verb + 1))


def _is_name(word: str, is_first: bool) -> bool:
    capitals = word[1:] if is_first else word
    return capitals != capitals.lower() and not is_everyday(word.lower())


def _linked(tokens: list[str], groups: list[slice]) -> Iterator[str]:
    """The first two noun phrases with the word that links them: "balances in Redis"."""
    if len(groups) < 2:
        return
    first, second = groups[:2]
    if second.start - first.stop > 2 or tokens[first.stop] not in PREPOSITIONS:
        return
    if len(tokens[second]) == 1 or tokens[first.stop] in _SETTINGS:
        yield " ".join(tokens[first.stop - 1 : second.stop][: _MOST_WORDS + 1])
    else:
        yield " ".join(tokens[second][-3:])


def _noun_groups(tokens: list[str], start: int = 0) -> list[slice]:
    """The runs of words between function words, verbs, numbers and punctuation."""
    groups: list[slice] = []
    for index in range(start, len(tokens)):
        word, before = tokens[index].lower(), tokens[index - 1].lower() if index else ""
        is_filler = word in _FILLERS or word.endswith("ally") or not re.match(r"[^\W\d]", word)
        if is_filler or _is_verb(word, before):
            continue
        opening = groups.pop().start if groups and groups[-1].stop == index else index
        groups.append(slice(opening, index + 1))
    return groups


def _is_verb(word: str, before: str) -> bool:
    if before in DETERMINERS or "-" in word or word.endswith("ing"):
        return False
    follows_helper = before in AUXILIARIES or before in ADVERBS
    return verb_stem(word) in VERBS or (follows_helper and (is_past(word) or word in ALL_VERBS))
