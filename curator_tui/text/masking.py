"""Finding likely credentials, and masking them."""

import re

MASK = "[masked credential]"

# Every repeat is bounded or possessive, so that a long line costs linear time.
_TOKEN = re.compile(
    r"-----BEGIN [A-Z ]{0,24}PRIVATE KEY[A-Z ]{0,8}-----"
    r"(?=\n|$|[\s\S]{0,300}?(?:[A-Za-z0-9+/]{20}|-----END))"  # not a mere mention
    r"(?>[^-]++|-(?!----))*+(?:-----END [A-Z ]{0,40}-----)?"
    r"|(?<![A-Za-z0-9_-])(?:"
    r"(?:AKIA|ASIA)[A-Z0-9]{16}"
    r"|(?:gh[pousr]_|github_pat_|glpat-|pypi-AgE|xox[abeprs]-|xapp-|AIza|ya29\.|whsec_"
    r"|[sr]k_(?:live|test)_|dop_v1_|shp(?:at|ss)_)[\w-]{16,}+"
    r"|(?:npm|hf)_[A-Za-z0-9]{30,}+"
    r"|sk-(?=[\w-]{0,60}[0-9A-Z])[\w-]{20,}+"
    r"|SG\.[\w-]{16,}+\.[\w-]{16,}+"
    r"|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+"
    r")",
    re.ASCII,
)
_IN_URL = re.compile(
    r"(://[^\s:/@]{0,128}+:)(?!\d++\?\w++=)([^\s/]{1,256})(?=@[\w\[])"
    r"|(hooks\.slack\.com/services/)([\w/]{20,}+)"
)
_NAMED = re.compile(
    r"(?P<name>(?:(?P<password>passw(?:or)?d|passphrase|pwd|_pass)|secret|token|credentials?"
    r"|(?:api|access|secret|private|signing|account|encryption)[_ -]?key|(?-i:_KEY(?:_BASE)?))"
    r"(?:_(?:prod|production|stag(?:e|ing)|dev|test|qa|local|live|[0-9]{1,2}))?"
    r"[\"'`*]{0,3}(?:: [|>][-+]?\n *+(?=[^\s=:]++=*+(?:\n|$))"
    r"|(?:(?(password)[ \t]{0,40}+)[ \xa0]{0,3}(?:=>|:=|[:=：])| is)[ \t*]{0,4}[\"'`]?| [\"'`])"
    r"|(?:bearer|basic(?! \([~$€£])|authorization: token|--password|--token) | -u \w{1,64}:)"
    r"(?!\w{0,40}password=[^\s.]{6,}+(?!\S))"  # a value that is itself a name is masked next
    r"(?P<value>(?(password)(?<=[\"'])|(?!))(?![,;])[!#-&(-_a-~]{6,80}+(?=[\"'])"  # in quotes
    r"|[^\s\"'`,;\u3000-\uffff]{6,}+)",
    re.IGNORECASE,
)
_WITH_SPACES = re.compile(
    r"(?i)(pass(?:word|phrase)=[\"'])([^\s\"'`]{1,40}+ [^\n\"'`]{1,80}+)(?=[\"'])"
)
# To other programs `-p` is a port or "parents", so only those that take a password by it count.
_IN_COMMAND = re.compile(
    r"(\b(?:(?:mysql|mariadb)[\w-]{0,12}+(?: [^\s`]{1,80}+){0,8}? -p(?!\s)"
    r"|(?:sshpass|mongo(?:sh|dump|restore)?|(?:docker|podman|helm registry|az) login)"
    r"(?: (?!ssh|scp)[^\s`]{1,80}+){0,8}? -p ?(?! ?\d++:\d)|redis-cli(?: [^\s`]{1,80}+){0,8}? -a "
    r"|(?:sqlcmd|bcp)(?: [^\s`]{1,80}+){0,8}? -P ?"
    r"|(?<=-)(?:(?:store|key)pass (?=\S{0,80}\d)|pass(?:in|out)? pass:)"
    r"|machine [\w.-]++\s++login [^\s`]{1,80}+\s++password )[\"']?)"  # a .netrc
    r"((?<=\")[^\"\n]{1,80}+|(?<=')[^'\n]{1,80}+|[^\s\"'`]++)"
)
# Any vendor's token, in a text that speaks of one. A long name is mostly words; a token is not.
_RUN = re.compile(r"(?<![\w./+=-])[\w.-]{24,}+", re.ASCII)
_WORD_OR_ADDRESS = re.compile(r"[A-Z]?[a-z]{2,}+|^0x[0-9A-Fa-f]{40}$")
_ALGORITHM = re.compile(r"argon2|pbkdf2|sha-?[0-9]|base64", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"[$<{%\[*]|[A-Z]+(?:_[A-Z0-9]+)+$|[\w.]+[(\[]|\.{0,2}/\w+/|\w+://")
_WORDS = re.compile(r"(?:[A-Z]?[a-z]++|[A-Z]++)[0-9]{0,3}+(?>[-_./][A-Za-z]++[0-9]{0,3}+)++")
_HINTS = ("pass", "pwd", "secret", "token", "credential", "key", "bearer", "basic", " -u ")


