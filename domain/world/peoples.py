"""Generating a foreign people. The rolls are modified by their land, and by how many peoples were met before them."""

from typing import Annotated, Any, Literal

from msgspec import structs
from pydantic import Field

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.dice import Modifier
from domain.core.editing import Input, edits, values_of
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Form, Name, NamedModifier, Ref
from domain.core.naming import require_new_name
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.world.generating import Generator, Origin, discretion, in_words, overrides_told, roll_on
from domain.world.module import WorldRules
from domain.world.regions import Region, RegionId, region

Sophistication = Literal["high_civilisation", "low_civilisation", "agrarian_tribes", "forest_tribes", "pastoralists"]
Technology = Literal["equal_to_ours", "slightly_better", "much_better", "early_gunpowder"]
Writing = Literal["pictorial", "scratches", "calligraphic"]


def modifiers_in(home: Region, met_before: int) -> dict[str, tuple[Modifier, ...]]:
    """What the next people would roll with in a region, before a moderator adds anything."""
    has = {*home.tags, *home.water, home.elevation}
    rules = [
        ("sophistication", "Steppe", +20, "steppe" in has),
        ("sophistication", "No seas or lakes", +10, not has & {"small_lakes", "large_lake", "inland_sea", "ocean"}),
        ("sophistication", "No forest", +5, "forest" not in has),
        ("sophistication", "Forest", -5, "forest" in has),
        ("sophistication", "Lakes", -10, has & {"small_lakes", "large_lake"}),
        ("sophistication", "Inland sea", -15, "inland_sea" in has),
        ("sophistication", "Ocean coast", -20, "ocean" in has),
        ("sophistication", "Low ground", -10, has & {"low", "low_with_some_high"}),
        ("sophistication", "High ground", +10, has & {"high_with_some_low", "high"}),
        ("sophistication", "Extreme cold or heat", +20, has & {"super_cold", "super_hot"}),
        ("sophistication", "Extreme drought", +10, "super_dry" in has),
        ("technology", "Steppe, desert or jungle", -10, has & {"steppe", "desert", "jungle"}),
    ]
    found: dict[str, tuple[Modifier, ...]] = dict.fromkeys(Culture.model_fields, ())
    for roll, name, value, applies in rules:
        found[roll] += (Modifier(name, value, f"their region, {home.name}"),) if applies else ()
    if met_before < 2:
        rank, value = (("first", -10), ("second", -5))[met_before]
        found["technology"] += (Modifier(f"{rank.title()} people", value, f"the campaign's {rank} foreign people"),)
    return found


@record("people", listed_as="peoples")
class People(Record, frozen=True):
    """A foreign people that was generated for a region."""

    PLURAL = "generated peoples"

    name: str
    region: int
    sophistication: Sophistication
    technology: Technology
    writing: Writing
    origins: dict[str, Origin]

    @property
    def owner(self) -> int:
        return self.region

    @property
    def description(self) -> str:
        return in_words(f"{self.sophistication}, technology {self.technology}, writing {self.writing}")


@fact("people_described")
class PeopleDescribed(Fact, frozen=True):
    people: People
    first: bool = False

    def apply(self, state: State) -> None:
        state[People].put(self.people)

    def tell(self) -> Telling:
        people = self.people
        met = (
            " were met in " if self.first else " are now known in ",
            region(people.region),
            f": {people.description}.",
        )
        return (Mention(People.KIND, people.id), *met, *(overrides_told(people.origins) if self.first else ()))


class PeopleModifier(NamedModifier):
    roll: Literal["sophistication", "technology", "writing"]


class Culture(Form):
    sophistication: Sophistication | None = None
    technology: Technology | None = None
    writing: Writing | None = None

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


@action("generate_people", "moderator")
class GeneratePeople(Generator):
    """Roll a foreign people's sophistication, technology and writing. Their region's modifiers apply by themselves.

    A lower roll for sophistication is more civilised. Steppe and extreme heat or cold add 20. Extreme dryness, high
    ground and having no lake or sea each add 10. Forest takes off 5, and its absence adds 5. Low ground and lakes each
    take off 10, an inland sea 15 and an ocean 20.

    Steppe, desert or jungle takes 10 off the roll for technology. So does being the campaign's first foreign people,
    and being its second takes off 5.
    """

    name: Name
    region: RegionId
    modifiers: Annotated[list[PeopleModifier], Field(max_length=30)] = []
    """Your own, such as for the peoples nearby."""
    overrides: Culture = Culture.blank()
    """Results to set by hand. They are not rolled."""

    def check(self, state: State, actor: Actor) -> None:
        require_new_name(state[People], self.name)
        self.check_overrides(self.overrides.given, [modifier.roll for modifier in self.modifiers])

    def decide(self, scene: Scene) -> None:
        peoples, tables = scene.state[People], WorldRules.of(scene.state).world_tables.people
        standing = modifiers_in(scene.state[Region][self.region], len(peoples))
        results, origins = self.overrides.given, dict.fromkeys(tables, Origin(overridden=self.reason))
        for feature in [feature for feature in tables if feature not in results]:
            roll = roll_on(
                scene, "people", feature, tables[feature], standing[feature] + discretion(self.modifiers, feature)
            )
            results[feature], origins[feature] = roll.outcome, Origin(roll.id)
        met = People(peoples.next_id, self.name, self.region, **results, origins=origins)
        scene.record(PeopleDescribed(met, first=True))


def _current_culture(people: People) -> Input:
    return {"overrides": values_of(people, *Culture.model_fields)}


@action("amend_people", "moderator")
class AmendPeople(Ruling):
    """Override what was rolled for a people, rename them or move them. The rolls stay on record."""

    EDITS = edits("people", People, "name", "region", values=_current_culture, partial=True)

    people: Annotated[int, Ref("people")]
    name: Name | None = None
    region: RegionId | None = None
    """The region that they move to."""
    overrides: Culture = Culture.blank()
    """Results to set by hand, in place of those that were rolled."""

    def amended(self, state: State) -> People:
        old = state[People][self.people]
        changed = {feature: value for feature, value in self.overrides.given.items() if value != getattr(old, feature)}
        origins = old.origins | {feature: Origin(old.origins[feature].roll, self.reason) for feature in changed}
        return structs.replace(
            old, name=self.name or old.name, region=self.region or old.region, origins=origins, **changed
        )

    def check(self, state: State, actor: Actor) -> None:
        new = self.amended(state)
        message = "The people are described in that way already. Change at least one field."
        require(new != state[People][new.id], "no_change", message)
        require_new_name(state[People], new.name, new.id)

    def decide(self, scene: Scene) -> None:
        scene.record(PeopleDescribed(self.amended(scene.state)))
