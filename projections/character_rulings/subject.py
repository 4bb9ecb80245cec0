"""What the subject “character_rulings” adds to lists, notices and reports."""

from projections.reading.subjects import Subject

SUBJECT = Subject(
    life_events=("death_undone", "life_restored"),
    headlines={"life_restored": 55, "death_undone": 55},
    ruling_headings=("death_undone", "life_restored"),
)
