"""What the subject `checks` adds to the rules."""

from domain.checks import checking, marching, sealed_stubs
from domain.checks.effects import EFFECTS
from domain.checks.module import CHECKS
from domain.core.parts import Subject
from domain.core.purposes import Purpose

SUBJECT = Subject(
    module=CHECKS,
    files=(checking, marching),
    purposes=dict.fromkeys(EFFECTS, Purpose(takes_modifiers=True)),
    blind_rolls={checking.Check.NAME: sealed_stubs.blind_check_outcome},
)
