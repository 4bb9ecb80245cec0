"""Hidden words in what no reader has masked, such as members' names, applications and refusals."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from court.court import Court
from domain.core.refusals import Busy, Refused

T = TypeVar("T")


def masked(court: Court, campaign: str, value: T) -> T:
    with court.read(campaign) as reader:
        return reader.mask(value)


def mask_refusal(court: Court, campaign: str, refusal: Refused) -> None:
    # Masking the first would tell a stranger that a private campaign is here. Neither names anyone.
    if refusal.code != "no_campaign" and not isinstance(refusal, Busy) and court.ledger.exists(campaign):
        with court.read(campaign) as reader:
            reader.mask.refusal(refusal)


@contextmanager
def masking_refusals(court: Court, campaign: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        mask_refusal(court, campaign, refusal)
        raise
