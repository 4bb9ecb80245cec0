"""The module of titles and fealty, and its ranks."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch
from domain.dynasty.module import DYNASTY


@dataclass(frozen=True, kw_only=True)
class TitleRules(Rules):
    titles: Annotated[bool, switch("Titles and offices, fealty, abdication, vows and cadet branches.")] = False
    # From the highest down. A title may be called anything: its rank only orders it among the others.
    ranks: tuple[str, ...] = ("emperor", "king", "prince", "duke", "count", "baron", "lord", "knight", "office")


TITLES = Module("titles", "Titles and fealty", TitleRules, needs=(DYNASTY,))
