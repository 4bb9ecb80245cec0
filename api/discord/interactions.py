"""What Discord sends, as far as Regnal reads it, and how it is known to come from Discord."""

import time
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, field
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

from application.site import DiscordApp
from integrations.discord.calls import Place
from integrations.discord.rest import Snowflake

PING, COMMAND, BUTTON, AUTOCOMPLETE, MODAL = 1, 2, 3, 4, 5
THREADS = (10, 11, 12)
# Seconds, either way.
MAX_AGE = 120


def is_signed(app: DiscordApp, headers: Mapping[str, str], body: bytes) -> bool:
    stamp = headers.get("x-signature-timestamp", "")
    try:
        signature = bytes.fromhex(headers.get("x-signature-ed25519", ""))
        VerifyKey(bytes.fromhex(app.public_key)).verify(stamp.encode() + body, signature)
        return abs(time.time() - int(stamp)) <= MAX_AGE
    except (CryptoError, ValueError, OverflowError):
        return False


class User(Struct):
    id: Snowflake
    username: str = ""
    global_name: str | None = None


class ServerMember(Struct):
    user: User
    nick: str | None = None
    permissions: Annotated[str, Meta(pattern=r"^[0-9]{1,40}\Z")] = "0"


class Channel(Struct):
    type: int = 0
    name: str | None = None
    parent_id: Snowflake | None = None


class Option(Struct):
    name: str
    value: str | bool | int | float = ""
    focused: bool = False


class TextInput(Struct):
    custom_id: str
    value: str = ""


class Label(Struct):
    component: TextInput


class Data(Struct):
    name: str = ""
    options: list[Option] = []
    custom_id: str = ""
    components: list[Label] = []


class Interaction(Struct):
    type: int
    id: Snowflake = "0"
    application_id: str = ""
    token: Annotated[str, Meta(pattern=r"^[\w.:=-]*\Z")] = ""
    data: Data = field(default_factory=Data)
    guild_id: Snowflake | None = None
    channel_id: Snowflake | None = None
    channel: Channel = field(default_factory=Channel)
    # The first in a server, and the second in a direct message.
    member: ServerMember | None = None
    user: User | None = None

    @property
    def sender(self) -> User:
        return self.member.user if self.member else self.user or User("0")

    @property
    def sender_name(self) -> str:
        return (self.member and self.member.nick) or self.sender.global_name or self.sender.username

    @property
    def place(self) -> Place:
        permissions = int(self.member.permissions) if self.member else 0
        # Only the rights that Regnal asks about, since the whole may not fit a stored number.
        return Place(self.guild_id, self.channel_id, self.channel.name or "", permissions & 0xFF)

    @property
    def channels(self) -> list[str]:
        """The channel, and for a thread the one that it hangs from."""
        parent = self.channel.parent_id if self.channel.type in THREADS else None
        return [id for id in (self.channel_id, parent) if id and self.guild_id]
