"""A month or a year is taken back in the middle of a war. Nobody gets a new die, or any use of what they saw."""

import pytest

from domain.core.revising import RollsVoided
from domain.core.years import month_of
from domain.year_undo.comparing import Replay
from tests.support.battlefield import ANN, BO, CY, EAST, FAR, MARTIAL, MIDDLE, WEST, Marches
from tests.support.disputes import KHAN, RIVAL, SON, WHY, id_of, khanate, overrule, reverse
from tests.support.fair_game import FairGame, household
from tests.support.feud import ESCAPES, KILLS, approve, plot
from tests.support.game import facts, player, refused
from tests.support.realm import purses

MONTHS = ["Thaw", "Grass", "Harvest", "Frost"]
BREACHED = {"garrison": 1}


def omens(**effects):
    row = {"low": 1, "high": 20, "outcome": "An omen"} | effects
    return {"named_tables": [{"name": "Omens", "rolls_for": "character", "dice": "d20", "players": 1, "rows": [row]}]}


def next_month(game, **input):
    return game.act("next_month", from_year=game.state.year, from_month=month_of(game.state), **input)


def take_back(game):
    return game.act("take_back_year", year=game.state.year, undo_later_actions=True, **WHY)


def dice_of(game, events):
    return [die for roll in game.rolls(events) for die in roll.dice]


def invasion(defenders=0, months=MONTHS):
    """In month 1, Wulf's army sets out for Edda's town in the East."""
    game = Marches().with_rules(months=tuple(months)).at_war()
    game.act("raise_army", ANN, territory=MIDDLE, size=1_000)
    if defenders:
        game.act("raise_army", BO, territory=EAST, size=defenders)
    game.act("march_army", ANN, army=1, to=EAST)
    return game


def test_after_a_year_is_taken_back_its_months_are_played_with_the_kept_dice():
    game = invasion()
    first = dice_of(game, game.advance(BREACHED))
    held = purses(game), game.state.tables["territory"][EAST]
    take_back(game)

    again = [die for _ in MONTHS[1:] for die in dice_of(game, next_month(game))] + dice_of(game, game.advance())

    assert again == first != [] and (purses(game), game.state.tables["territory"][EAST]) == held


@pytest.mark.parametrize("time", ["year", "month"])
def test_the_lord_whose_town_was_sacked_cannot_empty_the_purse_until_it_is_sacked_again(time):
    game = invasion()
    game.act("place_territory", territory=EAST, walls=1)
    play = game.advance if time == "year" else lambda dice: next_month(game, dice=dice)
    while game.state.tables["territory"][EAST].holder == game.edda:
        sack = id_of(play(BREACHED))
    looted = purses(game)
    reverse(game, sack)

    with refused("fate_known") as refusal:
        game.act("transfer", BO, payer=game.edda, payee=game.finn, amount=10_000)
    assert "The purse of Edda is locked until" in str(refusal.value)
    game.act("rename", CY, character=game.finn, name="Finnbar")

    play({})
    assert purses(game) == looted
    game.act("transfer", BO, payer=game.edda, payee=game.finn, amount=1)


def test_a_reversed_month_takes_the_later_months_with_it_and_all_keep_their_dice():
    game = invasion()
    played = [next_month(game, dice={"besiegers": 1, "garrison": 20, "attrition": 3}) for _ in MONTHS[1:]]

    events = reverse(game, id_of(played[0]))

    assert (month_of(game.state), game.army(1).place, facts(events, RollsVoided)) == (1, MIDDLE, [])
    with refused("fate_known"):
        game.act("march_army", ANN, army=1, to=WEST)
    again = [dice_of(game, next_month(game)) for _ in played]
    assert again == [dice_of(game, month) for month in played] and any(again)
    game.act("march_army", ANN, army=1, to=WEST)


