"""What the subject `violet_flower` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.violet_flower import (
    checks,
    control,
    echoing,
    fighters,
    followers,
    gear,
    heroes,
    outfitting,
    overruling,
    rest,
    skills,
    sparing,
    wounds,
)
from domain.violet_flower.encounter import (
    attacks,
    ending,
    field,
    judging,
    morale,
    morale_rolls,
    moves,
    mustering,
    nerve,
    orders,
    rounds,
    strikes,
    turns,
)
from domain.violet_flower.module import VIOLET_FLOWER, ware_flaws

SUBJECT = Subject(
    module=VIOLET_FLOWER,
    files=(
        checks,
        echoing,
        attacks,
        ending,
        field,
        judging,
        morale,
        morale_rolls,
        moves,
        mustering,
        nerve,
        orders,
        rounds,
        strikes,
        turns,
        fighters,
        followers,
        gear,
        heroes,
        outfitting,
        rest,
        skills,
        sparing,
        wounds,
    ),
    purposes={
        "save": Purpose(takes_modifiers=True, takes_assets=True),
        "hero_skill": Purpose(takes_modifiers=True, takes_assets=True),
        "reaction": Purpose(takes_modifiers=True, takes_assets=True),
        "morale": Purpose(takes_modifiers=True, takes_assets=True),
        "expedition_initiative": Purpose(takes_modifiers=True, takes_assets=True, modified_alone=True),
        "expedition_attack": Purpose(
            takes_modifiers=True, takes_assets=True, overruled_alone=True, modified_alone=True
        ),
        "expedition_damage": Purpose(
            takes_modifiers=True, takes_assets=True, overruled_alone=True, modified_alone=True
        ),
    },
    own_interest=(control.names_own_company,),
    lift_harm=(overruling.lift_harm,),
    what_stays=(overruling.what_stays,),
    game_flaws=(ware_flaws,),
    sealable=False,
)
