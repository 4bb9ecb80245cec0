"""How sparing a character restores the hosting of a tourney."""

from typing import Any

from domain.core.bonds import Bond
from domain.tourneys.tourneys import Tourney

BONDS: dict[str, Bond[Any]] = {
    "tourney": Bond(
        Tourney,
        ("host",),
        lambda was, now: [was.host],
        lambda tourney: (f"the hosting of {tourney.name}",),
        lambda state, tourney, _: tourney.live,
    ),
}
