"""Telling an order from a statement, and both from a story or a mere topic.

The words for "never" and "must" are known in other languages too; nothing else is.
"""

import re
from functools import lru_cache
from itertools import islice, takewhile

from curator_tui.triage.english.prose import clauses, shield
from curator_tui.triage.english.vocabulary import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    EVERYDAY_WORDS,
    FUNCTION_WORDS,
    IRREGULAR_PAST,
    NOUN_VERBS,
    PREPOSITIONS,
    VERBS,
    word_set,
)

_WORD = re.compile(r"`x+`|\w+(?:['./-]\w+)*")
_OBLIGATION = re.compile(
    r"\b(?:must|should|shall|always|never|needs? to|ha(?:ve|s) to|siempre|nunca|debe\w*|sempre"
    r"|devem?|toujours|jamais|doit|immer|nie|niemals|muss|müssen|всегда|никогда|нельзя|нужно|должн\w+|обязан\w*)\b"
    r"|必须|必須|必ず|不要|不能|禁止|应该|务必|べき|こと。?$|常に|반드시|항상|금지|해야|필수"
)
_CIRCUMSTANCES = word_set(
    """if when whenever while unless until once after before for in on with without to during
    inside within under at from as next even since because"""
)
_OPENING_PHRASE = re.compile(  # with no "time" or comma, "every" opens a subject
    r"(?i)(?:any|every|each) (?:time\b|\w+,)|(?:going|moving) forward,|instead of |rather than "
)
_CONNECTIVES = word_set(
    """so but and also then otherwise however instead additionally furthermore therefore thus hence
    same here which or either similarly likewise alternatively conversely finally"""
)
_NO_MAIN_CLAUSE = word_set("and or but not so because since unless until which even rather instead")
_PRONOUNS = word_set("it it's its they their them both that that's")
_BACK_REFERENCE = re.compile(
    r"\b(?:this|these|those|such(?! as)|the (?:above|former|latter))\b"
    r"(?! (?:repo\w*|project|code ?base|app|application|machine|environment|that|which|who)\b)"
    r"|\b(?:of|all) them\b|\b(?:there|above|accordingly|that)\W*$|^(?:must|should) "
    r"|\b(?:in|inside|into|under|of|for|on|to|with|from|by|at) that\b|\bdo the same\b"
    r"|^(?:never|do not|don't)\W*$|\bthe two(?:$| (?:when|in|if|are|must)\b)"
    r"|^(?:always |never |do not |don't )?(?:run|use|call|edit|change|delete|remove|keep) that\b"
)
_EMPTY_SUBJECT = re.compile(
    r"it(?: is|'s) (?:\w+ )?(?:\w*safe|important|better|best|fine|ok)(?: not)? to "
)
_SMALL_WORD = re.compile(r"(?<!\S)[a-z]{2,}(?=[,.;:!?]*+(?!\S))")
_BEFORE_A_NOUN = PREPOSITIONS | DETERMINERS - {"this", "that"}
_NOT_PAST = word_set("need speed seed feed embed exceed succeed proceed red shed indeed")
_PAST_AUXILIARIES = word_set("was were had did wasn't weren't didn't hadn't")
_FEWEST_FOREIGN_WORDS = 2
_MOST_OBLIGATIONS = 8  # looked at in one sentence, since each reads all of it again


@lru_cache(maxsize=2048)  # one note asks about the same few sentences many times
def words(text: str) -> tuple[str, ...]:
    """The words in lower case; code spans, quotes and brackets each count as one unknown word."""
    return tuple(_WORD.findall(shield(text).replace("’", "'").lower()))


@lru_cache(maxsize=4096)
def verb_stem(word: str) -> str:
    """The known verb of which the word is a regular form, or ""."""
    word = word.rpartition("-")[2]
    forms = [word]
    for stem in (word.removesuffix(end) for end in ("s", "es", "ed", "ing") if word.endswith(end)):
        undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else ""
        forms += [stem, stem + "e", undoubled, stem[:-1] + "y" if stem[-1:] == "i" else ""]
    return next((form for form in forms if form in VERBS or form in NOUN_VERBS), "")


