"""What a game calls its money, its years, its houses and their heads.

Nothing is guessed from the text, so each of these is marked where it is written. A `Telling` uses `Amount`,
`CalendarYear` and `Term`, and shows a plain `str` as it is. Templates use the filters `money`, `year` and `reword`.
Other code calls the methods of those names on `rules.words`. Keep "a" together with its word, so that it can become
"an". Never reword what a member typed.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field

# No markup, since these words stand inside the site's own sentences.
_PLAIN = r"^[^<>&\"{}\\*_`@|\[\]\x00-\x1f]*$"
# Regnal's words that a game may replace, with any article. House rules, and a house with a roof, are other things.
TERMS = re.compile(r"(?<![\w-])(?:([Aa]) )?(?<!neutral )([Hh]ouses?(?![ -]rule)|[Dd]ynast(?:y|ies)|[Hh]eads?)(?![\w-])")


def _word(meaning: str, least: int = 0) -> Any:
    return Field(description=meaning, min_length=least, max_length=30, pattern=_PLAIN)


@dataclass(frozen=True, kw_only=True)
class Words:
    currency: Annotated[str, _word("What follows an amount of money, such as marks.")] = ""
    currency_one: Annotated[str, _word("What follows an amount of 1, if that differs.")] = ""
    era: Annotated[str, _word("What follows a year, such as AC.")] = ""
    era_before: Annotated[
        str, _word("What follows a year before the era, such as BC. Without it, such a year has a minus sign.")
    ] = ""
    year_zero: Annotated[
        bool,
        Field(description="Whether a year 0 comes before the year 1. Without it, the API's year 0 is 1 BC."),
    ] = True
    house: Annotated[str, _word("What a house is called, such as clan.", 1)] = "house"
    houses: Annotated[str, _word("The plural of the word for a house, unless it only adds an s.")] = ""
    head: Annotated[str, _word("What the head of a house is called, such as chief.", 1)] = "head"
    heads: Annotated[str, _word("The plural of the word for a head, unless it only adds an s.")] = ""
    emblems: Annotated[Literal["tamga", "shield"], Field(description="How a house's emblem is drawn.")] = "tamga"

    def year(self, year: int) -> str:
        """A year with its era.

        Years are stored with a year 0 even if the game has none, so that ages are differences.
        """
        if year > 0 or (year == 0 and self.year_zero):
            return f"{year} {self.era}".strip()
        before = -year if self.year_zero else 1 - year
        return f"{before} {self.era_before}" if self.era_before else f"-{before} {self.era}".strip()

    def money(self, amount: int) -> str:
        return f"{amount:,} {(abs(amount) == 1 and self.currency_one) or self.currency}".strip()

    def reword(self, text: str) -> str:
        """Regnal's own sentence, in this game's words. Never pass it what a member wrote."""
        return TERMS.sub(self._replacement, text) if self._own else text

    def reword_house_names(self, text: str) -> str:
        """For a refusal, which may quote a member: only the “House” before a name is reworded."""
        return re.sub(r"\bHouse (?=[^\sa-z])", lambda found: self.reword(found[0]), text) if self._own else text

    @cached_property
    def _own(self) -> dict[str, str]:
        houses, heads = self.houses or f"{self.house}s", self.heads or f"{self.head}s"
        own = {"head": self.head, "heads": heads} if (self.head, heads) != ("head", "heads") else {}
        if (self.house, houses) != ("house", "houses"):
            own |= {"house": self.house, "houses": houses, "dynasty": self.house, "dynasties": houses}
        return own

    def _replacement(self, found: re.Match[str]) -> str:
        article, word = found[1], self._own.get(found[2].lower())
        if word is None:
            return found[0]
        word = word[0].upper() + word[1:] if found[2][0].isupper() else word
        return f"{article}{'n' if word[0].lower() in 'aeiou' else ''} {word}" if article else word


def percent(chance: Fraction | float | str) -> str:
    return f"{float(Fraction(chance)) * 100:.2f}".rstrip("0").rstrip(".") + "%"
