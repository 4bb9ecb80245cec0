"""A fact's line of the chronicle, for tests that have no reader."""

from domain.core.facts import spelled_out
from domain.core.rules import PLAIN_WORDS


def told_by(fact):
    return spelled_out(fact.tell() or (), PLAIN_WORDS)
