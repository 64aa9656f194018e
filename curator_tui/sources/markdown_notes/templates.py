"""Telling notes from what a file says about itself: its purpose, its format, its blanks."""

import re
from collections.abc import Sequence

from curator_tui.sources.markdown_notes import wording
from curator_tui.text.markdown_blocks import Block, Kind

_GUIDE_HEADING = re.compile(
    r"(?:(?:entry|lesson|learning|log|new|example) ){0,2}(?:template|format|skeleton|entry)"
    r"(?: for (?:\w++ )?(?:lessons|entries|learnings))?"
    r"|purpose|instructions|about(?: this .*)?|(?:table of )?contents|index|legend|usage"
    r"|how (?:to (?:use|add|log|write)|this works)(?: this \w++| (?:\w++ ){0,2}(?:lessons?|entry))?"
    r"|curation rules|status definitions|promotion (?:hints|rules)|skill extraction fields"
    r"|success metrics|模板|格式|记录格式|テンプレート|フォーマット|템플릿|형식"
    r"|vorlage|plantilla|formato|modèle|шаблон"
)
_ABOUT_THE_FILE = re.compile(
    r"\bthis (?:file|document|log|journal)\b|yyyy-?mm-?dd"
    r"|\b(?:lessons|learnings|corrections|mistakes|entries|append-only)\b"
    r"|\b(?:an?|each|new|one|per) (?:lesson|learning)\b"
    r"|\b(?:each|an|new|every|one|per|add) entry\b"
    r"|\b(?:any|every|each) (?:user )?correction\b|\bappend \w++ rule\b"
    r"|\b(?:session start|start of (?:\w++ ){0,2}sessions?|captured during)\b"
    r"|\b(?:requested by the user|command failures|newest (?:\w++ )?first)\b"
    r"|\b(?:add|record|log|go)\w*+ (?:\w++ ){0,3}here\b"
    r"|^[^\w\n]*+(?:format|categories|areas|statuses|started|created|(?:last )?updated)\W{0,2}:"
    r"|教训|教訓|记录|記録|교훈|기록|lecciones|leçons|lições|lektionen|уроки",
    re.IGNORECASE | re.MULTILINE,
)
_ENTRIES = r"(?:lessons|entries|learnings|errors|corrections|notes|patterns|rules|mistakes)"
_NOTHING_YET = re.compile(
    r"(?:none|nothing|empty)(?: \w+ed| here)?(?: yet| so far| for now)?|tbd|todo|n a"
    rf"|no (?:\w++ )?{_ENTRIES}(?: \w+ed| here)*(?: (?:yet|so far)\b.*)?"
    rf"|(?:(?:\w++ )?{_ENTRIES} (?:will|to)|to) be (?:added|recorded|populated|filled|logged)\b.*"
    rf"|(?:\w++ ){{0,3}}(?:add|append|record) (?:\w++ )?(?:{_ENTRIES}|line|entry) (?:here|below).*"
    r"|(?:none|nothing) yet .*|your memory md is currently empty.*|暂无\w*+|なし"
)
_BLANK = re.compile(
    r"<!--.{0,500}?-->|\[[^\[\]\n]{0,100}+\](?:\(#[^()]*+\))?|\([^()\n]{0,120}+\)|<[^<>\n]{0,80}+>"
    r"|\{[^{}\n]{0,80}+\}|yyyy-?mm-?dd",
    re.IGNORECASE | re.DOTALL,
)
_BLANK_HEADING = re.compile(
    r"\W*+(?:[A-Z]++-YYYYMMDD|(?:yyyy-mm-dd|[\[<{](?:date|datum|fecha|data|дата|日期|日付)[\]>}])\W*+"
    r"(?:$|(?<=[\[<{])|example|beispiel|ejemplo|exemple"
    r"|(?:\w++ ){0,2}(?:title|description|summary|topic|category)\W*+$))",
    re.IGNORECASE,
)
_FORM_IN_CODE = re.compile(r"^(?:#{2,4} (?:\[[^\]0-9]++\]|<)|(?:#{2,4}|-) \W*+\w{0,4}-?YYYY)", re.M)
_ITALIC = re.compile(r"(?:(?:\*[^*\n]++\*|_[^_\n]++_)\n?)++")
_LONGEST_BLANK = 2000


def heads_a_guide(title: str) -> bool:
    """Whether a heading opens instructions for keeping the file."""
    return bool(_GUIDE_HEADING.fullmatch(wording.plain(title)))


def is_guide(title: str, blocks: Sequence[Block]) -> bool:
    """One word, such as "Format" or "Index", may also be the topic of real notes."""
    if not heads_a_guide(title):
        return False
    if " " in wording.plain(title) or all(block.kind is not Kind.ITEM for block in blocks):
        return True
    return any(
        block.kind is Kind.CODE
        or block.text.count(" | ") > 1
        or is_blank(block)
        or is_about_the_file([block])
        or wording.is_field(wording.label_of(block) or wording.plain(block.text))
        for block in blocks
    )


def is_caption(block: Block) -> bool:
    """Whether a paragraph is a passing remark in italics, under a heading or ending the file."""
    if block.kind is not Kind.PARAGRAPH or not _ITALIC.fullmatch(block.text):
        return False
    return not wording.states_a_rule(block) or is_about_the_file([block])


def is_about_the_file(blocks: Sequence[Block]) -> bool:
    """Whether text at the top of a file introduces it. Elsewhere these words prove nothing."""
    first, *rest = blocks
    if wording.opens_with_date(first.text):
        return False
    about = [bool(_ABOUT_THE_FILE.search(block.text[:_LONGEST_BLANK])) for block in blocks]
    if any(block.kind is Kind.CODE and is_blank(block) for block in blocks):
        return True
    return about[0] or heads_a_guide(first.text) or 2 * sum(about) > len(rest) > 0


def is_placeholder(title: str, blocks: Sequence[Block]) -> bool:
    """Whether a would-be note holds only labels and blanks to fill in."""
    if _BLANK_HEADING.match(title):
        return True
    return bool(blocks) and all(is_blank(block) or is_caption(block) for block in blocks)


def is_blank(block: Block) -> bool:
    if block.kind in (Kind.HEADING, Kind.BREAK, Kind.MARKUP):
        return True
    if len(text := block.text) > _LONGEST_BLANK:
        return False
    if block.kind is Kind.CODE:
        return bool(_FORM_IN_CODE.search(text))
    if _NOTHING_YET.fullmatch(wording.plain(text)) or _BLANK_HEADING.match(text):
        return True
    for line in _BLANK.sub("", text).split("\n"):
        line = line.lstrip("->+ \t").removeprefix("* ")
        rest = wording.without_label(line)
        is_bold_sentence = rest != line and line.count(" ") > 3 and not line.endswith((":", ":**"))
        if any(map(str.isalpha, line if is_bold_sentence and not rest else rest)):
            return False
    return True
