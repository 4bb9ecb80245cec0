"""The read models on both databases: now, as of a year, and made again."""

from copy import deepcopy

import pytest
from msgspec import structs

from domain.dynasty.people import Character
from projections.reading.listings import all_listings
from tests.support.game import refused
from tests.support.village import AUNT, CAMPAIGN, FIRSTBORN, HEIR, KHAN, WIFE, found_village

pytestmark = pytest.mark.usefixtures("each_database")


def listed(application, list, /, **query):
    return application.listed(CAMPAIGN, list, query)


def names(application, list, /, **query):
    return [item.name for item in listed(application, list, **query)]


def test_a_list_as_of_a_year_is_what_it_was_at_the_end_of_that_year(application):
    found_village(application)
    kinds, seen = ("characters", "dynasties", "territories", "treasuries", "marriages", "reigns"), {}
    for year in range(1200, 1204):
        for draft in ("Draft", "Final"):
            application.act(CAMPAIGN, "rename", {"character": HEIR, "name": f"{draft} {year}"})
        application.act(CAMPAIGN, "grant_money", {"character": AUNT, "amount": 7, "reason": "A gift."})
        seen[year] = deepcopy([listed(application, kind) for kind in kinds])
        application.act(CAMPAIGN, "advance", {"from_year": year})
    assert {year: [listed(application, kind, year=year) for kind in kinds] for year in seen} == seen
    assert [(p.name, p.alive, p.age) for p in listed(application, "characters", year=1200)][::2] == [
        ("Yesugei", True, 90),
        ("Final 1200", True, 22),
    ]
    with refused("year_out_of_range"):
        listed(application, "characters", year=1205)


def test_the_listed_characters_are_the_live_states(application):
    found_village(application, years=12)
    with application.ledger.state(CAMPAIGN) as state:
        live = [structs.asdict(person) for person in state[Character]]
    shown = [structs.asdict(person) for person in listed(application, "characters")]
    assert [{field: person[field] for field in live[0]} for person in shown] == live


def test_a_rebuild_from_events_alone_gives_every_list_again(application):
    found_village(application, years=3).act(CAMPAIGN, "name_true_father", {"child": FIRSTBORN, "father": KHAN})

    def everything():
        asks = {
            name: {f: 1 for f, field in kind.query.model_fields.items() if field.is_required()}
            for name, kind in all_listings().items()
        }
        plain = [name for name, ask in asks.items() if ask.keys() <= {"character", "dynasty"}]
        return {
            (name, year): listed(application, name, year=year, **asks[name]) for name in plain for year in (None, 1201)
        }

    before = everything()
    application.projector.rebuild(CAMPAIGN)
    assert everything() == before
    assert before["paternities", None]


def test_every_birth_and_death_points_to_its_roll(application):
    found_village(application, years=2)
    rolls, people = ({item.id: item for item in listed(application, kind)} for kind in ("rolls", "characters"))
    death, birth = rolls[people[KHAN].death_roll], rolls[people[FIRSTBORN].birth_roll]
    assert (death.purpose, death.character, death.outcome) == ("old_age", KHAN, "dies")
    assert (birth.purpose, birth.character, birth.year) == ("birth", WIFE, 1201)
    told = {type: listed(application, "chronicle", type=type, year=1201) for type in ("died", "born")}
    assert [line.roll for line in told["died"] + told["born"]] == [death.id, birth.id]


def test_rolls_are_found_by_character_year_and_purpose(application):
    found_village(application, years=3)
    assert [roll.year for roll in listed(application, "rolls", character="Hoelun")] == [1201, 1202, 1203]
    assert [roll.character for roll in listed(application, "rolls", year=1201, purpose="old_age")] == [KHAN, AUNT]
    (found,) = listed(application, "rolls", character=WIFE, year=1202, purpose="birth")
    application.projector.rebuild(CAMPAIGN)
    assert listed(application, "rolls", id=found.id) == [found]


def test_a_life_story_and_a_houses_history_hold_only_their_own_lines(application):
    found_village(application, years=1)
    life = [line.text for line in listed(application, "chronicle", character=KHAN)]
    assert "Yesugei died of old age, aged 91." in life
    assert "Onon passed from Yesugei to Temujin by inheritance." in life
    assert all("Yesugei" in line for line in life)
    history = [line.type for line in listed(application, "chronicle", dynasty="Kiyat")]
    assert {"died", "born", "head_seated"} <= set(history)
    assert [line.type for line in listed(application, "chronicle", dynasty="Olkhunut")] == ["head_seated"]


def test_ancestors_descendants_and_the_line_of_succession(application):
    found_village(application, years=1)
    assert [(p.id, p.generation) for p in listed(application, "ancestors", character=FIRSTBORN)] == [
        (HEIR, 1),
        (WIFE, 1),
        (KHAN, 2),
    ]
    assert [p.id for p in listed(application, "descendants", character=KHAN)] == [HEIR, FIRSTBORN]
    assert [p.id for p in listed(application, "descendants", character=KHAN, year=1200)] == [HEIR]
    assert [[p.id for p in listed(application, "succession", dynasty="Kiyat", year=y)] for y in (1200, 1201)] == [
        [HEIR],
        [FIRSTBORN],
    ]


def test_after_many_cousin_marriages_each_ancestor_is_visited_once_and_repeats_are_marked(application):
    # Each generation is a brother and a sister, so the eldest are reached by 2**39 paths.
    people = [
        {"ref": f"{sex}{n}", "name": f"{sex}{n}", "sex": sex, "dead": True}
        | ({"father": f"M{n - 1}", "mother": f"F{n - 1}"} if n else {})
        for n in range(41)
        for sex in "MF"
    ]
    application.found(CAMPAIGN, {"year": 1200})
    application.act(CAMPAIGN, "import_roster", {"people": people})
    for walk, start in (("ancestors", "M40"), ("descendants", "M0")):
        assert [person.repeated for person in listed(application, walk, character=start)] == [False] * 2 + [True] * 78


def test_a_search_takes_text_as_text_and_finds_old_names(application):
    found_village(application).act(CAMPAIGN, "rename", {"character": HEIR, "name": "100% O'Khan_"})
    assert [names(application, "characters", name=text) for text in ("%", "_", "'", "TEMU")] == [["100% O'Khan_"]] * 4
    assert names(application, "characters", name="\\") == []
    assert names(application, "characters", sort="name") == ["100% O'Khan_", "Börte", "Hoelun", "Yesugei"]
