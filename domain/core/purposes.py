"""What a roll is for, which decides how a ruling may change it. Each subject declares its own purposes."""

from dataclasses import dataclass

from domain.core.lookups import Lookup


@dataclass(frozen=True)
class Purpose:
    # Its rule adds `scene.added(die)` to its modifiers.
    takes_modifiers: bool = False
    # It has no key in `roll_skills`, and assets add to it under the name of this purpose.
    takes_assets: bool = False
    # What an asset's `adds` must name to add to it, if that is not this purpose.
    assets_under: str = ""
    # Its rule does no harm if `scene.overruled(die)`. Overruling any other roll undoes its whole action.
    overruled_alone: bool = False
    # Its character is the target, and not the roller.
    against: bool = False
    # The roller wrote the dice, so its last row is the sum.
    free: bool = False
    # The character's player chose to make this roll, and must not be able to choose again after seeing it.
    chosen: bool = False
    # Its note is the name of its table, and not text that someone typed. Its rule reports the outcome.
    titled: bool = False
    # Opponents make this roll under similar labels, so a ruling on “every roll” covers only those of the same
    # character.
    among_rivals: bool = False
    # Under engine 1, a modifier that a ruling added went to this roll alone, and not into its action's input.
    modified_alone: bool = False


PURPOSES: Lookup[str, Purpose] = Lookup(lambda subject: subject.purposes)


def purpose_named(name: str) -> Purpose:
    return PURPOSES.get(name) or Purpose()
