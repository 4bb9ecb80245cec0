"""What the subject `world_import` adds to the site."""

from api.web.subjects import Panel, Subject
from api.world_import import almanac_updates

SUBJECT = Subject(
    title="Importing a game",
    group="setting_up",
    panels=(Panel("action", "world_import/almanac_update_panel.html", almanac_updates.edited_cells),),
    help="moving-in#workbooks",
    exact_help={"moving-in#updating-from-a-sheet": ("update_almanac",)},
)
