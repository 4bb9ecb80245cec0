"""What becomes of a campaign's members and settings when it arrives. The original may still be running."""

from typing import Any

from msgspec import convert, to_builtins

from application.accounts import members, settings
from application.accounts.tables import access_changes, applications, co_players, discord_links
from application.direct_messages import MESSAGES_PAUSED
from application.schedule.clock import CLOCK, Clock
from application.stored_webhook import WEBHOOK, Webhook

# Rows by the name of their table: members, the digests of their credentials, and settings.
AccountRows = dict[str, list[dict[str, Any]]]

AFTER_A_RESTORE = (
    "Any clock, webhook and direct messages are paused, in case the original is still running. "
    "The moderators' inbox shows where to resume each. "
    "Sign-ins and tokens that were revoked since the backup was taken work again, so revoke those again."
)
AFTER_A_COPY = (
    "A campaign that was given a new address has no clock or webhook, and its members need new sign-in links."
)
AFTER_A_MOVE = (
    "A log holds no settings, sign-ins or pictures, so the campaign is private and its members need new sign-in links. "
    "To let anyone read it: regnal privacy {campaign} --public"
)


def paused(accounts: AccountRows) -> AccountRows:
    """So that trying a backup out runs no turn, and writes to nobody."""
    values = {row["name"]: row["value"] for row in accounts.get(settings.name, ())}
    if CLOCK.name in values:
        values[CLOCK.name] = to_builtins(convert(values[CLOCK.name], Clock).restored())
    if WEBHOOK.name in values:
        values[WEBHOOK.name] = to_builtins(convert(values[WEBHOOK.name], Webhook).restored())
    listening = any(link["direct_messages"] for link in accounts.get(discord_links.name, ()))
    if listening or any(each["discord_user"] and not each["told"] for each in accounts.get(applications.name, ())):
        values[MESSAGES_PAUSED.name] = True
    return accounts | {settings.name: [{"name": name, "value": value} for name, value in values.items()]}


def for_a_copy(accounts: AccountRows) -> AccountRows:
    """The original may be on this server too, and a copy must not share its credentials, its webhook or its clock."""
    privacy = [row for row in accounts.get(settings.name, ()) if row.get("name") == "private"]
    people = {table.name: accounts.get(table.name, []) for table in (members, access_changes, co_players)}
    return people | {settings.name: privacy}


def for_a_log(people: list[dict[str, Any]]) -> AccountRows:
    """A log does not say whether its campaign was private, so it is taken to have been."""
    return {members.name: people, settings.name: [{"name": "private", "value": True}]}
