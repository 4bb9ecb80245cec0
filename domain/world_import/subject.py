"""What the subject `world_import` adds to the rules."""

from domain.core.parts import Subject
from domain.dynasty.module import DYNASTY
from domain.world_import import updating, whole

SUBJECT = Subject(module=DYNASTY, files=(updating, whole))
