"""What the subject “year_undo” adds to lists, notices and reports."""

from projections.reading.subjects import Subject
from projections.year_undo import notices
from projections.year_undo.replays import changed_outcomes

SUBJECT = Subject(
    news=(notices.time_taken_back,),
    report_notes=(changed_outcomes,),
    ruling_headings=("year_taken_back",),
)
