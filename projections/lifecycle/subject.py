"""What the subject “lifecycle” adds to lists, notices and reports."""

from projections.lifecycle import notices
from projections.reading.subjects import Subject

SUBJECT = Subject(
    questions=(notices.inherited_plans,),
    life_events=("born", "left_barren"),
    lesser=("family_planned", "leave_given", "plan_dropped"),
    preview_weights={"born": 50},
)
