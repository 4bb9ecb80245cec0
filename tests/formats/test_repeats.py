"""A file that meets people and things which the campaign already has."""

import re

from tests.support.host import ROOT
from tests.support.spreadsheets import xlsx


def differences(report):
    pattern = r"(.+) is already here and is not changed\. The file differs in: (.+)\."
    return [found.groups() for warning in report.warnings if (found := re.fullmatch(pattern, warning.message))]


def test_a_namesake_who_came_later_does_not_spoil_a_repeated_import(office, application):
    roster = (ROOT / "examples/roster.csv").read_bytes()
    office.load(roster)
    application.act("steppe", "create_character", {"name": "Möngke", "sex": "M", "age": 0, "role": "auxiliary"})
    again = office.load(roster)
    assert (again.additions, again.warnings, again.already_here) == ([], [], 14)


def test_a_name_means_someone_in_the_file_unless_only_the_campaigns_can_be_meant(office):
    office.load("Name,Sex,Born\nBatu,M,1140\nJebe,M,\n")
    people = [["Name", "Born", "Father"], ["Batu", 1165, "Batu"], ["Jebe", 1166, None]]
    people += [["Saran", 1190, "Batu"], ["Naran", 1190, "Jebe"]]
    office.load(xlsx({"People": people, "Balances": [["Character", "Balance"], ["Batu", 5]]}))
    assert [person.father for person in office.listed("characters")] == [None, None, 1, None, 3, 4]
    assert [purse.id for purse in office.listed("treasuries")] == [3]


def test_every_fact_of_a_person_that_is_left_as_it_was_is_named(office, application):
    office.load("Name,House,Sex,Age\nBatu,Khasar,M,30\nAl,Khasar,F,28\nKid,Khasar,M,8\n")
    report = office.load(
        "Name,House,Sex,Age,Father,Spouse,Player,Skills,Barren,Bastard\n"
        "Batu,Khasar,M,30,,Al,Ann,Melee 7,,\nAl,Khasar,F,28,,,,,yes,no\nKid,Khasar,M,8,Batu,,,,no,yes\n"
    )
    assert differences(report) == [
        ("Batu", "role, spouse, player, skills"),
        ("Al", "barren"),
        ("Kid", "legitimate, father"),
    ]
    assert (report.additions, application.accounts.members("steppe")) == ([], [])


def test_what_a_file_leaves_unsaid_or_adds_is_no_difference(office):
    office.load("id,name,born,house,barren,player,role,status\na,A,1170,Khasar,yes,Ann,main,\nb,B,1170,,,,,dead\n")
    assert differences(office.load("id,name,player,spouse\na,A,ann,c\nb,B,,\nc,C,,\n")) == []
    report = office.load("id,name,house,status,divorced\na,A,Ulaan,dead,c\nb,B,,alive,\n")
    assert differences(report) == [("A", "alive, house, divorced"), ("B", "alive")]


def test_the_other_sheets_name_their_differences_too(office):
    def book(state, regent, player, began, source, bonus, ransom, plan):
        return xlsx(
            {
                "People": [["Name", "Age", "House", "Plan"], ["Batu", 30, "Khasar", plan], ["Al", 30, "Khasar"]],
                "Game": [["State"], [state]],
                "Houses": [["Name", "Regent", "Player"], ["Khasar", regent, player]],
                "Marriages": [["Character", "Spouse", "Began"], ["Batu", "Al", began]],
                "Territories": [["Name", "Source"], ["Onon", source]],
                "Items": [["Name", "Holder", "Use", "Bonus"], ["Bow", "Al", "weapon", bonus]],
                "Captives": [["Captive", "Captor", "Ransom"], ["Al", "Batu", ransom]],
                "Fields": [["Name", "Seen by"], ["Plan", "moderators"]],
            }
        )

    office.load(book("Khanate", "Al", "Ann", 1190, "land", 1, 10, "Flee"))
    assert differences(office.load(book("Horde", "Batu", "Bo", 1191, "trade", 2, 20, "Stay"))) == [
        ("Al's captivity", "ransom"),
        ("The game", "state"),
        ("House Khasar", "player"),
        ("House Khasar", "regent"),
        ("Bow", "bonus"),
        ("The marriage of Batu and Al", "began"),
        ("Its Plan", "value"),
        ("Onon", "source"),
    ]
