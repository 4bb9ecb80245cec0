"""Who is next in line for a title that passes by a law of its own."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain

from domain.dynasty.kinship import Kin
from domain.dynasty.laws import by_age, descent, kin_on_both_sides, next_of_kin
from domain.dynasty.people import Character
from domain.titles.titles import Tenure, TitleLaw


def _lineage(tenures: Sequence[Tenure]) -> list[Tenure]:
    """The latest tenure and the earlier ones that it was inherited from, latest first.

    Imported past holders are left out.
    """
    lineage = []
    for tenure in reversed([tenure for tenure in tenures if not tenure.of_old]):
        lineage.append(tenure)
        if tenure.how in ("standing", "appointment"):
            break
    return lineage


def _generations(kin: Kin, id: int) -> dict[int, int]:
    """A person and each of their ancestors, with how many generations up they are."""
    found, waiting = {id: 0}, deque([id])
    while waiting:
        child = waiting.popleft()
        for parent in kin.person(child).parents:
            if parent not in found:
                found[parent] = found[child] + 1
                waiting.append(parent)
    return found


class _Claim:
    """Traces a claim up the tree, by the holders that a title had before it was imported.

    A file does not say how each of them came by it, so at every generation the claim is taken to come through the
    parent who is closest to those holders.
    """

    def __init__(self, kin: Kin, law: TitleLaw, past_holders: list[int]) -> None:
        self._kin, self._law, self._past_holders = kin, law, past_holders

    @cached_property
    def _pedigrees(self) -> list[dict[int, int]]:
        """The ancestors of each past holder, with the latest holder first."""
        return [_generations(self._kin, id) for id in reversed(self._past_holders)]

    def _distance(self, parent: Character, parents: list[Character]) -> tuple[float, int]:
        """The fewest generations from any holder up to an ancestor shared with this parent, and which holder it is."""
        own = _generations(self._kin, parent.id)
        # A holder who descends from both parents says nothing about which of them had the claim.
        telling = (pedigree for pedigree in self._pedigrees if not all(each.id in pedigree for each in parents))
        shared = ((pedigree[id], index) for index, pedigree in enumerate(telling) for id in own.keys() & pedigree)
        return min(shared, default=(float("inf"), 0))

    def parent_of(self, person: Character) -> Character | None:
        parents = [self._kin.person(id) for id in person.parents]
        if self._law == "male_only":
            parents = [parent for parent in parents if parent.sex == "M"]
        if len(parents) > 1:
            return min(parents, key=lambda parent: (self._distance(parent, parents), parent.dynasty != person.dynasty))
        return next(iter(parents), None)


def title_line(
    kin: Kin, law: TitleLaw, tenures: Sequence[Tenure], housemates: Collection[Character], imported: bool = True
) -> Iterator[Character]:
    """Everyone in the order of the law, with the dead and those who cannot inherit. Some come more than once.

    A claim comes through the title's own line, whatever house that has passed into. `housemates` are the living
    members of the latest holder's house. Before engine 3, `imported` past holders gave no claim.
    """
    lineage = _lineage(tenures)
    if not lineage:
        return
    holders = [kin.person(tenure.holder) for tenure in lineage]
    past_holders = [tenure.holder for tenure in tenures if tenure.of_old and imported]
    # Imported past holders count only if no appointment has begun a new line since.
    traced = past_holders if lineage[-1].how == "standing" else []
    parent_of = _Claim(kin, law, traced).parent_of if traced or (imported and law == "male_only") else None
    seen: set[int] = set()
    lines = (descent(kin, holder, law, seen) for holder in holders)
    by_blood = chain(*lines, next_of_kin(kin, holders[-1], law, parent_of), kin_on_both_sides(kin, holders[-1], law))
    yield from sorted(housemates, key=by_age) if law == "seniority" else by_blood


def never_again(tenures: Sequence[Tenure], imported: bool = True) -> set[int]:
    """Those who cannot inherit this title: the latest holder, and anyone who gave it up or lost it."""
    lost = (t for t in tenures if t.ended_by in ("abdication", "deposition") or (t.of_old and imported))
    return {tenure.holder for tenure in (*_lineage(tenures)[:1], *lost)}


def title_heirs(
    kin: Kin, law: TitleLaw, tenures: Sequence[Tenure], housemates: Collection[Character], imported: bool = True
) -> Iterator[Character]:
    """Those in the `title_line` who can inherit."""
    passed = never_again(tenures, imported)
    for person in title_line(kin, law, tenures, housemates, imported):
        if person.may_inherit and person.id not in passed and (law != "male_only" or person.sex == "M"):
            passed.add(person.id)
            yield person
