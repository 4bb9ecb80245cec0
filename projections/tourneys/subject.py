"""What the subject “tourneys” adds to lists, notices and reports."""

from domain.tourneys.tourneys import Tourney
from projections.reading.listings import Listing
from projections.reading.subjects import Story, Subject
from projections.tourneys import notices
from projections.tourneys.lists import story_of_tourney, tourneys

SUBJECT = Subject(
    lists=(
        Listing(tourneys, "id", "name", "year", "host_name", "contest", "prize", "entered", "status", "champion_name"),
    ),
    awaiting=(notices.tourneys,),
    inbox=(notices.tourneys_with_no_host_to_run_them,),
    concerns=(notices.own_tourneys,),
    life_events=("tourney_ended",),
    headlines={"tourney_ended": 45},
    lesser=("bout_fought", "bracket_drawn", "tourney_entered"),
    stories=(Story("tourneys", Tourney, story_of_tourney),),
)
