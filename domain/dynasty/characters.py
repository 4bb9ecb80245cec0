"""Bringing characters into play."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Fact, Telling, Term, fact
from domain.core.fields import MAX_YEAR, CharacterId, DynastyId, MemberId, Name
from domain.core.limits import Limit, yearly
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import (
    Party,
    player_for,
    player_of_house,
    require_control,
    require_house,
    require_living,
    speaks_for,
)
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, CharacterRole, Dynasty, Sex, member, who
from domain.dynasty.players import put_in_play, starts_afresh
from domain.dynasty.skills import Skills, check_starting_skills, require_age_of_main

YOUNGEST_PARENT, OLDEST_MOTHER = 15, 55


@record("allowance")
class Allowance(Record, frozen=True):
    """How many main characters a member may have. Its id is the member's id."""

    PLURAL = "players' allowances of main characters"

    mains: int


@fact("mains_permitted")
class MainsPermitted(Fact, frozen=True):
    player: int
    mains: int

    def apply(self, state: State) -> None:
        state[Allowance].put(Allowance(self.player, self.mains))

    def tell(self) -> Telling:
        return (member(self.player), f" may play up to {self.mains} main characters.")


@fact("character_created")
class CharacterCreated(Fact, frozen=True):
    id: int
    name: str
    sex: Sex
    born: int
    role: CharacterRole
    player: int | None = None
    dynasty: int | None = None
    father: int | None = None
    mother: int | None = None
    skills: dict[str, int] = {}
    approved: bool = True

    def apply(self, state: State) -> None:
        given = {field: getattr(self, field) for field in self.__struct_fields__}
        state[Character].put(Character(**given, origin="created", spared_childhood=self.role == "main"))

    def tell(self) -> Telling:
        return (who(self.id), " entered the story.")


@fact("character_promoted")
class CharacterPromoted(Fact, frozen=True):
    character: int
    player: int | None
    skills: dict[str, int]

    def apply(self, state: State) -> None:
        put_in_play(state, self.character, self.player)
        state[Character].edit(self.character, role="main", skills=self.skills)

    def tell(self) -> Telling:
        return (who(self.character), " became a main character.")


@fact("character_renamed")
class CharacterRenamed(Fact, frozen=True):
    character: int
    name: str
    was: str

    def apply(self, state: State) -> None:
        former = (*state[Character][self.character].former_names, self.was)
        state[Character].edit(self.character, name=self.name, former_names=former)

    def tell(self) -> Telling:
        return (f"{self.was} took the name ", who(self.character), ".")


@fact("auxiliary_approved")
class AuxiliaryApproved(Fact, frozen=True):
    character: int

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, approved=True)


def mains_of(state: State, player: int | None) -> list[Character]:
    return [person for person in state[Character].where("player", player) if person.alive and person.role == "main"]


def mains_allowed(state: State, player: int | None) -> int:
    allowance = state[Allowance].get(player)
    return allowance.mains if allowance else FamilyRules.of(state).mains


def _require_room_for_main(state: State, actor: Actor, field: str) -> None:
    """Refuses a player who has all the main characters that they are allowed. Moderators have no such limit."""
    if actor.moderates:
        return
    mains = [main.name for main in mains_of(state, actor.member)]
    message = f"You already play {', '.join(mains)}. Another main character needs a moderator's permission."
    require(len(mains) < mains_allowed(state, actor.member), "one_main", message, field)


def check_parent(state: State, parent: int, born: int | None, field: str) -> None:
    """Refuses an impossible parent. `field` is "father" or "mother"."""
    person, sex = state[Character][parent], "M" if field == "father" else "F"
    message = f"{person.name} cannot be a {field}, because of their sex. Choose another parent."
    require(person.sex in (sex, None), "wrong_sex", message, field)
    if born is not None and person.born is not None:
        message = f"{person.name} was born in {state.rules.words.year(person.born)}, not before the child."
        require(person.born < born, "parent_too_young", message, field)
    if born is not None and person.died is not None:
        message = f"{person.name} died in {state.rules.words.year(person.died)}, before the child was born."
        require(born <= person.died + (field == "father"), "parent_dead", message, field)


