"""An action as it should have been asked for, with the modifiers that disputes have added."""

from domain.core.actions import Action
from domain.core.dice import Modifier, Rolled
from domain.core.fields import NamedModifier
from domain.core.purposes import purpose_named
from domain.core.refusals import Invalid, Refused

Singly = dict[str, tuple[Modifier, ...]]


def _cannot(why: str) -> Refused:
    return Refused("no_modifiers", f"{why} Void the roll or overrule it.", "modifier")


def with_corrections(action: Action, corrections: list[tuple[Rolled, NamedModifier]]) -> tuple[Action, Singly]:
    """Also returns the modifiers that go to single rolls, by the label of each roll's first die."""
    input, singly = action.input(), Singly()
    for roll, added in corrections:
        # An action with several rolls may keep the modifiers of one apart, as in `escape_modifiers`.
        field = next((name for name in (f"{roll.purpose}_modifiers", "modifiers") if name in input), None)
        if purpose_named(roll.purpose).modified_alone:
            label = roll.dice[0].label
            singly[label] = (*singly.get(label, ()), Modifier(added.name, added.value, added.reason))
        elif field and roll.purpose != "questioning":
            input[field] = [*input[field], added.model_dump()]
        else:
            raise _cannot("That roll takes no modifiers.")
    try:
        return action.parse(input), singly
    except Invalid as refusal:
        raise _cannot(f"That action cannot take this modifier ({refusal.problems[0].what})") from None
