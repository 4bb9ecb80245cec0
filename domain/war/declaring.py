"""Declaring, joining and ending wars."""

from collections.abc import Iterator

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Telling
from domain.core.fields import CharacterId, Name
from domain.core.limits import Limit
from domain.core.naming import require_new_name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, player_for, require_authority, require_living
from domain.dynasty.people import Character, who
from domain.realm.tenure import lands_of
from domain.realm.territories import Territory
from domain.war.armies import Army, unused_name
from domain.war.leaders import require_unengaged
from domain.war.loyalty import require_one_side, speakers, without
from domain.war.sieges import Siege, all_sieges
from domain.war.wars import (
    Peace,
    PeaceOffered,
    SidesChanged,
    War,
    WarDeclared,
    WarEnded,
    WarId,
    hostile,
    mention_war,
    raging,
)

WARS = Limit(
    50,
    "wars of their own declaring",
    lambda state, member: sum(player_for(state, Party(each.leaders[0], "estate")) == member for each in raging(state)),
    "Make peace in one of them first.",
)


def require_raging(state: State, id: int, field: str = "war") -> War:
    war = state[War][id]
    require(war.raging, "war_over", f"{war.name} is over.", field)
    return war


def require_party(state: State, war: War, lord: int, field: str) -> int:
    side = war.side_of(lord)
    message = f"{state[Character][lord].name} has no part in {war.name}. They must join it first."
    require(side is not None, "not_at_war", message, field)
    return side or 0


def _require_unbesieged(state: State, war: War, lord: int) -> None:
    for siege in (siege for siege in all_sieges(state[Siege]) if siege.war == war.id):
        name, territory = state[Character][lord].name, state[Territory][siege.id]
        message = f"{name} cannot withdraw while {territory.name} is under siege. Relieve it or give it up first."
        require(territory.holder != lord, "besieged", message, "character")


def begin_war(scene: Scene, attackers: tuple[int, ...], defender: int, name: str | None = None) -> int:
    state, id = scene.state, scene.state[War].next_id
    one, other = (state[Character][lord].name for lord in (attackers[0], defender))
    name = name or unused_name(state[War], f"{one}'s War on {other}")
    scene.record(WarDeclared(War(id, name, (attackers, (defender,)), state.year)))
    return id


def enlist(scene: Scene, war: War, side: int, lord: int) -> None:
    one, other = ((*lords, lord) if index == side else lords for index, lords in enumerate(war.sides))
    scene.record(SidesChanged(war.id, (one, other), lord, "joined"))


def end_war(scene: Scene, war: War, how: Peace, cause: int | None = None) -> None:
    scene.record(WarEnded(war.id, how, war.leaders), cause)


@action("declare_war", "player")
class DeclareWar(Action):
    """Go to war with a lord. Armies of the two sides then fight where they meet, and besiege each other's land.

    You cannot declare war on a character whom you play, or whose regent you play. A character whom nobody plays is on
    the side of their house's head.

    No player can be on both sides. An heir whom the enemy plays does not take up the war. A player who is handed lords
    on both sides keeps the side that they lead, and if they lead both, the war ends. A house's choice of regent is
    taken back if that regent's player becomes its enemy, and riders leave an army that their player fights.

    When a lord dies, an heir from outside the house whom another player plays takes up a defence only if they inherit
    land. A war ends when nobody is left on one side.

    With no heir, the commander of the oldest army takes up the wars and armies, or else the armies go home. Another
    player's character from outside the house is never left armies to pay, or a war that the dead lord began.

    Land does not leave a war when you pass it to another of your characters. A neutral vassal whose land is besieged
    risks only the grant, and never their purse.
    """

    AFFECTS = ("hostile",)
    LIMITS = (WARS,)
    SLASH_COMMAND = "declare-war"
    PHRASE = "Have {character} declare war on {on}[, and call it {name}]"

    character: CharacterId
    """Your lord who declares the war."""
    on: CharacterId
    """The lord who is attacked."""
    name: Name | None = None
    """By default the war is named after the two sides."""

    def check(self, state: State, actor: Actor) -> None:
        name = require_authority(state, actor, self.character, "character").name
        means = actor.moderates or lands_of(state, self.character) or state[Army].where("lord", self.character)
        require(means, "no_means", f"{name} has neither land nor an army, and so cannot fight a war.", "character")
        foe = require_living(state, self.on, "on").name
        require(self.character != self.on, "own_enemy", "No one makes war on themselves. Choose another enemy.", "on")
        shared = state.engine >= 3 and speakers(state, self.character) & speakers(state, self.on)
        message = f"One player speaks for both {name} and {foe}. No player may be on both sides of a war."
        require(not shared, "both_sides", message, "on")
        require(not hostile(state, self.character, self.on), "no_change", f"{name} and {foe} are at war already.", "on")
        if self.name:
            require_new_name(state[War], self.name)

    def decide(self, scene: Scene) -> None:
        begin_war(scene, (self.character,), self.on, self.name)


