"""Leave a roster alone for a century under many keys, and for five under one. Prints Markdown.

It plays the ledger's own steps with real dice, and no database.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from domain.core.actions import action_named
from domain.core.actors import HOST
from domain.core.draws import draws_of
from domain.core.orders import Order
from domain.core.scene import Event
from domain.dynasty.people import Character, Dynasty
from formats.drafts import Upload
from formats.game_files import Example, example_tables
from formats.history import History
from formats.importing import Plan, _source
from formats.rule_files import read_toml
from games import DEFAULT_GAME, rules_of
from ledger import procedure
from ledger.audit import verify
from ledger.fair_dice import commitment_to, secret_for
from ledger.head import Head
from ledger.lines import write_entries

NOON = "2026-01-01T12:00:00.000Z"


class World:
    """A campaign in memory. It writes its log only if asked, since that is half of the work."""

    def __init__(self, key: int, year: int, logged: bool = False, **rules: object) -> None:
        self._key, self._logged = str(key).encode(), logged
        self.head, self.lines = Head(), list[Any]()
        self.state = self.head.state
        game, commitment = rules_of(DEFAULT_GAME), commitment_to(self._secret(1))
        self.act("open", name="World", year=year, game=game, rules=rules, epoch="e", commitment=commitment)

    def _secret(self, draw: int) -> bytes:
        return secret_for(self._key, "world", "e", draw)

    def _keep(self, events: list[Event]) -> None:
        if self._logged:
            entries = write_entries(events, self.head.hash, lambda position: self.lines[position - 1])
            self.lines += [entry.line for entry in entries]
            self.head.settle(entries)
        else:
            self.head.position += len(events)
            self.state.settle()

    def act(self, name: str, /, **input: object) -> None:
        action = action_named(name).parse(input)
        order = Order(name, action.input(), HOST)
        procedure.admit(self.state, action, order)
        self._keep(procedure.begin(self.head, action, order, NOON))
        if procedure.pending_in(self.state):
            draw = draws_of(self.state).next
            self._keep(procedure.conclude(self.head, self._secret(draw), commitment_to(self._secret(draw + 1)), ""))

    def take_in(self, roster: bytes) -> None:
        name, input = Plan(_source(Upload(roster)), self.state, {}, lambda: History(())).order()
        self.act(name, **input)

    def adopt(self, tables: Example) -> None:
        if tables != DEFAULT_GAME:
            self.act("change_game", parts=read_toml(example_tables(tables).encode()))

    def live(self, years: int) -> list[int]:
        """The number living after each year."""
        counts = []
        for _ in range(years):
            self.act("advance", from_year=self.state.year)
            counts.append(self.living)
        return counts

    @property
    def living(self) -> int:
        return len(self.state[Character].where("alive", True))

    @property
    def houses(self) -> int:
        return sum(house.seat != "extinct" for house in self.state[Dynasty])

    @property
    def most_borne(self) -> int:
        """By any mother who bore a child in play, counting those that she came with."""
        people = list(self.state[Character])
        borne = Counter(person.mother for person in people)
        return max((borne[person.mother] for person in people if person.origin == "born"), default=0)


def _spread(numbers: list[int]) -> str:
    return f"{min(numbers)}, {median(numbers):g}, {max(numbers)}"


def _row(roster: bytes, year: int, tables: Example, keys: int, years: int, audited: bool) -> str:
    ends, houses, ever, borne, audits = [], [], list[int](), 0, []
    for key in range(keys):
        world = World(key, year, logged=audited)
        world.take_in(roster)
        world.adopt(tables)
        began = world.living
        ever += world.live(years)
        ends.append(world.living)
        houses.append(world.houses)
        borne = max(borne, world.most_borne)
        audits += [verify(world.lines).ok] if audited else []
    held = sum(began / 2 <= end <= began * 2 for end in ends)
    audit = ("clean" if all(audits) else "**failed**") if audited else "not run"
    cells = (
        tables,
        years,
        f"{held} of {keys}",
        _spread(ends),
        f"{min(ever)}–{max(ever)}",
        _spread(houses),
        borne,
        audit,
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.generations", description=__doc__)
    parser.add_argument("roster", type=Path)
    parser.add_argument("--year", type=int, default=1860, help="the roster's year")
    parser.add_argument("--keys", type=int, default=20)
    parser.add_argument("--years", type=int, default=100)
    parser.add_argument("--long", type=int, default=500, help="the years of the one audited run; 0 leaves it out")
    asked, start = parser.parse_args(), time.process_time()
    print(
        "| Tables | Years | Ends within half and twice | Living at the end: least, median, most | In any year ", end=""
    )
    print("| Houses at the end | Most borne | Audit |\n|---|---|---|---|---|---|---|---|", flush=True)
    for keys, years, audited in ((asked.keys, asked.years, False), (1, asked.long, True)):
        for tables in ("steppe", "gentler") if keys and years else ():
            print(_row(asked.roster.read_bytes(), asked.year, tables, keys, years, audited), flush=True)
    print(f"\nThe run took {time.process_time() - start:.0f} s of processor time.")


if __name__ == "__main__":
    main()
