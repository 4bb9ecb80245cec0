"""Creating titles, changing their terms, and giving them by appointment."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import structs
from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Telling, Term
from domain.core.fields import CharacterId, Name, TerritoryId
from domain.core.naming import require_new_name
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, player_for, require_authority
from domain.dynasty.people import Character, Dynasty, who
from domain.dynasty.regnal_numbers import MAX_NUMBER
from domain.realm.grants import require_fit_to_hold
from domain.realm.tenure import lords_of, takers_of_land
from domain.realm.territories import Territory
from domain.titles.fealty import Fealty, end_fealty
from domain.titles.forms import unless_usual
from domain.titles.lands import Appanage, attach, detach
from domain.titles.module import TitleRules
from domain.titles.passing import give, vacate
from domain.titles.titles import (
    Passing,
    Tenure,
    TenureRecorded,
    Title,
    TitleAbolished,
    TitleDefined,
    TitleId,
    TitleLaw,
    title,
)

Lands = Annotated[list[TerritoryId], Field(max_length=500)]
RegnalNumber = Annotated[int, Field(ge=1, le=MAX_NUMBER)]


def require_title(state: State, id: int, field: str) -> Title:
    held = state[Title][id]
    require(held.abolished is None, "abolished", f"The title of {held.name} was abolished.", field)
    return held


def require_rank(state: State, rank: str) -> None:
    ranks = TitleRules.of(state).ranks
    require(rank.casefold() in ranks, "unknown_rank", f"The ranks are: {', '.join(ranks)}.", "rank")


def require_head(state: State, id: int, field: str) -> None:
    name = state[Character][id].name
    message = (
        f"This title passes with a house's seat, and {name} heads no house. "
        "Make them a head first, or choose another way for the title to pass."
    )
    require(state[Dynasty].where("head", id), "not_head", message, field)


def require_superior(state: State, id: int | None, under: int) -> None:
    above: int | None = require_title(state, under, "under").id
    while above:
        message = "No title stands under itself, directly or through others. Choose another higher title."
        require(above != id, "loop", message, "under")
        above = state[Title][above].under


def require_lands(state: State, id: int | None, holder: int | None, territories: Iterable[int], field: str) -> None:
    for territory in (state[Territory][each] for each in territories):
        lords = lords_of(state, territory.id)
        if holder and lords:
            message = f"{state[Character][holder].name} has no place in {territory.name}. Assign or grant it first."
            require(holder in lords, "not_holder", message, field)
        for other in state[Appanage].where("territory", territory.id):
            taken = other.title_id == id or other.lord == (holder or next(iter(lords), None))
            message = (
                f"{territory.name} already goes with the title of {state[Title][other.title_id].name}. "
                "Remove it from that title first."
            )
            require(not taken, "already_carried", message, field)


def with_forms(held: Title, male: str | None, female: str | None) -> Title:
    male, female = unless_usual(held.name, "M", male), unless_usual(held.name, "F", female)
    return structs.replace(held, male_form=male, female_form=female)


def number_the_holder(scene: Scene, id: int, number: int | None) -> None:
    if number and (tenure := scene.state[Tenure].get(scene.state[Title][id].tenure)):
        scene.record(TenureRecorded(structs.replace(tenure, number=number)))


@action("create_title", "moderator", label="Create a title")
class CreateTitle(Action):
    """Create a title or an office, such as King in the North or Keeper of the Seal.

    A title that passes by law follows the families of its past holders, including imported ones. Imported past holders
    who are still alive are passed over.

    A title carries its holder's place in each of its territories, so a king's title and a vassal's can share one. While
    it is vacant, the land stays with the last holder or their heir. A grant that returned to its liege meanwhile is
    made again on its old terms, if the liege still has the land in hand.

    Holders of one name are numbered once there is a second. Counting goes on from a number that you give, or that is
    part of a name, as in Louis XIV. Bynames and honorifics do not count. Two words stay one name if they come with a
    number or several holders bear them, as with Frederick William.
    """

    name: Name
    rank: Name
    """One of the campaign's ranks, which the page of titles lists: king, duke, lord or office, for example."""
    holder: CharacterId | None = None
    """Leave empty for a vacant title."""
    passes: Passing = "law"
    """With the seat of its holder's house, by a law of its own, or by appointment."""
    law: TitleLaw = "male_preference"
    """For a title that passes by its own law."""
    under: TitleId | None = None
    """The title that it is held of. That one's holder may fill it when it is vacant."""
    territories: Lands = []
    """These go to each new holder."""
    number: RegnalNumber | None = None
    """The holder's regnal number, if others of their name held it before the record began."""
    male_form: Name | None = None
    """What a man who holds it is called. Common pairs, such as King and Queen, need not be given."""
    female_form: Name | None = None
    """What a woman who holds it is called. Give the title's own name to keep it the same for her."""

    def check(self, state: State, actor: Actor) -> None:
        require_new_name(state[Title], self.name)
        require_rank(state, self.rank)
        require(self.holder or self.passes != "seat", "no_holder", "Name the head whose seat it goes with.", "holder")
        if self.holder:
            require_fit_to_hold(state, self.holder, "holder")
            if self.passes == "seat":
                require_head(state, self.holder, "holder")
        if self.under:
            require_superior(state, None, self.under)
        require_lands(state, None, self.holder, self.territories, "territories")

    def decide(self, scene: Scene) -> None:
        titles, holder = scene.state[Title], scene.state[Character].get(self.holder)
        id, dynasty = titles.next_id, holder.dynasty if holder and self.passes == "seat" else None
        new = Title(id, self.name, self.rank.casefold(), self.passes, self.law, dynasty, self.under)
        scene.record(TitleDefined.of(with_forms(new, self.male_form, self.female_form), "created"))
        if holder:
            give(scene, titles[id], holder.id, "appointment")
            number_the_holder(scene, id, self.number)
        for territory in dict.fromkeys(self.territories):
            attach(scene, titles[id], territory)


