"""Shorter forms of a sentence. Each is the sentence's own words, less an aside or an ending."""

import re
from collections.abc import Iterator

from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import BAN, is_negated
from curator_tui.triage.english.prose import DASH, clauses, shield, shield_code
from curator_tui.triage.english.vocabulary import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS, VERBS
from curator_tui.triage.rules.limits import narrows

LOOSE_ENDS = " ,;:—–→，、；："  # no hyphen, with which `cd -` ends
_LONG_ENOUGH = 30  # characters, for a clause of few words but a long name
_ASIDE = re.compile(
    r" \(X++\)(?=[ ,.;:]|$)|（X++）| — [^—;]++— ?|(?:,? such as|, e\.g\.,?) [^,;—]++,"
    r"(?! (?:[^,;—]{1,24}, ){0,4}(?:and|or) (?!then|never|always|do))"  # or the list goes on
)
_EXCEPTING = r"(?:unless|except|exc(?:lud|ept)ing|barring|(?<=, )assuming)\b"
# What follows explains or adds to what went before, which is whole without it.
_AFTERTHOUGHT = re.compile(
    rf"; |；|{DASH}|—|: |：|,? (?:because|so that|since|otherwise|in order to|such as)\b"
    rf"|, (?!{_EXCEPTING})(?:so|which|as(?! \w+ as\b)|or else|especially|like|e\.g|[a-z]+ing)\b"
    r"|,? (?:instead of|rather than)| (?:so|to (?:avoid|prevent|ensure|keep|reduce|stop|allow"
    r"|enable|maintain|preserve|guarantee|improve|eliminate|save|provide|make sure)) "
    r"|(?P<next>,? (?:and|or) (?:then )?|, (?:then )?)"
)
_IDEOGRAPH = re.compile("[\u3040-\u9fff]")
_SUFFIXED = re.compile(r"[a-z]{4,}(?:al|ing|ed|ly|ions?|ive|ents?)")
_RESTRICTION = re.compile(rf"\b(?:{_EXCEPTING}|only|until|but|provided|as long as)\b", re.I)
_HAS_EXCEPTION = re.compile(rf"\b(?:{_EXCEPTING}|exceptions?:)")
_TIMING = r"\b(?:before|after|during|while|when|soon)\b"
_LIMIT = re.compile(
    rf"{_RESTRICTION.pattern}|\b(?:if|without|as (?!well)\w+ as)\b|\bnot {_TIMING}", re.I
)
# "When the list is short" is an "if"; "when sorting" only says what the rule is about.
_IN_ONE_CASE = re.compile(r" when(?:ever)? (?!\w+ing )")
_CLOSING_LIMIT = re.compile(
    r"(?i)(?:\((?:but )?(?:never|not (?:on|in|for)|only|except|unless)\b[^()]*+\)"
    r"| only\)?| nowhere else)\.?$"
)
_BARELY_BEGUN = re.compile(r"(?:(?:,| and| then) [\w@-]+|(?:[;—]| when| if| so)(?: \S+){1,2})$")
_BARE_ORDER = re.compile(  # "Never delete", "Agents must not edit or move"
    r"(?i)^always$|(?:(?:^|, )(?:always|never|do not|don['’]t)|\b(?:must|should) (?:not|never))"
    r" [a-z]++(?: or [a-z]++)?$"
)
_POINTS_AHEAD = re.compile(r"(?i)\b(?:the following\b|these\b|below$)")
_LEADS_ON = re.compile(r"(?> (?:the|an?|[+/&—–→]))++$")
_MODAL = re.compile(r"(?i) (?:must|should) ")
_MEANS = ("using", "via", "by")
_OPENS_A_LIST = re.compile(r"(?i),|\b(?:both|either|between|until|unless)\b")
_CONDITION = re.compile(r"\b(?:if|when|whenever|while|where)\b", re.I)
# Verbs that say nothing without a second phrase: "Replace the listener" with what?
_COMPLEMENTS = {"replace": "with", "pair": "with", "treat": "as", "distinguish": "from"}
_PHRASE = re.compile(
    r",? (?:(?<=, )(?:not|NOT)|unless|until|if|only|without|or|and|using|via|with|by|to|for|in"
    r"|into|inside|on|at|from|before|after|across|through|over|during|within|when|whenever|while"
    r"|that|like|even|as(?: \w+ as)?|alongside|plus|under|where)(?= )"
    r"|(?<!`)[，、]| (?=\(X++\)\.?$)"
)


