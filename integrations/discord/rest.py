"""Calls to Discord's API."""

from typing import Annotated, Any, Self, TypeVar

import httpx
from msgspec import Meta, MsgspecError, Struct, json

from application.site import DiscordApp, Site
from domain.core.refusals import Missing, Refused
from integrations.discord.messages import Message
from integrations.posts.discord import UNREACHABLE, Delivery, client_for, delivery_of

T = TypeVar("T")
Snowflake = Annotated[str, Meta(pattern=r"^[0-9]{1,20}\Z")]


class Identified(Struct):
    id: Snowflake


class _Grant(Struct):
    access_token: Annotated[str, Meta(pattern=r"^[!-~]+\Z")]


def app_of(site: Site) -> DiscordApp:
    if site.discord is None:
        raise Missing("no_discord", "This server has no Discord app. Its host can set one up.")
    return site.discord


def decoded(delivery: Delivery, kind: type[T]) -> T | None:
    """None unless Discord agreed, and answered as it should."""
    try:
        return json.decode(delivery.body, type=kind)
    except (MsgspecError, UnicodeError, RecursionError):
        return None


class Rest:
    def __init__(self, site: Site) -> None:
        self.app, self._client = app_of(site), client_for(site)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def _call(self, method: str, path: str, **sent: Any) -> Delivery:
        try:
            return delivery_of(self._client.request(method, self.app.api + path, **sent))
        except (httpx.HTTPError, httpx.InvalidURL):
            return UNREACHABLE

    def as_bot(self, method: str, path: str, body: object = None) -> Delivery:
        return self._call(method, path, json=body, headers={"Authorization": f"Bot {self.app.bot_token}"})

    def complete(self, token: str, message: Message) -> Delivery:
        """Put a message in place of a deferred reply. Who sees it was fixed when that was deferred."""
        path = f"/webhooks/{self.app.id}/{token}/messages/@original"
        if message.picture is None:
            return self._call("PATCH", path, json=message.payload)
        picture = {"files[0]": ("picture.png", message.picture, "image/png")}
        return self._call("PATCH", path, data={"payload_json": json.encode(message.payload).decode()}, files=picture)

    def follow_up(self, token: str, message: Message) -> Delivery:
        return self._call("POST", f"/webhooks/{self.app.id}/{token}", json=message.payload | {"flags": message.flags})

    def grant(self, **form: str) -> Delivery:
        return self._call("POST", "/oauth2/token", data=form, auth=(self.app.id, self.app.client_secret or ""))

    def user_for(self, code: str, redirect_uri: str) -> str:
        """Who has just agreed to sign in. Their access token is used this once, and not kept."""
        granted = decoded(self.grant(grant_type="authorization_code", code=code, redirect_uri=redirect_uri), _Grant)
        bearer = {"Authorization": f"Bearer {granted.access_token}"} if granted else None
        user = decoded(self._call("GET", "/users/@me", headers=bearer), Identified) if bearer else None
        if user is None:
            raise Refused("discord_failed", "Discord did not say who you are. Try again, or ask for a sign-in link.")
        return user.id
