"""Those who follow a hero: the entourage from home, companions met on the way, and hirelings who owe."""

from collections import Counter
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from domain.core.actions import Action, Rolling, Ruling, action
from domain.core.actors import Actor
from domain.core.dice import Die
from domain.core.editing import edits
from domain.core.facts import Fact, Mention, Prose, Telling, fact
from domain.core.fields import Name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import counted, record_roll
from domain.violet_flower.control import company_of, require_at_peace, require_command, require_remaining, require_stage
from domain.violet_flower.fighters import BUILDS, Build, Debt, Fighter, FighterId, Hero, HeroId, Role, the_hero
from domain.violet_flower.gear import hand_over
from domain.violet_flower.signs import SIGNS, Sign
from domain.violet_flower.wares import SHIELD

ENTOURAGE: tuple[tuple[Role, Build, int], ...] = (("warrior", "warrior", 14), ("hauler", "villager", 6))
MAX_FOLLOWERS = 60
_OWED = {"service": "service", "blood": "a blood debt", "life": "their life"}


@fact("follower_joined")
class FollowerJoined(Fact, frozen=True):
    id: int
    hero: int
    name: str
    role: Role
    build: Build
    sign: Sign
    hit_points: int
    kit: tuple[str, ...]
    roll: int
    debt: Debt | None = None
    days: int | None = None

    def apply(self, state: State) -> None:
        state[Fighter].put(Fighter(self.id, self.name, self.role, 1, self.hit_points, self.hit_points, sign=self.sign))
        state[Fighter].edit(self.id, hero=self.hero, build=self.build, debt=self.debt, days_owed=self.days)
        state[Fighter].edit(self.id, gear=dict.fromkeys(self.kit, 1), weapon=self.kit[0], shield=SHIELD in self.kit)

    def tell(self) -> Telling | None:
        if self.role not in ("companion", "hireling"):
            return None
        terms = f", owing {_OWED[self.debt]}" if self.debt else ""
        terms += f", for {counted(self.days, 'day')}" if self.days else ""
        return (Mention(Fighter.KIND, self.id), " joined ", the_hero(self.hero), f" as a {self.role}{terms}.")


@fact("follower_left")
class FollowerLeft(Fact, frozen=True):
    follower: int
    hero: int
    # Completes "left the hero, ...".
    why: Prose
    handed_back: dict[str, int] = {}
    jade: int = 0

    def apply(self, state: State) -> None:
        hand_over(state, self.follower, self.hero, self.handed_back, self.jade)
        state[Fighter].edit(self.follower, condition="departed")

    def tell(self) -> Telling:
        return (Mention(Fighter.KIND, self.follower), " left ", the_hero(self.hero), f", {self.why}.")


@fact("follower_named")
class FollowerNamed(Fact, frozen=True):
    follower: int
    name: str

    def apply(self, state: State) -> None:
        state[Fighter].edit(self.follower, name=self.name)


class Recruit(NamedTuple):
    name: str
    role: Role
    build: Build
    debt: Debt | None = None
    days: int | None = None


def _enlist(scene: Scene, hero: Hero, recruits: list[Recruit], signs: tuple[Sign, ...]) -> int:
    dice: list[Die] = []
    rows, joining, ids = [], [], scene.state[Fighter].next_ids(len(recruits))
    for number, (name, role, build, debt, days) in enumerate(recruits):
        star, vigour = scene.roll(f"follower/{number}/sign", len(signs)), scene.roll(f"follower/{number}/hit_points", 6)
        sign, points = signs[star.value - 1], vigour.value + BUILDS[build].extra_hit_points
        dice += (star, vigour)
        rows.append(f"{name}: the {sign.title()}, {counted(points, 'hit point')}")
        id, kit = ids[number], BUILDS[build].kit
        joining.append(FollowerJoined(id, hero.id, name, role, build, sign, points, kit, scene.next_roll, debt, days))
    roll = record_roll(scene, "followers", hero.id, tuple(dice), counted(len(recruits), "follower"), *rows)
    for joined in joining:
        scene.record(joined)
    return roll


def muster_entourage(scene: Scene, hero: Hero) -> int:
    """Rolls a hero's entourage. None of them has the last sign, the Macaw, so their signs are rolled on a d5."""
    recruits = [
        Recruit(f"{hero.name}'s {role} {number}", role, build)
        for role, build, count in ENTOURAGE
        for number in range(1, count + 1)
    ]
    return _enlist(scene, hero, recruits, SIGNS[:-1])


def depart(scene: Scene, follower: Fighter, why: str) -> None:
    """A follower leaves. They keep the gear that they came with, and hand back the rest."""
    assert follower.build and follower.hero
    lent = Counter(follower.gear) - Counter(BUILDS[follower.build].kit)
    scene.record(FollowerLeft(follower.id, follower.hero, why, dict(sorted(lent.items())), follower.jade))


@action("recruit_follower", "moderator")
class RecruitFollower(Ruling, Rolling):
    """Add a companion or a hireling to a hero's entourage, and roll their sign and hit points."""

    hero: HeroId
    name: Name
    role: Literal["companion", "hireling"] = "companion"
    type: Build = "warrior"
    debt: Debt | None = None
    """For a hireling. Only a blood debt or a life debt makes them fight."""
    days: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """How long the debt runs. Left out, a blood or life debt runs until the hero dies."""

    def check(self, state: State, actor: Actor) -> None:
        require_stage(state, self.hero, "hero", "questing")
        require_at_peace(state[Fighter][self.hero], "hero")
        room = len(company_of(state, self.hero)) <= MAX_FOLLOWERS
        require(room, "too_many", f"A hero leads at most {MAX_FOLLOWERS} followers. Dismiss one to make room.", "hero")
        if self.role == "companion":
            message = "A companion owes nothing. Leave the debt and the days empty."
            require(not (self.debt or self.days), "no_debt", message, "debt")
        else:
            require(self.debt, "debt_needed", "Say what the hireling owes.", "debt")
            require(self.days or self.debt != "service", "days_needed", "Say how many days are owed.", "days")

    def decide(self, scene: Scene) -> None:
        recruit = Recruit(self.name, self.role, self.type, self.debt, self.days)
        _enlist(scene, scene.state[Hero][self.hero], [recruit], SIGNS)


class _FollowerAction(Action):
    follower: FighterId

    def check(self, state: State, actor: Actor) -> None:
        follower = require_command(state, actor, self.follower, "follower")
        require(follower.role not in ("hero", "foe"), "no_follower", f"{follower.name} follows nobody.", "follower")
        require_remaining(state, self.follower, "follower")


@action("dismiss_follower", "player")
class DismissFollower(_FollowerAction):
    """Send a follower home, forgiving any debt. They hand back what they were given.

    A hireling owes you service, blood or their life, and only those who owe blood or their life will fight. Hirelings
    also leave, and hand back what you gave them, when their days run out or your hero dies.
    """

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        require_at_peace(state[Fighter][self.follower], "follower")

    def decide(self, scene: Scene) -> None:
        depart(scene, scene.state[Fighter][self.follower], "dismissed")


@action("name_follower", "player")
class NameFollower(_FollowerAction):
    """Give one of your followers a name."""

    EDITS = edits("follower", Fighter, "name")

    name: Name

    def decide(self, scene: Scene) -> None:
        scene.record(FollowerNamed(self.follower, self.name))
