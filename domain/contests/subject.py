"""What the subject `contests` adds to the rules."""

from domain.contests import challenging, fighting
from domain.contests.flaws import contest_flaws, without_lost_links
from domain.contests.odds import odds_of_new_contests
from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.dynasty.module import DYNASTY

SUBJECT = Subject(
    module=DYNASTY,
    files=(challenging, fighting),
    purposes={
        fighting.PURPOSE: Purpose(
            takes_modifiers=True, among_rivals=True, titled=True, assets_under="the name of the contest"
        )
    },
    game_flaws=(contest_flaws,),
    game_tidying=(without_lost_links,),
    game_effects=(odds_of_new_contests,),
)
