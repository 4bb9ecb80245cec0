"""Secret values follow a change of player. The change itself is public, and so cannot reach them."""

from application.application import Application
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import ResealFields, misdirected
from workers.duty import Duty


def _players_have_changed(application: Application, campaign: str) -> bool:
    with application.read(campaign) as reader:  # most campaigns have no such field, and their state need not be loaded
        if not any(field.secret for field in reader.all(OwnField)):
            return False
    with application.ledger.state(campaign) as state:
        return ResealFields.offered(state.rules) and misdirected(state)


def reseal(application: Application, campaign: str) -> None:
    application.act(campaign, ResealFields.NAME, {})


SUBJECT = (Duty("reseal", _players_have_changed, reseal, prompt=True),)
