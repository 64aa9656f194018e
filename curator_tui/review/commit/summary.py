"""`curation-summary.md`: one section per run, in the layout that devt's own curator writes."""

import json
import re
from collections.abc import Container

from curator_tui.model.plan import Change
from curator_tui.model.records import Action, Record
from curator_tui.project import Project
from curator_tui.review.commit.outcomes import (
    ALWAYS_SHOWN,
    NOT_REVIEWED,
    SETTLED_ELSEWHERE,
    Report,
    headline,
)
from curator_tui.stores.editing import edit_file
from curator_tui.text import markdown
from curator_tui.text.visible import shortened

STATUS = "## Status:"
JOURNAL_LINE = "Journal: "
_SECTION_START = re.compile(rf"^(?={STATUS})", re.MULTILINE)
_HEADINGS = {
    "promoted": "Promoted",
    "rejected": "Rejected as Tombstones",
    "deferred": "Deferred",
    "filtered": "Filtered (5-filter rejections)",
    "merged": "Merged into Existing Memory",
    "updated": "Updated Entries",
    "dismissed": "Dismissed",
    "suppressed": "Suppressed by Tombstones",
    "waiting": "Waiting for Evidence",
    SETTLED_ELSEWHERE: "Settled Elsewhere",
    NOT_REVIEWED: "Not Reviewed",
}
_MOST_NOT_REVIEWED = 50  # or every run would repeat the whole backlog
# devt takes a summary of under 50 words for a stub.
_PREAMBLE = (
    "A person approved each promotion and rejection below, one at a time. The journal holds every"
    " decision with its note, its verdicts and the files that it changed; `curate audit` shows it."
)


def summary_change(project: Project, report: Report) -> Change:
    section = render_section(project, report)

    def with_section(text: str) -> str:
        parts = sections(text)
        for number, part in enumerate(parts):
            if f"\n{_journal_line(project, report)}\n" in part:
                gap = "\n" if number + 1 < len(parts) else ""
                return "".join([*parts[:number], f"{section}\n{gap}", *parts[number + 1 :]])
        return markdown.appended(text, section)

    return edit_file(project, project.summary_path, with_section, errors="xmlcharrefreplace")


def sections(text: str) -> list[str]:
    return _SECTION_START.split(text)


def render_section(project: Project, report: Report) -> str:
    lists = {
        heading: [describe(record, report.retired) for record in report.outcomes[name]]
        for name, heading in _HEADINGS.items()
        if report.outcomes[name] or name in ALWAYS_SHOWN
    }
    waiting = lists.get(_HEADINGS[NOT_REVIEWED], [])
    if beyond := len(waiting[_MOST_NOT_REVIEWED:]):
        waiting[_MOST_NOT_REVIEWED:] = [f"and {beyond} more: `curate audit --outcome not-reviewed`"]
    unreadable = [place for each in report.of(Action.UNREADABLE) for place in each.problems]
    further = {
        "Existing Memory": [describe_upkeep(record) for record in report.upkeep],
        "Published": [record.reason for record in report.of(Action.PUBLISHED)],
        "Undone": [record.reason for record in report.of(Action.UNDONE)],
        "Unreadable": unreadable,
    }
    lists |= {heading: lines for heading, lines in further.items() if lines}
    blocks = [
        f"{STATUS} DONE",
        "# Memory Curation Summary",
        f"Run: {report.started}",
        f"Totals: {report.totals_line}",
        _journal_line(project, report),
        _PREAMBLE,
        *(_listed(heading, lines) for heading, lines in lists.items()),
    ]
    return "\n\n".join(blocks)


def describe(record: Record, retired: Container[str] = ()) -> str:
    """One line on a candidate's outcome. `retired` holds the paths of docs that did not last."""
    line = f'"{shortened(headline(record), 160)}"'
    reason, fate = record.reason, ""
    if record.writes_doc:
        mark = record.docs[0]
        line = f"{mark.id} ({mark.domain}): {line}" if mark.domain else f"{mark.id}: {line}"
        if mark.keywords:
            reason = f"search_keywords: {json.dumps(mark.keywords, ensure_ascii=False)}"
        fate = "retired later in this run" if mark.path in retired else ""
    edited = f"edited: {', '.join(record.edits)}" if record.edits else ""
    until = f"until {record.until}" if record.until else ""
    by_hand = "brought back by hand" if record.brought_back else ""
    remarks = (reason, *record.effects, until, by_hand, edited, fate)
    said = "; ".join(dict.fromkeys(filter(None, remarks)))
    return f"{line} — {said}" if said else line


def describe_upkeep(record: Record) -> str:
    """One line on a change to a doc or to an agent's line, whose number says little afterwards."""
    is_of_a_line = record.quotes and not (record.docs or record.quotes[0].is_withheld)
    words = f': "{shortened(headline(record), 160)}"' if is_of_a_line else ""
    _, new = record.edits.get("line", ("", ""))
    return record.reason + words + (f' → "{shortened(new, 160)}"' if words and new else "")


def _journal_line(project: Project, report: Report) -> str:
    return f"{JOURNAL_LINE}{project.label(project.journal_dir)}/{report.run_id}.jsonl"


def _listed(heading: str, lines: list[str]) -> str:
    # devt searches for its status line anywhere, so no note may spell one.
    items = (f"- {markdown.inline(line).replace('## ', '#&#35; ')}" for line in lines or ["None"])
    return "\n".join([f"## {heading}", *items])
