"""A tribe's profile and glossary. Every edit is kept."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator, create_model

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, edits, record_in
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import DynastyId, Form, Line, Name, Ref, Text
from domain.core.limits import Limit
from domain.core.naming import require_new_name
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import player_of_house, require_house
from domain.dynasty.people import Dynasty
from domain.dynasty.players import PlayerReleased
from domain.world.questionnaire import TOPICS
from domain.world.regions import RegionId

MAX_WORDS = 500
MAX_TRIBES_EACH = 5

TribeId = Annotated[int, Ref("tribe")]


def _answer(text: object, as_text: ValidatorFunctionWrapHandler) -> object:
    """An answer may be empty, which erases it.

    Line endings are normalised, or a browser's CRLF would make every answer look edited.
    """
    if isinstance(text, str):
        return text.strip() and as_text(text.replace("\r\n", "\n"))
    return as_text(text)


Answer = Annotated[Text, WrapValidator(_answer)]

if TYPE_CHECKING:
    Answers = Form
else:
    Answers = create_model(
        "Answers",
        __base__=Form,
        **{key: (Answer | None, Field(None, title=t.heading, description=t.prompt)) for key, t in TOPICS.items()},
    )


@record("tribe", listed_as="tribes", watched=())
class Tribe(Record, frozen=True):
    """A tribe, with its answers to the questions of its profile, and its glossary."""

    PLAYED_BY: ClassVar[str] = "founder"

    name: str
    # Whoever directs this house writes the profile. With no house its founder does, or whoever took it over.
    dynasty: int | None
    founder: int | None
    region: int | None
    answers: dict[str, str] = {}
    glossary: dict[str, str] = {}

    @property
    def owner(self) -> int | None:
        return self.dynasty


@record("tribe_edit", listed_as="tribe_edits")
class TribeEdit(Record, frozen=True):
    """One change to a tribe's profile or glossary, with the text before and after."""

    HISTORY_OR_RULES = True

    tribe: int
    year: int
    author: int | None
    # A topic, or a word of the glossary.
    entry: str
    in_glossary: bool
    before: str
    after: str

    @property
    def owner(self) -> int:
        return self.tribe


PROFILE_EDITS = Limit(
    5_000, "edits of tribes' profiles", lambda state, member: len(state[TribeEdit].where("author", member))
)


@fact("tribe_recorded")
class TribeRecorded(Fact, frozen=True):
    id: int
    name: str
    dynasty: int | None = None
    founder: int | None = None
    region: int | None = None

    def apply(self, state: State) -> None:
        old = state[Tribe].get(self.id)
        written = (old.answers, old.glossary) if old else ({}, {})
        state[Tribe].put(Tribe(self.id, self.name, self.dynasty, self.founder, self.region, *written))

    def tell(self) -> Telling:
        home: Telling = (", at home in ", Mention("region", self.region)) if self.region else ()
        return ("The chronicle knows a tribe called ", Mention(Tribe.KIND, self.id), *home, ".")


@fact("tribe_handed_over")
class TribeHandedOver(Fact, frozen=True):
    tribe: int
    player: int | None

    def apply(self, state: State) -> None:
        state[Tribe].edit(self.tribe, founder=self.player)


def tribes_follow_released_players(scene: Scene) -> None:
    for position, released in scene.recorded(PlayerReleased).items():
        for tribe in scene.state[Tribe].where("founder", released.player):
            scene.record(TribeHandedOver(tribe.id, released.successor), position)


@fact("tribe_edited")
class TribeEdited(Fact, frozen=True):
    tribe: int
    author: int | None
    entry: str
    text: str
    in_glossary: bool = False

    def apply(self, state: State) -> None:
        part = "glossary" if self.in_glossary else "answers"
        old: dict[str, str] = getattr(state[Tribe][self.tribe], part)
        new = {entry: text for entry, text in sorted((old | {self.entry: self.text}).items()) if text}
        state[Tribe].edit(self.tribe, **{part: new})
        edit = (self.tribe, state.year, self.author, self.entry, self.in_glossary, old.get(self.entry, ""), self.text)
        state[TribeEdit].put(TribeEdit(state[TribeEdit].fresh_id, *edit))


def _require_author(state: State, actor: Actor, id: int) -> Tribe:
    tribe = state[Tribe][id]
    if tribe.dynasty:
        require_house(state, actor, tribe.dynasty, "tribe")
    elif not actor.moderates and actor.member != tribe.founder:
        raise Forbidden("not_yours", f"{tribe.name} is not your tribe.", "tribe")
    return tribe


def _changes(old: dict[str, str], answers: Answers) -> dict[str, str]:
    return {key: text for key, text in answers.model_dump(exclude_none=True).items() if text != old.get(key, "")}


def _write(scene: Scene, tribe: int, author: int | None, answers: Answers) -> None:
    for key, text in _changes(scene.state[Tribe][tribe].answers, answers).items():
        scene.record(TribeEdited(tribe, author, key, text))


_NO_BOW = ("no_bow", "Every tribe carries the bow. Describe yours.", "answers.bow")


