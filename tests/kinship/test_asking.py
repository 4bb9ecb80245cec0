"""Asking how two characters are related: by API, command and page, in the past, and with secrets."""

import pytest

from tests.support.court import API, HOLT, IDS, VANE
from tests.support.village import CAMPAIGN


def asked(court, who, one, other, **more):
    query = {"character": one, "other": other} | more
    return court.client.get(f"{API}/relationship", params=query, headers=court.headers[who]).json()["items"]


def names(items):
    return [(item["name"], item["secret"]) for item in items]


def test_the_list_gives_the_name_the_ancestors_and_the_generations(court, regnal):
    (found,) = asked(court, None, "Piers", "Hugh")
    assert (found["name"], found["up"], found["down"]) == ("uncle", 2, 1)
    assert found["ancestors"] == [IDS["Aldric"], IDS["Isolde"]]
    printed = regnal("list", CAMPAIGN, "relationship", "--character", "Piers", "--where", "other=Robin")
    assert "first cousin" in printed and "Both descend from Aldric and Isolde." in printed


def test_it_is_answered_as_of_any_year(court):
    court.advance()
    court.rule("marry", character="Bram", spouse="Alys")
    (now,) = asked(court, None, "Hugh", "Bram")
    assert (now["name"], now["ancestors"], now["up"]) == ("brother-in-law", [], None)
    assert asked(court, None, "Hugh", "Bram", year=1200) == []
    assert "Hugh and Bram are not known to be related" in court.page(
        "/relationship", character="Hugh", other="Bram", year=1200
    )
    assert "By the marriage of Alys and Bram" in court.page("/relationship", character="Hugh", other="Bram")


def test_a_sealed_true_father_shows_only_to_those_who_may_know(court):
    sealed = court.client.post(
        f"{API}/actions/name_true_father", json={"child": "Robin", "father": "Wat"}, headers=court.headers["Ana"]
    ).json()["action"]
    for who in ("Mod", "Ana", None, "Ben"):
        knows = who in ("Mod", "Ana")
        expected = [("true father", True), ("legal half-uncle", True)] if knows else [("half-uncle", False)]
        assert names(asked(court, who, "Robin", "Wat")) == expected
        assert ("true father" in court.page("/relationship", who, character="Robin", other="Wat")) == knows
    court.rule("unseal_father", paternity=sealed)
    assert names(asked(court, None, "Robin", "Wat"))[0] == ("true father", False)


def test_a_characters_page_says_what_they_are_to_the_viewers_main(court):
    assert "To your Piers: aunt." in court.page(f"/characters/{IDS['Alys']}", "Ben")
    assert "To your" not in court.page(f"/characters/{IDS['Alys']}")


def test_a_proposal_says_it_before_it_is_accepted(court):
    said = "Piers is Alys's nephew."
    assert said in court.page("/do/propose_marriage", "Ben", suitor=IDS["Piers"], to=IDS["Alys"])
    proposal = {"suitor": "Piers", "to": "Alys"}
    court.client.post(f"{API}/actions/propose_marriage", json=proposal, headers=court.headers["Ben"]).raise_for_status()
    assert said in court.page("/notices", "Ana")


@pytest.mark.parametrize("action", ["propose_marriage", "offer_betrothal"])
@pytest.mark.parametrize("knows", [True, False])
def test_the_notice_of_a_match_adds_a_secret_kinship_only_for_one_who_knows_it(court, action, knows):
    """Ana must answer. She knows who fathered Alys only if she plays the mother."""
    court.rule("move_to_dynasty", character="Isolde", dynasty=VANE if knows else HOLT)
    court.act("name_true_father", child="Alys", father="Bram")
    match = {"suitor": "Piers", "to": "Alys"}
    court.client.post(f"{API}/actions/{action}", json=match, headers=court.headers["Ben"]).raise_for_status()
    notices = court.page("/notices", "Ana")
    assert "Piers is Alys's nephew." in notices
    assert ("Because of a sealed true father, Piers is Alys's half-brother by blood" in notices) == knows
    assert ("true father" in notices) == knows
    assert "true father" not in court.client.get(f"{API}/offers", headers=court.headers["Ana"]).text


def test_an_adoption_is_named_in_the_sentence_that_says_through_whom(court):
    court.act("import_roster", people=[{"ref": "Tam", "name": "Tam", "sex": "M", "born": 1196}])
    court.act("adopt", parent="Hugh", child="Tam")
    assert asked(court, None, "Tam", "Hugh")[0]["through"] == "Tam was adopted by Hugh."
    through = "Both descend from Aldric and Isolde. Tam was adopted by Hugh."
    assert asked(court, None, "Piers", "Tam")[0]["through"] == through


def test_a_name_that_nobody_has_comes_back_beside_its_field(court):
    page = court.page("/relationship", status=422, character="Hugh", other="Nobody")
    assert "Find out" in page and "Nobody" in page