def without_asides(sentence: str) -> str:
    """The sentence without brackets and examples, unless they deny, restrict or complete it."""
    for aside in reversed(list(_ASIDE.finditer(shield(sentence)))):
        head = sentence[: aside.start()]
        said = shield(sentence[slice(*aside.span())].strip(" (),（）"))
        is_bracket = aside[0].endswith((")", "）"))
        is_a_tuple = is_bracket and ", " in said and FUNCTION_WORDS.isdisjoint(grammar.words(said))
        is_an_object = is_a_tuple and head.rpartition(" ")[2] in (*PREPOSITIONS, "is")
        is_a_limit = narrows(said) or _RESTRICTION.search(said) or _CONDITION.search(said)
        if is_an_object or is_a_limit or is_negated(said):
            continue
        ends_clause = grammar.opens_with_circumstance(sentence) or aside[0].endswith(",")
        comma = "," if ends_clause and grammar.main_clause(head) == head else ""
        gap = "" if is_bracket else comma + (" " if "—" in aside[0] else "")
        sentence = head + gap + sentence[aside.end() :]
    return sentence


def ends_open(lead: str) -> bool:
    """Whether it stops before what its last word asks for: "Flag it unless", "Each job needs"."""
    last = lead.rpartition(" ")[2]
    is_verb = last in AUXILIARIES or (last.endswith("s") and last[:-1] in VERBS)
    is_verb |= bool(_BARE_ORDER.search(lead))
    is_small = last in PREPOSITIONS or last in ("not", "just")
    return is_verb or is_small or bool(_LIMIT.match(last) or _CONDITION.match(last))


def points_ahead(lead: str) -> bool:
    return bool(_POINTS_AHEAD.search(shield(lead)))


def without_afterthoughts(sentence: str) -> Iterator[str]:
    """The sentence, then ever shorter beginnings of it that are whole clauses."""
    yield sentence
    shielded = shield(sentence)
    end = len(shielded)
    for seam in reversed(list(_AFTERTHOUGHT.finditer(shielded))):
        following = shielded[seam.end() : end].strip()
        head = grammar.main_clause(shielded[: seam.start()])
        if seam["next"] and not _is_clause(head, seam["next"], sentence[seam.end() : end]):
            continue  # it only lists things
        if seam["next"] and _binds_both(head, seam["next"], following):
            continue
        if not seam["next"] and _may_narrow(head, seam[0], shielded[seam.end() :]):
            continue
        if ":" in seam[0] and points_ahead(head):
            continue
        if (":" in seam[0] or seam[0] in (" otherwise", " because")) and ends_open(head):
            continue
        if seam[0].startswith(" to ") and head.endswith((" is", " are", " was")):  # "is to keep"
            continue
        is_reason = seam[0].strip(", ").startswith(("because", "so", "since", "to ", "which"))
        is_limit = _HAS_EXCEPTION.search(following) and not seam[0].startswith(";")
        if not is_reason and (is_limit or _RESTRICTION.match(following)):
            return
        end = seam.start()
        yield sentence[:end].rstrip(LOOSE_ENDS)


def _may_narrow(head: str, seam: str, following: str) -> bool:
    """Whether a ban may be about what follows: its motive, or whatever comes after an aside.

    "Do not merge because it builds" is no ban on merging, nor "Never edit a test to keep it green"
    on editing one.
    """
    if seam.startswith((" because", " so ")):
        return grammar.is_order(head) and is_negated(head)
    if not BAN.match(head):
        return False
    resumptions = (each.partition(" ")[0] for each in following.split(", ")[1:])
    is_an_aside = seam[0] == "," and not PREPOSITIONS.isdisjoint(resumptions)
    is_a_motive = seam.startswith(" to ") and not seam.endswith(("avoid ", "prevent "))
    return is_an_aside or is_a_motive or seam in (" in order to", " instead of", " rather than")


