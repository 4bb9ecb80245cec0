"""Replacing the tables, and seeing the effect first."""

from fractions import Fraction as F

import pytest

from domain.core.actions import action_named
from domain.core.refusals import Refused
from domain.dynasty.people import Character
from domain.game_file.changing import ChangeGame
from domain.own_rules.effects import compare, effect_of
from domain.own_rules.life_tables import LifeTable
from formats.game_files import example_tables, parts_to_change, read_game, write_game
from formats.rule_files import read_toml
from games import rules_of
from tests.support.game import Game, player, refused

GENTLER = read_toml(example_tables("gentler").encode())


def rows(*spans, **last):
    made = [{"low": low, "high": high, "outcome": "healthy"} for low, high in spans]
    return [*made[:-1], made[-1] | last]


def birth(*spans, name="birth", from_age=None, **last):
    return {"name": name, "sides": 20, "from_age": from_age, "rows": rows(*spans, **last)}


def deaths(*bands):
    return {"sides": 20, "bands": [{"from_age": a, "to_age": b, "chance": chance} for a, b, chance in bands]}


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (
            {"birth": [birth((1, 6), (9, 20))]},
            "Row 2 of the birth table (9–20) leaves a gap before it: nothing covers 7–8.",
        ),
        ({"birth": [birth((1, 6), (6, 20))]}, "Row 2 of the birth table (6–20) overlaps row 1 (1–6)."),
        ({"birth": [birth((5, 6), (1, 20))]}, "Row 1 of the birth table (5–6) overlaps row 2 (1–20)."),
        ({"birth": [birth((2, 20))]}, "Row 1 of the birth table (2–20) leaves a gap before it: nothing covers 1."),
        ({"birth": [birth((1, 19))]}, "Row 1 of the birth table (1–19) leaves a gap after it: nothing covers 20."),
        ({"birth": [birth((1, 21))]}, "Row 1 of the birth table (1–21) runs past the d20."),
        ({"birth": [birth((20, 1))]}, "Row 1 of the birth table (20–1) ends before it begins."),
        ({"birth": [birth((1, 20), then="worse")]}, "Row 1 of the birth table leads to worse, and there is no such"),
        ({"birth": [birth((1, 20), then="birth")]}, "Row 1 of the birth table leads back to birth"),
        ({"birth": [birth((1, 20), effects=["no_child", "twins"])]}, "Row 1 of the birth table has no child"),
        ({"birth": [birth((1, 20)), birth((1, 20), name="lost")]}, "Nothing leads to the lost table"),
        ({"birth": [birth((1, 20)), birth((1, 20))]}, "Two tables are called birth."),
        ({"birth": [birth((1, 20), from_age=30)]}, "No table covers mothers under 30."),
        ({"old_age": deaths((40, 49, 1), (51, None, 5))}, "Row 2 of the old-age table (51 and up) leaves a gap before"),
        ({"old_age": deaths((40, None, 1), (60, None, 5))}, "Row 2 of the old-age table (60 and up) overlaps row 1"),
        ({"old_age": deaths((40, 90, 1))}, "nothing covers 91 and up."),
        ({"old_age": deaths((40, None, 0))}, "Row 1 of the old-age table would let the old live for ever."),
        ({"old_age": deaths((40, None, 21))}, "Row 1 of the old-age table has a chance above its d20."),
        ({"childhood": deaths((0, 10, 3))}, "Row 1 of the childhood table (0–10) leaves a gap after it"),
    ],
)
def test_a_faulty_table_is_refused_by_its_row(game, tables, message):
    with refused("invalid_input") as caught:
        game.act("change_game", parts={"tables": tables})
    assert message in str(caught.value)
    assert game.state.rules == Game().state.rules


def test_tables_that_branch_without_measure_are_refused(game):
    def step(number):
        onward = [{"low": n, "high": n, "outcome": "on", "then": f"t{number + 1}"} for n in range(1, 21)]
        return {"name": f"t{number}", "sides": 20, "rows": onward}

    with pytest.raises(Refused, match="more than 40 ways"):
        game.act("change_game", parts={"tables": {"birth": [*map(step, range(11)), birth((1, 20), name="t11")]}})


def test_only_a_moderator_changes_the_tables_and_only_to_something_new(game):
    with refused("role"):
        game.act("change_game", player(1), parts=GENTLER)
    with refused("no_change"):
        game.act("change_game", parts=read_toml(example_tables("steppe").encode()))


