"""What the subject `disputes` adds to the rules."""

from domain.core.parts import Subject
from domain.disputes import amending, filing, remedies, revisable, sealed_stubs

SUBJECT = Subject(
    files=(amending, filing, remedies, revisable, sealed_stubs),
    own_interest=(filing.rules_on_own_roll, revisable.revises_own_play),
    sealed_stubs=(sealed_stubs.a_ruling,),
)
