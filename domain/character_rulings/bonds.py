"""What a death cuts a character off from, beyond their estate, and when each thing can be given back.

`lost_bonds.py` notes and restores all of these in one way. A new kind needs only a row in `BONDS`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from domain.core.facts import Telling
from domain.core.records import R
from domain.core.state import State
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, who
from domain.intrigue.captivity import Captive
from domain.realm.dues import Due
from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship, keeping_of, of_age
from domain.tourneys.tourneys import Tourney
from domain.war.armies import Army
from domain.war.wars import War, hostile


@dataclass(frozen=True)
class Bond(Generic[R]):
    kind: type[R]
    # The fields that a death changes. With none, a death removes the whole record.
    fields: tuple[str, ...]
    # Given the record before and after an action: those whose death would explain the change.
    people: Callable[[R, R | None], Iterable[int | None]]
    # Names it in a sentence, as in "the command of Host of West".
    called: Callable[[R], Telling]
    # Given the record as it stands and as it would be: whether later play has left room for it.
    fits: Callable[[State, R, R], bool] = lambda *_: True
    # Keeps other records in step with the one that was put back.
    tidy: Callable[[State, R], None] = lambda *_: None


def _living(state: State, *ids: int) -> bool:
    return all(state[Character][id].alive for id in ids)


def _lords(war: War) -> tuple[int, ...]:
    return war.sides[0] + war.sides[1]


def _war_can_resume(state: State, _: War, war: War) -> bool:
    return _living(state, *_lords(war)) and not hostile(state, war.sides[0][0], war.sides[1][0])


def _chain(state: State, captive: Captive) -> None:
    state[Character].edit(captive.id, captor=captive.captor)


def _couple_is_free(state: State, ended: Betrothal, _: Betrothal) -> bool:
    couple = [state[Character][id] for id in ended.couple]
    weddings = (state[Marriage][id].began for person in couple for id in person.marriages)
    wed_since = any(year is not None and year >= (ended.ended or 0) for year in weddings)
    return not wed_since and all(person.alive and not (person.betrothed or person.vow) for person in couple)


def _betroth(state: State, betrothal: Betrothal) -> None:
    for id in betrothal.couple:
        state[Character].edit(id, betrothed=betrothal.other(id), betrothed_house=betrothal.childrens_dynasty)


def _ward_can_return(state: State, ended: Wardship, tie: Wardship) -> bool:
    ward, kept = state[Character][tie.ward], keeping_of(state, tie.ward)
    over = (tie.kind == "ward" and of_age(state, ward)) or (tie.until is not None and tie.until <= state.year)
    # A hostage who was handed on must still be in that keeping. Anyone else must still be at home.
    handed_on = kept is not None and (kept.kind, kept.began) == ("hostage", ended.ended)
    in_place = handed_on if ended.status == "handed_on" else kept is None
    return in_place and not (over or ward.captor) and _living(state, tie.ward, tie.guardian)


def _end_other_keeping(state: State, tie: Wardship) -> None:
    for other in state[Wardship].where("ward", tie.ward):
        if other.id != tie.id and other.status == "kept":
            state[Wardship].edit(other.id, status="handed_on", ended=state.year)


def _parted_by_death(was: Wardship, now: Wardship | None) -> tuple[int, ...]:
    by_death = was.status == "kept" and now is not None and now.status in ("death", "guardians_death", "handed_on")
    return (was.ward, was.guardian) if by_death else ()


# In the order of restoring. A prisoner cannot ride, and an army needs its lord before its riders.
BONDS: dict[str, Bond[Any]] = {
    "captivity": Bond(
        Captive,
        (),
        lambda was, now: [was.id],
        lambda captive: ("their captivity under ", who(captive.captor)),
        lambda state, _, captive: _living(state, captive.captor),
        _chain,
    ),
    "prisoner": Bond(
        Captive,
        ("captor", "ransom"),
        lambda was, now: [was.captor] if now and now.captor != was.captor else [],
        lambda captive: ("the prisoner ", who(captive.id)),
        tidy=_chain,
    ),
    "side": Bond(
        War,
        ("sides",),
        lambda was, now: set(_lords(was)) - set(_lords(now or was)),
        lambda war: (f"their side in {war.name}",),
        lambda state, war, _: war.raging,
    ),
    "war": Bond(
        War,
        ("ended", "suing"),
        lambda was, now: _lords(now) if now and was.raging and not now.raging else (),
        lambda war: (war.name,),
        _war_can_resume,
    ),
    "army": Bond(Army, ("lord",), lambda was, now: [was.lord], lambda army: (army.name,)),
    "riding": Bond(
        Army,
        ("commander", "companions"),
        lambda was, now: set(was.named) - set(now.named) if now else (),
        lambda army: (f"their place with {army.name}",),
    ),
    "betrothal": Bond(
        Betrothal,
        ("status", "ended"),
        lambda was, now: was.couple if now and (was.status, now.status) == ("promised", "death") else (),
        lambda tie: ("the betrothal of ", who(tie.suitor), " and ", who(tie.to)),
        _couple_is_free,
        _betroth,
    ),
    "wardship": Bond(
        Wardship,
        ("status", "ended"),
        _parted_by_death,
        lambda tie: ("the keeping of ", who(tie.ward), f" as the {tie.kind} of ", who(tie.guardian)),
        _ward_can_return,
        _end_other_keeping,
    ),
    "tourney": Bond(
        Tourney,
        ("host",),
        lambda was, now: [was.host],
        lambda tourney: (f"the hosting of {tourney.name}",),
        lambda state, tourney, _: tourney.live,
    ),
    "due": Bond(
        Due,
        (),
        lambda was, now: [was.party.id] if was.party.kind == Character.KIND else [],
        lambda due: (f"the due “{due.reason}”",),
    ),
}
