"""What the subject “custom_fields” adds to lists, notices and reports."""

from projections.custom_fields.values import field_values
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(Listing(field_values, "subject_name", "field_name", "value", "secret"),),
)
