"""Splits a note into terms: its words in lower case, and a sign for whatever is not a word."""

import re

PREFIX = 1500  # characters; a note shows what it is well before that

CLAUSE = "^"
COMMA = "&"
NUMBER = "0"
NAME = "@"
PATH = "~"
ARROW = "→"
DATE = "<date>"
TICKET = "<ticket>"
FENCE = "<fence>"
ITEM = "<item>"

_TOKEN = re.compile(
    r"""
      (?P<word>[^\W\d_]++(?>['’-][^\W\d_]++)*+(?![\w/\\]|[.:][\w:]|\((?!s\))))
    | (?P<fence>```\w*+)
    | (?P<code>`[^`\n]{1,400}+`)
    | (?P<item>\n[ \t]*+(?:[-*+•]|\d{1,2}[.)])[ ])
    | (?P<clause>\n(?![ \t]*+[a-z`(])|[.!:;](?![\w/])|[—–]|(?<=[ ])--?(?=[ ]))
    | (?P<date>\d{4}-\d\d-\d\d(?:T[\d:.+Z-]++)?)
    | (?P<ticket>\#\d++|(?!SHA|UTF|AES|ISO|RFC)[A-Z]{1,5}-\d++(?>\.\d++)*+)
    | (?P<number>\d++(?>[.,:/]\d++)*+(?![a-z]++\d))
    | (?P<name>[.~@]?/?\w++(?>(?:[./\\-]|::?)[.*]*+\w++)*+(?:/\*++|\(\))?)
    | (?P<sign>->|=>|\[[x ]\]|[,→%?|(=+"✅✓✔❌])
    """,
    re.VERBOSE,
)
_PATH = re.compile(r"[\w*]\.[a-z]{1,4}(?::[\d,-]++)?$|/$|\w/[\w.*-]++/[\w*]")
_BY_KIND = {"clause": CLAUSE, "fence": FENCE, "date": DATE, "ticket": TICKET, "number": NUMBER}
_BY_SIGN = {",": COMMA, "->": ARROW, "=>": ARROW, "[ ]": "[x]"}


def split_terms(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """The terms, and beside each its span in the text."""
    terms, spans = [CLAUSE], [(0, 0)]
    for match in _TOKEN.finditer(text):
        kind, token = match.lastgroup or "", match[0]
        if kind == "word":
            terms.append(NAME if _is_compound(token) else token.lower().replace("’", "'"))
        elif kind in ("code", "name"):
            token = token.strip("`")
            terms.append(PATH if " " not in token and _PATH.search(token) else NAME)
        elif kind == "item":
            terms += (ITEM, CLAUSE)
            spans.append(match.span())
        else:
            terms.append(_BY_KIND.get(kind) or _BY_SIGN.get(token, token))
        spans.append(match.span())
    return terms, spans


def _is_compound(word: str) -> bool:
    """Whether capitals inside the word make it a name. "camelCase" itself is only a word."""
    if word[1:].islower() or word.isupper() or len(word) == 1 or not word.isascii():
        return False
    return "-" not in word and "'" not in word and not word.endswith("Case")
