"""Regnal numbers, which tell apart rulers who have the same name."""

import re
from collections import Counter
from collections.abc import Iterable

from domain.dynasty.people import Character

MAX_NUMBER = 399
_LETTERS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def roman(number: int) -> str:
    written = ""
    for numeral, value in _LETTERS.items():
        count, number = divmod(number, value)
        written += numeral * count
    return written


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


# A lone L or C is more likely an initial.
NUMERALS = {roman(number): number for number in range(1, MAX_NUMBER + 1) if number not in (50, 100)}


Reigns = Iterable[tuple[Character, int | None]]
IN_WORDS = {ordinal(number): number for number in range(1, MAX_NUMBER + 1)}
IN_WORDS |= {"1st": 1, "2nd": 2, "3rd": 3} | {f"{number}th": number for number in range(4, len(_ORDINALS) + 1)}
_BYNAME = re.compile(r"[,(]| [\"“‘']| (?:(?i:of|the)|de|del|della|di|da|du|des|von|van|zu|le|la|ap|ab|ibn|bin) | d['’]")
_HONORIFICS = re.compile(
    r"^(?:(?:(?:his|her) (?:royal |imperial )?(?:majesty|highness|grace)|hm|hrh|(?:high |grand |crown )?"
    r"(?:emperor|empress|tsar|tsarina|czar|kaiser|king|queen|sultan|shah|khan|prince|princess|archduke|archduchess|"
    r"duke|duchess|margrave|count|countess|earl|jarl|viscount|baron|baroness|lord|lady)|pope|saint|st\.?|sir|ser|dame)"
    r"[ -])+",
    re.IGNORECASE,
)


def _parted(name: str) -> tuple[str, int | None]:
    """Splits a name from the regnal number in it, if any, as in Louis XIV and Carl XVI Gustaf."""
    found = re.fullmatch(r"(.+?) ([IVXLC]+)(?: .+)?", name)
    return (found[1], NUMERALS[found[2]]) if found and found[2] in NUMERALS else (name, None)


def _without_byname(name: str) -> tuple[str, int | None]:
    """A name without its byname or honorific.

    Henry of Navarre is a Henry, and King Henry the Third of England is Henry III.
    """
    name, number = _parted(name.replace(",", " ,"))
    if (found := re.match(r"(.+?) (?:the )?(\w+)(?= of | ,|$)", name, re.IGNORECASE)) and found[2].lower() in IN_WORDS:
        name, number = found[1], number or IN_WORDS[found[2].lower()]
    return _HONORIFICS.sub("", _BYNAME.split(name, maxsplit=1)[0].strip()) or name, number


def _counted_names(rulers: Iterable[Character]) -> dict[int, tuple[str, int | None]]:
    """By ruler, the name that they are counted under, and any number that is part of their name.

    Edward Longshanks is an Edward if another ruler is plain Edward. Two words are one name if they come with a
    number or several rulers bear them, as with Frederick William.
    """
    names = {ruler.id: _without_byname(ruler.name) for ruler in rulers}
    borne = Counter(name.casefold() for name, _ in names.values())
    for id, (name, number) in names.items():
        first = name.partition(" ")[0]
        if not number and borne[name.casefold()] == 1 and borne[first.casefold()]:
            names[id] = (first, None)
    return names


def regnal_numbers(reigns: Reigns, bynames: bool = True) -> dict[int, int]:
    """Each ruler's regnal number, by id. A number that was given for a reign is kept, and counting goes on from it.

    Before engine 3, bynames and honorifics were counted as part of the name. `bynames=False` does that.
    """
    reigns = list(reigns)
    rulers = [ruler for ruler, _ in reigns]
    names = _counted_names(rulers) if bynames else {ruler.id: _parted(ruler.name) for ruler in rulers}
    highest: dict[str, int] = {}
    numbers: dict[int, int] = {}
    for ruler, given in reigns:
        name, own = names[ruler.id]
        last = highest.get(name.casefold(), 0)
        numbers[ruler.id] = given or numbers.get(ruler.id) or own or last + 1
        highest[name.casefold()] = max(last, numbers[ruler.id])
    return numbers


def regnal_names(reigns: Reigns) -> dict[int, str]:
    """Rulers' names with their numbers.

    The first of a name has no number until there is a second. A number replaces a byname.
    """
    reigns = list(reigns)
    numbers, names = regnal_numbers(reigns), _counted_names(ruler for ruler, _ in reigns)
    shared = {names[id][0].casefold() for id, number in numbers.items() if number > 1}
    styled = {}
    for ruler, _ in reigns:
        name, own = names[ruler.id]
        styled[ruler.id] = f"{name} {roman(numbers[ruler.id])}" if own or name.casefold() in shared else ruler.name
    return styled
