"""What the subject `year_undo` adds to the rules."""

from domain.core.parts import Subject
from domain.year_undo import acceptances, comparing, engine_1, foresight, locks, reversing, taking_back

SUBJECT = Subject(
    files=(comparing, engine_1, locks, reversing, taking_back),
    replay_bars=(acceptances.terms_stand,),
    bars=(engine_1.fates_stand, foresight.fates_stand),
)
