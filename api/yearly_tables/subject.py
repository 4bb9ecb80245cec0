"""What the subject `yearly_tables` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    title="Older yearly tables",
    group="setting_up",
    help="own-game#tables",
)
