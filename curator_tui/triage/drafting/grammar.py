"""Just enough grammar to tell an order from a statement, and both from a mere topic."""

import re
from functools import lru_cache

from curator_tui.triage.drafting.vocabulary import (
    ADVERBS,
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    EVERYDAY_WORDS,
    FUNCTION_WORDS,
    IRREGULAR_PAST,
    NEGATIONS,
    NOUN_VERBS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    VERBS,
    word_set,
)
from curator_tui.triage.prose import clauses, shield

ALL_VERBS = VERBS | NOUN_VERBS
_WORD = re.compile(r"`x+`|\w+(?:['./-]\w+)*")

_LETTERS = re.compile(r"[^\W_]+")

_OPENERS = word_set(
    """if when whenever while unless until once because since although though after before for in
    on with without to during given despite as even at by under inside from"""
)
_MODALS = word_set("must should shall mustn't shouldn't need needs required")
_BACK_REFERENCES = word_set(
    """this that these those it it's its they their them both such so but and also then otherwise
    however instead additionally furthermore therefore thus hence same here which or either"""
)
_BEFORE_NOUNS = (PREPOSITIONS | CONJUNCTIONS | DETERMINERS) - {"this", "that", "both", "each"}
_AFTER_VERBS = (DETERMINERS | PRONOUNS | ADVERBS | word_set("out up down back")) - {"that"}
_WARNINGS = word_set(
    "wrong incorrect bad mistake mistakes anti-pattern anti-patterns forbidden banned deprecated"
)
_NOT_PAST = word_set("need speed seed feed embed exceed succeed proceed red shed indeed")


def words(text: str) -> list[str]:
    """The words in lower case; code spans, quotes and brackets each count as one unknown word."""
    return list(_words(text))


@lru_cache(maxsize=512)  # one draft asks about the same few sentences many times
def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(shield(text).replace("’", "'").lower()))


@lru_cache(maxsize=4096)
def verb_stem(word: str) -> str:
    """The known verb of which the word is a regular form, or ""."""
    word = word.rpartition("-")[2]
    if word in ALL_VERBS:
        return word
    for ending in ("s", "es", "ed", "ing"):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else ""
            for form in (stem, stem + "e", undoubled, stem[:-1] + "y" if stem[-1:] == "i" else ""):
                if form in ALL_VERBS:
                    return form
    return ""


