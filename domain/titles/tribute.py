"""The liege's share of a sworn house's tax, paid in the turn from the lowest vassals up."""

from collections import Counter, defaultdict

from domain.core.facts import fact
from domain.core.scene import Scene
from domain.dynasty.people import Character, Dynasty
from domain.realm.tax import SharePaid, TaxCollected
from domain.realm.treasury import Payment
from domain.titles.fealty import Fealty, houses_above, liege_lord, oaths_in_force


@fact("tribute_paid")
class TributePaid(Payment, frozen=True):
    dynasty: int


def pay_tribute(scene: Scene) -> None:
    """Each member of a sworn house pays a share of this turn's income, rounded down, so every purse can afford it."""
    state, people = scene.state, scene.state[Character]
    if not state[Fealty]:
        return
    income: defaultdict[int | None, Counter[int]] = defaultdict(Counter)

    def count(paid: Payment) -> None:
        for holder, amount in ((paid.payer, -paid.amount), (paid.payee, paid.amount)):
            if person := people.get(holder):
                income[person.dynasty][person.id] += amount

    for paid in (*scene.recorded(TaxCollected).values(), *scene.recorded(SharePaid).values()):
        count(paid)
    oaths = oaths_in_force(state)
    for oath in sorted(oaths.values(), key=lambda oath: -len(houses_above(state, oaths, oath.id))):
        lord = liege_lord(state, oath)
        for payer, taken in sorted(income[oath.id].items()) if lord else ():
            if (amount := taken * oath.share // 100) > 0:
                reason = f"The tribute of House {state[Dynasty][oath.id].name}: {oath.share}% of {taken:,}"
                scene.record(tribute := TributePaid(payer, lord, amount, reason, oath.id))
                count(tribute)
