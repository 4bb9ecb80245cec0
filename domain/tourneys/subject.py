"""What the subject `tourneys` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.tourneys import bonds, bouts, hosting, tourneys
from domain.tourneys.module import TOURNEYS, bout_flaws, without_lost_contests

SUBJECT = Subject(
    module=TOURNEYS,
    files=(bouts, hosting, tourneys),
    purposes={
        "tourney_draw": Purpose(),
        "tourney_tie": Purpose(),
        "tourney_bout": Purpose(takes_modifiers=True, among_rivals=True, assets_under="tourney"),
        "tourney_fall": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="injury"),
    },
    game_flaws=(bout_flaws,),
    game_tidying=(without_lost_contests,),
    own_interest=(tourneys.names_own_tourney,),
    bonds=bonds.BONDS,
)
