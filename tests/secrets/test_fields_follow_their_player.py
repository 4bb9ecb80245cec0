"""A field that its player sees goes to each new player, and the former one sees nothing that is set later."""

import pytest

from application.accounts import NewMember
from application.audits import audit_campaign
from domain.core.refusals import Forbidden
from formats.drafts import Upload
from formats.importing import import_file

ROSTER = b"""name,sex,born,house,father,player
Batu,M,1160,Kiyat,,Anna
Jochi,M,1180,Kiyat,Batu,Anna
Tuya,F,1170,Ulaan,,Boris
"""
SUBJECTS = {"character": "Batu", "dynasty": "Kiyat", "territory": "Onon"}
WHY = {"reason": "So it was agreed."}
HAND_OVER = ("hand_over_house", {"dynasty": "Kiyat", "player": "Boris", **WHY})
DEATH = ("kill_character", {"character": "Batu", **WHY})


class Table:
    def __init__(self, application):
        self.application = application
        application.found("steppe", {"year": 1200})
        ids = {name: application.accounts.add("steppe", NewMember(name=name)).id for name in ("Anna", "Boris")}
        self.actors = {name: application.accounts.actor("steppe", id) for name, id in ids.items()}
        assert import_file(application, "steppe", Upload(ROSTER)).imported
        application.act("steppe", "create_territory", {"name": "Onon", "holder": "Batu"})
        for on in SUBJECTS:
            field = {"name": f"Plan of {on}", "on": on, "seen_by": "its_player", "set_by_players": True}
            application.act("steppe", "define_field", field)
        self.write("old")

    def write(self, value):
        for on, subject in SUBJECTS.items():
            self.application.act("steppe", "set_field", {"field": f"Plan of {on}", on: subject, "value": value})

    def play(self, *orders):
        for order in orders:
            self.application.act("steppe", *order)

    def seen(self, name, value):
        found = self.application.listed("steppe", "field_values", {}, self.actors[name])
        return {each.on for each in found if each.value == value}


@pytest.mark.parametrize(
    ("orders", "boris", "anna"),
    [
        ([HAND_OVER], set(SUBJECTS), set()),
        ([("release_player", {"player": "Anna", "successor": "Boris", **WHY})], set(SUBJECTS), set()),
        ([("assign_character", {"character": "Batu", "player": "Boris"})], {"character", "territory"}, {"dynasty"}),
        ([DEATH], set(), set(SUBJECTS)),
        ([("assign_character", {"character": "Jochi", "player": "Boris"}), DEATH], {"dynasty", "territory"}, set()),
        ([DEATH, HAND_OVER], {"dynasty", "territory"}, set()),
    ],
    ids=["hand-over", "release", "assignment", "own heir", "another's heir", "hand-over after a death"],
)
def test_the_present_player_sees_the_value_and_nobody_else_sees_a_later_one(application, orders, boris, anna):
    table = Table(application)
    table.play(*orders)
    assert (table.seen("Boris", "old"), table.seen("Anna", "old")) == (boris, anna)
    table.write("new")
    assert (table.seen("Boris", "new"), table.seen("Anna", "new")) == (boris, anna)
    assert audit_campaign(application, "steppe").ok


def test_a_later_value_is_safe_even_while_no_worker_runs(application):
    table = Table(application)
    table.application = application.waking(lambda *_: None)
    table.play(HAND_OVER)
    table.write("new")
    assert (table.seen("Boris", "new"), table.seen("Anna", "new")) == (set(SUBJECTS), set())


def test_a_former_player_cannot_fill_in_the_fields_of_the_dead(application):
    table = Table(application)
    table.play(DEATH, HAND_OVER)
    with pytest.raises(Forbidden):
        application.act(
            "steppe", "set_field", {"field": "Plan of character", "character": "Batu"}, table.actors["Anna"]
        )
