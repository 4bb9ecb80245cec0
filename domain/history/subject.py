"""The subject “history” only answers questions, so it has no actions or records."""

from domain.core.parts import Subject
from domain.dynasty.module import DYNASTY

SUBJECT = Subject(module=DYNASTY)
