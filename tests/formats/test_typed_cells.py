"""Cells as people fill them in."""

import pytest

from formats.spreadsheets import cells


def messages(report):
    return [problem.message for problem in report.problems]


@pytest.mark.parametrize(
    ("typed", "age"),
    [("45", 45), ("45 years", 45), ("1 year old", 1), ("45y/o", 45), ("Aged 9", 9), ("Newborn", 0), ("18 months", 1)],
)
def test_an_age_is_read_with_its_unit(typed, age):
    assert cells.age(typed) == age


@pytest.mark.parametrize("typed", ["~30", "3.5", "old", "years", "30-40", "2 years 6 months"])
def test_a_doubtful_age_is_refused(typed):
    with pytest.raises(ValueError, match="not a whole number of years"):
        cells.age(typed)


@pytest.mark.parametrize("heading", ["Status", "Died"])
def test_a_death_is_read_from_words_with_or_without_its_year(office, heading):
    typed = ["Deceased (1199)", "died in 1199", "Dead - 1199", "† 1199", "d. 44 BC", "KIA", "Killed in action", "Alive"]
    office.load(f"Name,Sex,{heading}\n" + "".join(f"P{n},M,{cell}\n" for n, cell in enumerate(typed)))
    ends = [(person.alive, person.died) for person in office.people().values()]
    assert ends == [*[(False, 1199)] * 4, (False, -44), (False, None), (False, None), (True, None)]


def test_the_year_in_a_status_dates_an_age_and_must_agree_with_the_year_of_death(office):
    sheet = "Name,Age,Died,Status\nBatu,40,{},Deceased (1190)\n"
    assert messages(office.take(sheet.format(1191))) == ["The year of death is given as both 1191 and 1190."]
    office.load(sheet.format(""))
    assert office.people()["Batu"].born == 1150


def test_words_for_unmarried_mean_nobody_unless_someone_is_so_named(office):
    typed = ["Unmarried", "single", "no", "none", "Not married", "Nobody"]
    office.load("Name,Age,Spouse\nNobody,30,\n" + "".join(f"P{n},30,{cell}\n" for n, cell in enumerate(typed)))
    assert [marriage.partners for marriage in office.listed("marriages")] == [(7, 1)]
    (warning,) = office.load("Name,Age,Spouse\nP5,30,single\n").warnings
    assert warning.message.endswith("differs in: spouse.")


@pytest.mark.parametrize("total", ["Total: 7", "TOTAL 7 people", "Subtotal:2", "Total:"])
def test_a_total_with_its_number_in_the_same_cell_is_not_a_character(office, total):
    office.load(f"Name,Age\nBatu,40\n{total},\nTotalia,30\n")
    assert sorted(person.name for person in office.listed("characters")) == ["Batu", "Totalia"]


def test_a_player_written_with_and_without_a_prefix_gets_a_warning(office):
    (warning,) = office.load("Name,Age,Player\nBatu,40,pepe\nJebe,30,@Pepe\nOra,20,u/lu\n").warnings
    assert warning.message == "pepe and @Pepe would be two members. If they are one person, write pepe each time."
    (warning,) = office.take("Name,Age,Player\nNaran,40,Lu\nToghan,30,@Pepe\n").warnings
    assert warning.message.startswith("u/lu and Lu would be two members.")


def test_a_column_that_means_something_else_says_how_to_map_it(office):
    sheet = "Name,Age,Role,Heir\nBatu,40,Khan,no\nKid,10,Heir,yes\n"
    heir, role, *again = messages(office.take(sheet))
    assert "not yes or no" in heir and "--map Heir=ignore" in heir
    assert "Type one of: main, auxiliary" in role and "--map Role=ignore" in role
    assert len(again) == 2
    assert "--map" not in messages(office.take(sheet, mapping={"Role": "role", "Heir": "ignore"}))[0]
    office.load(sheet, mapping={"Role": "new field", "Heir": "ignore"})


def test_a_misspelt_name_is_offered_the_nearest_who_could_be_meant(office):
    report = office.take("Name,Sex,Age,Father,Mother\nBatu,M,40,,\nBatta,F,40,,\nKid,M,10,Battu,Some Concubine\n")
    assert messages(report) == [
        "No one has the id or name Battu. Did you mean Batu? If not, give them a row of their own.",
        "No one has the id or name Some Concubine. Give them a row of their own, or empty this cell.",
    ]


def test_a_divider_is_no_character_and_any_other_lone_name_is_pointed_out(office):
    report = office.load("Name,Age\nHOUSE KHASAR,\nBatu,40\n--- Dead ---,\nUlaan clan\nHouse Cat,3\nIRBIS,\n")
    assert list(office.people()) == ["Batu", "House Cat", "IRBIS"]
    assert [warning.place.line for warning in report.warnings if "divider" in warning.message] == [2, 4, 5, 7]
