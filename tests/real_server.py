"""A review of the demo against a real llama.cpp server: `make test-server MODEL=model.gguf`.

It proves the protocol. Any chat model will do for that, however poor a judge it is.
"""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from curator_tui.demo import write_demo
from curator_tui.judge.asking import Judge
from tests.driver import reviewing
from tests.helpers import write


async def review(root, url):
    async with reviewing(root, judge=Judge(url, "local")) as person:
        assert "1 of " in person.screen
        await asyncio.gather(*(each.wait() for each in person.app.workers), return_exceptions=True)
        await person.settle()
        print(person.screen)
        await person.press("n", "x", "enter")
        run = person.app.review
        print(f"The model judged {len(run.opinions)} notes. {run.report.totals_line}.")
        assert run.opinions


def main(model):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    command = ["llama-server", "-m", model, "--host", "127.0.0.1", "--port", port, "-c", "4096"]
    command += ["--predict", "500"]  # a tiny model may never end a sentence
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **output) as server, tempfile.TemporaryDirectory() as home:
        try:
            if not any("server is listening" in line for line in server.stdout):
                sys.exit("llama-server did not start")
            threading.Thread(target=server.stdout.read).start()  # or a full pipe would stop it
            os.environ |= {"HOME": home, "XDG_STATE_HOME": home, "XDG_CONFIG_HOME": home}
            write(Path(home, "curator-tui/config.toml"), "judge_jobs = 1\njudge_batch = 1\n")
            asyncio.run(review(write_demo(Path(home)), f"http://127.0.0.1:{port}"))
        finally:
            server.kill()


if __name__ == "__main__":
    main(sys.argv[1])
