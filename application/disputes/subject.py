"""The server completes the input of disputes and amendments."""

from application.disputes.completing import attach_findings, resolve_changes
from application.subjects import Subject
from domain.disputes.amending import AmendAction
from domain.disputes.filing import DisputeRoll

SUBJECT = Subject(completers={DisputeRoll.NAME: attach_findings, AmendAction.NAME: resolve_changes})
