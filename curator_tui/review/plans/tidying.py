"""The Plan for each answer on a line that an agent loads. Every other byte of its file stays."""

from collections.abc import Sequence
from dataclasses import replace

from curator_tui.errors import CurateError
from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.model.judgement import Concern
from curator_tui.model.notes import Note, State
from curator_tui.model.plan import Change, Plan
from curator_tui.model.records import Action, Record
from curator_tui.review.approvals import doc_in
from curator_tui.review.commit.privacy import withheld
from curator_tui.review.commit.records import quote_of
from curator_tui.review.memory import Memory
from curator_tui.review.plans.decisions import gitignore_changes, new_doc
from curator_tui.review.plans.publishing import publish
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.forms import text_error
from curator_tui.review.queue.run import Run
from curator_tui.review.reports.costs import costs
from curator_tui.review.reports.reach import holders
from curator_tui.review.upkeep.line_context import LineContext
from curator_tui.review.upkeep.settled_notes import is_memory_index
from curator_tui.stores.agent_context import AgentContext
from curator_tui.stores.editing import edit_file
from curator_tui.stores.instructions import read_instructions
from curator_tui.stores.new_docs import public_path
from curator_tui.stores.rules import IMPORTED, imported_by
from curator_tui.text.decoding import decode
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line
from curator_tui.triage.filters import assess_note
from curator_tui.triage.matching.lines import (
    MARKER,
    conditions_of,
    may_be_a_step,
    quoted,
    sentences_in,
    words_in,
)


def remove(memory: Memory, line: Doc, concerns: Sequence[Concern]) -> Plan:
    change, place = _removal(memory, line), _place(line)
    record = _record(Action.TIDIED, f"{place} removed", line, concerns)
    docs = (each.other for each in concerns if each.other and each.other.home is Home.LOCAL)
    record = replace(record, gave_way_to=next((doc.path for doc in docs), ""))
    own = range(line.line, line.last_line + 1)
    others = [each.title for each in _rules_in(line, change.before) if each.line not in own]
    if others != [each.title for each in _rules_in(line, change.after)]:
        raise CurateError(
            "without it, the lines around it would read differently; reword it with e"
        )
    # It goes because another line says it, so that one has to be there still.
    stay = (each.other for each in concerns if each.other and each.other.source)
    guards = tuple(_replaced(memory, other, other.source) for other in stay)
    said = () if is_memory_index(line) else tuple(costs(memory.project, [change], in_tidy=True))
    is_redundant = any(each.is_redundant for each in concerns)
    if (count := sentences_in(line)) > 1 and not (is_redundant or line.is_a_multi_line_note):
        said = (f"Its {count} sentences all go. To keep some, press Esc and then e.", *said)
    if may_be_a_step(line):
        said = ("The other items of its list keep their numbers.", *said)
    changes, said = (change, *gitignore_changes(memory)), (*may_return(memory, line), *said)
    return Plan(f"Remove {place}?", f"{place} removed.", record, changes, said, guards)


def reword(memory: Memory, line: Doc, concerns: Sequence[Concern], text: str) -> Plan:
    if one_line(text) in ("", words_in(line)):
        raise CurateError("nothing was changed; to remove the line, press Esc and then x")
    marker = MARKER.findall(line.source)[0]
    change, place = _replaced(memory, line, marker + one_line(text)), _place(line)
    edits = {"line": (mask(words_in(line)), mask(one_line(text)))}
    record = _record(Action.TIDIED, f"{place} edited", line, concerns, edits)
    changes = (change, *gitignore_changes(memory))
    return Plan(f"Change {place}?", f"{place} edited.", record, changes, may_return(memory, line))


def keep(line: Doc, concerns: Sequence[Concern]) -> Plan:
    record = _record(Action.CONFIRMED, f"{_place(line)} kept", line, concerns)
    meaning = "No file changes. Your answer is remembered until the line is reworded."
    return Plan(f"Keep {_place(line)}?", f"{_place(line)} kept.", record, (), (meaning,))


