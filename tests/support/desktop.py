"""A real notification server: dunst, on an X server and a D-Bus of its own."""

import json
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support.daemon import eventually

PROGRAMS = ("dunst", "dunstctl", "Xvfb", "dbus-daemon", "dbus-send")
# With no service folders, the bus cannot start any program of this machine's.
_BUS = """<busconfig><type>session</type><listen>unix:path={folder}/bus</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/>
<allow own="*"/></policy></busconfig>"""
_DUNST = """[global]
markup = full
dmenu = /bin/sh {folder}/menu
[record]
summary = "*"
script = {folder}/record
timeout = 0
"""


def is_installed():
    return all(map(shutil.which, PROGRAMS))


class Desktop:
    def __init__(self, folder, env):
        self.env = env
        self._folder = folder

    def _control(self, *args):
        return subprocess.run(["dunstctl", *args], env=self.env, capture_output=True, text=True)

    def is_up(self):
        return self._control("count").returncode == 0

    def shown(self):
        """The title and the body, as displayed, of every notification so far."""
        file = self._folder / "shown"
        entries = file.read_text().split("\0")[:-1] if file.exists() else []
        return [tuple(entry.split("\n", 1)) for entry in entries]

    def press(self, label):
        """Returns the labels of all the buttons."""
        menu = self._folder / "offered"
        menu.unlink(missing_ok=True)
        (self._folder / "menu").write_text(
            f"cat > {menu}.new; grep -F {json.dumps(f'#{label} ', ensure_ascii=False)} {menu}.new;"
            f"mv {menu}.new {menu}"
        )
        self._control("context")
        eventually(menu.exists)
        labels = (line.split(" (")[0].removeprefix("#") for line in menu.read_text().splitlines())
        return set(filter(None, labels))

    def click(self):
        self._control("action", "0")


@contextmanager
def private_desktop(env):
    with ExitStack() as stack:
        # A socket's path may be only about a hundred bytes long.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def start(*command):
            process = subprocess.Popen(
                command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process.stdout

        (folder / "bus.conf").write_text(_BUS.format(folder=folder))
        (folder / "dunstrc").write_text(_DUNST.format(folder=folder))
        (folder / "record").write_text(
            f'#!/bin/sh\nprintf "%s\\n%s\\0" "$2" "$3" >> {folder}/shown\n'
        )
        (folder / "record").chmod(0o755)
        bus = start("dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address")
        display = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp")
        env = env | {
            "DBUS_SESSION_BUS_ADDRESS": bus.readline().strip(),
            "DISPLAY": f":{display.readline().strip()}",
        }
        start("dunst", "-conf", str(folder / "dunstrc"))
        desktop = Desktop(folder, env)
        eventually(desktop.is_up)
        yield desktop
