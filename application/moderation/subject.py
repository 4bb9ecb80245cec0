"""Announcements, and rulings on pictures, are checked before they are logged."""

from application.markdown import showable_text_of
from application.pictures.uploads import require_held
from application.subjects import Subject
from domain.moderation.announcements import Announce
from domain.moderation.pictures import RemovePicture

SUBJECT = Subject(completers={RemovePicture.NAME: require_held}, guards=(showable_text_of(Announce),))
