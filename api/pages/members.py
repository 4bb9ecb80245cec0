"""Members, how they get in, and who may read."""

from functools import partial

from fastapi import Response

from api.web.form_edits import FormEdits, shown_field
from api.web.forms import input_from, text_of
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.accounts import Kind, Member, NewMember
from application.accounts.credential_store import FormSubmission
from application.accounts.invitation_store import NewInvitation
from application.hidden_text import masked
from application.members.co_playing import Sharing, require_free_to_share, share
from application.members.joining import set_admissions, takes_applications
from application.members.membership import MemberChange, attendance, change_member, signed_in_members
from domain.core.fields import Form
from domain.core.refusals import Refused, require

router = PageRouter()

CHANGES_SHOWN = 100


class _MemberRow(Form):
    """The fields of a member's row, as the page shows them."""

    name: str
    role: str
    player: str


def _members(context: PageContext, issued: dict[str, str] | None = None) -> Response:
    accounts, context.path = context.application.accounts, "/members"
    return context.render(
        "members.html",
        members=context.reader.mask(accounts.members(context.campaign)),
        tokens=accounts.credentials(context.campaign, "token"),
        attendance={each.member: each for each in attendance(context.application, context.campaign)},
        invitations=accounts.invitations(context.campaign),
        applying=takes_applications(context.application, context.campaign),
        private=context.application.is_private(context.campaign),
        issued=issued,
        shown_field=partial(shown_field, _MemberRow),
    )


def _tap(context: PageContext) -> FormSubmission | None:
    sent = (context.request.headers.get("cookie"), context.request.url.path, context.form.multi_items())
    return FormSubmission(context.viewer.person or 0, repr(sent)) if "_taps" in context.form else None


def issued_to(context: PageContext, id: int, kind: Kind) -> dict[str, str]:
    accounts = context.application.accounts
    secret = accounts.issue(context.campaign, id, kind, by=context.viewer.person, tap=_tap(context))
    text = f"{context.site}/sign-in/{secret}" if kind == "link" else secret
    return {
        "kind": kind,
        "name": masked(context.application, context.campaign, accounts.member(context.campaign, id).name),
        "text": text,
    }


@router.page("/members", role="moderator")
def members(context: PageContext) -> Response:
    return _members(context)


@router.page("/members", "POST", role="moderator", on="/members")
def invite(context: PageContext) -> Response:
    new = NewMember.parse({name: context.form.get(name) for name in ("name", "role")})
    # A roster may have named them already. Anyone who has signed in may be someone else of that name.
    member = context.application.accounts.named(context.campaign, new.name)
    if member and (
        member.revoked
        or member.role != new.role
        or member.id in signed_in_members(context.application, context.campaign)
    ):
        raise Refused("name_taken", f"{member.name} is already a {member.role}. Open their row for a new link.", "name")
    member = member or context.application.accounts.add(context.campaign, new, by=context.viewer.person)
    return _members(context, issued_to(context, member.id, "link"))


@router.page("/members/{id:number}", "POST", role="moderator", on="/members")
def change(context: PageContext, id: int) -> Response:
    member = masked(context.application, context.campaign, context.application.accounts.member(context.campaign, id))
    kind = context.form.get("issue")
    if kind in ("link", "token"):
        return _members(context, issued_to(context, id, "link" if kind == "link" else "token"))
    if context.form.get("revoked") == "true" and "confirmed" not in context.form:
        context.path = "/members"
        return context.render("revoke.html", member=member)
    _save(context, member)
    return context.redirect("" if id == context.viewer.member else "/members")


def _save(context: PageContext, member: Member) -> None:
    application, campaign = context.application, context.campaign
    names = masked(application, campaign, application.accounts.names(campaign))
    partner = application.accounts.co_players(campaign).get(member.id)
    current = {"name": member.name, "role": member.role, "player": names.get(partner or 0)}
    edits = FormEdits(_MemberRow, context.form, current, input_from(_MemberRow, context.form))
    typed = {name: text_of(value) for name, value in edits.changed.items() if name != "player"}
    wanted = MemberChange.parse(typed | {"revoked": context.form.get("revoked")})
    player = Sharing.parse({"player": edits.changed.get("player")}, application.lookup(campaign, context.viewer)).player
    edits.require_fresh(
        member.name, stored={"name": wanted.name, "role": wanted.role, "player": names.get(player or 0)}
    )
    if player:  # first, so that a refusal changes nothing
        require(wanted.role != "moderator", "moderator", "A moderator cannot be a co-player.", "player")
        revoked = member.revoked if wanted.revoked is None else wanted.revoked
        require(not revoked, "revoked", "That member's access is revoked. Restore it first.", "player")
        require_free_to_share(application, campaign, member.id, player)
    change_member(application, campaign, context.viewer, member.id, wanted)
    if "player" in edits.changed:
        share(application, campaign, context.viewer, member.id, player)


@router.page("/invitations", "POST", role="moderator", on="/members")
def invite_everyone(context: PageContext) -> Response:
    new = NewInvitation.parse(input_from(NewInvitation, context.form))
    secret = context.application.accounts.invite(context.campaign, new, _tap(context))
    return _members(context, {"kind": "invitation", "name": "everyone", "text": f"{context.site}/sign-in/{secret}"})


@router.page("/invitations/{id}/withdraw", "POST", role="moderator", on="/members")
def withdraw_invitation(context: PageContext, id: str) -> Response:
    context.application.accounts.withdraw_invitation(context.campaign, id)
    return context.redirect("/members")


@router.page("/admissions", "POST", role="moderator")
def admissions(context: PageContext) -> Response:
    set_admissions(context.application, context.campaign, context.form.get("open") == "true")
    return context.redirect("/members")


@router.page("/access")
def access(context: PageContext) -> Response:
    changes = context.application.accounts.access_changes(
        context.campaign, CHANGES_SHOWN + 1, (context.page - 1) * CHANGES_SHOWN
    )
    return context.render(
        "access.html", changes=context.reader.mask(changes[:CHANGES_SHOWN]), more=len(changes) > CHANGES_SHOWN
    )


@router.page("/privacy", "POST", role="moderator")
def privacy(context: PageContext) -> Response:
    context.application.accounts.set(context.campaign, "private", context.form.get("private") == "true")
    return context.redirect("/members")
