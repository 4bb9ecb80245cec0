"""Offers of every kind, for the player who must answer, or for the moderators if that player cannot.

The maker of an offer is told when it lapses.
"""

from collections.abc import Iterator

from msgspec import json
from msgspec.structs import replace

from domain.core.facts import Mention
from domain.dynasty.control import player_for
from domain.dynasty.offers import Offer, offer_kinds
from projections import tables
from projections.dynasty.offers import OfferView, waiting_offers
from projections.reading.chronicle import Words, in_words
from projections.reading.notice import Answer, Notice, take
from projections.reading.reader import Reader, shared
from projections.reading.subjects import combined

LAPSES_READ = 500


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


@shared
def _lapses(reader: Reader) -> list[tuple[int, int, int | None, Offer]]:
    """The latest, each with its place in the log, its year and the player who made it."""
    latest = reader.select(tables.lapses).order_by(tables.lapses.c.position.desc()).limit(LAPSES_READ)
    kinds = {kind.KIND: kind for kind in offer_kinds()}
    offers = [(row, json.decode(row.body, type=kinds[row.kind])) for row in reader.rows(latest)]
    return [(row.position, row.year, row.former_player or player_for(reader, o.maker), o) for row, o in offers]


def lapsed_offers(reader: Reader, after: int) -> Iterator[Notice]:
    """Tells the maker of an offer that it has lapsed, where the chronicle has no line for that."""
    for event, year, maker, offer in _lapses(reader):
        if event > after and maker and maker == reader.viewer.member:
            (words,) = in_words(reader, [("This offer has lapsed: ", *offer.in_words(reader))])
            yield Notice("".join(stretch.text for stretch in words), event=event, year=year, words=words)
