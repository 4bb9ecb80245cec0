"""What the subject “yearly_tables” adds to lists, notices and reports."""

from projections.reading.subjects import Subject

SUBJECT = Subject(
    headlines={"table_visited": 55},
)
