"""Raising, splitting and joining armies, sending them home, and what a year does to them."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import structs
from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in, values_of
from domain.core.facts import Amount, Fact, Telling, fact
from domain.core.fields import CharacterId, Name, TerritoryId
from domain.core.limits import Limit
from domain.core.naming import require_new_name
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import month_of, months_in_year
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, player_for, require_authority, speaks_for
from domain.dynasty.people import who
from domain.economy.books import Books
from domain.realm.territories import Territory, land
from domain.realm.treasury import Payment, balance
from domain.war.armies import (
    ArmiesJoined,
    Army,
    ArmyId,
    ArmyRaised,
    ArmySplit,
    Levy,
    apportion,
    levy_of,
    marshals_of,
    mention_army,
    percent_up,
    ready_in,
    take_from,
    unused_name,
    upkeep_in,
    upkeep_of,
    warriors,
)
from domain.war.leaders import (
    dismount,
    is_spare,
    require_able_to_lead,
    require_lordship,
    require_orders,
    require_unengaged,
)
from domain.war.loyalty import against_its_holder
from domain.war.module import WarRules
from domain.war.wars import wars_of

Size = Annotated[int, Field(ge=1, le=10**9)]


def _armies_of(state: State, member: int | None) -> int:
    return sum(player_for(state, Party(army.lord, "estate")) == member for army in state[Army])


ARMIES = Limit(200, "armies in the field", _armies_of, "Merge some of them or send them home first.")


@fact("levy_set")
class LevySet(Fact, frozen=True):
    territory: int
    size: int | None
    lost: int
    ruled: bool = False

    def apply(self, state: State) -> None:
        state[Levy].put(structs.replace(levy_of(state, self.territory), size=self.size, lost=self.lost))

    def tell(self) -> Telling | None:
        size = "follows from its yield" if self.size is None else f"is {self.size:,}"
        return ("The levy of ", land(self.territory), f" {size}, with {self.lost:,} lost.") if self.ruled else None


@fact("upkeep_paid")
class UpkeepPaid(Payment, frozen=True):
    army: int


def raise_levy(scene: Scene, territory: int, size: int, name: str | None = None, commander: int | None = None) -> int:
    state = scene.state
    id, lord = state[Army].next_id, marshals_of(state, territory)[-1]
    name = name or unused_name(state[Army], f"Host of {state[Territory][territory].name}")
    commander = commander or (lord if is_spare(state, lord) else None)
    scene.record(ArmyRaised(Army(id, name, lord, commander, territory, {territory: size})))
    return id


@action("raise_army", "player", label="Raise an army")
class RaiseArmy(Action):
    """Raise a territory's levy as an army. It takes military command there, and the army must be paid.

    Only the lowest lord with command there can raise the levy. Lords above must call that vassal. A captive lord's
    regent gives the lord's orders.

    In a game with months, pay and desertion are spread over the months. By default, lost warriors come back at 20% of
    the full levy each year.

    Warriors go home if you lose command of their land, or go to war with its holder. Those who already stand in a
    waiting battle fight it first, so nobody can win a battle by revoking a grant.

    Warriors serve only while the player who raised them, or the player whom they now serve, has military command of
    their land. They cannot be raised against the holder of that land. Warriors whom an import puts under a lord with no
    such command stay with that army.
    """

    # A liege may have kept the command of a vassal's land, and a new army may meet an enemy at once.
    AFFECTS = ("right", "hostile")
    LIMITS = (ARMIES,)
    SLASH_COMMAND = "raise-army"
    PHRASE = "Raise[ {size} of] the levy of {territory}[ as {name}][, under {commander}]"

    territory: TerritoryId
    size: Size | None = None
    """By default, all who are ready."""
    name: Name | None = None
    """By default the army is named after the territory."""
    commander: CharacterId | None = None
    """By default the lord, if they are free to ride."""

    def check(self, state: State, actor: Actor) -> None:
        place, marshals = state[Territory][self.territory].name, marshals_of(state, self.territory)
        require(marshals, "unheld", f"Nobody holds {place}, so nobody can raise its levy.", "territory")
        require_authority(state, actor, marshals[-1], "territory")
        message = f"The levy of {place} will not rise against its own holder. Make peace or revoke the grant first."
        require(not against_its_holder(state, self.territory, marshals[-1]), "own_holder", message, "territory")
        ready = ready_in(state, self.territory)
        require(ready > 0, "too_few", message := f"{place} has {warriors(ready)} ready.", "territory")
        if self.commander:
            require_able_to_lead(state, actor, self.commander, marshals[-1])
        require(ready >= (self.size or 1), "too_few", message, "size")
        if self.name:
            require_new_name(state[Army], self.name)

    def decide(self, scene: Scene) -> None:
        raise_levy(scene, self.territory, self.size or ready_in(scene.state, self.territory), self.name, self.commander)


@action("split_army", "player", label="Split an army")
class SplitArmy(Action):
    """Make part of an army into another, which stands where it is.

    A commander whom another player plays can split it only while its lord's player has fewer than 100 armies, so that
    nobody can use up someone else's limit.
    """

    AFFECTS = ("right",)
    PHRASE = "Split {size} warriors off {army}[, called {name}][, under {commander}]"

    army: ArmyId
    size: Size
    """How many warriors go into the new army."""
    name: Name | None = None
    """By default the new army is named after the old one."""
    commander: CharacterId | None = None
    """Someone who rides with the army, or one of your characters."""

    def check(self, state: State, actor: Actor) -> None:
        army = require_orders(state, actor, self.army, "army")
        require_unengaged(state, army, "army")
        self._require_room(state, actor, Party(army.lord, "estate"))
        if self.commander and self.commander not in army.named:
            require_able_to_lead(state, actor, self.commander, army.lord)
        message = f"{army.name} has {army.size:,}, and must keep some. Split off a smaller number."
        require(self.size < army.size, "too_few", message, "size")
        if self.name:
            require_new_name(state[Army], self.name)

    def _require_room(self, state: State, actor: Actor, lord: Party) -> None:
        """Checks the limit on armies.

        Another player's commander may use only half of the lord's limit, so cannot use it all up.
        """
        if speaks_for(state, actor, lord):
            ARMIES.require_room(state, actor)
        elif state.engine >= 3 and not state.replaying:
            message = f"Its lord's player has {ARMIES.most // 2} armies or more, so only they can split it."
            require(_armies_of(state, player_for(state, lord)) < ARMIES.most // 2, "limit", message, "army")

    def decide(self, scene: Scene) -> None:
        armies = scene.state[Army]
        army = armies[self.army]
        if self.commander and self.commander in army.named:
            dismount(scene, army, {self.commander})
        name, troops = self.name or unused_name(armies, army.name), apportion(self.size, army.troops)
        new = Army(
            armies.next_id,
            name,
            army.lord,
            self.commander,
            army.place,
            troops,
            came_from=army.came_from,
            beaten=army.beaten,
        )
        scene.record(ArmySplit(army.id, new))


@action("join_armies", "player")
class JoinArmies(NeedsConsent):
    """Merge an army into another in the same place. That is one of your own, or your side's leader's if they accept."""

    AFFECTS = ("offer", "right")
    PHRASE = "Merge {army} into {into}"

    army: ArmyId
    into: ArmyId
    """It keeps its commander, and its lord pays for the whole from then on."""

    def check(self, state: State, actor: Actor) -> None:
        joining, army = require_lordship(state, actor, self.army, "army"), state[Army][self.into]
        require(joining.id != army.id, "same_army", "That is the same army. Choose two different armies.", "into")
        message = f"{army.name} is elsewhere. March both armies to the same territory first."
        require(joining.place == army.place, "apart", message, "into")
        require(not army.progress, "apart", f"{army.name} is already on the road. Wait until it arrives.", "into")
        if all(war.sides[side][0] != army.lord for war, side in wars_of(state, joining.lord)):
            require_lordship(state, actor, self.into, "into")
        require_unengaged(state, joining, "army")
        require_unengaged(state, army, "into")

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(state[Army][self.army].lord, "estate")

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        yield Party(state[Army][self.into].lord, "estate")

    def particulars(self, state: State) -> Particulars:
        joining = state[Army][self.army]
        upkeep = upkeep_of(joining.size, WarRules.of(state).war_tables.levies)
        riders = {f"rider {id}": id for id in joining.named}
        return {"lord": state[Army][self.into].lord, "size": joining.size, "upkeep": upkeep} | riders

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        size, upkeep = warriors(particulars["size"]), particulars["upkeep"]
        told: Telling = (
            maker.mention,
            " offers to merge ",
            mention_army(self.army),
            f", with {size}, into ",
            mention_army(self.into),
        )
        told += (". ", who(particulars["lord"]), " would pay ", Amount(upkeep), " a year more in upkeep.")
        for rider in (id for name, id in particulars.items() if name.startswith("rider")):
            told += (" ", who(rider), " would ride with it.")
        return (*told, " Its commander would stay the same.")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        joining = scene.state[Army][self.army]
        scene.record(ArmiesJoined(joining.id, self.into, joining.lord, joining.size, scene.state.engine >= 3))


@action("dismiss_army", "player", label="Send an army home")
class DismissArmy(Action):
    """Send an army home, or part of it. The warriors rejoin their levies once they have made the journey.

    The journey takes as long as the shortest route, or as one usual route if there is none.

    Their pay stops, and they cannot be raised again or defend their land until they are home.
    """

    # Its riders leave with it, and its warriors may go back to land that now belongs to another player.
    AFFECTS = ("right", "gift")
    SLASH_COMMAND = "send-army-home"
    PHRASE = "Send[ {size} warriors of] {army} home"

    army: ArmyId
    size: Size | None = None
    """By default, all."""

    def check(self, state: State, actor: Actor) -> None:
        army = require_lordship(state, actor, self.army, "army")
        if not actor.moderates:
            require_unengaged(state, army, "army")
        message = f"{army.name} has {army.size:,}. Dismiss that number or fewer."
        require((self.size or 0) <= army.size, "too_few", message, "size")

    def decide(self, scene: Scene) -> None:
        army = scene.state[Army][self.army]
        take_from(scene, army, self.size or army.size, "home")


def _current_levy(records: VisibleRecords, given: Input) -> Input:
    land = record_in(records, Territory, given.get("territory"))
    if land is None:
        return {}
    return {"territory": land.id} | values_of(records.get(Levy, land.id) or Levy(land.id), "size", "lost")


@action("set_levy", "moderator", label="Set a levy")
class SetLevy(Ruling):
    """Set a territory's full levy, and how many of it are lost until they recover."""

    EDITS = Edits(_current_levy)

    territory: TerritoryId
    size: Annotated[int, Field(ge=0, le=10**9)] | None = None
    """Leave it empty for a levy that follows from the yield."""
    lost: Annotated[int, Field(ge=0, le=10**9)] | None = None
    """By default, as many as are now."""

    def _set(self, state: State) -> LevySet:
        lost = levy_of(state, self.territory).lost if self.lost is None else self.lost
        return LevySet(self.territory, self.size, lost, ruled=True)

    def check(self, state: State, actor: Actor) -> None:
        old, new = levy_of(state, self.territory), self._set(state)
        if (old.size, old.lost) == (new.size, new.lost):
            raise Refused("no_change", "The levy has those numbers already. Change at least one.")

    def decide(self, scene: Scene) -> None:
        scene.record(self._set(scene.state))


def levies_recover(scene: Scene) -> None:
    state, levies = scene.state, WarRules.of(scene.state).war_tables.levies
    for levy in state[Levy]:
        if back := min(levy.lost, percent_up(levy.full(Books(state)), levies.recovery)):
            scene.record(LevySet(levy.id, levy.size, levy.lost - back))


def pay_armies(scene: Scene) -> None:
    """Pays upkeep, oldest army first.

    It is paid monthly, because otherwise an army sent home before the turn would be free.
    """
    state, levies = scene.state, WarRules.of(scene.state).war_tables.levies
    month, months = month_of(state), months_in_year(state)
    for army in state[Army]:
        owed = upkeep_in(month, army, WarRules.of(state))
        if paid := min(owed, balance(state, army.lord)):
            scene.record(UpkeepPaid(army.lord, None, paid, f"The upkeep of {army.name}", army.id))
        if paid < owed:
            in_a_year = percent_up(army.size - army.size * paid // owed, levies.desertion)
            take_from(scene, army, -(-in_a_year // months), "deserted")
