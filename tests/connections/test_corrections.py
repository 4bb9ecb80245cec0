"""Disputes settled as a real server would: PostgreSQL, Redis, a worker of its own, the beacon and a webhook."""

from datetime import UTC, datetime
from functools import partial

import pytest

from application.audits import audit_campaign
from domain.core.actors import PUBLIC
from domain.duel.duels import Duel
from domain.violet_flower.fighters import Fighter
from domain.war.armies import Army
from domain.war.battles import Battle
from tests.support.battlefield import MARTIAL
from tests.support.expedition import SKILLS
from tests.support.servers import eventually

ROUND_42 = datetime.fromtimestamp(1692803367 + 3 * 41 - 8, UTC)
KHAN, RIVAL, SON = 1, 2, 3


def modifier(value):
    return {"name": "As posted", "value": value, "reason": "See the thread"}


def acting(application, action, /, **input):
    outcome = application.outcome("saga", application.act("saga", action, input), wait=60)
    assert outcome.status == "done"
    return outcome


def record(application, kind, id):
    with application.read("saga") as reader:
        return reader.one(kind, id)


@pytest.mark.parametrize("each_database", ["postgresql"], indirect=True)
def test_a_plot_a_duel_and_a_fight_are_each_corrected_after_later_play(
    each_database, redis, application, time, drand, discord, regnal
):
    act = partial(acting, application)

    def correct(roll, value, **input):
        dispute = act("dispute_roll", roll=roll.id, reason="A modifier was missed").created["dispute"][0]
        act("correct_roll", dispute=dispute, modifier=modifier(value), reason="It was posted in time", **input)

    def living():
        return [person.name for person in application.listed("saga", "characters", {}) if person.alive]

    time.set(ROUND_42)
    application.found("saga", {"year": 1200, "rules": {"beacon": True, "violet_flower": True}})
    regnal("webhook", "saga", discord.address)
    regnal.start("worker")
    people = [
        {"ref": name, "name": name, "sex": "M", "born": 1175, "role": "main"} for name in ("Khan", "Rival", "Son")
    ]
    act("import_roster", people=[*people[:2], people[2] | {"born": 1185, "father": "Khan"}])
    act("grant_money", character=KHAN, amount=500, reason="Herds")

    plot = act("file_plot", assassin=RIVAL, target=KHAN, location="outdoors", weapon="ranged", reason="A feud").action
    blow = act("approve_plot", plot=plot, reason="Well founded", modifiers=[modifier(20)]).rolls[0]
    act("transfer", payer=SON, payee=RIVAL, amount=100)
    correct(blow, -40)
    assert living() == ["Khan", "Rival", "Son"]
    assert [(purse.id, purse.balance) for purse in application.listed("saga", "treasuries", {}) if purse.balance] == [
        (KHAN, 500)
    ]

    act("challenge", challenger=KHAN, opponent=RIVAL)
    act("accept_duel", duel=1)
    while record(application, Duel, 1).status == "fighting":
        (round,) = act("fight_round", duel=1, modifiers=[modifier(50)]).rolls
    assert len(living()) < 3
    act("rename", character=SON, name="Avenger")
    correct(round, -100)
    assert (living(), [each.health for each in record(application, Duel, 1).fighters]) == (
        ["Khan", "Rival", "Avenger"],
        [20, 20],
    )

    act("roll_hero", name="Itzel")
    act("choose_hero_skills", hero=1, **SKILLS)
    act("set_out", hero=1)
    act("begin_encounter", name="The ford", heroes=[1])
    act("add_foes", encounter=1, name="Giant", type="monster", hit_dice=30, armour_class=7)
    giant = record(application, Fighter, 22)
    act("begin_round", encounter=1, modifiers=[modifier(20)])
    attack = act("order_attack", band=1, modifiers=[modifier(20)]).rolls[0]
    assert record(application, Fighter, giant.id).hit_points < giant.hit_points
    act("roll", expression="d20")
    correct(attack, -60, every_roll=True)
    assert record(application, Fighter, giant.id).hit_points == giant.hit_points

    eventually(lambda: "\n".join(discord.contents).count("had a modifier corrected") == 3)
    assert "Action" in next(post for post in discord.contents if "no longer stands" in post)
    assert {draw.round for draw in application.listed("saga", "draws", {})} == {42} and drand.calls
    assert audit_campaign(application, "saga").ok and audit_campaign(application, "saga", PUBLIC).ok


@pytest.mark.parametrize("each_database", ["postgresql"], indirect=True)
def test_a_battle_is_corrected_after_later_marches_and_a_month_is_reversed(
    each_database, redis, application, time, drand, regnal
):
    act, west, middle, east = partial(acting, application), 1, 2, 3

    def armies():
        with application.read("saga") as reader:
            return {army.id: army for army in reader.all(Army)}

    def month(number):
        return act("next_month", from_year=1200, from_month=number - 1)

    time.set(ROUND_42)
    application.found("saga", {"year": 1200, "rules": {"beacon": True, **MARTIAL}})
    regnal.start("worker")
    act("change_game", parts={"months": [f"Month {letter}" for letter in "ABCDEFGHIJKL"]})
    names = ("Khan", "Rival", "Captain", "Warden")
    act("import_roster", people=[{"ref": name, "name": name, "sex": "M", "born": 1175} for name in names])
    for name, holder in (("West", KHAN), ("Middle", RIVAL), ("East", RIVAL)):
        act("create_territory", name=name, holder=holder, yearly_yield=2_000)
        act("grant_money", character=holder, amount=5_000, reason="Herds")
    for place in (west, middle):
        act("set_route", territory=place, to=place + 1, days=20)
    act("declare_war", character=KHAN, on=RIVAL)
    for place, commander in ((west, "Captain"), (middle, "Warden")):
        act("raise_army", territory=place, size=500, commander=commander)
    act("march_army", army=1, to=middle)
    month(2)
    act("set_battle_terms", battle=1, attackers_modifiers=[modifier(30)], ambush="nobody", reason="As posted")
    defence = act("fight_battle", battle=1).rolls[1]
    assert record(application, Battle, 1).winner == 0
    act("raise_army", territory=east, size=300)
    marches = [act("march_army", army=3, to=middle).action, act("raise_army", territory=west, size=200).action]
    marches.append(act("march_army", army=4, to=middle).action)

    dispute = act("dispute_roll", roll=defence.id, reason="The ford was missed").created["dispute"][0]
    act("correct_roll", dispute=dispute, modifier=modifier(60), every_roll=True, reason="It was posted in time")

    assert record(application, Battle, 1).winner == 1
    assert [armies()[id].path for id in (3, 4)] == [(middle,), (middle,)]
    assert not any(application.listed("saga", "actions", {"id": id})[0].struck for id in marches)

    before, early = armies(), month(3)
    after = armies()
    act("reverse_action", action=early.action, reason="Orders had not closed")
    assert armies() == before != after
    assert [roll.dice for roll in month(3).rolls] == [roll.dice for roll in early.rolls] and armies() == after

    assert {draw.round for draw in application.listed("saga", "draws", {})} == {42} and drand.calls
    assert audit_campaign(application, "saga").ok and audit_campaign(application, "saga", PUBLIC).ok
