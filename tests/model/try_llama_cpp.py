"""Scans a small history with a real llama.cpp server. Run on demand:

    PYTHONPATH=tests python tests/model/try_llama_cpp.py LLAMA_SERVER MODEL.gguf

It checks the protocol, not the model's judgement, and prints what the model proposed.
"""

import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress

from revolved.model.ask import ModelError, ask
from support.answers import scan_here, texts
from support.home import Home

SAID = ["Add a search box to the orders page", "Stop writing essays, keep your replies short"]
COLOUR = {"type": "object", "properties": {"colour": {"enum": ["blue", "red"]}}}
COLOUR["required"] = ["colour"]


@contextmanager
def serving(program, model):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--host", "127.0.0.1", "--port", str(port), "--ctx-size", "4096", "--threads", "1"]
    command = [program, "--model", model, "--api-key", "made-up", "--log-disable", *options]
    with subprocess.Popen(command) as server:
        try:
            while not is_up(f"http://127.0.0.1:{port}/health"):
                assert server.poll() is None, "the server did not start"
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def is_up(url):
    with suppress(OSError), urllib.request.urlopen(url, timeout=5):
        return True
    return False


def asked(home, prompt):
    with home.workspace() as workspace:
        try:
            return ask(workspace, "Answer the question.", prompt, COLOUR)
        except ModelError as error:
            return str(error)


def main(program, model):
    with tempfile.TemporaryDirectory() as folder, serving(program, model) as url:
        home = Home(folder)
        home.env |= {"RIGHT": "made-up", "WRONG": "another"}
        settings = {"model": "openai", "model_url": url, "model_key_variable": "RIGHT"}
        home.configure(**settings)
        assert asked(home, "What colour is the sky?")["colour"] in ("blue", "red")
        assert "too long" in asked(home, "sky " * 6000)
        home.configure(**settings | {"model_key_variable": "WRONG"})
        assert "refused the key" in asked(home, "What colour is the sky?")
        home.configure(**settings)
        talk = home.transcript(home.project())
        for text in SAID:
            talk.you(text).agent("Done.")
        scanned = scan_here(home)
        print(scanned.model, "proposed:", texts(home), "near:", texts(home, "near"))
        assert scanned.model.read == len(SAID)
        assert scan_here(home).model.calls == 0


if __name__ == "__main__":
    main(*sys.argv[1:])
