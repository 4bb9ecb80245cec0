"""What the subject `disputes` adds to the rules."""

from domain.core.parts import Subject
from domain.disputes import amending, filing, remedies, revisable, sealed_stubs, standing_aside

SUBJECT = Subject(
    files=(amending, filing, remedies, revisable, sealed_stubs, standing_aside),
    bars=(standing_aside.involved_stand_aside,),
    own_interest=(filing.rules_on_own_roll, revisable.revises_own_play, standing_aside.replays_own_secret),
    sealed_stubs=(sealed_stubs.a_ruling,),
    sealable=False,
)
