"""Spies, secret tables and private requests, then a correction and a reversed month that they all outlast."""

from domain.requests.records import PublicRequest
from tests.support.sealed_war import ANN, BO, CY, FINN, WHY, WULF
from tests.support.spying import EXACT, EXPOSED, ROUGH, Spying


def play():
    game = Spying().with_secret_tables()
    grant = game.act("grant_money", character=WULF, amount=5, **WHY)[0].action
    game.repeat_a_gift()
    game.act("recall_spy", BO, mission=game.send(dynasty=3))
    assert game.scouted(EXACT, dynasty=1).findings.values
    assert game.scouted(ROUGH, army=1).outcome == "rough"
    caught = game.send(CY, FINN, army=1)
    month = game.next_month(EXPOSED)[0].action
    assert game.report(caught).outcome == "exposed"

    game.act("withdraw_request", ANN, request=game.act("ask_moderators", ANN, text="May I?")[0].action)
    request = game.act("ask_moderators", BO, text="Can I ford the river?", dynasties=[1])[0].action
    game.act("answer_request", request=request, text="On 11 or more.", roll="d20")
    game.act("ask_to_publish", BO, request=request)
    game.act("unseal_request", request=request, **WHY)

    game.act("reverse_action", action=month, **WHY)
    game.next_month()
    game.act("pay_for_secret_table", BO, table="Bribe a steward", dynasty=2)
    game.act("roll_secret_table", BO, dice=[6, 2], table="Bribe a steward", dynasty=2, target_dynasty=1)
    game.act("reverse_action", action=grant, **WHY)
    assert request in game.state[PublicRequest]
    return game
