"""Each remedy by rewind and replay, with actions that stand and fall, and a year taken back."""

from tests.support.disputes import KHAN, RIVAL, SON, WHY, WIFE, correct, dispute, khanate, overrule, successor, void
from tests.support.feud import ESCAPES, KILLS, approve, plot
from tests.support.game import player
from tests.support.group_rolls import fever, roll_over


def play():
    game = khanate()
    (death,) = game.rolls(game.advance({"old_age": 1}), "old_age")
    game.act("transfer", player(1), payer=SON, payee=RIVAL, amount=250)
    game.act("challenge", challenger=SON, opponent=RIVAL)
    game.act("accept_duel", duel=(fight := 1))
    first, second = (game.rolls(game.act("fight_round", dice=[9, 1], duel=fight))[0] for _ in range(2))
    dispute(game, second)
    spared = correct(game, death, 20)
    correct(game, successor(game, first), 2)
    game.act("uphold_roll", dispute=1, **WHY)
    game.act("stop_duel", player(2), duel=fight)
    _move_a_dispute(game)

    game.person("Spy", role="main", player=3)
    blow, _ = game.rolls(approve(game, plot(game, SON, RIVAL), KILLS | ESCAPES))
    correct(game, blow, -20)
    plot(game, 5, KHAN)
    again = correct(game, spared, -20)
    void(game, again, [20])
    overrule(game, game.rolls(game.act("roll", dice=[3], expression="d6"))[0], dies=WIFE)

    (death,) = game.rolls(game.advance({"old_age": 1}, carry_over=True), "old_age")
    plot(game, RIVAL, SON)
    game.act("rename", player(2), character=RIVAL, name="Toghto")
    game.act("take_back_year", year=1202, undo_later_actions=True, **WHY)
    game.act("change_game", parts={"tables": {"old_age": {"sides": 100, "bands": [{"from_age": 40, "chance": 30}]}}})
    (death,) = game.rolls(game.advance(carry_over=True), "old_age")
    game.advance(carry_over=True)
    overrule(game, death, from_now=True)
    assert game[KHAN].alive
    return game


def _move_a_dispute(game):
    rows = [{"low": 1, "high": 6, "outcome": "Coughs"}]
    one, other = game.rolls(roll_over(game, fever(rows, "a cough"), [3, 3], characters=[SON, RIVAL]))
    dispute(game, other)
    correct(game, one, 1, every_roll=True)
