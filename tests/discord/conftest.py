from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from api.discord.options import declarations
from application.accounts.link_store import Tie
from tests.support.discord_api import DiscordApi
from tests.support.discord_users import CHANNEL, MANAGER, User
from tests.support.houses import Houses
from tests.support.village import CAMPAIGN
from workers.duties import attempt, duties_due


@pytest.fixture
def api(home, monkeypatch):
    with closing(DiscordApi()) as api:
        for name, value in api.settings.items():
            monkeypatch.setenv(name, value)
        yield api
    assert api.breaches == []


@pytest.fixture
def settings(api, settings):
    """Discord is on loopback before any application or command exists."""
    return type(settings)()


class Chat(Houses):
    """The three houses, played in one channel. The clock stands still, and a worker runs when it is told to."""

    def __init__(self, application, client, api):
        super().__init__(application, client)
        self.api, self.now = api, datetime.now(UTC)
        application.ledger.clock = lambda: self.now
        api.commands = {command["name"]: command for command in declarations()}
        application.accounts.tie(Tie(CAMPAIGN, CHANNEL, "channel", "court"))
        self.mod, self.ana, self.ben = (self.user(name) for name in ("Mod", "Ana", "Ben"))
        # No member, though Discord gives them every right.
        self.stranger = User(api, client, "Stranger", "199", self.work, MANAGER | 8)

    def user(self, name):
        user = User(self.api, self.client, name, str(100 + self.ids[name]), self.work)
        self.application.accounts.link_discord(CAMPAIGN, self.ids[name], user.id, self.ids[name])
        return user

    def work(self, seconds=1):
        self.now += timedelta(seconds=seconds)
        for name in list(duties_due(self.application, CAMPAIGN)):
            assert attempt(self.application, name, CAMPAIGN)

    def pass_time(self, seconds=5):
        """Long enough for news to be noticed, left to gather, and sent."""
        self.work(0)
        self.work(seconds)

    @property
    def events(self):
        return self.application.ledger.store.tip(CAMPAIGN).position


@pytest.fixture
def chat(application, client, api):
    return Chat(application, client, api)
