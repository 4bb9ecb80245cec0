import re
from datetime import UTC, datetime

from application.notices import notices_of
from application.schedule.clock import Schedule, set_clock
from tests.support.houses import ALCHI, API, BORTE, JAMUKHA, KHAN, SURE_BIRTH, TEMUJIN
from tests.support.village import CAMPAIGN


def count(houses, who):
    found = re.search(r'Notices <span class="count">(\d+)', houses.page(who, ""))
    return int(found[1]) if found else 0


def read_all(houses):
    for who in ("Ana", "Ben"):
        houses.page(who, "/notices")


def test_a_proposal_awaits_only_the_one_asked_and_a_refusal_is_told_only_to_the_suitor(houses):
    read_all(houses)
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    assert houses.texts("Ben", "awaiting") == [
        "Temujin asks to marry Börte. The children would be of House Kiyat, and not of House Onggirat."
    ]
    assert [count(houses, who) for who in ("Ana", "Ben", "Mod")] == [0, 1, 0]
    houses.act("Ben", "decline_marriage", suitor=TEMUJIN, to=BORTE)
    assert [count(houses, who) for who in ("Ana", "Ben")] == [1, 0]
    assert "Börte declined to marry Temujin." in houses.page("Ana", "/notices")
    assert count(houses, "Ana") == 0


def test_a_withdrawn_proposal_is_told_to_the_one_who_was_asked(houses):
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    houses.act("Ana", "decline_marriage", suitor=TEMUJIN, to=BORTE)
    assert houses.texts("Ben", "news")[-1] == "Temujin no longer asks to marry Börte."
    assert not any("marry" in text for text in houses.texts("Ana", "news"))


def test_a_duel_awaits_each_fighter_in_turn(houses):
    def awaited():
        return [who for who in ("Ana", "Ben") if houses.texts(who, "awaiting")]

    houses.act("Ana", "challenge", challenger=TEMUJIN, opponent=ALCHI)
    assert (awaited(), count(houses, "Mod")) == ([], 1)
    houses.act("Mod", "approve_duel", duel=1, reason="A fair match")
    assert awaited() == ["Ben"]
    houses.act("Ben", "accept_duel", duel=1)
    assert awaited() == ["Ana", "Ben"]
    houses.act("Ana", "fight_round", duel=1, fighter=TEMUJIN)
    assert awaited() == ["Ben"]
    houses.act("Ben", "yield_duel", duel=1)
    assert (awaited(), houses.texts("Ana", "news")[-1]) == ([], "Alchi yielded to Temujin.")


def test_a_death_is_news_to_its_house_alone_and_says_when_it_is_struck(houses):
    read_all(houses)
    houses.act("Mod", "advance", from_year=1200)
    assert "Yesugei died of old age, aged 91." in houses.texts("Ana", "news")
    assert count(houses, "Ana") and not count(houses, "Ben")
    houses.act("Mod", "take_back_year", year=1201, reason="Too soon")
    assert "Yesugei died of old age, aged 91. (Since struck: Too soon)" in houses.texts("Ana", "news")
    assert (count(houses, "Ben"), houses.texts("Ben", "news")[-1]) == (1, "The year 1201 was taken back: “Too soon”")


def test_a_ruling_comes_with_its_reason_and_a_disputer_hears_how_it_ended(houses):
    houses.act("Mod", "exempt", character=KHAN, reason="He is needed")
    assert any("“He is needed”" in text for text in houses.texts("Ana", "news"))
    houses.act("Ana", "roll", expression="d20")
    houses.act("Ben", "dispute_roll", roll=1, reason="Too lucky")
    assert houses.texts("Mod", "inbox") == ["Roll 1 is disputed: “Too lucky”"]
    houses.act("Mod", "uphold_roll", dispute=1, reason="It was fair")
    ruling, outcome = houses.texts("Ben", "news")[-2:]
    assert "“It was fair”" in ruling and "roll 1" in outcome


