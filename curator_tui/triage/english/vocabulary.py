"""English word classes."""

from curator_tui.triage.english import lexicon


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = word_set(
    """a an the this that these those its their our your my his her each every any all some both no
    another either neither such"""
)
PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below beside between
    by during except for from in inside into like of off on onto outside over per than through to
    toward towards under until upon versus via vs with within without"""
)
CONJUNCTIONS = word_set("and or but nor so then yet plus")
SUBORDINATORS = word_set(
    """if when whenever while unless until once because since although though where wherever whether
    which who whose that what how why"""
)
AUXILIARIES = word_set(
    """is are was were has have had does did do must should shall can cannot could may might will
    would isn't aren't wasn't weren't hasn't haven't doesn't didn't don't mustn't shouldn't can't
    couldn't won't wouldn't it's that's there's they're"""
)
PRONOUNS = word_set(
    "i we you he she it they them us one there nothing everything anything nobody everyone anyone"
)
ADVERBS = word_set("always never only just also still now already often first even not ever simply")
FUNCTION_WORDS = (
    DETERMINERS | PREPOSITIONS | CONJUNCTIONS | SUBORDINATORS | AUXILIARIES | PRONOUNS | ADVERBS
) | word_set("be been being very too more most less rather instead here again apart out up down")

VERBS = lexicon.words("verbs")
NOUN_VERBS = lexicon.words("noun_verbs")
EVERYDAY_WORDS = lexicon.words("everyday")
# Of those that are participles too, only the ones that seldom open a fact, as "Sold items" does.
IRREGULAR_PAST = frozenset(row[1] for row in lexicon.rows("irregular") if row[2:]) | word_set(
    """became brought built came caught found got held hung kept led left made meant paid ran said
    seen sent spent told went"""
)

MISHAP_WORDS = word_set(
    """break breaks broke broken bug bugs cause caused causes causing corrupt corrupts crash crashed
    crashes deadlock deadlocked fail failed fails flaky gotcha hang hangs leak leaked leaks mistake
    otherwise pitfall regression silently throws trap workaround wrong"""
)
