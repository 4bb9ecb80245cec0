"""Azgaar's full export and GeoJSON, by command, API and page."""

import json
import subprocess
import sys
from math import cos, sin
from pathlib import Path

import pytest
import shapely

from application.audits import audit_campaign
from application.geography.terrain import terrain_of
from application.pictures.store import PictureStore
from application.pictures.uploads import picture_for
from domain.core.refusals import Missing, Refused, TooLarge
from tests.support.browser import cookie_for
from tests.support.host import ROOT
from tests.support.maps import SHIRES, azgaar_like, geojson, square
from tests.support.plain_forms import form_in
from tests.support.village import enrol

EXAMPLE = Path(__file__).parents[3] / "shared/data/azgaar-example.json"


def terrain(realm, campaign=None):
    with realm.application.read(campaign or realm.campaign) as reader:
        return terrain_of(realm.application, reader)


def warnings(report):
    return " ".join(warning.message for warning in report.warnings)


def outline(region):
    return shapely.build_area(shapely.multilinestrings([shapely.linestrings([*r, r[0]]) for r in region.rings]))


@pytest.mark.skipif(not EXAMPLE.exists(), reason="it needs ../shared/data/azgaar-example.json")
def test_a_real_map_gives_its_provinces_with_their_borders_and_an_army_marches_across_it(realm, regnal):
    assert "Added 28 routes, 22 territories and 1 map." in regnal("import", realm.campaign, EXAMPLE)
    pack, lands, drawn = json.loads(EXAMPLE.read_text())["pack"], realm.lands(), terrain(realm)
    names = {province["i"]: province["name"] for province in pack["provinces"][1:]}
    assert list(lands) == list(names.values())
    cells = pack["cells"]
    pairs = {(cell["province"], cells[other]["province"]) for cell in cells for other in cell["c"]}
    bordering = {"-".join(sorted((names[a], names[b]))) for a, b in pairs if a and b and a != b}
    assert realm.routes().keys() == bordering | {"Erkanume-Rothfieldia"}
    for cell in (cell for cell in cells if cell["province"]):
        across, down = drawn.shapes.frame.fractions(*cell["p"])
        middle = shapely.Point(across * drawn.shapes.width, down * drawn.shapes.height)
        assert outline(drawn.regions[lands[names[cell["province"]]].id]).distance(middle) < 10

    realm.give("Wulf", "Posania")
    realm.act("grant_money", character="Wulf", amount=100_000, reason="The war chest")
    realm.act("raise_army", territory="Posania", size=10)
    realm.act("march_army", army=1, to="Chedrithrem")
    realm.advance()
    assert realm.listed("armies")[0].place == lands["Chedrithrem"].id
    assert audit_campaign(realm.application, realm.campaign).ok


def test_a_thousand_provinces_import_and_each_seat_lies_in_its_own_borders(realm, client):
    assert "1,000 territories" in realm.take(azgaar_like(1_000)).tally
    drawn = terrain(realm)
    assert all(outline(drawn.regions[id]).distance(shapely.Point(seat)) < 6 for id, seat in drawn.seats.items())
    page = client.get(f"{realm.root}/atlas")
    assert page.text.count("data-land=") == 1_000 and len(page.content) < 700_000


def test_neighbours_get_routes_an_island_gets_a_crossing_and_a_corner_gets_nothing(realm):
    report = realm.take(SHIRES)
    assert realm.routes() == {"Middle-West": 30, "East-Middle": 30, "North-West": 30, "East-Isle": 35}
    assert "East to Isle" in warnings(report)
    lands = realm.lands()
    assert [lands[name].ground for name in ("West", "Middle", "East")] == ["plain", "forest", "hills"]
    assert lands["West"].x < lands["Middle"].x < lands["East"].x and lands["North"].y < lands["West"].y


def test_a_dry_run_says_what_the_import_does_and_keeps_nothing(realm):
    before, tried = realm.tip, realm.take(SHIRES, dry_run=True)
    assert (tried.imported, realm.tip) == (False, before)
    assert PictureStore(realm.application).picture_sizes(realm.campaign) == {}
    assert realm.take(SHIRES).additions == tried.additions
    assert tried.tally == "5 territories, 4 routes and 1 map"


def test_territories_are_matched_by_name_and_keep_their_holders_ground_and_routes(realm):
    for name in ("WEST", "Míddle", "Elsewhere"):
        realm.act("create_territory", name=name, holder="Wulf")
    realm.act("place_territory", territory="Míddle", x=1, y=1, ground="marsh")
    realm.act("set_route", territory=1, to=2, days=99)
    report, lands = realm.take(SHIRES), realm.lands()
    assert list(lands) == ["WEST", "Míddle", "Elsewhere", "East", "North", "Isle"]
    assert (lands["Míddle"].holder_name, lands["Míddle"].ground, lands["Míddle"].x) == ("Wulf", "marsh", 395)
    assert realm.routes()["Míddle-WEST"] == 99 and "get no borders: Elsewhere" in warnings(report)


