"""Recognises a note on how somebody else's software behaves, which its next release may change."""

import re

from curator_tui.model.judgement import ProjectFacts
from curator_tui.triage.english.grammar import gives_rule, verb_stem
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import clauses, plain
from curator_tui.triage.english.vocabulary import word_set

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
    discard forbid silently"""
)
_VERSION = re.compile(r"v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+")
_TOKEN = re.compile(r"\w+(?:['.-]\w+)*")


def describes_outside_tool(text: str, facts: ProjectFacts) -> bool:
    """Whether the text opens with a third-party tool as the subject of a quirk or a limit."""
    claim = next(iter(clauses(plain(text.partition("\n")[0]))), "")
    tokens = [each for each in _TOKEN.findall(claim.lower().replace("’", "'")) if each != "the"]
    if len(tokens) < 3 or gives_rule(claim) or {"we", "our"} & set(tokens):
        return False
    is_named = tokens[0] in _TOOLS | facts.stack or _OUTSIDERS & set(tokens[:3])
    is_quirk = any(
        (verb_stem(each) or each) in _BEHAVIOURS or is_negated(each) for each in tokens[1:8]
    )
    return bool((is_named or _VERSION.fullmatch(tokens[1])) and is_quirk)
