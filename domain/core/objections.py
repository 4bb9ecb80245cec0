"""Explaining to a player why their action was dropped when a ruling had it played again."""

from domain.core.action_labels import label_in_a_sentence
from domain.core.actions import Action
from domain.core.actors import HOST
from domain.core.history import PastAction
from domain.core.lookups import declared
from domain.core.records import RECORDS, Key, Record
from domain.core.refusals import Missing, Refused
from domain.core.state import State


def objection(state: State, past: PastAction, action: Action | None, engine: int, cause: str) -> str | None:
    """Why an action must be dropped from a replay, if it must.

    `engine` is the ruling's, and `cause` says what the ruling did.
    """
    if past.fell or not action:
        return "It had fallen already."
    actor = past.order.actor if past.order else HOST
    try:
        with state.veiled(not (past.secret or action.names_a_secret)):
            action.admit(state, actor)
            for bar in declared("replay_bars") if engine >= 3 else ():
                bar(state, past, action)
            as_secret = (action.sealed_for(state, actor) is not None) == past.secret
    except Missing as refusal:
        return _what_is_gone(state, action, cause) or str(refusal)
    except Refused as refusal:
        return str(refusal)
    return None if as_secret else "What it concerns is not as secret as it was."


def _what_is_gone(state: State, action: Action, cause: str) -> str | None:
    """Name what no longer exists. The rules would only say “There is no army 3”, which tells its player nothing."""
    for key in ((named.kind, named.id) for named in action.named if named.kind in RECORDS):
        if key[1] not in state.tables[key[0]]:
            return _ended(state, key) or _never_made(state, key, cause) or f"{_called(key, None)} no longer exists."
    return None


def _ended(state: State, key: Key) -> str | None:
    for past in reversed(state.history):
        if was := past.before.get(key):
            return f"{_called(key, was)} is gone by then, because of {action_in_words(past)}."
    return None


def _never_made(state: State, key: Key, cause: str) -> str | None:
    for id, made in state.once_made.items():
        for was in (was for was in made if (was.KIND, was.id) == key):
            if state.find_past(id) is None:
                return f"{_called(key, was)} does not exist until later."
            return f"{_called(key, was)} never came about, because {cause}."
    return None


def _called(key: Key, record: Record | None) -> str:
    noun, name = key[0].replace("_", " "), getattr(record, "name", "") if record and not record.SECRET else ""
    return f"The {noun} “{name}”" if name else f"The {noun} that it concerns"


def action_in_words(past: PastAction) -> str:
    name = "sealed" if past.secret or not past.order else label_in_a_sentence(past.order.name)
    return f"action {past.id} ({name})"
