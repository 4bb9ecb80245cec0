"""What the subject `orders` adds to the site."""

from api.orders import forms, pages, routes
from api.web.subjects import MenuItem, Panel, Subject
from domain.orders.records import Envelope

SUBJECT = Subject(
    title="Sealed orders",
    group="secrets",
    routers=(pages.router, routes.router),
    menu=(
        MenuItem("main", "Orders", "/orders", lambda context: context.plays),
        MenuItem("secrets", "Opened orders", "/orders/opened"),
        MenuItem("moderate", "Who is ready", "/readiness"),
    ),
    panels=(
        Panel("buttons", "orders/buttons.html", forms.sealing),
        Panel("my_house", "orders/own_panel.html", pages.own_orders),
        Panel("moderate", "orders/readiness_panel.html", pages.who_is_ready),
        Panel("rules", "orders/phases.html", pages.phases),
    ),
    links={Envelope.KIND: "/orders/opened?id={id}"},
    diversions=(forms.sealed_instead,),
    labels={
        "only_sealed": "Actions that must be sealed",
        "only_sealed[]": "Action",
        "begin_when_ready": "Begin when all are ready",
    },
    help="secrets#give-sealed-orders",
    exact_help={"moderating#deadlines-for-sealed-orders": ("readiness.html",)},
)