def test_a_province_is_matched_by_its_full_name_too_and_namesakes_are_told_apart(realm):
    export = json.loads(azgaar_like(5))
    first, second, third = export["pack"]["provinces"][1:4]
    export["pack"]["states"].append({"i": 2, "name": "Westmark"})
    second["name"] = third["name"] = "Avon"
    third["state"] = 2
    realm.act("create_territory", name=first["fullName"])
    realm.take(json.dumps(export))
    assert list(realm.lands())[:3] == [first["fullName"], "Avon (Ostmark)", "Avon (Westmark)"]


def test_a_map_without_provinces_gives_its_states(realm):
    export = json.loads(azgaar_like(5))
    export["pack"]["provinces"] = [0]
    for cell in export["pack"]["cells"]:
        cell["state"] = 1
    assert "each state" in warnings(realm.take(json.dumps(export))) and list(realm.lands()) == ["Ostmark"]


def test_importing_again_undoes_nothing_that_happened_in_play(shires):
    shires.act("close_route", territory="West", to="North")
    shires.act("rename_territory", territory="Isle", name="Wight")
    before, report = shires.tip, shires.take(SHIRES)
    assert (report.additions, report.already_here, shires.tip) == ([], 5, before)


def test_a_map_switches_the_atlas_on_in_the_same_step(application, regnal, tmp_path):
    application.found("bare", {"year": 1200})
    (file := tmp_path / "map.geojson").write_bytes(b"\xef\xbb\xbf" + SHIRES)
    assert "switches it on" in regnal("import", "bare", file, "--dry-run")
    regnal("import", "bare", file)
    assert len(application.listed("bare", "routes", {})) == 4 and audit_campaign(application, "bare").ok


def test_laying_out_afresh_leaves_imported_seats_in_their_borders(shires):
    before = shires.lands()
    shires.act("create_territory", name="Newland")
    shires.act("lay_out_map", afresh=True)
    assert {name: shires.lands()[name] for name in before} == before


def test_untidy_polygons_are_mended(realm):
    twisted = square("Bow", 30, 0)
    ring = twisted["geometry"]["coordinates"][0]
    ring[1], ring[2] = ring[2], ring[1]
    unclosed = square("Open", 0, 10)
    unclosed["geometry"]["coordinates"][0].pop()
    town = {"type": "Feature", "properties": None, "geometry": {"type": "Point", "coordinates": [1, 1]}}
    lands = (square("A", 0, 0), square("Cracked", 10.01, 0), square("Lapping", 19.5, 0), square("Enclave", 3, 3, 2))
    report = realm.take(geojson(*lands, twisted, unclosed, square("", 0, -10), square("A", 0, 30, 2), town))
    assert list(realm.lands()) == ["A", "Cracked", "Lapping", "Enclave", "Bow", "Open"]
    assert {"A-Cracked", "Cracked-Lapping", "A-Enclave", "A-Open"} <= realm.routes().keys()
    assert all(words in warnings(report) for words in ("not polygons", "wild land: 1", "A has several features"))


def test_a_map_across_the_date_line_stays_in_one_piece(realm):
    realm.take(geojson(square("Near", 170, 0), square("Far", -180, 0)))
    assert [(entry.x, entry.y) for entry in realm.lands().values()] == [(273, 500), (727, 500)]
    assert list(terrain(realm).neighbours[1]) == [2]


def test_a_map_in_another_encoding_is_read_once_that_is_named(realm):
    realm.take(geojson(square("<b>Kent</b>", 0, 0)).decode().encode("utf-16"), encoding="utf-16")
    assert list(realm.lands()) == ["Kent"]


def test_any_property_can_be_named_as_the_name(realm):
    unnamed = square(None, 0, 0, shire_ref="Kent")
    with pytest.raises(Refused, match="properties are: shire ref"):
        realm.take(geojson(unnamed))
    realm.take(geojson(unnamed), mapping={"shire_ref": "name"})
    assert list(realm.lands()) == ["Kent"]


def changed(change):
    export = json.loads(azgaar_like(5))
    change(export["pack"])
    return json.dumps(export)


def drawn_as(*points):
    return geojson(square("A", 0, 0) | {"geometry": {"type": "Polygon", "coordinates": [points]}})


