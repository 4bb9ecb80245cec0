"""What the subject “orders” adds to lists, notices and reports."""

from domain.orders.readiness import ReadyMarked
from domain.orders.records import OrderRun, OrdersDone
from projections.orders.lists import opened_orders, orders
from projections.orders.readiness import readiness
from projections.orders.reports import order_reports, own_orders_that_end, reports_as_news
from projections.reading.listings import Listing
from projections.reading.subjects import Subject

SUBJECT = Subject(
    lists=(
        Listing(orders, "id", "text", "status", "due", "repeats"),
        Listing(opened_orders, "id", "due", "player_name", "text", "outcome", "why"),
        Listing(order_reports, "due", "action"),
        Listing(readiness),
    ),
    news=(reports_as_news,),
    concerns=(own_orders_that_end,),
    not_news=(OrderRun.TYPE, ReadyMarked.TYPE),
    lesser=(OrderRun.TYPE, OrdersDone.TYPE),
)