def shorter_forms(sentence: str, point: str = "") -> Iterator[str]:
    """The sentence, then each form that still makes its `point`. An aside is the first to go."""
    yield sentence
    forms = {*without_afterthoughts(sentence), *without_afterthoughts(without_asides(sentence))}
    whole = (each for each in forms - {sentence} if says_as_much(each, point or sentence))
    yield from sorted(whole, key=lambda form: (len(without_asides(form)), len(form), form))[::-1]


def _is_clause(head: str, joint: str, rest: str) -> bool:
    is_an_item = joint == ", " and shield(rest).partition(", ")[0].count(" ") < 3
    is_in_a_list = ", " in head or (is_an_item and re.search(r", (?:and|or) ", shield(rest)))
    has_subject = "and" in joint and rest.startswith(("the ", "a ", "it ", "they ", "every "))
    is_order = grammar.is_order(rest) and grammar.verb_stem(rest.partition(" ")[0])
    is_whole = (
        is_order
        or rest.startswith(("never ", "always ", "do ", "don't ", "don’t "))
        or (has_subject and all(map(grammar.is_statement, (*clauses(head)[-1:], rest))))
    )
    return is_whole and ("then" in joint or not is_in_a_list)


def _binds_both(head: str, joint: str, rest: str) -> bool:
    """Whether the halves must stay together: a choice, or verbs with one object or condition."""
    is_choice = " or " in joint and not is_negated(head)
    shares = "," not in joint and (_LIMIT.search(rest) or _ends_on_its_verb(head))
    return is_choice or bool(shares)


def _ends_on_its_verb(clause: str) -> bool:
    """Whether it stops before its object, as "The handler must detect" does."""
    *_, before, last = ("", "", *(word for word in grammar.words(clause) if word[-2:] != "ly"))
    return (before in AUXILIARIES or before == "to") and grammar.verb_stem(last) == last


def without_last_phrases(clause: str) -> Iterator[tuple[str, bool]]:
    """Beginnings that end before a phrase, and whether each is still true without the rest."""
    shielded = shield(clause)
    for seam in reversed(list(_PHRASE.finditer(shielded))):
        end = seam.start()
        is_contrast = clause[end:].lower().startswith((", not ", " (not "))
        if not (_can_end(shielded[:end]) and (is_contrast or seam[0] != " ")):
            continue
        if is_contrast:  # "…, not before the backup" limits it, unless it has said when already
            is_a_limit = _LIMIT.match(clause, end + len(", "))
            yield clause[:end], not is_a_limit or bool(re.search(_TIMING, clause[:end]))
        else:
            yield clause[:end], _is_true_without_tail(shielded[:end], shielded[end:])


def _can_end(head: str) -> bool:
    *_, before, last = ("", "the", *grammar.words(head))
    is_participle = grammar.may_be_a_participle(last)
    ends_early = before in (*AUXILIARIES, "be") or last in FUNCTION_WORDS or is_participle
    return not (ends_early or _ends_on_its_verb(head) or _BARELY_BEGUN.search(head))


