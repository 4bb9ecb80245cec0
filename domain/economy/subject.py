"""What the subject `economy` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.economy import (
    assets,
    bonuses,
    building,
    choosing,
    following,
    giving,
    month,
    records,
    sheets,
    stocks,
    taking_on,
    trades,
)
from domain.economy.describing import effects_on_the_economy
from domain.economy.flaws import economy_flaws
from domain.economy.module import ECONOMY

SUBJECT = Subject(
    module=ECONOMY,
    files=(assets, bonuses, building, choosing, following, giving, month, records, stocks, taking_on, trades),
    purposes={month.PURPOSE: Purpose(titled=True)},
    game_flaws=(economy_flaws,),
    game_effects=(effects_on_the_economy,),
    sheets=(sheets.StockEntry, sheets.AssetEntry, sheets.ChoiceEntry, sheets.TradeEntry),
    own_interest=(trades.names_own_trade,),
)
