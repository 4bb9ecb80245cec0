"""What the subject “history” adds to the lists."""

from projections.history.accessions import accessions
from projections.history.changes import house_changes
from projections.history.figures import house_figures
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(
        Listing(accessions, "id", "title_name", "name", "began", "law", "why"),
        Listing(house_changes, "year", "month", "text"),
        Listing(house_figures),
    )
)
