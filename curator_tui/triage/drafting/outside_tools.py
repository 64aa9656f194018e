"""Recognises a note on how somebody else's software behaves, which its next release may change."""

import re

from curator_tui.model.judgement import ProjectFacts
from curator_tui.triage.drafting.grammar import is_order, verb_position, verb_stem
from curator_tui.triage.drafting.polish import without_prefix
from curator_tui.triage.drafting.vocabulary import FUNCTION_WORDS, PREPOSITIONS, word_set
from curator_tui.triage.prose import clauses, sentences

_TOOLS = word_set(
    """alembic android angular ansible astro aws azure babel bash biome bun cargo celery chrome
    chromium clang cloudflare cmake curl cypress deno django docker dotnet electron esbuild eslint
    fastapi ffmpeg firebase firefox flask flutter gcc gh git github gitlab godot gradle helm
    ios jest jsdom kafka kubectl kubernetes linux macos maven mongodb msbuild mypy mysql next.js
    nginx node node.js npm nuget numpy pandas pip playwright pnpm postgres postgresql powershell
    prettier prisma pydantic pytest react redis ruff rustc safari sqlalchemy sqlite storybook stripe
    supabase svelte swiftui tailwind tauri terraform tsc unity uv vercel vite vitest vue webkit
    webpack windows wrangler xcode yarn zod zsh"""
)
_OUTSIDERS = word_set("third-party upstream vendor sandbox")
_BEHAVIOURS = word_set(
    """fail ignore drop strip throw reject refuse return treat require lock truncate swallow break
    crash hang skip default remove resolve emit cache limit cut raise overwrite convert block
    discard forbid"""
)
_DENIALS = word_set("doesn't don't cannot can't won't not no never silently")
_VERSION = re.compile(r"v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+")
_TOKEN = re.compile(r"\w+(?:['.-]\w+)*")


def describes_outside_tool(text: str, facts: ProjectFacts) -> bool:
    """Whether the note opens with a third-party tool as the subject of a quirk or a limit."""
    opening = [without_prefix(sentence) for sentence in sentences(text[:1500])[:2]]
    claims = (clause for line in opening for clause in clauses(line)[:2])
    return any(_is_tool_behaviour(claim.removeprefix("because "), facts) for claim in claims)


def _is_tool_behaviour(clause: str, facts: ProjectFacts) -> bool:
    tokens = _TOKEN.findall(clause.lower().replace("’", "'"))
    verb = verb_position(tokens)
    if verb is None or is_order(clause) or {"must", "should", "we", "our"} & set(tokens):
        return False
    subject = [token.removesuffix("'s") for token in tokens[:verb] if token != "the"]
    if not subject or not PREPOSITIONS.isdisjoint(subject[:2]) or subject[0].endswith("ing"):
        return False
    is_named = subject[0] in _TOOLS or subject[0] in facts.stack or _OUTSIDERS & set(subject[:3])
    has_version = subject[0] not in FUNCTION_WORDS and any(map(_VERSION.fullmatch, subject[1:2]))
    predicate = tokens[max(verb - 1, 0) : verb + 3]
    is_quirk = verb_stem(tokens[verb]) in _BEHAVIOURS or not _DENIALS.isdisjoint(predicate)
    return bool((is_named or has_version) and (is_quirk or " by default" in clause))
