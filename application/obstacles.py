"""Whether an action would be refused, asked before anyone is offered it.

The action's own rules answer, so no page repeats them. They are run on as much of the input as is known. A refusal that
comes before they read any other field holds whatever is typed there. In doubt, the action is offered.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple

from domain.core.actions import ACTIONS, Action, NotGiven
from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.records import RECORDS
from domain.core.refusals import Diverted, Forbidden, Invalid, NotKnown, Refused
from domain.core.stages import STAGES
from domain.core.state import State
from domain.dynasty.control import Party, speaks_for
from domain.dynasty.offers import Accepts, AnswersOffer, waiting_offers
from domain.dynasty.people import Character, Dynasty
from projections.reading import names
from projections.reading.reader import Reader
from projections.reading.state_view import StateView

# How often the rules may be run for one answer, while trying the records that a field could name.
MAX_TRIES = 30
# While each record is being tried in one field, only this many are tried in a second field.
MAX_INNER = 8

Input = Mapping[str, Any]


class Obstacle(NamedTuple):
    code: str
    reason: str


def obstacles_to(reader: Reader, name: str, inputs: list[Input], complete: bool = False) -> list[Obstacle | None]:
    """For each input, why the viewer would be refused, if that is known.

    Input that is not `complete` may get more fields from a form. A page that asks this is still shared by all who get
    the same answer.
    """
    key = (obstacles_to, name, repr(inputs), complete)

    def work(reader: Reader) -> list[Obstacle | None]:
        kind, state, viewer = ACTIONS[name], StateView(reader), reader.viewer
        if complete:
            refusals = [_refusal_of_button(state, kind, input, reader) for input in inputs]
        else:
            refusals = refusals_of_form(state, viewer, kind, inputs, tuple(reader.members) if viewer.moderates else ())
        return [Obstacle(refusal.code, str(refusal)) if refusal else None for refusal in refusals]

    return reader.ask_each_viewer(key, lambda reader: reader.share(key, work, lambda _: 0))


def _refusal_of_button(state: State, kind: type[Action], input: Input, reader: Reader) -> Refused | None:
    try:
        return _refusal(state, reader.viewer, kind.parse(input, partial(names.lookup, reader)))
    except (Invalid, NotGiven):
        return None


def refusals_of_form(
    state: State, actor: Actor, kind: type[Action], inputs: list[Input], members: tuple[int, ...] = ()
) -> list[Refused | None]:
    """For each input, the refusal that every way of filling in the rest would meet.

    A moderator may act for any of `members`.
    """
    of_all = _nothing_to_name(state, kind) or _no_offer(state, actor, kind) or _limit_reached(state, actor, kind)
    return [of_all or _refusal_of_part(state, actor, kind, given, members) for given in inputs]


def _refusal_of_part(
    state: State, actor: Actor, kind: type[Action], given: Input, members: tuple[int, ...]
) -> Refused | None:
    refusal = _Search(state, actor, kind).refusal(given)
    if refusal and actor.moderates and kind.PERMISSION == "player":
        search = _Search(state, actor, kind)
        if not all(search.refusal({**given, "on_behalf_of": member}, deep=False) for member in members):
            return None
    return refusal


def _refusal(state: State, actor: Actor, action: Action) -> Refused | None:
    try:
        action.admit(state, actor)
    except NotGiven:
        raise
    except NotKnown:
        return None
    except Diverted as refusal:
        return refusals_of_form(state, actor, ACTIONS[refusal.instead], [{}])[0]
    except Refused as refusal:
        # An order in stages can be given again, to end it at the stage that it has reached.
        return None if refusal.code == "no_change" and action.NAME in STAGES else refusal
    return None


def _limit_reached(state: State, actor: Actor, kind: type[Action]) -> Refused | None:
    try:
        for limit in kind.LIMITS:
            with suppress(NotKnown):
                limit.require_room(state, actor)
    except Refused as refusal:
        return refusal
    return None


@cache
def references_of(kind: type[Action]) -> dict[str, str]:
    """The fields that name one record, each with that record's kind."""
    found = {}
    for name, part in kind.model_json_schema()["properties"].items():
        for option in part.get("anyOf", [part]):
            if option.get("x-ref") in RECORDS:
                found[name] = option["x-ref"]
    return found


