"""What the subject `duel` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.duel import challenges, duels, overruling, rounds
from domain.duel.module import DUELS

SUBJECT = Subject(
    module=DUELS,
    files=(challenges, duels, rounds),
    purposes={"duel": Purpose(takes_modifiers=True, overruled_alone=True)},
    own_interest=(challenges.names_own_duel,),
    returning=(duels.Duel,),
    what_stays=(overruling.what_stays,),
)
