"""Who acts, and who may know. Members appear by id: their names and tokens are kept outside the log."""

from typing import Literal

from msgspec import Struct

Role = Literal["host", "moderator", "player", "spectator"]
_RANKS: dict[Role, int] = {"spectator": 0, "player": 1, "moderator": 2, "host": 3}


class Actor(Struct, frozen=True, omit_defaults=True):
    role: Role
    member: int | None = None
    # All of the campaign's moderators at the time. A moderator with a stake may have to leave a ruling to one of the
    # others.
    bench: tuple[int, ...] = ()
    # A co-player who acts as `member`. The rules never read it.
    by: int | None = None

    @property
    def person(self) -> int | None:
        return self.by or self.member

    def ranks_as(self, role: Role) -> bool:
        return _RANKS[self.role] >= _RANKS[role]

    @property
    def moderates(self) -> bool:
        return self.ranks_as("moderator")


HOST = Actor("host")
PUBLIC = Actor("spectator")


class Audience(Struct, frozen=True, omit_defaults=True):
    """Who may see something sealed: the named members, and the moderators who are not involved."""

    members: tuple[int, ...] = ()
    involved: tuple[int, ...] = ()
    # Only the named members may see it. No moderator does, and no command shows it to the host.
    alone: bool = False

    @classmethod
    def of(cls, *members: int | None, involved: tuple[int | None, ...] = ()) -> "Audience":
        return cls(_known(members), _known(involved))

    @classmethod
    def only(cls, *members: int | None) -> "Audience":
        return cls(_known(members), alone=True)

    def judged_by(self, actor: Actor) -> bool:
        """An involved moderator counts as a player, unless there is no uninvolved one."""
        if self.alone or not actor.moderates:
            return False
        return actor.member not in self.involved or all(member in self.involved for member in actor.bench)

    def admits(self, actor: Actor) -> bool:
        return actor.member in self.members or self.judged_by(actor)


def _known(members: tuple[int | None, ...]) -> tuple[int, ...]:
    return tuple(sorted({member for member in members if member is not None}))
