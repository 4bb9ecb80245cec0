"""The countdown, and the moderators' page for the schedule."""

from fastapi import Response

from api.web.form_edits import FormEdits, shown_field
from api.web.forms import fields_of, input_from
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.schedule.clock import (
    ClockStatus,
    Extension,
    Schedule,
    clock_face,
    clock_status,
    dismiss_notice,
    extend,
    pause,
    remove_clock,
    resume,
    set_clock,
)
from application.schedule.timetable import read_timetable, zones
from domain.core.refusals import Missing

router = PageRouter()

BUTTONS = {"pause": pause, "resume": resume, "dismiss": dismiss_notice, "off": remove_clock}


def countdown(context: PageContext, _: None) -> ClockStatus | None:
    return None if context.in_the_past else context.outside(clock_face, context.moderates)


@router.page("/clock", role="moderator")
def clock(context: PageContext) -> Response:
    face = clock_status(context.application, context.campaign, context.viewer)
    current, form = face.schedule if face else {}, context.form_named(f"{context.root}/clock")
    fields = fields_of(Schedule, form.input(Schedule) if form else current, form.errors, context.picked)
    return context.render("clock.html", face=face, fields=fields, shown=shown_field(Schedule, current), zones=zones())


@router.page("/clock", "POST", role="moderator", on="/clock")
def save_schedule(context: PageContext) -> Response:
    face = clock_status(context.application, context.campaign, context.viewer)
    edits = FormEdits(Schedule, context.form, face.schedule if face else {}, input_from(Schedule, context.form))
    schedule = Schedule.parse(edits.merged)
    timetable = read_timetable(schedule.when, schedule.zone)
    stored = {"when": str(timetable), "zone": timetable.zone, "carry_over": schedule.carry_over}
    edits.require_fresh("The schedule", stored=stored)
    set_clock(context.application, context.campaign, schedule)
    return context.redirect("/clock")


@router.page("/clock/extend", "POST", role="moderator", on="/clock")
def extend_deadline(context: PageContext) -> Response:
    extend(context.application, context.campaign, Extension.parse(input_from(Extension, context.form)))
    return context.redirect("/clock")


@router.page("/clock/{button}", "POST", role="moderator", on="/clock")
def press(context: PageContext, button: str) -> Response:
    if button not in BUTTONS:
        raise Missing("not_found", "The clock has no such button.")
    BUTTONS[button](context.application, context.campaign)
    return context.redirect("/clock")
