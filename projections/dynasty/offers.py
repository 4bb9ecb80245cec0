"""Every offer that waits for an answer, of whatever kind."""

from typing import Any

from msgspec import Struct

from domain.core.fields import MemberId
from domain.core.lookups import subject_of
from domain.dynasty.control import player_for
from domain.dynasty.offers import Offer, offer_kinds
from projections.reading.chronicle import Words, in_words
from projections.reading.listings import Query
from projections.reading.reader import Reader, shared
from projections.reading.subjects import combined


class Step(Struct, frozen=True):
    """An action to take, with its input."""

    action: str
    input: dict[str, Any]


class OfferView(Struct, frozen=True):
    kind: str
    id: int
    # All of its terms.
    text: str
    words: list[Words]
    # The members who made it and who must answer it. None means the moderators.
    made_by: int | None
    waits_for: int | None
    accept: Step
    decline: Step
    withdraw: Step


@shared
def waiting_offers(reader: Reader) -> list[tuple[Offer, OfferView]]:
    kinds = (kind for kind in offer_kinds() if subject_of(kind) not in reader.rules.subjects_off)
    offers = [offer for kind in kinds for offer in reader.all(kind) if offer.waiting]
    told = in_words(reader, [offer.in_words(reader) for offer in offers])
    return [(offer, _view(reader, offer, words)) for offer, words in zip(offers, told, strict=True)]


def _view(reader: Reader, offer: Offer, words: list[Words]) -> OfferView:
    replies = offer.accepting(), offer.declining(offer.asked), offer.declining(offer.maker)
    accept, decline, withdraw = (Step(*reply) for reply in replies)
    words = words + [Words(f" {said}") for note in combined().offer_notes if (said := note(reader, offer))]
    text = "".join(stretch.text for stretch in words)
    players = player_for(reader, offer.maker), player_for(reader, offer.asked)
    return OfferView(offer.KIND, offer.id, text, words, *players, accept, decline, withdraw)


class OfferQuery(Query):
    player: MemberId | None = None
    """Only those that this member made, or must answer."""


def offers(reader: Reader, query: OfferQuery) -> list[OfferView]:
    """Proposals, grants, challenges and every other offer that waits for an answer.

    Each has its terms as `text`, and the action and input to send for `accept`, `decline` and `withdraw`.
    """
    views = (view for _, view in waiting_offers(reader))
    return query.slice(view for view in views if query.player is None or query.player in (view.made_by, view.waits_for))


def offers_made(reader: Reader) -> list[OfferView]:
    """The reader's own offers that wait for someone else."""
    me = reader.viewer.member
    return [view for _, view in waiting_offers(reader) if me and view.made_by == me != view.waits_for]
