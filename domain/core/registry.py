"""Subjects add themselves, so that no file has to list them all.

Loading them all is most of a short command's time, so a registry does that only when an answer could depend on it.
What it gives never depends on the order in which files were imported.
"""

import importlib
import pkgutil
from collections import UserDict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


@cache
def load_package(name: str) -> None:
    """Import every module under a package, for the registrations that they make."""
    package = importlib.import_module(name)
    for module in pkgutil.walk_packages(package.__path__, f"{name}."):
        importlib.import_module(module.name)


def register(entries: dict[K, T], name: K, entry: T) -> None:
    if name in entries:
        raise ValueError(f"{name!r} is registered twice")
    entries[name] = entry


class Registry(UserDict[K, T]):
    """What the modules of a package define, by name."""

    def __init__(self, package: str) -> None:
        super().__init__()
        self._package = package

    def add(self, name: K, entry: T) -> None:
        register(self.data, name, entry)

    def _whole(self) -> dict[K, T]:
        load_package(self._package)
        return self.data

    def __missing__(self, name: K) -> T:
        return self._whole()[name]

    def __contains__(self, name: object) -> bool:
        return name in self.data or name in self._whole()

    def __iter__(self) -> Iterator[K]:
        return iter(sorted(self._whole(), key=str))

    def __len__(self) -> int:
        return len(self._whole())


class Steps(Generic[T]):
    """Parts of a page or a report that the modules of a package contribute, taken by rank."""

    def __init__(self, package: str) -> None:
        self._steps: Registry[int, T] = Registry(package)

    def at(self, rank: int) -> Callable[[T], T]:
        def add(step: T) -> T:
            self._steps.add(rank, step)
            return step

        return add

    def __iter__(self) -> Iterator[T]:
        return (self._steps[rank] for rank in sorted(self._steps))
