"""Offers of every kind, for the player who must answer, or for the moderators if that player cannot."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.core.facts import Mention
from domain.dynasty.offers import Offer
from projections.dynasty.offers import OfferView, waiting_offers
from projections.reading.chronicle import Words
from projections.reading.notice import Answer, Notice, take
from projections.reading.reader import Reader
from projections.reading.subjects import combined


def _notice(offer: Offer, view: OfferView) -> Notice:
    more = combined().offer_answers.get(offer.KIND)
    accept = take(offer.VERB, view.accept.action, **view.accept.input)
    answers = (
        Answer(accept.verb, accept.action, accept.input, grave=offer.grave),
        take("Decline", view.decline.action, **view.decline.input),
        *(more(offer) if more else ()),
    )
    # The key includes the terms, so an old button cannot accept terms that have changed since it was shown.
    key = f"{offer.KIND} {offer.id}: {view.text}"
    return Notice(view.text, answers, (view.waits_for,), Mention(offer.KIND, offer.id), key, words=view.words)


def _with_secrets(reader: Reader, offer: Offer, notice: Notice) -> Notice:
    said = "".join(f" {secret}" for tell in combined().offer_secrets if (secret := tell(reader, offer)))
    return replace(notice, text=notice.text + said, words=[*notice.words, Words(said)], secret=True) if said else notice


def open_offers(reader: Reader) -> Iterator[Notice]:
    for offer, view in waiting_offers(reader):
        notice = _with_secrets(reader, offer, _notice(offer, view))
        # Its player cannot answer until a moderator has approved it.
        yield replace(notice, to=()) if offer.needs_approval and view.waits_for else notice
