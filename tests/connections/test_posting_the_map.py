"""A year's report is posted with the map of that year."""

import pytest

from application.geography.saving import map_as_picture
from formats.drafts import Upload
from formats.importing import import_file
from integrations.posts.sender import WebhookSender, has_post
from integrations.posts.webhook import Connection, connect
from tests.support.maps import SHIRES
from tests.support.services import Reply


def deliver(application):
    while has_post(application, "steppe"):
        WebhookSender(application, "steppe").deliver()


@pytest.fixture
def mapped(application, steppe, time, discord):
    import_file(application, "steppe", Upload(SHIRES))
    connect(application, "steppe", Connection(address=discord.address))
    deliver(application)
    discord.messages.clear()


def test_each_report_has_its_own_years_map_and_other_posts_have_none(application, mapped, discord):
    application.act("steppe", "advance", {"from_year": 1200})
    application.act("steppe", "roll", {"expression": "d6"})
    application.act("steppe", "advance", {"from_year": 1201})
    deliver(application)
    with application.read("steppe") as reader:
        first, second = (map_as_picture(application, reader.as_of(year)) for year in (1201, 1202))
    assert [message.get("picture") for message in discord.messages] == [first, None, second] and first != second
    assert "the year 1201" in discord.contents[0]


def test_if_the_picture_is_refused_the_report_is_still_posted(application, mapped, discord):
    discord.script.append(Reply(413, {"message": "Request entity too large", "code": 40005}))
    application.act("steppe", "advance", {"from_year": 1200})
    deliver(application)
    (message,) = discord.messages
    assert "the year 1201" in message["content"] and "picture" not in message
