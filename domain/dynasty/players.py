"""Giving characters and houses to players, and keeping each one's player on its record."""

from collections.abc import Iterable

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, DynastyId, MemberId
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import ONLY, State
from domain.dynasty.control import player_of_house
from domain.dynasty.people import Character, Dynasty, house, member
from domain.dynasty.succession import touched_houses


@record("players_settled")
class Settled(Record, frozen=True):
    """Marks that every house's player has been stored. The campaign's first action under engine 3 does that, once."""

    HISTORY_OR_RULES = True

    # Another player's characters who are heirs or regents in a house without its player's consent, with that house.
    unconfirmed: dict[int, int] = {}


@record("gave_up_house")
class GaveUpHouse(Record, frozen=True):
    """Marks a member who has given up a house. Its id is the member's id."""


def starts_afresh(state: State, actor: Actor) -> bool:
    """Whether the player has given up a house, and so needs a moderator's permission to start again.

    Otherwise it would cost nothing to strip a house of its wealth and leave it.
    """
    return (
        not actor.moderates and actor.member in state[GaveUpHouse] and not state[Dynasty].where("player", actor.member)
    )


def put_in_play(state: State, character: int, player: int | None) -> None:
    person = state[Character][character]
    since = person.player_since if person.player == player else state.current.id
    state[Character].edit(character, player=player, player_since=since)


@fact("player_assigned")
class PlayerAssigned(Fact, frozen=True):
    character: int
    player: int | None
    # Another player's house of which this character is head. A moderator has yet to confirm that this is intended.
    unconfirmed_in: int | None = None

    def apply(self, state: State) -> None:
        put_in_play(state, self.character, self.player)
        settled = state[Settled].get(ONLY)
        if settled and (self.unconfirmed_in or self.character in settled.unconfirmed):
            others = {id: dynasty for id, dynasty in settled.unconfirmed.items() if id != self.character}
            own = {self.character: self.unconfirmed_in} if self.unconfirmed_in else {}
            state[Settled].put(Settled(ONLY, others | own))


@fact("house_handed_over")
class HouseHandedOver(Fact, frozen=True):
    dynasty: int
    player: int | None
    given_up_by: int | None = None

    def apply(self, state: State) -> None:
        state[Dynasty].edit(self.dynasty, player=self.player)
        if self.given_up_by:
            state[GaveUpHouse].put(GaveUpHouse(self.given_up_by))

    def tell(self) -> Telling:
        return (house(self.dynasty), " is now played by ", member(self.player) if self.player else "nobody", ".")


@fact("members_taken_up")
class MembersTakenUp(Fact, frozen=True):
    """A house's player plays each of its living members whom nobody else was given."""

    dynasty: int
    player: int
    characters: tuple[int, ...]

    def apply(self, state: State) -> None:
        state[Dynasty].edit(self.dynasty, player=self.player)
        for id in self.characters:
            state[Character].edit(id, player=self.player)


@fact("players_settled")
class PlayersSettled(Fact, frozen=True):
    unconfirmed: dict[int, int] = {}

    def apply(self, state: State) -> None:
        state[Settled].put(Settled(ONLY, self.unconfirmed))


@fact("player_released")
class PlayerReleased(Fact, frozen=True):
    player: int
    successor: int | None = None


def changed_player(state: State) -> set[int]:
    """The characters whom this step has given to another player, or to nobody."""
    return {now.id for was, now in state.changed(Character) if was and now and was.player != now.player}


def houses_that_changed_player(state: State) -> list[Dynasty]:
    return [now for was, now in state.changed(Dynasty) if was and now and was.player and was.player != now.player]


def played_for_their_house(state: State, person: Character) -> bool:
    """Whether this is an auxiliary who is played only because of their house.

    In another house, its player would play them.
    """
    dynasty = state[Dynasty].get(person.dynasty)
    return dynasty is not None and person.role != "main" and person.player == player_of_house(state, dynasty)


