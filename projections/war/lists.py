"""Wars, levies, armies and battles, and the odds of those that wait."""

from itertools import takewhile

from msgspec import Struct, structs

from domain.core.fields import MAX_ID, CharacterId, TerritoryId
from domain.dynasty.consent import HeldAction
from domain.dynasty.offers import Offer
from domain.dynasty.people import Character
from domain.economy.books import Books
from domain.geography.routes import Route, roads_of
from domain.realm.territories import Grant, Territory
from domain.war.armies import Army, Levy, upkeep_of
from domain.war.battles import SIDES, Battle, BattleEnded, BattleFellDue, BattleId, Side, battle
from domain.war.clash import odds_of
from domain.war.marching import days_along, pace
from domain.war.module import WarRules
from domain.war.sieges import Siege
from domain.war.wars import War
from projections import tables
from projections.places import place_in
from projections.reading.chronicle import ChronicleQuery, Line, chronicle, lines_about
from projections.reading.listings import Id, Query, RecordQuery
from projections.reading.reader import Reader, shared


class WarView(War, frozen=True):
    declared_by: tuple[str, ...] = ()
    against: tuple[str, ...] = ()


def wars(reader: Reader, query: RecordQuery) -> list[WarView]:
    """The wars, with each side's lords. The first leads it."""
    found = query.found(reader, War)
    people = reader.many(Character, (id for war in found for side in war.sides for id in side))
    return [
        WarView(**structs.asdict(war), declared_by=one, against=other)
        for war in found
        for one, other in [(tuple(people[id].name for id in side) for side in war.sides)]
    ]


class BattleView(Battle, frozen=True):
    attacker_name: str = ""
    defender_name: str = ""
    warriors: tuple[int, ...] = ()
    winner_name: str | None = None


def battles(reader: Reader, query: RecordQuery) -> list[BattleView]:
    """The battles, with their forces and rounds. Each pair has the attackers first."""
    found = query.found(reader, Battle)
    people = reader.many(Character, (force.leader for fight in found for force in fight.forces))

    def viewed(fight: Battle) -> BattleView:
        leaders = [people[force.leader].name for force in fight.forces]
        return BattleView(
            **structs.asdict(fight),
            attacker_name=leaders[0],
            defender_name=leaders[1],
            warriors=tuple(force.size for force in fight.forces),
            winner_name=None if fight.winner is None else leaders[fight.winner],
        )

    return list(map(viewed, found))


# Far more than the wounds, captures and plunder that follow one battle.
EVENTS_AFTER_A_BATTLE = 300
# The kinds of line that tell what became of those who fought.
AFTER_A_BATTLE = {"troops_left", "army_moved", "died", "captured", "wounded_in_battle", "siege_laid", "siege_ended"}


@shared
def story_of_battle(reader: Reader, fight: Battle) -> list[Line]:
    """The lines of the action that fought it. If that was a month or a turn, only the battle's own part of them."""
    if not fight.action:
        return []
    named = lines_about(reader, [battle(fight.id)], ChronicleQuery(action=fight.action, standing=True))
    places = {line.type: line.place for line in named}
    if BattleFellDue.TYPE not in places:
        return chronicle(reader, ChronicleQuery(action=fight.action, standing=True, limit=MAX_ID))
    began, ended = places[BattleFellDue.TYPE], places[BattleEnded.TYPE]
    # A turn has thousands of lines, so only those from the battle's first to a little after its last are read.
    near = tables.chronicle.c.place.between(began, ended + place_in(0, EVENTS_AFTER_A_BATTLE))
    lines = lines_about(reader, [], ChronicleQuery(action=fight.action, standing=True, limit=MAX_ID), near)
    there = {(Territory.KIND, fight.place)}
    for force in fight.forces:
        there |= {(Army.KIND, id) for id in force.armies} | {(Character.KIND, id) for id in force.lords}

    def follows_from_it(line: Line) -> bool:
        return line.type in AFTER_A_BATTLE and bool(line.roll or there & {(w.kind, w.id) for w in line.words})

    after = takewhile(follows_from_it, (line for line in lines if line.place > ended))
    return [*(line for line in lines if line.place <= ended), *after]


class ArmyView(Army, frozen=True):
    warriors: int = 0
    upkeep: int = 0
    lord_name: str = ""
    commander_name: str | None = None
    place_name: str = ""
    bound_for: str | None = None
    # Until it arrives, at its commander's pace.
    days: int | None = None


class ArmyQuery(Query):
    id: Id | None = None
    character: CharacterId | None = None
    """Its lord, its commander, or someone who rides with it."""
    territory: TerritoryId | None = None

    def wants(self, army: Army) -> bool:
        named = self.character in (None, army.lord, *army.named)
        return named and self.id in (None, army.id) and self.territory in (None, army.place)


