"""What the subject `yearly_tables` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    title="Tables rolled over many",
    labels={"survival_helps": "Skill helps"},
)
