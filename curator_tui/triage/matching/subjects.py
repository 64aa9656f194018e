"""A doc or a note as matching holds it. What only a close comparison needs is made on demand."""

import re
from functools import cached_property, lru_cache

from curator_tui.model.docs import Doc, DocType
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.english.prose import READ_LIMIT, plain, sentence_spans
from curator_tui.triage.english.terms import terms
from curator_tui.triage.matching.claims import Claim, claim_of
from curator_tui.triage.matching.phrasing import unadorned
from curator_tui.triage.matching.profiles import Profile, without_noise
from curator_tui.triage.rules import rules_in
from curator_tui.triage.rules.sentences import Place

_READ = 2000  # characters of each part
_MOST_RULES = 8
_RIVAL_CHANCE = 0.15  # a note's second sentence may be its rule as well
_ASSERTING = (None, Role.RULE, Role.FIX, Role.LESSON, Role.SUMMARY, Role.REMARK)
_QUOTED_NOTE = "```text\n"
_HEADING = re.compile(r"\n#[^\n]*")


class Subject:
    """A text to compare: its `rule`, a `lead` that adds its title or a rival, and all of it."""

    def __init__(self, doc: Doc, rule: str, lead: str, text: str) -> None:
        self.doc = doc
        self.rule = rule
        self.lead = lead
        self.text = without_noise(text)
        self.terms = terms(self.text)

    @property
    def is_a_note(self) -> bool:
        """Whether it is a note or, like a promoted doc, quotes one. Notes tend to sound alike."""
        return isinstance(self, NoteSubject) or _QUOTED_NOTE in self.doc.body

    @classmethod
    def of_doc(cls, doc: Doc) -> "Subject":
        lead = f"{doc.title[:_READ]}\n{doc.summary[:_READ]}"
        body = _HEADING.sub("", "\n" + doc.body[:_READ])
        return cls(doc, lead.strip(), lead, " ".join((lead, *doc.keywords, body)))

    @cached_property
    def rules(self) -> list[str]:
        """The sentences in which it states its rule."""
        lines = filter(None, map(plain, self.lead.split("\n")))
        sentences = [line[a:b].strip() for line in lines for a, b in sentence_spans(line)]
        return list(map(unadorned, sentences[:_MOST_RULES]))

    @cached_property
    def lead_terms(self) -> frozenset[str]:
        return terms(without_noise(self.lead))

    @cached_property
    def profile(self) -> Profile:
        return Profile.of(self.lead_terms, self.terms)

    @cached_property
    def claim(self) -> Claim:
        return claim_of(tuple(self.rules))


class NoteSubject(Subject):
    """A note to compare, without the labels and metadata that its template gives every note."""

    def __init__(self, note: Note) -> None:
        rules = rules_in(note)
        sentences = rules[0].sentences if rules else []
        prose = [each for each in sentences if each.setting.role is not Role.METADATA]
        likely = [*rules[:1]] + [
            each
            for each in rules[1:2]
            if each.chance >= _RIVAL_CHANCE and each.sentence.setting.role in _ASSERTING
        ]
        titles = [
            each.text
            for each in sentences
            if each.place is Place.TITLE and not each.setting.warning
        ][:1]
        self.note = note
        rule = rules[0].statement.text if rules else ""
        self._said = [
            each.text
            for each in prose
            if each.setting.role in _ASSERTING and each.place is not Place.CODE
            if not each.setting.warning
        ]
        lead = "\n".join(dict.fromkeys([*(each.statement.core for each in likely), *titles]))
        doc = Doc(note.id, DocType.LESSON, rule, path=note.path, line=note.line)
        self.prose = "\n".join(each.text for each in prose)[:READ_LIMIT]
        super().__init__(doc, rule, lead, self.prose)

    @classmethod
    def of_text(cls, text: str) -> "NoteSubject":
        title, _, body = text[:READ_LIMIT].strip().partition("\n")
        return cls(Note(title, body))

    @cached_property
    def claim(self) -> Claim:
        return claim_of(tuple(self.rules[:1]), tuple(self.rules[1:]))

    @cached_property
    def whole_claim(self) -> Claim:
        """All that the note asserts, and not only its rule."""
        others = [*self.rules[1:], *(unadorned(e) for e in self._said if e not in self.lead)]
        return claim_of(tuple(self.rules[:1]), tuple(others))


@lru_cache(maxsize=4096)
def subject_of(note: Note) -> NoteSubject:
    return NoteSubject(note)
