"""A player sees what a table would cost them, and not its formula, wherever that can be worked out."""

from integrations.tables.subject import tables_of
from tests.support.houses import KIYAT, ONGGIRAT, Houses
from tests.support.own_actions import plain
from tests.support.village import CAMPAIGN

TABLES = [
    plain("Feast", rolls_for="house", cost={"money": "year - 1000"}),
    plain("Insult", rolls_for="house", target="house", cost={"money": "year - 1100"}),
    plain("Bribe", rolls_for="house", target="house", cost={"money": "target.money + 1"}),
    plain("Alms", rolls_for="house", up_to="10", cost={"money": "2 * amount"}),
]


def test_a_cost_is_worked_out_unless_it_depends_on_what_is_still_to_be_chosen(application, client):
    houses = Houses(application, client)
    houses.act("Mod", "change_game", parts={"words": {"currency": "marks"}, "named_tables": TABLES})
    own = houses.page("Ana", f"/dynasties/{KIYAT}")
    assert "It costs 200 marks." in own and "year - 1000" not in own
    assert "It costs (target.money + 1) money." in own and "It costs (2 * amount) money." in own
    assert "It costs 100 marks. It targets" in houses.page("Ana", f"/dynasties/{ONGGIRAT}")
    assert "It now costs House Kiyat 200 marks." in houses.page("Ana", "/tables")
    assert "It now costs House Onggirat 200 marks." in houses.page("Ben", "/tables")
    assert "It now costs" not in houses.page(None, "/tables")
    with application.read(CAMPAIGN, application.accounts.actor(CAMPAIGN, houses.ids["Ana"])) as reader:
        assert tables_of(reader)["Feast"][1][0] == "It now costs House Kiyat 200 marks."