def _check_age_at_birth(state: State, parent: Character, born: int, field: str) -> None:
    """Refuses a parent who is too young or too old.

    Only made-up people are checked, since a roster states what happened.
    """
    age, youngest = parent.age_in(born), YOUNGEST_PARENT
    if age is not None:
        message = f"{parent.name} would have been {age} at the birth"
        require(age >= youngest, "parent_too_young", f"{message}, and a parent is at least {youngest}.", field)
        require(field == "father" or age <= OLDEST_MOTHER, "parent_too_old", f"{message}, which is too old.", field)


MADE_UP = Limit(
    100,
    "living characters whom they made up",
    lambda state, member: sum(p.alive and p.origin == "created" for p in state[Character].where("player", member)),
)


@action("create_character", "player", label="Create a character")
class CreateCharacter(Action):
    """Create a main character, with the skill points for their age, or an auxiliary with none.

    In the steppe game, a main character is at least 10 years old, and spends exactly the skill points for their age.
    That is 3 points at 10, and one more for every five years, up to 10 points at 45.

    An auxiliary whom you make up needs a moderator's approval before they can inherit, be adopted, found a house, be
    regent or become your main. So does a main to whom you give a father or mother.

    A main who is created as a child is spared the childhood rolls. Someone who joins the game old does not roll for
    earlier years.

    A parent must have been at least 15 at the birth, and a mother at most 55.
    """

    LIMITS = (MADE_UP,)

    name: Name
    sex: Sex
    age: Annotated[int, Field(ge=0, le=150)]
    role: CharacterRole = "main"
    """A main character has skills. An auxiliary has none."""
    skills: Skills = Skills.blank()
    dynasty: DynastyId | None = None
    """The house that they join, if any."""
    father: CharacterId | None = None
    mother: CharacterId | None = None

    def check(self, state: State, actor: Actor) -> None:
        parents = {field: id for field in ("father", "mother") if (id := getattr(self, field))}
        for field, parent in parents.items():
            require_control(state, actor, parent, field)
            check_parent(state, parent, None, field)
            age = state[Character][parent].age_in(state.year)
            message = f"A parent is at least {YOUNGEST_PARENT} years old. Choose another parent."
            require(state.engine < 2 or age is None or age >= YOUNGEST_PARENT, "parent_too_young", message, field)
        if self.dynasty:
            # A newcomer could inherit the house, and a regent may not change the heir.
            require_house(state, actor, self.dynasty, "dynasty", regent_may=self.role != "main" and state.engine < 3)
        if self.role == "main":
            _require_room_for_main(state, actor, "role")
        if not actor.moderates:
            self._check_players_may(FamilyRules.of(state))
        message = "They would have been born before the calendar begins. Give a lower age."
        require(state.year - self.age >= -MAX_YEAR, "too_old", message, "age")
        if self.role == "main":
            require_age_of_main(state, self.age, "age")
            check_starting_skills(state, self.skills, self.age)
        else:
            message = "Auxiliary characters have no skills. Leave the skills empty, or make a main character."
            require(not self.skills.given(), "auxiliary", message, "skills")
        for field, parent in parents.items():
            check_parent(state, parent, state.year - self.age, field)
            if state.engine >= 2:
                _check_age_at_birth(state, state[Character][parent], state.year - self.age, field)
            message = (
                "Only a moderator can add an auxiliary to a bloodline. Leave the parents empty, or ask a moderator."
            )
            require(actor.moderates or self.role == "main", "unapproved", message, field)

    def _check_players_may(self, rules: FamilyRules) -> None:
        allowed = rules.players_make == "anyone" or (rules.players_make == "mains" and self.role == "main")
        whom = "characters" if rules.players_make == "nobody" else "auxiliaries"
        message = f"In this game only moderators make {whom}. Ask a moderator to make this one."
        require(allowed, "moderators_make", message, "role")
        message = f"A new character is at most {rules.oldest_new} years old. Give a lower age."
        require(self.age <= rules.oldest_new, "too_old", message, "age")

    def _needs_approval(self, state: State, actor: Actor) -> bool:
        if starts_afresh(state, actor):
            return True
        if (approval := FamilyRules.of(state).approval) != "auxiliaries_and_kin":
            return approval == "everyone"
        # A character with parents could inherit the house, so a moderator must approve them.
        return self.role != "main" or (bool(self.father or self.mother) and state.engine >= 2)

    def decide(self, scene: Scene) -> None:
        actor = self.acting(scene.actor)
        scene.record(
            CharacterCreated(
                scene.state[Character].next_id,
                self.name,
                self.sex,
                scene.state.year - self.age,
                self.role,
                player=None if actor.moderates else actor.member,
                dynasty=self.dynasty,
                father=self.father,
                mother=self.mother,
                skills=self.skills.levels(FamilyRules.of(scene.state)),
                approved=actor.moderates or not self._needs_approval(scene.state, actor),
            )
        )


