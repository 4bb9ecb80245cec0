import re
from itertools import combinations
from xml.etree import ElementTree

from markupsafe import Markup
from playwright.sync_api import expect

from projections.dynasty.family_tree import Family
from projections.dynasty.tree_layout import lay_out

HOSTILE = "</text><script>x()</script>&"


def house_of(application, people):
    application.found("big", {"year": 1200})
    application.act(
        "big", "import_roster", {"people": [{"dynasty": "Kiyat", "sex": "M"} | person for person in people]}
    )


def thousand(application):
    """Three sons each, for seven generations. Only the last is living."""
    generation = [next(g for g in range(9) if n < (3 ** (g + 1) - 1) // 2) for n in range(1_000)]
    house_of(
        application,
        [
            {"ref": f"p{n}", "name": f"Man {n}", "born": 1020 + 25 * g, "died": None if g == 6 else 1045 + 25 * g}
            | ({"father": f"p{(n - 1) // 3}"} if n else {})
            for n, g in enumerate(generation)
        ],
    )


def cards(application):
    with application.read("big") as reader:
        family = Family.of_house(reader, 1)
        return lay_out(family.tree(family.founders(), None, set())).cards


def test_a_thousand_members_are_each_drawn_once_and_none_overlap(application):
    thousand(application)
    drawn = cards(application)
    assert sorted(card.branch.person.id for card in drawn) == list(range(1, 1_001))
    assert not [
        (a, b) for a, b in combinations(drawn, 2) if a.x == b.x and a.y < b.y + b.height and b.y < a.y + a.height
    ]


def test_a_thousand_members_open_readably_on_the_head_and_the_tree_pans_zooms_and_reroots(site, application):
    thousand(application)
    page = site.visitor(390)
    page.goto("/c/big/dynasties/1")
    view, head = page.locator(".tree-view"), page.locator(".tree .head")
    view.scroll_into_view_if_needed()
    expect(head).to_be_in_viewport()
    before = head.bounding_box()
    assert before["width"] > 150
    frame = view.bounding_box()
    page.mouse.move(frame["x"] + 20, frame["y"] + 200)
    page.mouse.down()
    page.mouse.move(frame["x"] + 70, frame["y"] + 200, steps=3)
    page.mouse.up()
    assert head.bounding_box()["x"] > before["x"] + 30
    page.get_by_role("button", name="Zoom in").click()
    assert head.bounding_box()["width"] > before["width"] * 1.2
    page.get_by_role("link", name="Start the tree from Man 40", exact=True).click()
    expect(page.locator(".tree .kin")).to_have_count(13)


def test_the_head_stays_in_view_when_a_phone_is_turned_upright(site, application):
    thousand(application)
    page = site.visitor(1280)
    page.goto("/c/big/dynasties/1")
    page.set_viewport_size({"width": 390, "height": 900})
    page.locator(".tree-view").scroll_into_view_if_needed()
    expect(page.locator(".tree .head")).to_be_in_viewport(ratio=0.99)


COUSINS = [
    {"ref": "root", "name": HOSTILE, "born": 1100, "spouses": ["first", "second"]},
    {"ref": "first", "name": "First", "sex": "F", "born": 1100, "died": 1125, "dynasty": None},
    {"ref": "second", "name": "Second", "sex": "F", "born": 1105},
    {"ref": "a", "name": "A", "born": 1124, "father": "root", "mother": "first"},
    {"ref": "b", "name": "B", "born": 1130, "father": "root", "mother": "second"},
    {"ref": "he", "name": "He", "born": 1150, "father": "a", "spouses": ["she"]},
    {"ref": "she", "name": "She", "sex": "F", "born": 1155, "father": "b"},
    {"ref": "child", "name": "Child", "born": 1180, "father": "he", "mother": "she"},
    {"ref": "last", "name": "Last", "born": 1199, "father": "child"},
]


def test_remarriages_keep_their_own_children_and_a_cousins_child_is_marked_and_followed_once(application):
    house_of(application, COUSINS)
    branches = [card.branch for card in cards(application)]
    assert [(u.partner.name, [c.person.name for c in u.children]) for u in branches[0].unions] == [
        ("First", ["A"]),
        ("Second", ["B"]),
    ]
    assert [(b.person.name, b.repeat) for b in branches[1:]] == [
        *[("A", False), ("He", False), ("Child", False), ("Last", False)],
        *[("B", False), ("She", False), ("Child", True)],
    ]
    assert branches[2].unions[0].repeat


def test_the_tree_as_text_lists_each_person_once_with_the_children_of_each_marriage(application, client):
    house_of(application, COUSINS)
    listed = client.get("/c/big/characters/1/tree?tree=text").text.partition("Generation 1")[2].partition("</main>")[0]
    told = [Markup(item).striptags() for item in re.findall(r"<li>.*?</li>", listed, re.DOTALL)]
    assert [line.partition(" (")[0] for line in told] == [HOSTILE, "A", "B", "He", "She", "Child", "Last"]
    assert told[0].endswith("Married to First. Their children: A. Married to Second. Their children: B.")


def test_the_saved_picture_is_sound_svg_in_which_a_name_stays_text(application, client):
    house_of(application, COUSINS)
    elements = list(ElementTree.fromstring(client.get("/c/big/dynasties/1/tree.svg").text).iter())
    assert HOSTILE in [element.text for element in elements]
    assert not [element for element in elements if element.tag.endswith("script")]
