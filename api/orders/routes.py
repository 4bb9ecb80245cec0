"""The receipt for a sealed order."""

from api.access import TheApplication, Viewer
from api.routing import CAMPAIGN, Number, Router
from application.orders.receipts import OrderReceipt, receipt_for

router = Router("orders")


@router.json("GET", f"{CAMPAIGN}/orders/{{id}}/receipt")
def order_receipt(campaign: str, id: Number, application: TheApplication, viewer: Viewer) -> OrderReceipt:
    """For one of your own orders: its exact sealed text, that text's digest in the public log, and a checkpoint."""
    return receipt_for(application, campaign, viewer, id)
