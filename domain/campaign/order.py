"""The order in which things happen: in a month, in a year's turn, and after any action."""

from functools import partial

from domain.character_rulings.legacies import note_legacies
from domain.character_rulings.second_mains import count_mains
from domain.core.scene import Phase, Scene
from domain.disputes.filing import lapse_disputes
from domain.disputes.standing_aside import flag_own_replay
from domain.duel.duels import end_duels_without_a_fighter
from domain.dynasty.heirs import drop_heirs_of_former_players
from domain.dynasty.marriage import part_the_dead
from domain.dynasty.offers import lapse_offers
from domain.dynasty.players import settle_players
from domain.dynasty.regency import settle_regencies
from domain.dynasty.succession import settle_seats
from domain.economy.bonuses import settle_bonuses
from domain.economy.following import settle_assets
from domain.economy.month import run_economy
from domain.intrigue.captivity import prisoners, unchain_the_dead
from domain.intrigue.items import belongings, hand_over_heirlooms
from domain.lifecycle.ageing import childhood, everyone_ages, old_age
from domain.lifecycle.childbirth import births
from domain.lifecycle.conception import end_requests_of_the_dead
from domain.lifecycle.matchmaking import matches
from domain.lifecycle.planning import (
    end_plans_of_the_parted,
    end_requests_made_for_the_unplayed,
    end_requests_of_former_players,
)
from domain.lifecycle.unplayed import take_census
from domain.orders.hand_overs import tell_displaced_players
from domain.orders.opening import open_orders
from domain.realm.dues import settle_dues
from domain.realm.inheritance import land_and_purse, release_estates, settle_estates
from domain.realm.tax import collect_tax
from domain.tables.debts import table_debts
from domain.tables.delays import delayed_rolls_fall_due
from domain.tables.occasions import monthly_named_tables, named_tables_at_birth, yearly_named_tables
from domain.ties.course import settle_ties, ties_fall_due
from domain.ties.dowries import collect_dowries, dowries_owed
from domain.titles.lands import follow_title_lands
from domain.titles.passing import settle_titles
from domain.titles.tribute import pay_tribute
from domain.tourneys.bouts import finish_overdue_tourneys
from domain.tourneys.tourneys import tourneys_hosted, withdraw_tourney_entries_of_former_players
from domain.violet_flower.heroes import heroes_follow_released_players
from domain.violet_flower.sparing import heroes_live_with_their_characters
from domain.violet_flower.wounds import heroes_die_with_their_characters
from domain.war.course import armies_and_wars, armies_move, settle_wars, shake_battles
from domain.war.fighting import fight_waiting_battles
from domain.war.raising import levies_recover, pay_armies
from domain.world.tribes import tribes_follow_released_players
from domain.year_undo.comparing import compare_with_the_first_run
from domain.yearly_tables.tables import yearly_tables

# What becomes of all that the dead leave.
BEQUESTS = [
    dowries_owed,
    table_debts,
    land_and_purse,
    belongings,
    prisoners,
    armies_and_wars,
    tourneys_hosted,
]

# These only tidy what is on record, so they run even for a module that is off: if it comes back on, no dead
# lord holds land. Running one twice is harmless.
AFTERMATH: list[Phase] = [
    part_the_dead,
    end_requests_of_the_dead,
    end_requests_made_for_the_unplayed,
    end_plans_of_the_parted,
    shake_battles,
    settle_seats,
    settle_players,
    settle_titles,
    partial(settle_estates, bequests=BEQUESTS),
    hand_over_heirlooms,
    release_estates,
    follow_title_lands,
    settle_ties,
    settle_regencies,
    unchain_the_dead,
    end_duels_without_a_fighter,
    settle_wars,
    settle_assets,
    settle_bonuses,
    end_requests_of_former_players,
    drop_heirs_of_former_players,
    withdraw_tourney_entries_of_former_players,
    tell_displaced_players,
    lapse_offers,
    lapse_disputes,
    count_mains,
    note_legacies,
    heroes_follow_released_players,
    tribes_follow_released_players,
    heroes_die_with_their_characters,
    heroes_live_with_their_characters,
    flag_own_replay,
]


def aftermath(scene: Scene) -> None:
    for step in AFTERMATH:
        step(scene)


def run(phases: list[tuple[str, Phase]], scene: Scene) -> None:
    """Each phase is listed with its subject, and is skipped while that subject is switched off."""
    for subject, phase in phases:
        if subject not in scene.state.rules.subjects_off:
            phase(scene)


# As each month begins. In a game without months, that is once in each turn.
MONTH: list[tuple[str, Phase]] = [
    ("economy", run_economy),
    ("war", pay_armies),
    ("war", armies_move),
    ("tables", delayed_rolls_fall_due),
    ("tables", monthly_named_tables),
]


def month_begins(scene: Scene) -> None:
    fight_waiting_battles(scene, aftermath)
    open_orders(scene, aftermath)  # even if the module has been switched off, because no sealed order may be dropped
    run(MONTH, scene)


TURN: list[tuple[str, Phase]] = [
    ("tourneys", finish_overdue_tourneys),
    ("lifecycle", everyone_ages),
    ("tables", yearly_named_tables),
    ("lifecycle", childhood),
    ("lifecycle", old_age),
    ("yearly_tables", yearly_tables),
    ("lifecycle", births),
    ("tables", named_tables_at_birth),
    ("campaign", aftermath),
    ("ties", ties_fall_due),
    ("lifecycle", matches),
    ("lifecycle", take_census),
    ("realm", collect_tax),
    ("titles", pay_tribute),
    ("realm", settle_dues),
    ("ties", collect_dowries),
    ("war", levies_recover),
    ("campaign", month_begins),
    ("year_undo", compare_with_the_first_run),
]
