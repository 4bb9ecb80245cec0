"""Long work, which a server hands to another process so that it holds up nobody's page or action.

Python runs one thread at a time. An action that shared a process with an export would wait for it after each query.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from application.application import Application
from ledger.ledger import Ledger

P = ParamSpec("P")
T = TypeVar("T")

Helper = Callable[[Callable[..., Any], tuple[Any, ...], dict[str, Any]], Any]
"""Has a function called elsewhere, with that place's own `Application` and then these arguments."""

_helpers: WeakKeyDictionary[Ledger, Helper] = WeakKeyDictionary()


def use_helper(application: Application, helper: Helper) -> None:
    _helpers[application.ledger] = helper


def aside(work: Callable[Concatenate[Application, P], T]) -> Callable[Concatenate[Application, P], T]:
    """Mark a function as long work. Its other arguments and its result must be values that can be pickled.

    A command or a worker has no helper, and simply calls it.
    """

    @wraps(work)
    def wherever(application: Application, /, *arguments: P.args, **named: P.kwargs) -> T:
        if helper := _helpers.get(application.ledger):
            result: T = helper(wherever, arguments, named)
            return result
        return work(application, *arguments, **named)

    return wherever
