"""The records that the whole game builds on: anyone with hit points, and the sheet that only a hero has."""

from typing import Annotated, Literal, NamedTuple

from domain.core.facts import Mention
from domain.core.fields import Ref
from domain.core.records import Record, record
from domain.violet_flower.merchandise import Heft
from domain.violet_flower.signs import Sign
from domain.violet_flower.wares import SHIELD

Role = Literal["hero", "warrior", "hauler", "companion", "hireling", "foe"]
Build = Literal["villager", "warrior", "footman"]
Debt = Literal["service", "blood", "life"]
Condition = Literal["up", "dying", "stable", "dead", "departed"]
Absence = Literal["withdrawn", "surrendered"]
Stage = Literal["skills", "outfitting", "questing", "retired", "dead"]

GIFTED = 15  # a characteristic this high gives its bonus
STARTING_HIT_DICE = 3


class Statistics(NamedTuple):
    # As printed, where lower is better.
    armour_class: int
    extra_hit_points: int
    # The rules arm nobody, so this is Regnal's choice.
    kit: tuple[str, ...]


BUILDS: dict[Build, Statistics] = {
    "villager": Statistics(9, 0, ("knife",)),
    "warrior": Statistics(7, 1, ("spear",)),
    "footman": Statistics(5, 2, ("spear", SHIELD)),
}


@record("fighter", watched=(), tally=True)
class Fighter(Record, frozen=True, omit_defaults=True):
    name: str
    role: Role
    hit_dice: int
    hit_points: int
    max_hit_points: int
    condition: Condition = "up"
    # The hit points that they had when they died, so that a ruling can give them back.
    died_with: int = 0
    # The attack and the damage roll that brought them down.
    felled_by: tuple[int, ...] = ()
    sign: Sign | None = None
    # Whom they follow. A hero follows themselves, and a foe nobody.
    hero: int | None = None
    # None for heroes and monsters.
    build: Build | None = None
    brawny: bool = False
    agile: bool = False

    jade: int = 0
    # Everything they have, with what is worn and in hand.
    gear: dict[str, int] = {}
    weapon: str | None = None
    armour: str | None = None
    shield: bool = False
    tumpline: bool = False

    debt: Debt | None = None
    days_owed: int | None = None

    # A foe's own armour class, the damage it does unarmed, and whether a shield is no use against it.
    hide: int | None = None
    claws: Heft = "light"
    uncanny: bool = False

    # These last as long as an encounter.
    band: int | None = None
    prone: bool = False
    unaware: bool = False
    absent: Absence | None = None
    dies_after_round: int | None = None

    @property
    def owner(self) -> int | None:
        return self.hero

    @property
    def remains(self) -> bool:
        return self.condition not in ("dead", "departed")

    @property
    def stands(self) -> bool:
        """Whether they can act and be attacked."""
        return self.condition == "up" and not self.absent

    @property
    def monster(self) -> bool:
        return self.role == "foe" and self.build is None

    @property
    def fights(self) -> bool:
        """Whether they count towards a band's fighting strength."""
        return self.role != "hauler" and self.debt != "service"

    @property
    def attacks(self) -> int:
        return min((self.hit_dice + 2) // 3, 3) if self.monster else 1


@record("hero", watched=())
class Hero(Record, frozen=True, omit_defaults=True):
    """A hero's sheet. Its id is the fighter's id."""

    PLURAL = "heroes"

    name: str
    brawn: int
    agility: int
    body: int
    stage: Stage = "skills"
    player: int | None = None
    character: int | None = None
    # How many heroes had been rolled for the same player or character before.
    rolled_before: int = 0
    skills: dict[str, int] = {}
    day: int = 1
    fate: str | None = None

    @property
    def owner(self) -> int | None:
        return self.character

    @property
    def active(self) -> bool:
        return self.stage not in ("retired", "dead")


FighterId = Annotated[int, Ref("fighter")]
HeroId = Annotated[int, Ref("hero")]
Called = str | Mention


def the_hero(id: int) -> Mention:
    return Mention(Hero.KIND, id)


def called(fighter: Fighter) -> Called:
    """How the chronicle names a fighter.

    A foe is plain text and no link, because its record is deleted when the encounter ends.
    """
    if fighter.role == "foe":
        return fighter.name
    return the_hero(fighter.id) if fighter.role == "hero" else Mention(Fighter.KIND, fighter.id)
