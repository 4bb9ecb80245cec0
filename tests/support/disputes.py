"""A khan who is due to roll, with something to lose, and the rulings that put mistakes right."""

from domain.core.records import RECORDS
from domain.core.undoing import StruckRoll
from domain.disputes.filing import Dispute
from domain.disputes.looking_back import find_roll
from tests.support.game import MODERATOR, Game, player

KHAN, WIFE, SON, RIVAL = 1, 2, 3, 4
WHY = {"reason": "On the evidence"}
FOG = {"name": "Fog", "value": 5, "reason": "As posted"}


def khanate(**rules):
    game = Game(**{"matchmaking": "off"} | rules)
    game.person("Khan", age=49, dynasty="Kiyat", player=1, role="main")
    game.person("Wife", "F", 25, spouse=KHAN, player=1)
    game.person("Son", age=20, father=KHAN, dynasty="Kiyat", player=1)
    game.person("Rival", dynasty="Merkit", player=2, role="main")
    game.act("declare_state", name="The Khanate")
    game.act("create_territory", name="Onon", holder=KHAN, yearly_yield=100)
    game.act("grant_money", character=KHAN, amount=500, reason="Opening balance")
    game.act("grant_item", character=KHAN, name="Sabre", use="weapon", bonus=1, reason="An heirloom")
    return game


def dispute(game, roll, by=1):
    game.act("dispute_roll", player(by), roll=roll.id, reason="That is wrong", findings={"character": roll.character})
    return game.state[Dispute].next_id - 1


def successor(game, roll):
    """The roll that a ruling put in this one's place."""
    return find_roll(game.state, game.state[StruckRoll][roll.id].successor)[1]


def correct(game, roll, value=FOG["value"], dice=(), **input):
    game.act("correct_roll", dice=dice, dispute=dispute(game, roll), modifier=FOG | {"value": value}, **WHY, **input)
    return successor(game, roll)


def void(game, roll, dice=()):
    game.act("void_roll", dice=dice, dispute=dispute(game, roll), **WHY)
    return successor(game, roll)


def overrule(game, roll, **input):
    return game.act("overrule_roll", dispute=dispute(game, roll), outcome="It went otherwise", **WHY, **input)


def id_of(events):
    return events[0].action


def reverse(game, action, by=MODERATOR):
    return game.act("reverse_action", by, action=action, **WHY)


def amend(game, action, /, **changes):
    return game.act("amend_action", action=action, changes=changes, **WHY)


def play_of(game):
    """Every record that a ruling can undo."""
    return {kind: dict(table.rows) for kind, table in game.state.tables.items() if not RECORDS[kind].LASTING}
