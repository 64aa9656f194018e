"""devt's `index.db`, derived from the Markdown."""

import sqlite3
from contextlib import closing
from pathlib import Path

from curator_tui.errors import CurateError
from curator_tui.files import write_atomically
from curator_tui.model.docs import Doc
from curator_tui.project import Project
from curator_tui.stores.docs import DocStore, written_paths
from curator_tui.stores.lock import memory_lock

_Rows = dict[str, list[tuple[object, ...]]]

_OWNER = "NOT NULL REFERENCES documents(id) ON DELETE CASCADE"
_SCHEMA = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT);
CREATE TABLE documents (
  id TEXT PRIMARY KEY, doc_type TEXT NOT NULL, doc_class TEXT NOT NULL DEFAULT 'memory',
  status TEXT NOT NULL, confidence TEXT NOT NULL, domain TEXT, title TEXT NOT NULL,
  summary TEXT NOT NULL, file_path TEXT NOT NULL, source_root TEXT, created_at TEXT,
  created_by TEXT, schema_version INTEGER NOT NULL DEFAULT 1);
CREATE TABLE affects (doc_id TEXT {_OWNER}, pattern TEXT, symbol TEXT, binding_confidence TEXT,
  PRIMARY KEY (doc_id, pattern, symbol));
CREATE TABLE links (source_id TEXT {_OWNER}, target_id TEXT NOT NULL, link_type TEXT NOT NULL,
  PRIMARY KEY (source_id, target_id, link_type));
CREATE TABLE rejected_keywords (doc_id TEXT {_OWNER}, keyword TEXT NOT NULL,
  PRIMARY KEY (doc_id, keyword));
CREATE VIRTUAL TABLE documents_fts USING fts5(
  id, title, summary, file_path, doc_type, doc_class, status, tokenize = 'unicode61');
"""
_PLACE = "domain, created_at, file_path"
_AGE = "julianday('now') - julianday(created_at)"
_VIEWS = {
    "pending_review": f"""id, doc_type, title, confidence, {_PLACE} FROM documents
        WHERE status = 'candidate'
        ORDER BY instr('verified explicit inferred observed speculative', confidence),
            created_at DESC""",
    "speculative_candidates": f"""id, doc_type, status, title, {_PLACE} FROM documents
        WHERE confidence = 'speculative' ORDER BY created_at DESC""",
    "constraint_chains": """id, doc_type, title, status,
        (SELECT count(DISTINCT target_id) FROM links WHERE source_id = id) AS outgoing_links,
        (SELECT count(DISTINCT source_id) FROM links WHERE target_id = id) AS incoming_links
        FROM documents ORDER BY id""",
    "stale_speculative": f"""id, doc_type, title, {_PLACE}, CAST({_AGE} AS INTEGER) AS age_days
        FROM documents WHERE (status, confidence) = ('candidate', 'speculative') AND {_AGE} > 30
        ORDER BY created_at""",
}
_AFTER_THE_ROWS = """
INSERT INTO documents_fts
SELECT id, title, summary, file_path, doc_type, doc_class, status FROM documents;
CREATE INDEX idx_docs_doc_type ON documents (doc_type);
CREATE INDEX idx_docs_status ON documents (status);
CREATE INDEX idx_docs_domain ON documents (domain);
CREATE INDEX idx_affects_pattern ON affects (pattern);
CREATE INDEX idx_affects_symbol ON affects (symbol COLLATE NOCASE);
CREATE INDEX idx_links_target ON links (target_id);
"""


def rebuild(project: Project, store: DocStore, now: str) -> list[Doc]:
    """Replace the index, and return the docs in it.

    It is built in memory and renamed into place, as an open connection would break devt.
    """
    folders = store.folder_stamps()
    store.refresh()
    try:
        docs = _indexable(store)
        data = _build(project.index_path, _rows(store, docs), now)
        with memory_lock(project):
            if store.folder_stamps() != folders and store.refresh():  # someone wrote while we built
                docs = _indexable(store)
                data = _build(project.index_path, _rows(store, docs), now)
            write_atomically(project.writable(project.index_path), data)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CurateError(f"index.db was not rebuilt: {cause}; run `curate index`") from error
    return docs


def is_current(project: Project, store: DocStore) -> bool:
    try:
        with closing(_open_read_only(project.index_path)) as database:
            views = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            return views >= _VIEWS.keys() and all(
                set(database.execute(f"SELECT * FROM {table}")) == set(rows)
                for table, rows in _rows(store, _indexable(store)).items()
            )
    except sqlite3.Error:
        return False


def _indexable(store: DocStore) -> list[Doc]:
    from curator_tui.model.schema import schema_errors

    return [doc for doc in store.by_id.values() if not schema_errors(doc.frontmatter)]


def _rows(store: DocStore, docs: list[Doc]) -> _Rows:
    rows: _Rows = {"documents": [], "affects": [], "links": [], "rejected_keywords": []}
    for doc in docs:
        kind = (str(doc.doc_type), "memory", doc.status, doc.confidence, doc.domain or None)
        place = (doc.path, store.root_of(doc))
        created = [_text_or_null(doc.frontmatter.get(key)) for key in ("created_at", "created_by")]
        rows["documents"].append((doc.id, *kind, doc.title, doc.summary, *place, *created, 1))
        rows["affects"] += [(doc.id, path, None, None) for path in written_paths(doc.frontmatter)]
        rows["affects"] += [
            (doc.id, None, name, _binding(doc, name)) for name in doc.affects_symbols
        ]
        rows["links"] += [(doc.id, *link) for link in doc.links]
        if doc.is_tombstone:
            rows["rejected_keywords"] += [(doc.id, keyword) for keyword in doc.keywords]
    return rows


def _binding(doc: Doc, symbol: str) -> str | None:
    written = doc.frontmatter["affects_symbols"]
    for item in written if isinstance(written, list) else []:
        if isinstance(item, dict) and item.get("symbol") == symbol:
            return _text_or_null(item.get("binding_confidence"))
    return None


def _text_or_null(value: object) -> str | None:
    return str(value) if value else None


def _build(old_index: Path, rows: _Rows, now: str) -> bytes:
    meta = _old_meta(old_index) | {"schema_version": "1", "last_built_at": now}
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; {_SCHEMA}")
        database.executemany("INSERT INTO meta VALUES (?, ?)", meta.items())
        for table, values in rows.items():
            if values:
                slots = ", ".join("?" * len(values[0]))
                database.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({slots})", values)
        database.executescript(_AFTER_THE_ROWS)
        for name, query in _VIEWS.items():
            database.execute(f"CREATE VIEW {name} AS SELECT {query}")
        database.commit()
        return database.serialize()


def _old_meta(path: Path) -> dict[str, str]:
    """The index's `meta` table, which devt needs in order to notice changes in shared roots."""
    try:
        with closing(_open_read_only(path)) as database:
            return dict(database.execute("SELECT key, value FROM meta"))
    except sqlite3.Error:
        return {}


def _open_read_only(path: Path) -> sqlite3.Connection:
    # Immutable takes no lock, so it cannot get in devt's way.
    return sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True)
