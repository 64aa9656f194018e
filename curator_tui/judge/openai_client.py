"""A judge behind an OpenAI-compatible server, such as Ollama or llama.cpp."""

import asyncio
import os
import re
from collections.abc import Sequence
from importlib import import_module

from curator_tui.errors import CurateError, TooLongError
from curator_tui.judge.request import answer_schema
from curator_tui.text.masking import mask
from curator_tui.text.visible import shortened

_ADDRESS = re.compile(
    r"(?i:https?)://(?:[^\s/@]+@)?(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?(?:/[!-~]*)?"
)
_KEYS = ("CURATE_JUDGE_KEY", "OPENAI_API_KEY")


async def ask_server(url: str, model: str, request: str, ids: Sequence[str]) -> str:
    if not model:
        raise CurateError("is a server, and needs --judge-model or the setting judge_model")
    if not _ADDRESS.fullmatch(url):
        raise CurateError(f"has no valid address ({url})")
    try:
        await asyncio.to_thread(import_module, "openai.resources.chat")  # it takes a second
    except ImportError as error:
        raise CurateError("is a server, and needs curate's `server` extra (openai)") from error
    import openai

    key = next(filter(None, map(os.environ.get, _KEYS)), "none")  # a local server wants none
    base = url.rstrip("/").removesuffix("/chat/completions")
    try:
        async with openai.AsyncOpenAI(
            base_url=base if base.count("/") > 2 else f"{base}/v1", api_key=key
        ) as client:
            completion = await client.chat.completions.create(
                model=model,
                messages=[{"role": "user", "content": request}],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "answer", "strict": True, "schema": answer_schema(ids)},
                },
            )
        choice = completion.choices[0]
        text, refusal = choice.message.content, choice.message.refusal
    except openai.APIStatusError as error:
        said = error.body.get("message") if isinstance(error.body, dict) else error.body
        said = shortened(mask(str(said or error.message)), 200)
        is_too_long = error.status_code == 413 or "context" in said.lower()
        kind = TooLongError if is_too_long else CurateError
        raise kind(f"answered {error.status_code} ({said})") from error
    except openai.APIError as error:
        raise CurateError(f"could not be reached ({error.message.rstrip('.')})") from error
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        # The package does not check the shape of what comes back.
        raise CurateError("is not an OpenAI-compatible server") from error
    if choice.finish_reason == "length":
        raise TooLongError("was cut off; give its model a larger context")
    if refusal:
        raise CurateError(f"refused ({shortened(refusal, 200)})")
    return str(text or "")
