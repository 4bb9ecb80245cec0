"""Registering the commands, and checking the app's settings against what Discord holds."""

from collections.abc import Iterator
from urllib.parse import urlencode

from msgspec import Struct

from api.discord.endpoint import PATH
from api.discord.options import declarations
from api.discord.signing_in import CALLBACK
from application.site import DiscordApp, Site
from integrations.discord.rest import Rest, decoded
from integrations.posts.discord import Delivery


class Check(Struct, frozen=True):
    holds: bool
    text: str


class _Application(Struct):
    id: str
    name: str
    verify_key: str
    interactions_endpoint_url: str | None = None
    redirect_uris: list[str | None] = []


def install_url(app: DiscordApp) -> str:
    """The bot needs no permission. It is in the server only so that it may write to members."""
    asked = {"client_id": app.id, "scope": "bot applications.commands", "permissions": 0}
    return f"{app.authorize_url}?{urlencode(asked)}"


def _check(holds: object, good: str, remedy: str) -> Check:
    return Check(bool(holds), good if holds else remedy)


def set_up(site: Site) -> Iterator[Check]:
    with Rest(site) as rest:
        app = rest.app
        if not app.bot_token:
            yield Check(False, "Set REGNAL_DISCORD_BOT_TOKEN, from the app's Bot page.")
            return
        found = decoded(asked := rest.as_bot("GET", "/applications/@me"), _Application)
        if found is None:
            refused = "Discord does not know REGNAL_DISCORD_BOT_TOKEN. Reset it on the app's Bot page."
            yield Check(False, refused if asked.verdict == "gone" else _trouble(asked))
            return
        yield _check(
            found.id == app.id,
            f"The bot token is that of the app {found.name}.",
            f"The bot token is that of the app {found.id}, and REGNAL_DISCORD_APP_ID is {app.id}.",
        )
        if found.id != app.id:
            return
        wrong_key = f"Set REGNAL_DISCORD_PUBLIC_KEY to {found.verify_key}."
        yield _check(found.verify_key.lower() == app.public_key, "The public key is the app's.", wrong_key)
        put = rest.as_bot("PUT", f"/applications/{app.id}/commands", commands := declarations())
        yield _check(
            put.verdict == "posted",
            f"{len(commands)} commands are registered.",
            f"No command is registered. {_trouble(put)}",
        )
        granted = (
            app.client_secret and rest.grant(grant_type="client_credentials", scope="identify").verdict == "posted"
        )
        wrong_secret = "For signing in with Discord, set REGNAL_DISCORD_CLIENT_SECRET from the app's OAuth2 page."
        yield _check(granted, "The client secret is the app's.", wrong_secret)
    if site.url is None:
        yield Check(False, "Set REGNAL_PUBLIC_URL to the https address at which Discord can reach this server.")
        return
    endpoint, callback = site.url + PATH, site.url + CALLBACK
    no_endpoint = f"With Regnal running, set the Interactions Endpoint URL, under General Information, to {endpoint}"
    yield _check(found.interactions_endpoint_url == endpoint, f"Discord calls {endpoint}", no_endpoint)
    yield _check(
        callback in found.redirect_uris, f"Discord returns to {callback}", f"Under OAuth2, add the redirect {callback}"
    )


def _trouble(delivery: Delivery) -> str:
    if delivery.verdict == "slowed":
        return f"Discord asks for a pause of {delivery.wait:.0f} seconds."
    if delivery.reason:
        return f"Discord refused with status {delivery.status}: {delivery.reason}"
    return delivery.trouble or "That is not Discord's answer. Is REGNAL_DISCORD_API right?"
