"""Proposes the phrases by which a tombstone knows its idea again, and warns about poor ones."""

import re
from collections.abc import Iterator

from curator_tui.model.judgement import ProjectFacts
from curator_tui.triage.drafting.grammar import ALL_VERBS, is_order, is_past, verb_stem
from curator_tui.triage.drafting.vocabulary import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    EVERYDAY_WORDS,
    FUNCTION_WORDS,
    VERBS,
    word_set,
)
from curator_tui.triage.mentions import MASKED, symbols_in

MOST_KEYWORDS = 5
_LONGEST = 60

_TOKEN = re.compile(r"\w+(?:['’./+#-]\w+)*|[^\w\s`]")
# What follows these is the purpose, the circumstance or the thing to be replaced: not the idea.
_END_OF_IDEA = re.compile(
    r"[;—]| (?:instead of|rather than|because|so|since|when|whenever|if|unless|not|before|after"
    r"|which|while|to (?:speed|avoid|prevent|make|keep|reduce|save|improve|cut|get|let)) "
)
# "Use Redis" and "Adopt Redis" are one idea, so such a verb is no part of a keyword.
_EMPTY_VERBS = word_set(
    "use add adopt introduce offer switch move migrate make keep give try provide put prefer"
)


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
    if not is_identifier and len(meaningful) < 2 and all(map(_is_common, meaningful)):
        return "So common that it would hide unrelated notes"
    return None


def _is_common(word: str) -> bool:
    forms = {word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"}
    return word.isdigit() or bool(verb_stem(word)) or not EVERYDAY_WORDS.isdisjoint(forms)


def keywords_for(idea: str, whole_text: str, facts: ProjectFacts) -> tuple[str, ...]:
    """Phrasings of the idea; a poor keyword, or one from the rest of the text, only if need be."""
    phrases = [phrase.lower() for phrase in _phrasings(idea[:400].replace(MASKED, ","))]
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
        if keyword := _last_resort(text[:2000].replace(MASKED, ",")):
            return (keyword,)
    return ()


def _last_resort(text: str) -> str:
    runs = [re.findall(r"\w+(?:['-]\w+)*", run) for run in re.split(r"[^\w\s'`-]|\n", text.lower())]
    phrases = [" ".join(run[:4])[:_LONGEST].strip() for run in runs if run]
    return min(phrases, key=lambda phrase: keyword_warning(phrase) is not None, default="")


def _phrasings(idea: str) -> Iterator[str]:
    idea = _END_OF_IDEA.split(idea, maxsplit=1)[0]
    if replacement := re.match(r"(?i)(?:replac|swap)\w* .{1,120}? (?:with|for|by) (.+)", idea):
        idea = f"Use {replacement[1]}"
    tokens = _TOKEN.findall(re.sub(r"(?i) from \S+(?= to )", "", idea))
    while tokens and tokens[0].lower() in ADVERBS - {"never", "not"}:
        tokens = tokens[1:]
    if not tokens:
        return
    first = tokens[0].lower()
    leads_with_verb = is_order(idea) or (first.endswith("ing") and bool(verb_stem(first)))
    if leads_with_verb and "-" in first:  # "soft-deleting" names the idea by itself
        yield f"{first.rpartition('-')[0]} {verb_stem(first)}".strip()
        yield first.replace("-", " ")
    groups = _noun_groups(tokens, start=int(leads_with_verb))
    if groups and leads_with_verb and verb_stem(first) not in _EMPTY_VERBS and "-" not in first:
        # The object alone ("merchant balances") is what the project is about, not the idea.
        start, end = groups[0]
        if end <= 5:
            yield " ".join([verb_stem(first) or first, *tokens[1:end]])
        yield from _linked(tokens, groups)
        groups = groups[1:] if end - start > 1 else []
        yield from (name for name in symbols_in(idea) if "_" in name)
        return
    yield from _named(tokens, groups, idea)


def _named(tokens: list[str], groups: list[tuple[int, int]], idea: str) -> Iterator[str]:
    """The noun phrases that name the idea; not those that say what it is for."""
    names = symbols_in(idea)
    for index, (start, end) in enumerate(groups):
        lead = [token.lower() for token in tokens[max(start - 2, 0) : start]]
        if index and not {"for", "of", "on", "in"}.isdisjoint(lead):
            continue
        group = tokens[start:end]
        proper = [
            word
            for word in group
            if word in names or (start and not word.islower() and not _is_common(word.lower()))
        ]
        if (
            len(proper) == 1
            and (index == 0 or proper[0] in names)
            and not keyword_warning(proper[0])
        ):
            yield proper[0]
        elif len(group) > 1:
            yield " ".join(group[-3:])
    if groups and groups[0][1] - groups[0][0] == 1:
        yield from _linked(tokens, groups)


def _linked(tokens: list[str], groups: list[tuple[int, int]]) -> Iterator[str]:
    """The first two noun phrases with the words that link them: "balances in Redis"."""
    if len(groups) > 1:
        (_, first_end), (second_start, second_end) = groups[:2]
        link = tokens[first_end:second_start]
        if len(link) <= 2 and all(map(str.isalpha, link)) and link[:1] not in (["and"], ["or"]):
            yield " ".join(tokens[first_end - 1 : min(second_end, second_start + 3)])


def _noun_groups(tokens: list[str], start: int) -> list[tuple[int, int]]:
    """The spans of the runs of words between function words, verbs and punctuation."""
    groups: list[tuple[int, int]] = []
    for index in range(start, len(tokens)):
        word, before = tokens[index].lower(), tokens[index - 1].lower() if index else ""
        is_verb = (
            before not in DETERMINERS
            and "-" not in word
            and (
                (verb_stem(word) in VERBS and not word.endswith("ing"))
                or (
                    (is_past(word) or word in ALL_VERBS)
                    and before in AUXILIARIES | ADVERBS | {"to"}
                )
            )
        )
        if word in FUNCTION_WORDS or is_verb or not (word[0].isalnum() or word[0] == "_"):
            continue
        if groups and groups[-1][1] == index:
            groups[-1] = (groups[-1][0], index + 1)
        else:
            groups.append((index, index + 1))
    return groups
