"""An army that stands in an enemy's land besieges it. The garrison is the levy that stayed at home."""

from domain.core.dice import Modifier, Rolled, nonzero, total_of
from domain.core.facts import Fact, Telling, fact
from domain.core.purposes import Purpose, declare
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, who
from domain.geography.places import place_of
from domain.realm.conquest import take_outright
from domain.realm.tenure import lords_of
from domain.realm.territories import Territory, land
from domain.realm.treasury import Payment, balance, purse_of
from domain.war.armies import Army, apportion, foremost, percent_up, ready_in, take_from_all
from domain.war.battles import Battle
from domain.war.leaders import is_spare
from domain.war.meeting import skill_of
from domain.war.module import WarRules
from domain.war.wars import War, enemy_land, player_of, side_in, side_of_land

declare(Purpose(takes_modifiers=True, overruled_alone=True), "siege_assault", "siege_attrition")


@record("siege", listed_as="sieges")
class Siege(Record, frozen=True):
    """Its id is its territory's."""

    war: int
    # The lord who began it, or has taken it over.
    besieger: int
    began: int
    walls: int
    breaches: int = 0
    # Since the last assault.
    days: int = 0


@fact("siege_laid")
class SiegeLaid(Fact, frozen=True):
    siege: Siege
    holder: int

    def apply(self, state: State) -> None:
        state[Siege].put(self.siege)

    def tell(self) -> Telling:
        return (who(self.siege.besieger), " laid siege to ", land(self.siege.id), ", held by ", who(self.holder), ".")


@fact("siege_went_on")
class SiegeWentOn(Fact, frozen=True):
    territory: int
    besieger: int
    days: int

    def apply(self, state: State) -> None:
        state[Siege].edit(self.territory, besieger=self.besieger, days=self.days)


@fact("walls_assaulted")
class WallsAssaulted(Fact, frozen=True):
    territory: int
    leader: int
    made: int
    # The breaches still to be made.
    left: int
    roll: int

    def apply(self, state: State) -> None:
        state[Siege].edit(self.territory, breaches=state[Siege][self.territory].walls - self.left, days=0)

    def tell(self) -> Telling:
        if not self.made:
            return (who(self.leader), " was thrown back from the walls of ", land(self.territory), ".")
        if not self.left:
            return (who(self.leader), " stormed ", land(self.territory), ".")
        return (who(self.leader), " breached the walls of ", land(self.territory), f", with {self.left} more to make.")


@fact("siege_ended")
class SiegeEnded(Fact, frozen=True):
    territory: int
    taken: bool = False

    def apply(self, state: State) -> None:
        state[Siege].remove(self.territory)

    def tell(self) -> Telling | None:
        return None if self.taken else ("The siege of ", land(self.territory), " was lifted.")


@fact("territory_looted")
class TerritoryLooted(Payment, frozen=True):
    territory: int

    def tell(self) -> Telling:
        took = (purse_of(self.payee or 0), f" took {self.amount:,} from ", purse_of(self.payer or 0))
        return (*took, " in the sack of ", land(self.territory), ".")


def _besieging_side(state: State, strife: War, territory: int) -> int | None:
    """The enemies of the land. Once a siege is laid, it goes on until the besieger's own player has the land outright.

    Otherwise the besieged could undo it by passing the land to someone else and back.
    """
    held_by, siege = side_of_land(state, strife, territory), state[Siege].get(territory)
    side = side_in(state, strife, siege.besieger) if siege and state.engine >= 3 else None
    if siege is None or side is None:
        return None if held_by is None else 1 - held_by
    lords = lords_of(state, territory)
    foes = any(side_in(state, strife, lord) == 1 - side for lord in lords)
    won = held_by == side and not foes and player_of(state, lords[-1]) == player_of(state, siege.besieger)
    return None if won else side


def besiegers(state: State, strife: War, territory: int) -> list[Army]:
    """The land's enemies who stand in it, if there are enough of them."""
    side = _besieging_side(state, strife, territory)
    if side is None or not strife.raging:
        return []
    halted = (host for host in state[Army].where("place", territory) if not host.path and host.beaten != state.year)
    camp = [host for host in halted if side_in(state, strife, host.lord) == side]
    least = WarRules.of(state).war_tables.sieges.least * ready_in(state, territory)
    return camp if 100 * sum(host.size for host in camp) >= least else []


