"""What the atlas shows: on its page, as text, as a list and as a picture."""

import json
import re
from io import BytesIO
from itertools import combinations
from math import dist
from random import Random

import pytest
import shapely
from PIL import Image

from application.geography.chart import chart_of
from application.geography.colours import channels
from application.geography.invented import invented_shapes
from application.geography.map_picture import set_map_picture
from application.geography.painting import PALETTES, TITLE


def facts(client, realm, query=""):
    page = client.get(f"{realm.root}/atlas?{query}")
    assert page.status_code == 200
    return json.loads(re.search(r'<script type="application/json">(.*?)</script>', page.text)[1])


def coloured(client, realm, query):
    """The name of the lord whose colour each territory has."""
    found = facts(client, realm, query)
    groups = enumerate(found["groups"])
    return {found["lands"][str(id)][0]: found["lords"][index][0] for index, (_, ids) in groups for id in ids}


def chart(realm, by=None, year=None):
    with realm.application.read(realm.campaign, year=year) as reader:
        return chart_of(realm.application, reader, by)


def test_land_is_coloured_by_realm_by_great_vassal_or_by_holder(shires, client):
    shires.act("swear_fealty", dynasty="Easting", liege="Westing")
    shires.act("swear_fealty", dynasty="Farling", liege="Easting")
    shires.act("create_character", name="Wat", sex="M", age=30, role="auxiliary")
    shires.act("declare_state", name="The Marches")
    shires.act("grant_land", territory="Middle", vassal="Wat", share=10)
    lands = ("West", "Middle", "East", "North")
    for by, lords in {
        "realm": ["Westing"] * 4,
        "vassal": ["Westing", "Wat", "Easting", "Easting"],
        "holder": ["Wulf", "Wat", "Edda", "Finn"],
    }.items():
        assert coloured(client, shires, f"by={by}") == dict(zip(lands, lords, strict=True))
    page = client.get(f"{shires.root}/atlas").text
    legend = re.findall(r"</svg>([\w ]+)</(?:a|span)> (\d)", page)
    # One king holds it all, so the page opens on his great vassals.
    assert legend == [("Easting", "2"), ("Wat", "1"), ("Westing", "1"), ("No one", "1")]
    assert client.get(f"{shires.root}/atlas?by=weather").status_code == 422


def test_the_legend_tells_namesakes_apart(shires):
    shires.act("rename", character="Finn", name="Wulf")
    assert [group.label for group in chart(shires, "holder").groups] == ["Wulf (Westing)", "Edda", "Wulf (Farling)"]


def test_every_year_of_the_time_lapse_agrees_with_the_lists_also_after_a_correction(shires, client):
    def check(years):
        for year in range(1200, 1200 + years):
            names = {person.id: person.name for person in shires.listed("characters", year=year)}
            lands = shires.listed("territories", year=year)
            holders = {land.name: names[land.holder] for land in lands if land.holder}
            assert coloured(client, shires, f"year={year}&by=holder&outlines=no") == holders
            for by, field in (("realm", "realm_name"), ("vassal", "great_vassal_name")):
                listed = {name: getattr(each, field) for name, each in shires.lands(year=year).items() if each.holder}
                assert coloured(client, shires, f"year={year}&by={by}&outlines=no") == listed

    def holders_of(land, years):
        check(years)
        return [coloured(client, shires, f"year={1200 + year}&by=holder").get(land) for year in range(years)]

    # At 95 he is certain to die in the first turn.
    tom = {"ref": "tom", "name": "Old Tom", "born": 1105, "dynasty": "Tomlin", "role": "main"}
    shires.act("import_roster", people=[tom])
    shires.give("Old Tom", "Isle")
    shires.advance()
    shires.act("swear_fealty", dynasty="Farling", liege="Easting")
    assert holders_of("Isle", 2) == ["Old Tom", None]
    (death,) = shires.listed("rolls", character="Old Tom")
    shires.act("dispute_roll", roll=death.id, reason="He had a physician")
    shires.act("overrule_roll", dispute=1, outcome="He lives another year", reason="So he had")
    assert holders_of("Isle", 2) == ["Old Tom", "Old Tom"]
    shires.advance()
    (conquest,) = shires.give("Edda", "Middle")
    assert holders_of("Middle", 3) == ["Wulf", "Wulf", "Edda"]
    shires.act("reverse_action", action=conquest, reason="It was never ceded")
    assert holders_of("Middle", 3) == ["Wulf"] * 3


