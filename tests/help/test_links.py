"""Every link into the manual, and every link in it, leads to a page and a heading that exist."""

import re
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from api.help.manual import INDEX, manual_with
from api.help.rendering import render_page
from api.web.help_links import SHARED, help_for_action, help_for_page
from cli.references import REFERENCES
from domain.core.actions import offered_actions
from domain.subjects import parts_in
from tests.support.browser import cookie_for
from tests.support.host import ROOT
from tests.support.village import CAMPAIGN, enrol

MANUAL = manual_with(REFERENCES)
DOCUMENTS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def is_on_the_site(address):
    link = urlsplit(address)
    name = link.path.removeprefix("/help").removeprefix("/") or INDEX
    if name not in MANUAL.names:
        return name == "search" or name in MANUAL.files
    return has_anchor(MANUAL.page(name), link.fragment)


def has_anchor(page, anchor):
    return not anchor or unquote(anchor) in {section.anchor for section in page.sections}


@cache
def parsed(path):
    return render_page(path.read_text("utf-8"), str)


def leads_somewhere(target, path, page):
    """As GitHub would follow it from the file at `path`, or as the site would if it is one of the site's addresses."""
    link = urlsplit(target)
    if link.scheme:
        return True
    if link.path.startswith("/help"):
        return is_on_the_site(target)
    if not link.path:
        return has_anchor(page, link.fragment)
    file = (path.parent / unquote(link.path)).resolve()
    return file.exists() and (file.suffix != ".md" or has_anchor(parsed(file), link.fragment))


def whole_pages():
    """The name of each template that extends another, and that no other extends."""
    extending = {}
    for path in (ROOT / "api").rglob("*.html"):
        if found := re.search(r'{% extends "([^"]+)"', path.read_text("utf-8")):
            parts = [part for part in path.relative_to(ROOT / "api").parts if part != "templates"]
            extending[Path(*parts).as_posix()] = found[1]
    return sorted(extending.keys() - set(extending.values()))


def test_every_link_in_the_manual_the_readme_and_the_changelog_leads_somewhere():
    pages = {path: parsed(path) for path in DOCUMENTS}
    pages |= {ROOT / "docs" / name: MANUAL.page(name) for name in MANUAL.generated}
    broken = [
        f"{path.name}: {target}"
        for path, page in pages.items()
        for target in page.targets
        if not leads_somewhere(target, path, page)
    ]
    assert not broken, "\n".join(broken)


def test_the_index_starts_with_the_walk_throughs_and_leads_to_every_page(client):
    listed = re.findall(r'href="/help/([^"#]+)', MANUAL.page(INDEX).body)
    assert listed[:3] == ["playing", "moving-in", "hosting"]
    assert set(listed) == set(MANUAL.names) - {INDEX}
    assert MANUAL.page(INDEX).body in client.get("/help").text


def test_every_kind_of_page_and_every_action_links_to_a_section_that_exists():
    links = {template: help_for_page(template) for template in whole_pages()}
    assert len(links) > 100
    assert [template for template, address in links.items() if not address] == []
    links |= {action.NAME: help_for_action(action.NAME) for action in offered_actions()}
    assert sorted({address for address in links.values() if not is_on_the_site(address)}) == []


def test_each_declaration_names_a_page_or_an_action_of_its_own_subject():
    declared = [name for names in SHARED.values() for name in names]
    for subject, parts in parts_in("api").items():
        declared += [f"{subject}/{name}" for names in parts.exact_help.values() for name in names]
    known = {*whole_pages(), *(f"{action.subject()}/{action.NAME}" for action in offered_actions())}
    assert set(declared) - known == set() and len(declared) == len(set(declared))


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/notices", ["/help/playing#answer-notices-and-offers"]),
        ("/titles", ["/help/families#hold-a-title"]),
        ("/treasuries", ["/help/land-and-war#send-money"]),
        ("/do/designate_heir", ["/help/families#choose-an-heir"] * 2),
        ("/do/rename", ["/help/actions#rename"] * 2),
    ],
)
def test_a_page_and_its_form_show_their_help_links(application, client, path, expected):
    application.found(CAMPAIGN, {"year": 1200})
    player, _ = enrol(application, "Ana", "player")
    application.publish(CAMPAIGN)
    page = client.get(f"/c/{CAMPAIGN}{path}", headers=cookie_for(application, CAMPAIGN, player)).text
    links = re.findall(r'<a class="help-link" href="([^"]+)"[^>]*>Help</a>', page)
    assert list(map(unescape, links))[: len(expected)] == expected


def test_a_form_leaves_an_actions_detailed_rules_to_the_reference_and_links_to_them(application, client):
    application.found(CAMPAIGN, {"year": 1200})
    player, _ = enrol(application, "Ana", "player")
    application.publish(CAMPAIGN)
    cookie = cookie_for(application, CAMPAIGN, player)
    heir, divorce = (
        client.get(f"/c/{CAMPAIGN}/do/{name}", headers=cookie).text for name in ("designate_heir", "divorce")
    )
    assert 'href="/help/actions#designate_heir" target="_blank">Detailed rules</a>' in heir
    assert "Detailed rules" not in divorce
    rule = "An inheritance can bring lieges"
    assert rule not in heir and rule in MANUAL.page("actions").body
