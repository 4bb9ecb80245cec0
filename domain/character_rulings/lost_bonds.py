"""Noting what a death changed, and putting back whatever of that nobody has changed since."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from msgspec import Struct, convert, json, structs

from domain.core.bonds import Bond
from domain.core.facts import PROSE, Fact, PlainTelling, Telling, fact
from domain.core.lookups import all_subjects
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, who

Fields = dict[str, Any]
"""A record's fields as JSON has them, so that one note suits every kind of record."""


class LostBond(Struct, frozen=True):
    bond: str
    id: int
    # The whole record before the death, and after it. It is None if the record was removed.
    was: Fields
    now: Fields | None


@record("lost_bonds")
class LostBonds(Record, frozen=True):
    """Its id is the dead character's."""

    HISTORY_OR_RULES = True

    bonds: tuple[LostBond, ...]


def _fields(row: Record) -> Fields:
    fields: Fields = json.decode(json.encode(structs.asdict(row)))
    return fields


def _record(bond: str, fields: Fields) -> Any:
    return convert(fields, _bonds()[bond].kind, str_keys=True)


@cache
def _bonds() -> dict[str, Bond[Any]]:
    """Every kind of bond by its stored name, in the order of restoring."""
    bonds = {name: bond for subject in all_subjects().values() for name, bond in subject.bonds.items()}
    return {name: bond for name, bond in bonds.items() if bond.restored_first} | bonds


def lost_by(state: State, id: int) -> tuple[LostBond, ...]:
    noted = state[LostBonds].get(id)
    return noted.bonds if noted else ()


def _lost_in_this_action(state: State) -> Iterator[tuple[int, LostBond]]:
    kinds = {kind for kind, _ in state.journal}
    for name, bond in _bonds().items():
        for was, now in state.changed(bond.kind) if bond.kind.KIND in kinds else ():
            if was and (now is None or any(getattr(was, field) != getattr(now, field) for field in bond.fields)):
                dead = (id for id in bond.people(was, now) if id and not state[Character][id].alive)
                yield from ((id, LostBond(name, was.id, _fields(was), now and _fields(now))) for id in sorted(dead))


def keep_notes(state: State) -> None:
    """Stores what each death in this action changed.

    A fact's `apply` calls it, so the log need not repeat those changes.
    """
    for id, lost in list(_lost_in_this_action(state)):
        others = (other for other in lost_by(state, id) if (other.bond, other.id) != (lost.bond, lost.id))
        state[LostBonds].put(LostBonds(id, tuple(sorted((*others, lost), key=_order_of_restoring))))


def _order_of_restoring(lost: LostBond) -> tuple[int, int]:
    return list(_bonds()).index(lost.bond), lost.id


@fact("bonds_noted")
class BondsNoted(Fact, frozen=True):
    def apply(self, state: State) -> None:
        keep_notes(state)


def note_bonds(scene: Scene) -> None:
    state = scene.state
    if state.engine >= 3 and any(lost not in lost_by(state, id) for id, lost in _lost_in_this_action(state)):
        scene.record(BondsNoted())


@fact("bond_restored")
class BondRestored(Fact, frozen=True):
    character: int
    bond: str
    id: int
    fields: Fields
    called: Annotated[PlainTelling, PROSE]

    def apply(self, state: State) -> None:
        bond = _bonds()[self.bond]
        standing = state[bond.kind].get(self.id)
        restored = _record(self.bond, (_fields(standing) if standing else {}) | self.fields)
        state[bond.kind].write(self.id, restored)
        bond.tidy(state, restored)

    def tell(self) -> Telling:
        return ("With the life of ", who(self.character), " came back ", *self.called, ".")


class _ChangedSinceError(Exception):
    pass


def _put_back(dead: int, heirs: list[int], was: Any, after: Any, now: Any) -> Any:
    """The value that one field would have without the death. Later changes to a list of people are kept."""
    if was == after:
        return now
    if not isinstance(was, list):
        if now == after or (was == dead and after in heirs and now in heirs):
            return was
        raise _ChangedSinceError
    if was and isinstance(was[0], list):
        return [_put_back(dead, heirs, *parts) for parts in zip(was, after, now, strict=True)]
    if dead not in was or dead in after:
        return now
    gone, come = [id for id in was if id not in after], [id for id in after if id not in was]
    stand_in = dict(zip(gone, come, strict=True))[dead] if len(gone) == len(come) else None
    stand_ins = {stand_in, *(heirs if stand_in in heirs else ())} - set(was)
    if stand_in and stand_ins.isdisjoint(now):
        raise _ChangedSinceError
    others, place = [id for id in now if id not in stand_ins], was.index(dead)
    return [*others[:place], dead, *others[place:]]


def _restored_fields(state: State, dead: int, heirs: list[int], lost: LostBond) -> Fields | None:
    bond, standing = _bonds()[lost.bond], state[_bonds()[lost.bond].kind].get(lost.id)
    if not bond.fields:
        was = _record(lost.bond, lost.was)
        return lost.was if standing is None and bond.fits(state, was, was) else None
    if standing is None or lost.now is None:
        return None
    now = _fields(standing)
    try:
        fields = {name: _put_back(dead, heirs, lost.was[name], lost.now[name], now[name]) for name in bond.fields}
    except _ChangedSinceError:
        return None
    return fields if bond.fits(state, standing, _record(lost.bond, now | fields)) else None


def called(lost: LostBond) -> PlainTelling:
    return _bonds()[lost.bond].called(_record(lost.bond, lost.was))


def restore_bonds(scene: Scene, id: int, bonds: tuple[LostBond, ...], heirs: list[int], cause: int) -> None:
    """`heirs` are those to whom the estate has passed, one after another."""
    for lost in bonds:
        if fields := _restored_fields(scene.state, id, heirs, lost):
            scene.record(BondRestored(id, lost.bond, lost.id, fields, called(lost)), cause)
