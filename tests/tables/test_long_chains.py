"""The forecast of the largest chains of tables that a game file can hold is quick, and never understates a risk."""

from fractions import Fraction
from time import process_time

from domain.dynasty.people import Character
from domain.lifecycle.forecast import forecast
from domain.own_rules.life_tables import LifeTable
from domain.tables.odds import dangers
from domain.tables.risks import THE_REST
from domain.tables.rollers import Roller
from tests.support.game import Game


def chained(count, **keys):
    """A 1 kills, a 100 ends it, and every other face leads on to one of the later tables."""

    def row(number, face):
        later = count - 1 - number
        onward = {"then": f"T{number + 1 + face % later}"} if later and face < 100 else {}
        return {"low": face, "high": face, "outcome": f"Face {face}"} | ({"effect": "dies"} if face == 1 else onward)

    return [
        {"name": f"T{n}", "dice": "d100", "rows": [row(n, face) for face in range(1, 101)], **keys}
        for n in range(count)
    ]


def crowd(tables, size):
    game = Game(matchmaking="off")
    skills = [{"melee": n % 5, "spy": n // 5 % 5, "survival": n // 25 % 4} for n in range(size)]
    game.act(
        "import_roster",
        people=[
            {"ref": f"r{n}", "name": f"P{n}", "sex": "M", "born": 1180, "skills": each} for n, each in enumerate(skills)
        ],
    )
    game.act("change_game", parts={"named_tables": tables})
    return game


def test_a_chain_gives_the_chance_that_is_worked_out_by_hand():
    first, *rest = chained(3)
    game = crowd([first | {"when": "yearly"}, *rest], 50)
    last = Fraction(1, 100)
    middle = last + Fraction(98, 100) * last
    assert {risk.death for risk in forecast(game.state)} == {str(last + Fraction(49, 100) * (middle + last))}


def test_sixty_chained_yearly_tables_give_an_upper_limit_in_good_time():
    game = crowd(chained(60, when="yearly", modifiers=[{"skill": "Melee", "against": True}, {"skill": "Spy"}]), 300)
    began = process_time()
    risks = forecast(game.state)
    LifeTable(game.state.rules).age_at_death()
    assert process_time() - began < 3
    assert len(risks) < 5 * 300
    person, survives = game.state[Character][2], Fraction(1)
    for table in game.state.rules.named_tables:
        survives *= 1 - dangers(game.state, table, Roller(person.id, None))[person.id]
    (limit,) = (risk for risk in risks if (risk.character, risk.purpose) == (person.id, THE_REST))
    assert Fraction(limit.death) >= 1 - survives
