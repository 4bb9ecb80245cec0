"""The manual's commands that the suite cannot run. Each pattern matches the start of a command, and has its reason.

`parsing.check_without_running` still checks as much of each as it can.
"""

import re

NOT_RUN = {
    r"python3? scripts/run\.py test": "It is this suite.",
    r"python3? scripts/run\.py demo": "It installs into the checkout. tests/cli runs `regnal demo`, which it starts.",
    r"python3? scripts/run\.py versions": "It downloads two sets of libraries, which takes minutes.",
    r"python -m benchmarks": "A benchmark takes from minutes to an hour, and needs the machine to itself.",
    r"python3 -m venv |\. env/bin/activate|\S*pip install ": "tests/cli/test_installing.py installs Regnal once.",
    r"apt |useradd |install -m |echo \S+ > /etc/|git -C /opt/|regnal\(\) ": "It changes the machine, as root.",
    r"systemctl |journalctl ": "It needs systemd, and root.",
    r"docker compose |printf 'POSTGRES_PASSWORD": "It needs Docker. tests/operations/test_compose.py checks the file.",
}


def excuse_for(command):
    return next((pattern for pattern in NOT_RUN if re.match(pattern, command)), None)
