"""Hidden words in what no reader has masked, such as members' names, applications and refusals."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from application.application import Application
from domain.core.refusals import Busy, Refused

T = TypeVar("T")


def masked(application: Application, campaign: str, value: T) -> T:
    with application.read(campaign) as reader:
        return reader.mask(value)


def mask_refusal(application: Application, campaign: str, refusal: Refused) -> None:
    # Masking the first would tell a stranger that a private campaign is here. Neither names anyone.
    if refusal.code != "no_campaign" and not isinstance(refusal, Busy) and application.ledger.exists(campaign):
        with application.read(campaign) as reader:
            reader.mask.refusal(refusal)


@contextmanager
def masking_refusals(application: Application, campaign: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        mask_refusal(application, campaign, refusal)
        raise
