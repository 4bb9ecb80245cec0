"""Sharing a house with co-players, and giving one up."""

from collections.abc import Callable

from application.application import Application
from domain.core.actors import HOST, Actor
from domain.core.fields import Form, MemberId
from domain.core.refusals import Forbidden, require
from domain.dynasty.people import Dynasty
from projections.dynasty.players import houses_of, players

Handing = Callable[[int | None], None]
"""Records in the log who takes over."""


class Sharing(Form):
    player: MemberId | None = None
    """The player whose houses and secrets they will share. Leave it empty to end that."""


def require_free_to_share(application: Application, campaign: str, id: int, player: int) -> None:
    member, principal = (application.accounts.member(campaign, each) for each in (id, player))
    shared = application.accounts.co_players(campaign)
    require(id != player, "own_co_player", "Nobody is their own co-player. Choose another player.", "player")
    message = "A moderator cannot be a co-player. Change their role first."
    require(member.role != "moderator", "moderator", message, "player")
    require(player not in shared, "co_player", f"{principal.name} is a co-player. Name the house's player.", "player")
    message = f"{member.name} has co-players of their own. End that first."
    require(id not in shared.values(), "has_co_players", message, "player")
    with application.read(campaign) as reader:
        message = f"{member.name} plays characters of their own. Give those to someone else first."
        require(id not in players(reader), "plays", message, "player")


def share(application: Application, campaign: str, actor: Actor, id: int, player: int | None) -> None:
    """A moderator makes a co-player. Either side may end it too."""
    parties = (id, application.accounts.co_players(campaign).get(id, id))
    if not (actor.moderates or (player is None and actor.person in parties)):
        message = (
            "Only a moderator can make someone a co-player. A moderator, the co-player or their player can end it."
        )
        raise Forbidden("role", message)
    member = application.accounts.member(campaign, id)
    if player is not None:
        require(not member.revoked, "revoked", "That member's access is revoked. Restore it first.", "player")
        require_free_to_share(application, campaign, id, player)
        application.accounts.change(campaign, id, "player", by=actor.person)
    application.accounts.set_co_player(campaign, id, player, actor.person)


def co_players_of(application: Application, campaign: str, player: int | None) -> list[int]:
    return sorted(id for id, other in application.accounts.co_players(campaign).items() if other == player)


def _pass_on(application: Application, campaign: str, player: int, by: int | None, record: Handing) -> int | None:
    """The longest-standing of a player's co-players takes their place, and the others share with that one."""
    sharers = co_players_of(application, campaign, player)
    record(heir := sharers[0] if sharers else None)
    if heir:
        application.accounts.set_co_player(campaign, heir, None, by)
    for other in sharers[1:]:
        application.accounts.set_co_player(campaign, other, heir, by)
    return heir


def give_up_house(application: Application, campaign: str, actor: Actor, dynasty: int) -> str:
    """It passes to a co-player, or else is open. The host records it."""
    with application.read(campaign, actor) as reader:
        house, names = reader.one(Dynasty, dynasty), reader.members
        if actor.by or not actor.member or house not in houses_of(reader, actor.member):
            raise Forbidden("not_yours", f"Only its player can give up House {house.name}.")
    handing = {"dynasty": dynasty, "on_behalf_of": actor.member, "reason": "Its player gave it up."}

    def hand_over(heir: int | None) -> None:
        application.act(campaign, "hand_over_house", handing | {"player": heir}, HOST)

    heir = _pass_on(application, campaign, actor.member, actor.member, hand_over)
    if heir is None:
        return f"House {house.name} is open for another player."
    return f"House {house.name} is now played by {names[heir]}."


def release(application: Application, campaign: str, player: int, by: int | None) -> None:
    """All that a member played passes to a co-player, or else is open. The host records it."""

    def record(heir: int | None) -> None:
        leaving = {"player": player, "successor": heir, "reason": "They no longer play in this campaign."}
        application.act(campaign, "release_player", leaving, HOST)

    _pass_on(application, campaign, player, by, record)
