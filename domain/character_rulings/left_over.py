"""What sparing a character would not give back, for its preview."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from domain.character_rulings.legacies import Legacy
from domain.character_rulings.lost_bonds import BondRestored, LostBond, called, lost_by
from domain.character_rulings.restoring import LifeRestored, MoneyRestored
from domain.core.facts import Amount, Telling
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, who
from domain.realm.abeyance import Abeyance
from domain.realm.tenure import lords_of
from domain.realm.territories import land


class Losses(NamedTuple):
    """What a dead character has lost.

    Create this before the ruling is decided, because the ruling deletes the records that it needs.
    """

    person: Character
    legacy: Legacy
    bonds: tuple[LostBond, ...]
    # Their estate is still waiting for an heir, so none of it has been lost.
    waits: bool

    @classmethod
    def of(cls, state: State, id: int) -> Self:
        return cls(state[Character][id], state[Legacy].get(id) or Legacy(id), lost_by(state, id), id in state[Abeyance])

    def left_after(self, ruling: Scene) -> Iterator[Telling]:
        id = self.person.id
        if all(restored.character != id for restored in ruling.recorded(LifeRestored).values()):
            return  # the death was undone completely, so nothing is left over
        yield from ((who(id), " does not get back ", *thing, ".") for thing in self._not_restored(ruling))
        yield (
            "Offers, plots, duels and family plans that ended with the death of ",
            who(id),
            " stay ended, and the heir keeps whatever the estate has earned since that year.",
        )

    def _not_restored(self, ruling: Scene) -> Iterator[Telling]:
        state, id = ruling.state, self.person.id
        restored = {(each.bond, each.id) for each in ruling.recorded(BondRestored).values() if each.character == id}
        for lost in self.bonds:
            if (lost.bond, lost.id) not in restored:
                yield (*called(lost), ", because of what has happened since")
        for marriage in (state[Marriage][each] for each in self.person.marriages):
            if marriage.ended_by == "death" and marriage.ended == self.person.died:
                spouse = state[Character][marriage.other(id)]
                yield (
                    "the marriage to ",
                    who(spouse.id),
                    ", who has married again" if spouse.alive else ", who is dead",
                )
        for place in self.legacy.places:
            if id not in lords_of(state, place.territory):
                yield (land(place.territory), ", which its liege no longer has in hand")
        repaid = sum(paid.amount for paid in ruling.recorded(MoneyRestored).values() if paid.payee == id)
        if (short := self.legacy.money + self.legacy.tax - repaid) > 0 and not self.waits:
            yield (Amount(short), " of the estate's money, which the heir no longer has")
