"""Reads a note as prose: its blocks, labelled parts, sentences and clauses.

Every function looks at the first `READ_LIMIT` characters only, so its cost is bounded.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

READ_LIMIT = 8000

Role = Literal[
    "finding", "rule", "reason", "problem", "evidence", "context",
    "consequence", "alternative", "revisit", "metadata",
]  # fmt: skip

_LABELS: dict[Role, str] = {
    "finding": "learning, learnings, learned, lesson, lessons, lesson learned, insight, summary, "
    "learnings for future iterations, takeaway, finding, discovery, gotcha, gotchas, note, "
    "important, critical, warning, caution, caveat, tip, pitfall, limitation, details, pattern, "
    "observation, description, definition, overview, title, tl;dr, proposal, what, steps",
    "rule": "decision, rule, action, suggested action, how to apply, apply, do instead, instead, "
    "prevention, prevention rule, fix, fix pattern, solution, resolution, workaround, remedy, "
    "guidance, recommendation, correction, correct approach, mitigation, next time, convention",
    "reason": "why, reason, reasoning, rationale, justification, cause, root cause, "
    "why it matters, validated reasoning, recorded reasoning",
    "problem": "vulnerability, problem, issue, mistake, error, bug, symptom, symptoms, failure, "
    "failure mode, what happened, what went wrong, anti-pattern",
    "evidence": "evidence, incident, example, proof, measured, verified, result",
    "context": "context, trigger, when, background, situation, applies to, applies when, "
    "watch for, detection signal",
    "consequence": "consequence, consequences, impact, trade-off, trade-offs, tradeoff",
    "alternative": "alternative, alternatives, alternatives considered, rejected alternatives",
    "revisit": "reconsider, reconsider if, revisit, revisit when, reconsideration triggers",
    "metadata": "metadata, tags, date, logged, priority, status, area, source, related files, "
    "files, artifacts, see also, category, severity, confidence, domain, author, pattern-key, "
    "recurrence-count, first-seen, last-seen, reproducible, affects paths, affects symbols",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split(", ")}

_QUALIFIABLE = (" fix", " lesson", " learning", " insight", " takeaway")

_CODE = re.compile(r"``[^\n]{1,400}?``|`[^`\n]{1,400}`")
_QUOTED = re.compile(r'"[^"\n]{1,300}"|“[^“”\n]{1,300}”|\'(?<!\w.)[^\'\n]{1,80}\'(?!\w)')
_BRACKET = re.compile(r"[()\[\]{}（）「」]")
_OPENING_MARK = re.compile(r"[\"“'(\[{（「]")
_OPENERS = dict(zip(")]}）」", "([{（「", strict=True))
_LINE_MARK = re.compile(r"(?:> ?)*+(?:(#{1,6}|[-*+•]|\d{1,3}[.)]) +(?:\[[ xX]\] )?)?")
_EMPHASIS = re.compile(r"\*\*(?:(?<![/*\d]..)(?![/*]|kw)|(?<=\d..)(?!\d)|(?<=/..)(?=[:,]))")
_ITALIC = re.compile(r"([*_])(?<![^\s(].)(?=[^\W_])([^*_\n]{1,200})(?<=\S)\1(?![^\s.,;:!?)])")
_LINK = re.compile(r"\[(?<!\w.)([^\[\]\n]{1,200})\]\([^()\s]{1,400}\)")
_LABEL = re.compile(r"[^\w`]{0,4}([A-Za-z][A-Za-z ;_-]{1,34}+) ?(?:\([^()]{1,30}\))?(?::(?: |$)|$)")
_SENTENCE_END = re.compile(r"[.!?。！？](?:(?<=[。！？])[。！？]* *|(?<![.\s].)[\"”)]? +)")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|cf|approx|incl|esp|resp|z\.b|bzw)$", re.I)
# Every branch opens with a fixed character, which lets a search skip all the others.
_CLAUSE_END = re.compile(
    r"; |: |；|— ?| (?:— ?|– |--? |(?=because |so that ))"
    r"|, (?=(?:because|so|but|which|since|otherwise) )"
)


class Block(NamedTuple):
    """A paragraph, list item, heading or table row on one line, or a code fence as it stands."""

    kind: Literal["paragraph", "bullet", "step", "heading", "row", "code"]
    text: str


class Part(NamedTuple):
    """What stands under one label. Before the first label, `label` is "" and `role` is None."""

    label: str
    role: Role | None
    blocks: list[Block]

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)


@lru_cache(maxsize=256)  # callers ask about the same few sentences many times
def shield(text: str) -> str:
    """The text with the inside of code spans, quotes and brackets turned to X, at equal length.

    A position found in the result is one at which the text can be cut without splitting any.
    """
    text = shield_code(text)
    if not _OPENING_MARK.search(text):
        return text
    text = _QUOTED.sub(_blank, text)
    opened: list[re.Match[str]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] not in _OPENERS:
            opened.append(bracket)
        elif opened and opened[-1][0] == _OPENERS[bracket[0]]:
            start, end = opened.pop().end(), bracket.start()
            text = text[:start] + "X" * (end - start) + text[end:]
    return text


def shield_code(text: str) -> str:
    """As `shield`, for code spans alone."""
    text = text[:READ_LIMIT]
    return _CODE.sub(_blank, text) if "`" in text else text


def _blank(match: re.Match[str]) -> str:
    return match[0][0] + "X" * (len(match[0]) - 2) + match[0][-1]


def plain(text: str) -> str:
    """One line without list, heading, emphasis or link marks. Code spans keep their backticks."""
    text = " ".join(_split_mark(line)[1] for line in text[:READ_LIMIT].splitlines())
    if "**" in text:
        text = _without_marks(text, _EMPHASIS)
    if "*" in text or "_" in text:
        text = _without_marks(text, _ITALIC, kept_group=2)
    if "](" in text:
        text = _without_marks(text, _LINK, kept_group=1)
    return " ".join(text.split())


def _without_marks(text: str, pattern: re.Pattern[str], kept_group: int | None = None) -> str:
    for match in reversed(list(pattern.finditer(shield_code(text)))):
        kept = text[slice(*match.span(kept_group))] if kept_group else ""
        text = text[: match.start()] + kept + text[match.end() :]
    return text


def sentences(text: str) -> list[str]:
    """The sentences of a text, in plain form. Code fences are left out."""
    return [
        sentence
        for block in blocks(text)
        if block.kind != "code"
        for sentence in split_sentences(plain(block.text))
    ]


def split_sentences(line: str) -> list[str]:
    """The sentences of one line that is plain already."""
    line = line[:READ_LIMIT]
    found, start = [], 0
    for end in _SENTENCE_END.finditer(shield(line)):
        before = line[max(start, end.start() - 8) : end.start()]
        runs_on = before.endswith("etc") and not line[end.end() : end.end() + 1].isupper()
        if not (runs_on or _ABBREVIATION.search(before)):
            found.append(line[start : end.end()].strip())
            start = end.end()
    return [sentence for sentence in (*found, line[start:].strip()) if sentence]


def clauses(sentence: str) -> list[str]:
    """A sentence split at semicolons, colons and dashes, and before "because", "so" and "but"."""
    sentence = sentence[:READ_LIMIT]
    found, start = [], 0
    for end in _CLAUSE_END.finditer(shield(sentence)):
        found.append(sentence[start : end.start()])
        start = end.end()
    return [clause.strip() for clause in (*found, sentence[start:]) if clause.strip()]


def blocks(text: str) -> list[Block]:
    """The blocks of a Markdown text, with wrapped lines joined and inline marks left in."""
    found: list[Block] = []
    is_open = False
    lines = iter(text[:READ_LIMIT].splitlines())
    for line in lines:
        mark, rest = _split_mark(line)
        if line.lstrip().startswith(("```", "~~~")) and "`" not in line.strip().lstrip("`"):
            found.append(_fence(line, lines))
            is_open = False
        elif not rest.strip("-=*_|: "):
            is_open = False
        elif is_open and not mark and not rest.startswith("|") and not _starts_field(rest):
            found[-1] = Block(found[-1].kind, f"{found[-1].text} {rest}")
        else:
            found.append(_block(mark, rest))
            is_open = found[-1].kind not in ("heading", "row")
    return found


def labelled_parts(text: str) -> list[Part]:
    """The text divided at labels such as `**Why:**`, `Do instead:` and `### Summary`."""
    parts = [Part("", None, [])]
    for block in blocks(text):
        label, rest = ("", "") if block.kind == "code" else split_label(block.text)
        if label:
            parts.append(Part(label, _ROLES[label], [Block("paragraph", rest)] if rest else []))
        else:
            parts[-1].blocks.append(block)
    return [part for part in parts if part.blocks]


def split_label(line: str) -> tuple[str, str]:
    """A line's known label in lower case and the plain text after it; else "" and the line."""
    match = _LABEL.match(line[:80].replace("**", ""))
    label = (
        match[1].removesuffix(" ").lower().replace("_", " ").removeprefix("key ") if match else ""
    )
    if label not in _ROLES and label.count(" ") == 1 and label.endswith(_QUALIFIABLE):
        label = label.partition(" ")[2]  # "Suggested fix:", "Main lesson:"
    if label not in _ROLES:
        return "", line
    rest = plain(line).partition(":")[2].strip()
    if rest[:1] == rest[-1:] == '"' and '"' not in rest[1:-1].replace('\\"', ""):
        rest = rest[1:-1].replace('\\"', '"')  # a YAML string
    return label, "" if rest in ("|", ">", ">-", "|-") else rest


def _starts_field(line: str) -> bool:
    if line.startswith("**") and (":**" in line[:40] or "**:" in line[:40]):
        return True
    return ":" in line[:44] and bool(split_label(line)[0])


def _split_mark(line: str) -> tuple[str, str]:
    line = line.strip()
    match = _LINE_MARK.match(line)
    return (match[1] or "", line[match.end() :]) if match else ("", line)


def _block(mark: str, text: str) -> Block:
    if not mark:
        return Block("row" if text.startswith("|") else "paragraph", text)
    if mark.startswith("#"):
        return Block("heading", text)
    return Block("step" if mark[0].isdigit() else "bullet", text)


def _fence(opening: str, lines: Iterator[str]) -> Block:
    """Consumes a code fence, removing its indentation and closing it if the text does not."""
    first = opening.strip()
    indent = opening[: len(opening) - len(opening.lstrip())]
    fence = first[: len(first) - len(first.lstrip(first[0]))]
    code = [first]
    for line in lines:
        if line.strip().startswith(fence) and not line.strip().strip(fence[0]):
            break
        code.append(line.removeprefix(indent))
    return Block("code", "\n".join([*code, fence]))
