"""Which characters the matchmaker's table decides for, and how it adjusts for a small house or a crowded world."""

from collections.abc import Sequence

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords
from domain.core.facts import Fact, Telling, fact
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import ONLY, State
from domain.dynasty.control import player_of_house
from domain.dynasty.people import Character, Dynasty, member
from domain.lifecycle.module import LifeRules
from domain.lifecycle.tables import Leaning


@record("census", tally=True)
class Census(Record, frozen=True):
    """A count of the characters whom nobody plays, taken at the end of the latest turn."""

    HISTORY_OR_RULES = True

    living: int
    houses: int
    # The world's usual population: all who were alive at the first count, and those who were brought in since.
    settled: int


@fact("census_taken")
class CensusTaken(Fact, frozen=True):
    living: int
    houses: int
    settled: int

    def apply(self, state: State) -> None:
        state[Census].put(Census(ONLY, self.living, self.houses, self.settled))


@record("leave", listed_as="leaves")
class Leave(Record, frozen=True):
    """A player's permission for the matchmaker to decide matches and births for their auxiliaries.

    Its id is the member's id.
    """

    PLURAL = "houses' settings for matches and births"

    matches: bool
    births: bool


@fact("leave_given")
class LeaveGiven(Fact, frozen=True):
    player: int
    matches: bool
    births: bool

    def apply(self, state: State) -> None:
        state[Leave].put(Leave(self.player, self.matches, self.births))

    def tell(self) -> Telling:
        left = " and ".join((["marriages"] if self.matches else []) + (["children"] if self.births else []))
        if not left:
            return (member(self.player), " leaves nothing to the matchmaker.")
        return (member(self.player), f" leaves their auxiliaries' {left} to the matchmaker.")


def leave_for(state: State, person: Character, keeper: int) -> Leave:
    """What the matchmaker may decide for a player's character or housemate. It never decides for a main character."""
    return (person.role != "main" and state[Leave].get(keeper)) or _NOT_AT_ALL


_NOT_AT_ALL = Leave(0, False, False)
_NEITHER_WAY = Leaning(at_least=0, match=0, children=0)


def _reached(rows: Sequence[Leaning], number: int) -> Leaning:
    return next((row for row in reversed(rows) if row.at_least <= number), _NEITHER_WAY)


def room_for(rules: LifeRules, census: Census) -> int:
    table = rules.tables.matches
    return table.room or max(census.settled, census.houses * table.room_per_house, table.least_room, 1)


class Leanings:
    """The matchmaker's adjustments for small houses and for crowding, as of the moment when this is created."""

    def __init__(self, state: State) -> None:
        rules, census = LifeRules.of(state), state[Census].get(ONLY)
        self._people, self.table = state[Character], rules.tables.matches
        self._living: dict[int, list[Character]] = {}
        self.fullness = 100 * census.living // room_for(rules, census) if census else 100
        self.of_world = _reached(self.table.crowding, self.fullness)

    def living(self, dynasty: int) -> list[Character]:
        if dynasty not in self._living:
            self._living[dynasty] = self._people.where("living_in", dynasty)
        return self._living[dynasty]

    def of_house(self, dynasty: int | None) -> Leaning:
        return _reached(self.table.house_sizes, len(self.living(dynasty))) if dynasty else _NEITHER_WAY

    def children_wanted(self, dynasty: int | None) -> int:
        return max(self.table.children + self.of_house(dynasty).children + self.of_world.children, 1)


def take_census(scene: Scene) -> None:
    state = scene.state
    if LifeRules.of(state).matchmaking == "off":
        return
    played = {dynasty.id for dynasty in state[Dynasty] if player_of_house(state, dynasty)}
    unplayed = [p for p in state[Character].where("alive", True) if p.player is None and p.dynasty not in played]
    houses, last = len({person.dynasty for person in unplayed} - {None}), state[Census].get(ONLY)
    brought_in = sum(person.origin in ("imported", "created") for person in unplayed)
    scene.record(CensusTaken(len(unplayed), houses, max(last.settled, brought_in) if last else len(unplayed)))


def _current_leave(records: VisibleRecords, given: Input) -> Input:
    leave = records.get(Leave, records.viewer.member)
    return {"marriages": leave.matches, "births": leave.births} if leave else {}


@action("leave_to_matchmaker", "player", label="Leave relatives to the matchmaker")
class LeaveToMatchmaker(Action):
    """Let your auxiliaries marry and have children as the unplayed do. Your main character is never included.

    This choice does not follow a character who goes to another player.

    The matchmaker skips anyone who is betrothed, under a vow, captive, exempt, unapproved, newly widowed or waiting on
    a proposal. It never pairs first cousins or closer kin, former spouses, a step-parent and step-child, or two people
    whose houses both need the children. The page Rules and odds has its whole table.

    With the matchmaker off, a wife with no player and no plan rolls for a birth every year, unless the campaign allows
    births only on request.
    """

    EDITS = Edits(_current_leave)

    marriages: bool = False
    """The turn may find them husbands and wives."""
    births: bool = False
    """Your wives who have no plan of their own take birth rolls unasked. A birth roll can kill the mother."""

    def check(self, state: State, actor: Actor) -> None:
        message = "Say which player asks for this."
        require(actor.member is not None, "no_player", message, "on_behalf_of")
        message = "This campaign has no matchmaking. A moderator can switch it on among the house rules."
        require(LifeRules.of(state).matchmaking != "off" or not self.marriages, "no_matchmaking", message, "marriages")
        given = state[Leave].get(actor.member) or _NOT_AT_ALL
        message = "Those are your choices already, so nothing would change."
        require((given.matches, given.births) != (self.marriages, self.births), "no_change", message)

    def decide(self, scene: Scene) -> None:
        player = self.acting(scene.actor).member
        assert player is not None
        scene.record(LeaveGiven(player, self.marriages, self.births))