def is_everyday(word: str) -> bool:
    """Whether the word, in some form, turns up in notes on any subject."""
    forms = {word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"}
    return word.isdigit() or bool(verb_stem(word)) or not EVERYDAY_WORDS.isdisjoint(forms)


def is_english(text: str) -> bool:
    prose = [word for word in words(text) if word.strip("x`")]
    known = sum(word in FUNCTION_WORDS or is_everyday(word) for word in prose)
    letters = "".join(prose)
    return 4 * known >= len(prose) and len(letters.encode("ascii", "ignore")) > 0.9 * len(letters)


def opens_with_circumstance(sentence: str) -> bool:
    """Whether it starts like "When the cache is cold," or "In tests,"."""
    first = sentence.partition(" ")[0].lower()
    return first in _CIRCUMSTANCES or bool(_OPENING_PHRASE.match(sentence))


@lru_cache(maxsize=2048)
def main_clause(sentence: str) -> str:
    """The sentence less the circumstance that it opens with, if a comma sets that off."""
    if not opens_with_circumstance(sentence):
        return sentence
    rests = [sentence[comma.end() :] for comma in re.finditer("[,:] ", shield(sentence))][:6]
    whole = [rest for rest in rests if rest.partition(" ")[0] not in _NO_MAIN_CLAUSE]
    return next(
        filter(_is_imperative, whole), rests[0] if whole and rests[0] in whole else sentence
    )


def opens_with_a_verb(text: str) -> bool:
    """Whether it could be read as an order, as even "Commit secrets" could."""
    tokens = words(text)
    return len(tokens) > 1 and (verb_stem(tokens[0]) == tokens[0] or is_order(text))


def opens_with_a_deed(text: str) -> bool:
    """Whether its first word is the gerund of a known verb."""
    first = next(iter(words(text)), "")
    return first.endswith("ing") and bool(verb_stem(first))


def names_a_deed(clause: str) -> bool:
    """Whether it is like "Sharing a login": a gerund and its object, with no verb of their own."""
    tokens = words(clause)
    own = re.split(" (?:when|if|that|which|where) ", clause)[0]
    return len(tokens) > 1 and tokens[0].endswith("ing") and not asserts(own)


def may_be_a_noun_phrase(text: str) -> bool:
    """Whether it is like "State directory permissions", whose verb could as well be a noun."""
    tokens = words(text)
    is_compound = len(tokens) > 1 and tokens[0] in NOUN_VERBS and tokens[1].isalpha()
    is_bare = FUNCTION_WORDS.isdisjoint(word for word in tokens if word != "of")
    return is_compound and is_bare and len(clauses(text)) == 1


def is_only_a_circumstance(clause: str) -> bool:
    """Whether it is like "When working on a branch", with no main clause."""
    return opens_with_circumstance(clause) and main_clause(clause) == clause and not obliges(clause)


@lru_cache(maxsize=2048)
def is_order(clause: str) -> bool:
    """Whether it is in the imperative: "Lock the rows", "When in doubt, never retry"."""
    return _is_imperative(main_clause(clause))


def is_plain_order(clause: str) -> bool:
    """Whether it is an order that could be no noun phrase, as "Test setup in `x`" could."""
    verb, following, *_ = (*words(main_clause(clause)), "", "")
    may_be_a_noun = verb in NOUN_VERBS or "-" in verb.removeprefix("re-")
    return is_order(clause) and (following in DETERMINERS or not may_be_a_noun)


def is_an_order_after_so(clause: str) -> bool:
    """Whether it is the "so read it first" that follows a reason."""
    return clause.startswith("so ") and is_order(clause.removeprefix("so "))


def _is_imperative(clause: str) -> bool:
    tokens = words(clause)
    if len(tokens) < 2 or not clause[0].isalpha():
        return False
    if tokens[0] in ("always", "never", "don't", "do", "be"):
        return not _is_past(tokens[1])
    is_adverb = tokens[0].endswith("ly") and not verb_stem(tokens[0])
    if is_adverb or tokens[0] in ADVERBS or tokens[0] == "then":
        tokens = tokens[1:]
    if len(tokens) < 2 or tokens[1] in AUXILIARIES or tokens[1] == "of":
        return False
    verb = tokens[0].rpartition("-")[2]
    if verb in VERBS or (tokens[1] in ("the", "a", "an", "all", "every") and _is_bare(verb)):
        return True
    if verb in NOUN_VERBS and tokens[1] in _QUESTION_WORDS:  # "Check whether it has stopped"
        return True
    # "Cache the plan", "Cache plans per tenant"; but "Cache keys are hashed", "Cache misses".
    own = next((n for n, word in enumerate(tokens) if n > 1 and word in _AFTER_OBJECT), len(tokens))
    has_object = len(tokens) > 2 or tokens[1][0] == "`" or tokens[1] in _PRONOUNS
    return verb in NOUN_VERBS and has_object and not _finite_verb(tokens[1:own])


_QUESTION_WORDS = word_set("whether if what which why how")
_AFTER_OBJECT = PREPOSITIONS | word_set("that which when if so and because unless where")


def _is_bare(word: str) -> bool:
    return word not in FUNCTION_WORDS and not word.endswith(("s", "ing")) and not _is_past(word)


def _is_past(word: str) -> bool:
    return word in IRREGULAR_PAST or (word.endswith("ed") and word not in _NOT_PAST)


@lru_cache(maxsize=2048)
def _finite_verb(tokens: tuple[str, ...]) -> str:
    """The first word after a subject that looks like its verb, or ""."""
    for before, word, after in zip(tokens, tokens[1:], (*tokens[2:], ""), strict=False):
        if word in AUXILIARIES and before != "to":
            return word
        if before in _BEFORE_A_NOUN or "-" in word:
            continue
        stem = verb_stem(word)
        is_present = word.endswith("s") and stem not in ("", word)
        agrees = is_present or (word == stem and (before.endswith("s") or before in ("we", "they")))
        if (agrees or _is_past(word)) and (after or stem in VERBS or _is_past(word)):
            return word
    return ""


@lru_cache(maxsize=2048)
def gives_rule(sentence: str, *, plainly: bool = False) -> bool:
    """Whether some clause says what to do or avoid: an order, a "must", or a "No globals"."""
    is_ban = sentence.startswith(("No ", "NO ")) and not is_story(sentence)
    return is_ban or obliges(sentence) or has_order(sentence, plainly=plainly)


def has_order(sentence: str, *, plainly: bool = False) -> bool:
    directs = is_plain_order if plainly else is_order
    return any(directs(clause) or is_an_order_after_so(clause) for clause in clauses(sentence))


def obliges(sentence: str) -> bool:
    """Whether it has a "must" or a "never", other than in a report: "The hook never ran"."""
    text = shield(sentence).lower()
    found = islice(_OBLIGATION.finditer(text), _MOST_OBLIGATIONS)
    return not all(_reports(text, each) for each in found)


def _reports(text: str, found: re.Match[str]) -> bool:
    if found[0] not in ("always", "never"):
        return False
    before, after = words(text[: found.start()]), words(text[found.end() :])
    is_passive = not {"is", "are", "be"}.isdisjoint(before)  # "Keys are hashed and never logged"
    is_past = any(map(_is_past, after[:1])) and not is_passive
    return is_past or not _PAST_AUXILIARIES.isdisjoint(before[-1:])


def is_story(sentence: str) -> bool:
    """Whether it tells what happened once."""
    tokens = words(sentence)
    if not tokens or is_order(sentence):
        return False
    verb = _finite_verb(tokens)
    # The "are" of "Added a check to make sure that paths are safe" is another clause's.
    own = takewhile(lambda word: word != "to" or not _is_past(tokens[0]), tokens[:12])
    is_participle = not {"is", "are", "must", "should", "can"}.isdisjoint(own)
    is_past = (_is_past(tokens[0]) or _is_past(verb)) and not is_participle
    return is_past or verb in _PAST_AUXILIARIES


def may_be_a_participle(word: str) -> bool:
    return _is_past(word) or opens_with_a_deed(word)


def asserts(text: str) -> bool:
    """Whether English says something, as opposed to naming a topic."""
    return bool(_finite_verb(words(text))) or " = " in shield(text) or gives_rule(text)


@lru_cache(maxsize=2048)
def is_statement(text: str) -> bool:
    """Whether it asserts something, as other languages are trusted to."""
    return asserts(text) or (len(text) > 12 and not text.istitle() and is_foreign(text))


def is_foreign(text: str) -> bool:
    """Whether it is prose in another language, and no string of names: "Stack: Vite + Hono"."""
    if is_english(text):
        return False
    prose = shield(text)
    small = (word for word in _SMALL_WORD.findall(prose) if word not in FUNCTION_WORDS)
    has_own_words = sum(not is_everyday(word) for word in small) >= _FEWEST_FOREIGN_WORDS
    return has_own_words or not "".join(words(text)).isascii()


def refers_back(sentence: str) -> bool:
    """Whether it needs an earlier sentence to be understood: "This avoids…", "Wrap it in…"."""
    first = next(iter(clauses(sentence)), "")
    tokens = words(first)
    if not tokens or _EMPTY_SUBJECT.match(" ".join(tokens)):
        return False
    opening = tokens[2:4] if tokens[0] in ("always", "never", "do", "don't") else ()
    names_the_other_way = tokens[1:2] == ("of",) and _PRONOUNS.isdisjoint(tokens[:5])
    return (
        (tokens[0] in _CONNECTIVES and not names_the_other_way)
        or tokens[0] in _PRONOUNS
        or tokens[:2] in (("if", "so"), ("if", "not"))
        or not {"it", "it's", "them", "they"}.isdisjoint((*tokens[1:3], *opening))
        or bool(_BACK_REFERENCE.search(" ".join(tokens)))
    )


def may_refer_back(sentence: str) -> bool:
    """Whether it has an "instead" with no "of", or an "it" before any noun with an article."""
    tokens = words(next(iter(clauses(sentence)), ""))
    opening = takewhile(lambda word: word not in ("the", "a", "an"), tokens)
    has_a_pronoun = not {"it", "them"}.isdisjoint(opening)
    return has_a_pronoun or tokens[-1:] == ("instead",) or refers_back(sentence)


def lacks_a_subject(sentence: str) -> bool:
    """Whether it opens like "Skips the section"."""
    verb, article, *_ = (*words(sentence), "", "")
    is_present = verb.endswith("s") and verb_stem(verb) not in ("", verb)
    return is_present and article in ("the", "a", "an")
