"""Which of a note's sentences is its rule."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp, log1p

from curator_tui.text.labels import Role
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.vocabulary import FUNCTION_WORDS
from curator_tui.triage.rules.options import Traits, merit, share, subjects
from curator_tui.triage.rules.sentences import Place, Sentence
from curator_tui.triage.rules.stating import is_a_name

_NO_RULES = (Role.METADATA, Role.ALTERNATIVE)
_ONLY_A_HINT = 0.1  # "See x.md", or "How to apply" below an order; too rare to be fitted


def ranked(sentences: Sequence[Sentence], weights: Mapping[str, float]) -> dict[Sentence, float]:
    """The sentences that could be the rule, the likeliest first. Their chances add up to 1."""
    scores = {sentence: exp(merit(traits, weights)) for sentence, traits in traits_of(sentences)}
    hints = [each for each in scores if each.text.startswith("See ") and is_a_name(each.text)]
    applying = [each for each in scores if each.setting.label.lower() == "how to apply"]
    if applying and _opens_with_an_order(sentences):
        hints += applying
    scores |= {each: scores[each] * _ONLY_A_HINT for each in hints}
    total = sum(scores.values())
    return {each: scores[each] / total for each in sorted(scores, key=lambda s: -scores[s])}


def traits_of(sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, Traits]]:
    prose = [s for s in sentences if s.place is not Place.CODE and s.setting.role not in _NO_RULES]
    body = [s for s in prose if s.place not in (Place.TITLE, Place.DESCRIPTION)]
    about = {each: subjects(each.text) for each in prose}
    titled = frozenset().union(*(about[each] for each in prose if each not in body))
    uses = Counter(word for each in prose for word in about[each])
    seen: Counter[object] = Counter()
    for each in prose:
        own, is_rule = about[each], grammar.gives_rule(each.text)
        traits = _structure(each, seen) | _wording(each.text)
        if each in body:
            traits["share of the title"] = share(titled, own)
            traits["last field"] = each.field == body[-1].field > body[0].field
            traits["earlier rules"] = is_rule * log1p(seen["rule"])
            seen.update(["body", each.setting.role, ("field", each.field)])
            seen["rule"] += is_rule
        else:
            traits[f"{each.place} gives a rule"] = is_rule
            traits[f"{each.place} is a statement"] = grammar.is_statement(each.text)
            traits[f"{each.place}, later sentence"] = seen[each.place] > 0
            seen[each.place] += 1
        traits["shared words"] = log1p(sum(uses[word] > 1 for word in own))
        yield each, traits


def _opens_with_an_order(sentences: Sequence[Sentence]) -> bool:
    first = next((s for s in sentences if s.place not in (Place.TITLE, Place.DESCRIPTION)), None)
    if not first or first.setting.role or first.text.endswith(":"):
        return False
    return grammar.is_plain_order(first.text)


def _structure(sentence: Sentence, seen: Counter[object]) -> Traits:
    role, label = sentence.setting.role or "no label", grammar.words(sentence.setting.label)
    traits: Traits = {
        f"in a {sentence.place}": 1,
        "bold": sentence.is_bold,
        "dated": sentence.is_dated and sentence.place is not Place.TITLE,
        "under a warning": bool(sentence.setting.warning),
    }
    if sentence.place in (Place.TITLE, Place.DESCRIPTION):
        return traits
    return traits | {
        f"under {role}": 1,
        f"labelled {label[-1] if label else ''}": 1,
        f"first under {role}": not seen[sentence.setting.role],
        "opens its field": not seen["field", sentence.field],
        "depth in the note": log1p(seen["body"]),
    }


def _wording(text: str) -> Traits:
    words = grammar.words(text)
    main = grammar.words(grammar.main_clause(text))
    traits: Traits = {
        "order": grammar.is_order(text),
        "gives a rule": grammar.gives_rule(text),
        "statement": grammar.is_statement(text),
        "story": grammar.is_story(text),
        "negated": is_negated(text),
        "leans back": grammar.refers_back(text),
        "leads in": text.endswith(":"),
        "question": text.endswith("?"),
        "has code": "`" in text,
        "very short": len(text) < 25,
    }
    traits |= {f"opens with {word}": 1 for word in main[:1] if word.isalpha()}
    return traits | {f"has {word}": 0.5 for word in words if word in FUNCTION_WORDS}
