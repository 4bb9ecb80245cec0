"""What each check makes of its skill. Each is one plain or opposed d20, and the game says which skill it uses."""

from dataclasses import dataclass
from typing import Literal

Test = Literal[
    "battle",
    "siege",
    "melee",
    "mounted_melee",
    "archery",
    "mounted_archery",
    "murder",
    "spying",
    "detection",
    "ambush",
    "retreat",
    "rout",
    "attrition",
    "persuasion",
    "speech",
    "wounds",
    "capture",
    "sickness",
    "injury",
]


@dataclass(frozen=True)
class Effect:
    # How many levels of the skill give a modifier of 1, and whether that is added or subtracted.
    per: int = 1
    sign: int = 1
    # The result of a low die, and then of a high one.
    outcomes: tuple[str, str] = ("succeeds", "fails")
    # Modifiers go on the die, not on the chance, and the lower side wins when it is opposed.
    low_is_good: bool = False
    # The roll whose skill the other side resists with, if not the same one.
    resisted_by: str | None = None
    # It is the chance of something bad, so it has no opposed form.
    peril: bool = False
    # Completes "died ...".
    kills: str | None = None


EFFECTS: dict[Test, Effect] = {
    "battle": Effect(),
    "siege": Effect(per=2),
    "melee": Effect(),
    "mounted_melee": Effect(per=2),
    "archery": Effect(),
    "mounted_archery": Effect(per=2),
    "murder": Effect(resisted_by="resisting_murder"),
    "spying": Effect(resisted_by="resisting_spying"),
    "detection": Effect(sign=-1, outcomes=("detected", "unseen"), peril=True),
    "ambush": Effect(per=2),
    "retreat": Effect(per=2, sign=-1, outcomes=("gets_away", "is_overtaken"), low_is_good=True),
    "rout": Effect(per=2, sign=-1, outcomes=("holds", "is_routed"), low_is_good=True),
    "attrition": Effect(per=2, sign=-1, outcomes=("endures", "suffers"), low_is_good=True),
    "persuasion": Effect(),
    "speech": Effect(per=2),
    "wounds": Effect(outcomes=("unhurt", "wounded")),
    "capture": Effect(outcomes=("escapes", "caught")),
    "sickness": Effect(per=2, sign=-1, outcomes=("dies", "survives"), peril=True, kills="of sickness"),
    "injury": Effect(per=2, sign=-1, outcomes=("dies", "survives"), peril=True, kills="of an injury"),
}

# Per cent, for each point of the commander's skill.
FASTER_MARCH = 5
