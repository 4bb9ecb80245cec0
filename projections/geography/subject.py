"""What the subject “geography” adds to lists, notices and reports."""

from projections.reading.subjects import Subject

SUBJECT = Subject(
    lesser=("route_closed", "route_set"),
)
