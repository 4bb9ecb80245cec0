"""What a player risks by rolling a named table. It must all be their own, and they must be able to pay the worst."""

from functools import cache

from domain.core.actors import Actor
from domain.core.refusals import Forbidden, require
from domain.core.state import State
from domain.dynasty.control import Party, require_authority, require_house, speaks_for
from domain.dynasty.people import Character
from domain.realm.module import RealmRules
from domain.realm.treasury import balance
from domain.tables.rolling import Roller
from domain.tables.tables import NamedTable, NamedTableRules


def _reached_from(rules: NamedTableRules, first: NamedTable) -> list[NamedTable]:
    tables, seen = [first], {first.key}
    for table in tables:
        for row in table.rows:
            if (onward := rules.table_named(row.then)) and onward.key not in seen:
                tables.append(onward)
                seen.add(onward.key)
    return tables


def _worst_loss(state: State, first: NamedTable, roller: Roller, person: Character) -> int:
    """The most that someone's purse can fall by, at any point on the way through the tables."""
    rules = NamedTableRules.of(state)

    @cache
    def from_here(name: str) -> int:
        if not (table := rules.table_named(name)):
            return 0
        theirs = roller.on(state, table)[1] == person
        return max(0, *(from_here(row.then) - row.pay * theirs for row in table.rows))

    return from_here(first.name)


def require_own_stakes(state: State, actor: Actor, first: NamedTable, roller: Roller, field: str) -> None:
    has_money = RealmRules.of(state).realm
    for table in _reached_from(NamedTableRules.of(state), first):
        subject, person = roller.on(state, table)
        pays = has_money and any(row.pay for row in table.rows)
        personal = any(row.skill or row.effect != "none" for row in table.rows)
        if subject and table.rolls_for == "house":
            require_house(state, actor, subject, field)
            message = f"{table.name} cannot be rolled while the house has no head."
            require(person or not (pays or personal), "no_head", message, field)
        if person is None:
            continue
        require(person.approved, "unapproved", f"A moderator must approve {person.name} first.", field)
        written_on = table.rolls_for == "character" and any(row.field for row in table.rows)
        if (personal or written_on) and not speaks_for(state, actor, Party(person.id)):
            message = f"{table.name} could change {person.name}, who is not your character. Ask a moderator to roll it."
            raise Forbidden("not_yours", message, field)
        if pays:
            require_authority(state, actor, person.id, field)
            _require_the_worst(state, first, roller, person, field)


def _require_the_worst(state: State, first: NamedTable, roller: Roller, person: Character, field: str) -> None:
    """A debt would not do: a player could keep what their winners gain, and never pay for their losers."""
    worst, has, money = _worst_loss(state, first, roller, person), balance(state, person.id), state.rules.words.money
    message = f"{first.name} could cost {person.name} {money(worst)}, and they have {money(has)}. Send them more first."
    require(has >= worst, "cannot_pay", message, field)
