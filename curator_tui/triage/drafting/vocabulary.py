"""The English that drafting knows. Text in other languages is shaped by punctuation alone."""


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
NEGATIONS = word_set("not no never cannot nothing none neither nor without avoid")
CONDITIONS = word_set(
    "if when whenever unless until only except before after while without provided once where"
)
FUNCTION_WORDS = (
    DETERMINERS | PREPOSITIONS | CONJUNCTIONS | SUBORDINATORS | AUXILIARIES | PRONOUNS | ADVERBS
) | word_set("be been being very too more most less rather instead here again apart out up down")

# Words that are nearly always verbs.
VERBS = word_set(
    """accept add adjust adopt affect allow annotate appear append apply ask assert assign assume
    attach avoid become begin behave belong bind bring bypass calculate carry catch cause centralize
    choose clamp collapse combine come compare compile compute configure confirm connect consider
    consolidate consume contain continue convert create declare decode deduplicate defer define
    delegate delete depend derive describe destroy detect determine differ disable disappear discard
    drop duplicate eliminate embed emit enable encode encrypt enforce ensure escape evaluate exceed
    exclude execute exist expect expire expose extend extract fail fall fetch find flatten follow
    forbid force forget generate get give grep guarantee happen hardcode hide hoist identify ignore
    implement improve include increase indicate inherit initialize inject insert inspect install
    instantiate introduce invalidate invoke isolate iterate keep know lead leave let live look lose
    maintain make mean memoize migrate minimize modify move need normalise normalize occur offer
    omit optimize overwrite parse perform persist pick precompute prefer prepend preserve prevent
    produce prohibit propagate protect prove provide publish put raise reach rebuild receive
    recreate reduce refuse regenerate register reject rely remain remember remove rename render
    repeat replace require rerun reserve resolve respect restore restrict retain retrieve return
    reuse rewrite sanitize save say seem send serialize serve share simplify skip specify spend stay
    stop strip succeed suppress swallow take tell think throw treat truncate try turn understand
    unroll use validate verify wait want win wrap write"""
)
# Words that are verbs or nouns, by their place in the sentence.
NOUN_VERBS = word_set(
    """access address audit await back batch block book break build bump bundle cache call cap
    capture cast change check clean clear clone close commit copy cost count cover crash cut
    deadlock debounce default deploy design diff dispatch display document double download edit
    end exit export favor feed filter finish fire fix flag flush focus fold format freeze gate
    grant group guard handle hang hash hit hold import index inline install join lack land
    launch leak limit link list load lock log map mark mask match measure merge mirror miss mock
    mount name open order output override own paginate pair pass patch pin place plan point poll
    post print probe process pull push query queue quote read record redirect refactor reference
    refresh release reload replay report request reset restart result retry review round roll
    route run scan scope search seed select separate set ship show sign sort spawn split start
    store stream stub support surface swap sweep switch sync tag target test time touch trace
    track trigger trim trust update upgrade upload walk warn watch wire work yield"""
)
IRREGULAR_PAST = word_set(
    """became began broke brought built came caught chose fell forgot found froze gave got held hid
    hung kept knew led left lost made meant paid put ran said saw sent spent threw told took went
    wrote"""
)

# Nouns and adjectives that turn up in notes on any subject.
EVERYDAY_WORDS = word_set(
    """account action agent api app application approach argument array auth backend bad better big
    body branch browser bug button case class client code column command comment component config
    configuration content context core current custom dashboard data database date day dependency
    different directory doc docs empty endpoint entry environment error event existing extra fast
    feature field file flow folder form frontend full function global good handler header helper
    high html http id idea init input instance interface issue item job json key large layer level
    library line local logging logic long loop low main manual many memory message method mode model
    module multiple new note null number object old operation option other output own package page
    parameter path pattern payment performance port problem production project property proposal
    public real resource response rest row rule same schema script security server service session
    setting shared simple single size slow small source staging state status step storage string
    style system table task testing text thing time token tool two type url user value variable
    version view way whole work worker"""
)

MISHAP_WORDS = word_set(
    """break breaks broke broken bug bugs cause caused causes causing corrupt corrupts crash crashed
    crashes deadlock deadlocked fail failed fails flaky gotcha hang hangs leak leaked leaks mistake
    otherwise pitfall regression silently throws trap workaround wrong"""
)

# A note cites these as places where things are written down, seldom as what it governs.
MEMORY_FILES = (".devt/", ".shaktra/", "CLAUDE.md", "AGENTS.md")
