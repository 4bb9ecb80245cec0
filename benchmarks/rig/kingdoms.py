"""Playing a realistic campaign of `crowns`, with ordinary actions. `realistic.py` keeps the result between runs.

At size 1 it has 70 houses, about 750 living, 80 territories with titles, fealty and routes, 60 players, 30 years,
two wars and 20 armies. At size 10 it has ten times as many of each, on one map, over the same 30 years.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, pairwise
from math import isqrt
from typing import Any, cast

from application.accounts import NewMember
from application.application import Application
from domain.core.actions import action_named
from domain.core.actors import HOST, Actor
from domain.core.records import R
from domain.core.refusals import Refused
from domain.duel.duels import Duel
from domain.dynasty.people import Character, Dynasty
from domain.lifecycle.module import LifeRules
from domain.realm.territories import Territory
from domain.tourneys.tourneys import Tourney
from domain.war.armies import Army
from domain.war.battles import Battle
from domain.war.wars import War
from games import rules_of

OPENED, YEARS = 1200, 30
HOUSES, LIVING, TERRITORIES, PLAYERS, WARS, ARMIES = 70, 750, 80, 60, 2, 20
HOUSES_TO_A_DUKE = 10
# The players take their houses this many years before the end.
YEARS_OF_PLAY = 3
STORY = (
    "Our house has held this valley since the **old king's** day, and has never sold an acre of it.\n\n"
    "> We keep what we are given.\n\n"
    "The hall was burned twice and built three times, and each time it came out a little *larger*.\n\n"
) * 4


class Kingdoms:
    """It writes to the log alone. The read models are made once, at the end."""

    def __init__(self, application: Application, campaign: str, size: int) -> None:
        self._application, self._campaign, self._size = application, campaign, size
        self._random, self._refs, self._year = random.Random(size), count(1), OPENED
        self._names = cast(LifeRules, rules_of("crowns")).names
        self._house_names = (f"{name} {n}".removesuffix(" 1") for n in count(1) for name in self._names.houses)
        self._players: dict[int, Actor] = {}

    def play(self) -> None:
        # With a short span for births the population stays level. Under the game's own it grows by half.
        rules = {"matchmaking": "on", "last_birth_age": 25}
        details = {"name": "The Kingdoms", "year": OPENED, "game": "crowns", "rules": rules}
        self._application.ledger.open(self._campaign, details)
        self._keep_up_the_numbers()
        self._draw_the_map()
        self._raise_the_lords()
        for years_left in range(YEARS, -1, -1):
            if years_left == YEARS_OF_PLAY:
                self._seat_the_players()
            if years_left <= YEARS_OF_PLAY:
                self._play_a_year()
                self._build_and_trade()
            if years_left <= 1:
                self._wage_war()
            if years_left:
                self._act("advance", from_year=self._year, carry_over=True)
                self._year += 1
                self._keep_up_the_numbers()
        self._leave_things_waiting()

    def _act(self, action: str, by: Actor = HOST, /, **input: Any) -> None:
        ledger = self._application.ledger
        if ledger.act(self._campaign, action_named(action).parse(input), by).pending:
            ledger.conclude(self._campaign)

    def _try(self, action: str, by: Actor = HOST, /, **input: Any) -> None:
        """The dice decide who is alive and free, so the rules may refuse this."""
        with suppress(Refused):
            self._act(action, by, **input)

    def _all(self, kind: type[R]) -> list[R]:
        with self._application.ledger.state(self._campaign) as state:
            return list(state[kind])

    def _lords(self) -> list[Character]:
        """The heads of the houses, in the order of their houses."""
        people = {person.id: person for person in self._all(Character) if person.alive}
        return [people[house.head] for house in self._all(Dynasty) if house.head in people]

    def _playing_lords(self) -> list[tuple[Actor, Character]]:
        grown = (lord for lord in self._lords() if (lord.age_in(self._year) or 0) >= 18)
        return [(self._players[lord.player], lord) for lord in grown if lord.player]

    def _person(self, house: str, sex: str, age: int, **links: object) -> dict[str, Any]:
        name = self._random.choice(self._names.sons if sex == "M" else self._names.daughters)
        born = self._year - age
        return {"ref": str(next(self._refs)), "name": name, "sex": sex, "born": born, "dynasty": house, **links}

    def _family(self, house: str, age: int, generations: int, **parents: str) -> Iterator[dict[str, Any]]:
        """A man, his wife and their children, of whom the eldest has a family of his own."""
        yield (man := self._person(house, "M", age, **parents))
        yield (wife := self._person(house, "F", age - 2, spouses=[man["ref"]]))
        parents = {"father": man["ref"], "mother": wife["ref"]}
        if generations > 2:
            yield from self._family(house, age - 22, generations - 1, **parents)
        for younger_by in (24, 27, 30)[: self._random.randint(2, 3)]:
            yield self._person(house, self._random.choice("MF"), age - younger_by, **parents)

    def _keep_up_the_numbers(self) -> None:
        """New houses replace those that die out, and cousins arrive while there are too few people."""
        standing = [house.name for house in self._all(Dynasty) if house.seat != "extinct"]
        founded = [next(self._house_names) for _ in range(HOUSES * self._size - len(standing))]
        people = [person for name in founded for person in self._family(name, self._random.randint(52, 64), 3)]
        missing = LIVING * self._size - len(people) - sum(person.alive for person in self._all(Character))
        for house in self._random.choices([*standing, *founded], k=max(missing, 0)):
            people.append(self._person(house, self._random.choice("MF"), self._random.randint(1, 60)))
        if people:
            self._act("import_roster", people=people)

    def _draw_the_map(self) -> None:
        """A grid, in which each territory has a route to each of its neighbours."""
        lords, lands = self._lords(), TERRITORIES * self._size
        width = isqrt(lands) + 1
        for index in range(lands):
            id, (row, column), holder = index + 1, divmod(index, width), lords[index % len(lords)]
            self._act("create_territory", name=f"Shire {id}", holder=holder.id, yearly_yield=400 + 50 * (index % 9))
            self._act("place_territory", territory=id, x=20 + column * 960 // width, y=20 + row * 660 // width)
            for neighbour in [id - 1] * (column > 0) + [id - width] * (row > 0):
                self._act("set_route", territory=id, to=neighbour, days=self._random.randint(40, 120))
        self._act("declare_state", name="The Kingdoms")

    def _raise_the_lords(self) -> None:
        """Each kingdom has a king, his dukes and their earls. Each lord's title has the territory of the same id."""
        for index, lord in enumerate(self._lords()):
            king, duke = index - index % HOUSES, index - index % HOUSES_TO_A_DUKE
            rank = "king" if index == king else "duke" if index == duke else "earl"
            liege = {"king": None, "duke": king + 1, "earl": duke + 1}[rank]
            title = {"name": f"{rank.title()} of Shire {index + 1}", "rank": rank, "under": liege}
            self._act("create_title", **title, holder=lord.id, passes="seat", territories=[index + 1])
            if liege:
                self._act("swear_fealty", dynasty=lord.dynasty, title=liege)

    def _seat_the_players(self) -> None:
        accounts = self._application.accounts
        accounts.add(self._campaign, NewMember(name="Moderator", role="moderator"))
        for number, lord in enumerate(self._lords()[: PLAYERS * self._size], 1):
            member = accounts.add(self._campaign, NewMember(name=f"Player {number}")).id
            player = accounts.actor(self._campaign, member)
            assert player
            self._players[member] = player
            self._act("hand_over_house", dynasty=lord.dynasty, player=member, reason="Their application was accepted.")
            self._act("leave_to_matchmaker", player, marriages=True, births=True)
            self._act("write_biography", player, dynasty=lord.dynasty, text=STORY)

    def _play_a_year(self) -> None:
        for (player, lord), (_, neighbour) in pairwise(self._playing_lords()):
            entry = f"In {self._year} we mended the mill, and quarrelled with **{neighbour.name}** about the water."
            self._try("add_history", player, dynasty=lord.dynasty, text=entry)
            self._try("transfer", player, payer=lord.id, payee=neighbour.id, amount=20, reason="For the millstones")
            if self._random.random() < 0.5:
                self._try("roll", player, expression="d20+2", purpose="a wager", character=lord.id)

    def _build_and_trade(self) -> None:
        """Each player builds on their first territory, and buys grain from a neighbour for a year."""
        lands = {land.holder: land.id for land in reversed(self._all(Territory))}
        for (player, lord), (_, neighbour) in pairwise(self._playing_lords()):
            for asset in ("Mill", "Granary", "Barracks") if lord.id in lands else ():
                self._try("build", player, asset=asset, territory=lands[lord.id])
            terms = {"gives": {"money": 3}, "takes": {"Grain": 1}, "monthly": True, "months": 12}
            self._try("offer_trade", dynasty=lord.dynasty, to=neighbour.dynasty, **terms)

    def _wage_war(self) -> None:
        """Each war is between two neighbours, whose armies meet. Other lords keep armies at home or on the road."""
        for battle in self._all(Battle):
            self._try("fight_battle", battle=battle.id)
        held = [land for land in self._all(Territory) if land.holder]
        for home, goal in zip(held[1::8], held[2::8], strict=False):
            if sum(war.raging for war in self._all(War)) < WARS * self._size:
                self._try("declare_war", character=home.holder, on=goal.holder, name=f"The War for {goal.name}")
                self._send_an_army(goal, goal)
                self._send_an_army(home, goal)
        for home in self._random.sample(held, len(held)):
            if len(self._all(Army)) < ARMIES * self._size:
                self._send_an_army(home, self._random.choice(held))

    def _send_an_army(self, home: Territory, goal: Territory) -> None:
        with suppress(Refused):
            self._act("grant_money", character=home.holder, amount=5_000, reason="The war chest")
            self._act("raise_army", territory=home.id)
            self._act("march_army", army=self._all(Army)[-1].id, to=goal.id)

    def _leave_things_waiting(self) -> None:
        """A few of everything else, so that each kind of page has something to show and players have notices."""
        lords = self._playing_lords()
        for first in range(0, len(lords) - 12, PLAYERS // 2):
            (host, lord), (guest, rival), *others = lords[first : first + 12]
            with suppress(Refused):
                self._act("announce_tourney", host, name=f"The Tourney of {lord.name} {lord.id}", host=lord.id)
                tourney = self._all(Tourney)[-1].id
                self._act("enter_tourney", tourney=tourney, characters=[rider.id for _, rider in others[:8]])
                self._act("run_tourney", tourney=tourney, through="one_round")
            with suppress(Refused):
                self._act("challenge", host, challenger=lord.id, opponent=rival.id, cause="An insult at table.")
                self._try("approve_duel", duel=self._all(Duel)[-1].id, reason="Both houses ask for it.")
            plot = {"assassin": rival.id, "target": others[-1][1].id, "location": "assassins_home"}
            self._try("file_plot", guest, **plot, reason="An old quarrel over the mill.")
        single = [p for p in self._all(Character) if p.alive and p.player and not p.spouses]
        grown = [person for person in single if 18 <= (person.age_in(self._year) or 0) <= 40]
        men, women = ([person for person in grown if person.sex == sex] for sex in "MF")
        for man, woman in list(zip(men, reversed(women), strict=False))[: 10 * self._size]:
            self._try("propose_marriage", self._players[man.player or 0], suitor=man.id, to=woman.id)
        dead = next(p for p in self._all(Character) if p.died == self._year and p.cause_of_death == "of old age")
        self._act("dispute_roll", roll=dead.death_roll, reason="A physician was sent for before the turn.")
