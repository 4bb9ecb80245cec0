"""What the subject `geography` adds to the rules."""

from domain.core.parts import Subject
from domain.geography import laying_out, places, routes, shapes, sheets
from domain.geography.module import GEOGRAPHY

SUBJECT = Subject(
    module=GEOGRAPHY, files=(laying_out, places, routes, shapes), sheets=(sheets.PlaceEntry, sheets.RouteEntry)
)
