"""Members, how they get in, and who may read."""

from fastapi import Response

from api.web.forms import edited, input_from
from api.web.routes import page
from api.web.settings import require_seen
from api.web.slots import menu
from api.web.visit import Visit
from court.accounts import Kind, Member, NewMember
from court.accounts.credential_store import Tap
from court.accounts.invitation_store import NewInvitation
from court.co_playing import Sharing, require_free_to_share, share
from court.hidden_text import masked
from court.joining import set_admissions, takes_applications
from court.membership import MemberChange, attendance, change_member, present
from domain.core.refusals import Refused, require

menu("moderate", 20, "Members and invitations", "/members")
menu("more", 118, "Changes of access", "/access")

CHANGES_SHOWN = 100


def _members(visit: Visit, issued: dict[str, str] | None = None) -> Response:
    accounts, visit.path = visit.court.accounts, "/members"
    return visit.render(
        "members.html",
        members=visit.reader.mask(accounts.members(visit.campaign)),
        tokens=accounts.credentials(visit.campaign, "token"),
        attendance={each.member: each for each in attendance(visit.court, visit.campaign)},
        invitations=accounts.invitations(visit.campaign),
        applying=takes_applications(visit.court, visit.campaign),
        private=visit.court.is_private(visit.campaign),
        issued=issued,
    )


def _tap(visit: Visit) -> Tap | None:
    sent = (visit.request.headers.get("cookie"), visit.request.url.path, visit.form.multi_items())
    return Tap(visit.viewer.person or 0, repr(sent)) if "_taps" in visit.form else None


def issued_to(visit: Visit, id: int, kind: Kind) -> dict[str, str]:
    accounts = visit.court.accounts
    secret = accounts.issue(visit.campaign, id, kind, by=visit.viewer.person, tap=_tap(visit))
    text = f"{visit.site}/sign-in/{secret}" if kind == "link" else secret
    return {
        "kind": kind,
        "name": masked(visit.court, visit.campaign, accounts.member(visit.campaign, id).name),
        "text": text,
    }


@page("/members", role="moderator")
def members(visit: Visit) -> Response:
    return _members(visit)


@page("/members", "POST", role="moderator", on="/members")
def invite(visit: Visit) -> Response:
    new = NewMember.parse({name: visit.form.get(name) for name in ("name", "role")})
    # A roster may have named them already. Anyone who has signed in may be someone else of that name.
    member = visit.court.accounts.named(visit.campaign, new.name)
    if member and (member.revoked or member.role != new.role or member.id in present(visit.court, visit.campaign)):
        raise Refused("name_taken", f"{member.name} is already a {member.role}. Open their row for a new link.", "name")
    member = member or visit.court.accounts.add(visit.campaign, new, by=visit.viewer.person)
    return _members(visit, issued_to(visit, member.id, "link"))


@page("/members/{id:number}", "POST", role="moderator", on="/members")
def change(visit: Visit, id: int) -> Response:
    member = masked(visit.court, visit.campaign, visit.court.accounts.member(visit.campaign, id))
    kind = visit.form.get("issue")
    if kind in ("link", "token"):
        return _members(visit, issued_to(visit, id, "link" if kind == "link" else "token"))
    if visit.form.get("revoked") == "true" and "confirmed" not in visit.form:
        visit.path = "/members"
        return visit.render("revoke.html", member=member)
    _save(visit, member)
    return visit.redirect("" if id == visit.viewer.member else "/members")


def _save(visit: Visit, member: Member) -> None:
    court, campaign, typed = visit.court, visit.campaign, edited(visit.form)
    wanted = MemberChange.parse({name: typed[name] for name in ("name", "role", "revoked") if name in typed})
    player = Sharing.parse({"player": typed.get("player") or None}, court.lookup(campaign, visit.viewer)).player
    names = masked(court, campaign, court.accounts.names(campaign))
    partner = court.accounts.co_players(campaign).get(member.id)
    stands = {"name": member.name, "role": member.role, "player": names.get(partner or 0)}
    asked = {"name": wanted.name, "role": wanted.role, "player": names.get(player or 0)}
    require_seen(visit.form, member.name, stands, **{name: asked[name] for name in asked if name in typed})
    if player:  # first, so that a refusal changes nothing
        require(wanted.role != "moderator", "moderator", "A moderator cannot be a co-player.", "player")
        revoked = member.revoked if wanted.revoked is None else wanted.revoked
        require(not revoked, "revoked", "That member's access is revoked. Restore it first.", "player")
        require_free_to_share(court, campaign, member.id, player)
    change_member(court, campaign, visit.viewer, member.id, wanted)
    if "player" in typed:
        share(court, campaign, visit.viewer, member.id, player)


@page("/invitations", "POST", role="moderator", on="/members")
def invite_everyone(visit: Visit) -> Response:
    new = NewInvitation.parse(input_from(NewInvitation, visit.form))
    secret = visit.court.accounts.invite(visit.campaign, new, _tap(visit))
    return _members(visit, {"kind": "invitation", "name": "everyone", "text": f"{visit.site}/sign-in/{secret}"})


@page("/invitations/{id}/withdraw", "POST", role="moderator", on="/members")
def withdraw_invitation(visit: Visit, id: str) -> Response:
    visit.court.accounts.withdraw_invitation(visit.campaign, id)
    return visit.redirect("/members")


@page("/admissions", "POST", role="moderator")
def admissions(visit: Visit) -> Response:
    set_admissions(visit.court, visit.campaign, visit.form.get("open") == "true")
    return visit.redirect("/members")


@page("/access")
def access(visit: Visit) -> Response:
    changes = visit.court.accounts.access_changes(visit.campaign, CHANGES_SHOWN + 1, (visit.page - 1) * CHANGES_SHOWN)
    return visit.render(
        "access.html", changes=visit.reader.mask(changes[:CHANGES_SHOWN]), more=len(changes) > CHANGES_SHOWN
    )


@page("/privacy", "POST", role="moderator")
def privacy(visit: Visit) -> Response:
    visit.court.accounts.set(visit.campaign, "private", visit.form.get("private") == "true")
    return visit.redirect("/members")
