"""The demo's last months: a war by sealed orders, and business that waits for the visitor's house."""

from itertools import permutations
from typing import Any, NamedTuple

from cli.demo.staging import VISITOR, YEARS, Stage
from domain.core.years import month_of
from domain.dynasty.people import Character, Dynasty
from domain.geography.routes import Route
from domain.realm.territories import Grant, Territory
from domain.realm.treasury import Treasury
from domain.war.armies import Army
from domain.war.battles import Battle

MONTHS_TO_MEET, WAR_CHEST = 4, 1_000


class Lord(NamedTuple):
    """The head of a player's house, with a territory that they hold outright."""

    head: Character
    house: Dynasty
    land: Territory


def _lords(stage: Stage) -> list[Lord]:
    """In the order of their houses, so that the visitor plays the first house if it is fit to play."""
    heads, granted = {head.id: head for head in stage.heads()}, {grant.territory for grant in stage.all(Grant)}
    lands = [land for land in stage.all(Territory) if land.id not in granted]  # a vassal may have no right to its levy
    played = (house for house in stage.all(Dynasty) if house.player and house.head in heads and not house.regent)
    found = (
        Lord(heads[house.head or 0], house, land) for house in played for land in lands if land.holder == house.head
    )
    return [lord for lord in found if lord.head.player == lord.house.player]


def _seal(stage: Stage, lord: Lord, action: str, **input: Any) -> None:
    stage.attempt("seal_order", lord.head.player, action=action, input=input)


def _next_month(stage: Stage) -> None:
    with stage.application.ledger.state(stage.campaign) as state:
        month = month_of(state)
    stage.act("next_month", from_year=stage.year, from_month=month)


def _declare_war(stage: Stage, lords: list[Lord]) -> tuple[Lord, Lord] | None:
    """The defender and the attacker. They are neighbours if any two lords are."""
    borders = {frozenset(route.ends) for route in stage.all(Route)}
    pairs = [(one, other) for one, other in permutations(lords, 2) if one.head.player != other.head.player]
    for defender, attacker in sorted(pairs, key=lambda pair: {lord.land.id for lord in pair} not in borders):
        war = {"character": attacker.head.id, "on": defender.head.id, "name": f"The War for {defender.land.name}"}
        if stage.attempt("declare_war", attacker.head.player, **war):
            return defender, attacker
    return None


def _march_to_battle(stage: Stage, defender: Lord, attacker: Lord) -> None:
    """Both raise an army, the defender sends a spy, and months pass until the armies meet."""
    purses = {purse.id: purse.balance for purse in stage.all(Treasury)}
    for lord in (defender, attacker):
        if purses.get(lord.head.id, 0) < WAR_CHEST:
            stage.act("grant_money", character=lord.head.id, amount=WAR_CHEST, reason="The war chest")
        _seal(stage, lord, "raise_army", territory=lord.land.id)
    _next_month(stage)
    for army in (army for army in stage.all(Army) if army.lord == attacker.head.id):
        _seal(stage, attacker, "march_army", army=army.id, to=defender.land.id)
        kin = [p for p in stage.adults() if p.dynasty == defender.house.id and p.player == defender.head.player]
        for spy in kin[-1:]:
            stage.attempt("scout", defender.head.player, spy=spy.id, army=army.id)
    for _ in range(MONTHS_TO_MEET):
        if all(battle.status != "waiting" for battle in stage.all(Battle)):
            _next_month(stage)


def _leave_business_waiting(stage: Stage, visitor: Lord, others: list[Lord]) -> None:
    """Offers for the visitor to answer, orders that are still sealed, and a request for the moderator."""
    for friend in others[:1]:
        terms = {"gives": {"money": 30}, "takes": {"Grain": 5}}
        stage.attempt("offer_trade", friend.head.player, dynasty=friend.house.id, to=visitor.house.id, **terms)
    for rival in others[-1:]:
        riders = {"challenger": rival.head.id, "opponent": visitor.head.id}
        stage.attempt("hold_contest", rival.head.player, contest="Joust", **riders)
        text = "While our neighbours are at war, may we close our pastures to both sides' herds?"
        stage.attempt("ask_moderators", rival.head.player, text=text)
    for lord in (visitor, *others[:2]):
        _seal(stage, lord, "build", asset="Physician", dynasty=lord.house.id)


def bring_the_game_to_today(stage: Stage) -> None:
    if stage.elapsed != YEARS:
        return
    rules = {"sealed_orders": True, "only_sealed": ["raise_army", "march_army"]}
    began = stage.act("set_rules", rules=rules, reason="From now on, armies move in secret.")
    if not (sides := _declare_war(stage, lords := _lords(stage))):
        return
    defender, attacker = sides
    stage.application.accounts.set(stage.campaign, VISITOR, defender.head.player)
    # The visitor's unread news begins with the war.
    stage.application.accounts.mark_read(stage.campaign, defender.head.player or 0, began)
    _march_to_battle(stage, defender, attacker)
    neutral = {lord.house.id: lord for lord in lords if lord.head.player not in (each.head.player for each in sides)}
    _leave_business_waiting(stage, defender, list(neutral.values()))
