"""What the subject “geography” adds to lists, notices and reports."""

from projections.geography.lists import atlas
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(Listing(atlas, "id", "name", "ground", "holder_name", "great_vassal_name", "realm_name"),),
    lesser=("route_closed", "route_set"),
)
