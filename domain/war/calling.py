"""Calling vassals to a war. Each vassal's player answers."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, Ref, TerritoryId
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority
from domain.dynasty.people import Character, Dynasty, who
from domain.geography.routes import Route, roads_of, ways_from
from domain.realm.tenure import lands_of
from domain.realm.territories import land
from domain.titles.fealty import liege_lord, oaths_in_force
from domain.war.armies import Army, army, percent_up, ready_in
from domain.war.declaring import enlist, require_party, require_raging
from domain.war.loyalty import against_its_holder, on_other_side
from domain.war.marching import order_march
from domain.war.raising import marshals_of, raise_levy, require_room
from domain.war.wars import War, WarId, war


@record("call", listed_as="calls")
class Call(Record, frozen=True):
    war: int
    liege: int
    vassal: int
    rally: int | None

    @property
    def owner(self) -> int:
        return self.vassal

    @property
    def identity(self) -> int:
        return self.vassal


@fact("vassal_called")
class VassalCalled(Fact, frozen=True):
    call: Call

    def apply(self, state: State) -> None:
        state[Call].put(self.call)

    def tell(self) -> Telling:
        call = self.call
        rally: Telling = (", to gather in ", land(call.rally)) if call.rally else ()
        return (who(call.liege), " called ", who(call.vassal), " to ", war(call.war), *rally, ".")


@fact("call_ended")
class CallEnded(Fact, frozen=True):
    call: Call
    # None if it lapsed unanswered.
    came: bool | None = None

    def apply(self, state: State) -> None:
        state[Call].remove(self.call.id)

    def tell(self) -> Telling | None:
        verb = " answered the call of " if self.came else " refused the call of "
        return None if self.came is None else (who(self.call.vassal), verb, who(self.call.liege), ".")


@fact("rally_out_of_reach")
class RallyOutOfReach(Fact, frozen=True):
    army: int
    lord: int
    place: int
    rally: int

    def tell(self) -> Telling:
        stays = (army(self.army), ", of ", who(self.lord), ", stays in ", land(self.place))
        return (*stays, ", because no route leads from there to ", land(self.rally), ".")


def vassals_of(state: State, liege: int) -> list[int]:
    """Those who command land that they hold of this lord, and the heads of houses whose oaths promise warriors."""
    chains = (marshals_of(state, territory) for territory in lands_of(state, liege))
    found = {chain[chain.index(liege) + 1] for chain in chains if liege in chain[:-1]}
    for oath in oaths_in_force(state).values() if "titles" not in state.rules.subjects_off else ():
        if oath.command and liege_lord(state, oath) == liege and (head := state[Dynasty][oath.id].head):
            found.add(head)
    return sorted(id for id in found - {liege} if state[Character][id].alive)


def may_come(state: State, strife: War, liege: int, vassal: int) -> bool:
    side = strife.side_of(liege)
    if side is None or not strife.raging or strife.side_of(vassal) is not None:
        return False
    return state.engine < 3 or not on_other_side(state, strife, side, vassal)


@action("call_vassals", "player")
class CallVassals(Action):
    """Call your vassals to a war: those who hold land of you with military command, and houses sworn with warriors."""

    war: WarId
    liege: CharacterId
    vassals: Annotated[list[CharacterId], Field(max_length=500)] = []
    """By default, all who have no side in it yet."""
    rally: TerritoryId | None = None
    """Where their armies are to march."""

    def _uncalled(self, state: State) -> list[int]:
        called = {call.vassal for call in state[Call].where("war", self.war) if call.liege == self.liege}
        strife = state[War][self.war]
        return [
            id for id in vassals_of(state, self.liege) if id not in called and may_come(state, strife, self.liege, id)
        ]

    def check(self, state: State, actor: Actor) -> None:
        name = require_authority(state, actor, self.liege, "liege").name
        require_party(state, require_raging(state, self.war), self.liege, "liege")
        uncalled = self._uncalled(state)
        for id in self.vassals:
            message = f"{state[Character][id].name} owes {name} no warriors, or has been called or taken a side."
            require(id in uncalled, "not_a_vassal", message, "vassals")
        require(uncalled, "no_vassals", f"{name} has no vassal left to call.", "liege")

    def decide(self, scene: Scene) -> None:
        for id in dict.fromkeys(self.vassals) or self._uncalled(scene.state):
            scene.record(VassalCalled(Call(scene.state[Call].next_id, self.war, self.liege, id, self.rally)))


@action("answer_call", "player")
class AnswerCall(Action):
    """Answer a liege's call. To come is to take their side, and raise your levies, which march to the rally."""

    call: Annotated[int, Ref("call")]
    comes: bool = True
    share: Annotated[int, Field(ge=0, le=100)] = 100
    """The percent of each ready levy to raise."""

    def check(self, state: State, actor: Actor) -> None:
        if not actor.moderates:  # or a captive's call could never be answered
            require_authority(state, actor, state[Call][self.call].vassal, "call")
        if self.comes and self.share:
            require_room(state)

    def decide(self, scene: Scene) -> None:
        state, call = scene.state, scene.state[Call][self.call]
        scene.record(CallEnded(call, self.comes))
        if not self.comes:
            return
        strife, roads = state[War][call.war], roads_of(state[Route])
        enlist(scene, strife, strife.side_of(call.liege) or 0, call.vassal)
        own = (id for id in lands_of(state, call.vassal) if marshals_of(state, id)[-1] == call.vassal)
        for territory in sorted(own, key=lambda id: -ready_in(state, id)):
            size = percent_up(ready_in(state, territory), self.share)
            if size and not against_its_holder(state, territory, call.vassal):
                host = state[Army][raise_levy(scene, territory, size)]
                if call.rally and call.rally != territory and call.rally in ways_from(roads, territory):
                    order_march(scene, host, call.rally)
                elif call.rally not in (None, territory) and state.engine >= 3:
                    scene.record(RallyOutOfReach(host.id, host.lord, territory, call.rally or 0))
