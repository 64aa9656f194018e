"""Notes staged by `curate add`: one small JSON file each, so that writers never collide."""

import json
from collections.abc import Iterator

from curator_tui.errors import UnreadableError
from curator_tui.model.notes import Hints, Note
from curator_tui.sources.base import Found, Source, SourceFile
from curator_tui.text.decoding import encodable

_VERSION = 1


def staged_form(note: Note) -> bytes:
    data = {"v": _VERSION, "note": note.title, "why": note.text}
    return (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode()


def _read(file: SourceFile) -> Iterator[Found]:
    try:
        data = json.loads(file.text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError("not valid JSON", getattr(error, "lineno", None)) from error
    match data:
        case {"v": int(version)} if version > _VERSION:
            raise UnreadableError("it was written by a newer curate; upgrade to read it")
        case {"note": str(title)}:
            why = encodable(str(data.get("why") or ""))
            yield Note(encodable(title), why, file.label, hints=Hints(text_is_reason=bool(why)))


INBOX = Source(
    where="what `curate add` has staged",
    expects="what `curate add` writes",
    find=lambda project: sorted(project.inbox_dir.glob("*.json")),
    claims=lambda file: file.path.parent.name == "_inbox",
    read=_read,
)
