"""What each filter makes of a note, judged alone. `assess` decides whether a fail stands."""

from curator_tui.model.docs import DocType
from curator_tui.model.judgement import Filter, Grade, ProjectFacts, Verdict
from curator_tui.text.labels import Role
from curator_tui.text.visible import shortened
from curator_tui.triage.english.negation import BAN
from curator_tui.triage.english.tokens import ARROW, COMMA, ITEM, NAME, NUMBER, PATH
from curator_tui.triage.english.vocabulary import word_set
from curator_tui.triage.filters.features import DIRECTING
from curator_tui.triage.filters.guesses import is_guess
from curator_tui.triage.filters.scanned_note import ScannedNote, quoted
from curator_tui.triage.mentions import as_project_path

_LONGEST_NAME = 100
_STATUS = ("checks", "progress", "done", "activity")
_GROUNDS = {
    ("reason",): "gives a reason",
    ("incident",): "tells what happened",
    ("consequence",): "says what happens",
    ("measure",): "gives a figure",
    ("limit", "surprise", "intent"): "implies a reason",
}
_NO_RULE = Verdict(Grade.FAIL, "does not say what to do or avoid")
# All that "We always write the code in Python" says besides the name.
_STACK_FILLER = word_set(
    """a all always an and app application are as backend be built code codebase every everything
    everywhere file files for framework frontend in is it language must new of on our please prefer
    project repo repository should stick test testing tests the this to use used uses using we with
    write written"""
)


def judge(
    note: ScannedNote, facts: ProjectFacts, doc_type: DocType | None
) -> dict[Filter, Verdict]:
    return {
        Filter.SPECIFICITY: _specificity(note, facts),
        Filter.DURABILITY: _durability(note),
        Filter.NON_OBVIOUSNESS: _non_obviousness(note, facts),
        Filter.EVIDENCE: _evidence(note),
        Filter.ACTIONABILITY: _actionability(note, doc_type),
    }


def likeliest_fault(note: ScannedNote) -> dict[Filter, Verdict]:
    """Why a note that scores as junk is so, where no filter has found a plain fault."""
    if note.count(*_STATUS):
        return {Filter.DURABILITY: _as_status(note)}
    if note.gives_rule:
        return {Filter.NON_OBVIOUSNESS: Verdict(Grade.FAIL, "reads as routine advice")}
    return {Filter.ACTIONABILITY: _NO_RULE}


def restated_stack(note: ScannedNote, facts: ProjectFacts) -> str:
    """The project's own language or framework, if the note says nothing but to use it."""
    subjects = [
        text.strip("`")
        for term, text in zip(note.terms, note.written, strict=True)
        if term in (NAME, PATH, NUMBER) or (term[0].isalpha() and term not in _STACK_FILLER)
    ]
    return subjects[0] if subjects and all(s.lower() in facts.stack for s in subjects) else ""


def is_pure_preference(note: ScannedNote) -> bool:
    """Whether taste has the last word: no order or reason follows it, and no fact backs it."""
    if "taste" not in note.cues or note.count("consequence", "incident", "measure"):
        return False
    firm = (
        cue for each in ("reason", "prohibition", "obligation") for cue in note.cues.get(each, ())
    )
    return note.is_terse and all(cue.start <= note.cues["taste"][-1].start for cue in firm)


def is_terse_rule(note: ScannedNote) -> bool:
    """Whether it is a short order or choice, and no platitude. Terse is not junk."""
    is_stock = note.count("hygiene", "vague", "musing") or not (
        note.uncommon or note.has_names or note.opens_with("prohibition")
    )
    directs = note.count("prohibition") or note.gives_rule
    is_a_remedy = note.note.table_header and any(
        each.sentence.setting.role in (Role.RULE, Role.FIX) for each in note.rules
    )
    is_reasoned = note.count("alternative", "intent") and note.count("reason")
    lead = note.note.title or note.note.text
    chooses = is_reasoned or note.opens_with("alternative") or ", not " in lead
    is_a_rule = is_a_remedy or ((directs or chooses) and not note.count("checks", "done"))
    return note.is_terse and bool(is_a_rule) and not is_stock


def suits_its_type(note: ScannedNote, doc_type: DocType | None) -> bool:
    """Whether it is a flow with its steps, or a rejection with its idea: neither needs more."""
    if doc_type is DocType.FLOW:
        return sum(note.counts[sign] for sign in (ITEM, ARROW, COMMA)) >= 2
    return doc_type is DocType.REJECTED and bool(note.uncommon or note.has_names)