def _noun(state: State, kind: str) -> str:
    return state.rules.words.reword("house") if kind == Dynasty.KIND else kind.replace("_", " ")


def _nothing_to_name(state: State, kind: type[Action]) -> Refused | None:
    for field, named in references_of(kind).items():
        if kind.model_fields[field].is_required() and named != Character.KIND and not len(state.tables[named]):
            return Refused("nothing_to_name", f"There is no {_noun(state, named)} to choose.")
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


class _Search:
    """When the rules read a field that names a record, each record that could stand there is tried."""

    def __init__(self, state: State, actor: Actor, kind: type[Action]) -> None:
        self._state, self._actor, self._kind, self._tries = state, actor, kind, 0
        self._most = MAX_TRIES

    def refusal(self, given: Input, deep: bool = True) -> Refused | None:
        try:
            return self._try(given)
        except NotGiven as missing:
            return self._refusal_of_all(given, missing.field) if deep else None

    def _try(self, given: Input) -> Refused | None:
        self._tries += 1
        references = references_of(self._kind)
        named = [Mention(references[field], id) for field, id in given.items() if id and field in references]
        return _refusal(self._state, self._actor, self._kind.partly(given, named))

    def _refusal_of_all(self, given: Input, field: str) -> Refused | None:
        named, about = references_of(self._kind).get(field), self._kind.model_fields[field]
        if named is None or (ids := self._candidates(given, field, named)) is None:
            return None
        refusals, self._most = {}, MAX_INNER
        for id in ids if about.is_required() else chain([about.default], ids):
            if self._tries > MAX_TRIES or not (refusal := self.refusal({**given, field: id})):
                return None
            refusals[id] = refusal
        if not about.is_required() and isinstance(left_empty := refusals[about.default], Forbidden):
            return left_empty
        # What stops the actor's own says more than that the others are not theirs, or that an old one is over.
        reasons = {
            str(refusal): refusal
            for id, refusal in refusals.items()
            if not isinstance(refusal, Forbidden) and (not id or self._state.tables[named][id].still_open)
        }
        if len(reasons) == 1:
            return reasons.popitem()[1]
        return Refused("nothing_to_name", f"You have no {_noun(self._state, named)} that this can be done with now.")

    def _candidates(self, given: Input, field: str, named: str) -> Iterable[int] | None:
        """None if there are too many. Of the characters, only a player's own are tried."""
        if named != Character.KIND:
            ids = [record.id for record in self._state.tables[named]]
            return ids[::-1] if len(ids) <= self._most else None
        if self._actor.moderates or self._actor.member is None or not self._takes_no_stranger(given, field):
            return None
        return self._spoken_for(self._actor.member)

    def _takes_no_stranger(self, given: Input, field: str) -> bool:
        """Whether the field is only for the actor's own characters. The head of another house is tried in it."""
        heads = (self._state[Character].get(house.head) for house in self._state[Dynasty])
        stranger = next((head for head in heads if head and not head.captor and self._is_stranger(head.id)), None)
        try:
            refusal = stranger and self._try({**given, field: stranger.id})
        except NotGiven:
            return False
        return bool(refusal and refusal.code == "not_yours" and field in dict(refusal.problems))

    def _is_stranger(self, id: int) -> bool:
        parties = (Party(id, "estate"), Party(id, "family"))
        return not any(speaks_for(self._state, self._actor, party) for party in parties)

    def _spoken_for(self, member: int) -> Iterator[int]:
        """A member's living characters, with the wards and children for whom they might act."""
        people = self._state[Character]
        living = [person for person in people.where("player", member) if person.alive]
        yield from (person.id for person in living)
        for person in living:
            yield from (house.head for house in self._state[Dynasty].where("regent", person.id) if house.head)
            children = (child for link in ("father", "mother", "adopter") for child in people.where(link, person.id))
            yield from (child.id for child in children if child.alive and child.player is None)
