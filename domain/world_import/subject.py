"""What the subject `world_import` adds to the rules."""

from domain.core.parts import Subject
from domain.dynasty.module import DYNASTY
from domain.world_import import battles, kindred, updating, war, whole

SUBJECT = Subject(module=DYNASTY, files=(battles, kindred, updating, war, whole))
