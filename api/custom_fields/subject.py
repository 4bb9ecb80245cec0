"""What the subject `custom_fields` adds to the site."""

from api.custom_fields import fields
from api.web.subjects import MenuItem, Panel, Subject
from domain.custom_fields.own_fields import OwnField

SUBJECT = Subject(
    title="Our own fields",
    group="keeping",
    routers=(fields.router,),
    menu=(
        MenuItem("more", "Our own fields", "/fields", lambda context: context.reader.all(OwnField)),
        MenuItem("setting_up", "Your own fields", "/fields"),
    ),
    panels=(
        Panel("character", "custom_fields/fields_panel.html", fields.fields_of_character),
        Panel("dynasty", "custom_fields/fields_panel.html", fields.fields_of_house),
        Panel("territory", "custom_fields/fields_panel.html", fields.fields_of_territory),
    ),
    almanac_columns=(fields.own_columns,),
    labels={"yes_no": "Yes or no"},
    help="own-game#fields",
)
