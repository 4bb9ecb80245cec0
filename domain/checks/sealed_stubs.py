"""The public audit of an unsealed blind check.

The skills may have changed since, so its modifiers are taken on trust.
"""

from domain.checks.checking import Check
from domain.core.dice import Rolled, total_of
from domain.core.sealed_stubs import bound
from domain.rolls.chance import SIDES, Chance
from domain.rolls.sealed_stubs import Throwing


def blind_check_outcome(asked: Check, roll: Rolled, year: int | None, engine: int, throw: Throwing) -> str:
    bound((roll.purpose, roll.character) == (asked.test, asked.character), "It opens a roll that was not asked for.")
    effect, sides = asked.effect, range(1 if asked.chance is not None else 2)
    own, *other = (throw(f"{year}/{asked.test}/{asked.character}/{side}", SIDES) for side in sides)
    if asked.chance is None:
        bound(roll.total is not None, "Its workings have no total.")
        ours = roll.total or 0
        # Both sides' modifiers are in one list, so the other side's are worked out from the roller's total.
        lead = ours - (other[0].value + total_of(roll.modifiers) - (ours - own.value))
        if lead == 0:
            return "ties"
        ahead = lead < 0 if effect.low_is_good else lead > 0
        return "wins" if ahead else "loses"
    if effect.low_is_good:
        return effect.outcomes[own.value + total_of(roll.modifiers) > asked.chance]
    return effect.outcomes[not Chance(asked.chance, "", roll.modifiers).met_by(own)]
