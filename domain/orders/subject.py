"""What the subject `orders` adds to the rules."""

from domain.core.parts import Subject
from domain.core.purposes import Purpose
from domain.orders import hand_overs, locking, readiness, records, sealed_stubs, sealing, standing
from domain.orders.module import ORDERS

SUBJECT = Subject(
    module=ORDERS,
    files=(hand_overs, readiness, records, sealed_stubs, sealing, standing),
    purposes={"order_precedence": Purpose(overruled_alone=True)},
    bars=(sealing.only_sealed_actions, locking.opened_orders_stand),
    taken_indirectly=(records.times_carried_out,),
    replay_bars=(locking.opened_orders_stand_in_replay,),
    preludes=(standing.renewal,),
    kept_from=(standing.keeps_an_order_from,),
    sealed_stubs=(sealed_stubs.a_change_of_orders,),
    sealable=False,
)
