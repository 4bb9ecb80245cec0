"""A campaign whose living population is held steady by ordinary actions: weddings, and rosters of newcomers."""

import random
import time
from contextlib import suppress
from itertools import accumulate, count
from operator import mul
from typing import Any, NamedTuple

from application.application import Application
from benchmarks.rig.servers import eventually
from domain.core.refusals import Refused
from domain.dynasty.people import Character
from domain.lifecycle.engine_1 import CHILDHOOD, OLD_AGE

OPENED = 1000
PEOPLE_TO_A_HOUSE = 25
PEOPLE_TO_A_TERRITORY = 100
# Their children replace most of the dead, and newcomers the rest.
PEOPLE_TO_A_WEDDING = 250
# About how long a marriage bears children for.
FERTILE_YEARS = 6
NAMES = ("Altan", "Bayar", "Chimeg", "Delger", "Erdene", "Gerel", "Khulan", "Naran", "Oyun", "Saran", "Tuya", "Zaya")


def _survivors() -> list[float]:
    """The share who reach each age. A population with this shape has as many deaths in every year."""
    deaths = (CHILDHOOD.threshold(age) if age in (5, 10, 15) else OLD_AGE.threshold(age) for age in range(70))
    return list(accumulate((1 - faces / 20 for faces in deaths), mul))


def everyday_action(chance: random.Random, character: int) -> tuple[str, dict[str, Any]]:
    """One that rolls, one that moves money, or one that changes a character."""
    inputs: dict[str, dict[str, Any]] = {
        "roll": {"expression": "3d20"},
        "grant_money": {"amount": 10, "reason": "A windfall."},
        "rename": {"name": f"{chance.choice(NAMES)} {chance.randrange(10**6)}"},
    }
    name = chance.choice(list(inputs))
    return name, inputs[name] | {"character": character}


class Turn(NamedTuple):
    # From the request until the read models hold the new year.
    seconds: float
    # Until its snapshot is stored too, which nobody waits for.
    with_snapshot: float
    positions: range


class Population:
    def __init__(self, application: Application, campaign: str, living: int, matchmaking: str = "off") -> None:
        self.application, self.campaign, self.living, self.year = application, campaign, living, OPENED
        self.houses = max(living // PEOPLE_TO_A_HOUSE, 1)
        self._random, self._refs, self._weddings_due = random.Random(living), count(1), 0.0
        application.found(campaign, {"year": OPENED, "rules": {"matchmaking": matchmaking}})
        self.act("import_roster", people=self._founders())
        for number in range(1, living // PEOPLE_TO_A_TERRITORY + 1):
            self.act("create_territory", name=f"Pasture {number}", holder=self._random.randint(1, living))
        self.act("declare_state", name="The Khanate")

    def act(self, action: str, /, **input: object) -> int:
        return self.application.act(self.campaign, action, input).action

    @property
    def events(self) -> int:
        tip = self.application.ledger.store.tip(self.campaign)
        return tip.position if tip else 0

    def live_a_year(self) -> Turn:
        self.replenish()
        start = time.perf_counter()
        action = self.request_turn()
        # By one small query, since a busy watcher slows the worker with whose core it shares its hardware.
        eventually(lambda: self.application.projector.position(self.campaign) > action + 1, seconds=600, every=0.004)
        eventually(self.turn_is_shown, seconds=600, every=0.004)
        shown = time.perf_counter() - start
        eventually(self.turn_is_kept, seconds=600, every=0.004)
        return Turn(shown, time.perf_counter() - start, range(action, self.events + 1))

    def request_turn(self) -> int:
        self.year += 1
        return self.act("advance", from_year=self.year - 1)

    def turn_is_shown(self) -> bool:
        with self.application.read(self.campaign) as reader:
            return reader.present == self.year

    def turn_is_kept(self) -> bool:
        return self.application.ledger.store.latest_snapshot(self.campaign) == self.events

    def the_living(self) -> list[Character]:
        with self.application.ledger.state(self.campaign) as state:
            return state[Character].where("alive", True)

    def replenish(self) -> None:
        living = self.the_living()
        self._wed([person for person in living if not person.spouses and 16 <= (person.age_in(self.year) or 0) <= 30])
        if newcomers := [self._person(self._random.randint(16, 25)) for _ in range(self.living - len(living))]:
            self.act("import_roster", people=newcomers)

    def _wed(self, singles: list[Character]) -> None:
        weddings, self._weddings_due = divmod(self._weddings_due + self.living / PEOPLE_TO_A_WEDDING, 1)
        self._random.shuffle(singles)
        brides, grooms = ([person.id for person in singles if person.sex == sex][: int(weddings)] for sex in "FM")
        for bride, groom in zip(brides, grooms, strict=False):
            with suppress(Refused):  # they are close kin
                self.act("marry", character=bride, spouse=groom, reason="Agreed by both houses.")

    def _person(self, age: int) -> dict[str, Any]:
        return {
            "ref": str(next(self._refs)),
            "name": self._random.choice(NAMES),
            "sex": self._random.choice("FM"),
            "born": self.year - age,
            "dynasty": f"Clan {self._random.randint(1, self.houses)}",
        }

    def _founders(self) -> list[dict[str, Any]]:
        shares = _survivors()
        people = list(map(self._person, self._random.choices(range(len(shares)), shares, k=self.living)))
        adults = [person for person in people if 16 <= OPENED - person["born"] <= 40]
        wives, husbands = ([person for person in adults if person["sex"] == sex] for sex in "FM")
        for wife, husband in zip(wives[: self.living * FERTILE_YEARS // PEOPLE_TO_A_WEDDING], husbands, strict=False):
            wife["spouses"] = [husband["ref"]]
        return people
