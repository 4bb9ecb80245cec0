"""Other players' pages, in a campaign where one player has done the worst that the limits allow."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import count, cycle, product
from statistics import median
from typing import Any

from benchmarks.evening import usual_pages
from benchmarks.rig.bench import Bench, Figure, by_turns, ratio
from benchmarks.rig.processor import spent
from benchmarks.rig.realistic import API, CAMPAIGN, Campaign, Player, realistic
from domain.core.actions import action_named
from domain.core.records import R
from domain.core.refusals import Refused
from domain.dynasty.people import Character
from domain.realm.territories import Territory
from domain.war.armies import Army

SAMPLES = 5
# Seconds for the duties that an action wakes, which are no part of the page.
SETTLING = 0.05
# A table of nearly the most cells that a text may render to.
BIOGRAPHY = "|a" * 20 + "|\n" + "|-" * 20 + "|\n" + "|*a*|\n" * 98
LINE = ("We have more to say than anyone. " * 16)[:500].strip()
# A run of refusals this long means that the rules allow no more, whatever the limit.
PATIENCE = 300


class Spoilsport:
    """A player who takes each action that others can see until it is refused, and aims what they can at one victim."""

    def __init__(self, campaign: Campaign, player: Player, victim: Player) -> None:
        self._application, self._player, self._victim = campaign.application, player, victim
        self.done = Counter[str]()

    def _all(self, kind: type[R]) -> list[R]:
        with self._application.ledger.state(CAMPAIGN) as state:
            return list(state[kind])

    def _repeat(self, action: str, inputs: Iterable[dict[str, Any]]) -> None:
        ledger, actor = self._application.ledger, self._application.accounts.actor(CAMPAIGN, self._player.member)
        assert actor
        refusals = 0
        for input in inputs:
            try:
                if ledger.act(CAMPAIGN, action_named(action).parse(input), actor).pending:
                    ledger.conclude(CAMPAIGN)
                self.done[action], refusals = self.done[action] + 1, 0
            except Refused as refusal:
                if refusal.code == "limit" or (refusals := refusals + 1) > PATIENCE:
                    return

    def play(self) -> None:
        me, house, victim = self._player.head, self._player.house, self._victim.head
        self._application.act(CAMPAIGN, "grant_money", {"character": me, "amount": 100_000, "reason": "A windfall"})
        living = [person for person in self._all(Character) if person.alive]
        own = [person for person in living if person.player == self._player.member]
        # The victim's people come first.
        others = sorted((p for p in living if p.player and p not in own), key=lambda p: p.player != self._victim.member)
        name = next(person.name for person in living if person.id == victim)
        self._make_war()
        self._repeat("write_biography", [{"dynasty": house, "text": BIOGRAPHY}, {"character": me, "text": BIOGRAPHY}])
        namesake = {"name": name, "sex": "M", "age": 30, "role": "auxiliary", "dynasty": house}
        self._repeat("create_character", (namesake for _ in count()))
        self._repeat("announce_tourney", ({"name": f"Tourney {n}", "host": me} for n in count()))
        pairs = list(product(others, own))
        self._repeat("challenge", ({"challenger": a.id, "opponent": b.id, "cause": LINE} for b, a in pairs))
        self._repeat("propose_marriage", ({"suitor": a.id, "to": b.id} for b, a in pairs))
        plot = {"assassin": me, "location": "assassins_home", "reason": LINE}
        self._repeat("file_plot", (plot | {"target": person.id} for person in others))
        self._repeat("rename", ({"character": p.id, "name": f"{p.name} {n}"} for n, p in enumerate(cycle(own))))
        self._repeat("add_history", ({"dynasty": house, "text": LINE} for _ in count()))
        self._repeat("transfer", ({"payer": me, "payee": victim, "amount": 1, "reason": LINE} for _ in count()))
        self._repeat("roll", ({"expression": "20d20", "purpose": LINE, "character": me} for _ in count()))
        self._application.projector.catch_up(CAMPAIGN)
        latest = self._application.listed(CAMPAIGN, "rolls", {"descending": True})
        self._repeat("dispute_roll", ({"roll": roll.id, "reason": LINE} for roll in latest))
        self._application.projector.catch_up(CAMPAIGN)

    def _make_war(self) -> None:
        me, lands = self._player.head, self._all(Territory)
        self._repeat("raise_army", ({"territory": land.id} for land in lands if land.holder == me))
        for army in (army for army in self._all(Army) if army.lord == me):
            self._repeat("split_army", ({"army": army.id, "size": 1} for _ in count()))
        lords = dict.fromkeys((self._victim.head, *(land.holder for land in lands)))
        self._repeat("declare_war", ({"character": me, "on": lord} for lord in lords))


class Visits:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, (self._server, self._client) = campaign, campaign.installation.site()
        self._moderator, self._numbers = campaign.bearer(campaign.moderator), count()
        self._cookie = cache(campaign.cookie)

    def after_an_action(self, member: int, path: str) -> float:
        """The server's processor seconds for a page that it has never made, since its address is new."""
        prize = {"character": self._campaign.players[-2].head, "amount": 1, "reason": "A prize"}
        self._client.post(f"{API}/actions/grant_money", json=prize, headers=self._moderator).raise_for_status()
        time.sleep(SETTLING)
        visit = partial(self._client.get, path, params={"visit": next(self._numbers)}, headers=self._cookie(member))
        return spent(lambda: visit().raise_for_status(), self._server.pid, self._campaign.installation.postgres)


def spoilsport(bench: Bench) -> Iterator[Figure]:
    with realistic(bench.postgres) as spoilt, realistic(bench.postgres) as unspoilt:
        players = spoilt.players
        bystander, victim = players[-1], players[len(players) // 2]
        with spoilt.application.ledger.state(CAMPAIGN) as state:
            warriors = {army.lord: army.size for army in state[Army]}
        # The one with the largest army can split it into the most.
        others = (player for player in players if player not in (bystander, victim))
        worst = Spoilsport(spoilt, max(others, key=lambda player: warriors.get(player.head, 0)), victim)
        worst.play()
        done = ", ".join(f"{times:,} `{action}`" for action, times in worst.done.items())
        yield Figure("The actions that one player was allowed in a year", worst.done.total(), done, unit="")
        servers = Visits(spoilt), Visits(unspoilt)
        for whose, player in (("A bystander's", bystander), ("The victim's", victim)):
            for page, path in usual_pages(player, player.head).items():
                samples = by_turns(
                    1 + SAMPLES, *(partial(each.after_an_action, player.member, path) for each in servers)
                )
                # The first visit loads the templates.
                after, before = (median(own[1:]) for own in samples)
                yield ratio(f"{whose} page, over the same in an unspoilt campaign: {page}", after, before, 2)
