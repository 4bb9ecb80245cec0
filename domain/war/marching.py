"""Orders to march. An army counts as being where it last was until it enters the next territory."""

from typing import Literal

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, TerritoryId
from domain.core.refusals import require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, who
from domain.dynasty.skills import skill_level
from domain.geography.routes import Roads, days_in_words, roads_in, ways_from
from domain.realm.grants import require_fit_to_hold
from domain.realm.territories import Territory, land
from domain.war.armies import Army, ArmyId, ArmyPassed, mention_army
from domain.war.leaders import require_orders, require_unengaged
from domain.war.module import WarRules


@fact("march_ordered")
class MarchOrdered(Fact, frozen=True):
    army: int
    lord: int
    start: int
    path: tuple[int, ...]
    progress: int
    days: int

    def apply(self, state: State) -> None:
        state[Army].edit(self.army, path=self.path, progress=self.progress)

    def tell(self) -> Telling:
        whose = (mention_army(self.army), ", of ", who(self.lord), ",")
        if not self.path:
            return (*whose, " halted in ", land(self.start), ".")
        way = (" set out from ", land(self.start), " for ", land(self.path[-1]))
        return (*whose, *way, f", {days_in_words(self.days)} away.")


@fact("army_moved")
class ArmyMoved(Fact, frozen=True):
    army: int
    place: int
    path: tuple[int, ...] = ()
    progress: int = 0
    came_from: int | None = None
    how: Literal["on_the_way", "arrived", "fell_back", "ruled"] = "on_the_way"
    lord: int | None = None

    def apply(self, state: State) -> None:
        way = {"path": self.path, "progress": self.progress, "came_from": self.came_from}
        state[Army].edit(self.army, place=self.place, beaten=state.year if self.how == "fell_back" else None, **way)

    def tell(self) -> Telling | None:
        # `lord` is left out when the army only moved further along a road. There is then nothing to tell.
        entered = " entered " if self.lord else None
        verbs = {"arrived": " reached ", "fell_back": " fell back to ", "ruled": " now stands in "}
        verb = verbs.get(self.how, entered)
        whose: Telling = (", of ", who(self.lord), ",") if self.lord else ()
        return (mention_army(self.army), *whose, verb, land(self.place), ".") if verb else None


def pace(rules: Rules, commander: Character | None) -> int:
    """How far an army goes in a day, where 100 is the usual day's march."""
    assert isinstance(rules, WarRules)
    return 100 + rules.war_tables.marches.faster * (skill_level(rules, commander, "march") if commander else 0)


def days_along(roads: Roads, start: int, path: tuple[int, ...], progress: int, speed: int) -> int:
    """The days to the end of the path, or to its first closed route. Part of a day counts as a whole day."""
    length = -progress
    for at, to in zip((start, *path), path, strict=False):
        if to not in roads[at]:
            break
        length += 100 * roads[at][to]
    return max(-(-length // speed), 1)


def order_march(scene: Scene, army: Army, to: int) -> None:
    state, roads = scene.state, roads_in(scene.state)
    path = ways_from(roads, army.place, [to])[to][1]
    progress = army.progress if path[:1] == army.path[:1] else 0
    days = days_along(roads, army.place, path, progress, pace(state.rules, state[Character].get(army.commander)))
    scene.record(MarchOrdered(army.id, army.lord, army.place, path, progress, days if path else 0))


@action("march_army", "player", label="March an army")
class MarchArmy(Action):
    """March an army by the shortest route. It moves as time passes, and lays siege if it ends in an enemy's land.

    By default, a year has 360 days of marching. An army stays in one territory until it enters the next. You get a
    notice when an army sets out for your land, enters it or besieges it.

    Armies arrive in the order in which they finish their routes. If enemies finish at the same moment, a recorded die
    says who is first.

    In an assault, each side rolls a d20 by default, and adds half its leader's Tactics and the bonus for numbers. The
    garrison adds 3 and wins a tie. Besiegers who win make one breach, or two with a margin of 10. Besiegers who lose
    roll a d20 less half their Logistician, and above 10 they lose 10% of their warriors. If the defender raises the
    garrison, there is a battle, and the assault waits for it.

    In a siege, the holder leads the garrison unless they are in the field. Days still count while a battle puts off the
    assaults, and besiegers who win it then make those assaults. An army serves in only one siege. When one of several
    sieges takes the place, the others keep their breaches, and their lords are at war with the conqueror.

    Giving the land away does not end a siege. It ends when the besiegers leave or become too few, when the war ends, or
    when the land comes to their own player. Lords of different wars each lay their own siege, so a friend cannot shield
    your land by besieging it first.

    A conquest ends every grant below the conqueror. The loot comes from the purse of the lowest lord there who is at
    war with the besieger, and the besieging lords share it by their numbers.

    A liege loses nothing if they stood above every enemy when the siege was laid, and are not at war with the besieger.
    The siege ends if such a liege takes the land back. If the conqueror is that liege's own lord, the land goes back to
    the liege.
    """

    AFFECTS = ("right", "hostile")
    EDITS = edits("army", Army, values=lambda army: {"to": army.path[-1] if army.path else None})
    SLASH_COMMAND = "march"
    PHRASE = "March {army} to {to}"

    army: ArmyId
    to: TerritoryId
    """To halt an army that is on the march, choose the territory that it is in."""

    def check(self, state: State, actor: Actor) -> None:
        army, goal = require_orders(state, actor, self.army, "army"), state[Territory][self.to].name
        require_unengaged(state, army, "army")
        ways = ways_from(roads_in(state), army.place, [self.to])
        message = (
            f"No route leads from {state[Territory][army.place].name} to {goal}. "
            "Choose another place, or ask a moderator to draw a route."
        )
        require(self.to in ways, "no_route", message, "to")
        there = "on its way to" if army.path else "in"
        require(ways[self.to][1] != army.path, "no_change", f"{army.name} is already {there} {goal}.", "to")

    def decide(self, scene: Scene) -> None:
        order_march(scene, scene.state[Army][self.army], self.to)


@action("amend_army", "moderator", label="Move or reassign an army")
class AmendArmy(Ruling):
    """Put an army in another place at once, as after a voyage or to call off a battle, or give it another lord."""

    EDITS = edits("army", Army, "place", "lord", partial=True)

    army: ArmyId
    place: TerritoryId | None = None
    """Leave empty to keep it where it is."""
    lord: CharacterId | None = None
    """Its new lord. Leave empty to keep the present one."""

    def check(self, state: State, actor: Actor) -> None:
        army = state[Army][self.army]
        message = "Nothing would change. Give the army another place or another lord."
        require(self.place not in (None, army.place) or self.lord not in (None, army.lord), "no_change", message)
        if self.lord:
            require_fit_to_hold(state, self.lord, "lord")

    def decide(self, scene: Scene) -> None:
        army = scene.state[Army][self.army]
        if self.lord and self.lord != army.lord:
            scene.record(ArmyPassed(army.id, self.lord))
        if self.place and self.place != army.place:
            scene.record(ArmyMoved(army.id, self.place, how="ruled"))
