"""What a row of a named table does: to a field, a skill, a purse, a house's goods and assets, or a life."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.facts import Amount, Fact, Prose, Telling, fact
from domain.core.refusals import Refused
from domain.core.scene import Scene
from domain.core.state import State
from domain.custom_fields.values import FieldSet
from domain.dynasty.death import end_life
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, house, who
from domain.dynasty.skillset import Skill
from domain.economy.assets import (
    MAX_MONTHS_TO_BUILD,
    asset_or_new,
    begin,
    change_level,
    obstacles,
    room_for,
)
from domain.economy.books import Books
from domain.economy.module import MONEY, AssetKind, EconomyRules
from domain.economy.records import Basket, Site, Work
from domain.economy.stocks import adjust, cap_on, lose_the_excess, pay
from domain.lifecycle.childbirth import LeftBarren
from domain.realm.module import RealmRules
from domain.realm.territories import Territory, TerritoryPassed
from domain.realm.treasury import Payment, balance
from domain.tables.debts import owe
from domain.tables.fields import field_of, value_after, value_of
from domain.tables.names import worked_out
from domain.tables.rollers import Roller
from domain.tables.tables import NamedTable, Row


@fact("skill_changed")
class SkillChanged(Fact, frozen=True):
    character: int
    skill: str
    called: str
    level: int
    roll: int

    def apply(self, state: State) -> None:
        levels = state[Character][self.character].skills | {self.skill: self.level}
        state[Character].edit(self.character, skills={skill: level for skill, level in levels.items() if level})

    def tell(self) -> Telling:
        return (who(self.character), f" now has {self.called} {self.level}.")


@fact("fortune_without_effect")
class TableRowHadNoEffect(Fact, frozen=True):
    """A row promised something that could not happen."""

    character: int | None
    dynasty: int | None
    why: Prose
    roll: int

    def tell(self) -> Telling:
        return (who(self.character) if self.character else house(self.dynasty or 0), f" {self.why}")


@fact("fortune_paid")
class TableMoneyPaid(Payment, frozen=True):
    def tell(self) -> Telling:
        if self.payer and self.payee:
            return (who(self.payee), " took ", Amount(self.amount), " from ", who(self.payer), f": {self.reason}")
        verb = "gained" if self.payee else "lost"
        return (who(self.payee or self.payer or 0), f" {verb} ", Amount(self.amount), f": {self.reason}")


class Result(NamedTuple):
    """A row that has come up, with its formulas worked out."""

    table: NamedTable
    row: Row
    roller: Roller
    # 0 if the table has no dice.
    roll: int
    cause: int | None
    gain: Basket
    take: Basket
    # None if it changes no asset.
    asset_levels: int | None


def _level_after(rules: FamilyRules, person: Character, skill: Skill, row: Row) -> int:
    was = person.skill(skill.key)
    return max(0, min(was + row.levels, max(was, rules.cap_of(skill))))


def _in_vain(state: State, row: Row, money: int, person: Character | None) -> Iterator[str]:
    """For each effect of a row that cannot happen, the reason, to follow the name of whoever it was for."""
    rules = FamilyRules.of(state)
    if not (person and person.alive):
        if row.skill or money or row.effect != "none":
            yield "had died, so nothing came of it." if person else "has no head, so nothing came of it."
        return
    if skill := rules.skill_named(row.skill):
        if person.role != "main":
            yield f"is an auxiliary and has no skills, so {skill.name} did not change."
        elif (level := _level_after(rules, person, skill, row)) == person.skill(skill.key):
            yield f"stays at {skill.name} {level}, which is as {'high' if row.levels > 0 else 'low'} as it goes."
    if money and not RealmRules.of(state).realm:
        yield f"{'gained' if money > 0 else 'lost'} nothing, because this game has no money."
    if row.effect == "barren" and person.sex != "F":
        yield "was not left barren, because only a woman can be."


def _pay(scene: Scene, result: Result, money: int, person: Character) -> None:
    """What cannot be paid of a loss is owed."""
    table = result.table
    if amount := max(money, -balance(scene.state, person.id)):
        payer, payee = (None, person.id) if amount > 0 else (person.id, None)
        scene.record(TableMoneyPaid(payer, payee, abs(amount), table.name), result.cause)
    if scene.state.engine >= 3 and (unpaid := amount - money):
        by_house = table.kind_for(result.row.on_target) == "house" and person.dynasty
        owe(scene, house(person.dynasty or 0) if by_house else who(person.id), unpaid, table.name, result.cause)


def _take_money(scene: Scene, result: Result) -> None:
    """The roller gets only what the target really has, so nothing is made or owed."""
    state, table = scene.state, result.table
    taker, victim = (result.roller.side(side).person(state, table.kind_for(side)) for side in (False, True))
    if not (taker and victim and taker.alive and victim.alive) or taker == victim:
        return
    if (amount := min(result.take.get(MONEY, 0), balance(state, victim.id))) > 0:
        scene.record(TableMoneyPaid(victim.id, taker.id, amount, table.name), result.cause)


def goods_in(state: State, basket: Basket) -> Basket:
    return {key: amount for key, amount in basket.items() if key in EconomyRules.of(state).goods_by_name}


def _take_goods(scene: Scene, result: Result) -> None:
    taker, victim, books = result.roller.dynasty, result.roller.side(True).dynasty, Books(scene.state)
    for key, wanted in goods_in(scene.state, result.take).items() if taker and victim and taker != victim else ():
        good = books.rules.goods_by_name[key]
        cap, amount = cap_on(books, taker or 0, good), max(0, min(wanted, books.held(victim, key)))
        pay(scene, victim, taker, {key: amount}, result.table.name, result.cause)
        lose_the_excess(scene, taker or 0, good, cap, result.cause)


def _site(kind: AssetKind, side: Roller) -> Site:
    far_end = side.target.territory if side.target and kind.on == "route" else None
    return Site(side.dynasty, None if kind.on == "house" else side.place, far_end)


def asset_obstacles(state: State, row: Row, side: Roller, levels: int) -> Iterator[Refused]:
    """Why a row could not give its asset. More than the asset's limit is no obstacle, and is cut down to it."""
    if not side.dynasty:
        yield Refused("no_house", f"Only a house can have {row.asset}.")
    elif (kind := EconomyRules.of(state).asset_named(row.asset)) and levels >= 0:
        yield from obstacles(Books(state), kind, _site(kind, side), min(levels, 1))


