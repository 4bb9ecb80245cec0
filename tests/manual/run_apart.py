"""The manual's commands that the suite only parses, each with the test in `long_commands.py` that runs it.

A pattern matches the start of a command.
"""

import re

THE_SUITE = "This is the command that runs the suite."
RUN_APART = {
    r"python3? scripts/run\.py test": THE_SUITE,
    r"python3? scripts/run\.py demo": "test_the_demo_sets_itself_up_and_serves",
    r"python3? scripts/run\.py versions": "test_the_lowest_and_the_newest_libraries_work",
    r"python -m benchmarks": "test_the_benchmarks_run_when_they_are_made_short",
    r"python3 -m venv env|\. env/bin/activate|pip install ": "test_the_first_server_is_installed_and_plays",
    r"apt |useradd |install -m |echo \S+ > /etc/|regnal\(\) |systemctl |journalctl |.*/opt/regnal/": (
        "test_a_public_server_is_set_up_kept_running_and_upgraded"
    ),
    r"docker compose |printf 'POSTGRES_PASSWORD": "test_compose_builds_the_image_and_serves_a_game",
}


def run_by(command):
    return next((test for pattern, test in RUN_APART.items() if re.match(pattern, command)), None)
