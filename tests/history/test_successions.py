"""Successions that explain themselves, and claims to titles."""

import pytest

from tests.support.court import CROWN, IDS, VANE


def ahead(accession):
    return [(each.name, each.reason) for each in accession.passed_over]


def claims(court, **query):
    return {(claim.name, claim.kind): claim.why for claim in court.listed("claims", **query)}


@pytest.mark.parametrize(
    ("law", "heir", "passed_over"),
    [
        (
            "male_preference",
            "Hugh",
            [("Edgar", "dead"), ("Osric", "vowed"), ("Wat", "illegitimate"), ("Maud", "daughter")],
        ),
        ("male_only", "Hugh", [("Edgar", "dead"), ("Osric", "vowed"), ("Wat", "illegitimate"), ("Maud", "woman")]),
        ("absolute", "Maud", [("Wat", "illegitimate")]),
        ("ultimogeniture", "Alys", []),
        ("seniority", "Maud", [("Wat", "illegitimate")]),
    ],
)
def test_a_succession_gives_the_law_and_each_who_stood_ahead(court, law, heir, passed_over):
    if law != "male_preference":
        court.act("set_succession_law", dynasty=VANE, law=law)
    court.crown(passes="law", law=law)
    court.rule("kill_character", character="Aldric")
    for found in (court.listed("accessions", dynasty=VANE)[-1], court.listed("title_accessions", title=CROWN)[-1]):
        assert (found.name, found.law, found.after_name, ahead(found)) == (heir, law, "Aldric", passed_over)


def test_what_happens_afterwards_does_not_change_the_explanation(court):
    court.crown(passes="seat")
    court.act("disinherit", character="Hugh")
    court.rule("kill_character", character="Aldric")
    court.act("reinstate", character="Hugh")
    court.act("set_succession_law", dynasty=VANE, law="absolute")
    court.rule("kill_character", character="Osric")
    found = court.listed("title_accessions", title=CROWN)[-1]
    assert (found.name, found.kinship, found.law) == ("Robin", "grandson", "male_preference")
    assert {("Osric", "vowed"), ("Hugh", "disinherited")} < set(ahead(found))
    page = court.page(f"/title_holders/{found.id}")
    assert "Why Robin became King of the Isles" in page and "Aldric's sonHad been disinherited." in page
    reign = court.listed("reigns", owner=VANE)[-1]
    assert "Aldric died. Robin was the first in line who could inherit." in court.page(f"/reigns/{reign.id}")


def test_a_named_heir_sets_the_law_aside_and_a_correction_puts_it_back(court):
    named = court.act("designate_heir", character="Aldric", heir="Alys")
    court.rule("kill_character", character="Aldric")
    found = court.listed("accessions", dynasty=VANE)[-1]
    assert "Alys had been named as heir" in found.why
    assert {("Hugh", "heir_named"), ("Maud", "heir_named"), ("Piers", "other_house")} < set(ahead(found))
    court.rule("reverse_action", action=named)
    found = court.listed("accessions", dynasty=VANE)[-1]
    assert found.name == "Hugh" and "heir_named" not in dict(ahead(found)).values()


def test_those_who_were_passed_over_have_claims_and_so_do_their_heirs(court):
    court.crown(passes="law", law="male_only")
    court.rule("kill_character", character="Aldric")
    assert claims(court, title=CROWN) == {
        ("Robin", "in_line"): "First in line. Son of Hugh.",
        ("Osric", "passed_over"): "Son of Aldric. When it went to Hugh in 1200, Osric was under vows.",
        ("Wat", "passed_over"): "Son of Aldric. When it went to Hugh in 1200, Wat was born outside marriage.",
        ("Maud", "passed_over"): "Daughter of Aldric. When it went to Hugh in 1200, Maud was barred by a law that "
        "admits only men, and only through men.",
    }
    court.advance()
    court.rule("kill_character", character="Maud")
    assert claims(court, character="Piers")["Piers", "passed_over"].startswith("Grandson of Aldric.")
    assert claims(court, character="Piers", year=1200) == {}
    assert "ClaimsKing of the IslesGrandson of Aldric" in court.page(f"/characters/{IDS['Piers']}").replace(
        "Claims K", "ClaimsK"
    )


def test_the_deposed_and_their_heirs_have_claims_until_they_win_it_back(court):
    court.crown(passes="law", law="male_preference")
    court.rule("confer_title", title=CROWN, holder="Bram")
    found = claims(court, title=CROWN)
    assert found["Aldric", "deposed"] == "Held it, and was deposed in 1200."
    assert [name for name, kind in found if kind == "heir_of_deposed"] == ["Hugh", "Robin", "Maud", "Piers", "Alys"]
    assert ("Piers", "in_line") in found
    for name in IDS:
        assert claims(court, character=name) == {key: why for key, why in found.items() if key[0] == name}
    page = court.page(f"/titles/{CROWN}")
    assert "The deposed and their heirs" in page and "Son of Aldric, who was deposed in 1200." in page
    assert ("Hugh", "appointment") in ahead(court.listed("title_accessions", title=CROWN)[-1])
    court.rule("confer_title", title=CROWN, holder="Aldric")
    assert [key for key in claims(court, title=CROWN) if "deposed" in key[1]] == [
        ("Bram", "deposed"),
        ("Piers", "heir_of_deposed"),
    ]


@pytest.mark.parametrize("terms", [{"passes": "law", "law": "male_preference"}, {"passes": "seat"}])
def test_a_childless_holder_who_was_deposed_leaves_a_claim_to_their_next_of_kin(court, terms):
    court.rule("appoint_head", dynasty=VANE, head="Alys")
    court.act("create_title", name="King of the Isles", rank="king", holder="Alys", **terms)
    court.rule("confer_title", title=CROWN, holder="Bram")
    court.rule("kill_character", character="Alys")
    expected = {("Hugh", "heir_of_deposed"): "Brother of Alys, who was deposed in 1200."}
    assert {key: why for key, why in claims(court, title=CROWN).items() if "deposed" in key[1]} == expected
    assert claims(court, character="Hugh") == expected
