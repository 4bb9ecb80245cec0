"""What the subject `contests` adds to lists, notices and reports."""

from projections.contests.lists import contest_odds, contests
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(Listing(contests, "id", "year", "name", "winner"), Listing(contest_odds)),
    headlines={"contest_fought": 25},
)
