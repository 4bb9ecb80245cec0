"""Calling vassals to a war. Each vassal's player answers."""

from typing import Annotated, ClassVar

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, Ref, TerritoryId
from domain.core.records import Records, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, require_authority, require_voice, speaks_for
from domain.dynasty.offers import WAITING_OFFERS, AnswersOffer, Offer, OfferEnding, Reply
from domain.dynasty.people import Character, Dynasty, who
from domain.geography.routes import Route, roads_of, ways_from
from domain.realm.tenure import lands_of
from domain.realm.territories import land
from domain.titles.fealty import liege_lord, oaths_in_force
from domain.war.armies import Army, marshals_of, mention_army, percent_up, ready_in
from domain.war.declaring import enlist, require_party, require_raging
from domain.war.loyalty import against_its_holder, on_other_side
from domain.war.marching import order_march
from domain.war.raising import ARMIES, raise_levy
from domain.war.wars import War, WarId, mention_war


@record("call", listed_as="calls")
class Call(Offer, frozen=True):
    """A liege's call to arms, which waits for the vassal's answer."""

    VERB: ClassVar[str] = "Raise the levies"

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

    @property
    def maker(self) -> Party:
        return Party(self.liege, "estate")

    @property
    def asked(self) -> Party:
        return Party(self.vassal, "estate")

    def in_words(self, records: Records) -> Telling:
        rally: Telling = (", to gather in ", land(self.rally)) if self.rally else ()
        return (who(self.liege), " calls ", who(self.vassal), " to ", mention_war(self.war), *rally, ".")

    def accepting(self) -> Reply:
        return Reply(AnswerCall.NAME, {"call": self.id})

    def declining(self, party: Party) -> Reply:
        return Reply(AnswerCall.NAME, {"call": self.id, "comes": False})

    def closed(self, how: OfferEnding) -> Fact:
        return CallEnded(self, False if how == "declined" else None, withdrawn=how == "withdrawn")

    def still_holds(self, state: State) -> bool:
        return state[Character][self.vassal].alive and may_come(state, state[War][self.war], self.liege, self.vassal)


@fact("vassal_called")
class VassalCalled(Fact, frozen=True):
    call: Call

    def apply(self, state: State) -> None:
        state[Call].put(self.call)

    def tell(self) -> Telling:
        call = self.call
        rally: Telling = (", to gather in ", land(call.rally)) if call.rally else ()
        return (who(call.liege), " called ", who(call.vassal), " to ", mention_war(call.war), *rally, ".")


@fact("call_ended")
class CallEnded(Fact, frozen=True):
    call: Call
    # Whether the vassal came, or None if the call was never answered.
    came: bool | None = None
    withdrawn: bool = False

    def apply(self, state: State) -> None:
        state[Call].remove(self.call.id)

    def tell(self) -> Telling | None:
        if self.withdrawn:
            return (
                who(self.call.liege),
                " no longer calls ",
                who(self.call.vassal),
                " to ",
                mention_war(self.call.war),
                ".",
            )
        verb = " answered the call of " if self.came else " refused the call of "
        return None if self.came is None else (who(self.call.vassal), verb, who(self.call.liege), ".")


@fact("rally_out_of_reach")
class RallyOutOfReach(Fact, frozen=True):
    army: int
    lord: int
    place: int
    rally: int

    def tell(self) -> Telling:
        stays = (mention_army(self.army), ", of ", who(self.lord), ", stays in ", land(self.place))
        return (*stays, ", because no route leads from there to ", land(self.rally), ".")


def vassals_of(state: State, liege: int) -> list[int]:
    """The vassals whom a lord can call: those with command of land held from the lord, and heads whose oaths promise
    warriors.
    """
    chains = (marshals_of(state, territory) for territory in lands_of(state, liege))
    found = {chain[chain.index(liege) + 1] for chain in chains if liege in chain[:-1]}
    for oath in oaths_in_force(state).values() if "titles" not in state.rules.subjects_off else ():
        if oath.command and liege_lord(state, oath) == liege and (head := state[Dynasty][oath.id].head):
            found.add(head)
    return sorted(id for id in found - {liege} if state[Character][id].alive)


def may_come(state: State, war: War, liege: int, vassal: int) -> bool:
    side = war.side_of(liege)
    if side is None or not war.raging or war.side_of(vassal) is not None:
        return False
    return state.engine < 3 or not on_other_side(state, war, side, vassal)


