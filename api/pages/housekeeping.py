"""The moderators' pages for allowances and for a backup, and the notice on an archived campaign."""

from fastapi import Response

from api.routes.housekeeping import as_backup
from api.web.forms import edited
from api.web.routes import page
from api.web.settings import require_seen
from api.web.slots import menu, panel
from api.web.visit import Visit
from court.allowances import DEFAULT_MEGABYTES, NewAllowance, allowances, megabytes_of, set_allowance
from court.archived import ARCHIVED
from domain.core.refusals import Forbidden
from exchange.moderator_backups import backup_for

menu("moderate", 810, "Storage allowances", "/allowances")
menu("moderate", 820, "Backup", "/backup")


@panel("headline", 5, "panels/archived.html")
@panel("my_house", 5, "panels/archived.html")
@panel("moderate", 5, "panels/archived.html")
def archived(visit: Visit, _: object) -> bool | None:
    return ARCHIVED.get(visit.court, visit.campaign)


@page("/allowances", role="moderator")
def show_allowances(visit: Visit) -> Response:
    listed = sorted(allowances(visit.court, visit.campaign), key=lambda each: -each.used_megabytes)
    return visit.render("allowances.html", allowances=listed, least=DEFAULT_MEGABYTES)


@page("/allowances/{id:number}", "POST", role="moderator", on="/allowances")
def raise_allowance(visit: Visit, id: int) -> Response:
    court, campaign = visit.court, visit.campaign
    stands = {"megabytes": megabytes_of(court, campaign, court.accounts.member(campaign, id).id)}
    new = NewAllowance.parse(stands | {name: text for name, text in edited(visit.form).items() if name in stands})
    require_seen(visit.form, "The allowance", stands, megabytes=new.megabytes)
    set_allowance(court, campaign, id, new)
    return visit.redirect("/allowances", saved=id)


@page("/backup", role="moderator")
def offer_backup(visit: Visit) -> Response:
    return visit.render("backup.html", refusal=None)


@page("/backup", "POST", role="moderator", work="lengthy")
def take_backup(visit: Visit) -> Response:
    try:
        return as_backup(visit.campaign, backup_for(visit.court, visit.campaign, visit.viewer))
    except Forbidden as refusal:
        return visit.render("backup.html", 403, refusal=refusal)
