"""Announcing a tourney, entering it and calling it off."""

from collections import Counter
from typing import Annotated, ClassVar

from msgspec import structs
from pydantic import Field

from domain.contests.challenging import require_qualified
from domain.contests.match import Match
from domain.contests.odds import can_kill
from domain.contests.rules import ContestRules
from domain.core.actions import Action, Way, action
from domain.core.actors import Actor
from domain.core.fields import CharacterId, Money, Name
from domain.core.limits import Limit, yearly
from domain.core.naming import require_new_name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import (
    Party,
    player_for,
    require_authority,
    require_control,
    require_fighting_age,
    require_free,
    require_living,
)
from domain.economy.books import Books
from domain.realm.treasury import require_funds
from domain.tables.tables import NamedTableRules
from domain.tourneys.module import TourneyRules
from domain.tourneys.tourneys import PrizeMoved, Tourney, TourneyAnnounced, TourneyEntered, TourneyId, end_tourney

# In one tourney: the entrants of each player, and those whom nobody plays.
MAX_ENTRIES, MAX_UNPLAYED = 32, 128


def _hosted_by(state: State, member: int) -> int:
    return sum(player_for(state, Party(held.host, "estate")) == member for held in state[Tourney].where("live", True))


HOSTED = Limit(20, "tourneys under way", _hosted_by, "Run one of them or call it off first.")
ANNOUNCED = yearly(50, "tourneys announced", "announce_tourney")


@action("announce_tourney", "player", label="Announce a tourney")
class AnnounceTourney(Action):
    """Announce a tourney, which players then enter. The prize leaves the host's purse at once.

    If a tourney is not over by the end of the following year, the turn finishes it. If its host dies, the heir takes
    over.
    """

    LIMITS = (HOSTED, ANNOUNCED)
    SLASH_COMMAND = "announce-tourney"
    PHRASE = "Have {host} announce the tourney {name}[, with a prize of {prize:money}]"

    name: Name
    host: CharacterId
    """Your character who holds it and pays the prize."""
    prize: Money | None = None
    """The money that the winner gets."""
    contest: Name | None = None
    """One of the game's, which the page of tourneys lists. By default, the first."""

    def _contest(self, state: State) -> str:
        names = TourneyRules.of(state).tourney_tables.contests
        found = [name for name in names if not self.contest or name.casefold() == self.contest.casefold()]
        require(found, "unknown_contest", f"The contests are: {', '.join(names)}.", "contest")
        return found[0]

    def check(self, state: State, actor: Actor) -> None:
        require_authority(state, actor, self.host, "host")
        require_new_name(state[Tourney], self.name)
        require_funds(state, self.host, self.prize or 0, "prize")
        self._contest(state)

    def decide(self, scene: Scene) -> None:
        state, contest = scene.state, self._contest(scene.state)
        terms = TourneyRules.of(state).tourney_tables.contests[contest]
        held = Tourney(state[Tourney].next_id, self.name, self.host, self.prize or 0, contest, terms, state.year)
        if kind := ContestRules.of(state).contest_named(terms.bouts):
            held = structs.replace(held, contest_kills=can_kill(NamedTableRules.of(state), kind))
        announced = scene.record(TourneyAnnounced(held))
        if held.prize:
            scene.record(PrizeMoved(held.host, None, held.prize, f"The prize of {held.name}", held.id), announced)


class OnTourney(Action):
    # Entering gives the host the right to run the tourney or to call it off.
    AFFECTS: ClassVar[tuple[Way, ...]] = ("right",)

    tourney: TourneyId

    def require_open(self, state: State) -> Tourney:
        held = state[Tourney][self.tourney]
        message = f"It is too late for that, because the lists of {held.name} are closed."
        require(held.status == "open", "lists_closed", message, "tourney")
        return held

    def require_live(self, state: State) -> Tourney:
        held = state[Tourney][self.tourney]
        require(held.live, "tourney_over", f"{held.name} is over.", "tourney")
        return held

    def require_host(self, state: State, actor: Actor) -> Tourney:
        held = self.require_live(state)
        if not actor.moderates:
            require_authority(state, actor, held.host, "tourney")
        return held


@action("enter_tourney", "player", label="Enter a tourney")
class EnterTourney(OnTourney):
    """Enter your characters in a tourney.

    Entrants must be at least 10. Each player can enter 32, and up to 128 unplayed characters can join them.

    An entrant who changes player is withdrawn from a tourney that can kill.
    """

    SLASH_COMMAND = "enter-tourney"
    PHRASE = "Enter {characters} in {tourney}"

    characters: Annotated[list[CharacterId], Field(min_length=1, max_length=MAX_UNPLAYED)]

    def check(self, state: State, actor: Actor) -> None:
        held = self.require_open(state)
        for id in self.characters:
            person = require_free(state, actor, id, "characters")
            require(person.approved, "unapproved", f"A moderator must approve {person.name} first.", "characters")
            require_fighting_age(state, id, "characters")
            if kind := ContestRules.of(state).contest_named(held.terms.bouts):
                require_qualified(Match(Books(state), kind, (person, person)), 0, "characters")
            require(id not in held.entrants, "no_change", f"{person.name} has entered already.", "characters")
        # Each player has their own limit of entries, so that nobody can fill a tourney and keep others out.
        entries = Counter(player_for(state, Party(id)) for id in {*held.entrants, *self.characters})
        if actor.moderates:
            message = f"A tourney takes up to {MAX_UNPLAYED} characters whom nobody plays."
            require(entries[None] <= MAX_UNPLAYED, "too_many", message, "characters")
        elif state.engine >= 3:
            message = f"A player may enter at most {MAX_ENTRIES} characters in one tourney. Withdraw one to make room."
            require(entries[actor.member] <= MAX_ENTRIES, "limit", message, "characters")

    def decide(self, scene: Scene) -> None:
        for id in dict.fromkeys(self.characters):
            scene.record(TourneyEntered(self.tourney, id))


@action("leave_tourney", "player", label="Withdraw from a tourney")
class LeaveTourney(OnTourney):
    """Withdraw a character from a tourney. After the draw, their next opponent has a walkover."""

    PHRASE = "Withdraw {character} from {tourney}"

    character: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        require_control(state, actor, self.character, "character")
        held = self.require_live(state) if state.engine >= 3 else self.require_open(state)
        name = require_living(state, self.character, "character").name
        require(self.character in held.entrants, "no_change", f"{name} has not entered.", "character")
        require(self.character in held.contenders, "no_change", f"{name} is out of {held.name} already.", "character")

    def decide(self, scene: Scene) -> None:
        scene.record(TourneyEntered(self.tourney, self.character, withdrawn=True))


@action("cancel_tourney", "player", label="Call off a tourney")
class CancelTourney(OnTourney):
    """Call off your tourney, and take back the prize. Once the lots are drawn, only a moderator can."""

    PHRASE = "Call off {tourney}"

    def check(self, state: State, actor: Actor) -> None:
        self.require_host(state, actor)
        if not actor.moderates:
            self.require_open(state)

    def decide(self, scene: Scene) -> None:
        end_tourney(scene, scene.state[Tourney][self.tourney], None)
