"""An order reads as a plain sentence, with all of its input."""

from string import Formatter

import pytest

from domain.core.actions import offered_actions
from domain.core.actors import HOST
from domain.orders.phases import is_sealable
from domain.orders.records import Terms
from projections.orders.wording import described
from tests.support.sealed_war import EAST, EDDA, FINN, WEST, WULF
from tests.support.village import CAMPAIGN

SENTENCES = {
    "Raise the levy of West": ("raise_army", {"territory": WEST, "size": None}),
    "Raise 1,500 of the levy of West as {The} [Host], under Wulf": (
        "raise_army",
        {"territory": WEST, "size": 1500, "name": "{The} [Host]", "commander": WULF},
    ),
    "Send 1,200 marks from Wulf to Edda. Reason: For the_bridge": (
        "transfer",
        {"payer": WULF, "payee": EDDA, "amount": 1200, "reason": "For the_bridge"},
    ),
    "Offer Finn a grant of East, with a share of 25% for the liege. May tax: no": (
        "grant_land",
        {"territory": EAST, "vassal": FINN, "share": 25, "may_tax": False, "may_grant": False},
    ),
    "Offer House Easting a monthly trade of 40 marks and 9 Timber, for 6 months": (
        "offer_trade",
        {"to": 2, "gives": {"money": 40, "Timber": 9}, "takes": {"money": 0}, "monthly": True, "months": 6},
    ),
    "Offer that Finn goes to Wulf as a hostage until 1210 AC": (
        "offer_wardship",
        {"ward": FINN, "guardian": WULF, "kind": "hostage", "until": 1210},
    ),
    "Have Wulf divide 9 marks among Edda (shares: 2) and Finn (shares: 1)": (
        "reward_followers",
        {
            "leader": WULF,
            "amount": 9,
            "followers": [{"character": EDDA, "shares": 2}, {"character": FINN, "shares": 1}],
        },
    ),
    "Have Wulf call the vassals Edda, Finn and Wulf to war 1": (
        "call_vassals",
        {"war": 1, "liege": WULF, "vassals": [EDDA, FINN, WULF]},
    ),
    "Leave relatives to the matchmaker. Births: yes": ("leave_to_matchmaker", {"marriages": False, "births": True}),
}


def test_orders_read_as_sentences(war, application):
    with application.read(CAMPAIGN) as reader:
        assert described(reader, [Terms(*order, HOST) for order in SENTENCES.values()]) == list(SENTENCES)


@pytest.mark.parametrize("kind", list(filter(is_sealable, offered_actions())), ids=lambda kind: kind.NAME)
def test_a_phrase_names_only_its_actions_fields_and_leaves_no_gap_for_an_empty_one(kind):
    def fields_in(text):
        return [kind.model_fields[name] for _, name, _, _ in Formatter().parse(text) if name]

    first, *rest = kind.PHRASE.split("[")
    optional = [part.partition("]")[0] for part in rest]
    always = first + "".join(part.partition("]")[2] for part in rest)
    assert all(field.default is not None for field in fields_in(always))
    assert all([field.is_required() for field in fields_in(part)] == [False] for part in optional)
