"""Who is asking, by their bearer token."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from api.problems import Unrecognised
from application.application import Application
from domain.core.actors import PUBLIC, Actor
from domain.core.refusals import Forbidden

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def court_of(request: Request) -> Application:
    application: Application = request.app.state.application
    return application


TheApplication = Annotated[Application, Depends(court_of)]


def viewer_of(campaign: str, application: TheApplication, bearer: Bearer) -> Actor:
    """Another campaign's token counts for nothing here."""
    viewer = PUBLIC
    if bearer:
        token = application.accounts.find(bearer.credentials, "token")
        if token is None:
            raise Unrecognised("bad_token", "That token is unknown, or has been revoked.")
        if token.campaign == campaign:
            viewer = application.accounts.actor(campaign, token.member) or PUBLIC
            application.accounts.note_visit(campaign, token.member)
    application.admit(campaign, viewer)
    return viewer


Viewer = Annotated[Actor, Depends(viewer_of)]


async def _caller(viewer: Viewer, bearer: Bearer) -> Actor:
    if bearer is None:
        raise Unrecognised("no_token", "Send a token, as `Authorization: Bearer TOKEN`.")
    return viewer


Caller = Annotated[Actor, Depends(_caller)]


async def _moderator(caller: Caller) -> Actor:
    if not caller.moderates:
        raise Forbidden("role", "Only a moderator may do that.")
    return caller


Moderator = Annotated[Actor, Depends(_moderator)]


async def _member(caller: Caller) -> Actor:
    if caller.person is None:
        raise Forbidden("role", "Only a member may do that.")
    return caller


AnyMember = Annotated[Actor, Depends(_member)]
