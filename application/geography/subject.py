"""The map's picture and outlines are checked before they are logged, and a year's report is posted with its map."""

from application.geography.saving import map_for_report
from application.geography.shapes import require_shapes_held
from application.pictures.uploads import require_held
from application.subjects import Subject
from domain.geography.places import SetMapPicture
from domain.geography.shapes import ImportMap

SUBJECT = Subject(
    completers={SetMapPicture.NAME: require_held, ImportMap.NAME: require_shapes_held},
    picture_sizes={SetMapPicture.NAME: 2_400},
    report_picture=map_for_report,
)