def armies(reader: Reader, query: ArmyQuery) -> list[ArmyView]:
    """The armies in the field, with where each is bound and what it costs a year."""
    armies = query.slice(filter(query.wants, reader.all(Army)))
    people = reader.many(Character, (id for army in armies for id in (army.lord, army.commander)))
    lands = reader.many(Territory, (id for army in armies for id in (army.place, *army.path[-1:])))
    roads = roads_of(reader.all(Route) if any(army.path for army in armies) else ())

    def viewed(army: Army) -> ArmyView:
        commander = people.get(army.commander or 0)
        days = days_along(roads, army.place, army.path, army.progress, pace(reader.rules, commander))
        return ArmyView(
            **structs.asdict(army),
            warriors=army.size,
            upkeep=upkeep_of(army.size, WarRules.of(reader).war_tables.levies),
            lord_name=people[army.lord].name,
            commander_name=commander.name if commander else None,
            place_name=lands[army.place].name,
            bound_for=lands[army.path[-1]].name if army.path else None,
            days=days if army.path else None,
        )

    return list(map(viewed, armies))


class LevyView(Struct, frozen=True):
    territory: int
    name: str
    full: int
    ready: int
    away: int
    lost: int
    returning: int
    # What those who are ready would cost for a year in the field.
    upkeep: int


class LevyQuery(Query):
    territory: TerritoryId | None = None


def levies(reader: Reader, query: LevyQuery) -> list[LevyView]:
    """Each territory's warriors: ready at home, away in armies, on their way home, and lost until they recover."""
    lands = query.slice([reader.one(Territory, query.territory)] if query.territory else reader.all(Territory))
    return _musters(reader, lands)


def _musters(reader: Reader, lands: list[Territory]) -> list[LevyView]:
    known, table = reader.many(Levy, (land.id for land in lands)), WarRules.of(reader).war_tables.levies
    books = Books(reader)

    def muster(land: Territory) -> LevyView:
        levy = known.get(land.id) or Levy(land.id)
        ready, absent = levy.ready(books), (levy.away, levy.lost, levy.returning)
        return LevyView(land.id, land.name, levy.full(books), ready, *absent, upkeep_of(ready, table))

    return list(map(muster, lands))


def marshals_among(reader: Reader, lands: list[Territory]) -> dict[int, int | None]:
    """Who raises each territory's levy."""
    grants = reader.owned(Grant, *(land.id for land in lands))
    overlords = {grant.territory: grant.liege for grant in reversed(grants)}
    commanding = {grant.territory: grant.vassal for grant in grants if "command" in grant.powers}
    return {land.id: commanding.get(land.id) or overlords.get(land.id) or land.holder for land in lands}


@shared
def levies_by_marshal(reader: Reader) -> dict[int, list[LevyView]]:
    lands, raised = reader.all(Territory), dict[int, list[LevyView]]()
    marshals = marshals_among(reader, lands)
    for levy in _musters(reader, lands):
        if lord := marshals[levy.territory]:
            raised.setdefault(lord, []).append(levy)
    return raised


def land_under_siege(reader: Reader, offer: Offer) -> str | None:
    """Warns whoever is offered a besieged territory, since they may lose it."""
    named = offer.held.named if isinstance(offer, HeldAction) else ()
    besieged = reader.many(Siege, (each.id for each in named if each.kind == Territory.KIND))
    names = " and ".join(land.name for land in reader.many(Territory, besieged).values())
    return f"{names} is under siege, and the siege goes on if it passes to anyone but the besieger." if names else None


class BattleOdds(Struct, frozen=True):
    """Each chance is an exact fraction, such as 19/40."""

    battle: int
    name: str
    side: Side
    warriors: int
    wins: str
    retreats: str
    is_routed: str
    is_destroyed: str
    # The average, rounded.
    losses: int


class OddsQuery(Query):
    battle: BattleId | None = None


def waiting_battles(reader: Reader) -> list[Battle]:
    return [fight for fight in reader.all(Battle) if fight.status == "waiting"]


def prospects(reader: Reader, fight: Battle) -> list[BattleOdds]:
    odds = odds_of(WarRules.of(reader).war_tables.battles, fight)
    return [
        BattleOdds(
            fight.id,
            fight.name,
            SIDES[side],
            fight.forces[side].size,
            str(odds.of(side)),
            str(odds.of(1 - side, "retreat")),
            str(odds.of(1 - side, "rout")),
            str(odds.of(1 - side, "destroyed")),
            round(odds.losses[side]),
        )
        for side in (0, 1)
    ]


def battle_odds(reader: Reader, query: OddsQuery) -> list[BattleOdds]:
    """Each side's exact chances in the battles that wait."""
    fights = (fight for fight in waiting_battles(reader) if query.battle in (None, fight.id))
    return query.slice(prospect for fight in fights for prospect in prospects(reader, fight))
