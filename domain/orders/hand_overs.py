"""Telling a player that a moderator has given their people to someone else, which makes their orders for them fail."""

from collections import defaultdict

from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.scene import Scene
from domain.dynasty.people import Character, who
from domain.dynasty.players import AssignCharacter, HandOverHouse
from domain.orders.module import OrderRules


@fact("player_displaced")
class PlayerDisplaced(Fact, frozen=True):
    """It is recorded whether or not they have sealed anything."""

    member: int
    characters: tuple[int, ...]

    def tell(self) -> Telling:
        first, *others = self.characters
        more = f" and {len(others):,} more" if others else ""
        lost = (Mention("member", self.member), " no longer plays ", who(first), more)
        return (*lost, ". Any sealed orders that they gave for those will fail, and stay secret until then.")


def tell_displaced_players(scene: Scene) -> None:
    state, order = scene.state, scene.state.current.order
    if not (order and order.name in (AssignCharacter.NAME, HandOverHouse.NAME) and OrderRules.of(state).sealed_orders):
        return
    lost = defaultdict[int, list[int]](list)
    for was, now in state.changed(Character):
        if was and now and was.player and was.player != now.player:
            lost[was.player].append(now.id)
    for member, characters in lost.items():
        scene.record(PlayerDisplaced(member, tuple(characters)))
