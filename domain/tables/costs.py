"""What a table requires and costs. Money comes from the roller's own purse, and goods from their house."""

from collections.abc import Iterator

from domain.core.facts import fact
from domain.core.refusals import Refused
from domain.core.scene import Scene
from domain.core.state import State
from domain.economy.books import Books
from domain.economy.module import MONEY, EconomyRules
from domain.economy.records import Basket
from domain.economy.stocks import adjust, house_name, in_words, pay
from domain.realm.territories import Territory
from domain.realm.treasury import Payment, balance
from domain.tables.effects import asset_obstacles, goods_in
from domain.tables.names import amounts_for, worked_out
from domain.tables.rollers import Roller
from domain.tables.tables import Kind, NamedTable


@fact("table_cost_paid")
class TableCostPaid(Payment, frozen=True):
    pass


def cost_for(state: State, table: NamedTable, roller: Roller) -> Basket:
    return {key: amount for key, amount in amounts_for(state, table.cost, table, roller).items() if amount > 0}


def means_of(state: State, table: NamedTable, roller: Roller, key: str) -> tuple[str, int]:
    """Who would pay in money or in a good, and how much of it they have."""
    person = roller.person(state, table.rolls_for)
    if key == MONEY and person:
        return person.name, balance(state, person.id)
    return house_name(Books(state), roller.dynasty), Books(state).held(roller.dynasty, key)


def obstacles(state: State, table: NamedTable, roller: Roller) -> Iterator[Refused]:
    """Why the table cannot be rolled for them now, whoever asks."""
    if unmet := sorted(words for words, need in table.needs.items() if not worked_out(state, need, table, roller)):
        yield Refused("needs", f"{table.name} needs {', and '.join(unmet)}.", "table")
    yield from shortfalls(state, table, roller)


def shortfalls(state: State, table: NamedTable, roller: Roller) -> Iterator[Refused]:
    rules, cost = EconomyRules.of(state), cost_for(state, table, roller)
    for key, amount in cost.items():
        payer, has = means_of(state, table, roller, key)
        if has < amount:
            message = f"{table.name} costs {in_words(rules, cost)}, and {payer} has {in_words(rules, {key: has})}."
            yield Refused("insufficient_funds" if key == MONEY else "insufficient_goods", message, "table")


def obstacles_to_asking(state: State, table: NamedTable, roller: Roller) -> Iterator[Refused]:
    """Nobody pays to roll for an asset or a territory when no row could give them one."""
    yield from obstacles(state, table, roller)
    wanted = state[Territory].get(roller.side(True).territory)
    if wanted and wanted.possessor and any(row.claims for row in table.rows):
        yield Refused("held", f"{wanted.name} is already held. Choose land that nobody holds.", "target_territory")
    giving = [row for row in table.rows if row.asset and not row.on_target]
    levels = (row.asset_levels if isinstance(row.asset_levels, int) else 1 for row in giving)
    bars = [next(asset_obstacles(state, row, roller, n), None) for row, n in zip(giving, levels, strict=True) if n >= 0]
    if bars and all(bars):
        yield Refused("needs", str(bars[0]), "table")


def pay_cost(scene: Scene, table: NamedTable, roller: Roller) -> Basket:
    if not table.cost:
        return {}
    cost, person = cost_for(scene.state, table, roller), roller.person(scene.state, table.rolls_for)
    if person and MONEY in cost:
        scene.record(TableCostPaid(person.id, None, cost[MONEY], f"The cost of {table.name}"))
    pay(scene, roller.dynasty, None, goods_in(scene.state, cost), f"The cost of {table.name}")
    return cost


def refund(scene: Scene, table: str, kind: Kind, roller: Roller, paid: Basket, cause: int) -> None:
    """If whoever paid has died, the money goes to the head of their house."""
    state, reason = scene.state, f"The cost of {table}, returned"
    payers = (roller.person(state, kind), roller.person(state, "house"))
    if (person := next((each for each in payers if each and each.alive), None)) and MONEY in paid:
        scene.record(TableCostPaid(None, person.id, paid[MONEY], reason), cause)
    if roller.dynasty:
        adjust(scene, roller.dynasty, goods_in(state, paid), reason, cause)
