"""What the demo's scenes use to look at the campaign and to act in it."""

import random
from typing import Any

from application.accounts import NewMember
from application.application import Application
from domain.core.actors import Actor
from domain.core.records import R
from domain.core.refusals import Refused
from domain.dynasty.people import Character, Dynasty

CAMPAIGN, EXPEDITION = "demo", "demo-expedition"
OPENS, YEARS = 1180, 80
# The setting that holds the member whom a visitor is invited to play.
VISITOR = "demo_player"


class Stage:
    """The dice differ in every demo, so a scene looks at who is alive and never counts on an outcome."""

    def __init__(self, application: Application, campaign: str = CAMPAIGN) -> None:
        self.application, self.campaign = application, campaign
        self.moderator = self.member("Demo moderator", "moderator")
        # Chooses what the made-up players do. The dice do not come from here.
        self.whim = random.Random(OPENS)

    def member(self, name: str, role: str = "player") -> int:
        accounts = self.application.accounts
        known = accounts.named(self.campaign, name)
        return (known or accounts.add(self.campaign, NewMember.parse({"name": name, "role": role}))).id

    @property
    def year(self) -> int:
        with self.application.ledger.state(self.campaign) as state:
            return state.year

    @property
    def elapsed(self) -> int:
        return self.year - OPENS

    def all(self, kind: type[R]) -> list[R]:
        with self.application.ledger.state(self.campaign) as state:
            return list(state[kind])

    def get(self, kind: type[R], id: int) -> R:
        with self.application.ledger.state(self.campaign) as state:
            return state[kind][id]

    def adults(self) -> list[Character]:
        year = self.year
        return [p for p in self.all(Character) if p.alive and p.captor is None and (p.age_in(year) or 0) >= 18]

    def heads(self) -> list[Character]:
        seated = {house.head for house in self.all(Dynasty)}
        return [person for person in self.adults() if person.id in seated]

    def actor(self, member: int | None) -> Actor:
        actor = self.application.accounts.actor(self.campaign, member or self.moderator)
        assert actor
        return actor

    def newest(self, kind: type[R]) -> R:
        """The record of this kind that was made last."""
        with self.application.ledger.state(self.campaign) as state:
            return state[kind][state.last_ids[kind.KIND]]

    def catch_up(self) -> None:
        """Bring the read models up to date. Doing that after every action would take most of the demo's time."""
        self.application.publish(self.campaign)
        self.application.wake(self.campaign)

    def listed(self, name: str, **query: Any) -> list[Any]:
        self.catch_up()
        return self.application.listed(self.campaign, name, query)

    def act(self, action: str, by: int | None = None, /, **input: Any) -> int:
        """Act as a member, or by default as the moderator, and return the action's number."""
        application, actor = self.application, self.actor(by)
        try:
            prepared = application.prepare(self.campaign, action, input, actor)
        except Refused:  # the input may name something that the read models do not know yet
            self.catch_up()
            prepared = application.prepare(self.campaign, action, input, actor)
        receipt = application.ledger.act(self.campaign, prepared, actor)
        if receipt.pending:
            application.ledger.conclude(self.campaign)
        return receipt.action

    def attempt(self, action: str, by: int | None = None, /, **input: Any) -> int | None:
        try:
            return self.act(action, by, **input)
        except Refused:
            return None
