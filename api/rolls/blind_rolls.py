"""What a blind roll's page says of the other blind rolls."""

from api.web.page_context import PageContext
from projections.reading.rolls import Roll
from projections.rolls.blind_rolls import OtherBlindRolls, blind_rolls_about


def other_blind_rolls(context: PageContext, roll: Roll) -> OtherBlindRolls | None:
    return blind_rolls_about(context.reader, roll)
