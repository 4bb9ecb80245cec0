"""Games are held every twenty years. In the last of them, a bout is disputed and its roll is corrected."""

from cli.demo.staging import YEARS, Stage
from domain.disputes.filing import Dispute
from domain.dynasty.people import Character
from domain.tourneys.tourneys import Tourney

MOST_RIDERS = 8


def _correct_a_bout(stage: Stage, first_round: int) -> None:
    for roll in stage.listed("rolls", action=first_round, purpose="contest_round"):
        if rider := roll.character and stage.get(Character, roll.character):
            complaint = f"{rider.name} rode the khan's own mare, and the roll left that out."
            if stage.attempt("dispute_roll", rider.player, roll=roll.id, reason=complaint):
                mare = {"name": "The khan's mare", "value": 2, "reason": "Lent before the lots were drawn"}
                reason = "The loan was posted in time."
                stage.act("correct_roll", dispute=stage.newest(Dispute).id, modifier=mare, reason=reason)
                return


def hold_the_games(stage: Stage) -> None:
    if stage.elapsed % 20 != 0 or not stage.elapsed or not (heads := stage.heads()):
        return
    year = stage.year
    young = (person for person in stage.adults() if (person.age_in(year) or 0) < 45 and person not in heads)
    riders = [person.id for person in young if person.approved and person.player]
    contest = "joust" if stage.elapsed == YEARS else "archery"
    games = {"name": f"The New Year Games of {year}", "host": heads[0].id, "contest": contest}
    if len(riders) < 3 or not (
        stage.attempt("announce_tourney", **games, prize=100) or stage.attempt("announce_tourney", **games)
    ):
        return
    held = stage.newest(Tourney).id
    stage.act("enter_tourney", tourney=held, characters=stage.whim.sample(riders, min(len(riders), MOST_RIDERS)))
    if stage.elapsed == YEARS:
        _correct_a_bout(stage, stage.act("run_tourney", tourney=held, through="one_round"))
    stage.attempt("run_tourney", tourney=held, through="the_final")
