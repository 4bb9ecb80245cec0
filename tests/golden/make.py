"""Make the golden database and log of the present format. Run it once, when a new format is released.

python -m tests.golden.make
"""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec import to_builtins

from application.audits import log_of
from domain.core.actions import offered_actions
from ledger.tables import FORMAT
from tests.golden.corpus import write_digests
from tests.invariants.test_any_play import Campaign
from tests.support.village import CAMPAIGN

HERE = Path(__file__).parent
LISTS = ("characters", "dynasties", "territories", "treasuries", "rolls", "draws")
STEPS = 45


def main():
    name = HERE / f"format-{FORMAT}"
    assert not name.with_suffix(".json").exists(), "a released format's golden campaign is never made again"
    game = Campaign()
    game.open(seed=FORMAT)
    for step in range(STEPS):
        game.play(seed=step)
    application, home = game.application, Path(game.folder.name)
    application.act(CAMPAIGN, "set_rules", {"rules": {"beacon": False, "majority": 59, "last_birth_age": 0}})
    application.ledger.begin_epoch(CAMPAIGN, "So that the golden log has an epoch.")
    application.publish(CAMPAIGN)
    game.follow_the_log()
    # Neither the key nor the token is good for anything but this campaign.
    facts = {"key": (home / "dice.key").read_text(), "token": application.accounts.issue(CAMPAIGN, 1, "token")}
    log = [line + b"\n" for line in log_of(application, CAMPAIGN, public=False)]
    lists = {each: to_builtins(application.listed(CAMPAIGN, each, {"limit": 10**6})) for each in LISTS}
    for item in (*lists["characters"], *lists["dynasties"]):
        del item["player_name"]  # members' names are not in the log
    with closing(sqlite3.connect(home / "regnal.sqlite3")) as database:
        database.execute("VACUUM INTO ?", (str(home / "whole"),))

    contents = {"sqlite3": (home / "whole").read_bytes(), "jsonl": b"".join(log), "lists": json.dumps(lists).encode()}
    for kind, content in contents.items():
        name.with_suffix(f".{kind}.xz").write_bytes(lzma.compress(content))
    facts |= {"events": len(log), "checkpoint": json.loads(log[-1])["hash"]}
    name.with_suffix(".json").write_text(json.dumps(facts, indent=1) + "\n")
    write_digests(HERE, name.name, sorted(HERE.glob(f"{name.name}.*")))
    print(f"{len(log):,} events, from {len(game.played)} of {len(offered_actions())} kinds of action.")
    game.teardown()


if __name__ == "__main__":
    main()
