"""Adding bands to a fight."""

from typing import Annotated, Literal

from pydantic import Field

from domain.core.actions import Action, Rolling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import counted, record_roll, throw, total
from domain.violet_flower.control import company_of, require_at_peace, require_stage
from domain.violet_flower.encounter.field import (
    Band,
    Encounter,
    EncounterId,
    bands_in,
    in_the,
    require_no_strikes,
    require_open,
    standing,
)
from domain.violet_flower.encounter.nerve import shake
from domain.violet_flower.fighters import BUILDS, Build, Fighter, HeroId, the_hero
from domain.violet_flower.merchandise import Heft
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.wares import SHIELD, Weapon

MAX_BANDS, MAX_FOES = 16, 60


@fact("encounter_began")
class EncounterBegan(Fact, frozen=True):
    id: int
    name: str

    def apply(self, state: State) -> None:
        state[Encounter].put(Encounter(self.id, self.name, state.year))

    def tell(self) -> Telling:
        return ("An encounter began: ", Mention(Encounter.KIND, self.id), ".")


@fact("foe_appeared")
class FoeAppeared(Fact, frozen=True):
    id: int
    name: str
    hit_dice: int
    hit_points: int
    build: Build | None
    hide: int | None
    weapon: str | None
    shield: bool
    claws: Heft
    uncanny: bool
    unaware: bool

    def apply(self, state: State) -> None:
        given = {field: getattr(self, field) for field in self.__struct_fields__}
        gear = {key: 1 for key in (self.weapon, SHIELD if self.shield else None) if key}
        state[Fighter].put(Fighter(**given, role="foe", max_hit_points=self.hit_points, gear=gear))


@fact("band_took_field")
class BandTookField(Fact, frozen=True):
    id: int
    encounter: int
    name: str
    members: tuple[int, ...]
    strength: int
    hero: int | None = None
    leader: int | None = None
    horrific: bool = False
    roll: int | None = None

    def apply(self, state: State) -> None:
        who = (self.members, self.strength, self.hero, self.leader, self.horrific)
        state[Band].put(Band(self.id, self.encounter, self.name, *who))
        for id in self.members:
            state[Fighter].edit(id, band=self.id)

    def tell(self) -> Telling:
        numbers = f", {self.strength} strong" if self.strength > 1 else ""
        return (*in_the(self.encounter), the_hero(self.hero) if self.hero else self.name, f" took the field{numbers}.")


def _require_room(state: State, id: int) -> None:
    require_no_strikes(require_open(state, id))
    require(len(bands_in(state, id)) < MAX_BANDS, "too_many", f"An encounter holds at most {MAX_BANDS} bands.")


def _require_ready(state: State, hero: int, field: str) -> None:
    require_stage(state, hero, field, "questing")
    require_at_peace(state[Fighter][hero], field)


def _bring(scene: Scene, encounter: int, hero: int) -> None:
    state, company = scene.state, company_of(scene.state, hero)
    id, strength = state[Band].next_id, sum(each.fights and each.stands for each in company)
    members = tuple(each.id for each in company)
    scene.record(BandTookField(id, encounter, state[Fighter][hero].name, members, strength, hero, hero))
    if any(band.horrific and standing(state, band) for band in bands_in(state, encounter)):
        shake(scene, state[Band][id], "horror")


