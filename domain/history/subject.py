"""The subject “history” only answers questions, so it has no actions or records."""

from domain.core.parts import Subject

SUBJECT = Subject()
