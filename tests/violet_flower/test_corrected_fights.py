"""A correction early in a fight keeps the rest of it."""

import pytest

from application.audits import audit_campaign
from domain.core.rewinding import ActionDropped
from domain.violet_flower.encounter.morale import MoraleTested
from domain.violet_flower.encounter.moves import MoveOvertaken
from domain.violet_flower.encounter.turns import AttacksTallied, Volley
from tests.support.browser import cookie_for
from tests.support.expedition import SKILLS, Expedition, modifier
from tests.support.game import facts, player
from tests.support.plain_forms import form_in
from tests.support.village import enrol
from tests.violet_flower.test_disputed_rolls import settle

MISS, HIT = {"attack": 1}, {"attack": 6, "damage": 6}


@pytest.fixture
def game():
    return Expedition()


def turn_into_a_hit(game, roll, dice=None):
    return settle(game, roll, "correct_roll", {"damage": 6} | (dice or {}), modifier=modifier(20)[0])


def attackers_in(game, round):
    return {blow.attacker for volley in game.state[Volley] if volley.round == round for blow in volley.blows}


def a_miss_then_a_round(game, **attack):
    """The hero misses the first raider, who then attacks with the rest. Returns that miss."""
    game.round()
    (miss,) = game.rolls(game.order("order_attack", "Itzel", dice=MISS))
    game.order("order_attack", "Raiders", dice=MISS, modifiers=modifier(-20), **attack)
    return miss


def test_an_order_that_an_earlier_release_stored_with_every_fighter_replays_with_the_survivors(game, monkeypatch):
    hero = game.hero(gear=["machuatl"], alone=True)
    first, *rest = game.meet(hero, count=6).members
    with monkeypatch.context() as earlier:
        earlier.setattr(
            "domain.violet_flower.encounter.attacks.OrderAttack.input", lambda self: self.model_dump(mode="json")
        )
        miss = a_miss_then_a_round(game, engine=2, pairings=[{"attacker": id} for id in (first, *rest)])
    assert len(game.state.history[-1].order.input["pairings"]) == 6
    game.round()
    events = turn_into_a_hit(game, miss)
    assert (facts(events, ActionDropped), game.encounter.round) == ([], 2)
    assert attackers_in(game, 1) == {hero, *rest}


@pytest.mark.parametrize("aim", ["target", "pairing"])
def test_those_who_were_sent_at_someone_now_dead_attack_the_next_in_line(game, aim):
    hero = game.hero(gear=["machuatl"], alone=True)
    first, second, *_ = game.meet(hero, count=6).members
    miss = a_miss_then_a_round(game)
    game.round()
    order = {"target": first} if aim == "target" else {"pairings": [{"attacker": hero, "target": first}]}
    game.order("order_attack", "Itzel", dice=MISS, **order)
    assert not facts(turn_into_a_hit(game, miss), ActionDropped)
    assert [strike.target for strike in game.encounter.last_strikes] == [second]


def morale_due_in_round_two(game):
    """Of two raiders, one is missed in round 1 and one killed in round 2. They hold, and fight on into round 3."""
    game.meet(game.hero(by=player(1), gear=["machuatl"], alone=True), count=2)
    miss = a_miss_then_a_round(game)
    game.act("begin_round", player(1), dice={"initiative": 6}, encounter=game.fight)
    game.order("order_attack", "Itzel", dice=MISS)
    game.order("order_attack", "Raiders", dice=MISS)
    game.act("adjust_hit_points", fighter=game.band("Raiders").members[0], change=-9, reason="A fall")
    game.order("roll_morale", "Raiders")
    game.act("begin_round", player(1), dice={"initiative": 6}, encounter=game.fight)
    return miss


def test_a_morale_test_that_falls_due_sooner_is_rolled_and_play_goes_on(game):
    events = turn_into_a_hit(game, morale_due_in_round_two(game), {"morale": 6})
    assert [test.morale for test in facts(events, MoraleTested)] == ["holds"]
    assert [fell.name for fell in facts(events, ActionDropped)] == ["adjust_hit_points", "roll_morale"]
    survivor = game.band("Raiders").members[1]
    assert game.encounter.round == 3 and survivor in attackers_in(game, 1) & attackers_in(game, 2)


def test_a_band_that_breaks_sooner_makes_no_more_attacks(game):
    events = turn_into_a_hit(game, morale_due_in_round_two(game), {"morale": 2})
    assert len(facts(events, MoveOvertaken)) == 1
    assert attackers_in(game, 1).isdisjoint(game.band("Raiders").members)


def test_a_foe_takes_a_blow_that_now_hits_its_shield(game):
    first, *_ = game.meet(game.hero(gear=["machuatl"], alone=True), count=6, type="footman").members
    miss = a_miss_then_a_round(game)
    game.round()
    assert not facts(turn_into_a_hit(game, miss), ActionDropped)
    assert (game.fighter(first).condition, game.encounter.round) == ("dead", 2)


def test_the_fight_stops_where_a_player_must_now_choose_about_a_shield(game):
    game.meet(game.hero(gear=["spear", "shield"], alone=True))
    game.round(first=False)
    (miss,) = game.rolls(game.order("order_attack", "Raiders", dice=MISS))
    game.order("order_hold", "Itzel")
    game.round(first=False)
    game.order("order_attack", "Raiders", dice=HIT)
    game.order("answer_blows", "Itzel", sacrifice=True)
    game.order("order_attack", "Itzel", dice=MISS)
    events = turn_into_a_hit(game, miss)
    assert len(facts(events, ActionDropped)) == 5
    assert (game.encounter.round, [strike.state for strike in game.encounter.strikes]) == (1, ["held"])