def into_doc(run: Run, line: Doc, concerns: Sequence[Concern]) -> Plan:
    """Plan a doc from the line. The line goes if publishing reaches all who load it now."""
    memory, note = run.memory, _note(line)
    card = Card(run, Candidate((note,), State.QUEUED, "", assess_note(note, memory.facts)))
    if line.is_personal or run.recorder.privacy.is_private(line.path):
        raise CurateError(f"{line.path} is yours alone; `curate add` stages a rule for the team")
    before = AgentContext(run.project)
    loads = [(a, file) for a in before.agents for file in before.files_of(a)]
    readers = {agent: file.is_always for agent, file in loads if file.label == line.path}
    if readers and not (line.affects_paths or any(readers.values())):
        raise CurateError(
            f"{line.path} is loaded only at times, and a doc without a scope always is;"
            " `curate add` stages the rule, so that you can give it one"
        )
    if error := text_error("summary", note.text):
        raise CurateError(f"as a summary this line is {error}; shorten it with e first")
    summary, scope = mask(note.text), line.affects_paths
    binding = (doc for doc in memory.local_docs if doc.is_binding and doc.affects_paths == scope)
    if same := next((doc for doc in binding if doc.summary == summary), None):
        raise CurateError(f"{same.id} says this already; `curate publish` gives it to agents")
    is_a_ban = card.draft.is_tombstone
    draft = card.drafted_as(DocType.DECISION) if is_a_ban else card.draft
    draft = replace(draft, summary=summary, affects_paths=scope)
    plan = new_doc(card, draft, "active", None)
    plan = replace(plan, record=replace(plan.record, concerns=_keys(concerns)))
    doc = doc_in(plan.changes[0].after, plan.record.docs[0].path)
    targets, removal = memory.history.targets, _removal(memory, line)
    published = publish(memory, targets, new_docs=[doc], earlier=[removal])
    changes = tuple({each.path: each for each in (removal, *published.changes)}.values())
    after = AgentContext(run.project, changes)
    context = LineContext(memory)
    unsaid = [each for each in context.captions(line) if each not in note.text]
    widened = [
        f"The doc does not say {quoted(each)}, which the line stands under." for each in unsaid[-1:]
    ]
    if not all(doc.id in holders(after, a) and not after.is_cut_off(a) for a in readers):
        said = f"{_place(line)} stays until {doc.id} is published; tidy offers it then."
        return replace(plan, consequences=(*widened, said))
    said = f"Its published line takes the place of {_place(line)}."
    said += f" But {tie}." if (tie := context.why_needed(line)) else ""
    consequences = (*widened, said, *published.consequences)
    return replace(plan, changes=(*plan.changes, *changes), consequences=consequences)


def may_return(memory: Memory, line: Doc) -> tuple[str, ...]:
    mark = LineContext(memory).block_around(line)
    return (f"It is under {quoted(mark)}: that tool may put it back.",) if mark else ()


def _removal(memory: Memory, line: Doc) -> Change:
    if imported := imported_by(line, memory.project.root):
        raise CurateError(f"agents load {imported.name} through this line; reword it with e")
    return _replaced(memory, line, "")


def _replaced(memory: Memory, line: Doc, new: str) -> Change:
    def edit(text: str) -> str:
        lines = text.split("\n")
        start, end = line.line - 1, line.last_line
        if decode("\n".join(lines[start:end]).encode()).clean != line.source:
            raise CurateError(f"{line.path} has changed since it was read; open tidy again")
        stood_apart = start and not lines[start - 1].strip() and not "".join(lines[end : end + 1])
        if stood_apart and not new:  # or two empty lines would be left in a row
            start -= 1
        return "\n".join([*lines[:start], *([new] if new else []), *lines[end:]])

    return edit_file(memory.project, memory.project.root / line.path, edit)


def _rules_in(line: Doc, data: bytes | None) -> list[Doc]:
    return read_instructions(line.path, decode(data or b"").clean, IMPORTED)


def _record(
    action: Action,
    reason: str,
    line: Doc,
    concerns: Sequence[Concern],
    edits: dict[str, tuple[str, str]] | None = None,
) -> Record:
    quotes = (quote_of(_note(line), action, evidence=True),)
    record = Record(action, reason, quotes=quotes, edits=edits or {}, concerns=_keys(concerns))
    return withheld(record) if line.is_personal else record


def _note(line: Doc) -> Note:
    return Note("", ": ".join((*conditions_of(line), line.title)), line.path, line.line)


def _keys(concerns: Sequence[Concern]) -> tuple[str, ...]:
    return tuple(concern.key for concern in concerns)


def _place(line: Doc) -> str:
    return f"{public_path(line.path)}:{line.line}"
