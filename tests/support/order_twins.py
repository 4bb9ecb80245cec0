"""Comparing what someone is shown by two `SealedSite` campaigns that differ only in their secrets."""

from msgspec import json

from domain.core.actors import HOST
from domain.core.refusals import Refused
from projections.reading.listings import all_listings
from tests.support import prying
from tests.support.twins import HUSH
from tests.support.village import CAMPAIGN


def salts_of(war):
    """Those of the orders that have been opened, which are random like the digests."""
    events = (json.decode(line)["event"] for line in war.application.ledger.store.lines(CAMPAIGN))
    return {event["opens"]["salt"][:8].encode() for event in events if "opens" in event}


def leaks(pair, ask):
    """Each question whose answers differ, or give away sealed words."""
    answers = [list(ask(war)) for war in pair]
    digests = [prying.digests_of(war.application) | salts_of(war) for war in pair]
    shown = [
        [(key, prying.masked(body, known)) for key, body in each] for each, known in zip(answers, digests, strict=True)
    ]
    return [one[0] for one, other in zip(*shown, strict=True) if one != other or HUSH.encode() in one[1]]


def outcome_of(attempt, *arguments, **input):
    try:
        return json.encode(attempt(*arguments, **input))
    except Refused as refusal:
        return f"{refusal.code}: {refusal}".encode()


def lists_and_notices(war, who):
    viewer = war.actor(who) if who else HOST
    for name, listing in all_listings().items():
        for query in [
            {},
            *({field: value} for field, value in (("past", True), ("id", 4)) if field in listing.query.model_fields),
        ]:
            yield (name, query), prying.listed(war.application, name, query, viewer)
    if who:
        yield "notices", json.encode(war.notices(who))