def _is_true_without_tail(head: str, tail: str) -> bool:
    """Whether the head is true without the tail, which must not narrow or complete it.

    "Never log addresses" forbids more than "Never log addresses in production" does.
    """
    joint = tail.lstrip(", ").partition(" ")[0]
    ending = grammar.main_clause(clauses(head)[-1])
    predicate = grammar.words(_MODAL.split(ending)[-1])
    is_limited = (_LIMIT.search(tail) or _IN_ONE_CASE.search(tail)) and joint != "even"
    is_exclusive = is_negated(head) or "only" in grammar.words(head) or _HAS_EXCEPTION.search(head)
    is_in_a_list = joint in ("and", "or") and (
        _OPENS_A_LIST.search(ending) or not grammar.is_statement(ending)  # a list of subjects
    )
    is_in_a_clause = ("that" in predicate or "whether" in predicate) and joint not in _MEANS
    complements = (_COMPLEMENTS[word] for word in predicate[:3] if word in _COMPLEMENTS)
    is_complete = all(each in predicate for each in complements)
    return is_complete and not (is_limited or is_exclusive or is_in_a_list or is_in_a_clause)


def says_as_much(form: str, sentence: str) -> bool:
    """Whether a shorter form still has the sentence's main clause, and its order if it had one."""
    *earlier, ending = re.split("; |: | — ", shield(form))
    if earlier and grammar.is_only_a_circumstance(ending):
        return False
    main = grammar.main_clause(form)
    has_one_clause = grammar.main_clause(sentence) == sentence and grammar.obliges(form)
    has_main = main != form or not grammar.opens_with_circumstance(form) or has_one_clause
    if grammar.gives_rule(sentence):
        is_said = grammar.gives_rule(form)
    else:
        is_said = grammar.is_statement(main) or form.count(" ") > 2
    names_code = "`" in main and len(main) > _LONG_ENOUGH
    return has_main and is_said and (len(grammar.words(main)) > 3 or names_code)


def ends_in_a_limit(sentence: str) -> bool:
    return bool(_CLOSING_LIMIT.search(sentence))


def drops_a_limit(form: str, sentence: str) -> bool:
    """Whether a shorter form lacks the "(never on main)" that follows the sentence's reason."""
    return ends_in_a_limit(sentence) and not ends_in_a_limit(form)


def drops_a_step(form: str, sentence: str) -> bool:
    """Whether a shorter form ends before a further order: "…, then apply it"."""
    rest = without_asides(sentence)[len(without_asides(form)) :]
    joint = re.match(r",? and |, (?!never |do not |don['’]t )", rest)
    return bool(joint and grammar.is_order(rest[joint.end() :]))


def capitalised(text: str) -> str:
    """The text with a capital, unless its first word may be a name from code, such as `npm`."""
    first = text.partition(" ")[0].rstrip(",").replace("’", "'")
    is_english = grammar.is_order(text) or grammar.is_everyday(first) or _SUFFIXED.fullmatch(first)
    is_word = first in FUNCTION_WORDS or (first.replace("-", "").isalpha() and is_english)
    return (
        text[0].upper() + text[1:] if first.islower() and (is_word or not first.isascii()) else text
    )


def uncapitalised(text: str) -> str:
    first = text.partition(" ")[0].rstrip(",")
    is_word = first.lower() in FUNCTION_WORDS or grammar.is_order(text)
    is_plain = first.istitle() and first != "I" and not text.istitle()
    return text[0].lower() + text[1:] if is_word and is_plain else text


def as_sentence(text: str) -> str:
    text = capitalised(text.rstrip(LOOSE_ENDS))
    is_aside = text.rpartition(". ")[2].startswith("(")
    if not text or text.rstrip('"”)' if is_aside else '"”').endswith(tuple(".!?।؟۔。！？…")):
        return text
    prose = shield(text)
    return text + ("。" if len(_IDEOGRAPH.findall(prose)) > prose.count(" ") else ".")


def cut_short(text: str, limit: int) -> str:
    """The last resort: as many words as fit, and "…". Code is cut only if little else is left."""
    limit -= 1 + sum(letter > "\uffff" for letter in text[:limit])
    spaces = (shielded(text).rfind(" ", 0, limit + 1) for shielded in (shield, shield_code))
    end = next((space for space in spaces if space > limit // 3), limit)
    return elided(text[:end])


def elided(beginning: str) -> str:
    """The beginning and "…", less a last word that only leads on to the next."""
    return _LEADS_ON.sub("", beginning).rstrip(LOOSE_ENDS) + "…"
