"""The line that the manual puts in root's .bashrc gives every command the server's user and settings."""

import re
import subprocess

from tests.support.host import ROOT
from tests.support.servers import program

PAGE = (ROOT / "docs" / "hosting.md").read_text("utf-8")


def test_a_command_gets_the_user_the_program_and_the_settings_of_the_systemd_unit(tmp_path):
    unit = dict(re.findall(r"(?m)^ *(User|EnvironmentFile|ExecStart)=(\S+)", PAGE))
    function = re.search(r"regnal\(\) .*", PAGE)[0]
    assert unit["EnvironmentFile"] in function
    (tmp_path / "settings").write_text("REGNAL_DISCORD_APP_ID=123\n")
    script = f"""
        runuser() {{ echo "$@"; printenv REGNAL_DISCORD_APP_ID; }}
        {function.replace(unit["EnvironmentFile"], "./settings")}
        regnal discord
        echo "afterwards: $REGNAL_DISCORD_APP_ID"
    """
    said = subprocess.check_output([program("bash"), "-c", script], cwd=tmp_path, text=True).splitlines()
    assert said == [f"-u {unit['User']} -- {unit['ExecStart']} discord", "123", "afterwards: "]
