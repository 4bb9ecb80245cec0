"""Importing a roster of people who already exist in the players' game."""

from typing import Annotated, Any, Literal

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.refusals import Invalid, Problem, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.birth_order import BirthOrderSet
from domain.dynasty.houses import HouseFounded
from domain.dynasty.kinship import LiveKin
from domain.dynasty.laws import senior_claimant
from domain.dynasty.marriage import Marriage, MarriageEnded, Married, childrens_house
from domain.dynasty.module import FamilyRules
from domain.dynasty.newcomers import Newcomer, Review, couples, known_among
from domain.dynasty.people import Character, CharacterRole, Dynasty, Sex
from domain.dynasty.players import HouseHandedOver
from domain.dynasty.succession import HouseExtinct, seat

MAX_PEOPLE = 200_000
LINKS = ("father", "mother", "adopter", "heir")
AS_GIVEN = ("ref", "name", "sex", "born", "birth_order", "alive", "died", "cause_of_death", "player", "role")
MARKS = ("legitimate", "barren", "defect", "exempt", "approved")
BARS_TO_INHERITING = ("disinherited", "abdicated", "vow")


@fact("character_imported")
class CharacterImported(Fact, frozen=True):
    id: int
    ref: str
    name: str
    sex: Sex | None
    born: int | None
    alive: bool = True
    died: int | None = None
    dynasty: int | None = None
    father: int | None = None
    mother: int | None = None
    player: int | None = None
    role: CharacterRole = "auxiliary"
    skills: dict[str, int] = {}
    legitimate: bool = True
    barren: bool = False
    defect: bool = False
    exempt: bool = False
    approved: bool = True
    adopter: int | None = None
    heir: int | None = None
    cause_of_death: str | None = None
    disinherited: bool = False
    abdicated: bool = False
    vow: str | None = None
    birth_order: int | None = None
    origin: Literal["born", "imported", "created", "wed"] = "imported"
    spared_childhood: bool | None = None

    def apply(self, state: State) -> None:
        given = {field: getattr(self, field) for field in self.__struct_fields__}
        if self.spared_childhood is None:
            given["spared_childhood"] = self.role == "main"
        state[Character].put(Character(**given))


@fact("roster_imported")
class RosterImported(Fact, frozen=True):
    people: int

    def tell(self) -> Telling:
        return (f"{self.people:,} {'person was' if self.people == 1 else 'people were'} added to the game.",)


@action("import_roster", "moderator")
class ImportRoster(Action):
    """Add people from a roster, all or none. New houses get their senior member as head."""

    FORMLESS = True

    people: Annotated[list[Newcomer], Field(min_length=1, max_length=MAX_PEOPLE)]

    def input(self) -> dict[str, Any]:
        """Leaves out empty cells, which are most of a roster, to keep the log small."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def check(self, state: State, actor: Actor) -> None:
        findings = Review(state, self.people).findings()
        if problems := [Problem(f"people.{f.row}.{f.field}", f.message) for f in findings if f.fatal]:
            raise Invalid(problems)
        known = known_among(state, self.people)
        require(any(p.ref not in known for p in self.people), "no_change", "Everyone listed is already here.")

    def decide(self, scene: Scene) -> None:
        take_in(scene, self.people)
        for id in [founded.id for founded in scene.recorded(HouseFounded).values()]:
            seat_by_seniority(scene, id)
            hand_to_its_player(scene, id)


def take_in(scene: Scene, people: list[Newcomer]) -> dict[str, int]:
    """Record a reviewed roster, and return the id of everyone whom it names, by ref."""
    state = scene.state
    known = known_among(state, people)
    fresh = [person for person in people if person.ref not in known]
    ids = {ref: character.id for ref, character in known.items()}
    ids |= {person.ref: id for id, person in zip(state[Character].next_ids(len(fresh)), fresh, strict=True)}
    if fresh:
        scene.record(RosterImported(len(fresh)))
    houses = {dynasty.name.casefold(): dynasty.id for dynasty in state[Dynasty]}
    for person in fresh:
        if person.dynasty and person.dynasty.casefold() not in houses:
            houses[person.dynasty.casefold()] = state[Dynasty].next_id
            scene.record(HouseFounded(state[Dynasty].next_id, person.dynasty, imported=True))
        details = {field: getattr(person, field) for field in (*AS_GIVEN, *MARKS, *BARS_TO_INHERITING)}
        details |= {field: ids.get(getattr(person, field)) for field in LINKS}
        details |= {"origin": person.origin, "spared_childhood": person.spared_childhood}
        dynasty = houses.get((person.dynasty or "").casefold())
        skills = person.skills.levels(FamilyRules.of(state)) if person.skills else {}
        scene.record(CharacterImported(id=ids[person.ref], dynasty=dynasty, skills=skills, **details))
    moved = [p for p in people if p.ref in known and p.birth_order not in (None, known[p.ref].birth_order)]
    if fresh and moved:  # a newcomer may be older than a sibling who is already here
        scene.record(BirthOrderSet(tuple((ids[person.ref], person.birth_order or 0) for person in moved)))
    for _, (one, other), divorced in couples(people, known):
        record_marriage(scene, state[Character][ids[one]], state[Character][ids[other]], divorced)
    return ids


def record_marriage(scene: Scene, one: Character, other: Character, divorced: bool, dynasty: int | None = None) -> int:
    id, partners = scene.state[Marriage].next_id, (one.id, other.id)
    wedding = scene.record(Married(id, partners, dynasty or childrens_house(one, other), imported=True))
    if divorced or not (one.alive and other.alive):
        scene.record(MarriageEnded(id, partners, "divorce" if divorced else "death", of_old=True), wedding)
    return id


def seat_by_seniority(scene: Scene, id: int) -> None:
    dynasty, members = scene.state[Dynasty][id], scene.state[Character].where("dynasty", id)
    if head := senior_claimant(LiveKin(scene.state), dynasty, members, founders=scene.state.engine >= 3):
        seat(scene, dynasty.id, head.id, "seniority of line")
    elif members and not any(person.alive for person in members):
        scene.record(HouseExtinct(dynasty.id, of_old=True))


def hand_to_its_player(scene: Scene, id: int) -> None:
    members = scene.state[Character].where("dynasty", id)
    if len(players := {person.player for person in members if person.alive and person.player}) == 1:
        scene.record(HouseHandedOver(id, players.pop()))
