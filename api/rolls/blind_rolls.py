"""What a blind roll's page says of the other blind rolls."""

from api.web.slots import panel
from api.web.visit import Visit
from projections.blind_rolls import OtherBlindRolls, blind_rolls_about
from projections.lists.rolls import Roll


@panel("roll", 640, "panels/blind_rolls.html")
def other_blind_rolls(visit: Visit, roll: Roll) -> OtherBlindRolls | None:
    return blind_rolls_about(visit.reader, roll)
