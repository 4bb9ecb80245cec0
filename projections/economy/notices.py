"""Assets that have stopped for want of upkeep, and the assets that go with land which is on offer."""

from collections import defaultdict
from collections.abc import Iterator

from domain.dynasty.consent import HeldAction
from domain.dynasty.offers import Offer
from domain.dynasty.people import house
from domain.economy.assets import quantity
from domain.economy.books import Books
from domain.economy.building import Build, site_in_words
from domain.economy.describing import amounts_in_words
from domain.economy.records import Asset
from domain.economy.stocks import joined
from domain.realm.territories import Territory
from projections.reading.lookups import player_for
from projections.reading.notice import Notice, see
from projections.reading.reader import Reader

MOST_NAMED = 3


def stopped_assets(reader: Reader) -> Iterator[Notice]:
    books, stopped = Books(reader), defaultdict[int, list[Asset]](list)
    for asset in books.in_play(each for each in reader.all(Asset) if each.status == "unpaid"):
        stopped[asset.dynasty or 0].append(asset)
    for dynasty, own in stopped.items():
        if head := books.head_of(dynasty):
            names = [books.kind_of(asset).name + site_in_words(books, asset.site) for asset in own[:MOST_NAMED]]
            named = joined(names + [f"{len(own) - MOST_NAMED} more"] * (len(own) > MOST_NAMED))
            text = (
                f"{named} stopped working for want of upkeep. Find the means, or give {'them' if own[1:] else 'it'} up."
            )
            answers = (see("See what is owed", f"/dynasties/{dynasty}/economy"),)
            yield Notice(text, answers, (player_for(reader, head.id),), house(dynasty))


def assets_with_the_land(reader: Reader, offer: Offer) -> str | None:
    """Whoever is offered land must know what upkeep comes with it, and whose assets will stay there."""
    books = Books(reader)
    if not (books.rules.economy and isinstance(offer, HeldAction)) or offer.action == Build.NAME:
        return None

    def said(asset: Asset) -> str:
        kind = books.kind_of(asset)
        upkeep = (
            f" (upkeep {amounts_in_words(books.rules, kind.upkeep)} a {books.rules.period(kind.every)})"
            if kind.upkeep
            else ""
        )
        return quantity(kind, asset.ordered) + upkeep * asset.with_land

    sentences = []
    for land in reader.many(Territory, (each.id for each in offer.held.named if each.kind == Territory.KIND)).values():
        for with_land, lead in (
            (True, "Whoever holds {} also owns: {}."),
            (False, "These in {} keep their owners: {}."),
        ):
            if found := [said(asset) for asset in books.assets_in(land.id) if asset.with_land == with_land]:
                sentences.append(lead.format(land.name, "; ".join(found)))
    return " ".join(sentences) or None
