"""What the subject `custom_fields` adds to the rules."""

from domain.core.parts import Subject
from domain.custom_fields import own_fields, sheets, values
from domain.dynasty.module import DYNASTY

SUBJECT = Subject(module=DYNASTY, files=(own_fields, values), sheets=(sheets.FieldEntry, sheets.ValueEntry))