@action("begin_encounter", "moderator")
class BeginEncounter(Action):
    """Bring heroes and their followers to a fight. Add foes next."""

    LABELS = {"heroes[]": "Hero"}

    name: Name
    heroes: Annotated[list[HeroId], Field(min_length=1, max_length=MAX_BANDS // 2)]

    def check(self, state: State, actor: Actor) -> None:
        for hero in self.heroes:
            _require_ready(state, hero, "heroes")

    def decide(self, scene: Scene) -> None:
        id = scene.state[Encounter].next_id
        scene.record(EncounterBegan(id, self.name))
        for hero in dict.fromkeys(self.heroes):
            _bring(scene, id, hero)


@action("join_encounter", "moderator")
class JoinEncounter(Action):
    """Bring another hero to a fight. They act from the next round."""

    encounter: EncounterId
    hero: HeroId

    def check(self, state: State, actor: Actor) -> None:
        _require_room(state, self.encounter)
        _require_ready(state, self.hero, "hero")

    def decide(self, scene: Scene) -> None:
        _bring(scene, self.encounter, self.hero)


@action("add_foes", "moderator")
class AddFoes(Rolling):
    """Add a group of foes to a fight and roll their hit points. They act from the next round."""

    encounter: EncounterId
    name: Name
    """What the group is called, such as Raiders."""
    each: Name | None = None
    """What one of them is called, such as Raider. They are numbered."""
    count: Annotated[int, Field(ge=1, le=MAX_FOES)] = 1
    type: Literal[Build, "monster"] = "warrior"
    hit_dice: Annotated[int, Field(ge=1, le=30)] = 1
    """A monster attacks twice from 4 Hit Dice, and three times from 7."""
    armour_class: Annotated[int, Field(ge=0, le=20)] | None = None
    """Without a shield. A monster needs one, and the other types have their own."""
    weapon: Weapon | None = None
    damage: Heft = "medium"
    """For a monster with no weapon."""
    leader: Name | None = None
    """Name one of them as their leader, whose loss will shake the rest."""
    surprise: Literal["none", "they_ambush", "they_are_ambushed"] = "none"
    """Whoever is ambushed tests morale."""
    unaware: bool = False
    """They can be slain outright, until they attack or are attacked."""
    horrific: bool = False
    """Massive or dreadful enough to make every entourage test morale."""
    uncanny: bool = False
    """Their blows are not mundane, so no shield can be given up against them."""

    def check(self, state: State, actor: Actor) -> None:
        _require_room(state, self.encounter)
        needs_hide = self.type == "monster" and self.armour_class is None
        require(not needs_hide, "armour_needed", "Give the monster's armour class.", "armour_class")
        taken = any(band.name.casefold() == self.name.casefold() for band in bands_in(state, self.encounter))
        require(not taken, "name_taken", f"A band called {self.name} is here already.", "name")

    def decide(self, scene: Scene) -> None:
        state, id = scene.state, scene.state[Band].next_id
        members, roll = self._appear(scene)
        leader = members[0] if self.leader else None
        scene.record(
            BandTookField(id, self.encounter, self.name, members, self.count, None, leader, self.horrific, roll)
        )
        for band in bands_in(state, self.encounter):
            if band.id == id and self.surprise == "they_are_ambushed":
                shake(scene, band, "ambushed")
            if band.hero and self.surprise == "they_ambush":
                shake(scene, band, "ambushed")
            if band.hero and self.horrific:
                shake(scene, band, "horror")

    def _appear(self, scene: Scene) -> tuple[tuple[int, ...], int]:
        build = None if self.type == "monster" else self.type
        _, extra, kit = BUILDS[build] if build else (0, 0, ())
        weapon = self.weapon or next(iter(kit), None)
        arms = (
            weapon,
            SHIELD in kit and not ExpeditionRules.of(scene.state).two_handed(weapon),
            "light" if build else self.damage,
        )
        one = self.each or self.name
        names = [f"{one} {number}" if self.count > 1 else one for number in range(1, self.count + 1)]
        names[0] = self.leader or names[0]
        thrown = [throw(scene, f"foe/{number}/hit_points", self.hit_dice) for number in range(self.count)]
        points = [total(dice) + extra for dice in thrown]
        rows = (f"{name}: {counted(each, 'hit point')}" for name, each in zip(names, points, strict=True))
        roll = record_roll(scene, "foes", None, sum(thrown, ()), counted(self.count, "foe"), *rows)
        ids = scene.state[Fighter].next_ids(self.count)
        for id, name, each in zip(ids, names, points, strict=True):
            body = (self.hit_dice, each, build, self.armour_class)
            scene.record(FoeAppeared(id, name, *body, *arms, self.uncanny, self.unaware))
        return tuple(ids), roll
