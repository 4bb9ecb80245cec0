"""What the subject `game_file` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    title="Our own game",
    group="setting_up",
    help="own-game#changing-a-running-game",
)
