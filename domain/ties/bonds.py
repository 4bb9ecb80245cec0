"""How sparing a character restores a betrothal or a wardship."""

from typing import Any

from domain.core.bonds import Bond
from domain.core.state import State
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, all_alive, who
from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship, keeping_of, of_age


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
    # A hostage who was handed on must still be with that new keeper. Anyone else must not have a new guardian.
    handed_on = kept is not None and (kept.kind, kept.began) == ("hostage", ended.ended)
    in_place = handed_on if ended.status == "handed_on" else kept is None
    return in_place and not (over or ward.captor) and all_alive(state, tie.ward, tie.guardian)


def _end_other_keeping(state: State, tie: Wardship) -> None:
    for other in state[Wardship].where("ward", tie.ward):
        if other.id != tie.id and other.status == "kept":
            state[Wardship].edit(other.id, status="handed_on", ended=state.year)


def _parted_by_death(was: Wardship, now: Wardship | None) -> tuple[int, ...]:
    by_death = was.status == "kept" and now is not None and now.status in ("death", "guardians_death", "handed_on")
    return (was.ward, was.guardian) if by_death else ()


BONDS: dict[str, Bond[Any]] = {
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
}