def mask(text: str) -> str:
    """The text with each likely credential replaced by `MASK`."""
    text = _TOKEN.sub(MASK, text)
    if "://" in text:
        text = _IN_URL.sub(_mask_in_url, text)
    if " -" in text or "machine " in text:
        text = _IN_COMMAND.sub(_mask_value, text)
    lowered = text.lower()
    if any(hint in lowered for hint in _HINTS):
        text = _WITH_SPACES.sub(_mask_value, text)
        text = _RUN.sub(_mask_if_random, _NAMED.sub(_mask_named, text))
    return text


def masked_lines(text: str) -> list[str]:
    """The masked text with each line at its number, although a private key spans several."""
    return mask(_TOKEN.sub(lambda key: MASK + "\n" * key[0].count("\n"), text)).split("\n")


def mask_titled(title: str, text: str) -> tuple[str, str]:
    """Mask a title and its text together: a secret may be named in one and stand in the other."""
    masked_title = mask(title)
    joined = mask(f"{title}: {text}") if title and text else ""
    if joined and joined.startswith(masked_title):
        return masked_title, joined[len(masked_title) :].removeprefix(": ")
    return masked_title, mask(text)


def _mask_in_url(found: re.Match[str]) -> str:
    before, secret = found[1] or found[3], found[2] or found[4]
    return found[0] if _PLACEHOLDER.match(secret) else before + MASK


def _mask_value(found: re.Match[str]) -> str:
    return found[0] if _PLACEHOLDER.match(found[2]) else found[1] + MASK


def _mask_named(found: re.Match[str]) -> str:
    value = found["value"].rstrip(".)")
    is_password = bool(found["password"]) or found["name"].startswith(("--password", " -u "))
    if not _looks_secret(value[:256], found["name"], is_password=is_password):
        return found[0]
    return found["name"] + MASK + found["value"][len(value) :]


def _mask_if_random(found: re.Match[str]) -> str:
    run = found[0].rstrip(".")
    for part in re.findall("[A-Za-z0-9]{20,}", run):
        is_mixed = part not in (part.lower(), part.upper())
        if is_mixed and len(_WORD_OR_ADDRESS.sub("", part)) > 0.4 * len(part):
            return MASK + found[0][len(run) :]
    return found[0]


def _looks_secret(value: str, name: str, *, is_password: bool) -> bool:
    if _PLACEHOLDER.match(value) or _ALGORITHM.match(value) or not value.isascii():
        return False
    if is_password and name.rstrip("\"'").endswith("=") and "." not in value:
        return True
    if _WORDS.fullmatch(value):
        return False
    has_digit = any(character.isdigit() for character in value)
    has_letter = any(character.isalpha() for character in value)
    if is_password:
        return has_digit and has_letter
    mixed_case = sum(character.isupper() for character in value) > len(value) // 4
    return len(value) >= 12 and has_letter and (has_digit or mixed_case)