@action("change_title", "moderator", label="Change a title")
class ChangeTitle(Ruling):
    """Change a title's name, rank, way of passing or lands. What is left empty stays as it is.

    Regnal knows the usual pairs, such as King and Queen or Khan and Khatun, and leaves any other name as it is. To keep
    one name for both sexes, give it as both forms. When you rename a title, give its forms again, or it returns to the
    usual ones.
    """

    EDITS = edits("title", Title, "name", "rank", "passes", "law", "under", "male_form", "female_form", partial=True)
    LABELS = {"add_territories[]": "Territory to add", "remove_territories[]": "Territory to remove"}

    title: TitleId
    name: Name | None = None
    rank: Name | None = None
    passes: Passing | None = None
    """With the seat of its holder's house, by a law of its own, or by appointment."""
    law: TitleLaw | None = None
    """For a title that passes by its own law."""
    under: TitleId | None = None
    """The title that it is held of."""
    sovereign: bool = False
    """It is held of no other title from now on."""
    add_territories: Lands = []
    """These go to each new holder from now on."""
    remove_territories: Lands = []
    number: RegnalNumber | None = None
    """The present holder's regnal number."""
    male_form: Name | None = None
    """What a man who holds it is called. Give it again when you change the name."""
    female_form: Name | None = None
    """What a woman who holds it is called. Give it again when you change the name."""

    def _terms(self, state: State) -> Title:
        old = state[Title][self.title]
        passes, holder = self.passes or old.passes, state[Character].get(old.holder)
        new = structs.replace(
            old,
            name=self.name or old.name,
            rank=(self.rank or old.rank).casefold(),
            passes=passes,
            law=self.law or old.law,
            dynasty=(old.dynasty or (holder.dynasty if holder else None)) if passes == "seat" else None,
            under=None if self.sovereign else self.under or old.under,
        )
        male, female = (old.male_form, old.female_form) if new.name == old.name else (None, None)
        return with_forms(new, self.male_form or male, self.female_form or female)

    def check(self, state: State, actor: Actor) -> None:
        old, new = require_title(state, self.title, "title"), self._terms(state)
        require_new_name(state[Title], new.name, old.id)
        if self.rank:
            require_rank(state, self.rank)
        if new.passes == "seat" != old.passes:
            require(old.holder, "no_holder", "Give it to the head of a house first.", "passes")
            require_head(state, old.holder or 0, "passes")
        message = "A sovereign title is under no other. Make it sovereign or put it under a title, but not both."
        require(not (self.under and self.sovereign), "both", message, "under")
        if self.under:
            require_superior(state, old.id, self.under)
        require_lands(state, old.id, old.holder, self.add_territories, "add_territories")
        carried = {each.territory for each in state[Appanage].where("title_id", old.id)}
        message = "One of those territories does not go with this title, so it cannot be removed from it."
        require(carried >= set(self.remove_territories), "not_carried", message, "remove_territories")
        message = "A vacant title has no holder to number. Leave the number empty."
        require(old.holder or not self.number, "no_holder", message, "number")
        require(
            new != old or self.add_territories or self.remove_territories or self.number,
            "no_change",
            "The title is like that already. Change at least one field.",
        )

    def decide(self, scene: Scene) -> None:
        state, new = scene.state, self._terms(scene.state)
        if new != state[Title][new.id]:
            scene.record(TitleDefined.of(new, "changed"))
        for carried in state[Appanage].where("title_id", new.id):
            if carried.territory in self.remove_territories:
                detach(scene, carried)
        for territory in dict.fromkeys(self.add_territories):
            attach(scene, new, territory)
        number_the_holder(scene, new.id, self.number)


