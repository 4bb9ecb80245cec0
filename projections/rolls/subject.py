"""What the subject “rolls” adds to lists, notices and reports."""

from projections.reading.listings import Listing
from projections.reading.subjects import Subject
from projections.rolls.luck import luck

SUBJECT = Subject(
    lists=(Listing(luck, "sides", "throws", "mean", "expected_mean", "verdict"),),
)
