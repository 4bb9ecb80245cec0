"""Set up whatever is missing, then run the demo or the tests. Needs only Python 3.11 or later.

python scripts/run.py demo [--port P]
python scripts/run.py test [pytest's arguments]
python scripts/run.py versions    Try the lowest library versions that pyproject.toml allows, and then the newest.
"""

from __future__ import annotations

import compileall
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
CONDA = VENV / "servers"
VERSIONS_TEST = "tests/cli/library_versions.py"

# Each program that the tests start, with its Debian package and its conda-forge package.
PROGRAMS = {
    "redis-server": ("redis-server", "redis-server"),
    "initdb": ("postgresql", "postgresql"),
    "chromium": ("chromium", None),
    "caddy": ("caddy", "caddy"),
    "pgbouncer": ("pgbouncer", None),
    "git": ("git", "git"),
    "curl": ("curl", "curl"),
}


def find(program: str) -> str | None:
    """Debian keeps PostgreSQL's programs and PgBouncer off the path."""
    places = [
        os.environ.get("PATH", ""),
        CONDA / "bin",
        "/usr/sbin",
        *sorted(Path("/usr/lib/postgresql").glob("*/bin")),
    ]
    return shutil.which(program, path=os.pathsep.join(map(str, places)))


def install_packages(requirements: str) -> None:
    wanted = hashlib.sha256((ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Regnal into {VENV.name}...", flush=True)
    if not find_spec("ensurepip"):  # Debian packages it apart from Python
        install_with_apt([f"python3.{sys.version_info.minor}-venv"])
    if Path(sys.prefix) != VENV:  # the environment cannot replace the Python that is running
        venv.create(VENV, with_pip=True)
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--requirement", requirements, "--editable", "."], cwd=ROOT):
        sys.exit("pip could not install Regnal's libraries.")
    stamp.write_text(wanted)


def install_with_apt(packages: list[str]) -> None:
    if not (packages and shutil.which("apt-get") and (os.geteuid() == 0 or shutil.which("sudo"))):
        return
    print(f"Installing {', '.join(packages)} with apt...", flush=True)
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    for package in packages:  # one that this system lacks must not stop the rest
        subprocess.call([*apt, "install", "--yes", "--no-install-recommends", package], stdout=subprocess.DEVNULL)


def install_programs() -> None:
    install_with_apt([package for program, (package, _) in PROGRAMS.items() if not find(program)])
    servers = [package for program, (_, package) in PROGRAMS.items() if package and not find(program)]
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if servers and conda:
        verb = "install" if CONDA.exists() else "create"
        print(f"Installing {', '.join(servers)} from conda-forge...", flush=True)
        subprocess.call([conda, verb, "-qy", "-p", CONDA, "--override-channels", "-c", "conda-forge", *servers])
    if missing := [program for program in PROGRAMS if not find(program)]:
        print(f"Could not install {', '.join(missing)}, so some tests cannot run.", file=sys.stderr)


def main(job: str = "", *arguments: str) -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit("Regnal needs Python 3.11 or later.")
    if job == "demo":
        install_packages("requirements.txt")
        command = [str(BIN / "regnal"), "demo", *arguments]
    elif job == "test":
        install_packages("requirements-test.txt")
        install_programs()
        # The tests start hundreds of processes, and Python may have been told to keep no bytecode by itself.
        for package in ROOT.glob("*/__init__.py"):
            compileall.compile_dir(package.parent, quiet=1)
        # One more than the cores, since tests wait on their servers. A file's tests share their fixtures.
        sharing = [f"--numprocesses={min((os.cpu_count() or 1) + 1, 5)}", "--dist=loadfile", "--no-loadscope-reorder"]
        command = [str(BIN / "python"), "-m", "pytest", *sharing, *arguments]
    elif job == "versions":
        install_packages("requirements-test.txt")
        command = [str(BIN / "python"), "-m", "pytest", "--capture=no", VERSIONS_TEST, *arguments]
    else:
        print(__doc__, file=sys.stderr)
        return 2
    os.chdir(ROOT)
    if os.name != "nt":
        os.execv(command[0], command)  # so that a signal reaches the program itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
