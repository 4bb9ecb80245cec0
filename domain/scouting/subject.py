"""What the subject `scouting` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.scouting import records, resolving, sealed_stubs, sending
from domain.scouting.module import SCOUTING

SUBJECT = Subject(
    module=SCOUTING,
    files=(records, resolving, sealed_stubs, sending),
    purposes={resolving.PURPOSE: Purpose(assets_under="spying")},
    postludes=(resolving.resolution,),
    kept_from=(sending.keeps_a_mission_from,),
    sealed_stubs=(sealed_stubs.a_round_of_scouting,),
)
