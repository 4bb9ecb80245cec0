"""What a member sees to alone: other devices, tokens, co-players, and giving up a house."""

from fastapi import Response

from api.pages.members import issued_to
from api.problems import Unrecognised
from api.web.routes import page
from api.web.slots import menu
from api.web.visit import Visit
from court.co_playing import co_players_of, give_up_house, share
from domain.core.refusals import Forbidden, Missing
from domain.dynasty.people import Dynasty
from exchange.discord.wishes import link_status
from projections.lists.players import houses_of

menu("more", 194, "My account", "/account", lambda visit: visit.viewer.member)
menu("more", 195, "My API tokens", "/tokens", lambda visit: visit.viewer.member)


def me(visit: Visit) -> int:
    if visit.viewer.person is None:
        raise (Forbidden if visit.viewer.moderates else Unrecognised)("signed_out", "Sign in as a member first.")
    return visit.viewer.person


def _account(visit: Visit, issued: dict[str, str] | None = None, said: str = "") -> Response:
    member, visit.path = visit.court.accounts.member(visit.campaign, me(visit)), "/account"
    return visit.render(
        "account.html",
        member=visit.reader.mask(member),
        houses=houses_of(visit.reader, visit.viewer.member or 0),
        co_players=co_players_of(visit.court, visit.campaign, visit.viewer.member),
        link=link_status(visit.court, visit.campaign, member.id),
        issued=issued,
        said=said,
    )


@page("/account")
def account(visit: Visit) -> Response:
    return _account(visit)


@page("/account/devices", "POST")
def add_device(visit: Visit) -> Response:
    return _account(visit, issued_to(visit, me(visit), "link"))


@page("/account/co-players/{id:number}/end", "POST", role="player")
def end_co_playing(visit: Visit, id: int) -> Response:
    share(visit.court, visit.campaign, visit.viewer, id, None)
    return visit.redirect("/account")


@page("/dynasties/{id:number}/give-up", "POST", role="player")
def give_up(visit: Visit, id: int) -> Response:
    if "confirmed" not in visit.form:
        visit.path, heirs = "/account", co_players_of(visit.court, visit.campaign, visit.viewer.member)
        return visit.render("give_up.html", house=visit.reader.one(Dynasty, id), heirs=heirs)
    return _account(visit, said=give_up_house(visit.court, visit.campaign, visit.viewer, id))


def _own_tokens(visit: Visit, issue: bool) -> Response:
    if visit.viewer.person is None:
        raise Forbidden("role", "Only a member has tokens.")
    issued = issued_to(visit, visit.viewer.person, "token") if issue else None
    tokens = visit.court.accounts.credentials(visit.campaign, "token")
    return visit.render("tokens.html", issued=issued, tokens=[t for t in tokens if t.member == visit.viewer.person])


@page("/tokens")
def own_tokens(visit: Visit) -> Response:
    return _own_tokens(visit, issue=False)


@page("/tokens", "POST")
def new_token(visit: Visit) -> Response:
    return _own_tokens(visit, issue=True)


@page("/tokens/{id}/revoke", "POST")
def revoke_token(visit: Visit, id: str) -> Response:
    own = {t.id for t in visit.court.accounts.credentials(visit.campaign, "token") if t.member == visit.viewer.person}
    if id not in own and not visit.viewer.moderates:
        raise Missing("not_found", "There is no such token.")
    visit.court.accounts.revoke(visit.campaign, id)
    return visit.redirect("/members" if visit.viewer.moderates else "/tokens")
