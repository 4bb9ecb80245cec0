"""Faults that users of similar tools have reported, where no subject's own tests meet them end to end."""

from tests.support.browser import cookie_for
from tests.support.servers import shared
from tests.support.village import CAMPAIGN, FIRSTBORN, HEIR, KHAN, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"


def test_a_player_who_suspects_the_dice_sees_their_own_beside_the_expected_spread(client, application):
    found_village(application, years=1)
    tokens = {name: enrol(application, name, "player")[1] for name in ("Anna", "Boris")}
    rolled = {
        name: client.post(f"{API}/actions/roll", json={"expression": "200d20"}, headers=token).json()["rolls"][0]
        for name, token in tokens.items()
    }
    (spread,) = client.get(f"{API}/luck", params={"player": "Anna"}).json()["items"]
    ones = sum(die["value"] == 1 for die in rolled["Anna"]["dice"])
    assert (spread["throws"], spread["bars"][0]["count"], spread["bars"][0]["expected"]) == (200, ones, 10)
    assert spread["verdict"] in ("ordinary", "unusual")


def test_a_link_to_a_roll_still_shows_it_years_later(client, application):
    found_village(application, years=1)
    (roll,) = client.get(f"{API}/rolls", params={"character": KHAN, "year": 1201, "purpose": "old_age"}).json()["items"]
    for year in range(1201, 1205):
        application.act(CAMPAIGN, "advance", {"from_year": year})
    application.projector.rebuild(CAMPAIGN)
    assert client.get(f"{API}/rolls/{roll['id']}").json() == roll
    assert roll["dice"][0]["label"] in client.get(f"/c/{CAMPAIGN}/rolls/{roll['id']}").text


def test_a_visitors_export_hides_the_true_father_as_the_page_does(client, application):
    found_village(application, years=1)
    paths = [f"{API}/exports/{format}" for format in ("gedcom", "gedcom7", "csv")] + [f"{API}/paternities"]
    before = [client.get(path).raise_for_status().text for path in paths]
    application.act(CAMPAIGN, "name_true_father", {"child": FIRSTBORN, "father": KHAN})
    assert [client.get(path).text for path in paths] == before
    page, moderator = (
        f"/c/{CAMPAIGN}/characters/{FIRSTBORN}",
        cookie_for(application, CAMPAIGN, enrol(application, "M", "moderator")[0]),
    )
    assert ["true father of" in client.get(page, headers=who).text for who in ({}, moderator)] == [False, True]
    assert client.get(f"{API}/characters/{FIRSTBORN}").json()["father"] == HEIR


def test_in_a_real_tree_of_cousin_marriages_each_ancestor_comes_once_and_repeats_are_marked(regnal):
    regnal("new", "royal", "--year", 1992)
    regnal("import", "royal", shared("data/royal92.ged"))
    (id,) = (person["id"] for person in regnal.json("list", "royal", "characters") if person["ref"] == "I609")
    ancestors = regnal.json("list", "royal", "ancestors", "--character", id)
    assert len(ancestors) == len({person["id"] for person in ancestors}) == 490
    assert any(person["repeated"] for person in ancestors)
