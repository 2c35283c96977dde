"""Runs a real client in a terminal, since a headless run is never evidence."""

import contextlib
import os
import signal
import time

import pexpect

_CURSOR_QUERY = "\x1b[6n"


class Terminal:
    def __init__(self, box, arguments, cwd, env=None):
        program, *rest = box.command(arguments)
        environment = box.env | {"TERM": "xterm-256color"} | (env or {})
        self.screen = ""
        self._child = pexpect.spawn(
            program, rest, cwd=cwd, env=environment, dimensions=(50, 160), encoding="utf-8",
            codec_errors="replace",
        )  # fmt: skip

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.close(force=True)

    def send(self, keys):
        self._child.send(keys)

    def until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline and self._child.isalive(), self.screen[-3000:]
            with contextlib.suppress(pexpect.TIMEOUT, pexpect.EOF):
                shown = self._child.read_nonblocking(65536, timeout=0.2)
                self.screen += shown
                if _CURSOR_QUERY in shown:
                    self.send("\x1b[1;1R")
