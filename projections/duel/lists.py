"""The list of duels."""

from typing import Literal

from msgspec import structs

from domain.core.fields import CharacterId
from domain.duel.duels import Duel
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader


class DuelView(Duel, frozen=True, kw_only=True):
    # The challenger's, then the opponent's.
    health: tuple[int, ...]
    rounds_fought: int


class DuelQuery(Query):
    id: Id | None = None
    status: Literal["challenged", "fighting", "over"] | None = None
    fighter: CharacterId | None = None
    descending: bool = False


def duels(reader: Reader, query: DuelQuery) -> list[DuelView]:
    """Challenges and duels, with every round."""
    wanted = [
        duel
        for duel in reader.all(Duel)
        if query.id in (None, duel.id) and query.status in (None, duel.status) and query.fighter in (None, *duel.pair)
    ]
    return [
        DuelView(**structs.asdict(duel), health=tuple(f.health for f in duel.fighters), rounds_fought=len(duel.rounds))
        for duel in query.slice(reversed(wanted) if query.descending else wanted)
    ]
