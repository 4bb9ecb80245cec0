"""Money lost to a table that a purse could not pay. It stays owed, even when the debtor dies."""

from typing import Any

from domain.core.bonds import Bond
from domain.core.facts import Mention
from domain.core.scene import Scene
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty, house, who
from domain.realm.dues import Due, DueEnded, DuePaid, DueSet
from domain.realm.inheritance import Estate
from domain.realm.treasury import balance


def owe(scene: Scene, debtor: Mention, amount: int, table: str, cause: int | None) -> None:
    """It joins any earlier debt to the same table."""
    dues = scene.state[Due]
    earlier = next((due for due in dues.where("party", debtor) if due.outlives and due.reason == table), None)
    id, arrears = (earlier.id, earlier.arrears) if earlier else (dues.next_id, 0)
    scene.record(DueSet(id, "charge", debtor, table, arrears=arrears + amount, outlives=True), cause)


def _next_debtor(estate: Estate) -> Mention | None:
    """Their house, or else their heir, or else another of their player's. A debt never passes to another player."""
    state, dead = estate.scene.state, estate.dead
    own = state[Dynasty].get(dead.dynasty)
    if own and own.seat != "extinct" and dead.player in (None, player_for(state, Party(own.id, "house"))):
        return house(own.id)
    others = (state[Character].get(estate.next_of_kin()), *(state[Character].where("player", dead.player or 0)))
    return next((who(each.id) for each in others if each and each.alive and each.player == dead.player), None)


def table_debts(estate: Estate) -> None:
    """Otherwise a player would keep the winnings of some characters, and bury the losses with the rest."""
    scene, dead = estate.scene, estate.dead
    for due in scene.state[Due].where("party", who(dead.id)):
        if not due.outlives or dead.alive:
            continue
        if paid := min(due.arrears, balance(scene.state, dead.id)):
            scene.record(DuePaid(dead.id, None, paid, due.reason), estate.death)
        if paid == due.arrears:
            scene.record(DueEnded(due.id, "paid"), estate.death)
        elif debtor := _next_debtor(estate):
            scene.record(DueSet(due.id, "charge", debtor, due.reason, 0, due.arrears - paid, True), estate.death)
        elif paid:
            scene.record(DueSet(due.id, "charge", due.party, due.reason, 0, due.arrears - paid, True), estate.death)


BONDS: dict[str, Bond[Any]] = {
    "table_debt": Bond(
        Due,
        ("party",),
        lambda was, now: [was.party.id] if now and was.party.kind == Character.KIND else [],
        lambda due: (f"the debt “{due.reason}”",),
    ),
}
