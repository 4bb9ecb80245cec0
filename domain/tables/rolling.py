"""Rolling a named table, and on through those that it leads to. Every die is cast before any row takes effect."""

from domain.core.dice import Rolled, total_of
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.scene import Scene
from domain.dynasty.people import house, who
from domain.economy.module import EconomyRules
from domain.formulas.values import FormulaDice
from domain.realm.territories import land
from domain.tables.effects import Result, take_effect
from domain.tables.names import amounts_for, worked_out
from domain.tables.odds import modifiers_on
from domain.tables.rollers import Roller
from domain.tables.tables import NamedTable, NamedTableRules, Row

PURPOSE = "named_table"
AMOUNTS = "table_amounts"


@fact("fortune_told")
class TableResultTold(Fact, frozen=True):
    table: str
    outcome: str
    roll: int
    character: int | None = None
    dynasty: int | None = None
    territory: int | None = None
    target: Mention | None = None

    def tell(self) -> Telling:
        whose = land(self.territory) if self.territory else house(self.dynasty) if self.dynasty else None
        aimed: Telling = (" on ", self.target) if self.target else ()
        return (f"{self.table}, for ", whose or who(self.character or 0), *aimed, f": {self.outcome.rstrip('.')}.")


def _told(table: NamedTable, row: Row, roller: Roller, roll: int) -> TableResultTold:
    whose = (roller.subject(kind) if kind == table.rolls_for else None for kind in ("character", "house", "territory"))
    character, dynasty, territory = whose
    target = roller.target.mention(table.kind_for(True)) if roller.target and table.target != "none" else None
    return TableResultTold(table.name, row.outcome, roll, character, dynasty, territory, target)


def cast(scene: Scene, table: NamedTable, roller: Roller, label: str) -> tuple[Rolled | None, Row]:
    """Without dice, the modifiers alone choose the row."""
    count, sides = table.pool
    dice = tuple(scene.roll(f"{label}/{number}", sides) for number in range(count))
    modifiers = modifiers_on(scene.state, table, roller) + (scene.added(dice[0]) if dice else ())
    row = table.row(total := sum(die.value for die in dice) + total_of(modifiers))
    if not dice:
        return None, row
    said = f"On {table.name}, {row.span}: {row.outcome}"
    person = roller.person(scene.state, table.rolls_for)
    id, character = scene.next_roll, person.id if person else None
    return Rolled(id, PURPOSE, character, dice, row.outcome, (said,), modifiers, total, note=table.name), row


def _with_amounts(scene: Scene, result: Result, label: str) -> Result:
    """A row's own dice are one more roll. If that is overruled, the row gives and takes nothing."""
    state, table, row, roller = scene.state, result.table, result.row, result.roller
    if not row.formulas:
        return result
    dice = FormulaDice(scene, label)
    gain, take = (amounts_for(state, amounts, table, roller, dice) for amounts in (row.gain, row.take))
    levels = worked_out(state, row.asset_levels, table, roller, dice) if row.asset else None
    if dice.dice:
        amounts = [*gain.items(), *take.items(), *([(row.asset, levels)] if levels else [])]
        outcome = ", ".join(f"{EconomyRules.of(state).name_for(key)} {n:,}" for key, n in amounts) or "nothing"
        person = roller.person(state, table.rolls_for)
        rows = tuple(f"{name}: {formula}" for name, formula in row.formulas if isinstance(formula, str))
        character = person.id if person else None
        rolled = Rolled(scene.next_roll, AMOUNTS, character, tuple(dice.dice), outcome, rows, note=table.name)
        result = result._replace(cause=scene.record(rolled, result.cause))
        if scene.overruled(dice.dice[0]):
            return result
    return result._replace(gain=gain, take=take, asset_levels=levels)


def roll_named(scene: Scene, first: NamedTable, roller: Roller, label: str, asked: bool = False) -> None:
    """Unless someone `asked`, a row that does nothing makes no news."""
    rules, cause = NamedTableRules.of(scene.state), None
    results: list[Result] = []
    table: NamedTable | None = first
    while table and roller.subject(table.rolls_for):
        rolled, row = cast(scene, table, roller, f"{label}/{len(results)}")
        if rolled:
            cause = scene.record(rolled, cause)
            if scene.overruled(rolled.dice[0]):
                break
        result = Result(table, row, roller, rolled.id if rolled else 0, cause, {}, {}, None)
        if asked or results or not row.uneventful:
            scene.record(_told(table, row, roller, result.roll), cause)
        results.append(_with_amounts(scene, result, f"{label}/{len(results)}/amounts"))
        table, roller = rules.table_named(row.then), roller.side(row.on_target)
    for result in results:
        take_effect(scene, result)
