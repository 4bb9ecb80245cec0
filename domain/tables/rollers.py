"""Whom a table is rolled for. A table for a character can lead to one for their house, and the other way round."""

from msgspec import Struct, structs

from domain.core.facts import Mention
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty, house, who
from domain.realm.territories import Territory, land
from domain.tables.tables import Kind


class Roller(Struct, frozen=True, omit_defaults=True):
    """A character with their house, a house with its head, or a territory with its holder and the holder's house."""

    character: int | None
    dynasty: int | None
    territory: int | None = None
    target: "Roller | None" = None
    amount: int = 1

    @classmethod
    def of(cls, state: State, kind: Kind, id: int) -> "Roller":
        if kind == "house":
            return cls(state[Dynasty][id].head, id)
        person = state[Character].get(id if kind == "character" else state[Territory][id].holder)
        territory = id if kind == "territory" else None
        return cls(person.id, person.dynasty, territory) if person else cls(None, None, territory)

    def subject(self, kind: Kind) -> int | None:
        """Whose fields a table of this kind concerns."""
        return {"character": self.character, "house": self.dynasty, "territory": self.territory}[kind]

    def person(self, state: State, kind: Kind) -> Character | None:
        """Whose skills, purse and life it concerns."""
        if kind != "house":
            return state[Character].get(self.character)
        dynasty = state[Dynasty].get(self.dynasty)
        return state[Character].get(dynasty.head if dynasty else None)

    def mention(self, kind: Kind) -> Mention:
        return {"character": who, "house": house, "territory": land}[kind](self.subject(kind) or 0)

    @property
    def place(self) -> int | None:
        """The territory that formulas call `here`."""
        return self.territory or (self.target.territory if self.target else None)

    def side(self, on_target: bool) -> "Roller":
        if not on_target:
            return self
        return structs.replace(self.target, amount=self.amount) if self.target else Roller(None, None)
