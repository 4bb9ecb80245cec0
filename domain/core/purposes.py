"""What a roll is for, which decides how a ruling may change it. Each subject declares its own purposes."""

from dataclasses import dataclass

from domain.core.lookups import Lookup


@dataclass(frozen=True)
class Purpose:
    # Its rule adds `scene.added(die)` to its modifiers.
    takes_modifiers: bool = False
    # Its rule does no harm if `scene.overruled(die)`. Overruling any other roll undoes its whole action.
    overruled_alone: bool = False
    # Its character is the target, and not the roller.
    against: bool = False
    # The roller wrote the dice, so its last row is the sum.
    free: bool = False
    # Its character's player chose to make it, and having seen it must not choose again.
    chosen: bool = False
    # Its note is the name of its table, and no one's words. Its rule tells what came of it.
    titled: bool = False
    # Rivals roll it under labels of one form, so “every roll” means every one of the same character.
    among_rivals: bool = False
    # Under engine 1, a modifier that a ruling added went to this roll alone, and not into its action's input.
    modified_alone: bool = False


PURPOSES: Lookup[str, Purpose] = Lookup(lambda subject: subject.purposes)


def purpose_named(name: str) -> Purpose:
    return PURPOSES.get(name) or Purpose()