def _specificity(note: ScannedNote, facts: ProjectFacts) -> Verdict:
    paths = note.written_as(PATH)
    for path in filter(None, map(as_project_path, paths[:3])):
        if facts.has_path(path.removesuffix("/**")):
            return Verdict(Grade.PASS, f"names {shortened(path, _LONGEST_NAME)}, which exists")
    if names := [name for name in note.written_as(NAME) + paths if len(name) > 2]:
        return Verdict(Grade.PASS, f"names {shortened(names[0], _LONGEST_NAME)}")
    if measure := note.quote("measure"):
        return Verdict(Grade.PASS, f"gives a figure: {measure}")
    if len(note.uncommon) < 4 and (vague := note.quote("vague")):
        return Verdict(Grade.FAIL, f"too vague: {vague}")
    if len(note.words) < 4:
        return Verdict(Grade.FAIL, "too short to name a behaviour or a limit")
    if constraint := note.quote("prohibition", "obligation"):
        return Verdict(Grade.PASS, f"sets a limit: {constraint}")
    if behaviour := note.quote("order", "consequence", "condition"):
        return Verdict(Grade.PASS, f"names a behaviour: {behaviour}")
    return Verdict(Grade.UNSURE, "names no symbol, file, figure or limit")


def _durability(note: ScannedNote) -> Verdict:
    if deadline := note.quote("deadline"):
        return Verdict(Grade.UNSURE, f"holds only for a time: {deadline}")
    status = note.count(*_STATUS)
    lasting = note.count("prohibition", "obligation", "reason", "consequence")
    if any(map(note.opens_with, _STATUS)) or status > lasting:
        return _as_status(note)
    if rule := note.quote("prohibition", "obligation", "intent"):
        return Verdict(Grade.PASS, f"a standing rule: {quoted(note.order) if note.order else rule}")
    return Verdict(Grade.PASS, "does not read as a status report")


def _as_status(note: ScannedNote) -> Verdict:
    return Verdict(Grade.FAIL, f"reads as status: {note.quote(*_STATUS)}")


def _non_obviousness(note: ScannedNote, facts: ProjectFacts) -> Verdict:
    if tool := restated_stack(note, facts):
        return Verdict(Grade.FAIL, f"the project already uses {shortened(tool, _LONGEST_NAME)}")
    if note.count("hygiene") > note.count("surprise", "intent", "consequence"):
        return Verdict(Grade.FAIL, f"common practice: {note.quote('hygiene')}")
    if choice := note.quote("intent"):
        return Verdict(Grade.PASS, f"a deliberate choice: {choice}")
    if catch := note.quote("surprise", "limit"):
        return Verdict(Grade.PASS, f"notes a catch: {catch}")
    if contrast := note.quote("alternative"):
        return Verdict(Grade.PASS, f"draws a line: {contrast}")
    if len(note.uncommon) + note.counts[NAME] + note.counts[PATH] >= 4:
        return Verdict(Grade.PASS, "no stock advice; its terms are the project's own")
    return Verdict(Grade.UNSURE, "nothing shows that it departs from the usual")


def _evidence(note: ScannedNote) -> Verdict:
    if is_pure_preference(note):
        return Verdict(Grade.FAIL, f"only a preference: {note.quote('taste')}")
    if (guess := note.quote("guess")) and is_guess(note.note):
        return Verdict(Grade.UNSURE, f"only a guess: {guess}")
    for families, lead in _GROUNDS.items():
        if grounds := note.quote(*families):
            return Verdict(Grade.PASS, f"{lead}: {grounds}")
    if note.note.hints.text_is_reason:
        return Verdict(Grade.PASS, "was staged with its reason")
    return Verdict(Grade.UNSURE, "no reason, incident or measurement found")


def _actionability(note: ScannedNote, doc_type: DocType | None) -> Verdict:
    if suits_its_type(note, doc_type):
        is_flow = doc_type is DocType.FLOW
        return Verdict(Grade.PASS, "lists the steps" if is_flow else "names an idea to turn down")
    orders = note.count(*DIRECTING)
    if note.count("musing") > orders:
        return Verdict(Grade.FAIL, f"only muses: {note.quote('musing')}")
    if note.count("description") > 2 * orders and not note.count("consequence", "limit"):
        return Verdict(Grade.FAIL, f"only describes: {note.quote('description')}")
    if orders and note.order:
        what = "avoid" if BAN.match(note.order) else "do"
        return Verdict(Grade.PASS, f"says what to {what}: {quoted(note.order)}")
    only_obliges = note.rule_has("obligation") and not note.rule_has("prohibition")
    if not only_obliges and (ban := note.quote("prohibition")):
        return Verdict(Grade.PASS, f"says what to avoid: {ban}")
    if order := note.quote("obligation", "order") or note.quote("alternative"):
        return Verdict(Grade.PASS, f"says what to do: {order}")
    if doc_type is DocType.CONCEPT and (invariant := note.quote("universal", "condition")):
        return Verdict(Grade.PASS, f"states what holds: {invariant}")
    if trap := note.quote("surprise", "limit", "consequence"):
        return Verdict(Grade.UNSURE, f"only warns: {trap}")
    return _NO_RULE
