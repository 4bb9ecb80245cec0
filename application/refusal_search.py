"""Finding the refusal that an action would meet however its open fields were filled in.

When the rules read an open field that names a record, the records that could stand there are tried until one is not
refused. That is usually the first. A record is skipped if the rules could not tell it from one that they have refused,
so a refusal that does not depend on the field is found at once, however many records there are. A field with a fixed
list of choices is tried with each of them, and a field that names a member is tried with each member.

A lock can be found only by trying the whole action out. The fields that must be typed are then given made-up values.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from application.candidates import Alike, set_apart, spoken_for, strangers, the_living, whose
from application.form_inputs import Input, choices_for, examples_for, fixed_for_players, kinds_named_by, references_of
from domain.core.actions import Action, NeedsWholeInput, NotGiven
from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.records import RECORDS, Record
from domain.core.refusals import Diverted, Forbidden, Invalid, Locked, NotKnown, Refused
from domain.core.stages import STAGES
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty
from projections.reading.state_view import StateView
from projections.reading.watching import Watch, WatchedId

# The rules are run at most this often for one input. Trying an action out is slower, and has a limit of its own.
MAX_TRIES, MAX_TRIALS = 2_000, 100
# With more living than this, the tries would run out before all had been refused. A field that takes anyone is then
# left open as soon as so many sorts of people have been refused in it.
MANY_LIVING, MAX_SORTS_OF_MANY = 1_500, 8
# If the same lock stops this many characters of one sort in a field, it is taken to stop the others of that sort.
ENOUGH_LOCKED = 3


class _Tried(NamedTuple):
    record: Record | None
    refusal: Refused
    watch: Watch
    # Its refusal is that of another record, which is named in it.
    names_another: bool = False

    def misleads(self, field: str) -> bool:
        """Whether it is no reason to show for all: it names another record, or only asks that the field be filled."""
        return self.names_another or (self.record is None and field in dict(self.refusal.problems))

    def passed_to(self, other: Record) -> "_Tried":
        """The same refusal, for a record that the rules cannot tell from this one."""
        return _Tried(other, self.refusal, self.watch, bool(self.record and self.record.title in str(self.refusal)))


def noun_for(state: State, kind: str) -> str:
    return state.rules.words.reword("house") if kind == Dynasty.KIND else kind.replace("_", " ")


def blames(refusal: Refused, given: Input) -> bool:
    """Whether it is about a field that has been filled in."""
    return any(given.get(field) for field, _ in refusal.problems)


class Search:
    """Each method gives None if the action may be taken, or if that is not known."""

    def __init__(
        self,
        state: StateView,
        actor: Actor,
        kind: type[Action],
        diverted: Callable[[str], Refused | None],
        members: tuple[int, ...],
    ) -> None:
        """`diverted` gives the refusal of another action, by way of which this one must be taken."""
        self._state, self._actor, self._kind, self._diverted, self._members = state, actor, kind, diverted, members
        self._references, self._tries_left, self._trials = references_of(kind), 0, 0
        self._passed_the_bars = False

    def of_whole(self, action: Action) -> Refused | None:
        with suppress(NotKnown):
            return self._refusal(action.admit)
        with suppress(NotKnown):
            return self._refusal(self._kind.partly(dict(action), action.named).require_no_bar)
        return None

    def of_part(self, given: Input, tries: int = MAX_TRIES) -> Refused | None:
        self._tries_left, self._trials, self._passed_the_bars = tries, 0, False
        given = given if self._actor.moderates else {**fixed_for_players(self._kind), **given}
        refusal = self._search(given)
        if not refusal and not self._passed_the_bars:  # a search through records can end before it reaches them
            with suppress(NotKnown):
                return self._refusal(self._partly(given).require_no_bar)
        return refusal

    def _search(self, given: Input) -> Refused | None:
        self._tries_left -= 1
        if self._tries_left < 0:
            return None
        action = self._partly(given)
        try:
            return self._refusal(action.admit)
        except NeedsWholeInput:
            return self._on_trial(given)
        except NotKnown as unknown:
            if isinstance(unknown, NotGiven) and unknown.field in self._references:
                return self._with_each_record(given, unknown.field)
            if isinstance(unknown, NotGiven) and (choices := self._choices_for(unknown.field)):
                return self._with_each_choice(given, unknown.field, choices)
        try:
            return self._refusal(action.require_no_bar)
        except NeedsWholeInput:
            return self._on_trial(given)
        except NotKnown:
            return None

    def _partly(self, given: Input) -> Action:
        kinds = self._references
        named = [Mention(kinds[field], id) for field, id in given.items() if id and field in kinds]
        return self._kind.partly(given, named)

    def _refusal(self, check: Callable[[State, Actor], None]) -> Refused | None:
        try:
            check(self._state, self._actor)
        except Diverted as refusal:
            return self._diverted(refusal.instead)
        except Refused as refusal:
            # An order in stages can be given again, to end it at the stage that it has reached.
            return None if refusal.code == "no_change" and self._kind.NAME in STAGES else refusal
        self._passed_the_bars = True
        return None

    def _on_trial(self, given: Input) -> Refused | None:
        """Only a lock counts, or a refusal of who is named. Any other could be due to the made-up values."""
        if (examples := examples_for(self._kind)) is None:
            return None
        if field := next((field for field in self._references if field not in given), None):
            return self._with_each_record(given, field)
        ids, locked = {field: int(id) if isinstance(id, WatchedId) else id for field, id in given.items()}, None
        examples = {field: values for field, values in examples.items() if field not in given}
        for values in product(*examples.values()):
            self._trials += 1
            if self._trials > MAX_TRIALS:
                return None
            try:
                refusal = self.of_whole(self._kind.parse(ids | dict(zip(examples, values, strict=True))))
            except Invalid:
                return None
            if isinstance(refusal, Locked):
                locked = locked or refusal
            elif not (refusal and refusal.code == "no_change"):
                return refusal if refusal and self._is_about_who(refusal) else None
        return locked

    def _is_about_who(self, refusal: Refused) -> bool:
        blames_a_record = any(field in self._references for field, _ in refusal.problems)
        return blames_a_record and (isinstance(refusal, Forbidden) or refusal.code == "dead")

    def _choices_for(self, field: str) -> Sequence[object]:
        if kinds_named_by(self._kind).get(field) == "member":
            return self._members
        return choices_for(self._kind, field, self._state.rules)

    def _with_each_choice(self, given: Input, field: str, choices: Sequence[object]) -> Refused | None:
        about = self._kind.model_fields[field]
        tried = dict.fromkeys(choices if about.is_required() else [about.default, *choices])
        try:
            refusals = [self._refusal_with(given, field, choice) for choice in tried]
        except NotKnown:
            return None
        locks = [refusal for refusal in refusals if isinstance(refusal, Locked)]
        if locks or not about.is_required() or len(set(map(str, refusals))) == 1:
            return (locks or refusals)[0]
        return Refused("nothing_to_name", f"There is no {field.replace('_', ' ')} that you can choose for this now.")

    def _with_each_record(self, given: Input, field: str) -> Refused | None:
        try:
            return self._reason(given, field, list(self._refusals_in(given, field)))
        except NotKnown:
            return None

    def _refusals_in(self, given: Input, field: str) -> Iterator[_Tried]:
        """The refusals of all that could stand in a field. It raises `NotKnown` if something may not be refused."""
        state, actor, kind = self._state, self._actor, RECORDS[self._references[field]]
        if not (about := self._kind.model_fields[field]).is_required():
            yield _Tried(None, self._refusal_with(given, field, about.default), Watch(kind))
        if kind is not Character:
            yield from self._refusals_of(given, field, list(state[kind])[::-1])
            return
        living = self._refusals_of_the_living(given, field)
        yield from (first := list(islice(living, 1)))  # it is seldom refused, so nothing more is asked before it
        depends_on_who = not first or self._exceptions_to(first[0]) is None
        if depends_on_who and actor.member and not actor.moderates and self._takes_no_stranger(given, field):
            yield from self._refusals_of(given, field, spoken_for(state, actor.member))
        else:
            yield from living
            yield from self._refusals_of_the_dead(given, field)

    def _refusal_with(self, given: Input, field: str, value: object) -> Refused:
        if refusal := self._search({**given, field: value}):
            return refusal
        raise NotKnown

    def _watched(self, given: Input, field: str, record: Record) -> _Tried:
        id = WatchedId(record.id, watch := Watch(type(record)))
        refusal = self._refusal_with(given, field, id)
        # Two records are alike in one field only if they would also be alike in each other's place in this one.
        for outer in given.values():
            if isinstance(outer, WatchedId) and outer.watch.kind is watch.kind:
                outer.watch.add(watch)
        return _Tried(record, refusal, watch)

    def _refusals_of(self, given: Input, field: str, records: Iterable[Record]) -> Iterator[_Tried]:
        alike = Alike[_Tried](self._state)
        for record in records:
            if like := alike.get(record):
                yield like.passed_to(record)
            else:
                yield (tried := self._watched(given, field, record))
                alike.add(record, tried.watch, tried)

    def _refusals_of_the_living(self, given: Input, field: str) -> Iterator[_Tried]:
        state, alike, sorts = self._state, Alike[_Tried](self._state), 0
        # By whose the characters are, and by the lock's message.
        locks = defaultdict[bool | None, Counter[str]](Counter)
        for person in the_living(state, self._actor, last={int(id) for id in given.values() if isinstance(id, int)}):
            if like := alike.get(person):
                yield like.passed_to(person)
                continue
            if locks and max(locks[whose(state, self._actor, person)].values(), default=0) == ENOUGH_LOCKED:
                continue
            yield (tried := self._watched(given, field, person))
            if (others := self._exceptions_to(tried)) is not None:
                yield tried.passed_to(person)
                yield from self._refusals_of(given, field, others)
                return
            alike.add(person, tried.watch, tried)
            if isinstance(tried.refusal, Locked):
                locks[whose(state, self._actor, person)][str(tried.refusal)] += 1
            elif (sorts := sorts + 1) == MAX_SORTS_OF_MANY and len(state[Character].where("alive", True)) > MANY_LIVING:
                raise NotKnown

    def _refusals_of_the_dead(self, given: Input, field: str) -> Iterator[_Tried]:
        """They are too many to load. One stands for all, if it is refused for being dead or without a closer look."""
        if (person := self._state.one_of_the_dead()) is None:
            return
        yield (tried := self._watched(given, field, person))
        for_being_dead = tried.refusal.code == "dead" and field in dict(tried.refusal.problems)
        if not (for_being_dead or isinstance(tried.refusal, Locked)):
            if (others := self._exceptions_to(tried)) is None:
                raise NotKnown
            yield from self._refusals_of(given, field, others)

    def _exceptions_to(self, tried: _Tried) -> list[Character] | None:
        """If a character was refused without a look at more than whether they live: who else might fare differently."""
        person = tried.record
        assert isinstance(person, Character)
        apart = set_apart(self._state, tried.watch)
        if apart is None or person.id in apart or tried.watch.fields - {"alive"}:
            return None
        others = map(self._state[Character].get, sorted(apart))
        return [other for other in others if other and other.alive == person.alive]

    @cached_property
    def _stranger(self) -> Character | None:
        return next(strangers(self._state, self._actor), None)

    def _takes_no_stranger(self, given: Input, field: str) -> bool:
        """Whether the field is only for the actor's own characters. The head of another house is tried in it."""
        with suppress(NotKnown):
            refusal = self._stranger and self._refusal(self._partly({**given, field: self._stranger.id}).admit)
            return bool(refusal and refusal.code == "not_yours" and field in dict(refusal.problems))
        return False

    def _reason(self, given: Input, field: str, tried: list[_Tried]) -> Refused:
        """One refusal to show for many."""
        if tried and tried[0].record is None and isinstance(tried[0].refusal, Forbidden):
            return tried[0].refusal
        if locks := [each.refusal for each in tried if isinstance(each.refusal, Locked)]:
            commonest = Counter(map(str, locks)).most_common(1)[0][0]
            return next(lock for lock in locks if str(lock) == commonest)
        about_what_is_given = [each for each in tried if blames(each.refusal, given) and _is_current(each.record)]
        if len({str(each.refusal) for each in about_what_is_given}) == 1:
            return about_what_is_given[0].refusal
        # What stops the actor's own says more than that the others are not theirs, or that an old one is over.
        telling = [each for each in tried if not isinstance(each.refusal, Forbidden) and _is_current(each.record)]
        about_another_field = [each for each in telling if dict(each.refusal.problems).keys() - {field}]
        if len({str(each.refusal) for each in telling}) == 1 and not any(each.misleads(field) for each in telling):
            return telling[0].refusal
        if len({str(each.refusal) for each in about_another_field}) == 1:
            return about_another_field[0].refusal
        noun = noun_for(self._state, self._references[field])
        return Refused("nothing_to_name", f"You have no {noun} that this can be done with now.")


def _is_current(record: Record | None) -> bool:
    return record.alive if isinstance(record, Character) else record is None or record.still_open
