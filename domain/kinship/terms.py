"""The ordinary English words for relatives."""

from domain.dynasty.people import Sex
from domain.dynasty.regnal_numbers import ordinal
from domain.kinship.descent import Descent

# For a man, for a woman, and for someone whose sex is not known.
_WORDS = {
    "parent": ("father", "mother", "parent"),
    "child": ("son", "daughter", "child"),
    "sibling": ("brother", "sister", "sibling"),
    "uncle": ("uncle", "aunt", "uncle or aunt"),
    "nephew": ("nephew", "niece", "nephew or niece"),
    "spouse": ("husband", "wife", "spouse"),
    "widow": ("widower", "widow", "surviving spouse"),
}
_NUMBERS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten")
MAX_GREATS = 3


def word_for(relative: str, sex: Sex | None) -> str:
    return _WORDS[relative][("M", "F", None).index(sex)]


def times(number: int) -> str:
    if number < 3:
        return "once" if number == 1 else "twice"
    return f"{_NUMBERS[number - 3] if number - 3 < len(_NUMBERS) else number} times"


def _great(greats: int) -> str:
    return "great-" * greats if greats <= MAX_GREATS else f"{ordinal(greats)} great-"


def blood_term(up: int, down: int, sex: Sex | None) -> str:
    """What someone is to you, if you are `up` generations below your shared ancestor and they are `down`."""
    near, apart = min(up, down), abs(up - down)
    if near == 0:
        word = word_for("parent" if up else "child", sex)
        return word if apart == 1 else f"{_great(apart - 2)}grand{word}"
    if near == 1:
        if apart == 0:
            return word_for("sibling", sex)
        return _great(apart - 1) + word_for("uncle" if up > down else "nephew", sex)
    return f"{ordinal(near - 1)} cousin" + (f" {times(apart)} removed" if apart else "")


def kin_term(descent: Descent, sex: Sex | None) -> str:
    term = blood_term(descent.up, descent.down, sex)
    if descent.adoptive:
        if descent.up + descent.down > 2:
            return f"{term} by adoption"
        return f"{'adoptive' if descent.up else 'adopted'} {term}"
    if descent.half:
        return f"half {term}" if " " in term else f"half-{term}"
    return term


def step_term(up: int, down: int, sex: Sex | None) -> str:
    return ("step" if up + down == 1 or up == down else "step-") + blood_term(up, down, sex)
