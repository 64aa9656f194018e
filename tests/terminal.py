"""The real command in a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$]*[A-Za-z]")
_PATIENCE = 60  # seconds; only there so that a failing test ends


class Terminal:
    def __init__(self, command, cwd=None, env=None):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env={**os.environ, "TERM": "xterm-256color", **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self.output = b""
        self._read_from = 0

    @classmethod
    def curate(cls, root, *arguments, env=None):
        command = [sys.executable, "-m", "curator_tui", "-C", str(root), *arguments]
        return cls(command, Path(__file__).parents[1], env)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        return _ESCAPES.sub("", self.output.decode("utf-8", "replace"))

    @property
    def latest(self):
        """What has been drawn since the last key."""
        return _ESCAPES.sub("", self.output[self._read_from :].decode("utf-8", "ignore"))

    def send(self, keys):
        self._read_from = len(self.output)
        os.write(self.master, keys.encode())

    def wait_for(self, words):
        """Read until these words have been drawn since the last key."""
        deadline = time.monotonic() + _PATIENCE
        while words not in self.latest:
            assert time.monotonic() < deadline, self.text[-2000:]
            assert self._read(1), self.text[-2000:]

    def pause(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self._read(0.01):
            pass

    def approve(self, done=None):
        """Press Enter on a question, again if a busy machine made it come too early."""
        for _ in range(20):
            self.pause(0.3)
            self.send("\r")
            self.pause(0.7)
            if "too fast" not in self.latest:
                break
        if done:
            self.wait_for(done)

    def finish(self):
        deadline = time.monotonic() + _PATIENCE
        while self.master is not None and self._read(1):
            assert time.monotonic() < deadline, self.text[-2000:]
        return self.process.wait(_PATIENCE)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def _read(self, timeout):
        """False once the program has closed the terminal."""
        if not select.select([self.master], [], [], timeout)[0]:
            return True
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:
            return False
        self.output += data
        return bool(data)
