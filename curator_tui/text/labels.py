"""What a label such as `**Root cause:**` or `### Never` says about the text under it."""

import re
from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    RULE = "rule"
    FIX = "fix"  # what was done about it, which is often but not always the rule
    LESSON = "lesson"
    SUMMARY = "summary"
    REMARK = "remark"
    REASON = "reason"
    PROBLEM = "problem"
    EVIDENCE = "evidence"
    CONTEXT = "context"
    CONSEQUENCE = "consequence"
    ALTERNATIVE = "alternative"
    REVISIT = "revisit"
    METADATA = "metadata"
    MISTAKE = "mistake"  # what follows is what not to do, unless it says so itself
    BAN = "ban"  # what follows is forbidden
    WRONG = "wrong"  # what follows is disowned, whatever it sounds like


# A label is one of these, alone or with qualifiers. A plural counts as its singular.
_LABELS = {
    Role.RULE: """rule, action, prevention, preventive measure, instead, how to apply, apply,
        how to avoid, how to prevent, guidance, guideline, guardrail, recommendation, principle,
        convention, decision, directive, policy, invariant, takeaway, next time, going forward,
        what to do, do, correct, right, best practice, advice, regla, regra, règle, regola, regel,
        правило, acción, ação, aktion, prevención, prevenção, prévention, vorbeugung, decisión,
        decisão, décision, entscheidung, maßnahme, en su lugar, faça em vez disso, cómo aplicar,
        applica, como aplicar, como evitar, sääntö, zasada, kural, quy tắc, 规则, 規則, 正确做法,
        как избегать, как избежать, 防复发, 做法, 预防, 建议, ルール, 対策, 再発防止,
        규칙, 예방, 재발 방지""",
    Role.FIX: """fix, solution, resolution, workaround, remedy, mitigation, correction, approach,
        how to fix, solución, solução, soluzione, corrección, correção, lösung, решение, 解决, 规避,
        解决方案, 解決, 解決策, 修复, 修正, 対処, 해결, 해결책""",
    Role.LESSON: """lesson, learning, learned, insight, pattern, finding, discovery, gotcha,
        observation, knowledge gap, lección, lição, leçon, lezione, lektion, aprendizaje,
        aprendizado, урок, вывод, 教训, 教訓, 经验, 学び, 교훈""",
    Role.SUMMARY: """summary, tl dr, description, definition, overview, title, proposal, what,
        resumen, resumo, résumé, 总结, 概要, 요약""",
    Role.REMARK: """note, important, critical, warning, caution, caveat, tip, limitation, detail,
        corollary, step, nota, hinweis, 注意, 주의""",
    Role.REASON: """why, reason, reasoning, rationale, justification, cause, why it matters,
        why this matters, why this works, why it works, why it happened, diagnosis, analysis,
        cause racine, causa, causa raíz, causa raiz, por qué, por que, porquê, pourquoi, motivo,
        ursache, warum, причина, почему, 原因, 根因, 理由, 원인, 이유""",
    Role.PROBLEM: """problem, ongelma, issue, error, bug, symptom, failure, failure mode,
        vulnerability, challenge, what happened, what went wrong, what broke,
        problema, problème, síntoma, sintoma, erro, errore, erreur, fehler, проблема,
        что произошло, что случилось, ошибка, 问题, 問題, 现象, 症状, 错误, 문제, 증상""",
    Role.EVIDENCE: """evidence, incident, example, proof, measured, verified, verification,
        validation, result, outcome, investigation, 效果, 結果, 효과""",
    Role.CONTEXT: """context, trigger, background, situation, scenario, applies to, applies when,
        apply when, when to apply, watch for, detection signal, contexto, contexte, kontext,
        контекст, 背景, 场景, 状況, 상황""",
    Role.CONSEQUENCE: "consequence, impact, trade off, tradeoff",
    Role.ALTERNATIVE: "alternative, alternatives considered, options considered",
    Role.REVISIT: "reconsider, reconsider if, revisit, revisit when, reconsideration trigger",
    Role.METADATA: """metadata, tag, date, logged, priority, status, area, source, file, artifact,
        see also, related, related issue, reference, category, severity, confidence, domain, author,
        by, owner, commit, pattern key, recurrence count, first seen, last seen, reproducible,
        affects path, affects symbol, fecha, datum, 日期, 日付, 날짜, 相关, 関連""",
    Role.BAN: """never, do not, don t, don ts, dont, avoid, forbidden, prohibited, banned, must not,
        not to do, to avoid, not allowed, disallowed, discouraged, off limits, stop doing, no no,
        no nos, hard no, nunca, jamás, jamais, nie, niemals, verboten, vermeiden, evitar, éviter,
        prohibido, proibido, interdit, não fazer, no hacer, никогда, нельзя, запрещено, не делать,
        禁止, 禁止事項, 禁止事项, 不要, やってはいけないこと, やらないこと, 금지,
        하지 말 것, cấm""",
    Role.MISTAKE: """mistake, pitfall, trap, anti pattern, antipattern, didn t work, did not work,
        doesn t work, does not work, don t work, did not help, what failed, failed attempt,
        failed approach, failed approaches, dead end, what i did wrong, footgun, red flag, smell,
        temptation, do not repeat, don t repeat, errores, ошибки, 失敗, 실수""",
    Role.WRONG: """wrong, incorrect, bad, deprecated, obsolete, outdated, superseded, rejected,
        declined, ruled out, abandoned, discarded, reverted, retracted, withdrawn, myth,
        misconception, out of scope, non goal, falsch, incorrecto, errado, неправильно, 错误做法,
        错误示例, 誤り, 悪い例, 非推奨, 不採用, 却下""",
}
WARNINGS = (Role.BAN, Role.WRONG, Role.MISTAKE)
_PLAIN_LABELS = frozenset(Role).difference(WARNINGS)
_MOST_WORDS = 5
_ASIDE = re.compile(r"\([^()]*+\)|\d[\d.:/-]*+")
_WORD = re.compile(r"[^\W_]++")
_DESCRIPTION = re.compile(r"(?i) (?:to|that|of|for|from|i|we|you) .*")  # "Traps that mislead"
FIRM_RULE = re.compile(r"(?i)\W*+(?:always|never|don['’]t|do not|use|prefer|avoid) \S+ \S")
_BOTH_WAYS = re.compile(r"(?i)\bdo['’]?s? ?(?:and|&|/|vs\.?) ?don|\bgood (?:and|&|vs\.?) bad")
_BANS_A_LIST = re.compile(
    r"(?i)(?:(?:never|do not|don['’]t) (?:do|run|use|try) (?:any of )?(?:these|the following)"
    r"(?: \w+){0,3}|\w+ (?:(?:you|we) (?:must|should) (?:never|not)|to never|never to) "
    r"(?:do|run|use|try)(?: (?:in|on) \w+)?"
    r"|(?:these|the following)(?: \w+)? are (?P<verdict>\w+(?: (?!for )\w+)?)(?: for \w+)?)[.!:]?"
)
_CONTRAST = re.compile(r"\W*+\S+(?: only)?, (?:not|never) ")