@pytest.mark.parametrize("fought_again", ["on request", "as time moves on"])
@pytest.mark.parametrize("time", ["year", "month"])
def test_a_battle_that_was_fought_since_is_fought_again_with_the_same_dice(time, fought_again):
    game = invasion(defenders=1_000, months=() if time == "year" else MONTHS)
    play = game.advance if time == "year" else lambda: next_month(game)
    arrival = id_of(play())
    first = dice_of(game, game.act("fight_battle", dice={"attackers": 9, "defenders": 3}, battle=1))

    for _ in range(2 if time == "month" else 1):
        events = take_back(game) if time == "year" else reverse(game, arrival)
        assert not game.state.tables["battle"] and not facts(events, RollsVoided)
        arrival = id_of(play())
        again = dice_of(game, game.act("fight_battle", battle=1) if fought_again == "on request" else play())
        assert [die for die in again if "battle" in die.label] == first


def test_a_battle_that_a_reversed_month_fought_cannot_be_fought_on_request_with_other_dice():
    game = invasion(defenders=1_000)
    arrival = id_of(next_month(game))
    first = dice_of(game, next_month(game, dice={"attackers": 9, "defenders": 3}))
    reverse(game, arrival)
    next_month(game)
    with refused("fate_known"):
        game.act("fight_battle", battle=2)
    assert dice_of(game, next_month(game)) == first != []


def test_a_duel_that_was_fought_since_has_the_same_dice_if_the_two_meet_again():
    game = khanate()

    def duel(challenger, opponent, *dice):
        game.act("challenge", challenger=challenger, opponent=opponent)
        game.act("accept_duel", duel=1)
        return dice_of(game, game.act("fight_round", dice=dice, duel=1))

    game.advance()
    first = duel(KHAN, RIVAL, 9, 7)
    take_back(game)
    game.advance()
    assert duel(KHAN, RIVAL, 1, 20) == first


def test_a_roll_whose_dice_cannot_be_kept_is_reversed_first_and_then_stands_in_nobodys_way():
    game = khanate()
    game.advance()
    murder = id_of(approve(game, plot(game, RIVAL, KHAN), KILLS | ESCAPES))
    with refused("rolled_since"):
        take_back(game)
    assert facts(reverse(game, murder), RollsVoided)
    take_back(game)
    assert (game.state.year, game[KHAN].alive, len(game.state.tables["plot"])) == (1200, True, 0)


def test_a_table_roll_that_did_nothing_stands_and_still_counts_in_its_year():
    game = khanate()
    game.act("change_game", parts=omens())
    game.advance()
    omen = id_of(game.act("roll_named_table", player(1), table="Omens", character=SON))

    game.act("take_back_year", year=1201, **WHY)

    assert omen not in game.state.tables["struck"]
    game.advance()
    with refused("rolled_already"):
        game.act("roll_named_table", player(1), table="Omens", character=SON)


def test_a_table_roll_that_did_something_is_undone_and_its_die_serves_once_more():
    game = khanate()
    game.act("change_game", parts=omens(pay=7))

    def omen(*dice):
        return dice_of(game, game.act("roll_named_table", player(1), dice=dice, table="Omens", character=SON))

    game.advance()
    first = omen(3)
    take_back(game)
    assert SON not in purses(game)

    game.advance()
    assert omen(19) == first
    game.advance()
    assert [die.value for die in omen(19)] == [19]


def test_a_moderator_can_make_a_title_for_a_head_who_is_doomed():
    game = khanate(titles=True)
    game.advance({"old_age": 1})
    take_back(game)
    game.act("create_title", name="Khan of Khans", rank="king", holder=KHAN)
    assert game.state.tables["title"][1].holder == KHAN


def test_a_change_that_a_correction_makes_to_a_replayed_year_is_put_down_to_the_correction():
    game = khanate()
    game.advance({"old_age": 1})
    take_back(game)
    game.act("set_rules", rules={"matchmaking": "off", "duel_damage_cap": 9}, **WHY)
    (death,) = game.rolls(game.advance(), "old_age")

    overrule(game, death)

    (replay,) = game.state[Replay]
    assert game[KHAN].alive and {each.rulings for each in replay.differences} == {(game.state.history[-1].id,)}


