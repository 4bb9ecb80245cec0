"""What the core adds to the rules."""

from domain.core import (
    dice,
    draws,
    facts,
    held_dice,
    opened,
    orders,
    revising,
    rewinding,
    sealed_stubs,
    state,
    undoing,
    unsealing,
    years,
)
from domain.core.parts import Subject

SUBJECT = Subject(
    files=(
        dice,
        draws,
        facts,
        held_dice,
        opened,
        orders,
        revising,
        rewinding,
        sealed_stubs,
        state,
        undoing,
        unsealing,
        years,
    ),
    own_interest=(unsealing.unseals_own_secret,),
)
