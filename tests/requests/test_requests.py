"""Who can read and answer a private request, and making one public."""

import pytest

from domain.core.actors import HOST, Actor
from domain.core.refusals import Refused
from domain.requests import asking
from domain.requests.records import AttachedRoll, PrivateRequest, PublicRequest
from ledger.audit import verify
from tests.support.game import Game, refused
from tests.support.sealed_war import ANN, BO, CY, WHY, WULF, SealedWar
from tests.support.spying import CONCERNED, JUDGE


@pytest.fixture
def game():
    return SealedWar()


def ask(game, by=BO, text="May I poison a well?", **input):
    return game.act("ask_moderators", by, text=text, **input)[0].action


def readers(game, request):
    everyone = {"Bo": BO, "Cy": CY, "concerned": CONCERNED, "judge": JUDGE}
    return {name for name, actor in everyone.items() if game.state[PrivateRequest][request].audience.admits(actor)}


@pytest.mark.parametrize(
    "input", [{"dynasties": [1]}, {"characters": [WULF]}, {"text": "I burn WESTING's barns."}], ids=str
)
def test_a_concerned_moderator_is_told_that_there_is_no_such_request(game, input):
    request = ask(game, **input)
    assert readers(game, request) == {"Bo", "judge"}
    for action, more in (("answer_request", {"text": "No."}), ("ask_to_publish", {}), ("unseal_request", WHY)):
        with refused("not_found"):
            game.act(action, CONCERNED, request=request, **more)


def test_a_moderator_who_is_not_concerned_reads_it_and_none_answers_their_own(game):
    assert readers(game, ask(game, text="I ride to Westington.")) == {"Bo", "concerned", "judge"}
    own = ask(game, CONCERNED)
    with refused("involved"):
        game.act("answer_request", CONCERNED, request=own, text="Yes.")
    game.act("answer_request", Actor("moderator", 1, (1,)), request=own, text="I am the only moderator.")
    with refused("no_player"):
        ask(game, HOST)


def test_a_player_has_only_so_many_waiting_and_can_withdraw_one(game):
    first, *_ = (ask(game) for _ in range(20))
    with refused("limit"):
        ask(game)
    ask(game, CY)
    with refused("not_yours"):
        game.act("withdraw_request", JUDGE, request=first)
    game.act("withdraw_request", BO, request=first)
    with refused("withdrawn"):
        game.act("answer_request", JUDGE, request=first, text="Late.")
    ask(game)


def test_it_is_made_public_only_if_its_player_has_agreed_to_all_of_it(game):
    request = ask(game)
    steps = [
        ("ask_to_publish", JUDGE, {}),
        ("ask_to_publish", BO, {"public": False}),
        ("answer_request", JUDGE, {"text": "Yes.", "roll": "2d6+1"}),
    ]
    for action, actor, input in steps:
        game.act(action, actor, request=request, **input)
        with refused("not_agreed"):
            game.act("unseal_request", JUDGE, request=request, **WHY)
    game.act("ask_to_publish", BO, request=request)
    game.act("answer_request", JUDGE, request=request, text="And more.")
    with refused("not_agreed"):
        game.act("unseal_request", JUDGE, request=request, **WHY)
    assert b"poison" not in b"".join(game.public_lines) and game.audits()
    game.act("ask_to_publish", BO, request=request)
    game.act("unseal_request", JUDGE, request=request, **WHY)
    assert [each.text for each in game.state[PublicRequest][request].exchange.replies] == ["Yes.", "And more."]
    assert b"poison" in b"".join(game.public_lines) and game.audits()
    with refused("public"):
        game.act("answer_request", JUDGE, request=request, text="Again.")


def test_the_public_audit_fails_a_published_roll_that_its_dice_do_not_give(game, monkeypatch):
    request = ask(game)
    monkeypatch.setattr(asking, "AttachedRoll", lambda id, expression, outcome: AttachedRoll(id, expression, "21"))
    game.act("answer_request", JUDGE, request=request, text="Roll.", roll="d20")
    game.act("ask_to_publish", BO, request=request)
    game.act("unseal_request", JUDGE, request=request, **WHY)
    assert "an answer that was not given" in str(verify(game.public_lines).failure)


def test_requests_and_answers_stand_through_corrections_and_a_year_taken_back(game):
    grant = game.act("grant_money", character=WULF, amount=5, **WHY)
    game.advance()
    request = ask(game)
    answer = game.act("answer_request", JUDGE, request=request, text="Roll.", roll="d20")
    game.act("ask_to_publish", BO, request=request)
    game.act("unseal_request", JUDGE, request=request, **WHY)
    was = game.state[PrivateRequest][request], game.state[PublicRequest][request]
    with refused("final"):
        game.reverse(answer)
    game.act("take_back_year", year=1201, **WHY)
    game.reverse(grant)
    assert (game.state[PrivateRequest][request], game.state[PublicRequest][request]) == was and game.audits()


def test_bad_dice_and_a_campaign_without_requests_are_refused(game):
    with pytest.raises(Refused) as refusal:
        game.act("answer_request", JUDGE, request=ask(game), text="Roll.", roll="d")
    assert [each.where for each in refusal.value.problems] == ["roll"]
    game.act("set_rules", rules={"private_requests": False})
    with refused("game_off"):
        ask(game, ANN)


def test_a_request_may_name_someone_whom_a_year_taken_back_has_locked():
    game = Game()
    khan = game.person("Khan", age=60, dynasty="Kiyat", player=1)
    game.outlive(khan)
    game.act("take_back_year", year=1201, **WHY)
    with refused("fate_known"):
        game.act("roll", ANN, expression="d6", character=khan)
    assert readers(game, ask(game, characters=[khan])) == {"Bo", "judge"}
