"""Reading a judge's answer. What is wrong with one note's part costs only that note."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError
from pydantic_core import PydanticCustomError

from curator_tui.errors import CurateError
from curator_tui.judge.request import Question
from curator_tui.model.docs import DocType
from curator_tui.model.judgement import (
    Assessment,
    Filter,
    Grade,
    Opinion,
    Relation,
    Verdict,
    Wording,
)
from curator_tui.review.queue.forms import text_error
from curator_tui.text.decoding import encodable
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line, shortened
from curator_tui.triage.drafting.faithfulness import inventions
from curator_tui.triage.filters.assessment import settled

_MOST_JSON_STARTS = 50
_FAILED_WEIGHT = 0.3
_LEAST_WORTH = 28  # of 100; it hides 2% of good notes (benchmarks/judge.py)
_LIKELY_FAULTS = (
    Filter.DURABILITY,
    Filter.ACTIONABILITY,
    Filter.SPECIFICITY,
    Filter.EVIDENCE,
    Filter.NON_OBVIOUSNESS,
)
_Lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
_Line = BeforeValidator(
    lambda value: one_line(mask(encodable(value))) if isinstance(value, str) else value
)


class _Verdict(BaseModel):
    verdict: Annotated[Grade, _Lower]
    reason: Annotated[str, _Line] = Field(min_length=1)


class _Relation(BaseModel):
    id: str
    relation: Annotated[Relation, _Lower]


class _Draft(BaseModel):
    title: Annotated[str, _Line]
    summary: Annotated[str, _Line]
    doc_type: Annotated[DocType, BeforeValidator(lambda word: DocType.named(str(word)) or word)]


def _as_list(relations: object) -> object:
    if isinstance(relations, dict):
        return [{"id": key, "relation": value} for key, value in relations.items()]
    return relations or []


def _with_all_five(filters: dict[Filter, _Verdict]) -> dict[Filter, _Verdict]:
    if missing := [name for name in Filter if name not in filters]:
        raise PydanticCustomError("missing", f"there is no verdict on {', '.join(missing)}")
    return filters


def _out_of_100(worth: object) -> int | None:
    digits = re.fullmatch(r"(100|[0-9]{1,2})(?:\.0)? ?%?", str(worth))
    if not digits and worth is not None:
        raise PydanticCustomError("worth", "Input should be a whole number from 0 to 100")
    return int(digits[1]) if digits else None


class _Answer(BaseModel):
    filters: Annotated[dict[Annotated[Filter, _Lower], _Verdict], AfterValidator(_with_all_five)]
    worth: Annotated[int | None, BeforeValidator(_out_of_100)] = None
    relations: Annotated[list[_Relation], BeforeValidator(_as_list)] = []


@dataclass
class Answers:
    opinions: dict[str, Opinion] = field(default_factory=dict)  # by note id
    faults: list[str] = field(default_factory=list)  # each says what to put right


def read_answer(text: str, questions: Sequence[Question]) -> Answers:
    """Raises `CurateError` if the text holds no list of notes at all."""
    by_id = {question.candidate.id: question for question in questions}
    answers = Answers()
    for item in listed_notes(text):
        name = id_in(item)
        if name not in by_id:
            why = "it is not one that was asked about, or has changed since; leave it out"
            answers.faults.append(f"{name or 'a note'}: id: {why}")
            continue
        question = by_id[name]
        try:
            opinion = _opinion(_Answer.model_validate(item), question)
            answers.opinions[question.candidate.lead.id] = opinion
            if item.get("draft"):
                wording = _wording(item["draft"], question)
                answers.opinions[question.candidate.lead.id] = replace(opinion, wording=wording)
        except ValidationError as error:
            answers.faults += (f"{name}: {fault}" for fault in _faults(error))
        except CurateError as error:
            answers.faults.append(f"{name}: draft: {error}")
    return answers


def _faults(error: ValidationError) -> Iterator[str]:
    for each in error.errors():
        place = ("draft", *each["loc"]) if error.title == _Draft.__name__ else each["loc"]
        cause = each["msg"].partition(" or instance of ")[0]  # our class means nothing to a judge
        yield f"{'.'.join(map(str, place))}: {cause}"


def id_in(item: object) -> str:
    return shortened(str(item.get("id", "")), 20) if isinstance(item, dict) else ""


def listed_notes(text: str) -> list[Any]:
    """The last `{"notes": [...]}`: bare, in prose or a fence, or in a client's envelope."""
    found: list[Any] | None = None
    start, cause = text.find("{"), ""
    for _ in range(_MOST_JSON_STARTS):
        if start < 0:
            break
        end = start + 1
        try:
            data, end = json.JSONDecoder().raw_decode(text, start)
            found = _notes_in(data) or found
        except (ValueError, RecursionError) as error:
            cause = cause or f": {error}"
        start = text.find("{", end)
    if not found:
        raise CurateError(f'did not answer with the JSON {{"notes": [...]}} asked for{cause}')
    return found


def _notes_in(data: object) -> list[Any] | None:
    if isinstance(data, str) and re.search(r'"notes"\s*:', data):
        with suppress(CurateError):
            return listed_notes(data)
    if not isinstance(data, dict):
        return None
    if isinstance(data.get("notes"), list):
        return list(data["notes"])
    wrapped = (data.get(key) for key in ("structured_output", "result", "response", "item", "text"))
    return next(filter(None, map(_notes_in, wrapped)), None)


def _opinion(answer: _Answer, question: Question) -> Opinion:
    keys = question.neighbours
    relations = {keys[each.id]: each.relation for each in answer.relations if each.id in keys}
    assessment = _assessment(answer, question.candidate.assessment.score)
    return Opinion(replace(assessment, by_model=True), relations)


def _assessment(answer: _Answer, our_score: float) -> Assessment:
    """The judge's verdicts. Its `worth`, if given, decides: a model ranks better than it cuts."""
    said = {name: answer.filters[name] for name in Filter}
    verdicts = {name: Verdict(v.verdict, shortened(v.reason, 120)) for name, v in said.items()}
    if answer.worth is not None:
        return by_worth(verdicts, answer.worth)
    grades = [verdict.grade for verdict in verdicts.values()]
    score = (our_score + grades.count(Grade.PASS) / len(grades)) / 2
    return Assessment(verdicts, score * (_FAILED_WEIGHT if Grade.FAIL in grades else 1))


def by_worth(verdicts: dict[Filter, Verdict], worth: int, least: int = _LEAST_WORTH) -> Assessment:
    """Filter by worth alone. Junk with no fail fails its likeliest doubt, if it has one."""
    doubts = [name for name in _LIKELY_FAULTS if verdicts[name].grade is Grade.UNSURE]
    has_failed = any(each.grade is Grade.FAIL for each in verdicts.values())
    if worth < least and doubts and not has_failed:
        cause = f"unsure, and worth only {worth} of 100: {verdicts[doubts[0]].reason}"
        verdicts = verdicts | {doubts[0]: Verdict(Grade.FAIL, cause)}
    return settled(verdicts, worth / 100, is_junk=worth < least)


def _wording(given: object, question: Question) -> Wording:
    draft = _Draft.model_validate(given)
    for name, text in (("title", draft.title), ("summary", draft.summary)):
        if error := text_error(name, text):
            raise CurateError(f"{name}: {error}")
    note = question.candidate.lead.masked()
    if invented := inventions(f"{draft.title}\n{draft.summary}", note):
        raise CurateError(f"the note does not say {', '.join(invented)}; copy from it exactly")
    return Wording(draft.title.removesuffix("."), draft.summary, draft.doc_type)