@pytest.mark.parametrize(("age", "none", "twins"), [(33, F(1, 2), F(8, 1_000)), (34, F(4, 5), F(5, 1_000))])
def test_births_on_a_d1000_give_twins_and_fall_off_with_age(game, age, none, twins):
    game.act("change_game", parts=GENTLER)
    mother = game.person("Alan", "F", age, spouse=game.person("Dobun"))
    odds = game.odds("advance", lambda state, _: len(state[Character].where("mother", mother)), from_year=1200)
    assert (odds[0], odds[2]) == (none, twins)


def test_an_old_age_table_rolls_from_its_own_first_age(game):
    game.act("change_game", parts={"tables": {"old_age": deaths((30, None, 20))}})
    young, old = game.person("Young", age=28), game.person("Old", age=29)
    game.advance()
    assert (game[young].alive, game[old].alive) == (True, False)


def figures(game, action, **input):
    return {figure.name: figure for figure in effect_of(game.state, action_named(action).parse(input))}


def test_the_effect_sets_the_exact_figures_side_by_side(game):
    lives = map(LifeTable, (game.state.rules, ChangeGame.parse({"parts": GENTLER}).game(game.state)))
    effect = {figure.name: figure for figure in compare(*lives)}
    grown, risk = effect["A child born alive comes of age"], effect["A birth roll kills the mother, from age 15"]
    assert (grown.before.exactly, F(grown.after.exactly)) == ("4913/8000", F(94 * 98 * 98, 100**3))
    assert (risk.before.exactly, F(risk.after.exactly)) == ("321/2000", F(50, 1_000) * F(3, 20))
    adult = effect["Life expectancy of those who come of age"].before.value
    assert round(adult, 9) == 46.129642359
    at_birth = 5 * 3 / 20 + 10 * 51 / 400 + 15 * 867 / 8000 + adult * 4913 / 8000
    assert effect["Life expectancy at birth"].before.value == pytest.approx(at_birth, abs=1e-12)
    assert game.state.rules == Game().state.rules


def test_a_house_rule_has_its_effect_shown_too(game):
    effect = figures(game, "set_rules", rules={"old_age_every": 2})
    assert round(effect["Life expectancy of those who come of age"].after.value, 1) == 48.6


@pytest.mark.parametrize(("every", "mean"), [(1, 69), (3, 107)])
def test_a_chance_that_never_rises_still_has_an_exact_life_expectancy(every, mean):
    """One in twenty from the age of 50 is nineteen rolls outlived, on average."""
    game = Game(old_age_every=every)
    game.act("change_game", parts={"tables": {"old_age": deaths((50, None, 1))}})
    assert LifeTable(game.state.rules).age_at_death(alive_at=15) == mean


def test_the_tables_in_force_come_back_the_same_from_a_file(game):
    game.act("change_game", parts=GENTLER)
    other = Game()
    other.act("change_game", parts=parts_to_change(other.state.rules, read_game(write_game(game.state.rules).encode())))
    assert other.state.rules == game.state.rules
    assert game.state.rules.tables != rules_of("steppe").tables


def test_a_file_saved_on_windows_reads_the_same():
    assert read_toml(example_tables("gentler").replace("\n", "\r\n").encode("utf-8-sig")) == GENTLER


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "The file has no keys."),
        (b"[tables.old_age\n", "line 1"),
        ("[tables.old_age]".encode("utf-16"), "Save the file as UTF-8"),
        (b"[tables.oldage]\nsides = 6", "tables.oldage: There is no such key. Did you mean old_age?"),
        (b"[tables.old_age]\nbands = [{from_age = 1, chance = 1}, {from_age = 2}]", "old_age.bands[2].chance: This"),
        (b"[old_age]\nsides = 6", "old_age: This belongs under tables. Head it [tables.old_age]."),
        (b"[[birth]]\nsides = 6", "birth: This belongs under tables. Head it [[tables.birth]]."),
        (b'[tables.birth]\nname = "birth"', "tables.birth: This is a list, even of one."),
        (b"[[tables.old_age]]\nsides = 6", "tables.old_age: This is a table of keys."),
        (b"[tables.childhood]\nbands = { from_age = 0 }", "tables.childhood.bands: This is a list"),
        (b'[[tables.birth]]\nrows = [{ effects = "twins" }]', "rows[1].effects: This is a list"),
        (b"[[tables.birth]]\nrows = [[1, 6]]", "tables.birth[1].rows[1]: This is a table of keys. Use braces"),
        (b"a = " + b"[" * 50_000, "nested too deeply"),
        (b"#" * 200_001, "at most 200 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(Refused) as caught:
        read_game(content, rules_of("steppe"))
    assert message in str(caught.value)
