"""`curate check`: everything about the memory that a program can tell is wrong."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import PurePosixPath

from curator_tui import clock
from curator_tui.errors import UnreadableError
from curator_tui.files import read_text
from curator_tui.model.docs import DOC_ID, TITLE_LIMIT, Doc, DocType, Home
from curator_tui.model.notes import Problem
from curator_tui.project import git, is_outside
from curator_tui.review.memory import Memory
from curator_tui.review.upkeep.dead_names import docs_with_dead_names
from curator_tui.review.upkeep.repeated_docs import repeated_docs
from curator_tui.review.upkeep.stale_lines import stale_lines
from curator_tui.sources import read_sources
from curator_tui.stores import index, intents
from curator_tui.stores.docs import written_paths
from curator_tui.text import frontmatter, yaml_tree
from curator_tui.text.frontmatter_writer import escaped
from curator_tui.text.globs import for_devt

_TIME_TO_COMMIT = timedelta(days=30)

Fault = tuple[str, str, bool]  # the key, what is wrong and what to do, whether it is an error


@dataclass(frozen=True)
class Finding:
    problem: Problem
    is_error: bool


def check(memory: Memory) -> list[Finding]:
    """All that is wrong in the memory. In a shared root, not ours to mend, it is a warning."""
    local = memory.project.label(memory.project.memory_dir)
    unreadable = set(memory.store.problems)

    def is_error(problem: Problem) -> bool:
        if problem in unreadable:
            return PurePosixPath(problem.path).is_relative_to(local)
        return problem.is_error and not is_outside(problem.path)

    conflicts = filter(is_error, read_sources(memory.project).problems)
    findings = [Finding(each, is_error(each)) for each in (*memory.problems, *conflicts)]
    twins: dict[tuple[str, str], list[Doc]] = defaultdict(list)
    for doc in memory.store.docs:
        twins[memory.store.root_of(doc), doc.id].append(doc)
    for group in twins.values():
        for doc in group:
            findings += _check_doc(memory, doc, group)
    findings += (*_check_folder(memory), *_missing_docs(memory))
    stale = ((line, concern) for line, concerns in stale_lines(memory) for concern in concerns)
    findings += [
        Finding(Problem(doc.path, doc.line, f"{concern.text} `curate tidy` mends it."), False)
        for doc, concern in (*repeated_docs(memory), *docs_with_dead_names(memory), *stale)
        if not is_outside(doc.path)
    ]
    return sorted(findings, key=lambda each: (each.problem.path, each.problem.line or 0))


def frontmatter_faults(text: str, *, uses_devt: bool) -> Iterator[Fault]:
    """Where a doc breaks devt's schema, or devt would read other values than its author meant."""
    from curator_tui.model.schema import KNOWN_KEYS, schema_errors

    block = frontmatter.block_of(text)
    meant, read = frontmatter.read(block), frontmatter.read_as_devt(block)
    errors = schema_errors(meant)
    yield from ((key, message, True) for key, message in errors.items())
    for key, value in meant.items():
        if key in errors:
            continue
        if key not in KNOWN_KEYS:
            yield key, f"devt does not know the key {key}; move it into the body", False
        elif not value and read.get(key) == [] and not key.endswith("s"):
            yield key, f"{key} has no value, which crashes devt's indexer; remove it", uses_devt
        elif uses_devt and value and read.get(key) not in (value, _as_escaped(value)):
            found = repr(read.get(key, "nothing"))[:60]
            remedy = "write it on one line, with `\\x20#` for ` #`, and indent list dashes"
            remedy = remedy if key in read else "write its key in lower case, with no indent"
            yield key, f"devt reads {key} as {found}; {remedy}", True
    if not frontmatter.is_plain(block):
        try:
            yaml_tree.parse(block)
        except UnreadableError as error:
            yield "", f"devt reads it, but it is {error}; quote the value", False


def _as_escaped(value: object) -> object:
    if isinstance(value, list):
        return [escaped(each) if isinstance(each, str) and "#" in each else each for each in value]
    return escaped(value) if isinstance(value, str) else value


def _check_doc(memory: Memory, doc: Doc, twins: list[Doc]) -> list[Finding]:
    try:
        decoded = read_text(memory.project.root / doc.path)
    except UnreadableError as error:
        return [Finding(Problem.of(doc.path, error), is_error=True)]
    faults = [
        *frontmatter_faults(decoded.text, uses_devt=memory.project.uses_devt),
        *_doc_faults(memory, doc),
        *_link_faults(memory, doc),
    ]
    is_plain = decoded.data.startswith(b"---\n") and decoded.encoding == "utf_8"
    if memory.project.uses_devt and not is_plain:
        remedy = "open it with a bare `---`, as UTF-8 with LF and no BOM"
        faults.append(("", f"devt cannot read it; {remedy}", True))
    if others := [twin.path for twin in twins if twin is not doc]:
        remedy = "renumber one of them in the Memory view (3, Enter, i)"
        faults.append(("id", f"{doc.id} is also the id of {others[0]}; {remedy}", True))
    block, is_ours = frontmatter.block_of(decoded.text), doc.home is Home.LOCAL
    return [
        Finding(Problem(doc.path, frontmatter.line_of(block, key), message), is_error and is_ours)
        for key, message, is_error in faults
    ]