def settle_siege(scene: Scene, territory: int) -> None:
    state = scene.state
    if siege := state[Siege].get(territory):
        camp = besiegers(state, state[War][siege.war], territory)
        if camp and all(host.lord != siege.besieger for host in camp):
            scene.record(SiegeWentOn(territory, foremost(camp).lord, siege.days))
        if camp:
            return
        scene.record(SiegeEnded(territory))
    lords = dict.fromkeys(host.lord for host in state[Army].where("place", territory))
    for lord in () if state[Battle].where("waits_at", territory) else lords:
        if (strife := enemy_land(state, lord, territory)) and (camp := besiegers(state, strife, territory)):
            walls = place_of(state, territory).walls or WarRules.of(state).war_tables.sieges.walls
            laid = Siege(territory, strife.id, foremost(camp).lord, state.year, walls)
            scene.record(SiegeLaid(laid, state[Territory][territory].possessor or 0))
            return


def assault(scene: Scene, siege: Siege, when: str) -> None:
    state, tables = scene.state, WarRules.of(scene.state).war_tables
    table, territory = tables.sieges, state[Territory][siege.id]
    camp = besiegers(state, state[War][siege.war], siege.id)
    first, size, garrison = foremost(camp), sum(host.size for host in camp), ready_in(state, siege.id)
    castellan = territory.holder if territory.holder and is_spare(state, territory.holder) else None
    dice = [scene.roll(f"siege/{when}/{siege.id}/{side}", table.sides) for side in ("besiegers", "garrison")]
    outside = Modifier("Numbers", tables.battles.edge(size, garrison), f"{size:,} against {garrison:,}")
    inside = Modifier("Numbers", tables.battles.edge(garrison, size), f"{garrison:,} against {size:,}")
    walls = Modifier("Walls", table.defence, f"the walls of {territory.name}")
    modifiers = (
        skill_of(state, first.commander, "siege", per=2) + nonzero(outside) + scene.added(dice[0]),
        skill_of(state, castellan, "siege", per=2) + nonzero(inside, walls) + scene.added(dice[1]),
    )
    totals = [die.value + total_of(added) for die, added in zip(dice, modifiers, strict=True)]
    lead, roll = totals[0] - totals[1], scene.next_roll
    winner = 0 if lead > 0 else 1
    row = f"At {territory.name} the besiegers have {totals[0]} and the garrison {totals[1]}. A tie holds the walls"
    for side, leader in enumerate((first.commander, castellan)):
        outcome = "wins" if side == winner else "loses"
        rolled = scene.record(
            Rolled(
                scene.next_roll, "siege_assault", leader, (dice[side],), outcome, (row,), modifiers[side], totals[side]
            )
        )
    if any(map(scene.overruled, dice)):
        scene.record(SiegeWentOn(siege.id, siege.besieger, 0), rolled)
        return
    made = 0 if lead <= 0 else 2 if lead >= table.storm else 1
    left = max(0, siege.walls - siege.breaches - made)
    assaulted = scene.record(WallsAssaulted(siege.id, first.commander or first.lord, made, left, roll), rolled)
    if not left:
        _sack(scene, siege, camp, assaulted)
    elif not made:
        _attrition(scene, camp, f"siege/{when}/{siege.id}/attrition")


def _attrition(scene: Scene, camp: list[Army], label: str) -> None:
    table, commander = WarRules.of(scene.state).war_tables.sieges, foremost(camp).commander
    die = scene.roll(label, table.sides)
    modifiers = skill_of(scene.state, commander, "attrition", per=2, sign=-1) + scene.added(die)
    total, row = die.value + total_of(modifiers), f"Low is good: the camp endures on {table.endures} or less"
    outcome = "endures" if total <= table.endures else "suffers"
    rolled = scene.record(
        Rolled(scene.next_roll, "siege_attrition", commander, (die,), outcome, (row,), modifiers, total, table.endures)
    )
    if total > table.endures and not scene.overruled(die):
        lost = percent_up(sum(host.size for host in camp), table.attrition)
        take_from_all(scene, (host.id for host in camp), lost, "attrition", rolled)


def _sack(scene: Scene, siege: Siege, camp: list[Army], cause: int) -> None:
    """The land goes to whoever laid the siege, and the loot to each lord by their numbers."""
    state, territory = scene.state, scene.state[Territory][siege.id]
    scene.record(SiegeEnded(siege.id, taken=True), cause)
    shares = {host.lord: sum(other.size for other in camp if other.lord == host.lord) for host in camp}
    # The land may have changed hands during the siege. Only an enemy's purse is looted.
    if (holder := state[Character].get(territory.holder)) and enemy_land(state, siege.besieger, siege.id):
        loot = min(balance(state, holder.id), territory.yearly_yield * WarRules.of(state).war_tables.sieges.loot // 100)
        for lord, share in apportion(loot, shares).items():
            scene.record(TerritoryLooted(holder.id, lord, share, f"The sack of {territory.name}", siege.id), cause)
    take_outright(scene, siege.id, siege.besieger, "conquest")
