"""Telling notes from what a file says about itself: its purpose, its format, its blanks."""

import re
from collections.abc import Sequence

from curator_tui.sources.markdown_notes import headings
from curator_tui.text.labels import FIRM_RULE, Role, role_of
from curator_tui.text.markdown_blocks import Block, Kind

_GUIDE = re.compile(
    r"(?:entry|lesson|learning|new|example) (?:template|format|entry)|(?:table of )?contents"
    r"|(?:template|format) for (?:\w++ )?(?:lessons|entries|learnings)|about this .*|purpose"
    r"|how (?:to (?:use|add|log|write)|this works)(?: this \w++| (?:\w++ ){0,2}(?:lessons?|entry))?"
    r"|curation rules|status definitions|promotion (?:hints|rules)|skill extraction fields"
    r"|模板|记录格式|テンプレート|템플릿|vorlage|plantilla|modèle|шаблон"
)
_ABOUT_THE_FILE = re.compile(
    r"\b(?:this|these) (?:file|document|journal|napkin|notes|lessons)\b|yyyy-?mm-?dd"
    r"|\b(?:an?|each|new|one|per) (?:lesson|learning)\b|\b(?:newest|most recent) (?:\w++ )?first\b"
    r"|\b(?:add|record|log|append)\w*+ (?:\w++ ){0,3}(?:here|below)\b|^add an entry\b"
    r"|\b(?:session start|start of (?:\w++ ){0,2}sessions?|captured during)\b"
    r"|^(?:\w++ \| ){2,}\w++$|^\W*+(?:format|categories|areas|statuses|started|created"
    r"|(?:last )?updated)\W{0,2}:|^\*\*(?:purpose|audience)\W{0,2}:",
    re.IGNORECASE,
)
_NAMES_CODE = re.compile(r" (?:in|of|from) `(?![^`]*\.md`)[\w./-]++`")
_NAMES_ITS_NOTES = re.compile(
    r"\W*+(?:[\w-]++,? ){0,3}(?:lessons|learnings|gotchas|patterns|mistakes|corrections|notes)"
    r",? (?:and|from|that|learned|captured|discovered|collected|for|about|to)\b",
    re.IGNORECASE,
)
_ENTRIES = r"(?:lessons|entries|learnings|errors|corrections|notes|patterns|rules|mistakes)"
_SPEAKS_OF_NOTES = re.compile(rf"(?i)\b(?:{_ENTRIES}|entry|lesson|learning|this|here)\b")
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
    r"\W{0,8}(?:[A-Z]++-YYYYMMDD|(?:yyyy-mm-dd|[\[<{](?:date|datum|fecha|data|дата|日期|日付)[\]>}])\W*+"
    r"(?:$|(?<=[\[<{])|example|beispiel|ejemplo|exemple"
    r"|(?:\w++ ){0,2}(?:title|description|summary|topic|category)\W*+$))",
    re.IGNORECASE,
)
_FORM_IN_CODE = re.compile(r"^(?:#{2,4} (?:\[[^\]0-9]++\]|<)|(?:#{2,4}|-) \W*+\w{0,4}-?YYYY)", re.M)
_ONLY_LINKS = re.compile(r"(?i:see(?: also)?|related):?(?>[\s,;.]|and|\[\[[^\]]++\]\])++")
_ANY_LABEL = re.compile(r"(?:^|\*\*)([^\W\d][\w ]{1,30}+)\**+[:：]", re.MULTILINE)
_LONGEST_BLANK = 2000
_PROMPT_NAME = re.compile(r"prompt|instruction|persona|charter|template|readme", re.IGNORECASE)
_ROLE_PLAY = re.compile(r"(?:you are|you're|act as) (?:an?|the|[\"“*]|(?-i:[A-Z]))", re.IGNORECASE)