def _give_asset(scene: Scene, result: Result, kind: AssetKind, site: Site, levels: int) -> None:
    state, table = scene.state, result.table
    asset = asset_or_new(Books(state), state, kind, site)
    months = min(worked_out(state, result.row.asset_months, table, result.roller), MAX_MONTHS_TO_BUILD)
    if months > 0 and (more := min(levels, room_for(Books(state), kind, site))) > 0:
        begin(scene, kind, asset, Work(more, months), result.cause)
    else:
        change_level(scene, kind, site, levels, table.name, result.cause)


def _claim(scene: Scene, result: Result, person: Character) -> None:
    wanted = scene.state[Territory].get(result.roller.side(True).territory)
    if wanted and wanted.possessor is None:
        scene.record(TerritoryPassed(wanted.id, None, person.id, f"a roll on {result.table.name}"), result.cause)
    elif wanted:
        why = f"did not gain {wanted.name}, because it is already held."
        scene.record(TableRowHadNoEffect(person.id, person.dynasty, why, result.roll), result.cause)


def _change_holdings(scene: Scene, result: Result, side: Roller) -> None:
    state, row, name, cause = scene.state, result.row, result.table.name, result.cause
    _take_goods(scene, result)
    if side.dynasty:
        adjust(scene, side.dynasty, goods_in(state, result.gain), name, cause)
    if result.asset_levels is None or not (kind := EconomyRules.of(state).asset_named(row.asset)):
        return
    if not (bar := next(asset_obstacles(state, row, side, result.asset_levels), None)):
        _give_asset(scene, result, kind, _site(kind, side), result.asset_levels)
    elif side.dynasty or side.character:
        whose = None if side.dynasty else side.character
        scene.record(TableRowHadNoEffect(whose, side.dynasty, f"did not gain {kind.name}. {bar}", result.roll), cause)


def take_effect(scene: Scene, result: Result) -> None:
    state, rules = scene.state, FamilyRules.of(scene.state)
    table, row, roll, cause = result.table, result.row, result.roll, result.cause
    side, kind = result.roller.side(row.on_target), table.kind_for(row.on_target)
    subject, person, money = side.subject(kind), side.person(state, kind), row.pay + result.gain.get(MONEY, 0)
    if subject and (field := field_of(state, table, row.field, row)):
        scene.record(FieldSet(field.id, subject, value_after(row, field, value_of(state, field, subject))), cause)
    for why in _in_vain(state, row, money, person) if state.engine >= 3 and (person or side.dynasty) else ():
        scene.record(TableRowHadNoEffect(person.id if person else None, side.dynasty, why, roll), cause)
    if row.claims and person and person.alive:
        _claim(scene, result, person)
    if row.take:
        _take_money(scene, result)
    if row.formulas and EconomyRules.of(state).economy:
        _change_holdings(scene, result, side)
    if not (person and person.alive):
        return
    if person.role == "main" and (skill := rules.skill_named(row.skill)):
        level = _level_after(rules, person, skill, row)
        if level != person.skill(skill.key):
            scene.record(SkillChanged(person.id, skill.key, skill.name, level, roll), cause)
    if RealmRules.of(state).realm:
        _pay(scene, result, money, person)
    if row.effect == "barren" and person.sex == "F" and not person.barren:
        scene.record(LeftBarren(person.id, roll), cause)
    if row.effect == "dies":
        how = f"of {table.dies_of}" if table.dies_of else f"by a roll on {table.name}"
        end_life(scene, person.id, how, roll or None, cause)
