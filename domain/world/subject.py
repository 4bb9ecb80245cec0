"""What the subject `world` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.world import claims, peoples, regions, tribes
from domain.world.module import WORLD, world_flaws

SUBJECT = Subject(
    module=WORLD,
    files=(claims, peoples, regions, tribes),
    purposes={
        "region": Purpose(takes_modifiers=True, modified_alone=True),
        "people": Purpose(takes_modifiers=True, modified_alone=True),
    },
    game_flaws=(world_flaws,),
    sealable=False,
)