def _doc_faults(memory: Memory, doc: Doc) -> Iterator[Fault]:
    if PurePosixPath(doc.path).parent.name != doc.doc_type.folder:
        yield "doc_type", f"it is in the wrong folder; move it to {doc.doc_type.folder}/", True
    if doc.home is Home.LOCAL and memory.history.targets and not doc.is_binding:
        is_by_hand = not memory.approvals.is_retired(doc)
        if is_by_hand and (approved := memory.approvals.as_approved(doc)) and approved.is_binding:
            remedy = "commit the journal that retired it, or adopt it in the Audit view (4)"
            yield "status", f"it was retired by hand, but is published as it was; {remedy}", False
    if len(doc.title) > TITLE_LIMIT:
        yield "title", f"the title is over {TITLE_LIMIT} characters; shorten it", False
    if doc.is_tombstone and doc.is_live and not doc.keywords:
        yield "id", "a live tombstone without search_keywords suppresses nothing; add some", True
    if doc.keywords and not doc.is_live:
        remedy = "move its search_keywords into the body"
        yield "search_keywords", f"it is withdrawn, yet devt goes on suppressing; {remedy}", False
    written = written_paths(doc.frontmatter)
    lacking = [path for path in for_devt(written) if path not in written]
    if lacking and doc.is_live and doc.home is Home.LOCAL:
        yield "affects_paths", f"devt would miss some of its files; add {', '.join(lacking)}", False
    for path in memory.dead_paths(doc):
        yield "affects_paths", f"{path} matches no file; correct it, or retract the doc", False


def _link_faults(memory: Memory, doc: Doc) -> Iterator[Fault]:
    docs = memory.store.by_id
    # In CI a shared root may not be checked out, and links into it are then not the doc's fault.
    is_complete = all(root.is_dir() for root in memory.project.shared_roots)
    for link in doc.links:
        target = docs.get(link.id)
        if target is None:
            remedy = "mend the link"
            yield "links", f"it links to {link.id}, which does not exist; {remedy}", is_complete
        elif link.type == "supersedes" and target.is_live:
            remedy = f"supersede {link.id} in the Memory view, or remove the link"
            yield "links", f"it supersedes {link.id}, which is still live; {remedy}", True
        elif link.type == "supersedes" and doc.is_binding:
            heir = docs.get(str(target.frontmatter.get("superseded_by")))
            if heir and heir.is_binding and heir.id != doc.id:
                remedy = "supersede one by the other, or remove the link"
                yield "links", f"{heir.id} supersedes {link.id} too; {remedy}", False
    successor_id = str(doc.frontmatter.get("superseded_by") or "")
    successor = docs.get(successor_id)
    if doc.status == "superseded" and not successor_id:
        yield "status", "it is superseded, but by nothing; add superseded_by", True
    elif successor_id and doc.status != "superseded":
        yield "status", "it has superseded_by; set its status to superseded", doc.is_live
    elif successor_id and (successor is None or (doc.id, "supersedes") not in successor.links):
        remedy = "add a `supersedes` link there" if successor else "there is no such doc"
        is_an_error = successor is not None or is_complete
        yield "superseded_by", f"{successor_id} does not supersede it; {remedy}", is_an_error


def _missing_docs(memory: Memory) -> Iterator[Finding]:
    """Approved docs that are not here. One that stays away was deleted on purpose."""
    since = (clock.now() - _TIME_TO_COMMIT).date().isoformat()
    for record in memory.history.decisions:
        for mark in record.docs[:1] if record.writes_doc and record.at >= since else ():
            is_retired = memory.history.marks[mark.path].retired
            is_taken_away = is_retired or mark.path in memory.history.removed_paths
            if not (is_taken_away or mark.id in memory.store.by_id):
                message = f"{record.by} approved this doc, but it is not here; was it committed?"
                yield Finding(Problem(mark.path, None, message), is_error=False)


def _check_folder(memory: Memory) -> Iterator[Finding]:
    project = memory.project
    folders = {kind.folder for kind in DocType}
    for path in sorted(project.memory_dir.rglob("*.md")):
        parts = path.relative_to(project.memory_dir).parts
        is_placed = len(parts) == 2 and parts[0] in folders
        if not is_placed and parts[0][0] not in "_." and (name := DOC_ID.match(path.name)):
            kind = DocType.named(name[1])
            message = f"it is in the wrong folder; move it to {kind.folder if kind else ''}/"
            yield Finding(Problem(project.label(path), 1, message), is_error=True)
    label = project.label(project.index_path)
    if project.index_path.exists():
        if not index.is_current(project, memory.store):
            yield Finding(Problem(label, 1, "the index is stale; run `curate index`"), False)
    elif memory.store.docs and not git.ignored(project.root, [label]):
        yield Finding(Problem(label, 1, "there is no index; run `curate index`"), False)
    if intents.is_interrupted(project):
        yield Finding(Problem(project.label(project.memory_dir), 1, intents.INTERRUPTED), False)
