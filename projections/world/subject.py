"""What the subject “world” adds to lists, notices and reports."""

from projections.reading.listings import Listing
from projections.reading.subjects import Subject
from projections.world.lists import regions

SUBJECT = Subject(
    lists=(
        Listing(
            regions,
            "id",
            "name",
            "tags",
            "temperature",
            "rainfall",
            "elevation",
            "water",
            "neighbour_names",
            "holder_name",
        ),
    ),
)