def why_no_note(
    title: str, blocks: Sequence[Block], above: Sequence[str], *, is_opening: bool
) -> str:
    """Why this text is no note, or "". It rests on the text and its headings alone.

    `is_opening`: only the file's title and other such text come before it.
    """
    said = [block for block in blocks if not _is_blank(block)]
    if blocks and all(block.kind in (Kind.MARKUP, Kind.BREAK) for block in blocks):
        return "a comment"
    if _BLANK_HEADING.match(title):
        return "a template's blanks"
    if blocks and not said:
        return "only blanks, labels, links or dates"
    is_led_in = title or headings.label_of(blocks[0]).count(" ") > 1  # "Reset the cache with:"
    if not is_led_in and all(block.kind is Kind.CODE for block in said):
        return "code with no word about it"
    if not title and all(map(_is_only_metadata, said)):
        return "metadata with no note"
    if not title and all(_ONLY_LINKS.fullmatch(block.text) for block in said):
        return "links with no word about them"
    if not said or headings.opens_with_date(title or said[0].text):
        return ""
    nearest = headings.bare_words(title or next(reversed(above), ""))
    is_preface = is_opening or nearest in ("format", "template", "usage", "instructions")
    is_a_guide = _GUIDE.fullmatch(nearest) and not _rules_the_project(said[0])
    if is_a_guide or (is_preface and any(map(_is_about_the_file, _telling(title, blocks, said)))):
        return "it is about the file, not the project"
    return "a caption" if _is_caption(said[0]) and not said[1:] else ""


def is_prompt(name: str, blocks: Sequence[Block], *, is_one_topic: bool) -> bool:
    """Whether a file tells an agent who to be, and so lies beside the notes without being any."""
    opening = (block.text.lstrip("> ") for block in blocks[:4] if block.kind is not Kind.HEADING)
    stem = name.removesuffix(".md").removesuffix("-templates").removesuffix("s")
    # A memory is named after its subject, which may be a template: `project_email_template.md`.
    kind = stem if is_one_topic else re.split(r"[-_. ]", stem)[-1]
    return bool(_PROMPT_NAME.fullmatch(kind)) or any(map(_ROLE_PLAY.match, opening))


def _telling(title: str, blocks: Sequence[Block], said: Sequence[Block]) -> Sequence[Block]:
    """The blocks that may tell what a preface is: its first, or all that stand around a form."""
    has_a_form = any(each.kind is Kind.CODE and _is_blank(each) for each in blocks)
    return said if has_a_form and not title else blocks[:1]


def _is_about_the_file(block: Block) -> bool:
    """Whether the block describes the file, and does not just open like one that does."""
    text = block.text[:_LONGEST_BLANK]
    if block.kind is Kind.ITEM and _NAMES_CODE.search(text):
        return False
    names_its_notes = block.kind is not Kind.ITEM and _NAMES_ITS_NOTES.match(text)
    is_a_rule = headings.states_a_rule(block) or headings.forbids(text)  # "Mistakes to avoid:"
    return bool(_ABOUT_THE_FILE.search(text) or (names_its_notes and not is_a_rule))


def _rules_the_project(block: Block) -> bool:
    """Whether it is a firm rule with no word about notes, which "How to use" may head as well."""
    text = block.text[:_LONGEST_BLANK]
    is_specific = "`" in text or " because " in text
    return bool(FIRM_RULE.match(text)) and is_specific and not _SPEAKS_OF_NOTES.search(text)


def _is_only_metadata(block: Block) -> bool:
    """Whether all its labels are metadata: a "Date:" may have a "Lesson:" beside it."""
    roles = {role_of(label) for label in _ANY_LABEL.findall(block.text[:_LONGEST_BLANK])}
    return headings.field_of(block) is Role.METADATA and roles <= {Role.METADATA, None}


def _is_caption(block: Block) -> bool:
    is_italic = re.fullmatch(r"\*[^*]++\*|_[^_]++_", block.text)
    return block.kind is Kind.PARAGRAPH and bool(is_italic) and not headings.states_a_rule(block)


def _is_blank(block: Block) -> bool:
    if block.kind in (Kind.HEADING, Kind.BREAK, Kind.MARKUP):
        return True
    if len(text := block.text) > _LONGEST_BLANK:
        return False
    if block.kind is Kind.CODE:
        return bool(_FORM_IN_CODE.search(text))
    answers = (text, headings.without_label(text)) if headings.field_of(block) else (text,)
    says_nothing = any(_NOTHING_YET.fullmatch(headings.bare_words(each)) for each in answers)
    if says_nothing or _BLANK_HEADING.match(text):
        return True
    lines = (line.lstrip("->+ \t").removeprefix("* ") for line in _BLANK.sub("", text).split("\n"))
    return not any(map(_is_filled_in, lines))


def _is_filled_in(line: str) -> bool:
    rest = headings.without_label(line)
    if rest == line:
        return any(map(str.isalpha, line))
    is_bold_sentence = not rest and " " in line and not line.endswith((":", ":**", "**:"))
    return is_bold_sentence or any(map(str.isalnum, headings.DATE.sub("", rest)))
