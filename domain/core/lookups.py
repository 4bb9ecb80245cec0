"""How shared code finds what the subjects declare, without importing any of them. See `parts.py` for what that is.

Loading every subject is most of a short command's time, so a subject is loaded only when an answer could depend on it.
Never use a look-up while the domain is still being imported.
"""

from collections import UserDict
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, TypeVar

from domain.subjects import SUBJECTS

K = TypeVar("K")
T = TypeVar("T")

# The campaign comes last, because its turn imports nearly all the others.
_LOADING_ORDER = ("core", *(name for name in SUBJECTS if name != "campaign"), "campaign")


@cache
def subject_named(name: str) -> Any:
    return import_module(f"domain.{name}.subject").SUBJECT


@cache
def all_subjects() -> dict[str, Any]:
    """Each subject's `Subject`, by name. That type is not named here, because it imports the files that use this."""
    return {name: subject_named(name) for name in _LOADING_ORDER}


@cache
def declared(part: str) -> tuple[Any, ...]:
    """All that the subjects list in one field of `Subject`, such as "bars"."""
    return tuple(each for subject in all_subjects().values() for each in getattr(subject, part))


class Lookup(UserDict[K, T]):
    """One mapping made from a mapping of each subject. It lists its keys in sorted order."""

    def __init__(self, entries_of: Callable[[Any], Mapping[K, T]]) -> None:
        self._entries_of = entries_of

    @cached_property
    def data(self) -> dict[K, T]:  # type: ignore[override]
        whole: dict[K, T] = {}
        for entries in map(self._entries_of, all_subjects().values()):
            if twice := whole.keys() & entries.keys():
                raise ValueError(f"More than one subject declares {twice}.")
            whole |= entries
        return {key: whole[key] for key in sorted(whole, key=str)}

    def _holder_of(self, key: object) -> Mapping[K, T]:
        """Until every subject is loaded, this loads only as many as it takes to find the key."""
        if "data" not in vars(self) and not all_subjects.cache_info().currsize:
            for entries in (self._entries_of(subject_named(name)) for name in _LOADING_ORDER):
                if key in entries:
                    return entries
        return self.data

    def __getitem__(self, key: K) -> T:
        return self._holder_of(key)[key]

    def __contains__(self, key: object) -> bool:
        return key in self._holder_of(key)


@cache
def subject_of(kind: type) -> str:
    """The name of the subject that declares an action, a fact or a record, or else its nearest base class."""
    for base in kind.__mro__:
        for name in _LOADING_ORDER:
            if base in subject_named(name).classes:
                return name
    raise LookupError(f"No subject declares {kind.__name__}. Add its file to `files` in its folder's subject.py.")
