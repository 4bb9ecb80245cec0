"""What the subject `geography` adds to the rules."""

from domain.core.parts import Subject
from domain.geography import laying_out, places, routes, sheets
from domain.geography.module import GEOGRAPHY

SUBJECT = Subject(module=GEOGRAPHY, files=(laying_out, places, routes), sheets=(sheets.PlaceEntry, sheets.RouteEntry))