@action("join_war", "player", label="Join a war")
class JoinWar(NeedsConsent):
    """Offer to take a side in a war, with your armies and your land. You join when that side's leader accepts."""

    AFFECTS = ("offer", "hostile")
    SLASH_COMMAND = "join-war"
    PHRASE = "Have {character} join {war} beside {beside}"

    war: WarId
    character: CharacterId
    """Your lord who joins."""
    beside: CharacterId
    """Anyone on the side that you take."""

    def check(self, state: State, actor: Actor) -> None:
        war = require_raging(state, self.war)
        name = require_authority(state, actor, self.character, "character").name
        message = f"{name} has a side in this war already."
        require(war.side_of(self.character) is None, "no_change", message, "character")
        side = require_party(state, war, self.beside, "beside")
        require_one_side(state, war, side, self.character, "character")
        if not actor.moderates:
            for army in state[Army].where("lord", self.character):
                require_unengaged(state, army, "character")

    def _leader(self, state: State) -> int:
        war = state[War][self.war]
        return war.leaders[war.side_of(self.beside) or 0]

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.character, "estate")

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        yield Party(self._leader(state), "estate")

    def particulars(self, state: State) -> Particulars:
        return {"leader": self._leader(state)}

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        offer = (
            who(self.character),
            " offers to take the side of ",
            who(particulars["leader"]),
            " in ",
            mention_war(self.war),
        )
        return (*offer, ". An ally can call vassals to it, and leads any battle in which their army is the largest.")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        war = scene.state[War][self.war]
        enlist(scene, war, war.side_of(self.beside) or 0, self.character)


@action("make_peace", "player")
class MakePeace(Action):
    """Offer or accept peace, as the leader of a side. Anyone else withdraws from the war alone.

    A captive lord may still make peace. An offer of peace lapses if either leader dies.
    """

    # Allies gave their leader the right to make peace when they took the side.
    AFFECTS = ("offer", "right")
    SLASH_COMMAND = "peace"
    PHRASE = "Have {character}[ take back the offer to{take_back}][ decline to{decline}] make peace in {war}"

    war: WarId
    character: CharacterId
    """Your lord in this war."""
    take_back: bool = False
    """Take back an offer that has not been accepted."""
    decline: bool = False
    """Decline the other side's offer."""

    def check(self, state: State, actor: Actor) -> None:
        war = require_raging(state, self.war)
        side = require_party(state, war, self.character, "character")
        captive = state[Character][self.character].captor is not None
        if not (captive and (actor.moderates or state[Character][self.character].player == actor.member)):
            require_authority(state, actor, self.character, "character")  # a captive may still make peace
        leads = war.sides[side][0] == self.character
        if self.decline:
            asked = leads and war.suing == 1 - side and not self.take_back
            require(asked, "no_offer", "The other side has not offered you peace, so there is nothing to decline.")
        offered = leads and war.suing == side
        message = "There is no offer to take back." if self.take_back else "Peace is on offer already."
        require(offered == self.take_back, "no_change", message)
        for army in () if leads else state[Army].where("lord", self.character):
            require_unengaged(state, army, "character")
        if not leads and state.engine >= 3:
            _require_unbesieged(state, war, self.character)

    def decide(self, scene: Scene) -> None:
        war = scene.state[War][self.war]
        side = war.side_of(self.character) or 0
        if war.sides[side][0] != self.character:
            scene.record(SidesChanged(war.id, without(war, self.character), self.character, "left"))
        elif self.decline or self.take_back:
            scene.record(war.closed("declined" if self.decline else "withdrawn"))
        elif war.suing == 1 - side:
            end_war(scene, war, "agreed")
        else:
            scene.record(PeaceOffered(war.id, side, self.character))


@action("end_war", "moderator", label="End a war")
class EndWar(Ruling):
    """End a war. Its sieges are lifted, and its battles that wait are not fought."""

    war: WarId

    def check(self, state: State, actor: Actor) -> None:
        require_raging(state, self.war)

    def decide(self, scene: Scene) -> None:
        end_war(scene, scene.state[War][self.war], "ruled")
