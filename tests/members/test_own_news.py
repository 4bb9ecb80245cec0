"""A player is told what happens to their close family, liege, plots and orders, and is told no secret."""

import re

import pytest

from domain.core.actors import Actor
from projections.reading.own_news import count_news, news_of
from tests.support.houses import ALCHI, BORTE, JADARAN, JAMUKHA, KHAN, KIYAT, ONGGIRAT, TEMUJIN
from tests.support.sealed_war import EDDA, FINN, SealedSite
from tests.support.village import CAMPAIGN

WHY = {"reason": "So it was played"}
# Outdoors with a bow and no guards, escape is certain, and a modifier can make the kill certain or impossible.
PLOT = {"assassin": TEMUJIN, "target": ALCHI, "location": "outdoors", "weapon": "ranged", "reason": "A feud"}


def kill(houses, character):
    houses.act("Mod", "kill_character", character=character, how="of a fever", **WHY)


def told(houses, who, words):
    return [text for text in houses.texts(who, "news") if words in text]


def everything(houses, who):
    return houses.get(who, "notices") | {"position": 0}


def person(name, sex, born, **more):
    return {"ref": name, "name": name, "sex": sex, "born": born} | more


def test_deaths_in_other_houses_are_told_to_close_family_alone(houses):
    houses.enrol("Cai")
    other = {"dynasty": "Tatar"}
    people = [
        person("Own", "M", 1140, dynasty="Merkit", player="Cai", mother="Mother", spouses=["Wife"]),
        person("Mother", "F", 1120, **other),
        person("Wife", "F", 1141, **other),
        person("Sister", "F", 1142, mother="Mother", **other),
        person("Daughter", "F", 1160, father="Own", **other),
        person("Grandson", "M", 1180, mother="Daughter", **other),
        person("Niece", "F", 1162, mother="Sister", **other),
        person("Stranger", "M", 1170, **other),
    ]
    houses.act("Mod", "import_roster", people=people)
    for each in people[1:]:
        kill(houses, each["name"])
    dead = [text.split()[0] for text in told(houses, "Cai", "died of a fever")]
    assert dead == ["Mother", "Wife", "Sister", "Daughter", "Grandson"]
    assert not told(houses, "Ana", "died")


def test_a_spouse_of_another_house_is_followed_in_great_matters_until_a_divorce(houses):
    houses.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, **WHY)
    houses.act("Mod", "grant_money", character=BORTE, amount=5, reason="Pin money")
    houses.act("Ben", "rename", character=BORTE, name="Borte Ujin")
    assert told(houses, "Ana", "took the name Borte Ujin") and not told(houses, "Ana", "Pin money")
    houses.act("Ben", "divorce", character=BORTE, spouse=TEMUJIN)
    kill(houses, BORTE)
    assert told(houses, "Ana", "divorced") and not told(houses, "Ana", "died")


def test_a_widowers_life_story_has_his_wifes_death_in_its_place(houses):
    def story(query=""):
        return [line["type"] for line in houses.get(None, f"chronicle?character={TEMUJIN}{query}")["items"]]

    houses.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, **WHY)
    kill(houses, BORTE)
    houses.act("Ana", "add_history", character=TEMUJIN, text="He mourned.")
    assert story()[-3:] == ["married", "died", "history_added"]
    assert story("&descending=true&offset=1&limit=1") == ["died"] and story("&type=married") == ["married"]
    assert "died of a fever" in houses.page(None, f"/characters/{TEMUJIN}")
    houses.act("Mod", "spare_character", character=BORTE, **WHY)
    assert "died" not in story()


def test_a_secret_father_is_told_nothing_of_the_child(houses):
    houses.act("Mod", "import_roster", people=[person("Jochi", "M", 1198, dynasty="Jadaran")])
    houses.act("Mod", "name_true_father", child="Jochi", father=ALCHI)
    before = everything(houses, "Ben")
    kill(houses, "Jochi")
    assert everything(houses, "Ben") == before


def test_a_sworn_house_hears_of_each_liege_who_dies_and_of_nobody_else_in_that_house(houses):
    houses.act("Mod", "import_roster", people=[person("Cousin", "F", 1180, dynasty="Kiyat")])
    houses.act("Ben", "swear_fealty", dynasty=ONGGIRAT, liege=KIYAT)
    for character in ("Cousin", KHAN, TEMUJIN):
        kill(houses, character)
    assert [text.split()[0] for text in told(houses, "Ben", "died")] == ["Yesugei", "Temujin"]
    assert told(houses, "Ben", "Temujin became head of House Kiyat") and told(houses, "Ben", "Kiyat is extinct")


