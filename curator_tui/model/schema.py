"""The frontmatter that devt accepts. It imports pydantic, so import it only where it is used."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, StringConstraints, ValidationError

from curator_tui.model.docs import (
    CONFIDENCES,
    DOC_ID,
    LINK_TYPES,
    REJECTION_REASONS,
    STATUSES,
    SUMMARY_LIMIT,
    DocType,
    utf16_length,
)

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


def _one_of(choices: tuple[str, ...]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f"is {value!r}; use one of {', '.join(choices)}")
        return value

    return AfterValidator(check)


def _within_limit(summary: str) -> str:
    if (length := utf16_length(summary)) > SUMMARY_LIMIT:
        raise ValueError(f"is {length} characters long; shorten it to {SUMMARY_LIMIT}")
    return summary


class _Link(BaseModel):
    id: _Text
    type: Annotated[str, _one_of(LINK_TYPES)]


class _Enforce(BaseModel):
    files: _Text
    message: _Text


class _Frontmatter(BaseModel):
    id: _Text
    title: _Text
    doc_type: Annotated[str, _one_of(tuple(DocType))]
    status: Annotated[str, _one_of(STATUSES)]
    confidence: Annotated[str, _one_of(CONFIDENCES)]
    summary: Annotated[_Text, AfterValidator(_within_limit)]
    links: list[_Link] | Literal[""] = ""
    enforce: list[_Enforce] = []


class _Tombstone(_Frontmatter):
    reason: Annotated[str, _one_of(REJECTION_REASONS)]


KNOWN_KEYS = frozenset(_Tombstone.model_fields) | {
    *("domain", "affects_paths", "affects_symbols", "search_keywords"),
    *("created_at", "created_by", "schema_version"),
    *("superseded_at", "superseded_by", "superseded_reason", "retracted_at", "retracted_reason"),
}
_WORDING = {
    "missing": "is missing; add it",
    "string_too_short": "is empty; fill it in",
    "string_type": "should be one line of text",
    "list_type": "should be a list, each item after two spaces and a dash",
    "model_type": "should hold `key: value` items",
}


def schema_errors(frontmatter: Mapping[str, object]) -> dict[str, str]:
    """What keeps devt from indexing a doc, by key."""
    doc_type = frontmatter.get("doc_type")
    errors: dict[str, str] = {}
    try:
        (_Tombstone if doc_type == DocType.REJECTED else _Frontmatter).model_validate(frontmatter)
    except ValidationError as failure:
        for error in failure.errors():
            key, last = str(error["loc"][0]), error["loc"][-1]
            is_inner = last != key and last in ("id", "type", "files", "message")
            name = f"{key}: {last}" if is_inner else key
            cause = _WORDING.get(error["type"], error["msg"].removeprefix("Value error, "))
            errors.setdefault(key, f"{name} {cause}")
    if "id" not in errors and "doc_type" not in errors:
        prefix = DocType(str(doc_type)).prefix
        found = DOC_ID.fullmatch(str(frontmatter["id"]))
        if not found or found[1] != prefix:
            errors["id"] = f"id should be {prefix}- and three or more digits"
    return errors
