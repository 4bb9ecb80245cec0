"""What the subject `violet_flower` adds to the site."""

from api.violet_flower import encounters, expedition, first_steps, heroes
from api.web.subjects import MenuItem, Panel, Subject
from domain.violet_flower.echoing import Guidestone
from domain.violet_flower.encounter.field import Encounter
from domain.violet_flower.fighters import Fighter, Hero

SUBJECT = Subject(
    title="Expeditions",
    group="fighting",
    routers=(encounters.router, expedition.router, heroes.router),
    menu=(
        MenuItem("main", "Expedition", "/expedition", lambda context: not context.has("dynasty")),
        MenuItem("fighting", "Expedition", "/expedition", lambda context: context.has("dynasty")),
    ),
    panels=(
        Panel("roll", "violet_flower/damage.html", encounters.damage_of_a_hit),
        Panel("roll", "violet_flower/other_attacks.html", encounters.round_of_an_attack),
        Panel("character", "violet_flower/panel.html", expedition.quests_of),
        Panel("front", "violet_flower/panel.html", expedition.on_the_road),
        Panel("my_house", "violet_flower/panel.html", expedition.own_heroes),
        Panel("rules", "violet_flower/rules.html", expedition.readings),
    ),
    first_steps=(first_steps.heroes,),
    links={
        Encounter.KIND: "/encounters/{id}",
        Guidestone.KIND: "/guidestones/{id}",
        Hero.KIND: "/heroes/{id}",
        Fighter.KIND: "/fighters/{id}",
    },
    next_steps={"begin_encounter": Encounter.KIND, "roll_hero": Hero.KIND},
    shared_ids={Hero.KIND: Fighter.KIND},
    game_parts={"wares": ("Wares", "What an expedition can buy.")},
    help="violet-flower",
    exact_help={
        "violet-flower#make-a-hero": ("making.html", "hero.html", "roll_hero", "choose_hero_skills", "set_out"),
        "violet-flower#carry-gear": ("shop.html", "buy_gear", "drop_gear", "give_gear", "ready_gear"),
        "violet-flower#roll-a-check": ("roll_save", "roll_skill"),
        "violet-flower#fight-an-encounter": (
            "encounter.html",
            "round.html",
            "fighter.html",
            "add_foes",
            "answer_blows",
            "begin_encounter",
            "begin_round",
            "close_turn",
            "end_encounter",
            "give_aid",
            "join_encounter",
            "order_attack",
            "order_hold",
            "order_retreat",
        ),
        "violet-flower#rest-and-followers": ("rest_company", "recruit_follower", "name_follower", "dismiss_follower"),
        "violet-flower#visit-a-guidestone": ("guidestone.html", "raise_guidestone", "visit_guidestone", "name_paragon"),
    },
)