def test_a_house_that_is_sworn_to_a_title_hears_that_its_holder_died(houses):
    houses.act("Mod", "create_title", name="Khan", rank="King", holder=KHAN, passes="seat")
    houses.act("Ben", "swear_fealty", dynasty=ONGGIRAT, title="Khan")
    kill(houses, KHAN)
    assert told(houses, "Ben", "Yesugei died") and told(houses, "Ben", "Temujin became Khan after Yesugei")


@pytest.mark.parametrize("lands", [["Onon"], ["Onon", "Tula"]])
def test_a_vassal_hears_that_the_liege_who_granted_their_land_died_and_who_follows(houses, lands):
    houses.act("Mod", "declare_state", name="The Khanate")
    for name in lands:
        houses.act("Mod", "create_territory", name=name, holder=KHAN)
        houses.act("Mod", "grant_land", territory=name, vassal=ALCHI)
    kill(houses, KHAN)
    assert told(houses, "Ben", "Yesugei died") and told(houses, "Ben", "passed from Yesugei to Temujin")


@pytest.fixture
def plot(houses):
    """Ana's Temujin and Cai's Jamukha plot against Ben's Alchi. Dee has a plot of her own against him."""
    for name in ("Cai", "Dee"):
        houses.enrol(name)
    houses.act("Mod", "hand_over_house", dynasty=JADARAN, player="Cai", **WHY)
    houses.act("Mod", "import_roster", people=[person("Rival", "M", 1170, dynasty="Tatar", player="Dee")])
    id = houses.act("Ana", "file_plot", **PLOT, accomplices=[JAMUKHA])["action"]
    houses.act("Dee", "file_plot", **PLOT | {"assassin": "Rival"})
    houses.act("Cai", "answer_plot", plot=id, accomplice=JAMUKHA, joins=True)
    return id


def knows_nothing_of_it(houses, who):
    return not re.search("Temujin|Jamukha|approved|rejected", str(everything(houses, who)))


def test_plotters_hear_who_joined_and_of_a_rejection_and_the_target_and_a_rival_do_not(houses, plot):
    assert told(houses, "Ana", "Jamukha joined the plot against Alchi")
    before = [everything(houses, who) for who in ("Ben", "Dee")]
    houses.act("Mod", "reject_plot", plot=plot, reason="No motive")
    for who in ("Ana", "Cai"):
        last = houses.get(who, "notices")["news"][-1]
        assert last["text"] == "The plot against Alchi was rejected: “No motive”" and last["secret"]
        assert [answer["path"] for answer in last["answers"]] == [f"/plots/{plot}"]
    assert [everything(houses, who) for who in ("Ben", "Dee")] == before


@pytest.mark.parametrize(("modifier", "outcome"), [(20, "succeeded"), (-20, "failed")])
def test_plotters_hear_how_an_approved_plot_ended(houses, plot, modifier, outcome):
    houses.act("Cai", "answer_plot", plot=plot, accomplice=JAMUKHA, joins=False)
    luck = [{"name": "Luck", "value": modifier, **WHY}]
    houses.act("Mod", "approve_plot", plot=plot, reason="Fair", modifiers=luck)
    assert told(houses, "Ana", f"The plot against Alchi was approved, and {outcome}: “Fair”")
    assert bool(told(houses, "Ana", "Alchi died")) == (outcome == "succeeded")
    assert told(houses, "Ben", "An unknown hand") and not told(houses, "Ben", "plot")
    assert told(houses, "Dee", "lapsed") == ["The plot of Rival against Alchi has lapsed, because Alchi died."] * (
        outcome == "succeeded"
    )
    assert knows_nothing_of_it(houses, "Ben") and knows_nothing_of_it(houses, "Dee")


def test_plotters_hear_that_a_death_made_their_plot_lapse_and_whether_it_goes_on_after_all(houses, plot):
    houses.page("Cai", "/notices")
    kill(houses, ALCHI)
    lapsed = "The plot of Temujin against Alchi has lapsed, because Alchi died."
    assert lapsed in houses.page("Cai", "/my-house")
    houses.act("Mod", "spare_character", character=ALCHI, **WHY)
    assert told(houses, "Cai", "Alchi lives after all") and not told(houses, "Cai", "lapsed")
    kill(houses, ALCHI)
    houses.act("Mod", "advance", from_year=1200)
    houses.act("Mod", "spare_character", character=ALCHI, **WHY)
    assert [told(houses, who, "lapsed") for who in ("Ana", "Cai", "Ben", "Mod")] == [[lapsed], [lapsed], [], []]


