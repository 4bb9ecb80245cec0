"""Everything that a host can set, each as an environment variable that starts with REGNAL_."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path, user_state_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from application.site import DISCORD_API, DiscordApp, Site
from domain.core.refusals import Invalid, Problem


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="REGNAL_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("regnal"))
    # It has a name of its own because, on Windows and macOS, the folder for state is the one for data.
    draw_marks: Path = Field(default_factory=lambda: user_state_path("regnal-draws"))
    database_url: Annotated[str, Field(pattern=r"^(postgres(ql)?(\+psycopg)?://|sqlite:///.)")] | None = None
    redis_url: Annotated[str, Field(pattern=r"^(rediss?|unix)://")] | None = None
    # The address that people use, when that is not the one that the server listens on.
    public_url: Annotated[str, Field(pattern=r"^https?://[^/\s]+/?$")] | None = None
    # The proxies whose X-Forwarded-For and X-Forwarded-Proto are believed: addresses or networks, with commas.
    trusted_proxies: str = "127.0.0.1,::1"
    log_level: Literal["info", "warning", "error"] = "info"

    beacon_url: Annotated[str, Field(pattern=r"^https?://")] = Site.beacon_url
    # Separated by commas.
    webhook_origins: str = ""

    discord_app_id: Annotated[str, Field(pattern=r"^[0-9]{1,20}$")] | None = None
    discord_public_key: Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")] | None = None
    discord_bot_token: Annotated[str, Field(pattern=r"^[!-~]+$")] | None = Field(default=None, repr=False)
    discord_client_secret: Annotated[str, Field(pattern=r"^[!-~]+$")] | None = Field(default=None, repr=False)
    discord_api: Annotated[str, Field(pattern=r"^https?://[^/\s]+\S*$")] = DISCORD_API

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
