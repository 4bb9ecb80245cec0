"""What the subject `formulas` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    game_parts={
        "formulas": ("Named formulas", "Formulas that others use by name, such as a usual target number."),
        "lookups": ("Look-up tables", "A value for each word or range of numbers, for formulas to look up."),
    },
)