DAMAGED = {
    "cut short": (lambda: azgaar_like(5)[:2_000], "damaged or cut short"),
    "fenced": (lambda: b"```json\n" + SHIRES + b"\n```", "other text around it"),
    "minimal": (lambda: changed(lambda pack: pack.pop("cells")), "choose Full"),
    "lost corners": (lambda: changed(lambda pack: pack.update(vertices=pack["vertices"][:3])), "a corner"),
    "wrong type": (lambda: changed(lambda pack: pack["cells"][0].update(v="x")), r"damaged.*pack.cells\[0\].v"),
    "flat": (lambda: changed(lambda pack: [each.update(p=[1, 1]) for each in pack["vertices"]]), "none of its cells"),
    "saved": (lambda: "1.97.05|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|", "a .map file"),
    "topojson": (lambda: '{"type": "Topology", "arcs": []}', "TopoJSON"),
    "no polygons": (geojson, "no polygons"),
    "words": (lambda: drawn_as(["a", "b"], ["c", "d"]), "feature 1 has damaged coordinates"),
    "a line": (lambda: drawn_as([0, 0], [1, 1], [2, 2], [0, 0]), "has an area"),
    "scribble": (lambda: drawn_as(*([cos(n * 2.4), sin(n * 2.4)] for n in range(1_000))), "cross each other"),
    "stacked": (lambda: geojson(*(square(f"N{n}", 0, 0) for n in range(500))), "on top of each other"),
    "too many": (lambda: geojson(*(square(f"N{n}", 10 * n, 0) for n in range(3_001))), "the limit is 3,000"),
    "too large": (lambda: SHIRES + b" " * 20_000_000, "map is over the limit of 20 MB"),
    "other JSON": (lambda: '{"people": []}', "This is a JSON file"),
}


def test_a_damaged_or_oversized_file_gets_a_clear_refusal_and_changes_nothing(realm):
    before = realm.tip
    for name, (content, message) in DAMAGED.items():
        with pytest.raises(TooLarge if name.startswith("too") else Refused, match=f"(?i){message}"):
            realm.take(content())
    (problem,) = realm.take(geojson(square("x" * 121, 0, 0))).problems
    assert str(problem).startswith("Record feature 1: Name")
    assert realm.tip == before and PictureStore(realm.application).picture_sizes(realm.campaign) == {}


def test_the_api_and_the_page_import_a_map_for_a_moderator_alone(realm, client):
    application, path = realm.application, f"/api/v1/campaigns/{realm.campaign}/imports"
    (moderator, token), (_, players) = (
        enrol(application, role, role, realm.campaign) for role in ("moderator", "player")
    )
    assert client.post(path, content=SHIRES, headers=players).status_code == 403
    assert len(client.post(f"{path}?dry_run=true", content=SHIRES, headers=token).json()["additions"]) == 10
    client.headers.update(cookie_for(application, realm.campaign, moderator) | {"Sec-Fetch-Site": "same-origin"})
    checked = client.post(f"{realm.root}/import", files={"file": ("shires.json", SHIRES)})
    assert "would add 5 territories" in checked.text and not realm.lands()
    form = form_in(checked, "/import")
    assert "See the atlas" in client.post(form.action, data=form | {"import": "yes"}).text and len(realm.lands()) == 5


def test_outlines_stay_out_of_the_log_and_the_gallery_and_travel_in_a_backup(each_database, shires, regnal, tmp_path):
    application, store = shires.application, PictureStore(shires.application)
    assert not any(b"rings" in line for line in application.ledger.store.lines(shires.campaign))
    (digest,) = store.picture_sizes(shires.campaign)
    assert store.viewable(shires.campaign) == set()
    with pytest.raises(Missing):
        picture_for(application, shires.campaign, digest)
    with pytest.raises(Missing):
        shires.act("import_map", places=[{"name": "Only one"}], shapes=digest)
    regnal("backup", "-o", tmp_path / "backup.zip")
    regnal("restore", tmp_path / "backup.zip", "--as", "copy")
    assert list(store.picture_sizes("copy")) == [digest] and terrain(shires, "copy").is_imported


def test_a_campaign_from_a_log_alone_has_a_map_and_gets_its_borders_back_from_the_file(shires, regnal, tmp_path):
    regnal("export", shires.campaign, "-o", tmp_path / "log.jsonl")
    regnal("import", "moved", tmp_path / "log.jsonl")
    assert not terrain(shires, "moved").is_imported and len(terrain(shires, "moved").regions) == 5
    (file := tmp_path / "map.json").write_bytes(SHIRES)
    assert "Added 1 map" in regnal("import", "moved", file) and terrain(shires, "moved").is_imported


def test_shapely_is_loaded_only_to_draw_or_read_a_map():
    script = "import sys, api.app, cli.main, formats.importing; api.app.all_routers(); print('shapely' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"False"