_Words = tuple[str, ...]


def _words(label: str) -> _Words:
    found = _WORD.findall(_ASIDE.sub(" ", label).casefold())
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in found)


_ROLES = {_words(label): role for role, labels in _LABELS.items() for label in labels.split(",")}
_QUALIFIERS = frozenset(
    _words(
        """a added adopted an applied attempt best changed checklist common core correct corrective
        created discovered do encountered for forward future general going idea it iteration key
        known learned main modified my neue new our practice preventative prevention preventive
        proper real recommended recorded related remember root strategy suggested that the these
        thing this to touched updated use useful user validated we what"""
    )
)
# What a warning may be said of, without naming a subject: "Rejected options".
_PRACTICES = frozenset(
    _words(
        """action advice alternative approach approaches assumption behavior behaviour command
        convention design example habit operation option pattern plan proposal rule shortcut
        solution way"""
    )
)
# These too, if it is a ban: "Outdated dependencies" is only a topic.
_TOOLS = frozenset(_words("api dependencies function import libraries package tool"))
_COLLECTIONS = frozenset(
    _words(
        """lessons learnings learned notes patterns rules gotchas pitfalls mistakes entries entry
        corrections conventions preferences decisions insights takeaways findings tips issues errors
        fixes memories memory journal log napkin cerebrum history progress index general misc
        miscellaneous other session sprint iteration week day feedback lecciones lições leçons
        教训 教訓 교훈"""
    )
)


