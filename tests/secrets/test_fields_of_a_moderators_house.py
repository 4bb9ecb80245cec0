"""A moderator cannot read or change the secret fields of their own house, beyond what its player would see."""

import pytest

from application.audits import audit_campaign
from domain.custom_fields.values import SecretValue, misdirected
from formats.drafts import Upload
from formats.exporting import export_file
from formats.importing import import_file
from formats.updating import update_from_file
from tests.support.game import Game, refused
from tests.support.sealed_war import EDDA, MEMBERS, WEST, WHY, WULF, SealedSite, lay_out
from tests.support.spying import CONCERNED, JUDGE
from tests.support.village import CAMPAIGN

OWN = {"character": WULF, "dynasty": 1, "territory": WEST}


@pytest.fixture
def war(application):
    war = SealedSite(application, roles=MEMBERS | {"Ann": "moderator"})
    for on, id in OWN.items():
        war.act("Judge", "define_field", name=f"Doom of {on}", on=on, seen_by="moderators")
        war.act("Judge", "set_field", field=f"Doom of {on}", value="Plague", **{on: id})
    return war


def seen(war, who):
    return [each.value for each in war.listed(who, "field_values")]


def test_they_read_and_set_only_other_houses_values_and_that_follows_a_hand_over(war):
    war.act("Ann", "set_field", field="Doom of character", character=EDDA, value="Gout")
    assert (seen(war, "Ann"), len(seen(war, "Judge"))) == (["Gout"], 4)
    for on, id in OWN.items():
        with refused("involved"):
            war.act("Ann", "set_field", field=f"Doom of {on}", value="None", **{on: id})
    war.act("Judge", "hand_over_house", dynasty=1, player=5, **WHY)
    war.act("Judge", "hand_over_house", dynasty=2, player=1, **WHY)
    assert seen(war, "Ann") == ["Plague"] * 3 and audit_campaign(war.application, CAMPAIGN).ok


def test_setting_many_at_once_shows_them_to_no_concerned_moderator(war):
    war.act("Judge", "hand_over_house", dynasty=2, player=4, **WHY)
    entries = [{"field": "Doom of dynasty", "dynasty": id, "value": f"Fate {id}"} for id in (1, 2)]
    war.application.act(CAMPAIGN, "set_fields", {"entries": entries})
    for who, other in (("Ann", "Fate 2"), ("Judge", "Fate 1")):
        assert [value for value in seen(war, who) if value.startswith("Fate")] == [other]
        assert "Fate" not in str(war.listed(who, "actions"))


def test_no_file_reads_them_back(war):
    application, ann = war.application, war.actor("Ann")
    almanac = export_file(application, CAMPAIGN, "csv", ann, None, "https://example.org")[1]
    assert b"Plague" not in almanac
    heading, wulf = almanac.decode("utf-8-sig").splitlines()[:2]
    cells = wulf.split(",")
    cells[heading.split(",").index("Doom of character")] = "Guess"
    report = update_from_file(application, CAMPAIGN, Upload(f"{heading}\n{','.join(cells)}\n".encode()), ann, True)
    assert "Another moderator" in str(report.problems) and "Plague" not in str(report)
    files = (f"id,name,sex,born,Doom of character\nWulf,Wulf,M,1175,{guess}\n" for guess in ("Plague", "Gout"))
    right, wrong = (import_file(application, CAMPAIGN, Upload(file.encode()), ann, True) for file in files)
    assert right.warnings == wrong.warnings and "Another moderator" in str(right.warnings)


def test_a_value_from_an_earlier_release_is_sealed_again():
    game = Game(game="crowns")
    lay_out(game.act)
    game.act("define_field", name="Doom", seen_by="moderators")
    game.act("set_field", engine=2, field=game.state.last_ids["own_field"], character=WULF, value="Plague")
    assert misdirected(game.state)
    game.act("reseal_fields")
    (value,) = game.state[SecretValue]
    assert [value.audience.admits(who) for who in (CONCERNED, JUDGE)] == [False, True] and not misdirected(game.state)


def test_a_moderator_who_is_concerned_now_reads_no_value_where_it_was_set_before(war):
    entry = {"field": "Doom of dynasty", "dynasty": 2, "value": "Gout"}
    earlier = [war.act("Judge", "set_field", **entry), war.act("Judge", "set_fields", entries=[entry])]
    assert "Gout" in str(war.listed("Ann", "actions"))
    war.act("Judge", "hand_over_house", dynasty=2, player=1, **WHY)
    assert "Gout" not in str(war.listed("Ann", "actions")) and "Gout" in str(war.listed("Judge", "actions"))
    for action in earlier:
        with refused("involved"):
            war.act("Ann", "reverse_action", action=action, **WHY)


def test_nor_do_they_read_it_in_an_earlier_year(war):
    war.act("Judge", "set_field", field="Doom of dynasty", dynasty=2, value="Gout")
    war.act("Judge", "advance", from_year=1200)
    assert "Gout" in str(war.listed("Ann", "field_values", year=1200))
    war.act("Judge", "hand_over_house", dynasty=2, player=1, **WHY)
    assert ["Gout" in str(war.listed(who, "field_values", year=1200)) for who in ("Ann", "Judge")] == [False, True]
