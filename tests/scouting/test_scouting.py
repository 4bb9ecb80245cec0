"""What a spy learns, who may send one, and that an answer stands."""

from collections import Counter
from fractions import Fraction

import pytest

from api.scouting.pages import odds_of
from domain.core.actors import HOST, Actor, Audience
from domain.core.dice import Rolled
from domain.core.refusals import Invalid
from domain.dynasty.people import house
from domain.scouting.module import ScoutingTable
from domain.scouting.records import Findings, MarchFound, SpyExposed, ValueFound
from domain.scouting.sending import keeps_a_mission_from
from games import rules_of
from ledger.audit import verify
from tests.support import forgery
from tests.support.game import MODERATOR, Game, facts, refused
from tests.support.own_actions import row
from tests.support.sealed_war import ANN, BO, CY, EAST, EDDA, FAR, FINN, MIDDLE, WHY, WULF, SealedWar
from tests.support.spying import EXACT, EXPOSED, NOTHING, ROUGH, Spying


@pytest.fixture
def game():
    return Spying()


@pytest.mark.parametrize(
    ("dice", "outcome", "marches"),
    [
        (EXACT, "exact", (MarchFound(1, EAST, True, goal=FAR),)),
        (ROUGH, "rough", (MarchFound(1, EAST, True, days=(30, 60)),)),
        (NOTHING, "nothing", ()),
        (EXPOSED, "exposed", ()),
    ],
)
def test_the_margin_says_how_much_of_an_armys_goal_is_learned(game, dice, outcome, marches):
    report = game.scouted(dice, army=1)
    assert (report.outcome, report.findings, report.audience) == (outcome, Findings(marches), Audience.only(2))


def test_the_usual_table_has_these_odds():
    table = ScoutingTable()
    counted = Counter(table.outcome(own - other) for own in range(1, 21) for other in range(1, 21))
    assert counted == {"exposed": 55, "nothing": 135, "rough": 90, "exact": 120}
    assert {row.outcome: row.chance for row in odds_of(table)} == {k: Fraction(n, 400) for k, n in counted.items()}


def test_a_house_gives_up_its_goals_repeating_orders_and_its_players_fields(game):
    game.act("define_field", name="Doom", on="character", seen_by="moderators")
    game.act("set_field", field=game.hoard + 1, character=WULF, value="Poisoned")
    game.repeat_a_gift()
    game.act("seal_order", CY, action="transfer", input={"payer": FINN, "payee": WULF, "amount": 9}, repeat=True)
    exact = game.scouted(EXACT, dynasty=1).findings
    assert [each.goal for each in exact.marches] == [FAR]
    assert [each.terms.input["amount"] for each in exact.orders] == [7]
    assert [(each.field, each.value) for each in exact.values] == [("Hoard", "1250")]
    rough = game.scouted(ROUGH, dynasty=1).findings
    assert [(each.action, each.terms) for each in rough.orders] == [("transfer", None)]
    assert rough.values == (ValueFound("Hoard", house(1), span=(1000, 2000)),)
    for rule, fields in (("all_fields", ["Hoard", "Doom"]), ("no_fields", [])):
        game.act("set_rules", rules={"spies_read": rule})
        assert [each.field for each in game.scouted(EXACT, dynasty=1).findings.values] == fields


def test_the_answer_is_of_the_orders_that_were_opened_and_not_of_those_when_the_spy_was_sent(game):
    mission = game.send(army=1)
    game.act("seal_order", ANN, action="march_army", input={"army": 1, "to": MIDDLE})
    assert game.report(mission) is None
    game.next_month(EXACT)
    assert game.report(mission).findings.marches == (MarchFound(1, MIDDLE, False),)


def test_spy_and_cunning_count_one_for_each_point_in_a_game_without_months():
    game = Game()
    spy = game.person("Spy", dynasty="Kiyat", player=2, role="main", skills={"spy": 4})
    game.person("Khan", dynasty="Ulaan", player=1, role="main", skills={"cunning": 3, "spy": 2})
    game.act("scout", BO, spy=spy, dynasty=2)
    game.advance({"sealed/0": 12, "sealed/1": 8})
    (report,) = game.state.tables["spy_report"]
    assert (report.margin, report.outcome) == (5, "exact")


