"""What the subject `economy` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(title="Goods and assets")
