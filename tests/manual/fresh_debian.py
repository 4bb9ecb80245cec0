"""A new Debian machine in a container, in which a test may be root. It needs debootstrap and systemd-nspawn.

The machine has a network of its own that leads nowhere, so what it serves cannot be reached, and its Caddy cannot ask
for a certificate. Only a command that installs packages borrows this computer's network.
"""

import os
import re
import shutil
import signal
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.host import Result
from tests.support.servers import eventually, program

# What a rented server comes with.
PACKAGES = ("systemd", "systemd-sysv", "dbus", "ca-certificates", "curl", "git", "openssl")
DOWNLOADS = re.compile(r"\b(apt|pip) (install|update|wheel)\b")
CERTIFICATES = "/etc/ssl/host-certificates.pem"


class Machine:
    def __init__(self, root, release, *packages):
        self.root, self._first_process = root, None
        wanted = ",".join((*PACKAGES, *packages))
        install = [program("debootstrap"), "--variant=minbase", f"--include={wanted}", release, root]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        self.write("/etc/hosts", "127.0.0.1 localhost\n")
        self.write("/etc/apt/apt.conf.d/yes", 'APT::Get::Assume-Yes "true";')
        # Whatever this computer trusts for its downloads, the machine trusts too.
        shutil.copy(ssl.get_default_verify_paths().cafile, self.path(CERTIFICATES))

    def path(self, name):
        return self.root / name.removeprefix("/")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_text(text, "utf-8")

    @contextmanager
    def running(self, *options):
        own = ["--private-network", "--register=no", "--keep-unit", "--console=pipe", "--quiet", *options]
        boot = [program("systemd-nspawn"), "--boot", f"--directory={self.root}", *own]
        # This gives the machine control groups of its own, which Docker needs.
        environment = os.environ | {"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"}
        with subprocess.Popen(boot, stdin=subprocess.DEVNULL, env=environment) as container:
            try:
                self._first_process = eventually(lambda: _systemd_under(container.pid))
                eventually(lambda: self.run("systemctl is-system-running").out.strip() in ("running", "degraded"))
                yield self
            finally:
                container.send_signal(signal.SIGTERM)  # this asks the machine to shut down

    def run(self, command):
        """As in one shell of root's: the folder, the variables and the functions are kept for the next command."""
        spaces = ["--mount", "--uts", "--ipc", "--pid", "--cgroup", *([] if DOWNLOADS.search(command) else ["--net"])]
        keep = "{ export -p; declare -f; echo cd $PWD; } > ~/shell"
        script = f"touch ~/shell; . ~/shell; set -eo pipefail\n{command}\n{keep}"
        enter = [program("nsenter"), f"--target={self._first_process}", "--root", "--wd", *spaces]
        environment = {"HOME": "/root", "PATH": "/usr/sbin:/usr/bin", "LANG": "C.UTF-8", "PIP_CERT": CERTIFICATES}
        environment |= {"DEBIAN_FRONTEND": "noninteractive", "PIP_TIMEOUT": os.environ.get("PIP_DEFAULT_TIMEOUT", "60")}
        shell = [*enter, "/usr/bin/bash", "-c", script]
        done = subprocess.run(shell, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        return Result(done.returncode, done.stdout, done.stderr)

    def __call__(self, command):
        result = self.run(command)
        assert result.status == 0, f"{command}\n{result.out[-3_000:]}{result.err[-3_000:]}"
        return result.out


def _systemd_under(parent):
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    return next((pid for pid in children if Path(f"/proc/{pid}/comm").read_text() == "systemd\n"), None)
