"""What lives outside the log: members, their credentials, and settings."""

from court.accounts.access_store import AccessStore
from court.accounts.application_store import ApplicationStore
from court.accounts.attendance_store import AttendanceStore
from court.accounts.credential_store import LIFETIMES, Credential, Kind
from court.accounts.invitation_store import InvitationStore
from court.accounts.link_store import LinkStore
from court.accounts.member_store import OWNER, SERVER, Member, MemberRole, NewMember
from court.accounts.setting_store import SettingStore
from court.accounts.tables import TABLES, credentials, members, settings

__all__ = [
    "LIFETIMES",
    "OWNER",
    "SERVER",
    "TABLES",
    "Accounts",
    "Credential",
    "Kind",
    "Member",
    "MemberRole",
    "NewMember",
    "credentials",
    "members",
    "settings",
]


class Accounts(AccessStore, ApplicationStore, AttendanceStore, InvitationStore, LinkStore, SettingStore):
    """The stores, on one database."""
