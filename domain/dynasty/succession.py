"""Seats: who holds them, and what happens when a holder dies or leaves."""

from collections.abc import Iterator
from typing import Literal

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Prose, Telling, Term, fact
from domain.core.fields import CharacterId, DynastyId
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.death import deaths_in
from domain.dynasty.kinship import Kin, LiveKin
from domain.dynasty.laws import by_age, kin_on_both_sides, line_of_succession, next_of_kin
from domain.dynasty.passing_over import Reason, Succession, abridged, own_bar, stood_ahead
from domain.dynasty.people import Character, Dynasty, Seat, house, who

ReignEnding = Literal["death", "abdication", "departure", "deposition"]


@record("reign", listed_as="reigns")
class Reign(Record, frozen=True):
    """One character's time as the head of a house, with how it began and ended."""

    HISTORY_OR_RULES = True

    dynasty: int
    ruler: int
    how: str
    began: int
    ended: int | None = None
    ended_by: ReignEnding | None = None

    @property
    def owner(self) -> int:
        return self.dynasty


def _ending(ruler: Character, dynasty: int) -> ReignEnding:
    if not ruler.alive:
        return "death"
    return "abdication" if ruler.abdicated else "departure" if ruler.dynasty != dynasty else "deposition"


def _change_seat(state: State, id: int, seat: Seat, reign: Reign | None = None) -> None:
    if ending := state[Dynasty][id].reign:
        ruler = state[Character][state[Reign][ending].ruler]
        state[Reign].edit(ending, ended=state.year, ended_by=_ending(ruler, id))
    if reign:
        state[Reign].put(reign)
        if state[Character][reign.ruler].abdicated:
            state[Character].edit(reign.ruler, abdicated=False)
    state[Dynasty].edit(id, seat=seat, head=reign and reign.ruler, reign=reign and reign.id)


def _explained(state: State, reign: Reign, former: Character) -> Succession:
    dynasty, people = state[Dynasty][reign.dynasty], state[Character]
    by_law = reign.how in ("succession", "designation")
    named = people.get(former.heir)

    def walk(kin: Kin) -> Iterator[Character]:
        yield from [named] if named and named.id != reign.ruler else []
        if dynasty.law == "seniority":
            yield from sorted(people.where("living_in", dynasty.id), key=by_age)
        elif dynasty.law != "appointment":
            yield from next_of_kin(kin, former, dynasty.law)
            yield from kin_on_both_sides(kin, former, dynasty.law) if state.current.engine >= 2 else ()

    def reason(person: Character) -> Reason:
        if bar := own_bar(person, None):
            return bar
        if person.dynasty != dynasty.id:
            return "other_house"
        return "heir_named" if by_law else "appointment" if reign.how == "appointment" else "restoration"

    ahead = stood_ahead(LiveKin(state), walk, dynasty.law, former.id, [reign.ruler], reason)
    return Succession(reign.id, former.id, dynasty.law, *abridged(ahead))


@fact("head_seated")
class HeadSeated(Fact, frozen=True):
    reign: int
    dynasty: int
    head: int
    how: Prose
    after: int | None = None

    def apply(self, state: State) -> None:
        reign = Reign(self.reign, self.dynasty, self.head, self.how, state.year)
        if self.after:
            state[Succession].put(_explained(state, reign, state[Character][self.after]))
        _change_seat(state, self.dynasty, "held", reign)

    def tell(self) -> Telling:
        after: Telling = (" after ", who(self.after), ",") if self.after else ()
        return (who(self.head), " became ", Term("head"), " of ", house(self.dynasty), *after, f" by {self.how}.")


@fact("seat_vacated")
class SeatVacated(Fact, frozen=True):
    dynasty: int

    def apply(self, state: State) -> None:
        _change_seat(state, self.dynasty, "vacant")

    def tell(self) -> Telling:
        return ("The seat of ", house(self.dynasty), " is vacant, and waits for a moderator.")


@fact("house_extinct")
class HouseExtinct(Fact, frozen=True):
    dynasty: int
    # The house was imported with no living members, so its extinction is not announced.
    of_old: bool = False

    def apply(self, state: State) -> None:
        _change_seat(state, self.dynasty, "extinct")

    def tell(self) -> Telling | None:
        return None if self.of_old else (house(self.dynasty), " is extinct.")


@fact("heir_designated")
class HeirDesignated(Fact, frozen=True):
    character: int
    heir: int | None

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, heir=self.heir)

    def tell(self) -> Telling:
        if self.heir is None:
            return (who(self.character), " left the succession to the law.")
        return (who(self.character), " named ", who(self.heir), " as heir.")


def seat(scene: Scene, dynasty: int, head: int, how: str, cause: int | None = None) -> None:
    before = scene.state[Dynasty][dynasty].head
    scene.record(HeadSeated(scene.state[Reign].next_id, dynasty, head, how, before), cause)


def touched_houses(state: State) -> list[Dynasty]:
    """The houses that the current step changed in a way that could affect who is head."""
    ids = {person.dynasty for pair in state.changed(Character) for person in pair if person}
    ids |= {dynasty.id for _, dynasty in state.changed(Dynasty) if dynasty}
    return [state[Dynasty][id] for id in sorted(id for id in ids if id and id in state[Dynasty])]


def next_head(state: State, dynasty: Dynasty) -> Character | None:
    people = state[Character]
    if dynasty.head is None:
        return None
    living = people.where("living_in", dynasty.id)
    return next(line_of_succession(LiveKin(state), dynasty, people[dynasty.head], living, state.engine >= 2), None)


def settle_seats(scene: Scene) -> None:
    people, deaths = scene.state[Character], deaths_in(scene)
    for dynasty in touched_houses(scene.state):
        head = people.get(dynasty.head)
        if head and head.living_in == dynasty.id:
            continue
        living = people.where("living_in", dynasty.id)
        cause = deaths.get(dynasty.head or 0)
        heir = next_head(scene.state, dynasty)
        if head and heir:
            seat(scene, dynasty.id, heir.id, "designation" if heir.id == head.heir else "succession", cause)
        elif living and dynasty.seat != "vacant":
            scene.record(SeatVacated(dynasty.id), cause)
        elif not living and dynasty.seat != "extinct" and (dynasty.head or people.where("dynasty", dynasty.id)):
            scene.record(HouseExtinct(dynasty.id), cause)


@action("appoint_head", "moderator")
class AppointHead(Ruling):
    """Fill a vacant seat, or put someone else on it: an election or a usurpation."""

    dynasty: DynastyId
    head: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        dynasty, head = state[Dynasty][self.dynasty], require_living(state, self.head, "head")
        require(head.approved, "unapproved", f"Approve {head.name} first.", "head")
        message = f"{head.name} is not of House {dynasty.name}. Move them into it first, or choose someone else."
        require(head.dynasty == dynasty.id, "outsider", message, "head")
        require(dynasty.head != head.id, "no_change", f"{head.name} is already the head.", "head")

    def decide(self, scene: Scene) -> None:
        seat(scene, self.dynasty, self.head, "appointment")
