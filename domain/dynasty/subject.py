"""What the subject `dynasty` adds to the rules."""

from domain.core.opened import Opening
from domain.core.parts import Subject
from domain.dynasty import (
    birth_order,
    characters,
    consent,
    control,
    death,
    descendants,
    heirs,
    houses,
    marriage,
    parentage,
    passing_over,
    people,
    players,
    regency,
    roster,
    sheets,
    skills,
    succession,
)
from domain.dynasty.module import DYNASTY

SUBJECT = Subject(
    module=DYNASTY,
    files=(
        birth_order,
        characters,
        consent,
        death,
        descendants,
        heirs,
        houses,
        marriage,
        parentage,
        passing_over,
        people,
        players,
        regency,
        roster,
        sheets,
        skills,
        succession,
    ),
    sheets=(sheets.MarriageEntry,),
    own_interest=(control.names_own_people,),
    # Nothing about a true father is public before he is unsealed, so there is nothing to check him against.
    openings={parentage.Paternity.KIND: Opening((parentage.TrueFatherNamed,))},
)
