"""What a roll puts at stake. The roller's side must be the player's own, and the target's needs consent."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import sha256

from domain.core.actors import Actor
from domain.core.refusals import Forbidden, require
from domain.core.state import State
from domain.dynasty.control import Party, require_authority, require_house, speaks_for
from domain.dynasty.people import Character
from domain.dynasty.skillset import key_of
from domain.economy.module import MONEY, Amounts, EconomyRules
from domain.economy.naming import require_steward
from domain.economy.stocks import amount_in_words
from domain.realm.module import RealmRules
from domain.tables.costs import cost_for, means_of
from domain.tables.names import least_of
from domain.tables.odds import dangers
from domain.tables.rollers import Roller
from domain.tables.tables import Kind, NamedTable, NamedTableRules, Row, Step


def party_of(side: Roller, kind: Kind) -> Party | None:
    """Who answers for a side. Nobody does for land that nobody holds."""
    if kind == "house":
        return Party(side.dynasty, "house") if side.dynasty else None
    return Party(side.character, "person" if kind == "character" else "estate") if side.character else None


def _keys(amounts: Amounts) -> set[str]:
    return set(map(key_of, amounts))


def _touched(state: State, side: Roller, kind: Kind, row: Row, taken: bool) -> Iterator[Party | None]:
    """With `taken`, these are the ones from whom the row takes. Otherwise they bear its other effects."""
    person, amounts = side.person(state, kind), _keys(row.take if taken else row.gain)
    if not taken and row.field:
        yield party_of(side, kind)
    if person and not taken and (row.skill or row.effect != "none"):
        yield Party(person.id)
    if person and (MONEY in amounts or (row.pay and not taken)):
        yield Party(person.id, "estate")
    if amounts - {MONEY} or (row.asset and not taken):
        yield party_of(side, "house")


def targets_at_stake(state: State, first: NamedTable, roller: Roller) -> list[Party]:
    """All on the target's side whom some row could change, on any table that the roll could lead to."""
    found: list[Party | None] = []
    for table, for_target in NamedTableRules.of(state).steps_from(first) if roller.target else ():
        target, kind = roller.side(True), table.rolls_for if for_target else table.kind_for(True)
        for row in table.rows:
            found += _touched(state, target, kind, row, taken=True)
            if for_target or row.on_target:
                found += _touched(state, target, kind, row, taken=False)
            if row.asset and target.territory:  # it would stand on their land
                found.append(party_of(target, "territory"))
    return list(dict.fromkeys(filter(None, found)))


def in_danger(state: State, table: NamedTable, side: Roller, roller: Roller) -> bool:
    people = (side.person(state, kind) for kind in ("character", "house"))
    return not {person.id for person in people if person}.isdisjoint(dangers(state, table, roller))


def _stated(value: object) -> object:
    """Without what is left at its default, so that a key which a later release adds changes nothing."""
    if is_dataclass(value):
        said = ((part, getattr(value, part.name)) for part in fields(value))
        return sorted(
            (part.name, _stated(each)) for part, each in said if each != part.default and each not in ({}, ())
        )
    return list(map(_stated, value)) if isinstance(value, tuple | list) else value


def digest_of(*terms: object) -> int:
    """An offer keeps this, and so lapses if the rules that it was made under are changed."""
    return int.from_bytes(sha256(repr(_stated(terms)).encode()).digest()[:6])


def terms_of(rules: NamedTableRules, table: NamedTable, cost: dict[str, int]) -> int:
    return digest_of([step.table for step in rules.steps_from(table)], cost)


def require_own_stakes(state: State, actor: Actor, first: NamedTable, roller: Roller, field: str) -> None:
    has_money = RealmRules.of(state).realm
    for table in (step.table for step in NamedTableRules.of(state).steps_from(first) if not step.for_target):
        kind, rows = table.rolls_for, [row for row in table.rows if not row.on_target]
        subject, person, cost = (
            roller.subject(kind),
            roller.person(state, kind),
            _keys(table.cost if table is first else {}),
        )
        goods = {key for row in rows for key in _keys(row.gain)} | cost
        pays = has_money and any(row.pay or MONEY in _keys(row.gain) for row in rows)
        personal = any(row.skill or row.effect != "none" for row in rows)
        if subject and kind == "house":
            require_house(state, actor, subject, field)
            message = f"{table.name} cannot be rolled while the house has no head."
            require(person or not (pays or personal), "no_head", message, field)
        if roller.dynasty and (goods - {MONEY} or any(row.asset for row in rows)):
            require_steward(state, actor, roller.dynasty, field)
        if person is None:
            continue
        require(person.approved, "unapproved", f"A moderator must approve {person.name} first.", field)
        written_on = kind == "character" and any(row.field for row in rows)
        if (personal or written_on) and not speaks_for(state, actor, Party(person.id)):
            message = f"{table.name} could change {person.name}, who is not your character. Ask a moderator to roll it."
            raise Forbidden("not_yours", message, field)
        if pays or MONEY in cost or any(row.claims for row in rows):
            require_authority(state, actor, person.id, field)


def _worst_loss(state: State, first: NamedTable, roller: Roller, key: str, payer: Character | None) -> int:
    """The most that a purse, or the house's stock of a good, can fall by at any point on the way through the tables."""
    rules, economy = NamedTableRules.of(state), EconomyRules.of(state)

    def change(step: Step, row: Row) -> int:
        if step.for_target or row.on_target or (key == MONEY and roller.person(state, step.table.rolls_for) != payer):
            return 0
        gain = dict(economy.keyed(row.gain)).get(key, 0)
        return (row.pay if key == MONEY else 0) + least_of(state, gain, step.table, roller)

    @cache
    def from_here(step: Step | None) -> int:
        if step is None:
            return 0
        return max(0, *(from_here(rules.onward(step, n)) - change(step, row) for n, row in enumerate(step.table.rows)))

    pays_the_cost = key != MONEY or roller.person(state, first.rolls_for) == payer
    return from_here(Step(first)) + (cost_for(state, first, roller).get(key, 0) if pays_the_cost else 0)


def require_the_worst(state: State, first: NamedTable, roller: Roller, field: str) -> None:
    """A debt would not do: a player could keep what their winners gain, and never pay for their losers.

    A meter, such as unrest, is no wealth, and simply stops at zero.
    """
    rules, at_stake = EconomyRules.of(state), dict[tuple[str, str], NamedTable]()
    for table in (step.table for step in NamedTableRules.of(state).steps_from(first) if not step.for_target):
        for row in table.rows:
            keys = (*(key for key, _ in rules.keyed(row.gain)), *([MONEY] if row.pay else []))
            at_stake |= {(key, table.rolls_for): table for key in keys}
    for (key, _), table in at_stake.items():
        good, person = rules.good_named(key), roller.person(state, table.rolls_for)
        is_wealth = (rules.economy and good.kind != "meter") if good else (person and RealmRules.of(state).realm)
        if is_wealth:
            worst, (payer, has) = _worst_loss(state, first, roller, key, person), means_of(state, table, roller, key)
            lost, held = (amount_in_words(rules, key, amount) for amount in (worst, has))
            message = f"{first.name} could cost {payer} {lost}, and they have {held}. Send them more first."
            require(has >= worst, "cannot_pay", message, field)
