"""The module of private requests."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch


@dataclass(frozen=True, kw_only=True)
class RequestRules(Rules):
    private_requests: Annotated[
        bool, switch("Players can write to the moderators in private, and get a private answer.")
    ] = False


REQUESTS = Module("private_requests", "Private requests", RequestRules)