def test_the_map_of_a_month_agrees_with_that_months_list(shires, client):
    shires.act("change_game", parts={"months": ["Thaw", "Seed", "Harvest"]}, reason="A finer calendar")
    shires.act("next_month", from_year=1200, from_month=1)
    shires.give("Edda", "Middle")
    for month, holder in (("Thaw", "Wulf"), ("Seed", "Edda")):
        assert coloured(client, shires, f"month={month}&by=holder")["Middle"] == holder
        assert shires.lands(month=month)["Middle"].holder_name == holder
    assert "data-yearly>Thaw 1200<" in client.get(f"{shires.root}/atlas?month=Thaw").text


def test_neighbours_differ_in_colour_and_a_house_keeps_its_colour_through_the_years(shires):
    people = [{"ref": f"p{n}", "name": f"Lord {n}", "dynasty": f"House {n}", "born": 1180} for n in range(4, 8)]
    shires.act("import_roster", people=people)
    shires.give("Lord 7", "Isle")  # the seventh emblem is orange, and the first is red
    shires.advance()
    shires.give("Lord 7", "Middle")
    now, then = ({group.lord.name: group.colour for group in chart(shires, "realm", y).groups} for y in (1201, 1200))
    assert dist(channels(now["Westing"]), channels(now["House 7"])) > 60 and then == now


def test_a_map_that_was_drawn_later_is_the_same_in_earlier_years(realm, client):
    for name in ("West", "Middle", "East"):
        realm.act("create_territory", name=name, holder="Wulf")
    realm.advance()
    realm.act("lay_out_map")
    assert facts(client, realm, "year=1200")["routes"] == facts(client, realm)["routes"] != []
    assert chart(realm, year=1200).terrain is chart(realm).terrain


def test_a_route_that_was_opened_in_play_is_not_shown_before_its_time(shires, client):
    shires.advance()
    shires.act("set_route", territory="North", to="Isle")
    assert [len(facts(client, shires, f"year={year}")["routes"]) for year in (1200, 1201)] == [4, 5]


def test_on_a_map_that_regnal_lays_out_each_route_keeps_to_its_own_two_territories(realm):
    realm.act("import_map", places=[{"name": f"Land {n}"} for n in range(30)])
    realm.act("lay_out_map")
    drawn = chart(realm)
    assert len(drawn.routes) > 29 and drawn.roads(every=False) == []
    lands = {id: shapely.Polygon(max(region.rings, key=len)).buffer(0) for id, region in drawn.terrain.regions.items()}
    for route, (road, _) in zip(drawn.routes, drawn.roads(every=True), strict=True):
        line = shapely.LineString(road[:3])
        assert sum(line.intersection(lands[end]).length for end in route.ends) > 0.97 * line.length
    assert all(one.intersection(other).area < 100 for one, other in combinations(lands.values(), 2))


@pytest.mark.parametrize(
    "points",
    [
        [(0, 0)],
        [(500, 500)] * 4,
        [(n * 600, 300) for n in range(10)],
        [(0, 0), (6, 0), (6_000, 4_500)],
        [(Random(n).randrange(60) * 6, Random(-n).randrange(60) * 4) for n in range(1, 60)],
    ],
)
def test_any_points_give_each_territory_some_land(points):
    routes = tuple(combinations(range(len(points)), 2))
    shapes = invented_shapes((6_000, 4_500), tuple(points), routes)
    assert len(shapes.regions) == len(points) and all(region.rings for region in shapes.regions)


