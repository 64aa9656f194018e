"""A doc as the matcher holds it. What only a close comparison needs is worked out on demand."""

import re
from functools import cached_property

from curator_tui.model.docs import Doc
from curator_tui.triage.matching.claims import Claim, claim_of
from curator_tui.triage.matching.profiles import Profile, without_noise
from curator_tui.triage.matching.words import terms

_READ = 2000  # characters of each part
_HEADING = re.compile(r"\n#[^\n]*")


class IndexedDoc:
    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.lead = f"{doc.title[:_READ]}\n{doc.summary[:_READ]}"
        body = _HEADING.sub("", "\n" + doc.body[:_READ])
        self.terms = tuple(terms(without_noise(" ".join((self.lead, *doc.keywords, body)))))

    @cached_property
    def lead_terms(self) -> frozenset[str]:
        return terms(without_noise(self.lead))

    @cached_property
    def profile(self) -> Profile:
        return Profile.of(self.lead_terms, self.terms)

    @property
    def claim(self) -> Claim:
        return claim_of(self.lead, self.doc.body)
