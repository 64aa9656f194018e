"""The three ways to reach a judge: a client by name, a server, or any other command."""

import json
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from curator_tui.errors import CurateError
from curator_tui.judge.clients import CLIENTS, RELEASED_SPELLINGS, SCHEMA, Client
from curator_tui.judge.process import Output, run_command
from curator_tui.judge.request import answer_schema
from curator_tui.model.judgement import Opinion
from curator_tui.project import Project
from curator_tui.stores.user_store import UserStore
from curator_tui.text.commands import split_command
from curator_tui.text.identity import fingerprint
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line

_SHOWN_OF_AN_ERROR = 300  # characters, from its end


@dataclass(frozen=True)
class Judge:
    name: str  # a client, a URL or a command, as the user gave it
    model: str = ""

    @property
    def is_server(self) -> bool:
        return self.name.lower().startswith(("http://", "https://"))

    @property
    def takes_schema(self) -> bool:
        client = CLIENTS.get(self._client_name)
        return client.takes_schema if client else self.is_server

    def cache(self, project: Project) -> UserStore[Opinion]:
        key = fingerprint(f"{self.name} {self.model}".strip().encode().hex())
        return UserStore(project, f"judge-{key}", Opinion)

    async def ask(self, request: str, ids: Sequence[str]) -> str:
        """Raises `CurateError` with what completes "The judge …"."""
        if self.is_server:
            from curator_tui.judge.openai_client import ask_server

            return await ask_server(self.name, self.model, request, ids)
        if client := CLIENTS.get(self._client_name):
            return _answer_in(await self._ask_client(client, request))
        try:
            command = split_command(self.name) or [self.name]
        except ValueError as error:
            raise CurateError(f"could not be run ({error})") from error
        return _answer_in(await run_command(command, request))

    @property
    def _client_name(self) -> str:
        name = " ".join(self.name.split())
        return RELEASED_SPELLINGS.get(name, name)

    async def _ask_client(self, client: Client, request: str) -> Output:
        with tempfile.TemporaryDirectory(prefix="curate-", ignore_cleanup_errors=True) as folder:

            def filled(text: str) -> str:
                schema = json.dumps(answer_schema(), separators=(",", ":"))
                return schema if text == SCHEMA else text.replace("{folder}", folder)

            (work := Path(folder, "work")).mkdir()
            for name, text in client.files.items():
                Path(filled(name)).parent.mkdir(exist_ok=True)
                Path(filled(name)).write_text(filled(text), "utf-8")
            model = ("--model", self.model) if self.model else ()
            command = [self._client_name, *map(filled, client.arguments), *model, *client.last]
            return await run_command(command, request, work, client.environment)


def every_cache(project: Project) -> list[UserStore[Opinion]]:
    return UserStore.all_like(project, "judge-*", Opinion)


def _answer_in(output: Output) -> str:
    """A client's output. Raises if it failed, which some report only in their envelope."""
    reported = ""
    with suppress(ValueError, RecursionError):
        reported = _reported_error(json.loads(output.out))
    if not (output.status or reported):
        return output.out
    said = one_line(mask(reported or f"{output.out} {output.err}"))[-_SHOWN_OF_AN_ERROR:]
    status = f" with status {output.status}" if output.status else ""
    raise CurateError(f"failed{status}" + (f" ({said})" if said else ""))


def _reported_error(envelope: object) -> str:
    match envelope:
        case {"notes": list()}:
            return ""
        case {"error": {"message": message}} | {"errors": [message, *_]}:
            return str(message)
        case {"is_error": True, "result": message}:
            return str(message)
        case {"type": "result", "subtype": subtype} if subtype != "success":
            return str(subtype)
    return ""
