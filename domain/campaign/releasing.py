"""Releasing a player. It belongs to no module, because a member can leave any game."""

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.fields import MemberId
from domain.core.records import RECORDS
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import player_of_house
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.players import HouseHandedOver, PlayerAssigned, PlayerReleased


@action("release_player", "moderator", label="Release all that a member plays")
class ReleasePlayer(Ruling):
    """Take everything that a member plays from them. Revoking a member's access does this for you."""

    player: MemberId
    successor: MemberId | None = None
    """Who takes it all over. Leave empty to open it all to other players."""

    def check(self, state: State, actor: Actor) -> None:
        kinds = (kind for kind in RECORDS.values() if kind.PLAYED_BY in kind.__struct_fields__)
        plays = any(state[kind].where(kind.PLAYED_BY, self.player) for kind in kinds)
        require(plays, "no_change", "Only a member who plays something can be released.", "player")
        message = "That is the same member. Choose a different member to take over."
        require(self.successor != self.player, "no_change", message, "successor")

    def decide(self, scene: Scene) -> None:
        state, released = scene.state, scene.record(PlayerReleased(self.player, self.successor))
        for dynasty in [each for each in state[Dynasty] if player_of_house(state, each) == self.player]:
            scene.record(HouseHandedOver(dynasty.id, self.successor), released)
        for person in state[Character].where("player", self.player):
            if person.alive:
                scene.record(PlayerAssigned(person.id, self.successor), released)
