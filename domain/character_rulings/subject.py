"""What the subject `character_rulings` adds to the rules."""

from domain.character_rulings import (
    at_once,
    corrections,
    legacies,
    life_and_death,
    lost_bonds,
    overruling,
    restoring,
    second_mains,
)
from domain.character_rulings.engine_1 import fates as engine_1_fates
from domain.character_rulings.engine_1 import remedies as engine_1_remedies
from domain.character_rulings.engine_1 import sealed_stubs as engine_1_sealed_stubs
from domain.core.parts import Subject
from domain.dynasty.module import DYNASTY

SUBJECT = Subject(
    module=DYNASTY,
    files=(
        at_once,
        corrections,
        engine_1_fates,
        engine_1_remedies,
        engine_1_sealed_stubs,
        legacies,
        life_and_death,
        lost_bonds,
        overruling,
        restoring,
        second_mains,
    ),
    sealed_stubs=(engine_1_sealed_stubs.a_ruling,),
    from_now=(overruling.overrule,),
)
