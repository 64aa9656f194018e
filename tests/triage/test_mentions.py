import pytest

from curator_tui.triage.mentions import as_project_path, doc_ids_in, paths_in, symbols_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See lending/core/calendar.py:58-74.", ["lending/core/calendar.py"]),
        ("In `./src/a.ts`, **src/b.ts** and Makefile", ["src/a.ts", "src/b.ts", "Makefile"]),
        ("Everything under migrations/ and src/api", ["migrations/**", "src/api/**"]),
        ("Match tests/**/*.py", ["tests/**/*.py"]),
        ("Edit app/(shop)/[id]/page.tsx", ["app/(shop)/[id]/page.tsx"]),
        ("`src/データ/d.py`と`src/web/ガイド.ts`を直す", ["src/データ/d.py", "src/web/ガイド.ts"]),
        ("src/api/配下のコード", ["src/api/**"]),
        ("Edit src\\win\\Main.cs", ["src/win/Main.cs"]),
        ("Move it to core/jobs.py; jobs.py stays small", ["core/jobs.py"]),
    ],
)
def test_paths_are_project_relative(text: str, expected: list[str]) -> None:
    assert paths_in(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com/docs/a.md and github.com/org/repo/a.go",
        "/etc/app.toml, ~/notes.md, ../other/a.py and C:\\app\\a.cs",
        "read/write and/or I/O at 3 GiB/s, PUT /v2/schedule",
        "go.mod/go.sum drift",
        "Node.js reads process.env and response.json()",
    ],
)
def test_lookalikes_are_not_paths(text: str) -> None:
    assert paths_in(text) == []


def test_the_project_settles_a_doubtful_folder() -> None:
    assert paths_in("billing/tax or read/write", {"billing/tax"}.__contains__) == ["billing/tax/**"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("tests/", "tests/**"),
        ("a/b.py#L3", "a/b.py"),
        ("/abs/a.py", ""),
        ("a/../b.py", ""),
        ("", ""),
    ],
)
def test_a_given_path_is_normalised_or_refused(given: str, expected: str) -> None:
    assert as_project_path(given) == expected


def test_symbols_are_names_from_code() -> None:
    text = "RefundService calls ledger.post(entry_id), `Money` and fetchall(); set MAX_ROWS."
    assert symbols_in(text) == ["RefundService", "ledger.post", "Money", "fetchall", "MAX_ROWS"]


def test_products_files_and_fenced_code_give_no_symbols() -> None:
    text = "GitHub, e.g. rate_table.py, file(s) at example.com\n```\nhidden_name()\n```"
    assert symbols_in(text) == []


def test_doc_ids_come_once_and_in_order() -> None:
    assert doc_ids_in("CON-001 breaks ADR-002, [[CON-001]], not DEC-003") == ["CON-001", "ADR-002"]


@pytest.mark.parametrize("path", ["src/prüfung/lauf.py", "src/проверка/run.py"])
def test_a_path_may_have_other_letters(path):
    assert paths_in(f"Never print in `{path}`.") == [path]
