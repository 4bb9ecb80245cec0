"""A contest, and a table that aims at another player, without leaving Discord."""

from tests.support.discord_users import text_of
from tests.support.own_actions import plain

WRESTLE = {"name": "Wrestle", "roll": "d2", "players": 1, "rows": [{"outcome": "A throw", "ends": True}]}


def test_a_contest_is_weighed_up_offered_and_accepted(chat):
    chat.act("Mod", "change_game", parts={"contests": [WRESTLE]})
    assert [choice["name"] for choice in chat.ana.suggestions("contest", "contest", "wr")] == ["Wrestle"]
    pair = {"contest": "Wrestle", "challenger": "Temujin", "opponent": "Alchi"}
    assert "Temujin 25% and Alchi 25%, with 50% for a draw" in text_of(chat.ana("contest-odds", **pair))
    fought = text_of(chat.ben.press(chat.ana("contest", **pair), "Accept"))
    assert " beat " in fought or " drew " in fought


def test_a_table_is_read_aimed_and_accepted(chat):
    tax = plain("Beg", {"take": {"money": "amount"}}, target="character", up_to=9, needs={"a beggar": "money == 0"})
    chat.act("Mod", "change_game", parts={"named_tables": [tax]})
    chat.act("Mod", "grant_money", character="Alchi", amount=20, reason="Savings")
    assert "Needs a beggar" in text_of(chat.ana("table", name="Beg"))
    asked = chat.ana("table", name="Beg", character="Temujin", target_character="Alchi", amount=7)
    assert "Temujin took 7 from Alchi" in text_of(chat.ben.press(asked, "Accept"))
