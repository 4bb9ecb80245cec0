"""The steppe is drawn on an atlas, and houses fight over it."""

from cli.demo.staging import Stage
from domain.geography.places import Place
from domain.realm.territories import Territory
from domain.war.armies import Army
from domain.war.battles import Battle
from domain.war.calling import Call
from domain.war.wars import War
from domain.world.regions import Region

# The years in which a war begins.
WARS, LONGEST_WAR = (24, 48), 3
# Where each territory lies on the atlas, and its ground. They agree with the directions in `realm.REGIONS`.
PLACES = {
    "Amber Pastures": (370, 460, "plain"),
    "Black Willow Ford": (530, 440, "plain"),
    "Camel Wells": (470, 670, "desert"),
    "Red Cliffs": (300, 700, "mountains"),
    "Falcon Heights": (450, 240, "hills"),
    "Salt Lake Shore": (200, 500, "plain"),
    "Larch Hills": (280, 250, "forest"),
    "Reed Marches": (630, 250, "marsh"),
    "Millet Valley": (630, 650, "plain"),
    "Caravan Gate": (720, 450, "hills"),
    "Singing Sands": (140, 750, "desert"),
    "Frost Barrens": (120, 230, "mountains"),
    "Jade River": (880, 480, "forest"),
    "Walled Coast": (810, 730, "plain"),
}


def draw_the_atlas(stage: Stage) -> None:
    if stage.elapsed == 0:
        stage.act("set_rules", rules={"geography": True, "war": True, "tourneys": True})
    placed, regions = {place.id for place in stage.all(Place)}, stage.all(Region)
    lands = {region.id: region.territory for region in regions}
    for region in (region for region in regions if region.territory not in (None, *placed)):
        x, y, ground = PLACES[region.name]
        stage.act("place_territory", territory=region.territory, x=x, y=y, ground=ground)
        stage.act(
            "set_levy", territory=region.territory, size=400 + 30 * (region.id % 7), reason="Counted at the muster."
        )
        for neighbour in filter(None, map(lands.get, region.neighbours)):
            stage.attempt("set_route", territory=region.territory, to=neighbour, days=20 + 5 * (region.id % 4))


def _begin_a_war(stage: Stage) -> None:
    held = {land.holder: land for land in reversed(stage.all(Territory))}
    lords = [head for head in stage.heads() if head.id in held and head.player]
    if len(lords) < 2:
        return
    one, other = stage.whim.sample(lords, 2)
    goal = held[other.id]
    if not stage.attempt("declare_war", character=one.id, on=other.id, name=f"The War of {stage.year} for {goal.name}"):
        return
    for lord in (one, other):
        stage.act("grant_money", character=lord.id, amount=1_000, reason="The war chest")
        stage.attempt("call_vassals", war=stage.all(War)[-1].id, liege=lord.id, rally=goal.id)
        stage.attempt("raise_army", territory=held[lord.id].id, size=None if lord is one else 300)
    for call in stage.all(Call):
        stage.attempt("answer_call", call=call.id, comes=stage.whim.random() < 0.4, share=50)
    for host in (host for host in stage.all(Army) if host.lord == one.id):
        stage.attempt("march_army", army=host.id, to=goal.id)


def wage_war(stage: Stage) -> None:
    for fight in stage.all(Battle):
        if fight.status == "waiting":
            stage.attempt("fight_battle", battle=fight.id)
    for war in (war for war in stage.all(War) if war.raging):
        if stage.year - war.began >= LONGEST_WAR:
            stage.act("end_war", war=war.id, reason="Both sides are weary, and the herds need tending.")
    if not any(war.raging for war in stage.all(War)):
        for host in stage.all(Army):
            stage.act("dismiss_army", army=host.id)
    if stage.elapsed in WARS:
        _begin_a_war(stage)
