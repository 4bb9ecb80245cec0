"""Rolling a named table, and on through those that it leads to. Every die is cast before any row takes effect."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from domain.core.dice import Modifier, Rolled, nonzero, total_of
from domain.core.facts import Amount, Fact, Prose, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.custom_fields.values import FieldSet
from domain.dynasty.death import end_life
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty, house, who
from domain.dynasty.skills import bonus_from
from domain.dynasty.skillset import Skill
from domain.lifecycle.childbirth import LeftBarren
from domain.realm.dues import Due, DueSet
from domain.realm.module import RealmRules
from domain.realm.treasury import Payment, balance
from domain.tables.fields import field_of, kept_on, value_after, value_of
from domain.tables.tables import Influence, NamedTable, NamedTableRules, Row

PURPOSE = "named_table"
# A field can hold more than a roll's page or the read models could.
MOST_ADDED = 1_000_000


class Roller(NamedTuple):
    """A character with their house, or a house with its head. So a table for one can lead to a table for the other."""

    character: int | None
    dynasty: int | None

    def on(self, state: State, table: NamedTable) -> tuple[int | None, Character | None]:
        """Whose fields the table concerns, and whose skills, purse and life."""
        if table.rolls_for == "character":
            return self.character, state[Character].get(self.character)
        dynasty = state[Dynasty].get(self.dynasty)
        return self.dynasty, state[Character].get(dynasty.head if dynasty else None)


@fact("fortune_told")
class TableResultTold(Fact, frozen=True):
    table: str
    outcome: str
    roll: int
    character: int | None = None
    dynasty: int | None = None

    def tell(self) -> Telling:
        whose = house(self.dynasty) if self.dynasty else who(self.character or 0)
        return (f"{self.table}, for ", whose, f": {self.outcome.rstrip('.')}.")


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
        verb = "gained" if self.payee else "lost"
        return (who(self.payee or self.payer or 0), f" {verb} ", Amount(self.amount), f": {self.reason}")


def _influence(state: State, table: NamedTable, roller: Roller, by: Influence) -> Modifier:
    (subject, person), sign = roller.on(state, table), -1 if by.against else 1
    if person and (skill := FamilyRules.of(state).skill_named(by.skill)):
        return bonus_from(person, skill, by.per, sign)
    field = field_of(state, table, by.field)
    if field and field.on != kept_on(table):
        subject = roller.dynasty if field.on == "dynasty" else person.id if person else None
    value = (field and subject and value_of(state, field, subject)) or "0"
    steps = max(-MOST_ADDED, min(int(Decimal(value) / by.per), MOST_ADDED))
    return Modifier(by.field, sign * steps, f"{by.field} {value}, one for every {by.per}")


def modifiers_on(state: State, table: NamedTable, roller: Roller) -> tuple[Modifier, ...]:
    return nonzero(*(_influence(state, table, roller, by) for by in table.modifiers))


def deadliness(
    rules: NamedTableRules, first: NamedTable, bonus: Callable[[NamedTable], int], theirs: Callable[[NamedTable], bool]
) -> Fraction:
    """The exact chance that a roll kills someone, here or further on. A table that is not `theirs` kills another."""
    known: dict[str, Fraction] = {}

    def of(table: NamedTable | None) -> Fraction:
        if table and table.key not in known:
            chances = (
                chance * (theirs(table) if row.effect == "dies" else of(rules.table_named(row.then)))
                for row, chance in table.odds(bonus(table)).items()
            )
            known[table.key] = sum(chances, Fraction(0))
        return known[table.key] if table else Fraction(0)

    return of(first)


def danger_to(person: Character, state: State, table: NamedTable, roller: Roller) -> Fraction:
    return deadliness(
        NamedTableRules.of(state),
        table,
        lambda each: total_of(modifiers_on(state, each, roller)),
        lambda each: roller.on(state, each)[1] == person,
    )


def _cast(scene: Scene, table: NamedTable, roller: Roller, label: str) -> tuple[Rolled, Row]:
    count, sides = table.pool
    dice = tuple(scene.roll(f"{label}/{number}", sides) for number in range(count))
    modifiers = modifiers_on(scene.state, table, roller) + scene.added(dice[0])
    row = table.row(total := sum(die.value for die in dice) + total_of(modifiers))
    span = str(row.low) if row.high == row.low else f"{row.low}–{row.high}"
    said = f"On {table.name}, {span}: {row.outcome}"
    person = roller.on(scene.state, table)[1]
    id, character = scene.next_roll, person.id if person else None
    return Rolled(id, PURPOSE, character, dice, row.outcome, (said,), modifiers, total, note=table.name), row


def roll_named(scene: Scene, first: NamedTable, roller: Roller, label: str, asked: bool = False) -> None:
    """Unless someone `asked`, a row that does nothing makes no news."""
    rules, cause = NamedTableRules.of(scene.state), None
    cast: list[tuple[NamedTable, Row, int, int]] = []
    table: NamedTable | None = first
    while table and (subject := roller.on(scene.state, table)[0]):
        rolled, row = _cast(scene, table, roller, f"{label}/{len(cast)}")
        cause = scene.record(rolled, cause)
        if scene.overruled(rolled.dice[0]):
            break
        if asked or cast or not row.uneventful:
            whose = (None, subject) if table.rolls_for == "house" else (subject, None)
            scene.record(TableResultTold(table.name, row.outcome, rolled.id, *whose), cause)
        cast.append((table, row, rolled.id, cause))
        table = rules.table_named(row.then)
    for table, row, roll, cause in cast:
        _take_effect(scene, table, row, roller, roll, cause)


def _level_after(rules: FamilyRules, person: Character, skill: Skill, row: Row) -> int:
    was = person.skill(skill.key)
    return max(0, min(was + row.levels, max(was, rules.cap_of(skill))))


def _in_vain(state: State, row: Row, person: Character | None) -> Iterator[str]:
    """For each effect of a row that cannot happen, the reason, to follow the name of whoever it was for."""
    rules = FamilyRules.of(state)
    if not (person and person.alive):
        if row.skill or row.pay or row.effect != "none":
            yield "had died, so nothing came of it." if person else "has no head, so nothing came of it."
        return
    if skill := rules.skill_named(row.skill):
        if person.role != "main":
            yield f"is an auxiliary and has no skills, so {skill.name} did not change."
        elif (level := _level_after(rules, person, skill, row)) == person.skill(skill.key):
            yield f"stays at {skill.name} {level}, which is as {'high' if row.levels > 0 else 'low'} as it goes."
    if row.pay and not RealmRules.of(state).realm:
        yield f"{'gained' if row.pay > 0 else 'lost'} nothing, because this game has no money."
    if row.effect == "barren" and person.sex != "F":
        yield "was not left barren, because only a woman can be."


def _pay(scene: Scene, table: NamedTable, pay: int, person: Character, cause: int) -> None:
    """What cannot be paid of a loss is owed. It joins any earlier debt to the same table."""
    state = scene.state
    if amount := max(pay, -balance(state, person.id)):
        payer, payee = (None, person.id) if amount > 0 else (person.id, None)
        scene.record(TableMoneyPaid(payer, payee, abs(amount), table.name), cause)
    if state.engine >= 3 and (unpaid := amount - pay):
        debtor = house(person.dynasty) if table.rolls_for == "house" and person.dynasty else who(person.id)
        same = (table.name, "charge", 0)
        earlier = next(
            (due for due in state[Due].where("party", debtor) if (due.reason, due.direction, due.yearly) == same), None
        )
        id, arrears = (earlier.id, earlier.arrears) if earlier else (state[Due].next_id, 0)
        scene.record(DueSet(id, "charge", debtor, table.name, arrears=arrears + unpaid), cause)


def _take_effect(scene: Scene, table: NamedTable, row: Row, roller: Roller, roll: int, cause: int) -> None:
    state, rules = scene.state, FamilyRules.of(scene.state)
    subject, person = roller.on(state, table)
    if subject and (field := field_of(state, table, row.field)):
        scene.record(FieldSet(field.id, subject, value_after(row, field, value_of(state, field, subject))), cause)
    for why in _in_vain(state, row, person) if state.engine >= 3 else ():
        scene.record(TableRowHadNoEffect(person.id if person else None, roller.dynasty, why, roll), cause)
    if not (person and person.alive):
        return
    if person.role == "main" and (skill := rules.skill_named(row.skill)):
        level = _level_after(rules, person, skill, row)
        if level != person.skill(skill.key):
            scene.record(SkillChanged(person.id, skill.key, skill.name, level, roll), cause)
    if RealmRules.of(state).realm:
        _pay(scene, table, row.pay, person, cause)
    if row.effect == "barren" and person.sex == "F" and not person.barren:
        scene.record(LeftBarren(person.id, roll), cause)
    if row.effect == "dies":
        end_life(scene, person.id, f"by a roll on {table.name}", roll, cause)
