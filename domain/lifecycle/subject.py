"""What the subject `lifecycle` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.lifecycle import (
    ageing,
    childbirth,
    conception,
    exemptions,
    generating,
    matchmaking,
    planning,
    plans,
    unplayed,
)
from domain.lifecycle.module import LIFECYCLE

SUBJECT = Subject(
    module=LIFECYCLE,
    files=(ageing, childbirth, conception, exemptions, generating, matchmaking, planning, plans, unplayed),
    purposes={
        "childhood": Purpose(takes_modifiers=True, takes_assets=True, overruled_alone=True),
        "old_age": Purpose(takes_modifiers=True, overruled_alone=True),
        "birth": Purpose(takes_modifiers=True, overruled_alone=True, chosen=True),
        "house": Purpose(),
        "match": Purpose(takes_modifiers=True, takes_assets=True, overruled_alone=True),
        "spouse": Purpose(overruled_alone=True),
    },
)
