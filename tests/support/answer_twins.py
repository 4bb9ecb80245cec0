"""Two campaigns that differ only in requests, spies, secret tables and secret fields.

Ann is a moderator whom all of it concerns, Cy is a rival, and Judge is a moderator who plays nobody.
"""

import shutil
from contextlib import ExitStack, closing, contextmanager

from tests.support.sealed_war import EDDA, FAR, MEMBERS, WHY, WULF, SealedSite
from tests.support.spying import BRIBE, THEFT
from tests.support.twins import HUSH, court_in

NEVER_SEEN = {"rows": [{"margin": -100, "outcome": "nothing"}, {"margin": -99, "outcome": "exact"}]}


def found_past(home):
    with closing(court_in(home)) as application:
        war = SealedSite(application, roles=MEMBERS | {"Ann": "moderator"})
        war.act("Judge", "define_field", name="Hoard", on="dynasty", holds="number", seen_by="moderators")
        tables = [table | {"cost": {}, "players": 9} for table in (BRIBE, THEFT)]
        war.act("Judge", "change_game", parts={"named_tables": tables, "scouting_table": NEVER_SEEN})
        war.seal("Ann", "march_army", army=1, to=FAR)
        grant = war.act("Judge", "grant_money", character=WULF, amount=500, **WHY)
    return home, war.headers, grant


def play(war, twin):
    def either(one, other):
        return other if twin else one

    hoard = war.act("Judge", "set_field", field="Hoard", dynasty=1, value=either("1250", "7"))
    request = war.act("Bo", "ask_moderators", text=f"{HUSH} {twin}", dynasties=[1])
    answer = war.act("Judge", "answer_request", request=request, text=HUSH, roll=either("d20", "3d6"))
    wish = war.act(either("Bo", "Judge"), "ask_to_publish", request=request)
    mission = war.act("Bo", "scout", spy=EDDA, **either({"army": 1}, {"dynasty": 3}))
    war.month_played = war.next_month()
    table = either({"table": "Bribe a steward", "target_dynasty": 3}, {"table": "Theft", "target_dynasty": 3})
    # One twin sends a spy where the other writes to the moderators.
    last = either(("scout", {"spy": EDDA, "army": 1}), ("ask_moderators", {"text": HUSH, "dynasties": [1]}))
    war.sealed = (hoard, request, answer, wish, mission, war.act("Bo", last[0], **last[1]))
    war.secret_roll = lambda: war.act("Bo", "roll_secret_table", dynasty=2, **table)


@contextmanager
def twins_of(home, folder):
    with ExitStack() as stack:
        homes = [shutil.copytree(home, folder / name) for name in "ab"]
        pair = [SealedSite(stack.enter_context(closing(court_in(each))), found=False) for each in homes]
        for twin, war in enumerate(pair):
            play(war, twin)
        yield pair
