"""A title's name as a man and as a woman bear it: King of the Isles, or Queen of the Isles."""

import re

from domain.dynasty.people import Sex

# Where two words have one counterpart, the first is used for it.
_PAIRS = (
    "emperor/empress tsar/tsarina czar/czarina kaiser/kaiserin king/queen khan/khatun sultan/sultana shah/shahbanu "
    "maharaja/maharani raja/rani emir/emira prince/princess archduke/archduchess duke/duchess elector/electress "
    "marquess/marchioness marquis/marquise margrave/margravine landgrave/landgravine count/countess earl/countess "
    "viscount/viscountess baron/baroness lord/lady chieftain/chieftainess abbot/abbess prior/prioress priest/priestess"
)
_WORDS = [pair.split("/") for pair in _PAIRS.split()]
COUNTERPARTS: dict[Sex, dict[str, str]] = {
    "F": dict(_WORDS),
    "M": {female: male for male, female in reversed(_WORDS)},
}
# What follows one of these words describes the title, and not its holder, as in Hand of the King.
_DESCRIPTION = re.compile(r"\s(?:of|in|to|for|at|on|over|under|beyond|de|von)\s|[,(]|$", re.IGNORECASE)
_WORD = re.compile(r"\b\w+\b(?!['’])")


def usual_form(name: str, sex: Sex) -> str:
    """The form of a title's name for one sex, from the English words for ranks.

    Any other name is the same for both sexes.
    """

    def reworded(found: re.Match[str]) -> str:
        word = found[0]
        other = COUNTERPARTS[sex].get(word.casefold())
        return word if not other else other.upper() if word.isupper() else other.title() if word.istitle() else other

    style = _DESCRIPTION.split(name, maxsplit=1)[0]
    return _WORD.sub(reworded, style) + name[len(style) :]


def unless_usual(name: str, sex: Sex, form: str | None) -> str | None:
    """Only a form that the name does not already give is stored."""
    return None if form == usual_form(name, sex) else form
