"""A campaign's tables: reading any of them, and rolling a named one."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import structs
from pydantic import Field

from application.orders.sealing import as_sealed
from application.tables.costs import own_cost
from domain.core.fields import CharacterId, DynastyId, Form, Name, TerritoryId
from domain.core.refusals import Missing
from domain.lifecycle.tables import BirthTable, DeathTable
from domain.tables.asking import RollNamedTable
from domain.tables.tables import MAX_AMOUNT, NO_DICE
from domain.yearly_tables.tables import GroupTable, YearlyTable
from integrations.discord.acting import act
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin, PostItem
from projections.name_keys import name_key
from projections.reading.reader import Reader


class OfTable(Form):
    name: Annotated[Name, Field(json_schema_extra={"x-ref": "table"})]
    """Such as old age, childhood or birth."""
    character: CharacterId | None = None
    """Roll one of the game's named tables for this character."""
    dynasty: DynastyId | None = None
    """Or for this house."""
    territory: TerritoryId | None = None
    """Or for this territory."""
    target_character: CharacterId | None = None
    """For a table that targets a character."""
    target_dynasty: DynastyId | None = None
    """For a table that targets a house."""
    target_territory: TerritoryId | None = None
    """For a table that targets a territory."""
    amount: Annotated[int, Field(ge=1, le=MAX_AMOUNT)] | None = None
    """For a table that asks for one, such as how much to sell."""
    sealed: bool = False
    """Give the roll as a sealed order, which is opened when time moves on."""
    repeat: bool = False
    """Give it as a sealed order for every month, until you withdraw it."""


def _span(low: int, high: int | None) -> str:
    return f"{low} and over" if high is None else str(low) if low == high else f"{low} to {high}"


def _bands(table: DeathTable) -> Iterator[str]:
    for band in table.bands:
        rising = f", and one more every {band.rises_every} years" if band.rises_every else ""
        yield f"Aged {_span(band.from_age, band.to_age)}: dies on {band.chance} or less{rising}"


def tables_of(reader: Reader) -> dict[str, tuple[str, list[str]]]:
    """Each one's dice and rows, by its name."""
    own = reader.rules.tables
    found = {
        name: (f"a d{each.sides}", list(_bands(each)))
        for name, each in (("old age", own.old_age), ("childhood", own.childhood))
    }
    yearly = (each.table for each in reader.all(YearlyTable))
    for table in list[BirthTable | GroupTable]([*own.birth, *yearly]):
        rows = [f"{_span(row.low, row.high)}: {row.outcome.replace('_', ' ')}" for row in table.rows]
        found[table.name] = (f"a d{table.sides}", rows)
    for named in reader.rules.named_tables:
        rows = [f"{_span(row.low, row.high)}: {row.outcome} ({chance})" for row, chance in named.odds()]
        if named.dice == NO_DICE and len(named.rows) == 1:
            rows = [named.rows[0].outcome]
        worked_out = own_cost(reader, named)
        cost = [worked_out] if worked_out else [f"Costs {formula} {name}" for name, formula in named.cost.items()]
        terms = [*cost, *(f"Needs {words}" for words in sorted(named.needs))]
        terms += ["It is secret, so roll it with /secret-table"] if named.secret else []
        found[named.name] = ("no dice" if named.dice == NO_DICE else named.dice, [*terms, *rows])
    return found


@command("table", subject="dynasty", suggestions={"table": lambda reader: list(tables_of(reader))})
def table(context: CommandContext, asked: OfTable) -> Message:
    """One of the campaign's tables, row by row. Name a character, a house or a territory to roll it."""
    if given := asked.model_dump(exclude={"name", "sealed", "repeat"}, exclude_none=True):
        action, input = RollNamedTable.NAME, {"table": asked.name, **given}
        if asked.sealed or asked.repeat:
            action, input = as_sealed(action, input, asked.repeat)
        return act(
            CommandContext(context.application, structs.replace(context.call, input=input), context.viewer), action
        )
    with context.reading() as reader:
        known = tables_of(reader)
    for name, (dice, rows) in known.items():
        if name_key(name) == name_key(asked.name.replace("_", " ")):
            title = f"{name[:1].upper()}{name[1:]}, on {dice}"
            return context.telling(Bulletin(title, "rules", [], list(map(PostItem, rows))))
    raise Missing("not_found", f"No table is called {asked.name}. There are: {', '.join(known)}.")


SUBJECT = (table,)