def test_a_newborn_can_be_named_from_its_notice_once(houses):
    houses.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Arranged")
    houses.act("Mod", "change_game", parts={"tables": SURE_BIRTH})
    houses.act("Ben", "request_birth", mother=BORTE)
    houses.act("Mod", "advance", from_year=1200)

    def answers(who):
        return [answer for notice in houses.get(who, "notices")["news"] for answer in notice["answers"]]

    ((naming,), others) = answers("Ana"), answers("Ben")
    assert (naming["action"], others) == ("rename", [])
    houses.act("Ana", "rename", name="Jochi", **naming["input"])
    assert answers("Ana") == []


def test_a_plot_is_told_to_its_accomplice_and_its_judge_and_never_to_its_target(houses):
    houses.enrol("Cai")
    houses.act("Mod", "assign_character", character=JAMUKHA, player="Cai")
    before = houses.get("Ben", "notices") | {"position": 0}
    plot = {"assassin": TEMUJIN, "target": ALCHI, "location": "outdoors", "reason": "A feud", "accomplices": [JAMUKHA]}
    houses.act("Ana", "file_plot", **plot)
    (asked,) = houses.get("Cai", "notices")["awaiting"]
    assert asked["secret"] and asked["text"] == "Jamukha is asked to join a plot: Temujin against Alchi."
    assert "A plot of Temujin against Alchi" in houses.texts("Mod", "inbox")[0]
    assert houses.get("Ben", "notices") | {"position": 0} == before


def test_a_scheduled_turn_is_a_deadline_in_its_last_day(houses, application):
    application.ledger.clock = lambda: datetime(2030, 1, 4, 12, tzinfo=UTC)
    set_clock(application, CAMPAIGN, Schedule(when="Sundays at 20:00", zone="Europe/London"))
    assert houses.texts("Ana", "awaiting") == []
    application.ledger.clock = lambda: datetime(2030, 1, 5, 21, tzinfo=UTC)
    assert "The year 1200 ends on Sunday 6 January 2030 at 20:00 GMT." in houses.texts("Ana", "awaiting")[0]


def test_the_api_and_the_command_give_the_same_list_and_only_marking_clears_it(houses, regnal):
    notices = houses.get("Ana", "notices")
    assert regnal.json("notices", CAMPAIGN, "ana") == notices
    assert "House Kiyat is now played by Ana." in regnal("notices", CAMPAIGN, "Ana")
    houses.ask("Ana", "PUT", f"{API}/notices/read", json={"position": 10**9})
    assert (regnal("notices", CAMPAIGN, "Ana"), houses.get("Ana", "notices")["read_to"]) == (
        "None.\n",
        notices["position"],
    )


def test_a_correction_tells_a_house_what_no_longer_holds_and_a_player_which_action_of_theirs_fell(houses):
    houses.act("Mod", "grant_money", character=KHAN, amount=50, reason="Plunder")
    houses.act("Mod", "advance", from_year=1200)
    houses.act("Ana", "transfer", payer=TEMUJIN, payee=ALCHI, amount=50)
    (death,) = houses.get(None, f"rolls?character={KHAN}")["items"]
    houses.act("Ben", "dispute_roll", roll=death["id"], reason="He had a healer")
    read_all(houses)
    healer = {"name": "Healer", "value": 100, "reason": "He had one"}
    houses.act("Mod", "correct_roll", dispute=1, modifier=healer, reason="It was missed")
    ana, ben = (houses.application.accounts.actor(CAMPAIGN, houses.ids[name]) for name in ("Ana", "Ben"))
    unread = {}
    for viewer in (ana, ben):
        with houses.application.read(CAMPAIGN, viewer) as reader:
            unread[viewer] = "\n".join(notice.text for notice in notices_of(houses.application, reader, True).unread)
    assert "No longer so, by a ruling: Yesugei died of old age, aged 91." in unread[ana]
    assert "(send money) by Ana no longer stands" in unread[ana]
    assert (
        re.search("No longer so, by a ruling: Temujin sent 50 to Alchi", unread[ben]) and "Yesugei" not in unread[ben]
    )


def test_a_module_that_is_off_leaves_no_notice(houses):
    houses.act("Mod", "challenge", challenger=TEMUJIN, opponent=ALCHI)
    assert houses.texts("Ben", "awaiting")
    houses.act("Mod", "set_rules", rules={"duels": False})
    assert houses.texts("Ben", "awaiting") == []
