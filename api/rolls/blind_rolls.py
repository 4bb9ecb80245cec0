"""Blind rolls in panels: on another blind roll's page, and on the moderators' page of secrets."""

from api.web.page_context import PageContext
from domain.core.unsealing import Disclosure
from domain.rolls.blind import BlindRoll
from projections.reading.rolls import Roll
from projections.rolls.blind_rolls import OtherBlindRolls, blind_rolls_about


def other_blind_rolls(context: PageContext, roll: Roll) -> OtherBlindRolls | None:
    return blind_rolls_about(context.reader, roll)


def still_sealed(context: PageContext, _: None) -> list[BlindRoll]:
    unsealed = {disclosure.id for disclosure in context.reader.all(Disclosure)}
    return [roll for roll in reversed(context.reader.all(BlindRoll)) if roll.id not in unsealed]
