"""Where this server stands in the world, as its host has set it."""

from dataclasses import dataclass, field
from urllib.parse import urljoin

DISCORD_API = "https://discord.com/api/v10"


@dataclass(frozen=True)
class DiscordApp:
    id: str
    public_key: str
    # Without the token there are no direct messages, and without the secret no signing in with Discord.
    bot_token: str | None = field(default=None, repr=False)
    client_secret: str | None = field(default=None, repr=False)
    api: str = DISCORD_API

    @property
    def authorize_url(self) -> str:
        return urljoin(self.api, "/oauth2/authorize")


@dataclass
class Site:
    # What links in posts and invitations begin with, without a final slash.
    url: str | None = None
    beacon_url: str = "https://api.drand.sh"
    # Where webhooks may point besides Discord, such as https://chat.example.org.
    webhook_origins: tuple[str, ...] = ()
    discord: DiscordApp | None = None
    # Where the server last listened, or else where it listens by default.
    local_url: str = "http://127.0.0.1:8000"

    @property
    def signs_in_with_discord(self) -> bool:
        return bool(self.discord and self.discord.client_secret)

    @property
    def url_or_local(self) -> str:
        """For a command, which has no request to go by."""
        return self.url or self.local_url
