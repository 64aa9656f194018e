"""Finds the paths, symbols and doc ids that a text mentions, each once and in order."""

import re
from collections.abc import Callable
from itertools import compress

from curator_tui.model.docs import DOC_ID
from curator_tui.text.markdown import unfenced
from curator_tui.text.masking import MASK
from curator_tui.triage.english.prose import READ_LIMIT
from curator_tui.triage.english.vocabulary import word_set

_EXTENSIONS = word_set(
    """astro bash bat c cc cfg cjs clj cmake conf cpp cs csproj cshtml css csv dart env erb ex exs
    fs gd go gradle graphql h hcl hpp hs html ini ipynb java jl js json jsonc jsonl jsx kt kts less
    lock lua md mdc mdx mjs mod mts nix php plist png prisma properties props proto ps1 py pyi razor
    rb rs rst sass scala scss sh sln sql sum svelte svg swift targets tf toml tpl ts tsx txt vue
    xaml xml yaml yml zig zsh"""
)
_DOTFILES = frozenset(
    {".env", ".env.example", ".env.local", ".gitignore", ".dockerignore", ".npmrc"}
)
_BARE_FILES = _DOTFILES | {"Dockerfile", "Makefile", "Gemfile", "Justfile", "Procfile"}
_USUAL_FOLDERS = frozenset(
    {"src", "lib", "app", "apps", "packages", "internal", "cmd", "pkg", "crates", "docs", "tests"}
)
# Spelt like files or classes, but they name products.
_PRODUCTS = word_set(
    """node.js next.js nuxt.js vue.js three.js chart.js d3.js express.js react.js nest.js github
    gitlab javascript typescript postgresql mysql sqlite mongodb dynamodb graphql openapi openai
    oauth macos ios ipados iphone ipad youtube linkedin powershell webassembly websocket websockets
    webgl webgpu webkit nuget pypi fastapi numpy pytorch tensorflow devops grpc redos swiftui
    wordpress paypal whatsapp bigquery clickhouse rabbitmq sqlalchemy eslint vscode latex kib mib
    gib asp.net"""
)
_LANGUAGE_OBJECTS = frozenset({"Math", "Array", "Object", "JSON", "Promise", "Date", "console"})

_URL = re.compile(r"://\S+|www\.\S+|\]\([\w.-]{1,120}\)")  # or a link to a sibling note
# With the letters of scripts that put spaces between words; ideographs run on after a path.
_PATH_TOKEN = re.compile(
    r"(?:[\w\u00c0-\u052f.*/\\@~$<>{}+%-]|(?<=/)[\[(][\w.]{1,40}[\])])+", re.ASCII
)
_LATER_SCRIPTS = re.compile(r"[\u0530-\u1fff\u3040-\ud7ff]")
_LINE_SUFFIX = re.compile(r"(?::\d[\d:,-]*|#L\d[\dL-]*|::.*)$")
_NAME = re.compile(r"(?<![\w.$/\\-])[A-Za-z_]\w*+(?>(?:\.|::)[A-Za-z_]\w*+)*+", re.ASCII)
_ARGUMENTS = re.compile(r"\((?<=\w.)(?!e?s\))[^()\n]{1,200}\)")
_NOT_A_NAME = re.compile(r"[/\\]|-\w|=[^=]")  # a folder, a longer word, a keyword argument
_COMPOUND = re.compile(r"\w[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]|^_[a-z]")


def paths_in(text: str, has_path: Callable[[str], bool] = lambda _path: False) -> list[str]:
    """Project-relative files and globs; a folder is given as `folder/**`.

    A clear path is kept whatever `has_path` says, which only settles the likes of `read/write`.
    """
    text = _readable(text)
    found = []
    for match in _PATH_TOKEN.finditer(_with_code_in_latin(text)):
        token = text[slice(*match.span())]
        if "/" not in token and "." not in token[:-1] and token not in _BARE_FILES:
            continue
        token = _without_emphasis(token.rstrip("."))
        is_call = text.startswith("(", match.end())  # response.json()
        if not is_call and _is_clear_path(token, has_path):
            found.append(as_project_path(token))
    names = {path.rpartition("/")[2] for path in found if "/" in path}  # later called by name alone
    return [path for path in dict.fromkeys(found) if path not in names]


