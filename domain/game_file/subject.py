"""What the subject `game_file` adds to the rules."""

from domain.core.parts import Subject
from domain.game_file import changing

SUBJECT = Subject(files=(changing,))
