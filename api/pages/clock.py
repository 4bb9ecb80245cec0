"""The countdown, and the moderators' page for the schedule."""

from fastapi import Response

from api.web.forms import edited, fields_of, flattened, input_from
from api.web.page_context import PageContext
from api.web.routes import page
from api.web.settings import require_seen
from api.web.slots import menu, panel
from application.schedule.clock import (
    ClockFace,
    Schedule,
    clock_face,
    dismiss_notice,
    pause,
    remove_clock,
    resume,
    set_clock,
)
from application.schedule.timetable import read_timetable, zones
from domain.core.refusals import Missing

menu("moderate", 600, "Turns on a schedule", "/clock", lambda context: context.may("advance"))

BUTTONS = {"pause": pause, "resume": resume, "dismiss": dismiss_notice, "off": remove_clock}


@panel("headline", 600, "panels/clock.html")
@panel("moderate", 600, "panels/clock.html")
def countdown(context: PageContext, _: None) -> ClockFace | None:
    return None if context.in_the_past else clock_face(context.application, context.campaign, context.viewer)


def _stands(face: ClockFace | None) -> dict[str, object]:
    return face.schedule if face else {"when": "", "zone": "", "carry_over": False}


@page("/clock", role="moderator")
def clock(context: PageContext) -> Response:
    face = clock_face(context.application, context.campaign, context.viewer)
    fields = fields_of(Schedule, _stands(face), {}, context.picked)
    return context.render("clock.html", face=face, fields=fields, stands=_stands(face), zones=zones())


@page("/clock", "POST", role="moderator", on="/clock")
def save_schedule(context: PageContext) -> Response:
    face = clock_face(context.application, context.campaign, context.viewer)
    typed = flattened(face.schedule) | edited(context.form) if face else context.form
    schedule = Schedule.parse(input_from(Schedule, typed))
    timetable = read_timetable(schedule.when, schedule.zone)
    wanted = {"when": str(timetable), "zone": timetable.zone, "carry_over": schedule.carry_over}
    require_seen(context.form, "The schedule", _stands(face), **wanted)
    set_clock(context.application, context.campaign, schedule)
    return context.redirect("/clock")


@page("/clock/{button}", "POST", role="moderator", on="/clock")
def press(context: PageContext, button: str) -> Response:
    if button not in BUTTONS:
        raise Missing("not_found", "The clock has no such button.")
    BUTTONS[button](context.application, context.campaign)
    return context.redirect("/clock")
