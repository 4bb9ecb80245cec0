"""What the subject “economy” adds to lists, notices and reports."""

from projections.economy.lists import assets, budget, building_options, standing_choices, stocks, trades
from projections.economy.notices import assets_with_the_land, stopped_assets, waiting_assets, waiting_lands
from projections.economy.statements import goods_statement
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(
        Listing(stocks, "dynasty_name", "good", "amount", "cap"),
        Listing(assets, "asset", "dynasty_name", "territory_name", "to_name", "level", "status", "months_left"),
        Listing(building_options, "asset", "cost", "months", "why_not"),
        Listing(budget, "dynasty_name", "what", "good", "least", "most"),
        Listing(trades, "id", "dynasty_name", "gives", "to_name", "takes", "months_left", "missed"),
        Listing(standing_choices, "choice", "made_for", "option"),
        Listing(goods_statement, "year", "month", "dynasty_name", "good", "reason", "other_name", "amount", "balance"),
    ),
    awaiting=(stopped_assets,),
    questions=(waiting_assets, waiting_lands),
    offer_notes=(assets_with_the_land,),
    lesser=(
        "asset_passed",
        "asset_taken_on",
        "building_begun",
        "goods_given",
        "land_taken_on",
        "option_chosen",
        "trade_fell_due",
        "upkeep_missed",
    ),
)
