"""Records keep their ids through a replay, and an action that does fall says why in the game's terms."""

import pytest

from domain.core import engine_2, replaying
from domain.core.rewinding import ActionDropped
from tests.support.battlefield import ANN, BO, EAST, FAR, MIDDLE, WEST, Marches
from tests.support.disputes import WHY, WIFE, amend, correct, id_of, khanate, reverse
from tests.support.falls import Timeline, causeless_falls
from tests.support.game import facts, player


def an_heir_marches():
    game = Marches()
    heir = game.person("Heir", age=20, father=game.wulf, dynasty="Westing", player=1)
    (death,) = game.rolls(game.act("check", dice=[1], character=game.wulf, test="sickness", chance=3))
    assert not game[game.wulf].alive
    game.act("raise_army", ANN, territory=WEST, size=500)
    game.act("march_army", ANN, army=1, to=MIDDLE)
    assert game.army(1).lord == heir
    return game, death


def test_an_heirs_army_is_the_same_army_still_marching_when_the_death_is_corrected():
    game, death = an_heir_marches()
    correct(game, death, -20)
    assert (game.army(1).lord, game.army(1).path, game.army(2)) == (game.wulf, (MIDDLE,), None)


def test_the_search_for_falls_without_cause_finds_an_army_that_was_renumbered(monkeypatch):
    game, death = an_heir_marches()
    monkeypatch.setattr(replaying, "record_ids", lambda old, new, _: engine_2.ids_by_identity(old[0].KIND, old, new))
    before = Timeline(game.state)
    correct(game, death, -20)
    assert "army 1 was only renumbered" in str(list(causeless_falls(before, game.state)))


def test_one_mothers_child_never_takes_the_id_of_anothers():
    game = khanate()
    other = game.person("Other", "F", 25, spouse=4, player=2)
    game.act("request_birth", player(1), mother=WIFE)
    game.act("request_birth", player(2), mother=other)
    events = game.advance({f"birth/{WIFE}/0": 15, f"birth/{other}/0": 15})
    first, second = (person.id for person in game.state.tables["character"] if person.born == 1201)
    renaming = id_of(game.act("rename", character=second, name="Toghto"))

    game.act("dispute_roll", roll=game.rolls(events, "birth")[0].id, reason="Wrong")
    game.act("void_roll", dice=[1, 1], dispute=1, **WHY)

    assert (game[second].mother, game[second].name) == (other, "Toghto") and not game.state.past(renaming).fell
    assert first not in game.state.tables["character"] or game[first].mother == WIFE


def test_a_battle_in_another_place_is_another_battle():
    game = Marches().at_war()
    game.act("raise_army", ANN, territory=WEST, size=500)
    for _ in range(2):
        game.act("raise_army", BO, territory=EAST, size=400)
    game.act("amend_army", army=3, place=FAR, **WHY)
    landing = id_of(game.act("amend_army", army=1, place=EAST, **WHY))
    game.act("fight_battle", battle=1)

    (dropped,) = facts(amend(game, landing, place=FAR), ActionDropped)

    assert (game.battle(2).place, game.battle(2).status) == (FAR, "waiting")
    assert dropped.why == (
        "The battle “Battle of East” never came about, "
        f"because action {landing} (move or reassign an army) was amended."
    )


@pytest.mark.parametrize("mistake", ["raising", "dismissal"])
def test_a_march_that_falls_names_its_army_and_what_became_of_it(mistake):
    game = Marches()
    raising = id_of(game.act("raise_army", ANN, territory=WEST, size=500))
    dismissal = id_of(game.act("dismiss_army", ANN, army=1, size=50))
    game.act("march_army", ANN, army=1, to=MIDDLE)

    events = reverse(game, raising) if mistake == "raising" else amend(game, dismissal, size=500)

    why = {
        "raising": f"never came about, because action {raising} (raise an army) was reversed.",
        "dismissal": f"is gone by then, because of action {dismissal} (send an army home).",
    }
    assert facts(events, ActionDropped)[-1].why == f"The army “Host of West” {why[mistake]}"


def helped(game, action):
    return [roll for roll in game.state.past(action).rolls if any(each.name == "Fog" for each in roll.modifiers)]


def test_every_roll_of_a_defender_helps_only_the_defenders():
    game = Marches().drawn_up()
    events = game.act("fight_battle", battle=1)
    correct(game, game.rolls(events, "battle_round")[1], 1, every_roll=True)
    defenders = [roll for roll in game.state.past(id_of(events)).rolls if roll.key.endswith("/defenders")]
    assert helped(game, id_of(events)) == [roll for roll in defenders if roll.purpose == "battle_round"] != []


def test_every_roll_of_an_entrant_helps_nobody_else_in_the_lists():
    game = Marches()
    game.act("announce_tourney", name="The Games", host=game.wulf)
    game.act("enter_tourney", tourney=1, characters=[game.wulf, game.edda, game.finn, game.person("Fourth")])
    events = game.act("run_tourney", tourney=1, through="the_final")
    bout = game.rolls(events, "tourney_bout")[0]
    correct(game, bout, 1, every_roll=True)
    assert {roll.character for roll in helped(game, id_of(events))} == {bout.character}
