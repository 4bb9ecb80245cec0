"""Pictures and biographies are checked before they are logged."""

from application.markdown import showable_text_of
from application.pictures.uploads import require_held
from application.subjects import Subject
from domain.lore.profiles import SetPicture, WriteBiography

SUBJECT = Subject(
    completers={SetPicture.NAME: require_held},
    guards=(showable_text_of(WriteBiography),),
    picture_sizes={SetPicture.NAME: 640},
)
