"""The map's picture is checked before it is logged."""

from application.pictures.uploads import require_held
from application.subjects import Subject
from domain.geography.places import SetMapPicture

SUBJECT = Subject(completers={SetMapPicture.NAME: require_held}, picture_sizes={SetMapPicture.NAME: 2_400})
