"""With the beacon, the spies wait for a round of their own, and nobody can act between the month and their dice."""

from datetime import UTC, datetime

import pytest

from application.audits import audit_campaign
from domain.core.actions import ACTIONS
from domain.core.refusals import Busy
from ledger import beacon
from tests.support.sealed_war import EDDA, SealedSite
from tests.support.services import PUBLISHED
from tests.support.village import CAMPAIGN


def test_the_spies_roll_on_a_later_round_than_the_month(application):
    def just_before(round):
        application.ledger.clock = lambda: datetime.fromtimestamp(beacon.due_at(round).timestamp() - 8, UTC)

    just_before(42)
    war = SealedSite(application.waking(lambda *_: None))
    war.act("Judge", "set_rules", rules={"beacon": True})
    war.act("Bo", "scout", spy=EDDA, army=1)
    war.next_month()
    just_before(123)
    war.application.conclude(CAMPAIGN, {42: PUBLISHED[42]})
    assert (war.month, application.ledger.awaited(CAMPAIGN).round) == (2, 123)
    with pytest.raises(Busy):
        application.ledger.act(CAMPAIGN, ACTIONS["mark_ready"].parse({}), war.actor("Ann"))
    war.application.conclude(CAMPAIGN, {123: PUBLISHED[123]})
    assert war.listed("Bo", "missions")[0].roll and audit_campaign(application, CAMPAIGN).ok