def test_an_army_is_guarded_by_its_commander(game):
    guard = game.person("Guard", dynasty="Westing", role="main", skills={"guile": 3})
    game.act("create_territory", name="Camp", holder=guard)
    game.act("raise_army", territory=5, size=10, commander=guard)
    assert game.scouted(EXACT, army=3).margin == 2


def test_only_an_exposure_is_public(game):
    game.send(army=1)
    game.send(CY, FINN, dynasty=1)
    events = game.next_month(EXACT + EXPOSED)
    rolls = [(roll.character, roll.outcome, roll.total) for roll in facts(events, Rolled) if roll.purpose == "scouting"]
    assert rolls == [(None, "unseen", None), (FINN, "exposed", -10)]
    assert [each.spy for each in facts(events, SpyExposed)] == [FINN]


def test_a_house_sends_one_spy_for_each_month_and_can_call_it_back(game):
    first = game.send(army=1)
    with refused("limit"):
        game.send(dynasty=3)
    for other in (ANN, MODERATOR):
        with refused("not_found"):
            game.act("recall_spy", other, mission=first)
    assert keeps_a_mission_from(game.state, MODERATOR)
    game.act("recall_spy", BO, mission=first)
    assert game.scouted(EXACT, dynasty=3) and game.report(first) is None
    assert not keeps_a_mission_from(game.state, MODERATOR)
    assert game.scouted(EXACT, dynasty=3).outcome == "exact"


def test_two_players_of_one_house_learn_nothing_from_a_refusal_and_still_share_its_limit(game):
    guest = game.person("Guest", dynasty="Easting", player=3)
    early, late = game.send(CY, guest, army=1), game.send(army=1)
    game.next_month(EXACT * 2)
    assert [game.report(id).outcome for id in (early, late)] == ["not_sent", "exact"]


def test_a_moderator_spies_only_with_their_own_people_and_never_reads_a_players_report(game):
    for who in (MODERATOR, HOST, ANN):
        with refused("not_yours"):
            game.send(who, army=1)
    mission = game.send(MODERATOR, army=1, on_behalf_of=2)
    game.next_month(EXACT)
    assert game.mission(mission).audience.admits(MODERATOR) and not game.report(mission).audience.admits(MODERATOR)
    assert game.send(Actor("moderator", 2, (2,)), army=1)


@pytest.mark.parametrize("target", [{}, {"army": 1, "dynasty": 1}, {"dynasty": 2}])
def test_the_target_is_one_other_house_or_one_army(game, target):
    with refused("own_side" if target == {"dynasty": 2} else "wrong_target"):
        game.send(**target)


@pytest.mark.parametrize(
    ("action", "input", "why"),
    [
        ("kill_character", {"character": EDDA, **WHY}, "Edda is dead"),
        ("hand_over_house", {"dynasty": 2, "player": 3, **WHY}, "another player"),
        ("dismiss_army", {"army": 1}, "no longer exists"),
    ],
)
def test_a_spy_who_cannot_go_is_told_why_and_rolls_all_the_same(game, action, input, why):
    mission = game.send(army=1)
    game.act(action, **input)
    events = game.next_month(EXPOSED)
    assert why in game.report(mission).why and game.report(mission).findings == Findings()
    assert [roll.outcome for roll in facts(events, Rolled) if roll.purpose == "scouting"] == ["unseen"]


def test_an_answer_stands_through_corrections_and_is_never_rolled_again(game):
    mission = game.send(dynasty=1)
    events = game.next_month(EXACT)
    report = game.report(mission)
    game.act("reverse_action", action=game.hoarded, **WHY)
    for action in (mission, events[-1].action):
        with refused("final"):
            game.act("reverse_action", action=action, **WHY)
    game.act("dispute_roll", BO, roll=report.roll, reason="Too low")
    for remedy, more in (("void_roll", {}), ("overrule_roll", {"outcome": "Nothing"})):
        with refused("final"):
            game.act(remedy, dispute=1, **more, **WHY)
    game.act("uphold_roll", dispute=1, **WHY)
    game.act("reverse_action", action=events[0].action, **WHY)
    with refused("orders_locked"):
        game.send(CY, FINN, army=1)
    assert not [roll for roll in facts(game.next_month(), Rolled) if roll.purpose == "scouting"]
    assert game.report(mission) == report


