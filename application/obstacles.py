"""Whether an action would be refused, asked before anyone is offered it.

The action's own rules answer, so no page repeats them. They are run on as much of the input as is known. A refusal that
comes before they read any other field holds whatever is typed there. In doubt, the action is offered.
"""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from application.form_inputs import Input, references_of
from application.refusal_search import MAX_TRIES, Search, blames, noun_for
from domain.core.actions import ACTIONS, Action
from domain.core.actors import Actor
from domain.core.limits import ALL_ACTIONS, Limit
from domain.core.refusals import Forbidden, Invalid, NotKnown, Refused
from domain.core.state import State
from domain.dynasty.control import speaks_for
from domain.dynasty.offers import Accepts, AnswersOffer, waiting_offers
from domain.dynasty.people import Character
from projections.reading import names
from projections.reading.reader import Reader
from projections.reading.state_view import StateView

# What is refused to a moderator may be allowed when they act for a member. All the members share this many tries.
TRIES_FOR_MEMBERS = 60
# The choices of one list share this many.
TRIES_FOR_A_LIST = 2 * MAX_TRIES


class Obstacle(NamedTuple):
    code: str
    reason: str


def obstacles_to(
    reader: Reader, name: str, inputs: list[Input], complete: bool = False, actor: Actor | None = None
) -> list[Obstacle | None]:
    """For each input, why the viewer, or another `actor`, would be refused, if the viewer can know that.

    Input that is not `complete` may get more fields from a form. A page that asks this is still shared by all who get
    the same answer.
    """
    key = (obstacles_to, name, repr(inputs), complete, actor)

    def work(reader: Reader) -> list[Obstacle | None]:
        kind, state, who = ACTIONS[name], StateView(reader), actor or reader.viewer
        if complete:
            refusals = [_refusal_of_button(state, who, kind, input, reader) for input in inputs]
        else:
            refusals = refusals_of_form(state, who, kind, inputs, tuple(reader.members) if who.moderates else ())
        return [Obstacle(refusal.code, str(refusal)) if refusal else None for refusal in refusals]

    return reader.ask_each_viewer(key, lambda reader: reader.share(key, work, lambda _: 0))


def _refusal_of_button(
    state: StateView, actor: Actor, kind: type[Action], input: Input, reader: Reader
) -> Refused | None:
    try:
        action = kind.parse(input, partial(names.lookup, reader))
    except Invalid:
        return None
    return _limit_reached(state, actor, (ALL_ACTIONS,)) or _search(state, actor, kind).of_whole(action)


def refusals_of_form(
    state: StateView, actor: Actor, kind: type[Action], inputs: list[Input], members: tuple[int, ...] = ()
) -> list[Refused | None]:
    """For each input, the refusal that every way of filling in the rest would meet.

    A moderator may act for any of `members`, and name any of them.
    """
    limits = (*kind.LIMITS, ALL_ACTIONS)
    of_all = _nothing_to_name(state, kind) or _no_offer(state, actor, kind) or _limit_reached(state, actor, limits)
    search = _search(state, actor, kind, members)
    for_whom = members if actor.moderates and kind.PERMISSION == "player" else ()
    tries_for_each = 1 + TRIES_FOR_MEMBERS // (len(for_whom) or 1)
    tries = min(MAX_TRIES, TRIES_FOR_A_LIST // (len(inputs) or 1))

    def refusal_of(given: Input) -> Refused | None:
        refusal = search.of_part(given, tries)
        if refusal and blames(refusal, given) and not isinstance(refusal, Forbidden):
            return refusal  # what is wrong with a record is wrong for every member
        for_each = (search.of_part({**given, "on_behalf_of": id}, tries_for_each) for id in for_whom)
        return refusal if refusal and all(for_each) else None

    return [of_all or refusal_of(given) for given in inputs]


def _search(state: StateView, actor: Actor, kind: type[Action], members: tuple[int, ...] = ()) -> Search:
    def diverted(instead: str) -> Refused | None:
        return refusals_of_form(state, actor, ACTIONS[instead], [{}])[0]

    return Search(state, actor, kind, diverted, members)


def _limit_reached(state: State, actor: Actor, limits: tuple[Limit, ...]) -> Refused | None:
    try:
        for limit in limits:
            with suppress(NotKnown):
                limit.require_room(state, actor)
    except Refused as refusal:
        return refusal
    return None


def _nothing_to_name(state: State, kind: type[Action]) -> Refused | None:
    for field, named in references_of(kind).items():
        if kind.model_fields[field].is_required() and named != Character.KIND and not len(state.tables[named]):
            return Refused("nothing_to_name", f"There is no {noun_for(state, named)} to choose.")
    return None


def _no_offer(state: State, actor: Actor, kind: type[Action]) -> Refused | None:
    """Some answers name an offer by its people, who are too many to try."""
    if not issubclass(kind, AnswersOffer):
        return None
    for offer in waiting_offers(state):
        parties = (offer.asked,) if issubclass(kind, Accepts) else (offer.asked, *offer.pledged)
        for party in (party for party in parties if speaks_for(state, actor, party)):
            if kind.NAME in (offer.accepting().action, offer.declining(party).action):
                return None
    return Refused("no_offer", "No such offer is waiting for you.")