def _follow_into_the_house(scene: Scene) -> None:
    state, assigned = scene.state, {each.character for each in scene.recorded(PlayerAssigned).values()}
    for was, now in state.changed(Character):
        if was and now and now.alive and was.dynasty != now.dynasty and now.dynasty and now.id not in assigned:
            player = player_of_house(state, state[Dynasty][now.dynasty])
            if player and now.player not in (None, player) and played_for_their_house(state, was):
                scene.record(PlayerAssigned(now.id, player))


def _follow_the_seat(scene: Scene) -> None:
    """Hands a house to the player of its new head, if that character joined the house with its player's consent."""
    unconfirmed = scene.state[Settled][ONLY].unconfirmed
    for was, now in scene.state.changed(Dynasty):
        if was and now and was.head != now.head and now.player and now.player == was.player:
            head = scene.state[Character].get(now.head)
            if head and head.player not in (None, now.player) and unconfirmed.get(head.id) != now.id:
                scene.record(HouseHandedOver(now.id, head.player))


def outsiders(houses: Iterable[Dynasty], people: Iterable[Character]) -> dict[int, int]:
    """Those of these people who are members or regents of another player's house, each with that house."""
    played = {dynasty.id: dynasty for dynasty in houses if dynasty.player}
    served = {id: each.id for each in played.values() for id in (each.regent, each.nominated_regent) if id}
    places = ((person, id) for person in people for id in (person.living_in, served.get(person.id)) if id in played)
    return {person.id: id for person, id in places if id and person.player not in (None, played[id].player)}


def settle_players(scene: Scene) -> None:
    state = scene.state
    if state.engine < 3:
        return
    first_time = not state[Settled]
    if first_time:
        living = state[Character].where("alive", True)
        guests = outsiders(state[Dynasty], living)
        assigned = {each.character for each in scene.recorded(PlayerAssigned).values()}
        scene.record(PlayersSettled({id: dynasty for id, dynasty in guests.items() if id not in assigned}))
    _follow_into_the_house(scene)
    _follow_the_seat(scene)
    for dynasty in state[Dynasty] if first_time else touched_houses(state):
        if player := player_of_house(state, dynasty):
            unplayed = tuple(p.id for p in state[Character].where("dynasty", dynasty.id) if p.alive and not p.player)
            if unplayed or not dynasty.player:
                scene.record(MembersTakenUp(dynasty.id, player, unplayed))


@action("assign_character", "moderator")
class AssignCharacter(Action):
    """Give a character to a player. Their house stays with its own player, if it has one."""

    EDITS = edits("character", Character, "player")

    character: CharacterId
    player: MemberId | None = None
    """Leave empty to give them to their house's player, or to nobody if the house has none."""

    def decide(self, scene: Scene) -> None:
        state = scene.state
        new = self.player not in (None, state[Character][self.character].player)
        headed = state[Dynasty].where("head", self.character) if new and state.engine >= 3 else []
        doubted = next((dynasty.id for dynasty in headed if dynasty.player not in (None, self.player)), None)
        scene.record(PlayerAssigned(self.character, self.player, doubted))


@action("hand_over_house", "moderator")
class HandOverHouse(Ruling):
    """Give a house to a player, with its living members who were its last player's or nobody's.

    Whatever its last player had offered, planned or plotted lapses. Marriages, oaths and debts stay.
    """

    EDITS = edits("dynasty", Dynasty, "player")

    dynasty: DynastyId
    player: MemberId | None = None
    """Leave empty to let the house carry on by itself."""

    def decide(self, scene: Scene) -> None:
        former = player_of_house(scene.state, scene.state[Dynasty][self.dynasty])
        given_up_by = self.on_behalf_of if scene.state.engine >= 3 else None
        handed = scene.record(HouseHandedOver(self.dynasty, self.player, given_up_by))
        for person in scene.state[Character].where("dynasty", self.dynasty):
            if person.alive and person.player in (former, None) and person.player != self.player:
                scene.record(PlayerAssigned(person.id, self.player), handed)
