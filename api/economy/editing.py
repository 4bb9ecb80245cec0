"""The moderators' forms for the game's goods, assets and standing choices."""

from fastapi import Response

from api.pages.game_entries import Entries, edit_entry
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.economy.module import AssetKind, Choice, EconomyRules, Good

router = PageRouter()

_STAYS = "What is on record stays, and counts again if you put it back."
GOODS = Entries(
    key="goods",
    shape=Good,
    noun="good",
    about="Something that is held besides money, such as timber, grain or unrest.",
    removal=f"Remove this good. {_STAYS}",
    folded=("first_called",),
)
ASSETS = Entries(
    key="assets",
    shape=AssetKind,
    noun="asset",
    about="A building, a holding, a fleet or anything else that is owned. Any amount can be a number or a formula.",
    removal=f"Remove this asset. {_STAYS}",
    folded=(
        *("first_called", "penalty", "needs", "measure", "per_month", "follows", "adds", "numbers", "group"),
        *("replaces", "brings", "yields_there", "players_build", "automatic"),
    ),
)
CHOICES = Entries(
    key="choices",
    shape=Choice,
    noun="choice",
    about="A setting that holds until it is changed, such as a level of tax. Formulas read it by its name.",
    removal=f"Remove this choice. {_STAYS}",
    folded=("first_called",),
)


@router.page("/game/good", role="moderator")
@router.page("/game/good", "POST", role="moderator")
def edit_good(context: PageContext) -> Response:
    return edit_entry(context, GOODS)


@router.page("/game/asset", role="moderator")
@router.page("/game/asset", "POST", role="moderator", limit=1_000_000)
def edit_asset(context: PageContext) -> Response:
    return edit_entry(context, ASSETS)


@router.page("/game/choice", role="moderator")
@router.page("/game/choice", "POST", role="moderator")
def edit_choice(context: PageContext) -> Response:
    return edit_entry(context, CHOICES)


def economy_in_game(context: PageContext, rules: HouseRules) -> EconomyRules:
    assert isinstance(rules, EconomyRules)
    return rules
