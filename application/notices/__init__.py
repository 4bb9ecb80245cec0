"""Each member's notices: those that the subjects read from the log, and those that come from outside it."""

from application.notices.gathering import Notices, awaiting, count_notices, inbox_of, notices_of

__all__ = ["Notices", "awaiting", "count_notices", "inbox_of", "notices_of"]
