"""What the subject `lore` adds to the rules."""

from domain.core.parts import Subject
from domain.dynasty.module import DYNASTY
from domain.lore import entries, profiles

SUBJECT = Subject(module=DYNASTY, files=(entries, profiles), sealable=False)
