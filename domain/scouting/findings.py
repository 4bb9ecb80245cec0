"""What a spy learns, from the sealed state: the goals of marches, repeating orders and secret fields."""

from collections.abc import Iterator
from decimal import Decimal

from domain.core.facts import Mention
from domain.core.stages import STAGES
from domain.core.state import State
from domain.core.years import date_of
from domain.custom_fields.own_fields import OwnField, span_around
from domain.custom_fields.values import SecretValue
from domain.dynasty.control import player_of_house
from domain.dynasty.people import Character, Dynasty, who
from domain.geography.routes import Route, roads_of, ways_from
from domain.orders.records import StandingOrder, Terms
from domain.orders.standing import has_run_its_course
from domain.realm.territories import Territory, land
from domain.scouting.module import ScoutingRules
from domain.scouting.records import Findings, MarchFound, OrderFound, ValueFound
from domain.war.armies import Army, mention_army
from domain.war.marching import MarchArmy

# Of each kind, in one report.
MAX_FOUND = 200
ROUGH_DAYS = 30


def _in_force(state: State) -> list[Terms]:
    today = date_of(state)
    return [each.terms for each in state[StandingOrder] if not has_run_its_course(state, each, today)]


def _march(state: State, army: Army, orders: list[Terms], exact: bool) -> MarchFound:
    """If its lord and its commander have given it different goals, the lord's is the one that is found."""
    seen, lord = army.path[-1] if army.path else army.place, state[Character][army.lord]
    marches = [each for each in orders if each.action == MarchArmy.NAME and each.input["army"] == army.id]
    goals = [each.input["to"] for each in sorted(marches, key=lambda each: (each.author != lord.player, each.author))]
    way = ways_from(roads_of(state[Route]), seen).get(goals[0]) if goals and goals[0] != seen else None
    if way is None:
        return MarchFound(army.id, seen, bool(army.path))
    if exact:
        return MarchFound(army.id, seen, bool(army.path), goal=goals[0])
    least = way[0] // ROUGH_DAYS * ROUGH_DAYS
    return MarchFound(army.id, seen, bool(army.path), days=(least, least + ROUGH_DAYS))


def _belongings(state: State, target: Mention) -> list[Mention]:
    """A house with its living members, their land and their armies. An army stands for itself."""
    if target.kind == Army.KIND:
        return [target]
    people = [person.id for person in state[Character].where("dynasty", target.id) if person.alive]
    lands = (land(each.id) for id in people for each in state[Territory].where("holder", id))
    armies = (mention_army(each.id) for id in people for each in state[Army].where("lord", id))
    return [target, *map(who, people), *lands, *armies]


def _repeating(state: State, target: Mention, own: list[Mention], orders: list[Terms]) -> Iterator[Terms]:
    """Those that the target's own players gave for it. Another's order that only names it is not its secret."""
    if target.kind == Army.KIND:
        army = state[Army][target.id]
        head_player, people = None, [army.lord, *army.named[:1]]
    else:
        head_player = player_of_house(state, state[Dynasty][target.id])
        people = [each.id for each in own if each.kind == Character.KIND]
    players = {head_player, *(state[Character][id].player for id in people)} - {None}
    for terms in (each for each in orders if each.action not in STAGES and each.author in players):
        named = [each for each in terms.asked.named if each.kind != "member"]
        if not set(named).isdisjoint(own) or (not named and terms.author == head_player):
            yield terms


def _values(state: State, own: list[Mention], exact: bool) -> Iterator[ValueFound]:
    reach = ScoutingRules.of(state).spies_read
    readable = {"no_fields": (), "players_fields": ("its_player",), "all_fields": ("its_player", "moderators")}[reach]
    for subject in own:
        for held in sorted(state[SecretValue].where("subject", subject.id), key=lambda each: each.field):
            field = state[OwnField].get(held.field)
            if not (field and field.on == subject.kind and field.seen_by in readable):
                continue
            if exact:
                yield ValueFound(field.name, subject, held.value)
            else:
                span = span_around(Decimal(held.value)) if field.holds == "number" else None
                yield ValueFound(field.name, subject, span=span)


def findings_on(state: State, target: Mention, exact: bool) -> Findings:
    own, orders = _belongings(state, target), _in_force(state)
    armies = [state[Army][each.id] for each in own if each.kind == Army.KIND]
    repeating = [OrderFound(each.action, each if exact else None) for each in _repeating(state, target, own, orders)]
    return Findings(
        tuple(_march(state, army, orders, exact) for army in armies[:MAX_FOUND]),
        tuple(repeating[:MAX_FOUND]),
        tuple(_values(state, own, exact))[:MAX_FOUND],
    )
