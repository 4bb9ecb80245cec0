"""A claim through imported holders, a regnal number despite a byname, a title's other form, and reordered twins."""

from domain.dynasty.newcomers import known_refs
from domain.titles.passing import TitlePassed
from domain.titles.titles import Title
from tests.support.game import Game, facts


def person(ref, name, sex, born, **details):
    return {"ref": ref, "name": name, "sex": sex, "born": born, **details}


def play():
    game = Game(matchmaking="off")
    people = [
        person("old", "Henry III", "M", 1100, died=1190),
        person("daughter", "Maud", "F", 1130, died=1185, father="old"),
        person("consort", "Eric", "M", 1130),
        person("queen", "Margaret", "F", 1160, father="consort", mother="daughter"),
        person("younger", "Joan", "F", 1135, died=1195, father="old"),
        person("first", "Hugh", "M", 1165, mother="younger"),
        person("second", "Henry of the Fen", "M", 1165, mother="younger"),
    ]
    game.act(
        "import_position",
        people=people,
        titles=[{"name": "Khal", "female_form": "Khaleesi", "holder": "queen"}],
        past_holders=[{"title": "Khaleesi", "holder": "old"}],
    )
    ids = {ref: character.id for ref, character in known_refs(game.state).items()}
    game.act("reorder_siblings", siblings=[ids["second"], ids["first"]], reason="The midwife says so")
    (passed,) = facts(game.act("kill_character", character=ids["queen"], reason="Lost at sea"), TitlePassed)
    assert (game.state[Title][1].holder, passed.nth) == (ids["second"], 4)
    return game
