"""The part of a year's turn that decides who lives and who heads a house. An outlook plays it thousands of times."""

from domain.campaign.order import MONTH, TURN, aftermath, run
from domain.core.scene import Phase, Scene
from domain.core.years import Month, MonthBegan, YearBegan, month_of, months_in_year
from domain.dynasty.marriage import part_the_dead
from domain.dynasty.people import Character
from domain.dynasty.players import settle_players
from domain.dynasty.succession import settle_seats
from domain.lifecycle.ageing import everyone_ages
from domain.lifecycle.conception import end_requests_of_the_dead
from domain.lifecycle.planning import end_plans_of_the_parted, end_requests_made_for_the_unplayed
from domain.lifecycle.unplayed import take_census
from domain.tables.tables import NamedTableRules

SUBJECTS = ("lifecycle", "tables", "yearly_tables")
# Ages follow from the year. One house is not the world, which is taken to stay as full as it is.
LEFT_OUT = (everyone_ages, take_census)
FAMILY_AFTERMATH: list[Phase] = [
    part_the_dead,
    end_requests_of_the_dead,
    end_requests_made_for_the_unplayed,
    end_plans_of_the_parted,
    settle_seats,
    settle_players,
]


def _settle_the_family(scene: Scene) -> None:
    for step in FAMILY_AFTERMATH if scene.state.touches(Character) else ():
        step(scene)


SHORT_TURN = [
    (subject, _settle_the_family if phase is aftermath else phase)
    for subject, phase in TURN
    if phase is aftermath or (subject in SUBJECTS and phase not in LEFT_OUT)
]


SHORT_MONTH = [(subject, phase) for subject, phase in MONTH if subject in SUBJECTS]


def pass_a_year(scene: Scene) -> None:
    """Months are played only if a table rolls by them."""
    state = scene.state
    monthly = any(table.when == "monthly" for table in NamedTableRules.of(state).named_tables)
    while monthly and (number := month_of(state) + 1) <= months_in_year(state):
        scene.record(MonthBegan(state[Month].next_id, number, state.rules.months[number - 1], scene.action))
        run(SHORT_MONTH, scene)
        _settle_the_family(scene)
    scene.record(YearBegan(state.year + 1, scene.action))
    run(SHORT_TURN, scene)
    if monthly:
        run(SHORT_MONTH, scene)
    _settle_the_family(scene)
