"""Paying a dowry. What cannot be paid at the wedding is owed, by the payer and then by their estate."""

from typing import Annotated

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.fields import Ref
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority
from domain.dynasty.people import Character, Dynasty
from domain.realm.inheritance import Estate
from domain.realm.treasury import balance
from domain.ties.betrothals import Betrothal, DowryLapsed, DowryPaid


def or_their_head(state: State, id: int) -> Character | None:
    """The character if they are alive, or else the head of their house."""
    person = state[Character][id]
    dynasty = state[Dynasty].get(person.dynasty)
    return person if person.alive else state[Character].get(dynasty.head) if dynasty else None


def _pay_from(scene: Scene, betrothal: Betrothal, purse: int, cause: int | None = None) -> None:
    assert betrothal.payee
    if purse != betrothal.payee and (amount := min(betrothal.owed, balance(scene.state, purse))):
        reason = f"The dowry of {scene.state[Character][betrothal.other(betrothal.payee)].name}"
        scene.record(DowryPaid(purse, betrothal.payee, amount, reason, betrothal.id, betrothal.owed - amount), cause)


def _same_players_purses(state: State, payer: Character) -> list[int]:
    """The other members of the payer's house who have the same player, and so must help to pay.

    Otherwise a player could avoid the debt by moving the money to the payer's wife, or by naming a payer who has none.
    """
    house = state[Character].where("living_in", payer.dynasty) if payer.dynasty and state.engine >= 3 else []
    return [person.id for person in house if payer.player and person.player == payer.player and person.id != payer.id]


def pay_dowry(scene: Scene, betrothal: Betrothal) -> None:
    """Pays as much of the dowry as the payer can.

    A dead payer's head takes over the debt only if the same player promised it.
    """
    state = scene.state
    assert betrothal.payer and betrothal.payee
    promiser, payee = state[Character][betrothal.payer], state[Character][betrothal.payee]
    payer, house = or_their_head(state, promiser.id), state[Dynasty].get(promiser.dynasty)
    unbound = state.engine >= 3 and payer is not None and payer.player != promiser.player
    if unbound or not payee.alive or payer == payee or (payer is None and not (house and house.seat == "vacant")):
        scene.record(DowryLapsed(betrothal.id, payee.id, betrothal.owed))
    elif payer:
        for purse in (payer.id, *_same_players_purses(state, payer)):
            _pay_from(scene, state[Betrothal][betrothal.id], purse)


def dowries_owed(estate: Estate) -> None:
    """Pays the dowries that the dead still owe, before anyone inherits from them."""
    state = estate.scene.state
    for betrothal in state[Betrothal].where("payer", estate.dead.id) if state.engine >= 3 else ():
        if betrothal.owed and state[Character][betrothal.payee or 0].alive:
            _pay_from(estate.scene, betrothal, estate.dead.id, estate.death)


def collect_dowries(scene: Scene, before_tax: bool = False) -> None:
    """Collects unpaid dowries after the year's income.

    Up to engine 2 it ran before the income, so a debtor could avoid paying.
    """
    if before_tax == (scene.state.engine < 3):
        for betrothal in scene.state[Betrothal].where("status", "wedding"):
            if betrothal.owed:
                pay_dowry(scene, betrothal)


@action("forgive_dowry", "player", label="Forgive a dowry")
class ForgiveDowry(Action):
    """Forgive what is still owed of a dowry. The one that it is owed to may do this, or a moderator."""

    AFFECTS = ("gift",)
    PHRASE = "Forgive the dowry of {betrothal}"

    betrothal: Annotated[int, Ref("betrothal")]
    """The betrothal in which the dowry was promised."""

    def check(self, state: State, actor: Actor) -> None:
        betrothal = state[Betrothal][self.betrothal]
        require(betrothal.owed, "nothing_owed", "Nothing is owed on that betrothal.", "betrothal")
        if not actor.moderates:
            require_authority(state, actor, betrothal.payee or 0, "betrothal")

    def decide(self, scene: Scene) -> None:
        betrothal = scene.state[Betrothal][self.betrothal]
        scene.record(DowryLapsed(betrothal.id, betrothal.payee or 0, betrothal.owed, forgiven=True))
