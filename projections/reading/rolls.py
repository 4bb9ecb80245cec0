"""Rolls, the draws that they came from, and the actions that asked for them."""

from typing import Any, Literal

from msgspec import Struct, json, structs
from sqlalchemy import or_

from domain.core.actions import ACTIONS
from domain.core.dice import Rolled, total_of
from domain.core.fields import CharacterId, MemberId, Name, Year
from domain.core.orders import Order
from domain.core.purposes import purpose_named
from domain.core.refusals import Missing
from domain.core.undoing import StruckRoll
from domain.dynasty.people import who
from projections import tables
from projections.reading.listings import Id, Query
from projections.reading.names import titles
from projections.reading.reader import Condition, Reader

_read_roll = json.Decoder(Rolled).decode


class Roll(Rolled, frozen=True, omit_defaults=False):
    year: int = 0
    draw: int = 0
    action: int = 0
    character_name: str | None = None
    # With whatever tells them from a namesake.
    character_in_full: str | None = None
    # Whether there are workings that this reader may not see.
    sealed: bool = False
    # Why a ruling undid it, if one did.
    struck: str | None = None
    # The rolls before and after it, if a ruling played its action again.
    replaces: int | None = None
    replaced_by: int | None = None
    # The action that it was first rolled for, where `action` is such a ruling.
    origin: int | None = None
    # Its place in the order of the game, among rolls and the chronicle's lines.
    place: int = 0

    @property
    def played_in(self) -> int:
        return self.origin or self.action

    @property
    def modifies_chance(self) -> bool:
        """Its modifiers move the number to be met, and leave the die as it fell."""
        unmoved = [self.total] == [die.value for die in self.dice]
        return unmoved and self.threshold is not None and total_of(self.modifiers) != 0

    @property
    def is_against(self) -> bool:
        """Its character is the target, and not the roller."""
        return purpose_named(self.purpose).against


class Draw(Struct, frozen=True, kw_only=True):
    number: int
    commitment: str
    secret: str | None
    salt: str
    luck: str
    round: int | None
    signature: str
    year: int
    action: int
    # The action that published the commitment.
    committed_by: int


class ActionView(Struct, frozen=True):
    id: int
    year: int
    at: str
    # "sealed" for an action that this reader may not know.
    name: str
    status: Literal["done", "pending", "cancelled"]
    checkpoint: str
    member: int | None
    member_name: str | None
    on_behalf_of_name: str | None
    input: dict[str, Any]
    # The ids of the public records that it made, by kind.
    created: dict[str, list[int]]
    struck: str | None


class InYear(Query):
    year: Year | None = None
    """Only this year's."""
    descending: bool = False

    def of(self, reader: Reader, table: Any, order: list[Any], *where: Condition, **equal: object) -> list[Any]:
        wanted = [table.c[name] == value for name, value in (equal | {"year": self.year}).items() if value is not None]
        query = reader.select(table).where(*wanted, *where)
        return reader.rows(self.page(query.order_by(*(by.desc() if self.descending else by for by in order))))


class RollQuery(InYear):
    id: Id | None = None
    character: CharacterId | None = None
    purpose: Name | None = None
    """Such as old_age, childhood, birth or free."""
    action: Id | None = None
    until: Year | None = None
    """Nothing after this year."""
    in_game_order: bool = False
    """Put the whole list in the order of the game too."""


def rolls(reader: Reader, query: RollQuery) -> list[Roll]:
    """Every roll, by number. Those of one year, character, purpose or action are in the order of the game."""
    wanted = query.model_dump(include={"id", "character", "purpose"})
    c, now = tables.rolls.c, reader.as_of(None)
    of_action = [] if query.action is None else [or_(c.action == query.action, c.origin == query.action)]
    in_time = [] if query.until is None else [c.year <= query.until]
    # A program that follows the whole list finds new rolls at its end, a correction's included.
    narrowed = (query.year, query.character, query.purpose, query.action) != (None,) * 4
    order = [c.place, c.id] if narrowed or query.in_game_order else [c.id]
    rows = query.of(reader, tables.rolls, order, *of_action, *in_time, **wanted)
    rollers = {who(row.character) for row in rows if row.character}
    names, in_full = titles(reader, rollers, bare=True), titles(reader, rollers)
    struck = reader.struck(row.origin or row.action for row in rows)
    alone = now.many(StruckRoll, (row.id for row in rows))
    earlier = {was.successor: was.id for was in now.owned(StruckRoll, *(row.id for row in rows if row.origin))}
    return [
        Roll(
            **structs.asdict(_read_roll(row.body)),
            year=row.year,
            draw=row.draw,
            action=row.action,
            character_name=names[who(row.character)] if row.character else None,
            character_in_full=in_full[who(row.character)] if row.character else None,
            sealed=row.shadow is not None,
            struck=struck.get(row.origin or row.action) or (alone[row.id].reason if row.id in alone else None),
            replaces=earlier.get(row.id),
            replaced_by=alone[row.id].successor if row.id in alone else None,
            origin=row.origin,
            place=row.place,
        )
        for row in rows
    ]


def roll_numbered(reader: Reader, id: int) -> Roll:
    for roll in rolls(reader, RollQuery(id=id)):
        return roll
    raise Missing("not_found", f"There is no roll {id}.")


class DrawQuery(InYear):
    number: Id | None = None


def draws(reader: Reader, query: DrawQuery) -> list[Draw]:
    """The draws made so far, each with its commitment and the secret that it revealed."""

    def draw(row: Any) -> Draw:
        body = json.decode(row.body)
        place = {"number": row.number, "year": row.year, "action": row.action, "committed_by": row.committed_by}
        return Draw(**body, **place, salt=body["luck"] + body["signature"])

    return list(map(draw, query.of(reader, tables.draws, [tables.draws.c.number], number=query.number)))


class ActionQuery(InYear):
    id: Id | None = None
    name: Name | None = None
    member: MemberId | None = None


def actions(reader: Reader, query: ActionQuery) -> list[ActionView]:
    """Who asked for what, and when."""
    wanted = query.model_dump(include={"id", "name", "member"})
    rows = query.of(reader, tables.actions, [tables.actions.c.id], **wanted)
    struck = reader.struck(row.id for row in rows)

    def taken(r: Any) -> ActionView:
        input = json.decode(r.body, type=Order).input if r.body else {}
        if r.part and r.name in ACTIONS and ACTIONS[r.name].withholds(reader.as_of(None), input, reader.viewer):
            input = {}
        member, player = (reader.members.get(id) if id else None for id in (r.member, input.get("on_behalf_of")))
        when = (r.id, r.year, r.at, r.name, r.status, r.checkpoint)
        return ActionView(*when, r.member, member, player, input, json.decode(r.created), struck.get(r.id))

    return list(map(taken, rows))


def action_numbered(reader: Reader, id: int) -> ActionView:
    for taken in actions(reader, ActionQuery(id=id)):
        return taken
    raise Missing("not_found", f"There is no action {id}.")


def read_as_logged(reader: Reader, id: int) -> tuple[int, Rolled]:
    """A roll's position in the log, and the fact that the read model claims is there."""
    row = reader.rows(reader.select(tables.rolls).where(tables.rolls.c.id == id))[0]
    return row.position, _read_roll(row.body)
