"""What the subject “duel” adds to lists, notices and reports."""

from domain.duel.duels import Duel, DuelOffered
from projections.duel import notices
from projections.duel.lists import duels
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(Listing(duels, "id", "year", "name", "status", "rounds_fought", "health", "ending"),),
    awaiting=(notices.rounds,),
    inbox=(notices.duels_that_need_a_moderator,),
    not_news=(DuelOffered.TYPE,),
    offer_answers={Duel.KIND: notices.see_the_duel},
    life_events=("duel_ended",),
    headlines={"duel_ended": 40},
    lesser=("duel_began", "round_fought"),
)
