"""What people are shown as the name of an action."""

from typing import Any

from domain.core.lookups import Lookup

# The same as `ACTIONS`, whose own file imports the facts that name actions in their lines.
_ACTIONS: Lookup[str, Any] = Lookup(lambda subject: subject.actions)


def label_of(action: str) -> str:
    """Such as “Take on land”. An action that has no label, or has been withdrawn, goes by its name."""
    return (action in _ACTIONS and _ACTIONS[action].LABEL) or action.replace("_", " ").capitalize()


def label_in_a_sentence(action: str) -> str:
    label = label_of(action)
    return label[0].lower() + label[1:]
