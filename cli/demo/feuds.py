"""A shop opens, a lord is murdered, and two rivals fight it out."""

from cli.demo.staging import Stage
from domain.duel.duels import Duel
from domain.dynasty.people import Character
from domain.intrigue.attempt import Attempt
from domain.intrigue.captivity import Captive
from domain.intrigue.items import Item

WARES = (
    ("Wolfsbane", "assassination", 3, 80, "Bitter, but not in fermented milk."),
    ("Food taster", "protection", 2, 180, "Comes with his own spoon."),
    ("Lamellar coat", "armour", 2, 240, "Iron scales, laced with rawhide."),
    ("Sabre", "weapon", 2, 140, "Curved for the saddle."),
)
# Years into the demo. From each, the scene is tried every year until it has happened.
SHOP_OPENS, MURDER, DUEL = 30, 44, 58


def _rivals(stage: Stage) -> tuple[Character, Character] | None:
    """Two adults of different players. The second is from the largest house, which can best spare one."""
    adults = [person for person in stage.adults() if person.player and person.dynasty]
    adults.sort(key=lambda p: (-sum(other.dynasty == p.dynasty for other in adults), p.role != "main", p.id))
    mains = [person for person in adults if person.role == "main"] or adults
    return next(
        ((one, other) for other in adults for one in mains if one.player != other.player and one.name != other.name),
        None,
    )


def _buy(stage: Stage, buyer: Character, ware: str) -> list[int]:
    bought = stage.attempt("buy_item", buyer.player, character=buyer.id, ware=ware)
    return [stage.newest(Item).id] if bought else []


def open_the_shop(stage: Stage) -> None:
    if stage.elapsed == SHOP_OPENS:
        for name, use, bonus, price, description in WARES:
            stage.act("stock_shop", name=name, use=use, bonus=bonus, price=price, description=description)
        # Purchases are public, so a lone buyer of poison would be an easy guess.
        for head in stage.heads()[:3]:
            _buy(stage, head, "Wolfsbane")


def murder(stage: Stage) -> None:
    if stage.elapsed < MURDER or any(attempt.killed for attempt in stage.all(Attempt)) or not (pair := _rivals(stage)):
        return
    assassin, target = pair
    filed = stage.act(
        "file_plot",
        assassin.player,
        assassin=assassin.id,
        target=target.id,
        reason="Our herds were driven from the winter pasture, and the elders did nothing.",
        location="assassins_home",
        place="A feast of reconciliation",
        weapon="poison",
        enclosed=True,
        guards=1,
        items=_buy(stage, assassin, "Wolfsbane"),
    )
    drunk = {"name": "Deep in drink", "value": 2, "reason": "The target's own post has a ninth bowl"}
    stage.act("approve_plot", plot=filed, modifiers=[drunk], reason="The quarrel is years old.")
    if assassin.id in {held.id for held in stage.all(Captive)}:
        stage.attempt("demand_ransom", captive=assassin.id, amount=400)
        if not stage.attempt("pay_ransom", captive=assassin.id, payer=assassin.id, amount=400):
            stage.act("release_captive", captive=assassin.id)


def duel(stage: Stage) -> None:
    if stage.elapsed < DUEL or stage.all(Duel) or not (pair := _rivals(stage)):
        return
    one, other = pair
    _buy(stage, one, "Sabre")
    _buy(stage, other, "Lamellar coat")
    cause = "You said at the horse fair that my house deals in poison."
    stage.act("challenge", one.player, challenger=one.id, opponent=other.id, cause=cause)
    id = stage.newest(Duel).id
    stage.attempt("approve_duel", duel=id, reason="Both houses ask for it.")
    stage.act("accept_duel", other.player, duel=id)
    while (fight := stage.get(Duel, id)).status == "fighting":
        weaker = min(fight.fighters, key=lambda fighter: fighter.health)
        if weaker.health <= 8 or len(fight.rounds) == 12:
            stage.act("yield_duel", stage.get(Character, weaker.character).player, duel=id)
            continue
        for fighter in pair:
            stage.act("fight_round", fighter.player, duel=id, fighter=fighter.id)
