"""In its last years the demo takes up months, and the economy of `crowns`. Houses build, choose and trade."""

from itertools import pairwise

from cli.demo.staging import YEARS, Stage
from domain.dynasty.consent import HeldAction
from domain.dynasty.people import Character
from domain.economy.trades import OfferTrade
from domain.game_file.reading import parts_of
from domain.realm.territories import Territory
from games import rules_of

BEGINS = YEARS - 6
MONTHS = (
    *("White Moon", "Thaw", "Lambing", "New Grass", "Foaling", "Shearing"),
    *("High Pasture", "Felting", "Horse Fair", "First Frost", "Great Hunt", "Long Night"),
)
WISHES = ("Mill", "Market", "Quarry", "Granary", "Curtain wall")


def _take_up_the_economy(stage: Stage) -> None:
    crowns = parts_of(rules_of("crowns"))
    parts = {part: crowns[part] for part in ("economy", "goods", "assets", "choices")} | {"months": list(MONTHS)}
    stage.act("change_game", parts=parts, reason="The clans settle down, and begin to build.")
    for head in stage.heads():
        for good, amount in (("Grain", 30), ("Timber", 8), ("Stone", 4)):
            stage.attempt("grant_goods", good=good, dynasty=head.dynasty, amount=amount, reason="What was in store")


def _trade(stage: Stage) -> None:
    for one, other in list(pairwise(head for head in stage.heads() if head.player))[::2]:
        terms = {"gives": {"money": 3}, "takes": {"Grain": 1}, "monthly": True, "months": 24}
        stage.attempt("offer_trade", one.player, dynasty=one.dynasty, to=other.dynasty, **terms)
    for offer in (offer for offer in stage.all(HeldAction) if offer.action == OfferTrade.NAME):
        stage.attempt("accept_offer", stage.get(Character, offer.asked.id).player, offer=offer.id)


def build_and_trade(stage: Stage) -> None:
    if stage.elapsed < BEGINS:
        return
    if stage.elapsed == BEGINS:
        _take_up_the_economy(stage)
    heads = {head.id: head for head in stage.heads()}
    for land, lord in ((land, heads[land.holder]) for land in stage.all(Territory) if land.holder in heads):
        # The fields must feed a mill in most years.
        labour = ("Woods", "Fields", "Fields", "Pits", "Fields", "Fields", "Fields")[stage.elapsed - BEGINS]
        stage.attempt("set_choice", lord.player, choice="Labour", option=labour, territory=land.id)
        for asset in WISHES:
            if stage.attempt("build", lord.player, asset=asset, territory=land.id):
                break
    if stage.elapsed == YEARS - 1:
        _trade(stage)