@action("abolish_title", "moderator", label="Abolish a title")
class AbolishTitle(Ruling):
    """End a title for good. Its lands stay where they are, and the houses sworn to it go free."""

    title: TitleId

    def check(self, state: State, actor: Actor) -> None:
        require_title(state, self.title, "title")

    def decide(self, scene: Scene) -> None:
        abolished = scene.record(TitleAbolished(self.title))
        for carried in scene.state[Appanage].where("title_id", self.title):
            detach(scene, carried)
        for oath in scene.state[Fealty].where("title_id", self.title):
            end_fealty(scene, oath, "lapsed", abolished)


class Appointment(Action):
    title: TitleId
    holder: CharacterId | None = None
    """Leave empty to make it vacant."""

    def check(self, state: State, actor: Actor) -> None:
        held = require_title(state, self.title, "title")
        message = "Nothing would change. Choose a different holder for the title."
        require(self.holder != held.holder, "no_change", message, "holder")
        if self.holder:
            require_fit_to_hold(state, self.holder, "holder")
            if held.passes == "seat":
                require_head(state, self.holder, "holder")

    def decide(self, scene: Scene) -> None:
        held = scene.state[Title][self.title]
        if self.holder:
            give(scene, held, self.holder, "appointment", "deposition")
            return
        vacate(scene, held, "deposition")
        if held.dynasty:  # otherwise the house's head would get it straight back
            scene.record(TitleDefined.of(structs.replace(held, dynasty=None), "untold"))


@action("confer_title", "moderator", label="Confer a title")
class ConferTitle(Ruling, Appointment):
    """Give any title to someone, as after an election or a war. Its lands and its sworn houses go with it.

    A title that passes with a seat can go only to a head, and then stays with that house.
    """

    EDITS = edits("title", Title, "holder")


@action("appoint_to_title", "player", label="Appoint to a title")
class AppointToTitle(NeedsConsent, Appointment):
    """Fill a vacant title that is held of one of yours, or change the holder of one that passes by appointment.

    A new holder whom another plays must accept it.

    A title that passes with a seat goes to the eldest cadet branch if the house dies out. One that passes by its own
    law, and came through a mother, can go back to her kin.

    A title's land goes to each new holder, ahead of any other inheritance. Land that the holder cedes or loses leaves
    the title, and rejoins it if a holder gets it back. A title is worded for its holder, so a woman follows the King as
    Queen.
    """

    AFFECTS = ("offer", "right")
    EDITS = edits("title", Title, "holder")
    PHRASE = "Make an appointment to {title}[, and give it to {holder}]"

    def check(self, state: State, actor: Actor) -> None:
        held = require_title(state, self.title, "title")
        superior = state[Title].get(held.under)
        if not (superior and superior.holder):
            raise Forbidden("not_yours", f"Only a moderator can confer the title of {held.name}.", "title")
        require_authority(state, actor, superior.holder, "title")
        waits = held.dynasty is not None and state[Dynasty][held.dynasty].seat != "extinct"
        message = f"The title of {held.name} is hereditary. Only a moderator can take it from its line."
        require(held.passes == "appointment" or not (held.holder or waits), "hereditary", message, "title")
        super().check(state, actor)

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(state[Title][state[Title][self.title].under or 0].holder or 0, "estate")

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        if self.holder and player_for(state, holder := Party(self.holder, "estate")):
            yield holder
            yield from takers_of_land(state, self.holder) if state[Appanage].where("title_id", self.title) else ()

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        told = (maker.mention, " offers ", who(self.holder or 0), " the title of ", title(self.title), ".")
        return (*told, " Any lands and sworn ", Term("houses"), " that it has go with it.")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        Appointment.decide(self, scene)