@action("found_tribe", "player")
class FoundTribe(Action):
    """Begin a tribe's profile. Only the bow must be described now: the rest can follow.

    A player can begin five tribes. Each answer may have 4,000 characters, and the glossary holds 500 words. Whoever
    plays the tribe's house edits its profile, so it follows the house to a new player. A tribe that never had a house
    is its founder's.
    """

    LIMITS = (PROFILE_EDITS,)

    name: Name
    dynasty: DynastyId | None = None
    """The house that leads it. Whoever plays that house can edit the profile."""
    region: RegionId | None = None
    """The region where it lives."""
    answers: Answers = Answers.blank()

    def check(self, state: State, actor: Actor) -> None:
        require_new_name(state[Tribe], self.name)
        require("bow" in _changes({}, self.answers), *_NO_BOW)
        room = actor.moderates or len(state[Tribe].where("founder", actor.member)) < MAX_TRIBES_EACH
        require(room, "too_many", f"A player begins at most {MAX_TRIBES_EACH} tribes. Ask a moderator.")
        if self.dynasty:
            require_house(state, actor, self.dynasty, "dynasty", regent_may=state.engine < 3)

    def decide(self, scene: Scene) -> None:
        id, author = scene.state[Tribe].next_id, self.acting(scene.actor).member
        scene.record(TribeRecorded(id, self.name, self.dynasty, author, self.region))
        _write(scene, id, author, self.answers)


@action("describe_tribe", "player")
class DescribeTribe(Action):
    """Edit your tribe's profile. What you leave out stays as it is, and what it said before is kept."""

    # A regent whom the house's player named may edit its tribe.
    AFFECTS = ("right",)
    EDITS = edits("tribe", Tribe, "name", "dynasty", "region", "answers", partial=True)
    LIMITS = (PROFILE_EDITS,)

    tribe: TribeId
    name: Name | None = None
    dynasty: DynastyId | None = None
    """The house that leads it."""
    region: RegionId | None = None
    """The region where it lives."""
    answers: Answers = Answers.blank()
    clear: Annotated[list[Literal["dynasty", "region"]], Field(max_length=2)] = []
    """What it no longer has. If it leaves its house, that house's player keeps it."""

    def heading(self, old: Tribe) -> TribeRecorded | None:
        dynasty = None if "dynasty" in self.clear else self.dynasty or old.dynasty
        region = None if "region" in self.clear else self.region or old.region
        new = (self.name or old.name, dynasty, old.founder, region)
        return None if new == (old.name, old.dynasty, old.founder, old.region) else TribeRecorded(old.id, *new)

    def check(self, state: State, actor: Actor) -> None:
        tribe = _require_author(state, actor, self.tribe)
        changes = _changes(tribe.answers, self.answers)
        require(changes.get("bow") != "", *_NO_BOW)
        require(changes or self.heading(tribe), "no_change", "The profile already says that.")
        require_new_name(state[Tribe], self.name or tribe.name, tribe.id)
        if self.dynasty:
            require_house(state, actor, self.dynasty, "dynasty")
        if state.engine >= 3 and (heading := self.heading(tribe)) and heading.dynasty != tribe.dynasty:
            for house in filter(None, (tribe.dynasty, heading.dynasty)):
                require_house(state, actor, house, "dynasty", regent_may=False)

    def decide(self, scene: Scene) -> None:
        state, old = scene.state, scene.state[Tribe][self.tribe]
        if heading := self.heading(old):
            scene.record(heading)
            if state.engine >= 3 and old.dynasty and not heading.dynasty:  # its founder may have left that house
                scene.record(
                    TribeHandedOver(old.id, player_of_house(state, state[Dynasty][old.dynasty]) or old.founder)
                )
        _write(scene, self.tribe, self.acting(scene.actor).member, self.answers)


def _current_meaning(records: VisibleRecords, given: Input) -> Input:
    tribe, word = record_in(records, Tribe, given.get("tribe")), given.get("word")
    if tribe is None or word not in tribe.glossary:
        return {}
    return {"tribe": tribe.id, "word": word, "meaning": tribe.glossary[word]}


@action("define_word", "player")
class DefineWord(Action):
    """Add one of your tribe's own nouns to its glossary, change its meaning, or strike it out."""

    AFFECTS = ("right",)
    EDITS = Edits(_current_meaning)
    LIMITS = (PROFILE_EDITS,)

    tribe: TribeId
    word: Name
    meaning: Line | None = None
    """Leave empty to strike the word out."""

    def spelling(self, tribe: Tribe) -> str:
        return next((word for word in tribe.glossary if word.casefold() == self.word.casefold()), self.word)

    def check(self, state: State, actor: Actor) -> None:
        tribe = _require_author(state, actor, self.tribe)
        known = tribe.glossary.get(self.spelling(tribe))
        require(known != self.meaning, "no_change", "The glossary is already so.", "meaning")
        require(known or len(tribe.glossary) < MAX_WORDS, "too_many", f"A glossary holds {MAX_WORDS} words.", "word")

    def decide(self, scene: Scene) -> None:
        word, author = self.spelling(scene.state[Tribe][self.tribe]), self.acting(scene.actor).member
        scene.record(TribeEdited(self.tribe, author, word, self.meaning or "", in_glossary=True))
