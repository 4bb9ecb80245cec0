"""Everything that a host can set, each as an environment variable that starts with REGNAL_."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path, user_state_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from application.site import DISCORD_API, DiscordApp, Site
from domain.core.refusals import Invalid, Problem


class Settings(BaseSettings):
    """The docstring under each field is its description at /help/settings."""

    model_config = SettingsConfigDict(env_prefix="REGNAL_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("regnal"))
    """The data folder. It holds `dice.key` and the SQLite files. The default is your system's folder for user data,
    which on Linux is `~/.local/share/regnal`.
    """
    # It has a name of its own because, on Windows and macOS, the folder for state is the one for data.
    draw_marks: Path = Field(default_factory=lambda: user_state_path("regnal-draws"))
    """The folder in which Regnal notes each campaign's highest draw, so that it notices a database that was copied
    back. Keep it outside the data folder. The default is `regnal-draws` in your system's folder for user state, which
    on Linux is `~/.local/state`.
    """
    database_url: Annotated[str, Field(pattern=r"^(postgres(ql)?(\+psycopg)?://|sqlite:///.)")] | None = None
    """The database, as `postgresql://user:password@host/name` or `sqlite:///path`. The default is the SQLite file
    `regnal.sqlite3` in the data folder.

    PostgreSQL must use the UTF8 encoding. Its address may have any option that libpq reads, such as `?sslmode=require`,
    and PgBouncer works in transaction mode. If another program's table has a name that Regnal needs, Regnal stops and
    says so. Give it a schema of its own with `CREATE SCHEMA AUTHORIZATION regnal`.
    """
    redis_url: Annotated[str, Field(pattern=r"^(rediss?|unix)://")] | None = None
    """The address of Redis, such as `redis://host:6379/0`. If you set it, only `regnal worker` runs turns. Without it,
    the server runs them itself.
    """
    public_url: Annotated[str, Field(pattern=r"^https?://[^/\s]+/?$")] | None = None
    """The address that people use to reach the server, such as `https://regnal.example`. Links in posts and direct
    messages begin with it, and `https` makes cookies secure. A command without it uses the address that `regnal serve`
    last had, or else `http://127.0.0.1:8000`.
    """
    trusted_proxies: str = "127.0.0.1,::1"
    """The addresses or networks of your proxies, separated by commas. Regnal believes the headers `X-Forwarded-For` and
    `X-Forwarded-Proto` only from these. Rate limits count by the address that they give.

    If your proxy is on another machine, name it here, or all visitors will share one rate limit. A proxy must set those
    two headers, pass on `Host`, and close idle connections to Regnal within 150 seconds. It must not log paths or
    `Referer`, because a sign-in link is a secret.
    """
    log_level: Literal["info", "warning", "error"] = "info"
    """How much the server and the workers write to their log. `info` logs each turn and other background work."""

    beacon_url: Annotated[str, Field(pattern=r"^https?://")] = Site.beacon_url
    """The drand relay from which Regnal fetches the public beacon, for campaigns that mix it into their dice."""
    webhook_origins: str = ""
    """The sites besides Discord that a campaign's webhook may point at, separated by commas, such as
    `https://chat.example.org`. By default there are none.
    """

    discord_app_id: Annotated[str, Field(pattern=r"^[0-9]{1,20}$")] | None = None
    """The Application ID of your Discord app, from General Information in Discord's developer portal. Set it together
    with the public key. Without them, the server has no Discord app.
    """
    discord_public_key: Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")] | None = None
    """The Public Key of your Discord app, from General Information in Discord's developer portal."""
    discord_bot_token: Annotated[str, Field(pattern=r"^[!-~]+$")] | None = Field(default=None, repr=False)
    """The token from the page Bot in Discord's developer portal. Without it there are no direct messages, and `regnal
    discord` does not work. Keep it secret.
    """
    discord_client_secret: Annotated[str, Field(pattern=r"^[!-~]+$")] | None = Field(default=None, repr=False)
    """The secret from the page OAuth2 in Discord's developer portal. Without it, members cannot sign in with Discord or
    link their account on the site. Keep it secret.
    """
    discord_api: Annotated[str, Field(pattern=r"^https?://[^/\s]+\S*$")] = DISCORD_API
    """The address of Discord's API. Change it only to test against a stand-in for Discord."""

    @classmethod
    def from_environment(cls) -> "Settings":
        try:
            return cls()
        except ValidationError as error:  # its own message would repeat the value, password and all
            raise Invalid([Problem(f"REGNAL_{e['loc'][0]}".upper(), e["msg"]) for e in error.errors()]) from None

    @property
    def site(self) -> Site:
        origins = tuple(origin.rstrip("/") for origin in self.webhook_origins.replace(",", " ").split())
        return Site(
            self.public_url and self.public_url.rstrip("/"), self.beacon_url.rstrip("/"), origins, self._discord
        )

    @property
    def _discord(self) -> DiscordApp | None:
        id, key, secrets = (
            self.discord_app_id,
            self.discord_public_key,
            (self.discord_bot_token, self.discord_client_secret),
        )
        if id and key:
            return DiscordApp(id, key.lower(), *secrets, self.discord_api.rstrip("/"))
        if id or key or any(secrets):
            missing = "REGNAL_DISCORD_PUBLIC_KEY" if id else "REGNAL_DISCORD_APP_ID"
            raise Invalid(
                [Problem(missing, "The Discord app needs this too. Set it, or unset the app's other settings.")]
            )
        return None

    @property
    def database(self) -> Path | str:
        """A file means SQLite, and an address PostgreSQL."""
        if self.database_url is None:
            return self.home / "regnal.sqlite3"
        if self.database_url.startswith("sqlite"):
            return Path(self.database_url.removeprefix("sqlite:///"))
        return self.database_url.replace("+psycopg://", "://", 1)

    @property
    def read_models(self) -> Path | str:
        """SQLite has one writer at a time, so a rebuild gets a file of its own and holds up no action."""
        database = self.database
        return database.with_name(f"{database.stem}-views.sqlite3") if isinstance(database, Path) else database
