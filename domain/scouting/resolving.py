"""Resolving every mission at once, in a secret action of the host that comes straight after the month.

The dice are public, so a player can check their own. Whose they were stays sealed unless the spy is exposed.
"""

from collections import Counter
from collections.abc import Iterator

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.dice import Die, Modifier, Rolled, total_of
from domain.core.facts import Mention
from domain.core.held_dice import passed_time
from domain.core.refusals import Refused
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import date_of
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.skills import roll_bonuses
from domain.rolls.final import seal_for_good
from domain.scouting.findings import findings_on
from domain.scouting.module import ScoutingRules
from domain.scouting.records import Findings, Mission, SpyExposed, SpyReport, SpyReported
from domain.scouting.sending import limit_reached, require_able_to_spy
from domain.war.armies import Army

PURPOSE = "scouting"
UNSEEN = "unseen"


def _modifiers(state: State, spy: int, target: Mention) -> tuple[Modifier, ...]:
    """A house is guarded by its regent or else its head, and an army by its commander."""
    if target.kind == Army.KIND:
        guard, roll = state[Character].get(state[Army][target.id].commander), "detection"
    else:
        dynasty = state[Dynasty][target.id]
        guard, roll = state[Character].get(dynasty.regent or dynasty.head), "resisting_spying"
    against = roll_bonuses(state.rules, guard, roll, sign=-1) if guard else ()
    return roll_bonuses(state.rules, state[Character][spy], "spying") + against


def unseen_roll(scene: Scene) -> Rolled:
    """All that the public sees of a spy who is not exposed: the spy's die, and then the target's."""
    sides = ScoutingRules.of(scene.state).scouting_table.sides
    dice: tuple[Die, ...] = tuple(scene.roll(f"scouting/{side}", sides) for side in ("spy", "target"))
    return Rolled(scene.next_roll, PURPOSE, None, dice, UNSEEN)


def worked_roll(state: State, shown: Rolled, spy: int, target: Mention) -> Rolled:
    """The same roll with its workings. Its total is the margin."""
    (own, other), modifiers = shown.dice, _modifiers(state, spy, target)
    margin = own.value - other.value + total_of(modifiers)
    outcome = ScoutingRules.of(state).scouting_table.outcome(margin)
    row = f"The spy rolled {own.value} and the target {other.value}. The margin is {margin}: {outcome}"
    told = "exposed" if outcome == "exposed" else UNSEEN
    return Rolled(shown.id, PURPOSE, spy, shown.dice, told, (row,), modifiers, margin)


def expose(scene: Scene, roll: Rolled, target: Mention) -> None:
    assert roll.character
    lord = scene.state[Army][target.id].lord if target.kind == Army.KIND else None
    scene.record(SpyExposed(roll.character, target, lord, roll.id), scene.record(roll))


def _due(state: State) -> list[Mission]:
    return [each for each in state[Mission].where("status", "waiting") if each.errand.due <= date_of(state)]


def _obstacles(state: State, missions: list[Mission]) -> Iterator[tuple[int, str]]:
    """Why some cannot go. If a house has sent too many, its own player's go first, whenever they were sent."""

    def rank(mission: Mission) -> tuple[object, ...]:
        errand = mission.errand
        guest = errand.player != player_for(state, Party(errand.dynasty, "house"))
        return guest, errand.spy, errand.target.kind, errand.target.id

    of_house, of_player = Counter[int | None](), Counter[int]()
    for mission in sorted(missions, key=rank):
        try:
            require_able_to_spy(state, mission.errand.spy, mission.errand.target)
        except Refused as refusal:
            yield mission.id, str(refusal)
            continue
        spy = state[Character][mission.errand.spy]
        if player_for(state, Party(spy.id)) != mission.owner:
            yield mission.id, f"{spy.name} has another player now."
        elif limit := limit_reached(state, mission.owner, of_house[spy.dynasty], of_player[mission.owner]):
            yield mission.id, limit
        else:
            of_house[spy.dynasty] += 1
            of_player[mission.owner] += 1


def _resolve(scene: Scene, mission: Mission, obstacle: str | None) -> SpyReport:
    """A spy who cannot go rolls all the same, or the number of rolls would show whose mission it was."""
    state, errand, audience, shown = scene.state, mission.errand, Audience.only(mission.owner), unseen_roll(scene)
    if obstacle:
        scene.record_veiled(shown, shown, audience)
        return SpyReport(mission.id, audience, errand, "not_sent", why=obstacle)
    roll = worked_roll(state, shown, errand.spy, errand.target)
    outcome = ScoutingRules.of(state).scouting_table.outcome(roll.total or 0)
    if outcome == "exposed":
        expose(scene, roll, errand.target)
    else:
        scene.record_veiled(roll, shown, audience)
    found = findings_on(state, errand.target, outcome == "exact") if outcome in ("rough", "exact") else Findings()
    return SpyReport(mission.id, audience, errand, outcome, roll.id, roll.total, findings=found)


@action("resolve_scouting", "host")
class ResolveScouting(Action):
    """Roll for every spy who was sent for the month that has just begun."""

    ROLLS = True
    MAY_BE_SECRET = True

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return Audience()

    def decide(self, scene: Scene) -> None:
        missions = _due(scene.state)
        obstacles = dict(_obstacles(scene.state, missions))
        # In the order of sending. In any order by house, an exposed spy would show whose the others were.
        for mission in missions:
            report = _resolve(scene, mission, obstacles.get(mission.id))
            seal_for_good(scene, report.audience, SpyReported(report))


def resolution(state: State) -> Action | None:
    if ScoutingRules.of(state).scouting and _due(state) and passed_time(state.current):
        return ResolveScouting.parse({})
    return None
