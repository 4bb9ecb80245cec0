"""Sharing out loot. Each portion is rounded down, and the leader takes what is left over."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Amount, Telling, fact
from domain.core.fields import CharacterId, Form, Line, Money
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority, require_living
from domain.realm.treasury import Payment, Transfer, purse_of, require_any_money, require_funds

Shares = Annotated[int, Field(ge=0, le=1_000)]


@fact("loot_shared")
class LootShared(Payment, frozen=True):
    def tell(self) -> Telling:
        return (purse_of(self.payee or 0), " took ", Amount(self.amount), f": {self.reason}")


class Follower(Form):
    character: CharacterId
    shares: Shares = 1


class Sharing(Action):
    leader: CharacterId
    """The one who shares the money out."""
    amount: Money
    """The whole sum to divide."""
    followers: Annotated[list[Follower], Field(min_length=1, max_length=200)]
    """Leave everyone one share to divide it equally."""
    leader_shares: Shares = 1
    """How many shares the leader keeps."""

    def check_company(self, state: State) -> None:
        require_living(state, self.leader, "leader")
        seen = {self.leader}
        for index, follower in enumerate(self.followers):
            name = require_living(state, follower.character, field := f"followers.{index}.character").name
            require(follower.character not in seen, "twice", f"{name} is named twice. Name each person once.", field)
            seen.add(follower.character)
        message = "No one has a share. Give at least one follower a share."
        require(any(follower.shares for follower in self.followers), "no_shares", message, "followers")

    def share(self, scene: Scene, payer: int | None, reason: str) -> None:
        shares = {self.leader: self.leader_shares} | {f.character: f.shares for f in self.followers}
        whole = sum(shares.values())
        portions = {id: self.amount * part // whole for id, part in shares.items()}
        over = self.amount - sum(portions.values())
        portions[self.leader] += over
        for id, portion in portions.items():
            rest = f", and {over:,} left over" if over and id == self.leader else ""
            if portion and id != payer:
                workings = f"{shares[id]} of {whole} shares in {self.amount:,}{rest}"
                scene.record(LootShared(payer, id, portion, f"{reason} ({workings})"))


@action("share_loot", "moderator")
class ShareLoot(Ruling, Sharing):
    """Bring loot into the game, and divide it between a leader and their followers."""

    def check(self, state: State, actor: Actor) -> None:
        self.check_company(state)

    def decide(self, scene: Scene) -> None:
        self.share(scene, None, self.reason)


@action("reward_followers", "player")
class RewardFollowers(Sharing):
    """Divide money from your own purse among your followers. The leader's shares stay in the purse.

    The leader also keeps what is left after rounding. For example, 100 among three is 34, 33 and 33.
    """

    AFFECTS = ("gift",)
    LIMITS = Transfer.LIMITS
    PHRASE = "Have {leader} divide {amount:money} among {followers}"

    reason: Line = "For loyal service"

    def check(self, state: State, actor: Actor) -> None:
        require_authority(state, actor, self.leader, "leader")
        require_any_money(state, self.leader, "leader")
        self.check_company(state)
        require_funds(state, self.leader, self.amount, "amount")

    def decide(self, scene: Scene) -> None:
        self.share(scene, self.leader, self.reason)
