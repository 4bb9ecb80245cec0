"""Whether a member has a stake in an earlier action, or in what a replay changes, as far as everyone can see."""

from collections.abc import Iterable, Iterator

from domain.core.actions import Action
from domain.core.facts import Mention
from domain.core.history import PastAction
from domain.core.lookups import declared
from domain.core.records import RECORDS
from domain.core.rewinding import ActionDropped
from domain.core.scene import Scene
from domain.core.state import Change, State
from domain.disputes.looking_back import openly_asked_in


class _Naming(Action):
    """A dummy action that names some records, so that each subject can be asked who has a stake in them."""


def _stakeholders(state: State, mentions: Iterable[Mention], members: Iterable[int]) -> set[int]:
    naming = _Naming()
    naming.named.extend(
        each
        for each in dict.fromkeys(mentions)
        if each.kind not in RECORDS or (not RECORDS[each.kind].SECRET and each.id in state.tables[each.kind])
    )
    return {member for member in members if any(test(state, naming, member) for test in declared("own_interest"))}


def _mention(kind: str, id: int) -> Mention:
    """Names a changed record. A purse is named as its holder, whose id it shares."""
    return Mention("character" if kind == "treasury" else kind, id)


def _concerned_by(past: PastAction) -> Iterator[Mention]:
    if asked := openly_asked_in(past):
        yield from asked.named
    # Of a secret attempt, the public knows only whom its first roll was against.
    rolls = past.rolls if asked else [] if past.blind else past.rolls[:1]
    yield from (Mention("character", roll.character) for roll in rolls if roll.character)
    yield from (_mention(kind, id) for kind, id in past.before)


def has_stake_in(state: State, past: PastAction, member: int, also: Iterable[Mention] = ()) -> bool:
    """Whether a member has a stake in a past action, by what it named, whom it rolled for and what it changed."""
    return bool(_stakeholders(state, (*_concerned_by(past), *also), (member,)))


def _changed_by(change: Change) -> Iterator[Mention]:
    yield _mention(change.kind, change.id)
    for record in (change.before, change.after):
        if isinstance(holder := getattr(record, "holder", None), int):
            yield Mention("character", holder)


def stakeholders_in_replay(ruling: Scene, members: tuple[int, ...]) -> set[int]:
    """The members whose things a ruling just changed, or are named by an action that the ruling's replay dropped."""
    state = ruling.state
    changes = [each for each in state.changes() if not (RECORDS[each.kind].SECRET or RECORDS[each.kind].LASTING)]
    fallen = (state.find_past(event.fact.action) for event in ruling.events if isinstance(event.fact, ActionDropped))
    mentions = [mention for change in changes for mention in _changed_by(change)]
    mentions += [mention for past in fallen if past for mention in _concerned_by(past)]
    found = _stakeholders(state, mentions, members)
    # The ruling may have removed a member's thing, or given it to someone else.
    with state.without(changes):
        return found | _stakeholders(state, mentions, members)
