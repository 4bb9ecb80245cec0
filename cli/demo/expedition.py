"""Two heroes walk the Violet Flower in a campaign of their own, and are left in the middle of a fight."""

from cli.demo.staging import Stage
from domain.violet_flower.encounter.field import Encounter
from domain.violet_flower.engine_1 import WARES
from domain.violet_flower.fighters import Fighter, Hero
from projections.violet_flower.encounters import Tracker

PARAGONS = {
    "void": ("Ilu the Unasked", "Told a god the truth, and outlived the answer."),
    "snake": ("Zanil Reed-Counter", "Measured the flood, and was believed too late."),
    "spider": ("Mother Okka", "Was owed a favour in every village from the coast to the snow."),
    "boar": ("Tumak Stone-Back", "Held one bridge for a whole winter."),
    "raptor": ("Queen Ahuara", "Gave away a kingdom, and took it back by evening."),
    "macaw": ("The Boy Who Sang", "Sang the river aside, and drowned when he stopped for breath."),
}
HEROES = {"Player 1": "Itzel", "Player 2": "Amaru"}
SKILLS = {"athletics": 3, "nature": 3, "medicine": 2, "sailing": 1}
WANTED = ("spear", "padded_cloth", "shield", "waterskin", "hemp_rope", "torches", "trail_ration", "sleeping_bag")
MOST_STEPS = 60


def _make_hero(stage: Stage, player: int, name: str) -> int:
    stage.act("roll_hero", player, name=name)
    hero = stage.newest(Hero).id
    oration = [{"skill": "performance", "name": "Oration", "points": 3}]
    stage.act("choose_hero_skills", player, hero=hero, religion="Dreamers", points=SKILLS, specialisations=oration)
    jade, basket = stage.get(Fighter, hero).jade, {}
    for key in WANTED:
        if WARES[key].price <= jade:
            basket[key], jade = 1, jade - WARES[key].price
    stage.act("buy_gear", player, hero=hero, wares=basket)
    stage.act("set_out", player, hero=hero)
    return hero


def _fight(stage: Stage, id: int, rounds: int) -> bool:
    """Do whatever the tracker asks for, and say whether the fight is decided."""
    for _ in range(MOST_STEPS):
        fight: Tracker = stage.listed("encounters", id=id)[0]
        band = next((each for each in fight.bands if each.blows or (fight.step == "morale" and each.shaken)), None)
        if fight.step == "end" or (fight.step == "orders" and fight.round > rounds):
            return fight.step == "end"
        if band and band.blows:
            stage.act("answer_blows", band=band.id, sacrifice=band.blows[0].target == band.hero)
        elif band:
            stage.act("roll_morale", band=band.id)
        elif fight.step == "orders":
            band = next(each for each in fight.bands if each.awaited)
            for fallen in (m for each in fight.bands for m in each.members if m.condition == "dying"):
                stage.attempt("give_aid", band=band.id, hero=fallen.id)
            if not stage.attempt("order_attack", band=band.id):
                stage.attempt("order_hold", band=band.id)
        else:
            stage.act("begin_round", encounter=id)
    return False


def walk_the_violet_flower(stage: Stage) -> None:
    for sign, (name, story) in PARAGONS.items():
        stage.act("name_paragon", sign=sign, name=name, story=story)
    stage.act(
        "raise_guidestone",
        name="The Singing Stone",
        region="the Ninefold Delta",
        sign="macaw",
        deed="Here the river stood aside for one song, and a whole people crossed dry.",
        status="Friend of the Ferrymen",
        power="Once a day, still the water within earshot.",
    )
    heroes = [_make_hero(stage, stage.member(player), name) for player, name in HEROES.items()]
    stage.act("roll_reaction", who="The ferrymen", hero=heroes[0], reputation=1)
    stage.act("recruit_follower", hero=heroes[0], name="Pacha", reason="Heard the same song in a dream.")
    debt = {"role": "hireling", "type": "villager", "debt": "service", "days": 10}
    stage.act("recruit_follower", hero=heroes[0], name="Old Wari", **debt, reason="Lost a wager at checkers.")

    stage.act("begin_encounter", name="The ford of reeds", heroes=heroes)
    ford = stage.newest(Encounter).id
    stage.act("add_foes", encounter=ford, name="Reed raiders", each="Raider", count=12, leader="Heron Mask")
    _fight(stage, ford, rounds=6)
    if not stage.attempt("end_encounter", encounter=ford, outcome="The crossing was open by dusk."):
        return
    living = [hero for hero in heroes if stage.get(Hero, hero).active]
    for hero in living:
        stage.act("rest_company", hero=hero, rest="day")
        stage.act("visit_guidestone", hero=hero, guidestone="The Singing Stone")
    if living:
        stage.act("award_hit_die", hero=living[0], reason="Reached a Guidestone.")
        stage.act("begin_encounter", name="The drowned temple", heroes=living[:1])
        lair = stage.newest(Encounter).id
        beast = {"type": "monster", "hit_dice": 9, "armour_class": 10, "damage": "heavy"}
        stage.act("add_foes", encounter=lair, name="The Old Caiman", **beast)
        _fight(stage, lair, rounds=0)
