"""Offers of every kind, for the player who must answer, or for the moderators if that player cannot."""

from collections.abc import Iterator

from msgspec.structs import replace

from application.application import Application
from application.members.membership import present
from application.notices.notice import AWAITING, INBOX, MORE_ANSWERS, NOT_NEWS, Answer, Notice, on_behalf, take
from domain.core.facts import Mention
from domain.dynasty.consent import OfferMade
from domain.dynasty.offers import Offer
from projections.dynasty.offers import OfferView, waiting_offers
from projections.reading.reader import Reader

NOT_NEWS.add(OfferMade.TYPE)


def _notice(offer: Offer, view: OfferView) -> Notice:
    accept = take(offer.VERB, view.accept.action, **view.accept.input)
    answers = (
        Answer(accept.verb, accept.action, accept.input, grave=offer.GRAVE),
        take("Decline", view.decline.action, **view.decline.input),
        *(MORE_ANSWERS[offer.KIND](offer) if offer.KIND in MORE_ANSWERS else ()),
    )
    # With the terms in the key, a button accepts what it was shown with or nothing.
    key = f"{offer.KIND} {offer.id}: {view.text}"
    return Notice(view.text, answers, (view.waits_for,), Mention(offer.KIND, offer.id), key, words=view.words)


@AWAITING.at(30)
def offers(application: Application, reader: Reader) -> Iterator[Notice]:
    for offer, view in waiting_offers(reader):
        notice = _notice(offer, view)
        yield replace(notice, to=()) if offer.needs_approval else notice


@INBOX.at(30)
def unanswered_offers(application: Application, reader: Reader) -> Iterator[Notice]:
    waiting = waiting_offers(reader)
    signed_in = present(application, reader.campaign) if waiting else set()
    for offer, view in waiting:
        if view.waits_for is None or (view.waits_for not in signed_in and not offer.needs_approval):
            yield on_behalf(reader, _notice(offer, view))
