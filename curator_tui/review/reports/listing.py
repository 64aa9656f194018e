"""The JSON of `curate list`. Other programs rely on its shape: add to it, never rename."""

from typing import Any

from curator_tui.model.docs import Home
from curator_tui.model.notes import Problem
from curator_tui.review.queue.cards import Card, cards_of
from curator_tui.review.queue.run import Run
from curator_tui.text.masking import mask

SCHEMA = 1


def listing(run: Run) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "candidates": list(map(_candidate, cards_of(run))),
        "problems": [problem_json(problem) for problem in run.problems],
    }


def problem_json(problem: Problem) -> dict[str, Any]:
    return {"path": problem.path, "line": problem.line, "message": mask(problem.message)}


def _candidate(card: Card) -> dict[str, Any]:
    candidate = card.candidate
    return {
        "id": candidate.id,
        "state": candidate.state,
        "reason": card.reason,
        "score": round(candidate.assessment.score, 4),
        "quotes": [
            {
                "title": note.title,
                "text": note.text,
                "path": note.path,
                "line": note.line,
                "ref": note.ref,
                "seen": note.seen,
                "remark": note.remark,
                "headings": note.headings,
            }
            for note in card.quotes
        ],
        "filters": {
            name: {"verdict": verdict.grade, "reason": verdict.reason}
            for name, verdict in card.verdicts.items()
        },
        "judged_by": "model" if candidate.assessment.by_model else "rules",
        "matches": [
            {
                "id": match.doc.id,
                "relation": match.relation,
                "score": round(match.score, 4),
                "shared": match.doc.home is Home.SHARED,
                "path": match.doc.path,
                "reason": mask(match.reason),
            }
            for match in card.matches
        ],
        "similar": [
            {"id": other.id, "relation": match.relation, "score": round(match.score, 4)}
            for other, match in card.similar
        ],
        "draft": _draft(card) if candidate.writes_doc else None,
        "effects": [
            {
                "id": effect.id,
                "action": effect.move,
                "confidence": None if effect.confidence is None else float(effect.confidence),
            }
            for effect in card.effects
        ],
        "recommended": card.recommended,
        "drafted_by": "model" if card.is_drafted_by_model else "rules",
        "doubt": card.doubt,
    }


def _draft(card: Card) -> dict[str, Any]:
    draft = card.draft
    tombstone = {"reason": draft.reason, "search_keywords": draft.keywords}
    return {
        "id": card.doc_id,
        "doc_type": draft.doc_type,
        "title": draft.title,
        "summary": draft.summary,
        "status": "active",
        "domain": draft.domain,
        "confidence": draft.confidence,
        "affects_paths": draft.affects_paths,
        "affects_symbols": draft.affects_symbols,
        "links": [link._asdict() for link in draft.links],
        **(tombstone if draft.is_tombstone else {}),
    }
