"""What the subjects declare for the site is complete, and goes when they are switched off."""

import re
from importlib import import_module

from api.app import all_routers, all_subjects
from api.web.labels import label, row_label
from api.web.templating import environment
from domain.core.actions import ACTIONS
from domain.subjects import SUBJECTS
from tests.support.browser import cookie_for
from tests.support.host import ROOT
from tests.support.village import enrol


def test_every_router_is_declared_once():
    files = [file for file in ROOT.glob("api/*/*.py") if re.search("^router = ", file.read_text("utf-8"), re.MULTILINE)]
    defined = [import_module(f"api.{file.parent.name}.{file.stem}").router for file in files]

    assert sorted(map(id, defined)) == sorted(map(id, all_routers()))


def test_every_panel_has_a_template_and_a_page_that_shows_it():
    panels = [panel for subject in all_subjects().values() for panel in subject.panels]
    pages = " ".join(file.read_text("utf-8") for file in ROOT.glob("api/**/*.html"))

    assert {panel.template for panel in panels} <= set(environment.list_templates())
    assert {panel.place for panel in panels} == set(re.findall(r'[mv]\.panels\("(\w+)"', pages))


def test_a_subject_uses_only_the_templates_and_styles_of_those_that_it_builds_on():
    owners = {file.name: file.parents[1].name for file in ROOT.glob("api/*/static/*")}
    borrowed = set()
    for file in ROOT.glob("api/**/*.html"):
        text, user = file.read_text("utf-8"), file.relative_to(ROOT).parts[1]
        used = re.findall(r'(?:extends|import|include|from) "(\w+)/', text)
        used += [owners.get(name) for name in re.findall(r"/static/([\w.]+)", text)]
        borrowed |= {(user, other) for other in used if other in SUBJECTS and other not in (user, "dynasty")}

    assert borrowed == {("war", "geography"), ("duel", "intrigue"), ("history", "kinship")}


def test_an_actions_labels_stay_out_of_other_forms():
    duel, fight = ACTIONS["challenge"], ACTIONS["begin_encounter"]

    assert (label("challenge"), label("bare", duel), label("bare", fight)) == (
        "Issue a challenge",
        "Without gear",
        "Bare",
    )
    assert (row_label("heroes", fight), label("dynasty", duel)) == ("Hero", "House")


def test_a_subjects_panels_go_from_other_pages_when_it_is_off(application, client):
    def shown(campaign, war):
        application.found(campaign, {"year": 1200, "rules": {"geography": True, "war": war}})
        cookie = cookie_for(application, campaign, enrol(application, "Ana", "moderator", campaign)[0])
        atlas, advance = (client.get(f"/c/{campaign}/{path}", headers=cookie) for path in ("atlas", "advance"))
        assert (atlas.status_code, advance.status_code) == (200, 200)
        return "No army is in the field" in atlas.text, "/wars" in atlas.text, "carry_over" in advance.text

    assert shown("warlike", True) == (True, True, True)
    assert shown("peaceful", False) == (False, False, False)
