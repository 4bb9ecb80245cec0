"""Places and routes from CSV."""

import pytest

from formats.spreadsheets.writing import as_xlsx
from tests.support.maps import azgaar_like


def points(realm):
    return {name: (entry.x, entry.y) for name, entry in realm.lands().items()}


def test_places_are_created_or_moved_and_routes_join_them(realm):
    realm.act("create_territory", name="Ely", holder="Wulf")
    realm.act("place_territory", territory="Ely", x=5, y=5)
    report = realm.take("Name,X,Y,Terrain,Walls\nely,100,200,swamp,3\nYork,300,400,,\n")
    assert [(each.kind, each.name) for each in report.additions] == [("place", "Ely"), ("territory", "York")]
    assert points(realm) == {"Ely": (100, 200), "York": (300, 400)}
    assert [(place.ground, place.walls) for place in realm.listed("places")] == [("marsh", 3), (None, None)]
    realm.take("From;To;Days\nEly;York;12\nYork;Ely;12\n")
    assert realm.routes() == {"Ely-York": 12}
    assert realm.take("from,to,days\nYork,Ely,15\n").additions[0].detail == "15 days, in place of 12 days"
    before = realm.tip
    assert realm.take("from,to\nYork,Ely\n").already_here == 1 and realm.tip == before
    assert realm.routes() == {"Ely-York": 15}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Name,X,Y\nA,10.4,20.6\nB,999.5,0\n", [(10, 21), (1000, 0)]),
        ("Name;X;Y\nA;10,4;20,6\nB;999,5;0\n", [(10, 21), (1000, 0)]),
        ("Id,Burg,Province,X,Y\n1,A,Vale,100.25,50.5\n2,B,Vale,1700.25,650.5\n", [(45, 273), (955, 727)]),
        ("Town,Latitude,Longitude\nA,51.507,-0.128\nB,48.857 N,2.352 E\n", [(296, 45), (704, 955)]),
    ],
)
def test_real_coordinates_are_rounded_and_scaled_with_their_proportions_kept(realm, table, expected):
    report = realm.take(table)
    assert list(points(realm).items()) == list(zip("AB", expected, strict=True))
    assert "rounded" in report.warnings[0].message and len(realm.listed("characters")) == 3


def test_a_workbooks_places_are_scaled_and_rounded_too(realm):
    places = [["Territory", "X", "Y"], ["A", 100.25, 50.5], ["B", 1_700.25, 650.5]]
    assert not realm.take(as_xlsx({"Territories": [["Name"], ["A"], ["B"]], "Places": places})).problems
    assert points(realm) == {"A": (45, 273), "B": (955, 727)}


def test_towns_in_an_imported_maps_own_coordinates_land_where_they_belong(realm):
    realm.take(azgaar_like(5))
    realm.take("Burg,X,Y\nMidtown,800.4,500.2\nEastport,1200,250\n")
    assert (points(realm)["Midtown"], points(realm)["Eastport"]) == ((500, 500), (750, 250))


def test_towns_of_one_name_are_all_kept(realm):
    realm.take("Name,State,X,Y\nBury,Kent,1,1\nBury,Fife,2,2\nBury,Fife,3,3\n")
    assert list(points(realm)) == ["Bury (Kent)", "Bury (Fife)", "Bury (Fife) 2"]


def test_each_bad_row_is_named_and_nothing_is_imported(shires):
    before = shires.tip
    for table, problem in {
        "Name,X,Y\nA,1,1\nB,far,2\n": "Line 3, column X: far is not a number.",
        "Name,X,Y\nA,1,\n": "Line 2, column Y: Give both coordinates, or neither.",
        "Name,X,Y\n,1,1\n": "Line 2, column Name: This cannot be empty.",
        "Name,Lat,Lon\nA,95,0\n": "Line 2, column Lat: 95 is not a number of degrees",
        "Name,X,Y\n": "The file: The table has no rows to import.",
        "From,To\nWest,Atlantis\n": "Line 2: There is no territory called Atlantis.",
        "From,To\nWest,west\n": "Line 2: A route joins two different territories.",
        "From,To,Days\nWest,East,0\n": "Line 2: Days",
        "From,To,Days\nWest,East,5\nEast,West,6\n": "Line 3: An earlier row gives this route other days.",
    }.items():
        (found,) = shires.take(table).problems
        assert str(found).startswith(problem)
    assert shires.tip == before


def test_people_who_have_coordinates_are_still_people(realm):
    assert realm.take("Name,Age,X,Y\nBatu,40,1,2\n").tally == "1 character"
