"""Assets add to the built-in rolls that have no key in `roll_skills`."""

import pytest

from domain.lifecycle.matchmaking import Matchmaker
from tests.support.economy import WHY, Economy
from tests.support.expedition import Expedition
from tests.support.feud import CAUGHT, FAILS, approve, attempt_of, main, plot


def give_a_shrine(game, house, **adds):
    game.act("change_game", parts={"assets": [{"name": "Shrine", "on": "house", "adds": adds}]})
    game.act("set_asset", asset="Shrine", dynasty=game.house(house).id, **WHY)


def added(roll):
    return sum(each.value for each in roll.modifiers if each.name == "Shrine")


@pytest.mark.parametrize(
    ("owner", "face", "total", "outcome"),
    [("Kiyat", 3, 6, "dies_talking"), ("Kiyat", 20, 23, "lives_and_talks"), ("Jadaran", 3, 3, "dies_silent")],
)
def test_the_targets_assets_add_to_the_questioning_and_the_masters_do_not(game, owner, face, total, outcome):
    main(game, "Jamukha", 1, dynasty="Jadaran")
    main(game, "Yesugei", 2, dynasty="Kiyat")
    give_a_shrine(game, owner, questioning=3)
    id = plot(game, 1, 2, hireling=True)
    (roll,) = game.rolls(approve(game, id, FAILS | CAUGHT | {"questioning": face}), "questioning")
    assert (roll.total, roll.outcome) == (total, outcome)
    assert attempt_of(game, id).master == (None if outcome == "dies_silent" else 1)


def test_an_asset_adds_to_the_chance_of_a_match():
    game = Economy(matchmaking="on")
    single = game.person("Ralph", age=22, dynasty="Orme")

    def chance():
        return next(p.chance for p in Matchmaker(game.state, game.state.year).prospects() if p.person.id == single)

    before = chance()
    give_a_shrine(game, "Orme", match=3)
    assert chance() == before + 3


def test_an_asset_adds_to_each_roll_of_a_hero_of_the_house_and_to_no_other():
    rolls = ("save", "hero_skill", "reaction", "morale", "expedition_initiative", "expedition_attack")
    adds = {roll: number for number, roll in enumerate((*rolls, "expedition_damage"), 1)}
    game = Expedition()
    hero = game.hero("Arslan", character=game.person("Arslan", age=30, dynasty="Kiyat"))
    give_a_shrine(game, "Kiyat", **adds)
    (strangers,) = game.rolls(game.act("roll_save", dice=[3, 3], fighter=game.hero("Itzel")))
    assert added(strangers) == 0

    events = game.act("roll_save", dice=[3, 3], fighter=hero)
    events += game.act("roll_skill", dice=[3], hero=hero, skill="athletics")
    events += game.act("roll_reaction", dice=[3, 3], hero=hero, who="The river folk")
    game.meet(hero)
    events += game.round()
    events += game.order("roll_morale", "Arslan", dice={"morale": 6})
    events += game.order("order_attack", "Arslan", dice={"attack": 6, "damage": 1, "morale": 6})
    assert {roll.purpose: added(roll) for roll in game.rolls(events) if roll.character == hero or added(roll)} == adds
