"""In a language that triage cannot parse, it errs towards keeping what the note says."""

import pytest

from curator_tui.model.docs import Doc, DocType
from curator_tui.model.notes import Note
from curator_tui.text.masking import MASK, mask
from curator_tui.triage.filters.scanned_note import ScannedNote
from curator_tui.triage.matching import Tombstones
from tests.helpers import write

MIGRATE = "rode as migrações no banco de homologação antes do deploy."
ROUND = "金額を `float` で保存してから丸める。"


@pytest.fixture
def cards(cards):
    return lambda text: cards(f"# Lessons\n\n{text}\n")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (f"Sempre {MIGRATE}", f"Nunca {MIGRATE}"),
        (
            "Запускать миграции базы заказов до выкладки сервиса платежей.",
            "Запускать миграции базы заказов после выкладки сервиса платежей.",
        ),
    ],
)
def test_notes_that_differ_in_one_word_are_not_folded(cards, one, other):
    assert len(cards(f"- {one}\n- {other}")) == 2


@pytest.mark.parametrize(("word", "relation"), [("Nunca", "related"), ("Sempre", "duplicate")])
def test_a_rules_denial_is_no_duplicate_of_it(cards, root, word, relation):
    write(root / "AGENTS.md", f"- Sempre {MIGRATE}\n")
    assert cards(f"- {word} {MIGRATE}")[0]["matches"][0]["relation"] == relation


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("## À ne jamais faire\n- Lancer `db reset` sur la base partagée.", "À ne jamais faire"),
        ("## Только на стенде\n- Всегда чистить базу через `make wipe`.", "Только на стенде"),
        (f"## 悪い例\n- {ROUND}", "悪い例"),
        (f"##\u3000禁止事項\n-\u3000{ROUND}", "禁止事項"),
        (f"【禁止】\n- {ROUND}", "禁止"),
        (f"- ✕ {ROUND}", "❌"),
        ("## Verboten\n- Live `reset` ausführen. Immer `migrate` dafür nehmen.", "Verboten: l"),
    ],
)
def test_what_may_turn_a_rule_round_stays_before_it(cards, text, opening):
    [card] = cards(text)
    assert card["draft"]["summary"].startswith(opening)


def test_japanese_bullets_need_no_space(cards):
    found = cards(f"・{ROUND}\n・ 本番DBに直接接続しないこと。")
    assert [each["draft"]["summary"] for each in found] == [ROUND, "本番DBに直接接続しないこと。"]


def test_a_path_that_may_be_the_exception_is_no_scope(cards, root):
    write(root / "src/api/a.py", "")
    [card] = cards("- `src/api/` 以外では Flask を import しないこと。")
    assert card["draft"]["affects_paths"] == []


def test_a_letter_with_a_stop_ends_no_russian_sentence(cards):
    rule = "Всегда чистить кеш после деплоя, т. е. вызывать `make flush`, но только на стенде."
    assert cards(f"- {rule}")[0]["draft"]["summary"] == rule


@pytest.mark.parametrize(
    "text", ["测试库 password：{}必须用于迁移。", "Le password\xa0: {} suffit."]
)
def test_a_password_is_masked_after_any_colon(text):
    assert mask(text.format("Xk9mP2vQ7rLa")) == text.format(MASK)


@pytest.mark.parametrize(
    ("text", "is_hit"),
    [
        ("MongoDBではなくPostgreSQLを使うこと。", False),
        ("报表一律用PostgreSQL，而不是MongoDB。", False),
        ("Utiliser PostgreSQL plutôt que MongoDB.", False),
        ("Utiliser MongoDB plutôt que PostgreSQL.", True),
        ("PostgreSQLではなくMongoDBを使うこと。", True),
    ],
)
def test_a_note_that_agrees_with_a_tombstone_is_not_suppressed(text, is_hit):
    tombstone = Doc("REJ-001", DocType.REJECTED, "MongoDB", keywords=("mongodb",))
    assert bool(Tombstones([tombstone]).hit(text)) is is_hit


def test_a_few_words_with_an_accent_are_not_english_for_their_heading():
    note = Note("", "Cache täglich leeren", headings=("Notes", "Build commands"))
    assert not ScannedNote(note, {"build", "commands", "cache"}).is_english