def test_a_plot_that_lapses_with_a_hand_over_is_not_told_to_the_new_player(houses, plot):
    houses.enrol("Eve")
    houses.act("Mod", "hand_over_house", dynasty=KIYAT, player="Eve", **WHY)
    lapsed = "The plot of Temujin against Alchi has lapsed, because Temujin has changed player."
    assert [told(houses, who, "plot of") for who in ("Ana", "Cai", "Eve")] == [[lapsed], [lapsed], []]


def test_a_player_hears_of_an_action_that_was_reversed_or_that_fell_with_it(houses):
    gift = houses.act("Mod", "grant_money", character=TEMUJIN, amount=50, **WHY)["action"]
    houses.act("Ana", "transfer", payer=TEMUJIN, payee=JAMUKHA, amount=50)
    plan = houses.act("Ben", "designate_heir", character=ALCHI, heir=BORTE)["action"]
    for action in (gift, plan):
        houses.act("Mod", "reverse_action", action=action, **WHY)
    assert told(houses, "Ana", "(send money) by Ana no longer stands")
    assert told(houses, "Ben", "(name an heir) by Ben was reversed") and not told(houses, "Ben", "send money")


def test_only_its_author_hears_that_a_sealed_order_failed_and_no_longer_repeats(application):
    war = SealedSite(application)
    order = war.seal("Cy", "transfer", repeat=True, payer=FINN, payee=EDDA, amount=5)
    war.act("Judge", "kill_character", character=FINN, **WHY)
    war.next_month()
    war.next_month()
    assert any(f"Order {order} failed" in text for text in war.told("Cy"))
    assert f"The standing order that began with order {order} has ended." in war.told("Cy")
    assert not [text for who in ("Ann", "Bo", "Judge") for text in war.told(who) if "standing order" in text]


def waiting_on(page):
    """Each thing that waits, as its words and its buttons."""
    (listed,) = re.findall(r"<h2>Waiting for your answer</h2>\s*<ul.*?</ul>", page, re.DOTALL)
    buttons = r'<(?:button|a) class="(?:button )?plain"[^>]*>([^<]*)'
    items = re.findall(r"<li><span>(.*?)<span class=\"buttons\">(.*?)</li>", listed, re.DOTALL)
    return [(re.sub("<[^>]*>", "", words).strip(), re.findall(buttons, answers)) for words, answers in items]


def test_my_house_and_notices_show_the_same_things_waiting_each_with_its_buttons(houses):
    children = [person("Jochi", "M", 1192, dynasty="Kiyat"), person("Ila", "F", 1192, dynasty="Onggirat")]
    houses.act("Mod", "import_roster", people=children)
    houses.act("Mod", "offer_betrothal", suitor=TEMUJIN, to=BORTE)
    houses.act("Ana", "offer_betrothal", suitor="Jochi", to="Ila")
    houses.act("Ana", "offer_wardship", ward="Jochi", guardian=ALCHI)
    houses.act("Mod", "challenge", challenger=TEMUJIN, opponent=ALCHI)
    own, notices = (waiting_on(houses.page("Ben", path)) for path in ("/my-house", "/notices"))
    assert own == notices and [words for words, _ in own] == houses.texts("Ben", "awaiting")
    assert sorted(buttons[:2] for _, buttons in own) == [
        *[["Accept", "Decline"]] * 3,
        ["Hold the wedding", "Break off"],
    ]


def test_my_house_tells_a_moderator_that_the_inbox_is_not_empty(houses):
    houses.act("Ana", "challenge", challenger=TEMUJIN, opponent=ALCHI)
    assert [("1 thing in the moderators' inbox" in houses.page(who, "/my-house")) for who in ("Mod", "Ana")] == [
        True,
        False,
    ]


def test_the_count_of_news_is_the_length_of_the_news_after_any_position(houses):
    houses.act("Mod", "advance", from_year=1200)
    houses.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, **WHY)
    kill(houses, BORTE)
    death = houses.application.listed(CAMPAIGN, "chronicle", {"limit": 1_000})[-1].action
    houses.act("Mod", "reverse_action", action=death, **WHY)
    for who in ("Ana", "Ben"):
        with houses.application.read(CAMPAIGN, Actor("player", houses.ids[who])) as reader:
            assert any("No longer so" in notice.text for notice in news_of(reader))
            for after in range(reader.position + 1):
                assert count_news(reader, after) == len(news_of(reader, after))