def is_everyday(word: str) -> bool:
    """Whether the word, in some form, turns up in notes on any subject."""
    forms = {word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"}
    return word.isdigit() or bool(verb_stem(word)) or not EVERYDAY_WORDS.isdisjoint(forms)


def is_past(word: str) -> bool:
    return word in IRREGULAR_PAST or (word.endswith("ed") and word not in _NOT_PAST)


def verb_position(tokens: list[str]) -> int | None:
    """Where the first finite verb after a subject stands, if there seems to be one."""
    doubtful = None  # "the row doubles as" or "the API calls in": what follows will tell
    for index in range(1, min(len(tokens), 40)):
        word, before = tokens[index], tokens[index - 1]
        if doubtful and (word == "and" or word in SUBORDINATORS):
            break
        if index > 1 and before in ("that", "which", "who"):
            continue  # the verb of a relative clause
        if word in AUXILIARIES and before != "to":
            return index
        if before in _BEFORE_NOUNS or "-" in word:
            continue
        after = tokens[index + 1] if index + 1 < len(tokens) else ""
        if after in PREPOSITIONS and _is_doubtful(word, before, index):
            doubtful = doubtful or (index if after != "of" else None)
            continue
        is_plural = before.endswith("s") or before in ("both", "each") or tokens[1] == "that"
        if _is_finite(word, before, after, is_plural):
            return index

    return doubtful


def _is_doubtful(word: str, before: str, index: int) -> bool:
    """Whether, before a preposition, it may as well be a participle or a noun."""
    if word in NOUN_VERBS:
        return before.endswith("s")
    if is_third_person(word):
        return index > 1 and verb_stem(word) in NOUN_VERBS
    return word.endswith("ed") and is_past(word)


def is_third_person(word: str) -> bool:
    return word.endswith("s") and verb_stem(word) not in ("", word)


def _is_finite(word: str, before: str, after: str, is_plural: bool) -> bool:
    if word in FUNCTION_WORDS:
        return False
    takes_object = after in _AFTER_VERBS
    if is_past(word):
        is_participle = after in ("", "by") or before in ALL_VERBS or before in ("be", "been")
        return takes_object or word in IRREGULAR_PAST or not is_participle
    if word in ("go", "goes"):  # not among the verbs, as "Go" is more often the language
        return True
    stem = verb_stem(word)
    if word == stem:
        return (is_plural or before in PRONOUNS) and (stem in VERBS or takes_object)
    if not word.endswith("s") or word.endswith(("ss", "us")):
        return False
    if stem in VERBS or after in ("a", "an", "the", "its", "every"):
        return True
    follows_subject = before in ADVERBS or before in PRONOUNS or before.endswith(("ly", "`"))
    return bool(stem and after) and (takes_object or follows_subject or after[0] == "`")


def main_clause(sentence: str) -> str:
    """The sentence without an opening phrase such as "When the cache is cold,"."""
    if not opens_with_aside(sentence):
        return sentence
    comma = shield(sentence).find(", ")
    return sentence[comma + 2 :] if comma > 0 else ""


def opens_with_aside(sentence: str) -> bool:
    return sentence.partition(" ")[0].lower() in _OPENERS


@lru_cache(maxsize=512)
def is_order(clause: str) -> bool:
    """Whether it is in the imperative: "Lock the rows", "When in doubt, never retry"."""
    clause = main_clause(clause)
    tokens = words(clause)
    if not tokens or not clause[0].isalpha():
        return False
    if tokens[0] in ("always", "never", "don't", "do", "must", "be"):
        return len(tokens) > 1
    if tokens[0] in ADVERBS or (tokens[0].endswith("ly") and tokens[0] not in ALL_VERBS):
        tokens = tokens[1:]
    if len(tokens) < 2 or tokens[1] in AUXILIARIES or tokens[1] == "of":
        return False
    if tokens[3:4] == ["of"] and tokens[2].endswith("ing") and tokens[1] not in DETERMINERS:
        return False  # "Live GPS tracking of every van"
    verb = tokens[0].removeprefix("re-").removeprefix("pre-")
    if verb in VERBS or (verb in NOUN_VERBS and tokens[1] in DETERMINERS):
        return True
    if verb not in NOUN_VERBS:
        return tokens[1] in ("the", "a", "an") and _could_be_verb(verb)
    own = next((i for i, word in enumerate(tokens) if _ends_own_words(word)), len(tokens))
    after = tokens[2] if is_past(tokens[1]) and len(tokens) > 2 else tokens[1]
    is_noun = len(tokens) < 3 or after in ("from", "by", "in") or clause[:2].isupper()
    is_report = len(tokens) == 3 and is_past(tokens[2])  # "Cache size doubled"
    return not (is_noun or is_report) and verb_position(tokens[:own]) is None


def _could_be_verb(word: str) -> bool:
    return (
        word not in FUNCTION_WORDS and not word.endswith(("s", "ed", "ing")) and not is_past(word)
    )


def _ends_own_words(word: str) -> bool:
    return word in SUBORDINATORS or word in ("so", "before", "after", "and", "to")


def is_directive(clause: str) -> bool:
    """Whether it says what to do or avoid: an order, a "must", or a ban such as "No globals"."""
    tokens = words(clause)
    is_ban = clause.startswith(("No ", "NO ")) and not any(map(is_past, tokens))
    return is_ban or not _MODALS.isdisjoint(tokens) or is_order(clause)


@lru_cache(maxsize=512)
def gives_rule(sentence: str) -> bool:
    return any(is_directive(clause) for clause in clauses(sentence))


@lru_cache(maxsize=512)
def is_statement(text: str) -> bool:
    """Whether it says something, as opposed to naming a topic."""
    tokens = words(text)
    if is_directive(text) or verb_position(tokens) is not None or " = " in shield(text):
        return True
    if len(tokens) > 5 and is_past(tokens[0]):
        return True  # "Moved the parser into its own package"
    _, colon, rest = text.partition(": ")
    return bool(colon) and is_order(rest)


def is_english(text: str) -> bool:
    tokens = words(text)
    return (
        sum(word in FUNCTION_WORDS or is_everyday(word) for word in tokens) * 5 >= len(tokens) > 0
    )


def is_negated(text: str) -> bool:
    return any(word in NEGATIONS or word.endswith("n't") for word in words(text))


def warns_against(lead: str) -> bool:
    """Whether what follows a lead such as "Never do this" or "Wrong" is the opposite of advice."""
    return is_negated(lead) or not _WARNINGS.isdisjoint(words(lead))


def leans_back(text: str) -> bool:
    """Whether it needs an earlier sentence to be understood: "This avoids…", "Wrap it in…"."""
    tokens = words(text)
    if not tokens:
        return False
    lacks_subject = tokens[0] in ("should", "can", "is", "was") or (
        is_third_person(tokens[0]) and verb_stem(tokens[0]) in VERBS
    )
    return (
        tokens[0] in _BACK_REFERENCES
        or lacks_subject
        or tokens[-1] in ("there", "this")
        or tokens[:2] in (["if", "so"], ["if", "not"])
        or not {"it", "them", "this", "these", "those"}.isdisjoint(tokens[1:3])
    )


@lru_cache(maxsize=256)
def content_words(text: str) -> frozenset[str]:
    """Rough stems of the words that carry the meaning, those in code included."""
    return frozenset(word[:5] for word in set(_LETTERS.findall(text.lower())) - FUNCTION_WORDS)


def share_covered(text: str, by: str) -> float:
    """How much of the text's content is also in `by`, from 0 to 1."""
    wanted = content_words(text)
    return len(wanted & content_words(by)) / len(wanted) if wanted else 1.0
