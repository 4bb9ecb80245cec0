from tests.support.discord_users import text_of
from tests.support.houses import BORTE, KHAN, TEMUJIN


def test_questions_about_kin_claims_and_the_past_are_answered(chat):
    chat.act("Mod", "create_title", name="Khan", rank="king", holder=KHAN, passes="seat")
    chat.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Arranged")
    in_line = chat.ben("claims", title="Khan")
    chat.act("Mod", "kill_character", character=KHAN, reason="Poisoned")
    answers = [
        (in_line, "Temujin: First in line. Son of Yesugei."),
        (chat.stranger("related", character="Börte", other="Yesugei"), "Yesugei is Börte's father-in-law."),
        (chat.ben("why-head", house="Kiyat"), "Yesugei died. Temujin was the first in line"),
        (chat.ben("why-title", title="Khan"), "The title goes with the seat of House Kiyat."),
        (chat.ana("changes"), "Living members: from 0 to 1.", "1200: Yesugei died"),
    ]
    for message, *expected in answers:
        assert [each for each in expected if each not in text_of(message)] == []


def test_a_channel_never_hears_of_a_sealed_father(chat):
    chat.act("Mod", "name_true_father", child=BORTE, father=KHAN)
    asked = {"character": "Börte", "other": "Temujin"}
    assert "not known to be related" in text_of(chat.mod("related", **asked))
    assert "brother by blood" in text_of(chat.mod("related", **asked, privately=True))
