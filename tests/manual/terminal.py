"""A reader's terminal. Bash runs each command as it is printed, with the real curl. `regnal` runs in this process."""

import json
import os
import re
import select
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, chdir, closing
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

from cli.settings import Settings
from cli.wiring import build_application
from tests.manual.parsing import parse_regnal
from tests.support.browser import serving
from tests.support.host import ROOT, Host, Result
from tests.support.servers import program

# The only programs that a page's shell can find, besides `regnal`.
PROGRAMS = ("cat", "cp", "curl", "grep", "head", "mkdir", "tail")
THE_READERS_SERVER = re.compile(r"(?:http://)?(?:localhost|127\.0\.0\.1):8000")
# Outside quotation marks, a word that begins like this is a path outside the page's folder.
OUTSIDE_THE_FOLDER = re.compile(r"(?:^|[\s=<>@])(?:/|~|\.\./)")
QUOTATION_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|\s#.*""")


class Terminal(ExitStack):
    def __init__(self, root):
        super().__init__()
        self.root, self.folder, self.url = root, root / "work", None
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        self.listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.enter_context(patch("socket.getaddrinfo", _loopback_only(socket.getaddrinfo)))
        (programs := root / "programs").mkdir()
        for name in PROGRAMS:
            (programs / name).symlink_to(program(name))
        relay = Path(__file__).with_name("relay.py")
        (programs / "regnal").write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{relay}" "$@"\n')
        (programs / "regnal").chmod(0o700)
        (root / "variables").touch()
        self._tell_curl(port=0)
        self.environment = {name: value for name, value in os.environ.items() if name.startswith("REGNAL_")}
        self.environment |= {"PATH": str(programs), "HOME": str(root), "LANG": "C.UTF-8"}
        self.environment["RELAY_PORT"] = str(self.listener.getsockname()[1])

    def _tell_curl(self, port):
        """Whatever address a page gives, curl connects only to the test's server. A status of 400 or more fails."""
        options = ["silent", "show-error", "fail-with-body", "max-time = 120", f"connect-to = ::127.0.0.1:{port}"]
        (self.root / ".curlrc").write_text("\n".join(options) + "\n")

    def serve(self):
        if self.url is None:
            application = self.enter_context(closing(build_application(Settings.from_environment())))
            self.url = self.enter_context(serving(application))
            self._tell_curl(self.url.rpartition(":")[2])
        return self.url

    def run(self, command):
        outside = OUTSIDE_THE_FOLDER.search(QUOTATION_OR_COMMENT.sub("", command))
        assert not outside, f"This command names a path outside its folder, so list it in run_apart.py: {command}"
        if THE_READERS_SERVER.search(command):
            command = THE_READERS_SERVER.sub(self.serve(), command)
        # Variables are saved after each command, so that the next one has them.
        script = f". ~/variables; set -ae -o pipefail\n{command}\nend=$?; wait; export -p > ~/variables; exit $end"
        with (self.root / "out").open("w+b") as out, (self.root / "err").open("w+b") as err:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
            bash = [program("bash"), "--norc", "-c", script]
            with subprocess.Popen(bash, cwd=self.folder, env=self.environment, **streams) as shell:
                while shell.poll() is None:
                    if select.select([self.listener], [], [], 0.005)[0]:
                        self._answer()
        texts = [(self.root / name).read_text("utf-8", "replace") for name in ("out", "err")]
        return Result(shell.returncode, *texts)

    def _answer(self):
        connection, _ = self.listener.accept()
        with connection, connection.makefile("rw") as stream:
            print(json.dumps(self._regnal(**json.loads(stream.readline()))), file=stream, flush=True)

    def _regnal(self, arguments, environment, folder, input):
        settings = {name: value for name, value in environment.items() if name.startswith("REGNAL_")}
        stdin = TextIOWrapper(BytesIO(input.encode()), "utf-8")
        with patch.dict(os.environ, settings), chdir(folder), patch("sys.stdin", stdin):
            if arguments[:1] != ["serve"]:
                return Host(self.root).run(*arguments)
            parse_regnal(arguments)
            return Result(0, f"Regnal is serving at {self.serve()}\n", "")


def _loopback_only(look_up):
    def checked(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(f"A page's commands may reach only the test's own servers, not {host}.")
        return look_up(host, *arguments, **options)

    return checked