@action("call_vassals", "player")
class CallVassals(Action):
    """Call your vassals to a war: those who hold land of you with military command, and houses sworn with warriors."""

    AFFECTS = ("right", "offer")
    SLASH_COMMAND = "call-vassals"
    PHRASE = "Have {liege} call the vassals[ {vassals}] to {war}[, to gather in {rally}]"

    war: WarId
    liege: CharacterId
    """Your lord who makes the call."""
    vassals: Annotated[list[CharacterId], Field(max_length=500)] = []
    """By default, all who have no side in it yet."""
    rally: TerritoryId | None = None
    """Where their armies are to march."""

    def _uncalled(self, state: State) -> list[int]:
        called = {call.vassal for call in state[Call].where("war", self.war) if call.liege == self.liege}
        war = state[War][self.war]
        return [id for id in vassals_of(state, self.liege) if id not in called and may_come(state, war, self.liege, id)]

    def check(self, state: State, actor: Actor) -> None:
        name = require_authority(state, actor, self.liege, "liege").name
        require_party(state, require_raging(state, self.war), self.liege, "liege")
        uncalled = self._uncalled(state)
        require(uncalled, "no_vassals", f"{name} has no vassal left to call.", "liege")
        for id in self.vassals:
            message = f"{state[Character][id].name} owes {name} no warriors, or has been called or taken a side."
            require(id in uncalled, "not_a_vassal", message, "vassals")
        WAITING_OFFERS.require_room(state, actor, len(set(self.vassals) or uncalled))

    def decide(self, scene: Scene) -> None:
        for id in dict.fromkeys(self.vassals) or self._uncalled(scene.state):
            scene.record(VassalCalled(Call(scene.state[Call].next_id, self.war, self.liege, id, self.rally)))


@action("answer_call", "player", label="Answer a call to arms")
class AnswerCall(AnswersOffer):
    """Answer a liege's call. To come is to take their side, and raise your levies, which march to the rally.

    The liege can withdraw a call by answering no to it.
    """

    AFFECTS = ("offer", "right", "hostile")
    PHRASE = "Answer {call}[ with a refusal{comes}][, and send {share}% of the levies]"
    FIELD: ClassVar[str] = "call"

    call: Annotated[int, Ref("call")]
    comes: bool = True
    """Turn this off to refuse the call, or to withdraw a call of your own."""
    share: Annotated[int, Field(ge=0, le=100)] = 100
    """The percent of each ready levy to raise."""

    def find_offer(self, state: State) -> Call:
        return state[Call][self.call]

    def _levies(self, state: State, vassal: int) -> dict[int, int]:
        """The warriors to raise in each territory, from the largest levy down."""
        own = (id for id in lands_of(state, vassal) if marshals_of(state, id)[-1] == vassal)
        ready = sorted(((id, ready_in(state, id)) for id in own), key=lambda levy: -levy[1])
        return {id: size for id, all_ready in ready if (size := percent_up(all_ready, self.share))}

    def check(self, state: State, actor: Actor) -> None:
        call = self.find_offer(state)
        if not self.comes and state.engine >= 3:
            require_voice(state, actor, self.FIELD, call.asked, call.maker)
        # Declining needs less than coming does. Otherwise a call to a captive could never be answered.
        elif not actor.moderates:
            require_authority(state, actor, call.vassal, self.FIELD)
        if self.comes and (levies := self._levies(state, call.vassal)):
            ARMIES.require_room(state, actor, len(levies))

    def decide(self, scene: Scene) -> None:
        state, call = scene.state, self.find_offer(scene.state)
        if not self.comes:
            refused = state.engine < 3 or speaks_for(state, self.acting(scene.actor), call.asked)
            scene.record(call.closed("declined" if refused else "withdrawn"))
            return
        scene.record(CallEnded(call, came=True))
        war, roads = state[War][call.war], roads_of(state[Route])
        enlist(scene, war, war.side_of(call.liege) or 0, call.vassal)
        in_reach = ways_from(roads, call.rally) if call.rally else {}
        for territory, size in self._levies(state, call.vassal).items():
            if against_its_holder(state, territory, call.vassal):
                continue
            army = state[Army][raise_levy(scene, territory, size)]
            if call.rally is None or call.rally == territory:
                continue
            if territory in in_reach:
                order_march(scene, army, call.rally)
            elif state.engine >= 3:
                scene.record(RallyOutOfReach(army.id, army.lord, territory, call.rally))
