"""What the subject `world_import` adds to the rules."""

from domain.core.parts import Subject
from domain.dynasty.module import DYNASTY
from domain.war import battle_sheets, sheets
from domain.world_import import houses, updating, whole

SUBJECT = Subject(module=DYNASTY, files=(battle_sheets, houses, updating, sheets, whole))
