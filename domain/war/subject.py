"""What the subject `war` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.war import (
    armies,
    battle_sheets,
    battles,
    bonds,
    calling,
    declaring,
    fighting,
    leaders,
    marching,
    raising,
    sheets,
    sieges,
    stakes,
    wars,
)
from domain.war.legs import MARCH_STAGES
from domain.war.module import WAR

SUBJECT = Subject(
    module=WAR,
    files=(
        armies,
        battle_sheets,
        battles,
        calling,
        declaring,
        fighting,
        leaders,
        marching,
        raising,
        sheets,
        sieges,
        wars,
    ),
    sheets=(
        sheets.LevyEntry,
        sheets.WarEntry,
        sheets.ArmyEntry,
        sheets.SiegeEntry,
        battle_sheets.WoundEntry,
        battle_sheets.BattleEntry,
        battle_sheets.BattleModifierEntry,
    ),
    purposes={
        "march_order": Purpose(),
        "battle_ambush": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="ambush"),
        "battle_round": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="battle"),
        "battle_retreat": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="retreat"),
        "battle_fate": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="wounds"),
        "siege_assault": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="siege"),
        "siege_attrition": Purpose(takes_modifiers=True, overruled_alone=True, assets_under="attrition"),
    },
    unfinished=(battles.a_battle_is_held,),
    own_interest=(stakes.names_own_war,),
    returning=(battles.Battle,),
    budget_lines=(armies.pay_in_the_budget,),
    bonds=bonds.BONDS,
    stages={marching.MarchArmy.NAME: MARCH_STAGES},
)