def test_a_year_can_be_taken_back_and_the_answer_stands(game):
    mission = game.send(dynasty=1)
    game.advance()
    report = game.report(mission)
    game.act("take_back_year", year=1201, **WHY)
    with refused("orders_locked"):
        game.send(dynasty=1)
    game.advance()
    assert report and game.report(mission) == report


def test_the_game_file_has_the_table_and_an_old_campaign_has_no_scouting(game):
    rows = [{"margin": 0, "outcome": "exact"}, {"margin": 0, "outcome": "rough"}]
    with pytest.raises(Invalid, match="Two rows begin"):
        game.act("change_game", parts={"scouting_table": {"rows": rows}})
    game.act("change_game", parts={"scouting_table": {"sides": 6, "rows": rows[:1]}})
    assert game.scouted([1, 6], army=1).outcome == "exact"
    unstated = type(rules_of("crowns"))()
    assert not (unstated.scouting or unstated.private_requests)
    assert all(rules_of(name).scouting and rules_of(name).private_requests for name in ("crowns", "steppe"))


def _exposing(outcome):
    war = SealedWar().with_armies()
    war.act("change_game", parts={"scouting_table": {"rows": [{"margin": 0, "outcome": outcome}]}})
    war.act("scout", BO, spy=EDDA, army=1)
    war.next_month()
    return war


def test_the_public_audit_works_an_exposure_out_again():
    war = _exposing("exposed")
    assert war.audits() and _exposing("exact").audits()
    for type, change in (("spy_exposed", {"spy": FINN}), ("spy_exposed", {"lord": FINN}), ("rolled", {"total": -30})):
        log = forgery.opened(war.public_lines)
        forgery.first(log, type)["data"] |= change
        assert not verify(forgery.written(log)).ok


def test_the_public_audit_fails_an_exposure_that_the_table_does_not_call_for(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(ScoutingTable, "outcome", lambda table, margin: "exposed")
        war = _exposing("exact")
    assert "margin does not call for" in str(verify(war.public_lines).failure)


def test_founding_houses_gives_a_player_no_more_spies_unless_they_may_have_more_mains(game):
    cadet = game.person("Cadet", dynasty="Easting", player=2)
    game.act("found_cadet_branch", BO, name="Twig", founder=cadet)
    game.send(army=1)
    with refused("limit"):
        game.send(spy=cadet, army=1)
    game.act("permit_mains", player=2, mains=2, **WHY)
    second = game.send(spy=cadet, army=1)
    game.act("permit_mains", player=2, mains=1, **WHY)
    game.next_month(EXACT * 2)
    assert game.report(second).why.startswith("However many houses you play, you can send only one spy")


def test_founding_houses_gives_a_player_no_more_turns_on_a_table(game):
    raid = {"name": "Raid", "dice": "d2", "rolls_for": "house", "players": 1, "rows": [row(1, 2, "Plunder")]}
    game.act("change_game", parts={"named_tables": [raid]})
    game.act("roll_named_table", BO, table="Raid", dynasty=2)
    game.act("found_cadet_branch", BO, name="Twig", founder=game.person("Cadet", dynasty="Easting", player=2))
    twig = game.state.last_ids["dynasty"]
    with refused("rolled_already"):
        game.act("roll_named_table", BO, table="Raid", dynasty=twig)
    assert game.rolls(game.act("roll_named_table", ANN, table="Raid", dynasty=1))
    game.act("permit_mains", player=2, mains=2, **WHY)
    assert game.rolls(game.act("roll_named_table", BO, table="Raid", dynasty=twig))