def test_sixty_players_at_war_play_on_for_an_hour_and_the_year_can_still_be_taken_back():
    game, houses = FairGame(3, matchmaking="off", **MARTIAL), range(60)
    game.act("import_roster", people=[person for house in houses for person in household(house, house + 3)])
    game.act("change_game", parts={"months": MONTHS} | omens(pay=7))
    sons = [5 * house + 3 for house in houses]
    for place in (WEST, MIDDLE, EAST, FAR):
        game.act("create_territory", name=f"Land {place}", holder=sons[place], yearly_yield=2_000)
        game.act("grant_money", character=sons[place], amount=5_000, **WHY)
    for attacker, defender in ((WEST, MIDDLE), (EAST, FAR)):
        # The first army arrives in the last days of the turn, so that its battle is still waiting.
        game.act("set_route", territory=attacker, to=defender, days=350 if attacker == WEST else 100)
        game.act("declare_war", character=sons[attacker], on=sons[defender])
        game.act("raise_army", territory=attacker, size=900)
        game.act("march_army", army=game.state.last_ids["army"], to=defender)
    game.act("raise_army", territory=MIDDLE, size=900)

    def an_hour():
        yield game.act("fight_battle", battle=1)
        for house in houses[5:]:
            own = player(house + 3)
            yield game.act("roll_named_table", own, table="Omens", character=sons[house])
            yield game.act("transfer", own, payer=sons[house], payee=sons[0], amount=1)

    first = [die for events in (game.advance(), *an_hour()) for die in dice_of(game, events)]
    take_back(game)
    played = [*(next_month(game) for _ in MONTHS[1:]), game.advance(), *an_hour()]

    assert [die for events in played for die in dice_of(game, events)] == first and len(first) > 150
    game.audit()


def test_an_army_that_was_destroyed_in_a_battle_of_a_reversed_month_is_locked_until_that_month_comes_again():
    game = invasion(defenders=300)
    arrival = id_of(next_month(game))
    game.act("fight_battle", dice={"ambush": 20, "attackers": 20, "defenders": 1}, battle=1)
    assert game.army(2) is None

    reverse(game, arrival)

    orders = {"march_army": {"to": FAR}, "dismiss_army": {}, "split_army": {"size": 100}}
    for name, input in orders.items():
        with refused("fate_known"):
            game.act(name, BO, army=2, **input)
    next_month(game)
    game.act("fight_battle", battle=1)
    assert game.army(2) is None


def test_what_a_later_roll_changed_is_not_locked_if_that_roll_outlasts_the_reversed_month():
    game = invasion()
    game.act("change_game", parts=omens(pay=-7))
    month = id_of(next_month(game))
    game.act("roll_named_table", BO, table="Omens", character=game.edda)
    reverse(game, month)
    game.act("transfer", BO, payer=game.edda, payee=game.finn, amount=1)
    assert purses(game)[game.edda] == 10_000 - 7 - 1


@pytest.mark.parametrize("way", ["raising an army", "declaring war"])
@pytest.mark.parametrize("time", ["year", "month"])
def test_a_locked_army_cannot_be_pinned_in_a_new_battle(time, way):
    game = Marches().with_rules(months=tuple(MONTHS))
    game.act("raise_army", ANN, territory=WEST, size=1_000)
    game.act("amend_army", army=1, place=EAST, **WHY)
    steps = {
        "raising an army": lambda: game.act("raise_army", BO, territory=EAST, size=900),
        "declaring war": lambda: game.act("declare_war", BO, character=game.edda, on=game.wulf),
    }
    pin = steps.pop(way)
    steps.popitem()[1]()
    game.act("march_army", ANN, army=1, to=WEST)
    reverse(game, id_of(game.advance() if time == "year" else next_month(game)))

    with refused("fate_known") as refusal:
        pin()

    assert "Host of West is locked" in str(refusal.value) and not game.state.tables["battle"]
