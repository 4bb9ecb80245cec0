"""A regent rules for a head who is under age or captive. It begins and ends by itself."""

from collections.abc import Iterator

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Fact, Telling, Term, fact
from domain.core.fields import CharacterId, DynastyId
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import ONLY, RULEBOOK, Calendar, State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, may_be_regent, player_for, require_house, speaks_for
from domain.dynasty.kinship import LiveKin
from domain.dynasty.laws import by_age
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty, house, who
from domain.dynasty.players import Settled, houses_that_changed_player
from domain.dynasty.succession import touched_houses


@fact("regent_nominated")
class RegentNominated(Fact, frozen=True):
    dynasty: int
    regent: int | None

    def apply(self, state: State) -> None:
        state[Dynasty].edit(self.dynasty, nominated_regent=self.regent)

    def tell(self) -> Telling:
        nominee = who(self.regent) if self.regent else "nobody"
        return (house(self.dynasty), " named ", nominee, " as regent in time of need.")


@fact("regency_changed")
class RegencyChanged(Fact, frozen=True):
    dynasty: int
    regent: int | None

    def apply(self, state: State) -> None:
        state[Dynasty].edit(self.dynasty, regent=self.regent)

    def tell(self) -> Telling:
        if self.regent is None:
            return ("The regency of ", house(self.dynasty), " ended.")
        return (who(self.regent), " became regent of ", house(self.dynasty), ".")


def _can_rule(state: State, person: Character) -> bool:
    age = person.age_in(state.year)
    return person.alive and person.captor is None and (age is None or age >= FamilyRules.of(state).majority)


def _may_serve(state: State, person: Character) -> bool:
    return person.approved and _can_rule(state, person)


def _rightful_regent(state: State, dynasty: Dynasty) -> int | None:
    people = state[Character]
    head = people.get(dynasty.head)
    if head is None or _can_rule(state, head):
        return None
    named = [people[id] for id in (dynasty.nominated_regent, *head.parents) if id]
    candidates = named + sorted(people.where("living_in", dynasty.id), key=by_age)
    trusted = (person for person in candidates if state.engine < 3 or may_be_regent(state, dynasty, person))
    return next((person.id for person in trusted if _may_serve(state, person)), None)


def settle_regencies(scene: Scene) -> None:
    state = scene.state
    for dynasty in houses_that_changed_player(state) if state.engine >= 3 else ():
        if dynasty.nominated_regent:  # a regent named by the former player does not carry over
            scene.record(RegentNominated(dynasty.id, None))
    houses = {dynasty.id for dynasty in touched_houses(state)}
    # A regent may be of another house, and a new year or a new age of majority can end any regency.
    if any((kind, ONLY) in state.journal for kind in (Calendar.KIND, RULEBOOK, Settled.KIND)):
        houses |= {dynasty.id for dynasty in state[Dynasty].where("seat", "held")}
    else:
        changes = [(was, now) for was, now in state.changed(Character) if now]
        for office in ("regent", "nominated_regent"):
            houses |= {dynasty.id for _, now in changes for dynasty in state[Dynasty].where(office, now.id)}
        # A parent who has just become able to serve as regent may also belong to another house.
        parents = (now.id for was, now in changes if was and _may_serve(state, now) and not _may_serve(state, was))
        wards = (child.id for id in parents for child in LiveKin(state).children(id))
        houses |= {dynasty.id for id in wards for dynasty in state[Dynasty].where("head", id)}
    for id in sorted(houses):
        regent = _rightful_regent(state, state[Dynasty][id])
        if regent != state[Dynasty][id].regent:
            scene.record(RegencyChanged(id, regent))


@action("nominate_regent", "player")
class NominateRegent(NeedsConsent):
    """Choose who rules if the head of the house is ever under age or captive.

    If you name another player's character, that player must accept, and will then control the head's land, purse and
    armies during a regency. They can step down by sending this with no regent.

    A regency lasts until the head comes of age or is free. A regent cannot change the law, the heir or the regent.
    Another player's character is never your regent unless you name them.
    """

    AFFECTS = ("offer", "right")
    EDITS = edits("dynasty", Dynasty, values=lambda house: {"regent": house.nominated_regent})
    PHRASE = "Change the regent of {dynasty}[ to {regent}]"

    dynasty: DynastyId
    regent: CharacterId | None = None
    """Leave empty to name nobody."""

    def check(self, state: State, actor: Actor) -> None:
        named = state[Dynasty][self.dynasty].nominated_regent
        if not (state.engine >= 3 and named and not self.regent and speaks_for(state, actor, Party(named))):
            require_house(state, actor, self.dynasty, "dynasty", regent_may=False)
        regent = state[Character].get(self.regent)
        able = regent is None or _may_serve(state, regent)
        message = "A regent must be alive, of age, approved and not a captive. Choose someone else."
        require(able, "unfit_regent", message, "regent")

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.dynasty, "house")

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        if self.regent and player_for(state, Party(self.regent)):
            yield Party(self.regent)

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        told = (house(self.dynasty), " asks ", who(self.regent or 0), " to be its regent")
        powers = (" A regent controls the ", Term("head"), "'s land, purse and armies")
        limits = (", cannot make war on the ", Term("head"), ", and can step down.")
        return (*told, " whenever its ", Term("head"), " is under age or captive.", *powers, *limits)

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        scene.record(RegentNominated(self.dynasty, self.regent))
