"""The module of titles and fealty, and its ranks."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch
from domain.dynasty.module import DYNASTY


@dataclass(frozen=True, kw_only=True)
class TitleRules(Rules):
    titles: Annotated[bool, switch("Titles and offices, fealty, abdication, vows and cadet branches.")] = False
    ranks: tuple[str, ...] = ("emperor", "king", "prince", "duke", "count", "baron", "lord", "knight", "office")
    """Up to 50 ranks of title, from the highest down. A rank only orders a title among the others."""


TITLES = Module("titles", "Titles and fealty", TitleRules, needs=(DYNASTY,))
