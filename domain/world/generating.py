"""What the generators share: a d100 with modifiers, limited to 1-100 and looked up in a table."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from domain.core.actions import Rolling
from domain.core.dice import Modifier, Rolled, total_of
from domain.core.facts import Telling
from domain.core.fields import Line, NamedModifier
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.world.tables import Bands


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where one feature of a region or a people came from: a roll, a moderator's choice, or both."""

    roll: int | None = None
    overridden: str | None = None


def in_words(name: str) -> str:
    return name.replace("_", " ")


def discretion(modifiers: Sequence[NamedModifier], roll: str) -> tuple[Modifier, ...]:
    chosen = (modifier for modifier in modifiers if getattr(modifier, "roll", None) == roll)
    return tuple(Modifier(modifier.name, modifier.value, f"moderator: {modifier.reason}") for modifier in chosen)


def roll_on(scene: Scene, purpose: str, feature: str, bands: Bands, modifiers: tuple[Modifier, ...]) -> Rolled:
    die = scene.roll(f"{purpose}/{feature}", 100)
    modifiers += scene.added(die)
    modified = die.value + total_of(modifiers)
    total = min(max(modified, 1), 100)
    result = next(result for result, highest in bands.items() if total <= highest)
    lowest = 1 + max((highest for highest in bands.values() if highest < total), default=0)
    rows = [f"A total of {modified} counts as {total}"] if total != modified else []
    rows.append(f"On the {in_words(feature)} table, {lowest}–{bands[result]}: {in_words(result)}")
    roll = Rolled(scene.next_roll, purpose, None, (die,), result, tuple(rows), modifiers, modified)
    scene.record(roll)
    return roll


def overrides_told(origins: Mapping[str, Origin]) -> Telling:
    ruled = {feature: origin.overridden for feature, origin in origins.items() if origin.overridden}
    if not ruled:
        return ()
    return (f" A moderator set its {', '.join(map(in_words, ruled))}: “{next(iter(ruled.values()))}”",)


class Generator(Rolling):
    reason: Line | None = None
    """Why you set a result by hand, if you do. Everyone can read this."""

    def check_overrides(self, overrides: Mapping[str, object], modified: Sequence[str]) -> None:
        require(self.reason or not overrides, "no_reason", "Say why you are setting a result by hand.", "reason")
        for index, roll in enumerate(modified):
            message = f"The {in_words(roll)} is set by hand, so it is not rolled."
            require(roll not in overrides, "not_rolled", message, f"modifiers.{index}.roll")
