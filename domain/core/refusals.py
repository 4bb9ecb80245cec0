"""The ways to say no. A refusal changes nothing, and never depends on dice."""

from typing import NamedTuple


class Problem(NamedTuple):
    where: str
    what: str


class Refused(Exception):
    """`code` names the reason for programs, and the message says it for people."""

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.problems = [Problem(field, message)] if field else []

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can cross between processes. By default a copy is made by calling the class with `args`."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class Invalid(Refused):
    """Input of the wrong shape, with every problem in it."""

    def __init__(self, problems: list[Problem]) -> None:
        lines = (f"{where}: {what}" if where else what for where, what in problems)
        super().__init__("invalid_input", "\n".join(lines))
        self.problems = problems


class Forbidden(Refused):
    """The actor lacks the right."""


class Missing(Refused):
    """There is no such thing, or none that the asker may know of."""


class Busy(Refused):
    """The same request may succeed in a moment."""


class TooLarge(Refused):
    """Input past a stated limit."""


class Diverted(Refused):
    """The action can be taken only by way of the action `instead`. Forms take that way by themselves."""

    def __init__(self, code: str, message: str, instead: str) -> None:
        super().__init__(code, message)
        self.instead = instead


class Locked(Refused):
    """The action concerns or would change something that must stay as it is for now."""


class NotKnown(Exception):
    """An action was being checked ahead of time, and its rules asked for something that is not at hand."""


def require(condition: object, code: str, message: str, field: str | None = None) -> None:
    if not condition:
        raise Refused(code, message, field)
