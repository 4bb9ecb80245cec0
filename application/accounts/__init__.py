"""What lives outside the log: members, their credentials, and settings."""

from application.accounts.access_store import AccessStore
from application.accounts.application_store import ApplicationStore
from application.accounts.attendance_store import AttendanceStore
from application.accounts.credential_store import LIFETIMES, Credential, Kind
from application.accounts.invitation_store import InvitationStore
from application.accounts.link_store import LinkStore
from application.accounts.member_store import OWNER, SERVER, Member, MemberRole, NewMember
from application.accounts.setting_store import SettingStore
from application.accounts.tables import TABLES, credentials, members, settings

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
