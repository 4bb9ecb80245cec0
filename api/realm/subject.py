"""What the subject `realm` adds to the site."""

from api.realm import first_steps, territories, treasuries
from api.web.subjects import MenuItem, Panel, Subject
from domain.realm.territories import Territory

SUBJECT = Subject(
    title="Land and money",
    group="land",
    routers=(territories.router, treasuries.router),
    menu=(MenuItem("land", "Territories", "/territories"), MenuItem("land", "Treasuries", "/treasuries")),
    panels=(
        Panel("character_summary", "realm/holdings_panel.html", territories.holdings),
        Panel("house_summary", "realm/of_house.html", treasuries.wealth_of_house),
    ),
    first_steps=(first_steps.land,),
    links={Territory.KIND: "/territories/{id}"},
    labels={"payer": "From", "payee": "To", "leader_shares": "The leader's shares", "territories[]": "Territory"},
    help="land-and-war#grant-land",
    exact_help={
        "land-and-war#send-money": (
            "statement.html",
            "treasuries.html",
            "transfer",
            "credit",
            "cancel_dues",
        ),
        "land-and-war#collect-tax": ("set_yield",),
        "moderating#giving-out-land-money-and-titles": ("declare_state", "create_territory", "grant_money", "charge"),
        "actions": ("award_unclaimed", "conquer", "muster", "reward_followers", "share_loot"),
    },
)
