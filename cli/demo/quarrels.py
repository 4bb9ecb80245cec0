"""A disputed death, and the ruling that overturns it."""

from cli.demo.staging import Stage
from domain.disputes.filing import Dispute
from domain.dynasty.people import Character

FROM_YEAR = 60


def dispute_a_death(stage: Stage) -> None:
    """Straight after the turn, before anything has built on its deaths."""
    if stage.elapsed < FROM_YEAR or stage.all(Dispute):
        return
    year = stage.year
    for dead in stage.all(Character):
        if dead.died == year and dead.player and dead.cause_of_death == "of old age":
            complaint = f"{dead.name} sent for the shaman before the turn, and the roll left that out."
            stage.act("dispute_roll", dead.player, roll=dead.death_roll, reason=complaint)
            care = {"name": "The shaman's care", "value": 10, "reason": "Promised by the moderator last winter"}
            reason = "The post was in time, and the bonus was promised."
            stage.act("correct_roll", dispute=stage.newest(Dispute).id, modifier=care, reason=reason)
            return
