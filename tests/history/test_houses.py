"""What changed for a house, its timeline, and the tree in its book."""

from itertools import pairwise

from domain.dynasty.people import Character
from projections.dynasty.family_tree import Branch, Union
from projections.dynasty.tree_plates import in_plates
from projections.history.charts import Chart
from tests.support.court import VANE


def changed(court, **dates):
    return [line.text for line in court.listed("house_changes", dynasty=VANE, **dates)]


def test_changes_between_two_dates_come_most_important_first(court):
    court.next_month()
    court.rule("marry", character="Bram", spouse="Alys")
    mistake = court.rule("kill_character", character="Maud")
    court.rule("reverse_action", action=mistake)
    court.next_month()
    court.rule("kill_character", character="Aldric")
    court.advance()
    court.rule("kill_character", character="Wat")
    told = changed(court, from_year=1200, from_month="Thaw")
    order = ["Aldric died", "Hugh became head", "Crownland passed", "Wat died", "Bram married Alys"]
    assert [start for line in told for start in order if line.startswith(start)] == order
    assert not any(line.startswith("Maud died") for line in told)
    assert "Bram married Alys." in (thaw := changed(court, from_month="Thaw", year=1200, month="Thaw"))
    assert not any("Aldric" in line for line in thaw)
    assert not any("Aldric" in line for line in changed(court))
    page = court.page(f"/dynasties/{VANE}/changes", from_year=1200, from_month=3)
    assert "From the start of Seed 1200 to today" in page and "Hugh, in place of Aldric" in page
    assert "Living members5 −2" in page and "married" not in page


def test_no_line_is_cut_off(court):
    for number in range(210):
        court.act("rename", character=3, name=f"W{number}")
    assert sum("the name" in line for line in changed(court)) == 210
    pages = [court.page(f"/dynasties/{VANE}/changes", page=page) for page in (1, 2)]
    assert sum(page.count("the name") for page in pages) == 210


def test_dates_in_the_wrong_order_are_refused_beside_the_form(court):
    court.advance()
    page = court.page(f"/dynasties/{VANE}/changes", status=422, from_year=1201, year=1200)
    assert "The first date is after the second" in page and "What changed" in page


def test_the_timeline_and_its_charts_have_a_text_form(court):
    court.advance()
    court.rule("kill_character", character="Aldric")
    page = court.page(f"/dynasties/{VANE}/timeline")
    assert "Living members: 6, down from 7 in 1200" in page
    assert "1200–1201: Aldric, who died." in page and "Edgar 1171–1190" in page
    assert "1201" not in court.page(f"/dynasties/{VANE}/timeline", year=1200).partition("The charts as a table")[2]


def test_a_chart_has_round_marks_and_holds_its_values():
    chart = Chart.of(1200, [0, 730, -90])
    assert list(chart.amounts.ticks(4)) == [-500, 0, 500, 1000]
    assert chart.trace == "M0 66.67L50 18L100 72.67"


def test_the_book_has_the_family_tree(court):
    tree = court.page(f"/dynasties/{VANE}/book").rpartition("The family tree")[2].partition("The lives")[0]
    assert all(name in tree for name in ("Plate 1", "Aldric", "m. Isolde", "Edgar", "Robin"))
    assert "Hugh b. 1174 Robin b. 1195" in tree, "A phone shows the plate as a list."


def test_a_deep_tree_goes_on_from_plate_to_plate():
    line = [Branch(Character(id, str(id), "M", None)) for id in range(6)]
    for parent, child in pairwise(line):
        parent.unions = [Union(None, children=[child])]
    assert [(plate.roots[0].person.id, plate.continues) for plate in in_plates(line[:1])] == [(0, None), (2, 1), (4, 2)]
