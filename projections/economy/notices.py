"""Assets that have stopped, assets and land that wait to be taken on, and what goes with land that is on offer."""

from collections import defaultdict
from collections.abc import Iterator

from domain.dynasty.consent import HeldAction
from domain.dynasty.offers import Offer
from domain.dynasty.people import house
from domain.economy.assets import quantity
from domain.economy.books import Books
from domain.economy.building import Build, site_in_words
from domain.economy.describing import amounts_in_words
from domain.economy.module import AssetKind
from domain.economy.records import Asset, WaitingLand
from domain.economy.stocks import joined
from domain.economy.taking_on import burdens_of_land
from domain.realm.conquest import Cede
from domain.realm.grants import GrantLand
from domain.realm.territories import Territory
from projections.reading.lookups import player_for
from projections.reading.notice import Notice, grave, see, take
from projections.reading.reader import Reader

MOST_NAMED = 3


def stopped_assets(reader: Reader) -> Iterator[Notice]:
    books, stopped = Books(reader), defaultdict[int, list[Asset]](list)
    for asset in books.in_play(each for each in reader.all(Asset) if each.status == "unpaid" and not each.waiting):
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


def waiting_assets(reader: Reader) -> Iterator[Notice]:
    books = Books(reader)
    for asset in books.in_play(each for each in reader.all(Asset) if each.waiting):
        if asset.dynasty and (head := books.head_of(asset.dynasty)):
            what = _with_its_upkeep(books, asset) + site_in_words(books, asset.site)
            text = f"{what} has passed to you. It yields, adds and costs nothing until you take it on."
            where = {"asset": books.kind_of(asset).name, **asset.site._asdict()}
            answers = (
                take("Take it on", "take_on_asset", **where),
                grave(take("Give it up", "give_up_asset", **where)),
            )
            yield Notice(text, answers, (player_for(reader, head.id),), house(asset.dynasty))


def _upkeep_of_land(books: Books) -> str:
    """Such as “Garrison (upkeep 5 marks a month)”."""
    return joined(kind.name + _upkeep(books, kind) for kind in burdens_of_land(books.rules))


def waiting_lands(reader: Reader) -> Iterator[Notice]:
    books = Books(reader)
    for waiting in reader.all(WaitingLand):
        if books.land_waits(waiting.id) and (head := books.head_of(waiting.dynasty)):
            text = (
                f"{reader.one(Territory, waiting.id).name} has passed to you. Taking it on adds to what you pay for "
                f"{_upkeep_of_land(books)}. Until then it costs nothing, and yields only its tax."
            )
            answers = (take("Take it on", "take_on_land", territory=waiting.id),)
            yield Notice(text, answers, (player_for(reader, head.id),), house(waiting.dynasty))


def _upkeep(books: Books, kind: AssetKind, each: str = "") -> str:
    amounts = amounts_in_words(books.rules, kind, "upkeep")
    return f" (upkeep {amounts}{each} a {books.rules.period(kind.every)})" if kind.upkeep else ""


def _with_its_upkeep(books: Books, asset: Asset) -> str:
    kind = books.kind_of(asset)
    each = " each" if kind.measure == "count" and asset.ordered > 1 else ""
    return quantity(kind, asset.ordered) + _upkeep(books, kind, each)


def assets_with_the_land(reader: Reader, offer: Offer) -> str | None:
    """Whoever is offered land must know what upkeep comes with it, and whose assets will stay there."""
    books = Books(reader)
    if not (books.rules.economy and isinstance(offer, HeldAction)) or offer.action == Build.NAME:
        return None

    def said(asset: Asset) -> str:
        return _with_its_upkeep(books, asset) if asset.with_land else quantity(books.kind_of(asset), asset.ordered)

    sentences = []
    for land in reader.many(Territory, (each.id for each in offer.held.named if each.kind == Territory.KIND)).values():
        for with_land, lead in (
            (True, "Whoever holds {} also owns: {}."),
            (False, "These in {} keep their owners: {}."),
        ):
            if found := [said(asset) for asset in books.assets_in(land.id) if asset.with_land == with_land]:
                sentences.append(lead.format(land.name, "; ".join(found)))
    if offer.action in (Cede.NAME, GrantLand.NAME) and burdens_of_land(books.rules):
        sentences.append(f"Each territory adds to what its holder pays for {_upkeep_of_land(books)}.")
    return " ".join(sentences) or None
