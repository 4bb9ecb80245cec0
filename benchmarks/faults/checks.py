"""What the players were told, set against what the log holds afterwards."""

from collections import Counter
from collections.abc import Iterator

from msgspec import to_builtins

from application.application import Application
from application.audits import audit_campaign
from benchmarks.faults.players import Acknowledged
from benchmarks.rig.bench import CAMPAIGN
from domain.core.dice import Rolled
from domain.core.draws import DrawRevealed
from domain.core.orders import ActionTaken, Order
from domain.core.scene import Event
from domain.core.years import YearBegan
from domain.orders.records import OrderOpened, OrderSealed
from ledger.lines import read_entry


def _sealed_order(event: Event) -> Order | None:
    return next((part.fact for part in event.sealed if isinstance(part.fact, Order)), None)


class LossChecks:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._orders: dict[int, Order | None] = {}
        self._rolls: dict[int, Rolled] = {}
        self._hashes: set[str] = set()
        self._years: list[int] = []
        self._draws: list[int] = []
        # By the number of a sealed order: its year, and how often it was opened.
        self._due: dict[int, int] = {}
        self._opened = Counter[int]()
        for entry in map(read_entry, application.ledger.store.lines(CAMPAIGN)):
            self._hashes.add(entry.hash)
            match entry.event.fact:
                case ActionTaken(id=id, order=order):
                    self._orders[id] = order or _sealed_order(entry.event)
                case OrderSealed(id=id, due=due):
                    self._due[id] = due.year
                case OrderOpened(id=id):
                    self._opened[id] += 1
                case Rolled(id=id) as roll:
                    self._rolls[id] = roll
                case YearBegan(year=year):
                    self._years.append(year)
                case DrawRevealed(number=number):
                    self._draws.append(number)

    def losses(self, acknowledged: list[Acknowledged], years: range) -> Iterator[str]:
        for told in acknowledged:
            yield from self._kept(told)
        keys = Counter(order.key for order in self._orders.values() if order and order.key)
        yield from (f"The request {key} was done {times} times." for key, times in keys.items() if times > 1)
        if self._years != list(years):
            yield f"The years are {self._years}, where {years[0]} to {years[-1]} were asked for."
        if self._draws != list(range(1, len(self._draws) + 1)):
            yield "The draws have a gap or a repeat."
        for id, year in self._due.items():
            if self._opened[id] != (year in self._years):
                yield f"Sealed order {id}, for {year}, was opened {self._opened[id]} times."
        # The replay finds a half-done year, and any die that is not the one committed to before the fault.
        audit = audit_campaign(self._application, CAMPAIGN)
        if not audit.ok or audit.epochs or audit.cancellations:
            yield f"The audit is not clean: {audit.failure or audit.epochs or audit.cancellations}."
        if tables := self._application.projector.proofread(CAMPAIGN):
            yield f"The read models differ from a rebuild in: {', '.join(tables)}."

    def _kept(self, told: Acknowledged) -> Iterator[str]:
        action = told.outcome["action"]
        order = self._orders.get(action)
        # Two requests for one year share a turn, which has the key of the first.
        if order is None or order.name != told.name or (order.key != told.key and told.name != "advance"):
            yield f"Action {action}, {told.name}, was acknowledged and is lost."
        if told.outcome["checkpoint"] not in self._hashes:
            yield f"The checkpoint {told.outcome['checkpoint']!r} of action {action} is not in the log."
        for shown in told.outcome["rolls"]:
            roll = self._rolls.get(shown["id"])
            if roll is None or list(to_builtins(roll.dice)) != shown["dice"]:
                yield f"Roll {shown['id']} is not as it was first shown."