def test_later_rounds_stand_when_a_corrected_initiative_costs_one_order(game):
    game.meet(game.hero(by=player(1), alone=True), count=2)
    (initiative,) = game.rolls(game.round())
    for _ in range(2):
        game.order("order_attack", "Itzel", dice=MISS)
        game.order("order_attack", "Raiders", dice=MISS)
        game.act("begin_round", player(1), dice={"initiative": 6}, encounter=game.fight)
    events = settle(game, initiative, "correct_roll", modifier=modifier(-20)[0])
    assert (len(facts(events, ActionDropped)), game.encounter.round, len(attackers_in(game, 2))) == (1, 3, 3)


def test_a_band_whose_targets_had_all_fallen_gets_a_line(game):
    game.meet(game.hero("One", gear=["machuatl"], alone=True), game.hero("Two", alone=True))
    game.round()
    game.order("order_attack", "One")
    _, second = facts(game.order("order_attack", "Two", dice=HIT), AttacksTallied)
    assert second.tell()[-1] == " made no attack, because their targets had already fallen."


@pytest.fixture
def ford(application):
    """Itzel has missed one of eight raiders. Returns a moderator's id."""
    application.found("quest", {"year": 1200, "rules": {"violet_flower": True}})
    for action, input in (
        ("roll_hero", {"name": "Itzel"}),
        ("choose_hero_skills", {"hero": 1, **SKILLS}),
        ("set_out", {"hero": 1}),
        ("begin_encounter", {"name": "The ford", "heroes": [1]}),
        ("add_foes", {"encounter": 1, "name": "Raiders", "count": 8, "type": "villager"}),
        ("begin_round", {"encounter": 1, "modifiers": modifier(20)}),
        ("order_attack", {"band": 1, "modifiers": modifier(-20)}),
    ):
        application.act("quest", action, input)
    return enrol(application, "Mo", "moderator", "quest")[0]


def test_the_trackers_plain_button_orders_whoever_survives_a_correction(application, client, ford):
    client.headers.update(cookie_for(application, "quest", ford) | {"Sec-Fetch-Site": "same-origin"})
    form = form_in(client.get("/c/quest/encounters/1"), "/do/order_attack")
    assert client.post(form.action, data=form).is_success
    assert application.listed("quest", "actions", {"name": "order_attack"})[-1].input["pairings"] == []

    def rule(purpose, value):
        roll = next(roll for roll in application.listed("quest", "rolls", {"purpose": purpose}) if not roll.struck)
        application.act("quest", "dispute_roll", {"roll": roll.id, "reason": "Wrong"})
        dispute = len(application.listed("quest", "disputes", {}))
        application.act("quest", "correct_roll", {"dispute": dispute, "modifier": modifier(value)[0], "reason": "So"})

    rule("expedition_attack", 40)
    rule("expedition_damage", 20)
    assert not application.listed("quest", "chronicle", {"type": "action_dropped"})
    attacks = application.listed("quest", "attacks", {"encounter": "The ford"})
    assert sum(attack.attacker_name.startswith("Raiders") for attack in attacks) == 7
    assert "This hit did" in client.get(f"/c/quest/rolls/{attacks[0].roll}").text
    assert audit_campaign(application, "quest").failure is None


def test_the_tracker_keeps_the_focus_when_it_shows_what_others_have_done(site, application, ford):
    page = site.signed_in("quest", ford)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # so that the tracker looks only when the test moves the clock
    page.goto("/c/quest/encounters/1")

    def focused_after(action, **input):
        application.act("quest", action, input)
        application.publish("quest")
        with page.expect_navigation():
            page.clock.run_for(5_000)
        return page.locator(":focus")

    page.get_by_text("Roll a save", exact=True).first.click()
    page.locator("[action$='/roll_save'] [name=purpose]").focus()
    assert focused_after("roll", expression="d6").get_attribute("name") == "purpose"
    page.get_by_role("button", name="Stop waiting").focus()
    assert focused_after("order_hold", band=2).inner_text().startswith("Waiting for")


def test_on_a_phone_any_attack_of_an_ended_fight_can_be_found_and_disputed(site, application, ford):
    for action, input in (("order_hold", {"band": 2}), ("begin_round", {"encounter": 1, "modifiers": modifier(20)})):
        application.act("quest", action, input)
    application.act("quest", "order_attack", {"band": 1, "modifiers": modifier(-20)})
    page = site.signed_in("quest", ford, width=390)
    page.goto("/c/quest/encounters/1")
    sizes = "all => all.filter(e => e.checkVisibility()).map(e => parseFloat(getComputedStyle(e).fontSize))"
    assert min(page.locator(".tracker :is(small, span, a, li)").evaluate_all(sizes)) >= 14
    assert min(link.bounding_box()["height"] for link in page.locator(".blows a, .tracker .roll-link").all()) >= 44

    application.act("quest", "end_encounter", {"encounter": 1})
    page.reload()
    page.get_by_role("link", name="each attack").last.click()
    assert page.get_by_role("heading", level=1).inner_text() == "Attacks in round 1"
    assert page.locator(".blows a").count() == 15
    page.locator(".blows a").last.click()
    assert page.get_by_role("link", name="Every attack of round 1").is_visible()
    assert page.get_by_text("Dispute this roll").first.is_visible()
