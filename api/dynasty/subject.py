"""What the subject `dynasty` adds to the site."""

from api.dynasty import almanac, characters, dynasties, first_steps, houses, joining, my_house
from api.web.subjects import MenuItem, Subject
from domain.dynasty.people import Character, Dynasty

SUBJECT = Subject(
    title="Houses and families",
    group="family",
    routers=(almanac.router, characters.router, dynasties.router, houses.router, joining.router, my_house.router),
    menu=(
        MenuItem("main", "Almanac", "/almanac"),
        MenuItem("main", "My house", "/my-house", lambda context: context.plays and context.is_member),
        MenuItem("family", "Houses", "/dynasties"),
        MenuItem("family", "Open houses", "/join"),
    ),
    first_steps=(first_steps.people,),
    links={Character.KIND: "/characters/{id}", Dynasty.KIND: "/dynasties/{id}"},
    game_parts={
        "skills": ("Skills", "Their names, meanings and caps. To remove one, empty its row."),
        "skill_points": ("Skill points", "What a new main character has to spend, from each age."),
        "roll_skills": ("Skills in rolls", "Which skill each built-in roll uses, if any."),
    },
    labels={
        "dynasty": "House",
        "dynasties": "Houses",
        "childrens_dynasty": "The children's house",
        "F": "Female",
        "M": "Male",
        "with_descendants": "Bring their descendants",
        "nearest_match": "Nearest kin who may marry",
        "nearest_by_ruling": "Nearest kin by ruling",
        "womens_spouses": "Spouses for a woman",
        "oldest_new": "Oldest new character",
        "mains": "Main characters",
        "survival": "Hardiness",
        "sons": "Names for sons",
        "sons[]": "Name",
        "daughters": "Names for daughters",
        "daughters[]": "Name",
        "skill_points[]": "Row",
        "people[]": "Person",
    },
    help="families#who-plays-what",
    exact_help={
        "families#marry-someone": ("propose_marriage", "accept_marriage", "decline_marriage", "marry", "divorce"),
        "playing#answer-notices-and-offers": ("accept_offer", "decline_offer"),
        "families#have-children": ("adopt", "legitimise", "name_true_father", "unseal_father"),
        "families#create-a-character": ("create_character", "approve_auxiliary", "found_dynasty"),
        "families#choose-an-heir": ("designate_heir", "set_succession_law", "appoint_head"),
        "families#name-a-regent": ("nominate_regent",),
        "families#carry-on-after-a-death": ("promote",),
        "moderating#hand-overs": ("hand_over_house", "assign_character"),
        "playing#your-first-ten-minutes": ("join.html", "my_house.html"),
        "playing#ask-about-the-past": ("almanac.html",),
        "playing#ask-about-kin-and-claims": ("ancestors.html", "descendants.html"),
        "actions": (
            "award_merit",
            "reorder_siblings",
            "bring_descendants",
            "rename",
            "rename_dynasty",
            "set_name_lists",
            "move_to_dynasty",
            "permit_mains",
        ),
    },
)
