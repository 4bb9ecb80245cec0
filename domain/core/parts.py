"""What a subject adds to the rules. Each declares that as `SUBJECT` in `domain/NAME/subject.py`."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.bonds import Bond
from domain.core.facts import Fact, Telling
from domain.core.history import PastAction
from domain.core.opened import Opening
from domain.core.purposes import Purpose
from domain.core.records import Record
from domain.core.refusals import Problem
from domain.core.rules import Module
from domain.core.scene import Phase, Scene
from domain.core.sealed_stubs import Claims, SealedActionStub
from domain.core.sheets import PositionRow
from domain.core.stages import Stages
from domain.core.state import State

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Subject:
    # The module that switches it on and off, and holds its house rules. Without one it is always on.
    module: Module | None = None
    # The files that define its actions, facts and records.
    files: tuple[ModuleType, ...] = ()
    # What each of its rolls is for, by the purpose that the roll records.
    purposes: Mapping[str, Purpose] = field(default_factory=dict)
    # Each is given the house rules of a game file, and returns the problems in the subject's own tables.
    game_flaws: tuple[Callable[[Any], Iterable[Problem]], ...] = ()
    # Each is given a game before and after a file changed it. It returns the latter without links to what the file
    # removed.
    game_tidying: tuple[Callable[[Any, Any], Any], ...] = ()
    # Given the state and the rules of a new game: sentences for the preview, on what that would do to its records.
    game_effects: tuple[Callable[[State, Any], Iterable[str]], ...] = ()
    # Given the books, a house and a month: what it adds to that house's budget. See `economy/budget.py`.
    budget_lines: tuple[Callable[[Any, int, int], Iterable[Any]], ...] = ()
    # Its sheets in a workbook, each after those whose records it names.
    sheets: tuple[type[PositionRow], ...] = ()

    # What follows any action. The subject `campaign` declares all of it, in order.
    aftermath: tuple[Phase, ...] = ()
    # Refusals that it puts on the actions of any subject.
    bars: tuple[Callable[[State, Action, Actor], None], ...] = ()
    # Given a member and an action's name: how often it was taken for them this year inside another. Limits count those.
    taken_indirectly: tuple[Callable[[State, int, str], int], ...] = ()
    # Whether an action touches something that a member plays. A moderator's ruling is then marked.
    own_interest: tuple[Callable[[State, Action, int], bool], ...] = ()
    # Whether a moderator is holding something back that the turn should wait for. No player can bring that about.
    unfinished: tuple[Callable[[State], bool], ...] = ()
    # The rolls that it adds to a turn, each as a `Risk` of `lifecycle/forecast.py`.
    other_risks: tuple[Callable[[State], Iterable[Any]], ...] = ()
    # Whether its players' actions can be given as sealed orders. Turn it off if they are no moves, or cannot wait.
    sealable: bool = True
    # By the name of an action: how it is opened a month at a time when it is sealed, so that its goal stays secret.
    stages: Mapping[str, Stages] = field(default_factory=dict)
    # Given how many months an action is about to begin: an action that the host takes just before it, if any.
    preludes: tuple[Callable[[State, int], Action | None], ...] = ()
    # Given the state just after a draw's result: an action that the host takes straight away, if any.
    postludes: tuple[Callable[[State], Action | None], ...] = ()
    # Whether something that is for its author alone is still in play and kept from this moderator. See `Audience.only`.
    kept_from: tuple[Callable[[State, Actor], bool], ...] = ()

    # Refusals, in a replay, of an action that the rules still allow but that now means what its author never meant.
    replay_bars: tuple[Callable[[State, PastAction, Action], None], ...] = ()
    # The kinds of record whose ids label dice. Number them with `id_for`, which gives an undone one its id back.
    returning: tuple[type[Record], ...] = ()
    # By the name of an action whose record no rewind undoes: gives the fact that withdraws it, if it is reversed.
    withdrawals: Mapping[str, Callable[[State, Any], Fact]] = field(default_factory=dict)
    # Each applies an overruling from now on. It is given the roll whose harm to undo and the character who dies. Either
    # may be None.
    from_now: tuple[Callable[[Scene, int | None, int | None], None], ...] = ()
    # Lifts the harm that an overruled roll did to its own records.
    lift_harm: tuple[Callable[[Scene, int], None], ...] = ()
    # Tells the moderator, in the preview, what overruling a roll does not put right.
    what_stays: tuple[Callable[[State, int], Iterable[Telling]], ...] = ()
    # What a death ends and sparing gives back, by a name that the log stores.
    bonds: Mapping[str, Bond[Any]] = field(default_factory=dict)

    # For the public audit. Each gives the stub of a secret action, if the public events are of its kind.
    sealed_stubs: tuple[Callable[[State, Claims], SealedActionStub | None], ...] = ()
    # By the kind of a secret record: how the public audit checks it when it is unsealed.
    openings: Mapping[str, Opening] = field(default_factory=dict)
    # By the name of an action that can roll blind: works out its outcome again. See `rolls/sealed_stubs.py`.
    blind_rolls: Mapping[str, Callable[..., str]] = field(default_factory=dict)

    @cached_property
    def classes(self) -> frozenset[type]:
        """The classes that its files define, without those that they only import."""
        found = ((file, each) for file in self.files for each in vars(file).values() if inspect.isclass(each))
        return frozenset(each for file, each in found if inspect.getmodule(each) is file)

    def _by_name(self, base: type[T], attribute: str) -> dict[Any, type[T]]:
        """Its classes to which a decorator has given a name. The others are only bases."""
        named = [each for each in self.classes if issubclass(each, base) and attribute in vars(each)]
        by_name = {getattr(each, attribute): each for each in named}
        if len(by_name) < len(named):
            raise ValueError(f"Two classes have one {attribute}: {set(named) - set(by_name.values())}.")
        return by_name

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        return self._by_name(Action, "OFFERED_AS")

    @cached_property
    def retired(self) -> dict[tuple[str, int], type[Action]]:
        return self._by_name(Action, "RETIRED_AS")

    @cached_property
    def facts(self) -> dict[str, type[Fact]]:
        return self._by_name(Fact, "TYPE")

    @cached_property
    def records(self) -> dict[str, type[Record]]:
        return self._by_name(Record, "KIND")