def test_the_text_says_all_that_the_map_shows(shires, client):
    shires.act("swear_fealty", dynasty="Farling", liege="Westing")
    text = " ".join(re.sub("</?(a|strong)\\b[^>]*>", "", client.get(f"{shires.root}/atlas/text").text).split())
    text = " ".join(re.sub("<[^>]+>", " ", text).split())
    assert "Easting East (hills) is held by Edda. Routes lead to Middle (30 days), Isle (35 days)." in text
    assert "Under Farling North (plain) is held by Finn. Routes lead to West (30 days). Held by no one Isle" in text


def test_names_stay_text_and_hidden_words_are_hidden_on_a_map_that_was_already_drawn(shires, client):
    name = '</script><i title="x">Rude'
    shires.act("rename_territory", territory="West", name=name)
    before = client.get(f"{shires.root}/atlas.png").content
    assert "<i title" not in client.get(f"{shires.root}/atlas").text and facts(client, shires)["lands"]["1"][0] == name
    shires.act("hide_text", text="Rude", reason="Manners")
    assert all("Rude" not in client.get(shires.root + path).text for path in ("/atlas", "/atlas/text"))
    assert client.get(f"{shires.root}/atlas.png").content != before


def test_the_picture_has_the_years_colours_by_page_api_and_command(shires, client, regnal, tmp_path):
    def colour_of_middle(png):
        image, drawn = Image.open(BytesIO(png)), chart(shires).terrain
        (x, y), scale = drawn.seats[2], image.width / drawn.view.width
        return image.getpixel(((x - drawn.view.left) * scale, TITLE + (y - drawn.view.top) * scale - 150))

    shires.advance()
    shires.give("Edda", "Middle")
    then = client.get(f"{shires.root}/atlas.png?year=1200&by=realm").content
    now = client.get(f"/api/v1/campaigns/{shires.campaign}/atlas.png?by=realm&theme=dark").content
    regnal("save-map", shires.campaign, "-o", tmp_path / "map.png", "--year", 1200, "--by", "realm")
    assert (tmp_path / "map.png").read_bytes() == then
    (red, _, blue), (later_red, _, later_blue) = colour_of_middle(then), colour_of_middle(now)
    assert red > blue + 40 and later_blue > later_red + 40
    assert Image.open(BytesIO(now)).getpixel((0, 0)) == PALETTES["dark"].paper
    assert f'src="{shires.root}/atlas.png?year=1201"' in client.get(f"{shires.root}/reports/1201").text


@pytest.mark.parametrize(
    ("format", "options"), [("WEBP", {"method": 0}), ("JPEG", {"progressive": True, "subsampling": 0})]
)
def test_a_small_file_of_a_very_large_map_is_reduced_and_drawn_under_the_atlas(shires, client, format, options):
    Image.new("RGB", (8_192, 4_096), "magenta").save(file := BytesIO(), format, **options)
    set_map_picture(shires.application, shires.campaign, file.getvalue())
    address = re.search(r'<img src="(.*?)"', client.get(f"{shires.root}/atlas").text)[1]
    assert Image.open(BytesIO(client.get(address).content)).size == (2_400, 1_200)
    red, green, blue = Image.open(BytesIO(client.get(f"{shires.root}/atlas.png").content)).getpixel((5, TITLE + 5))
    assert min(red, blue) > 240 and green < 15


def test_an_empty_atlas_says_so(realm, client, regnal, tmp_path):
    assert "No territory has been placed yet" in client.get(f"{realm.root}/atlas").text
    assert "No territory is on the atlas" in regnal.run("save-map", realm.campaign, "-o", tmp_path / "map.png").err
    assert not (tmp_path / "map.png").exists()


def test_land_that_waits_for_a_successor_is_shown_as_an_estate(shires, client):
    shires.act("create_character", name="Wystan", sex="M", age=20, dynasty="Westing", role="auxiliary")
    shires.act("set_succession_law", dynasty="Westing", law="appointment")
    shires.act("kill_character", character="Wulf", how="of a fall", reason="So it was played")
    assert coloured(client, shires, "by=holder")["West"] == "Wulf's estate"
    assert coloured(client, shires, "by=realm")["West"] == "Westing"
