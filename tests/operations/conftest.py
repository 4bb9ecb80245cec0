import pytest

from benchmarks.rig.population import Population


@pytest.fixture
def steppe(application):
    """A small campaign with three years behind it."""
    people = Population(application, "steppe", 100)
    for _ in range(3):
        people.live_a_year()
    return people
