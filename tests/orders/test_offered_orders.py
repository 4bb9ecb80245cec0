"""The page Orders offers only what could be sealed."""

from tests.support.sealed_war import EAST, SealedSite
from tests.support.village import CAMPAIGN


def test_raising_an_army_is_offered_only_while_some_warriors_are_ready(application, client):
    war = SealedSite(application)

    def offered():
        return "/do/raise_army" in client.get(f"/c/{CAMPAIGN}/orders", headers=war.headers["Bo"]).text

    assert offered()
    war.act("Judge", "raise_army", territory=EAST)
    assert not offered()
