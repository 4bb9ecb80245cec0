"""What the subject “disputes” adds to lists, notices and reports."""

from projections.disputes import notices
from projections.reading.subjects import Subject

SUBJECT = Subject(
    inbox=(notices.open_disputes,),
    concerns=(notices.own_disputes,),
    ruling_formalities=("dispute_settled",),
)
