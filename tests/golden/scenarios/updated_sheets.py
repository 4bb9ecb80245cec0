"""People who bring their origins from another campaign, and an update of a sheet other than the people's."""

from domain.realm.territories import Territory
from domain.world_import.updating import EditPassedOver
from tests.support.game import Game, facts


def row(territory, was, to):
    return {"sheet": "territories", "key": [territory], "was": {"yearly_yield": was}, "to": {"yearly_yield": to}}


def play():
    game = Game()
    people = [{"ref": "jochi", "name": "Jochi", "origin": "born", "role": "main", "spared_childhood": False}]
    lands = [{"name": name, "yearly_yield": 100} for name in ("Onon", "Tula", "Kherlen")]
    game.act("import_position", people=people, territories=lands)
    done = game.act("update_almanac", rows=[row(1, 100, 150), row(2, 90, 150), row(3, 100, -1)], reason="A survey")
    assert [each.row for each in facts(done, EditPassedOver)] == [1, 2]
    assert [land.yearly_yield for land in game.state[Territory]] == [150, 100, 100]
    return game
