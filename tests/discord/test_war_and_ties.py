"""The commands of war, tourneys, betrothals and family plans, each run as a player would."""

from tests.support.battlefield import MARTIAL
from tests.support.discord_users import labels, text_of
from tests.support.houses import ALCHI, BORTE, JAMUKHA, KHAN, KIYAT, TEMUJIN
from tests.support.village import CAMPAIGN


def picked(user, command, option, typed):
    (choice,) = user.suggestions(command, option, typed)
    return choice["value"]


def test_a_war_is_declared_fought_and_ended(chat):
    chat.act("Mod", "set_rules", rules=MARTIAL | {"lifecycle": False})
    for name, holder in (("Onon", KHAN), ("Buir", ALCHI), ("Tula", JAMUKHA)):
        chat.act("Mod", "create_territory", name=name, holder=holder, yearly_yield=1_000)
    chat.act("Mod", "lay_out_map")
    chat.act("Mod", "grant_money", character=KHAN, amount=5_000, reason="The war chest")
    chat.act("Mod", "swear_fealty", dynasty="Jadaran", liege=KIYAT)
    ana, ben = chat.ana, chat.ben

    assert "Yesugei declared war on Alchi" in text_of(ana("declare-war", character="Yesugei", on="Alchi", name="Feud"))
    called = ana("call-vassals", war=picked(ana, "call-vassals", "war", "fe"), liege="Yesugei")
    assert "Yesugei called Jamukha" in text_of(called) and "waits on a moderator" in text_of(called)
    assert "500 strong" in text_of(ana("raise-army", territory="Onon", commander="Temujin"))
    assert "300 strong" in text_of(ben("raise-army", territory="Buir", size=300, commander="Börte"))
    assert "sent 100 warriors home" in text_of(ana("send-army-home", army="Host of Onon", size=100))
    assert "is not your character" in text_of(ben("march", army="Host of Onon", to="Tula"))
    assert "set out from Onon for Buir" in text_of(ana("march", army=picked(ana, "march", "army", "onon"), to="Buir"))
    chat.act("Mod", "advance", from_year=1200)

    battle = picked(ana, "battle", "battle", "")
    assert "Say which side is yours" in text_of(ana("battle", battle=battle))
    ready = ana("battle", battle=battle, side="attackers")
    assert "Temujin is ready" in text_of(ready) and "% to win" in text_of(ready)
    assert "not yours to answer" in text_of(ana.press(ready, "Give battle"))
    fought = ben.press(ben.press(ready, "Give battle"), "Give battle")
    assert not fought["private"] and "Round 1: " in text_of(fought) and "won the Battle of Buir" in text_of(fought)

    offer = ana("peace", war="Feud", character="Yesugei")
    assert "ended in peace" in text_of(ben.press(ben.press(offer, "Make peace"), "Make peace"))


def test_a_tourney_is_announced_entered_and_run(chat):
    chat.act("Mod", "set_rules", rules=MARTIAL)
    chat.act("Mod", "grant_money", character=TEMUJIN, amount=50, reason="Plunder")
    ana, ben = chat.ana, chat.ben
    assert "The contests are: melee" in text_of(ana("announce-tourney", name="Naadam", host="Temujin", contest="chess"))
    assert "for a prize of 50" in text_of(ana("announce-tourney", name="Naadam", host="Temujin", prize=50))
    ana("enter-tourney", tourney="Naadam", characters="Temujin")
    entered = ben("enter-tourney", tourney="Naadam", characters="Alchi", characters_2="Börte")
    assert "Börte entered Naadam" in text_of(entered) and "not your character" in text_of(
        ben("run-tourney", tourney="Naadam")
    )
    first = ana("run-tourney", tourney="Naadam", through="one_round")
    assert "in a semi-final" in text_of(first) and "no longer waits" in text_of(ana.press(entered, "Run it all"))
    assert "won Naadam, and 50" in text_of(ana.press(first, "Run it all"))


def test_a_couple_are_betrothed_and_plan_their_family(chat):
    offer = chat.ana("betroth", suitor="Temujin", to="Börte", terms="A sable coat")
    assert "A sable coat" in text_of(offer) and labels(offer) == ["Accept", "Decline"]
    chat.ben.press(offer, "Accept")
    assert chat.application.listed(CAMPAIGN, "characters", {"id": TEMUJIN})[0].betrothed == BORTE
    chat.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Arranged")
    asked = chat.ana("plan-family", wife="Börte", spacing=3, children=2, until_heir=True)
    assert not chat.application.listed(CAMPAIGN, "family_plans", {})
    chat.ben.press(chat.ben.press(asked, "Accept"), "Accept")
    (plan,) = chat.application.listed(CAMPAIGN, "family_plans", {})
    assert (plan.terms.spacing, plan.terms.children, plan.terms.until_heir) == (3, 2, True)
