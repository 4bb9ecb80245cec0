"""The steppe is drawn on an atlas, houses fight over the marches, and games are held at midsummer."""

from cli.demo.staging import YEARS, Stage
from domain.geography.places import Place
from domain.realm.territories import Territory
from domain.tourneys.tourneys import Tourney
from domain.war.armies import Army
from domain.war.battles import Battle
from domain.war.calling import Call
from domain.war.wars import War
from domain.world.regions import Region

# The years in which a war begins. The last is still being fought when the demo ends.
WARS, LONGEST_WAR = (24, 48, YEARS - 2), 3
MONTHS_TO_MEET = 6
GROUNDS = {"Falcon Heights": "hills", "Red Cliffs": "mountains", "Camel Wells": "desert", "Reed Marches": "marsh"}


def draw_the_atlas(stage: Stage) -> None:
    if stage.elapsed == 0:
        stage.attempt("set_rules", rules={"geography": True, "war": True, "tourneys": True})
    placed = {place.id for place in stage.all(Place)}
    if new := [land for land in stage.all(Territory) if land.id not in placed]:
        lands = {region.id: region.territory for region in stage.all(Region)}
        for region in (region for region in stage.all(Region) if region.territory not in (None, *placed)):
            for neighbour in filter(None, map(lands.get, region.neighbours)):
                stage.attempt("set_route", territory=region.territory, to=neighbour, days=40 + 10 * (region.id % 4))
        stage.act("lay_out_map", afresh=True)
        for land in (land for land in new if land.name in GROUNDS):
            stage.act("place_territory", territory=land.id, ground=GROUNDS[land.name])


def _begin_a_war(stage: Stage) -> None:
    held = {land.holder: land for land in reversed(stage.all(Territory))}
    lords = [head for head in stage.heads() if head.id in held]
    if len(lords) < 2:
        return
    one, other = stage.whim.sample(lords, 2)
    goal = held[other.id]
    if not stage.attempt("declare_war", character=one.id, on=other.id, name=f"The War of {stage.year} for {goal.name}"):
        return
    for lord in (one, other):
        stage.act("grant_money", character=lord.id, amount=1_500, reason="The war chest")
        stage.attempt("call_vassals", war=stage.all(War)[-1].id, liege=lord.id, rally=goal.id)
        stage.attempt("raise_army", territory=held[lord.id].id, size=None if lord is one else 350)
    for call in stage.all(Call):
        stage.attempt("answer_call", call=call.id, comes=stage.whim.random() < 0.4, share=50)
    for host in (host for host in stage.all(Army) if host.lord == one.id):
        stage.attempt("march_army", army=host.id, to=goal.id)


def _bring_on_a_last_battle(stage: Stage, war: War) -> None:
    """Months pass until the armies meet, so that a battle waits in the inbox."""
    for field in [fight.place for fight in stage.all(Battle) if fight.war == war.id][-1:]:
        for host in stage.all(Army):
            stage.attempt("march_army", army=host.id, to=field)
    for month in range(1, MONTHS_TO_MEET + 1):
        if all(fight.status != "waiting" for fight in stage.all(Battle)):
            stage.attempt("next_month", from_year=stage.year, from_month=month)


def wage_war(stage: Stage) -> None:
    for fight in stage.all(Battle):
        if fight.status == "waiting" and stage.elapsed < YEARS:
            stage.attempt("fight_battle", battle=fight.id)
    for war in (war for war in stage.all(War) if war.raging):
        if stage.year - war.began >= LONGEST_WAR:
            stage.act("end_war", war=war.id, reason="Both sides are weary, and the herds need tending.")
        elif stage.elapsed == YEARS:
            _bring_on_a_last_battle(stage, war)
    if not any(war.raging for war in stage.all(War)):
        for host in stage.all(Army):
            stage.act("dismiss_army", army=host.id)
    if stage.elapsed in WARS:
        _begin_a_war(stage)


def hold_the_games(stage: Stage) -> None:
    if stage.elapsed % 20 != 0 or not stage.elapsed or not (heads := stage.heads()):
        return
    riders = [person.id for person in stage.adults() if person.approved and (person.age_in(stage.year) or 0) < 45]
    contest = ("archery", "joust")[stage.elapsed // 20 % 2]
    games = {"name": f"The Midsummer Games of {stage.year}", "host": heads[0].id, "contest": contest}
    if len(riders) > 2 and (
        stage.attempt("announce_tourney", **games, prize=200) or stage.attempt("announce_tourney", **games)
    ):
        held = stage.all(Tourney)[-1].id
        stage.act("enter_tourney", tourney=held, characters=stage.whim.sample(riders, min(len(riders), 13)))
        stage.act("run_tourney", tourney=held, through="one_round" if stage.elapsed == YEARS else "the_final")
