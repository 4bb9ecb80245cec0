"""What a member sees to alone: other devices, tokens, co-players, and giving up a house."""

from fastapi import Response

from api.pages.members import issued_to
from api.problems import Unrecognised
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.members.co_playing import co_players_of, give_up_house, share
from domain.core.refusals import Forbidden, Missing
from domain.dynasty.people import Dynasty
from integrations.discord.wishes import link_status
from projections.dynasty.players import houses_of

router = PageRouter()


def me(context: PageContext) -> int:
    if context.viewer.person is None:
        raise (Forbidden if context.viewer.moderates else Unrecognised)("signed_out", "Sign in as a member first.")
    return context.viewer.person


def _account(context: PageContext, issued: dict[str, str] | None = None, said: str = "") -> Response:
    member, context.path = context.application.accounts.member(context.campaign, me(context)), "/account"
    return context.render(
        "account.html",
        member=context.reader.mask(member),
        houses=houses_of(context.reader, context.viewer.member or 0),
        co_players=co_players_of(context.application, context.campaign, context.viewer.member),
        link=link_status(context.application, context.campaign, member.id),
        issued=issued,
        said=said,
    )


@router.page("/account")
def account(context: PageContext) -> Response:
    return _account(context)


@router.page("/account/devices", "POST")
def add_device(context: PageContext) -> Response:
    return _account(context, issued_to(context, me(context), "link"))


@router.page("/account/co-players/{id:number}/end", "POST", role="player")
def end_co_playing(context: PageContext, id: int) -> Response:
    share(context.application, context.campaign, context.viewer, id, None)
    return context.redirect("/account")


@router.page("/dynasties/{id:number}/give-up", "POST", role="player")
def give_up(context: PageContext, id: int) -> Response:
    if "confirmed" not in context.form:
        context.path, heirs = "/account", co_players_of(context.application, context.campaign, context.viewer.member)
        return context.render("give_up.html", house=context.reader.one(Dynasty, id), heirs=heirs)
    return _account(context, said=give_up_house(context.application, context.campaign, context.viewer, id))


def _own_tokens(context: PageContext, issue: bool) -> Response:
    if context.viewer.person is None:
        raise Forbidden("role", "Only a member has tokens.")
    issued = issued_to(context, context.viewer.person, "token") if issue else None
    tokens = context.application.accounts.credentials(context.campaign, "token")
    return context.render("tokens.html", issued=issued, tokens=[t for t in tokens if t.member == context.viewer.person])


@router.page("/tokens")
def own_tokens(context: PageContext) -> Response:
    return _own_tokens(context, issue=False)


@router.page("/tokens", "POST")
def new_token(context: PageContext) -> Response:
    return _own_tokens(context, issue=True)


@router.page("/tokens/{id}/revoke", "POST")
def revoke_token(context: PageContext, id: str) -> Response:
    own = {
        t.id
        for t in context.application.accounts.credentials(context.campaign, "token")
        if t.member == context.viewer.person
    }
    if id not in own and not context.viewer.moderates:
        raise Missing("not_found", "There is no such token.")
    context.application.accounts.revoke(context.campaign, id)
    return context.redirect("/members" if context.viewer.moderates else "/tokens")
