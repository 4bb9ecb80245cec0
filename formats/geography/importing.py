"""Taking a map, or a table of places or routes, into a campaign: all of it or none, for real or as a dry run."""

from contextlib import nullcontext

from application.application import Application
from application.geography.shapes import stored_shapes
from application.pictures.store import PictureStore, keeping
from domain.campaign.house_rules import SetRules
from domain.core.actors import Actor
from domain.core.refusals import TooLarge, require
from domain.core.sheets import Addition
from domain.core.state import ONLY
from domain.geography.module import GEOGRAPHY
from domain.geography.shapes import ImportMap, MapShapes
from domain.moderation.pictures import require_not_removed
from domain.realm.module import REALM
from formats.backups.archives import is_log
from formats.drafts import Upload
from formats.geography.contents import MapContents
from formats.geography.files import is_map_file, read_map_file
from formats.geography.matching import MapPlan
from formats.geography.tables import is_map_table, read_table
from formats.reports import ImportReport, Place
from formats.spreadsheets.sheets import MAX_FILE
from formats.spreadsheets.years import Years

SWITCH_ON = {"rules": {GEOGRAPHY.name: True}, "reason": "A map was imported."}


def is_for_the_atlas(application: Application, campaign: str, upload: Upload) -> bool:
    """A map always is. A table might be meant as something else, so it is only while the atlas is on."""
    if is_map_file(upload):
        return not is_log(upload.content)
    if len(upload.content) > MAX_FILE:
        return False
    with application.read(campaign) as reader:
        return reader.rules.plays(GEOGRAPHY) and is_map_table(upload)


def import_map(application: Application, campaign: str, upload: Upload, actor: Actor, dry_run: bool) -> ImportReport:
    if len(upload.content) > MAX_FILE:
        message = f"The map is over the limit of {MAX_FILE // 10**6} MB. Save it with fewer cells or simpler outlines."
        raise TooLarge("too_large", message, "file")
    report, state = ImportReport(), application.ledger.copy_of_state(campaign)
    message = f"A map needs territories, and this campaign has none. Switch on the rule {REALM.name} first."
    require(state.rules.plays(REALM), "game_off", message, "file")
    if is_map_file(upload):
        contents: MapContents = read_map_file(upload, report)
    else:
        held = state[MapShapes].get(ONLY)
        shapes = stored_shapes(application, campaign, held.shapes) if held else None
        contents = read_table(upload, Years(state.rules), shapes.frame if shapes else None, report)
    plan, is_off = MapPlan(contents, state, report), not state.rules.plays(GEOGRAPHY)
    require_not_removed(state, plan.digest)
    if not (contents.places or contents.routes or report.problems):
        report.note(Place(), "The table has no rows to import.")
    input = plan.input
    if input and is_off:
        report.note(Place(), "The atlas is switched off. Importing the map switches it on.", fatal=False)
    if plan.digest and not input and not PictureStore(application).holds(campaign, plan.digest):
        report.additions.append(Addition("map", "Borders and coasts", "which a log alone does not carry"))
    report.problems.sort()
    if report.problems:
        report.additions = []
    if dry_run or not report.additions:
        return report
    with keeping(application, campaign, plan.shapes) if plan.shapes else nullcontext():
        if input and is_off:
            application.act(campaign, SetRules.NAME, SWITCH_ON, actor, then=lambda _: [ImportMap.parse(input)])
        elif input:
            application.act(campaign, ImportMap.NAME, input, actor)
    report.imported = True
    return report
