"""English word classes."""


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

# Words that are nearly always verbs.
VERBS = word_set(
    """accept activate add adjust adopt affect align allow alter annotate appear append apply ask
    assemble assert assign assume attach avoid await become begin behave belong bind bring bypass
    calculate cancel carry catch cause centralize choose clamp classify coerce collapse combine come
    communicate compare compile comply compress compute concatenate configure confirm conflate
    connect consider consolidate consume contain continue convert create decide declare decode
    decouple dedupe deduplicate defer define degrade delegate delete deliver depend derive describe
    deserialize destroy detect determine differ differentiate disable disappear discard distinguish
    downgrade drop duplicate eliminate embed emit enable encode encrypt enforce ensure enumerate
    escalate escape evaluate exceed exclude execute exist expand expect expire explain expose extend
    extract fail fall favour fetch find flatten follow forbid force forget generate get give go grep
    guarantee happen hardcode hide hoist identify ignore implement improve include increase indicate
    infer inherit initialise initialize inject insert inspect install instantiate instruct introduce
    invalidate invent investigate invoke isolate iterate keep know lead leave let live look loosen
    lose maintain make mean memoize migrate minimize modify move mutate need normalise normalize
    notify occur offer omit optimize overwrite parse perform persist pick precompute prefer prepend
    preserve prevent prioritize produce prohibit propagate propose protect prove provide publish put
    raise reach rebase rebuild receive recheck recompute reconcile recreate redact reduce refer
    refuse regard regenerate register reintroduce reject rely remain remember remove rename render
    reorder repeat replace reproduce require rerun reserve resolve respect restore restrict
    restructure retain rethrow retrieve return reuse revert rewrite rotate sanitize save say see
    seem send serialize serve share simplify skip specify spend standardize stay stop strip submit
    subscribe succeed suggest summarize suppress swallow synchronize synthesize take tell terminate
    think throw tighten toggle transform translate treat truncate try turn understand uninstall
    unroll unset unsubscribe unwrap upsert use validate verify wait want weaken widen win wrap
    write"""
)
# Words that are verbs or nouns, by their place in the sentence.
NOUN_VERBS = word_set(
    """access address audit await back batch benchmark block book bootstrap bound branch break
    budget build bump bundle cache call cap capture cast change check clean clear clone close commit
    configure copy correct cost count cover crash cut deadlock debounce default deploy design diff
    dispatch display document double download drain draw dump edit end exercise exit export favor
    feed fill filter finish fire fix flag flush focus fold fork format freeze gate gather grant
    group guard hand handle hang harden hash hit hold import index inline install isolate join key
    label lack land launch leak limit link lint list load lock log map mark mask match measure merge
    mirror miss mock model mount name nest note open order output override own paginate pair pass
    patch pause pin pipe place plan point poll post prefix print probe process prune pull purge push
    query queue quote raise rate read reason rebuild record redirect refactor reference refresh
    release reload replay report request reset restart result retry review roll round route run
    sample scan schedule scope scroll search seed select separate set ship show sign silence sleep
    snapshot sort spawn split squash stage stamp start stash state step store stream stub support
    surface swap sweep switch sync tag target tear test throttle time touch trace track trigger trim
    trust type update upgrade upload walk warn watch wire work yield"""
)
IRREGULAR_PAST = word_set(
    """became began broke brought built came caught chose fell forgot found froze gave got held hid
    hung kept knew led left lost made meant paid ran said saw seen sent spent threw told took
    went wrote"""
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