def as_project_path(path: str) -> str:
    """A path in the form that `affects_paths` takes, or "" if it cannot be one."""
    if len(path) > 240:
        return ""
    path = _LINE_SUFFIX.sub("", path.strip()).replace("\\", "/").removeprefix("./")
    segments = path.rstrip("/").split("/")
    if {"", ".", "..", "..."} & set(segments) or path[0] in "~@-" or set(path) & set(":$<>{}%\n"):
        return ""
    if "*" in path or is_file(segments[-1]):
        return path + "**" if path.endswith("/") else path
    is_folder = path.endswith("/") or "." not in segments[-1]
    return "/".join([*segments, "**"]) if is_folder else path


def symbols_in(text: str) -> list[str]:
    """Names from code: calls (without their brackets), CamelCase, snake_case and dotted names."""
    lines = text[:READ_LIMIT].split("\n")
    prose = _readable("\n".join(compress(lines, unfenced(lines))))
    prose = _ARGUMENTS.sub("()", prose)
    found = []
    for match in _NAME.finditer(prose):
        name, after = match[0], prose[match.end() : match.end() + 3]
        if name.isalpha() and name[1:].islower() and after[:1] not in ("(", "`"):
            continue  # an ordinary word
        if not 3 <= len(name) <= 80 or name.lower() in _PRODUCTS or is_file(name):
            continue
        if _NOT_A_NAME.match(after) or name.partition(".")[0] in _LANGUAGE_OBJECTS:
            continue
        is_quoted = prose[match.start() - 1 : match.start()] == "`" == after[:1]
        if _is_symbol(name, after, is_quoted):
            found.append(name[2:] if name[1] == "." else name)  # `f.flush` is about flush
    members = {name.rpartition(".")[2] for name in found if "." in name}
    return [name for name in dict.fromkeys(found) if name not in members]


def code_in(text: str) -> set[str]:
    return set(text.split("`")[1::2])


def doc_ids_in(text: str) -> list[str]:
    return list(dict.fromkeys(match[0] for match in DOC_ID.finditer(text[:READ_LIMIT])))


def _readable(text: str) -> str:
    return _URL.sub(" ", text[:READ_LIMIT].replace(MASK, " "))


def _with_code_in_latin(text: str) -> str:
    """The text at equal length, such that in backticks a path may be in any script."""
    if text.isascii():
        return text
    parts = text.split("`")
    parts[1:-1:2] = (_LATER_SCRIPTS.sub("x", code) for code in parts[1:-1:2])
    return "`".join(parts)


def _without_emphasis(token: str) -> str:
    if token.startswith("**") and not token.startswith("**/"):
        token = token[2:]
    return token if token.endswith("/**") else token.removesuffix("**").rstrip(".")


def is_file(name: str) -> bool:
    stem, _, extension = name.rpartition(".")
    return name in _BARE_FILES or (bool(stem) and extension in _EXTENSIONS)


def _is_clear_path(token: str, has_path: Callable[[str], bool]) -> bool:
    if not as_project_path(token):
        return False
    *folders, name = token.replace("\\", "/").removeprefix("./").split("/")
    if not folders:
        # `process.env` and `Node.js` only look like files.
        looks_right = is_file(name) and name.lower() not in _PRODUCTS and name[0] != "*"
        is_doubtful = name not in _DOTFILES and (
            name[0] == "." or name.endswith((".env", ".props"))
        )
        return has_path(name) if is_doubtful else looks_right
    if any(is_file(folder) for folder in folders) or re.search(r"\w\.(com|org|io)$", folders[0]):
        return False
    if is_file(name) or re.search(r"[\w*]{2}\.[a-z]{2,8}$", name):
        return True
    if not name.strip("*"):
        return any(character.isalpha() for character in token)
    is_rooted = folders[0] in _USUAL_FOLDERS and (len(folders) > 1 or folders[0] == "src")
    return is_rooted or has_path(token)


def _is_symbol(name: str, after: str, is_quoted: bool) -> bool:
    if after.startswith("()") or _COMPOUND.search(name) or "::" in name:
        return True
    if "." in name:
        owner, _, member = name.rpartition(".")
        is_host_or_binary = member in ("com", "org", "io", "net", "dev", "dll", "dylib", "exe")
        return len(owner) > 1 and len(member) > 1 and not is_host_or_binary

    return is_quoted and name.istitle() and name not in ("None", "True", "False")
