"""What the subject `intrigue` adds to the site."""

from api.intrigue import captives, plots, shop
from api.web.subjects import MenuItem, Panel, Subject
from domain.intrigue.plots import Plot

SUBJECT = Subject(
    title="Plots, items and captives",
    group="secrets",
    routers=(captives.router, plots.router, shop.router),
    menu=(
        MenuItem("secrets", "Assassinations", "/assassinations"),
        MenuItem("secrets", "My plots", "/plots", lambda context: context.plays),
        MenuItem("land", "Shop", "/shop"),
        MenuItem("secrets", "Captives", "/captives"),
        MenuItem("moderate", "Queue of plots", "/queue"),
    ),
    panels=(
        Panel("my_house", "intrigue/plots_panel.html", plots.open_plots_of_mine),
        Panel("character", "intrigue/belongings_panel.html", shop.belongings),
        Panel("my_house", "intrigue/captives_panel.html", captives.captives_of_mine),
        Panel("advance", "intrigue/on_advance.html"),
        Panel("secrets", "intrigue/on_secrets.html"),
    ),
    links={Plot.KIND: "/plots/{id}"},
    game_parts={"plot_tables": ("Plots", "The chances in twenty of killing, escaping and talking.")},
    labels={
        "assassination_survival": "Skill against assassins",
        "prison_survival": "Skill in a prison break",
        "posted_at": "When it was posted",
        "targets_home": "The target's home",
        "assassins_home": "The assassin's home",
    },
    help="secrets#plot-a-murder",
    exact_help={
        "secrets#buy-and-wear-items": (
            "shop.html",
            "assign_item",
            "buy_item",
            "declare_armour",
            "give_item",
            "grant_item",
            "stock_shop",
            "withdraw_ware",
        ),
        "secrets#captives": (
            "captives.html",
            "attempt_escape",
            "demand_ransom",
            "execute_captive",
            "pay_ransom",
            "release_captive",
            "take_captive",
        ),
    },
)
