"""What the subject `rolls` adds to the rules."""

from domain.core.opened import Opening
from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.rolls import blind, final, free_rolls, sealed_stubs

SUBJECT = Subject(
    files=(blind, final, free_rolls, sealed_stubs),
    purposes={"free": Purpose(free=True)},
    sealed_stubs=(sealed_stubs.a_blind_roll, final.a_final_action),
    blind_rolls={blind.RollBlind.NAME: sealed_stubs.free_roll_outcome},
    openings={blind.BlindRoll.KIND: Opening((blind.RolledBlind,), sealed_stubs.agrees_with_its_order)},
)