@lru_cache(maxsize=2048)
def role_of(label: str) -> Role | None:
    """The role that a label gives, if it has no word of its own: "Cache rule" has one."""
    for role, before, after in _labels_in(label):
        if _QUALIFIERS.issuperset(before + after):
            return role
    return None


def role_over(label: str, text: str) -> Role | None:
    """The label's role before this text. In "Dates: always store UTC" it only names a topic."""
    if (role := role_of(label)) is not Role.METADATA:
        return role
    is_plural = label.endswith("s") and not label.endswith("us")
    is_a_topic = FIRM_RULE.match(text) or (is_plural and _CONTRAST.match(text))
    return None if is_a_topic else role


def warning_in(heading: str) -> Role | None:
    """One of `WARNINGS`, if what stands under this heading cannot be taken at its word.

    Unlike a label, the heading may name a subject too: "Git mistakes", "Never in production".
    """
    is_plain = role_of(heading) in _PLAIN_LABELS or _BOTH_WAYS.search(heading)
    labels = [] if is_plain else _labels_in(heading)
    roles = {role for role, before, after in labels if _is_the_point(role, before, after)}
    if role_of(_DESCRIPTION.sub("", heading[:80])) is Role.MISTAKE:
        roles.add(Role.MISTAKE)
    if is_crossed_out(heading):
        roles.add(Role.WRONG)
    return next((role for role in WARNINGS if role in roles), None)


def bans_a_list(sentence: str) -> bool:
    """Whether it is like "Do not run these", "Commands to never run" or "These are off limits"."""
    found = _BANS_A_LIST.fullmatch(sentence)
    return found is not None and (not found["verdict"] or role_of(found["verdict"]) is Role.BAN)


def names_no_subject(heading: str) -> bool:
    """Whether a heading only says that notes follow: "Gotchas", "Session 3", a bare date."""
    words = _words(heading[:200])
    return not words or not _COLLECTIONS.isdisjoint(words) or role_of(heading) is not None


def own_words(heading: str) -> list[str]:
    """The heading's words that are no label: "staging", of "Staging notes"."""
    words = () if role_of(heading) else _words(heading[:200])
    return [word for word in words if word not in _COLLECTIONS and word not in _QUALIFIERS]


def is_crossed_out(text: str) -> bool:
    return text.lstrip("*_ ").startswith((*"❌❎✖✕☓×🚫⛔✗✘👎🙅", ":x:"))


def _is_the_point(role: Role, before: _Words, after: _Words) -> bool:
    """Whether a label is the heading's point. In "Never rebase a release" it opens a rule."""
    rest = [word for word in after if word not in _QUALIFIERS and word not in _PRACTICES]
    if role is Role.BAN and _TOOLS.issuperset(rest):
        return True
    return not rest or (not before and rest[0] in ("in", "on", "with", "when", "during", "for"))


def _labels_in(heading: str) -> list[tuple[Role, _Words, _Words]]:
    """The role of each known label, with the words before and after it.

    The longest comes first, then the last, as English has it.
    """
    words = _words(heading[:200])
    if len(words) > _MOST_WORDS:
        return []
    found = [
        (role, words[:start], words[start + length :])
        for length in range(len(words), 0, -1)
        for start in range(len(words) - length, -1, -1)
        if (role := _ROLES.get(words[start : start + length]))
    ]
    # "Never do" is a ban, although "do" comes last.
    return sorted(found, key=lambda label: label[0] not in WARNINGS)
