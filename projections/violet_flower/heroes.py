"""Heroes' sheets, the shop, and who has visited which Guidestone."""

from msgspec import Struct, structs

from domain.core.dice import total_of
from domain.core.fields import CharacterId
from domain.dynasty.people import Character
from domain.violet_flower.bearing import Load, armour_class, bulk, load_of
from domain.violet_flower.checks import save_needs
from domain.violet_flower.control import player_of
from domain.violet_flower.echoing import Guidestone, GuidestoneId, Paragon, Pilgrimage, paragon_id
from domain.violet_flower.encounter.field import Band
from domain.violet_flower.encounter.strikes import attack_modifiers, damage_in_words, heft_of
from domain.violet_flower.fighters import Absence, Build, Condition, Debt, Fighter, Hero, HeroId, Role, Stage
from domain.violet_flower.merchandise import Shelf
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.signs import Sign, sisters_of
from domain.violet_flower.wares import SHIELD, TUMPLINE, name_of
from projections import tables
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader


class GearItem(Struct, frozen=True):
    key: str
    name: str
    count: int
    # Worn or in hand.
    ready: bool


class Profile(Struct, frozen=True):
    """A hero, follower or foe, with their figures worked out under the rules in force."""

    id: int
    name: str
    role: Role
    type: Build | None
    hero: int | None
    sign: Sign | None
    condition: Condition
    hit_dice: int
    hit_points: int
    max_hit_points: int
    armour_class: int
    save: int
    weapon: str | None
    attack_bonus: int
    attacks: int
    damage: str
    shield: bool
    jade: int
    gear: list[GearItem]
    load: Load
    fights: bool
    debt: Debt | None
    days_owed: int | None
    stands: bool
    prone: bool
    unaware: bool
    absent: Absence | None
    dies_after_round: int | None


def profile_of(rules: ExpeditionRules, fighter: Fighter) -> Profile:
    ready = (fighter.weapon, fighter.armour, fighter.shield and SHIELD, fighter.tumpline and TUMPLINE)
    as_recorded = (field for field in Profile.__struct_fields__ if hasattr(fighter, field))
    return Profile(
        **{field: getattr(fighter, field) for field in as_recorded if field not in ("weapon", "gear")},
        type=fighter.build,
        armour_class=armour_class(rules, fighter),
        save=save_needs(rules, fighter),
        weapon=name_of(fighter.weapon) if fighter.weapon else None,
        attack_bonus=total_of(attack_modifiers(fighter)),
        damage=damage_in_words(rules, heft_of(rules, fighter)),
        gear=[GearItem(key, name_of(key), count, key in ready) for key, count in fighter.gear.items()],
        load=load_of(rules, fighter),
    )


class GuidestoneVisit(Pilgrimage, frozen=True):
    guidestone_name: str
    region: str
    visitor_name: str


class VisitQuery(Query):
    hero: HeroId | None = None
    """This hero's, and their companions'."""
    guidestone: GuidestoneId | None = None


def _described(reader: Reader, visits: list[Pilgrimage]) -> list[GuidestoneVisit]:
    stones = reader.many(Guidestone, (context.guidestone for context in visits))
    visitors = reader.many(Fighter, (context.visitor for context in visits))
    return [
        GuidestoneVisit(
            **structs.asdict(context),
            guidestone_name=stones[context.guidestone].name,
            region=stones[context.guidestone].region,
            visitor_name=visitors[context.visitor].name,
        )
        for context in visits
    ]


def guidestone_visits(reader: Reader, query: VisitQuery) -> list[GuidestoneVisit]:
    """Who stood before which Guidestone, and when."""
    visits = reader.owned(Pilgrimage, query.hero) if query.hero else reader.all(Pilgrimage)
    return _described(
        reader, query.slice(context for context in visits if query.guidestone in (None, context.guidestone))
    )


class HeroSheet(Profile, frozen=True):
    stage: Stage
    player: int | None
    player_name: str | None
    character: int | None
    brawn: int
    agility: int
    body: int
    # They act before the foes on this or more.
    initiative: int
    sister_signs: tuple[Sign, ...]
    paragon: str | None
    skills: dict[str, int]
    day: int
    fate: str | None
    rolled_before: int
    encounter: int | None
    followers: list[Profile]
    visits: list[GuidestoneVisit]


class HeroQuery(Query):
    id: Id | None = None
    character: CharacterId | None = None


def sheets_of(reader: Reader, heroes: list[Hero]) -> list[HeroSheet]:
    ids, rules = [hero.id for hero in heroes], ExpeditionRules.of(reader)
    fighters, visits = reader.owned(Fighter, *ids), _described(reader, reader.owned(Pilgrimage, *ids))
    people = reader.many(Character, (hero.character for hero in heroes))

    def sheet(hero: Hero) -> HeroSheet:
        own, player = reader.one(Fighter, hero.id), player_of(hero, people.get(hero.character or 0))
        assert own.sign
        paragon, band = reader.get(Paragon, paragon_id(own.sign)), reader.get(Band, own.band)
        return HeroSheet(
            **structs.asdict(profile_of(rules, own)) | structs.asdict(structs.replace(hero, player=player)),
            player_name=reader.members.get(player or 0),
            initiative=bulk(rules, own),
            sister_signs=sisters_of(own.sign),
            paragon=paragon.name if paragon else None,
            encounter=band.encounter if band else None,
            followers=[profile_of(rules, each) for each in fighters if each.hero == hero.id and each.id != hero.id],
            visits=[context for context in visits if context.hero == hero.id],
        )

    return list(map(sheet, heroes))


def heroes(reader: Reader, query: HeroQuery) -> list[HeroSheet]:
    """Violet Flower's heroes, each with their gear, followers and Guidestones."""
    c = tables.records.c
    wanted = [column == value for column, value in ((c.id, query.id), (c.owner, query.character)) if value is not None]
    return sheets_of(reader, reader.records(Hero, query.page(reader.select_kind(Hero).where(*wanted).order_by(c.id))))


class ForSale(Struct, frozen=True):
    key: str
    name: str
    shelf: Shelf
    price: int
    carried: bool
    notes: str


def expedition_gear(reader: Reader, query: Query) -> list[ForSale]:
    """What a hero can buy, priced in jade."""

    def for_sale(key: str) -> ForSale:
        ware = ExpeditionRules.of(reader).wares[key]
        notes = (
            ware.heft and damage_in_words(ExpeditionRules.of(reader), ware.heft),
            ware.heft == "heavy" and "two hands",
            ware.missile and "missile",
            ware.armour_class and f"armour class {ware.armour_class}",
            key == SHIELD and "+1 armour class",
            key == TUMPLINE and "carry double, at −2",
            not ware.carried and ware.shelf != "animals" and "no load",
        )
        return ForSale(key, ware.name, ware.shelf, ware.price, ware.carried, ", ".join(str(n) for n in notes if n))

    return query.slice(map(for_sale, ExpeditionRules.of(reader).wares))