@action("promote", "player", label="Make a main character")
class Promote(NeedsConsent):
    """Carry on as a relative who is old enough, who takes the skill points for their age.

    A moderator must agree if nobody plays them, and they are of a house in which you have had no main character.

    A child who carries on still takes the childhood rolls that lie ahead.
    """

    SLASH_COMMAND = "carry-on"
    PHRASE = "Carry on as {character}"

    character: CharacterId
    """The relative who becomes your main character."""
    skills: Skills

    def check(self, state: State, actor: Actor) -> None:
        person = require_living(state, self.character, "character")
        unplayed = player_for(state, Party(person.id), state.engine) is None
        if not (speaks_for(state, actor, Party(person.id)) or (unplayed and _related(state, actor, person))):
            raise Forbidden("not_yours", f"{person.name} is not of your family.", "character")
        require(person.role != "main", "no_change", f"{person.name} is already a main character.", "character")
        require(person.approved, "unapproved", f"A moderator must approve {person.name} first.", "character")
        require_age_of_main(state, person.age_in(state.year), "character")
        _require_room_for_main(state, actor, "character")
        check_starting_skills(state, self.skills, person.age_in(state.year))

    def maker(self, state: State, actor: Actor) -> Party:
        """The player's latest main character, to whom the promoted character must be related."""
        mains = [person for person in state[Character].where("player", actor.member) if person.role == "main"]
        return Party(mains[-1].id if mains else self.character)

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        """Promoting someone of another house needs consent.

        Otherwise a player could marry into an unplayed house and take it.
        """
        dynasty = state[Character][self.character].dynasty
        houses = {p.dynasty for p in state[Character].where("player", actor.member) if p.role == "main"}
        if (dynasty and dynasty not in houses) or starts_afresh(state, actor):
            yield Party(self.character)

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        told = ("The player of ", maker.mention, " asks to carry on as ", who(self.character), ", whom nobody plays.")
        return (*told, " ", Term("A house"), " that has no player goes to whoever plays its ", Term("head"), ".")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        player = scene.state[Character][self.character].player if actor.moderates else actor.member
        scene.record(CharacterPromoted(self.character, player, self.skills.levels(FamilyRules.of(scene.state))))


def _related(state: State, actor: Actor, person: Character) -> bool:
    dynasty = state[Dynasty].get(person.dynasty)
    if dynasty and player_of_house(state, dynasty) == actor.member:
        return True
    return any(
        (own.dynasty is not None and own.dynasty == person.dynasty)
        or {own.id, *own.parents} & {person.id, *person.parents}
        or set(own.marriages) & set(person.marriages)
        for own in state[Character].where("player", actor.member)
        if own.role == "main"
    )


@action("rename", "player")
class Rename(Action):
    """Name a child, or rename anyone of yours. Old names stay searchable."""

    LIMITS = (yearly(500, "new names for characters", "rename"),)
    EDITS = edits("character", Character, "name")
    SLASH_COMMAND = "name"
    PHRASE = "Rename {character} to {name}"

    character: CharacterId
    name: Name

    def check(self, state: State, actor: Actor) -> None:
        person = require_control(state, actor, self.character, "character")
        require(person.name != self.name, "no_change", "That is their name already.", "name")

    def decide(self, scene: Scene) -> None:
        scene.record(CharacterRenamed(self.character, self.name, scene.state[Character][self.character].name))


@action("permit_mains", "moderator")
class PermitMains(Ruling):
    """Let a player have more than one living main character."""

    EDITS = edits("player", Allowance, "mains")

    player: MemberId
    mains: Annotated[int, Field(ge=1, le=20)] = 2
    """How many living main characters they may have in all."""

    def decide(self, scene: Scene) -> None:
        scene.record(MainsPermitted(self.player, self.mains))


@action("approve_auxiliary", "moderator", label="Approve a made-up character")
class ApproveAuxiliary(Ruling):
    """Let a character whom a player made up join a bloodline, inherit and be promoted."""

    character: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        person = require_living(state, self.character, "character")
        require(not person.approved, "no_change", f"{person.name} needs no approval.", "character")

    def decide(self, scene: Scene) -> None:
        scene.record(AuxiliaryApproved(self.character))
