"""Land that changes hands outright: by cession, by conquest or by ruling."""

from collections.abc import Iterator

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Amount, Telling
from domain.core.fields import CharacterId, TerritoryId
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, require_authority, require_living
from domain.dynasty.people import Character, who
from domain.realm.grants import offered_terms, require_fit_to_hold, require_no_loop, require_power
from domain.realm.tenure import (
    end_grant,
    grant_by,
    grant_to,
    grants_on,
    lands_of,
    lords_of,
    pass_on,
    powers_over,
    takers_of_land,
)
from domain.realm.territories import CONQUEST, POWERS, Grant, Territory, TerritoryPassed, land


def _require_room(state: State, territory: int, former: int, successor: int, field: str) -> None:
    """Refuses a transfer that would make the successor their own liege, directly or through others."""
    above, below = grant_to(state, territory, former), grant_by(state, territory, former)
    if above:
        require_no_loop(state, above.liege, successor, field)
    if below and below.vassal != successor:
        require_no_loop(state, successor, below.vassal, field)


def take_outright(scene: Scene, territory: int, holder: int | None, how: str) -> None:
    """Ends every grant on a territory, and gives it to someone who will have no liege for it."""
    for grant in reversed(grants_on(scene.state, territory)):
        end_grant(scene, grant, how)
    if (former := scene.state[Territory][territory].possessor) != holder:
        scene.record(TerritoryPassed(territory, former, holder, how))


@action("cede", "player")
class Cede(NeedsConsent):
    """Offer your place in a territory to someone else, who takes on your liege and your vassal there.

    It passes when their player accepts, or a moderator if they have none.
    """

    AFFECTS = ("offer", "right")
    SLASH_COMMAND = "cede"
    PHRASE = "Have {character} cede {territory} to {to}"

    territory: TerritoryId
    character: CharacterId
    """Who gives it up."""
    to: CharacterId
    """Who takes your place."""

    def check(self, state: State, actor: Actor) -> None:
        require_authority(state, actor, self.character, "character")
        require_power(state, self.territory, self.character, "grant", "character")
        require_fit_to_hold(state, self.to, "to")
        message = "That is the same person. Choose someone else to receive the land."
        require(self.to != self.character, "no_change", message, "to")
        _require_room(state, self.territory, self.character, self.to, "to")

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.character, "estate")

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        return takers_of_land(state, self.to)

    def particulars(self, state: State) -> Particulars:
        above, below = grant_to(state, self.territory, self.character), grant_by(state, self.territory, self.character)
        held = {Grant.KIND: above.id, "liege": above.liege, "share": above.share} if above else {}
        held |= {f"may_{power}": 1 for power in (above.powers if above else ())}
        held["yield"] = state[Territory][self.territory].yearly_yield
        return held | ({"vassal": below.vassal} if below else {})

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        told: Telling = (who(self.character), " offers to give ", land(self.territory), " to ", who(self.to), ".")
        told += (" It yields ", Amount(particulars["yield"]), " a year.")
        if "liege" in particulars:
            powers = tuple(power for power in POWERS if f"may_{power}" in particulars)
            terms = offered_terms(particulars["share"], powers)
            told += (" It would be held as a vassal of ", who(particulars["liege"]), ".", terms)
        if "vassal" in particulars:
            told += (" It has been granted to ", who(particulars["vassal"]), ", who would keep it as a vassal.")
        return told

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        pass_on(scene, self.territory, self.character, self.to, "cession")


@action("conquer", "moderator")
class Conquer(Ruling):
    """Record a conquest. Someone who holds land needs military command in some of it.

    Every grant on the territory ends, unless you keep the vassals. Then only the overlord is replaced.
    """

    territory: TerritoryId
    conqueror: CharacterId
    keep_vassals: bool = False
    """The conqueror replaces only the overlord. Otherwise every grant on the territory ends."""

    def check(self, state: State, actor: Actor) -> None:
        require_fit_to_hold(state, self.conqueror, "conqueror")
        name, lords = state[Character][self.conqueror].name, lords_of(state, self.territory)
        require(lords[:1] != [self.conqueror], "no_change", f"{name} is already its overlord.", "conqueror")
        lands = lands_of(state, self.conqueror)
        commands = not lands or any("command" in powers_over(state, id, self.conqueror) for id in lands)
        message = f"{name} has military command in none of their lands. Their liege can grant it."
        require(commands, "no_power", message, "conqueror")
        if self.keep_vassals and lords:
            _require_room(state, self.territory, lords[0], self.conqueror, "keep_vassals")

    def decide(self, scene: Scene) -> None:
        lords = lords_of(scene.state, self.territory)
        if self.keep_vassals and lords:
            pass_on(scene, self.territory, lords[0], self.conqueror, CONQUEST)
        else:
            take_outright(scene, self.territory, self.conqueror, CONQUEST)


@action("assign_territory", "moderator")
class AssignTerritory(Ruling):
    """Give a territory to a new holder, or to no one. Every grant on it ends."""

    EDITS = edits("territory", Territory, "holder")

    territory: TerritoryId
    holder: CharacterId | None = None
    """Leave empty to give it to no one."""

    def check(self, state: State, actor: Actor) -> None:
        wanted = [self.holder] if self.holder else []
        message = "The territory is held in that way already, so nothing would change."
        require(lords_of(state, self.territory) != wanted, "no_change", message, "holder")
        if self.holder:
            require_living(state, self.holder, "holder")

    def decide(self, scene: Scene) -> None:
        take_outright(scene, self.territory, self.holder, "ruling")
