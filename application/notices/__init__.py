"""What awaits each member, and what befell their house. Each subject adds its own from a file in `subjects`."""

from application.notices.gathering import Notices, awaiting, count_notices, inbox_of, notices_of
from application.notices.notice import AWAITING, INBOX, Answer, Notice
from domain.core.registry import load_package

__all__ = ["AWAITING", "INBOX", "Answer", "Notice", "Notices", "awaiting", "count_notices", "inbox_of", "notices_of"]

load_package(f"{__name__}.subjects")
