"""Asking about a house's economy, and what it can build."""

from domain.core.fields import MAX_ID, TerritoryId
from domain.economy.books import Books
from domain.economy.module import MONEY, EconomyRules
from domain.economy.stocks import amount_in_words, in_words
from domain.realm.territories import Territory
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.dynasty.subject import OfHouse, house_meant
from integrations.posts.bulletins import Bulletin, PostItem
from projections.economy import lists
from projections.economy.lists import AssetView, BudgetEntry, BudgetQuery, PlaceQuery, StockQuery, TradeView


class ToBuild(OfHouse):
    territory: TerritoryId | None = None
    """Leave it empty for what stands in no territory."""


def _line(rules: EconomyRules, line: BudgetEntry) -> str:
    if line.least is None or line.most is None:
        return f"{line.what}: {line.good} by dice"
    low, high = sorted(map(abs, (line.least, line.most)))
    some = f"{low:,} to " * (low != high) + amount_in_words(rules, line.good, high)
    return f"{line.what}: {'pays' if line.least < 0 else 'gains'} {some}"


def _asset(rules: EconomyRules, asset: AssetView) -> str:
    place = f" in {asset.territory_name}" if asset.territory else ""
    standing = [] if asset.level is None else [f"{asset.measure} {asset.level:,}, {asset.status}"]
    works = (f"{work.levels:,} ready in {rules.duration(work.months_left)}" for work in asset.being_built)
    return f"{asset.asset}{place}: {'; '.join((*standing, *works))}"


def _trade(rules: EconomyRules, trade: TradeView) -> str:
    gives, takes = in_words(rules, trade.gives), in_words(rules, trade.takes)
    return f"Trade {trade.id}: {trade.dynasty_name} gives {gives} to {trade.to_name} for {takes}"


@command("economy", subject="economy")
def economy(context: CommandContext, asked: OfHouse) -> Message:
    """A house's stocks, assets and trades, and next month's income and upkeep."""
    with context.reading() as reader:
        house, books = house_meant(context, reader, asked), Books(reader)
        whose = PlaceQuery(dynasty=house.id, limit=MAX_ID)
        held = {stock.good: stock.amount for stock in lists.stocks(reader, StockQuery(dynasty=house.id))}
        budget = lists.budget(reader, BudgetQuery(dynasty=house.id, limit=MAX_ID))
        items = [
            *(PostItem(_line(books.rules, each), section="Next month") for each in budget),
            *(PostItem(_asset(books.rules, each), section="Assets") for each in lists.assets(reader, whose)),
            *(PostItem(_trade(books.rules, each), section="Trades") for each in lists.trades(reader, whose)),
        ]
        lead = [f"It has {in_words(books.rules, {MONEY: books.held(house.id, MONEY)} | held)}."]
    return context.telling(Bulletin(f"The economy of {house.name}", f"dynasties/{house.id}/economy", lead, items))


@command("can-build", subject="economy")
def can_build(context: CommandContext, asked: ToBuild) -> Message:
    """What a house can build in a territory, what it costs, and why something is not available."""
    with context.reading() as reader:
        house, rules = house_meant(context, reader, asked), EconomyRules.of(reader)
        land, items = reader.get(Territory, asked.territory), []
        for option in lists.building_options(reader, PlaceQuery(dynasty=house.id, territory=asked.territory)):
            cost = "depends on its other end" if option.cost is None else in_words(rules, option.cost)
            time = f", {rules.duration(option.months)}" if option.months else ""
            items.append(PostItem(f"{option.asset}: {cost}{time}", details=tuple(option.why_not)))
    title = f"What {house.name} can build" + (f" in {land.name}" if land else "")
    page = f"territories/{land.id}" if land else f"dynasties/{house.id}/economy"
    return context.telling(Bulletin(title, page, [] if items else ["Nothing."], items))


SUBJECT = (economy, can_build)
