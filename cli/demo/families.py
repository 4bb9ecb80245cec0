"""Lesser houses that nobody plays marry by themselves, and the players' couples plan their children."""

from cli.demo.staging import Stage
from domain.dynasty.people import Character
from domain.lifecycle.plans import FamilyPlan

# Kept small, so that the players' houses stay the story.
LESSER_HOUSES, ROOM = 3, 30
PLANS = ({"children": 3}, {"until_heir": True, "until_age": 35}, {"children": 4, "spacing": 3}, {"until_age": 30})


def raise_the_lesser_houses(stage: Stage) -> None:
    if stage.elapsed == 1:
        stage.act(
            "change_game", parts={"tables": {"matches": {"room": ROOM}}}, reason="The high pastures feed only so many."
        )
        stage.act("generate_houses", houses=LESSER_HOUSES)
    if stage.elapsed == 20:
        stage.act("leave_to_matchmaker", stage.member("Player 6"), marriages=True, births=True)


def plan_families(stage: Stage) -> None:
    """Each couple is asked once. The husband's player speaks first, and the wife's agrees."""
    planned = {plan.id for plan in stage.all(FamilyPlan)}
    for wife in stage.adults():
        if wife.sex == "F" and wife.spouses and wife.id not in planned:
            husband, terms = stage.get(Character, wife.spouses[0]), stage.whim.choice(PLANS)
            for player in dict.fromkeys(filter(None, (husband.player, wife.player))):
                stage.attempt("plan_family", player, wife=wife.id, **terms)
