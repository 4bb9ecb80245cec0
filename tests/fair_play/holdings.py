"""All that one player has, and which other players hold a right over each part of it."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import asdict, replace

from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from domain.economy.books import Books
from domain.economy.records import Asset, HouseChoices, TerritoryChoices
from domain.economy.taking_on import burdens_of_land
from domain.economy.trades import Trade
from domain.intrigue.captivity import Captive
from domain.intrigue.items import Item
from domain.lifecycle.conception import BirthRequest
from domain.lifecycle.plans import FamilyPlan
from domain.realm.dues import Due
from domain.realm.tenure import grant_by, grant_to, lands_of, lords_of
from domain.realm.treasury import balance
from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship
from domain.titles.fealty import Fealty, liege_lord
from domain.titles.titles import Title
from domain.tourneys.tourneys import Tourney
from domain.violet_flower.control import player_behind
from domain.violet_flower.encounter.field import Band, bands_in
from domain.violet_flower.fighters import Fighter, Hero
from domain.war.armies import Army, levy_of, marshals_of
from domain.war.wars import War
from domain.world.tribes import Tribe

# The parts of a person that only their own player may change.
OWN = ("name", "player", "role", "skills", "dynasty", "heir", "adopter", "legitimate", "vow", "abdicated")
# The parts of a fighter that a fight can change.
HEALTH = ("hit_points", "condition", "died_with", "felled_by", "prone", "unaware", "absent", "dies_after_round")
# The kinds of record that hang on one character, by the field that names them.
ATTACHED = {"character_profile": "id", "whereabouts": "character", "armour_worn": "character", "wound": "id"}


class Holding(NamedTuple):
    value: object
    # The players who were given a right over it: a spouse's, a liege's or a vassal's, for example.
    rights: frozenset = frozenset()


class Holdings(dict):
    """By (what, id)."""

    def __init__(self, state, member):
        self.state, self.member = state, member
        self.people = {person.id: person for person in state[Character].where("player", member)}
        self.houses = {dynasty.id: dynasty for dynasty in state[Dynasty] if dynasty.player == member}
        self.enemies = set()
        for part in (
            self._people,
            self._houses,
            self._fields,
            self._economy,
            self._land,
            self._ties,
            self._war,
            self._heroes,
            self._tribes,
        ):
            self.update(part())

    def behind(self, *ids):
        """The players who can act for these characters, in any matter."""
        parties = (Party(id, matter) for id in ids if id for matter in ("person", "estate", "family"))
        return frozenset(player_for(self.state, party) for party in parties) - {None, self.member}

    def _people(self):
        state = self.state
        for id, person in self.people.items():
            yield ("person", id), Holding(tuple(getattr(person, field) for field in OWN))
            yield ("life", id), Holding((person.alive, person.captor))
            yield ("spouses", id), Holding(person.spouses, self.behind(*person.spouses))
            yield ("betrothed", id), Holding(person.betrothed, self.behind(person.betrothed))
            keeper = player_for(state, Party(person.dynasty, "house")) if person.dynasty else None
            yield ("disinherited", id), Holding(person.disinherited, frozenset([keeper]))
            yield ("purse", id), Holding(balance(state, id))
            yield from ((("item", item.id), Holding(id)) for item in state[Item].where("holder", id))
            yield from ((("captive", held.id), Holding(held)) for held in state[Captive].where("captor", id))
            for wife in (id, *person.spouses):
                births = (state[FamilyPlan].get(wife), state[BirthRequest].get(wife))
                yield ("births", wife), Holding(births, self.behind(wife, *state[Character][wife].spouses))
            for kind, field in ATTACHED.items():
                yield (kind, id), Holding(state.tables[kind].where(field, id))

    def _houses(self):
        state = self.state
        for id, dynasty in self.houses.items():
            members = state[Character].where("living_in", id)
            guests = {person.id: person.player for person in members if person.player != self.member}
            yield ("house", id), Holding((dynasty, state.tables["dynasty_profile"].get(id)))
            yield from ((("guest", guest), Holding(id, self.behind(guest))) for guest in guests)
            yield ("cadets", id), Holding([each.id for each in state[Dynasty].where("cadet_of", id)])
            yield ("dues", id), Holding([due for due in state[Due] if due.party.id == id])
        for oath in state[Fealty]:
            lord = liege_lord(state, oath)
            if oath.id in self.houses:
                yield ("oath", oath.id), Holding(oath, self.behind(lord))
            elif lord in self.people:
                swearer = player_for(state, Party(oath.id, "house"))
                yield ("sworn", oath.id), Holding(oath, self.behind(state[Dynasty][oath.id].head) | {swearer})

    def _fields(self):
        for value in self.state[FieldValue]:
            owners = {"character": self.people, "dynasty": self.houses}.get(self.state[OwnField][value.field].on, ())
            if value.subject in owners:
                yield ("field", value.id), Holding(value)

    def _economy(self):
        state, books = self.state, Books(self.state)

        def lords_at(territory):
            return self.behind(*lords_of(state, territory)) if territory else frozenset()

        for id in self.houses:
            yield from ((("goods", (id, good.key)), Holding(books.held(id, good.key))) for good in books.rules.goods)
            yield ("choices", id), Holding(state[HouseChoices].get(id))
            for asset in books.assets_of(id):
                yield ("asset", asset.identity), Holding(replace(asset, id=0), lords_at(asset.territory))
            for trade in (trade for trade in state[Trade] if id in (trade.dynasty, trade.to)):
                # Either side may end it. A house with no head does so through its own player.
                sides = [state[Dynasty][each] for each in trade.identity]
                headless = {side.player for side in sides if not side.head} - {None, self.member}
                yield ("trade", trade.id), Holding(trade, self.behind(*(side.head for side in sides)) | headless)
            if burdens_of_land(books.rules):
                yield from ((("land in use", land), Holding(True, lords_at(land))) for land in books.lands_in_use(id))
            for land in books.lands_of(id):
                yield ("land choices", land), Holding(state[TerritoryChoices].get(land), lords_at(land))
                for asset in (each for each in state[Asset] if land in each.site[1:] and each.dynasty != id):
                    yield ("lodger", asset.identity), Holding(asset.ordered, lords_at(land))

    def _land(self):
        state = self.state
        for lord in self.people:
            for id in lands_of(state, lord):
                place = (lord, grant_to(state, id, lord), grant_by(state, id, lord))
                lords = self.behind(*lords_of(state, id))
                yield ("land", (id, lord)), Holding(place, lords)
                own_levy = marshals_of(state, id)[-1:] == [lord]
                yield ("levy", id), Holding(levy_of(state, id) if own_levy else None, lords)
            for title in state[Title].where("holder", lord):
                above = state[Title].get(title.under)
                yield ("title", title.id), Holding(lord, self.behind(above.holder if above else None))

    def _ties(self):
        state = self.state
        for tie in state[Betrothal]:
            if {*tie.couple, tie.payer} & self.people.keys() and (tie.status == "promised" or tie.owed):
                yield ("betrothal", tie.id), Holding(tie, self.behind(*tie.couple))
        for tie in state[Wardship].where("status", "kept"):
            if {tie.ward, tie.guardian} & self.people.keys():
                yield ("wardship", tie.id), Holding(tie, self.behind(tie.ward, tie.guardian))
        for held in state[Tourney]:
            if held.live and (entered := set(held.entrants) & self.people.keys()):
                yield ("entered", held.id), Holding(entered, self.behind(held.host))

    def _war(self):
        state = self.state
        for army in state[Army]:
            lieges = [lord for territory in army.troops for lord in lords_of(state, territory)]
            # Whoever can call all of its warriors home can end the army, and so unhorse its riders.
            sole = [id for id in lieges if all(id in lords_of(state, home) for home in army.troops)]
            if army.lord in self.people:
                yield ("army", army.id), Holding(replace(army, troops={}, lent_by={}), self.behind(*army.named, *sole))
                yield ("troops", army.id), Holding(army.troops, self.behind(*lieges))
            yield from (
                (("riding", id), Holding(army.id, self.behind(*sole))) for id in army.named if id in self.people
            )
        for war in state[War].where("raging", True):
            for lord in self.people.keys() & {*war.sides[0], *war.sides[1]}:
                own, other = war.sides[side := war.side_of(lord)], war.sides[1 - side]
                self.enemies |= self.behind(*other)
                yield ("war", (war.id, lord)), Holding(own[0], self.behind(own[0]))
                for ally in own:
                    yield ("ally", (war.id, ally)), Holding(True, self.behind(ally, own[0]))

    def _heroes(self):
        """Those whom a moderator has put in the same fight have the right to play their part in it."""
        state = self.state
        for hero in (hero for hero in state[Hero] if player_behind(state, hero.id) == self.member):
            band = state[Band].get(state[Fighter][hero.id].band)
            bands = bands_in(state, band.encounter) if band else ()
            comrades = frozenset(player_behind(state, each.hero) for each in bands) - {None, self.member}
            yield ("hero", hero.id), Holding(replace(hero, stage="", fate=None))
            yield ("quest", hero.id), Holding((hero.stage, hero.fate), comrades)
            yield ("band", hero.id), Holding(band, comrades)
            for fighter in state[Fighter].where("hero", hero.id):
                parts = asdict(fighter)
                yield ("health", fighter.id), Holding({name: parts.pop(name) for name in HEALTH}, comrades)
                yield ("pack", fighter.id), Holding(Counter(parts.pop("gear") | {"": parts.pop("jade")}))
                yield ("fighter", fighter.id), Holding(parts)

    def _tribes(self):
        for tribe in self.state[Tribe]:
            if tribe.dynasty in self.houses if tribe.dynasty else tribe.founder == self.member:
                regent = self.houses[tribe.dynasty].regent if tribe.dynasty else None
                yield ("tribe", tribe.id), Holding(tribe, self.behind(regent))
