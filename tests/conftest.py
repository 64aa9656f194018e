import asyncio
import inspect
import itertools
import os
import shutil
import time
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, settings

from curator_tui import clock
from curator_tui.cli import main
from tests.helpers import FIXTURES, NOW, Result, write

TOOLS = {name: shutil.which(name) for name in ("git", "basename", "sed", "sleep", "uname")}

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run `async def` tests, which is all that driving the app needs of a plugin."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test sees, or touches, the settings and state of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text("[user]\nname = tester\nemail = tester@example.com\n")
    for name in list(os.environ):
        if name.startswith(("XDG_", "GIT_", "CLAUDE_", "OPENAI_", "CURATE_")):
            monkeypatch.delenv(name)
    for name in ("NO_COLOR", "COLORFGBG", "VISUAL", "TEXTUAL_THEME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / ".config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / ".state"))
    (home / "bin").mkdir()
    for name, path in TOOLS.items():
        (home / "bin" / name).symlink_to(path)
    monkeypatch.setenv("PATH", str(home / "bin"))  # no real judge can be started
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()


@pytest.fixture(autouse=True)
def days_later(monkeypatch):
    """The clock starts at NOW and ticks a microsecond a reading; call this to move it on."""
    ticks, moved = itertools.count(), [timedelta()]
    monkeypatch.setattr(clock, "now", lambda: NOW + moved[0] + timedelta(microseconds=next(ticks)))

    def move(days):
        moved[0] += timedelta(days)

    return move


@pytest.fixture
def sample(tmp_path):
    """A copy of a sample project, in a folder whose name has a space and an accent."""

    def copy(name):
        top = name.partition("/")[0]
        folder = tmp_path.resolve() / "mes données"
        shutil.copytree(FIXTURES / top, folder / top, dirs_exist_ok=True)
        return folder / name

    return copy


@pytest.fixture
def ledgerly(sample):
    return sample("devt/ledgerly")


@pytest.fixture
def root(tmp_path):
    """An empty project."""
    folder = tmp_path.resolve() / "project"
    (folder / ".devt").mkdir(parents=True)
    return folder


@pytest.fixture
def curate(capsys):
    def call(project, *arguments):
        capsys.readouterr()
        try:
            status = main(["-C", str(project), *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture
def cards(root, curate):
    """The candidates that a file of notes gives, in its own order."""

    def call(text, name="LESSONS.md"):
        write(root / name, text)
        listed = curate(root, "list", "--json").json["candidates"]
        return sorted(listed, key=lambda card: card["quotes"][0]["line"])

    return call
