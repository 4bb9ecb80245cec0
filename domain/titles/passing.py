"""How a title changes hands: with a seat, by its own law, or back to someone who lives after all."""

from domain.core.facts import Fact, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import deaths_in
from domain.dynasty.kinship import LiveKin
from domain.dynasty.people import Character, Dynasty, who
from domain.dynasty.regnal_numbers import ordinal, regnal_numbers
from domain.dynasty.succession import HeadSeated, Reign
from domain.titles.explaining import TitleSuccession, explained
from domain.titles.heirs import title_heirs
from domain.titles.lands import hand_over_lands
from domain.titles.module import TitleRules
from domain.titles.titles import Accession, Departure, Tenure, Title, TitleVacated, end_tenure, tenures_of, title


@fact("title_passed")
class TitlePassed(Fact, frozen=True):
    tenure: int
    title_id: int
    holder: int
    how: Accession
    # Its rank's place among the campaign's, from 0 for the highest.
    level: int
    # The holder's regnal number, such as 2 for the second of that name.
    nth: int = 1
    after: int | None = None
    after_by: Departure = "unknown"
    # Where it passes with a seat, the house that has it from now on.
    dynasty: int | None = None

    def apply(self, state: State) -> None:
        if self.after:
            state[TitleSuccession].put(
                explained(state, state[Title][self.title_id], self.tenure, self.holder, self.how)
            )
        end_tenure(state, self.title_id, self.after_by)
        state[Tenure].put(Tenure(self.tenure, self.title_id, self.holder, self.how, state.year))
        state[Title].edit(self.title_id, holder=self.holder, tenure=self.tenure, dynasty=self.dynasty)

    def tell(self) -> Telling | None:
        if self.how == "standing":
            return None
        verb = {"succession": " became ", "appointment": " was made ", "restoration": " is once more "}[self.how]
        nth = f", the {ordinal(self.nth)} of that name," if self.nth > 1 and self.how != "restoration" else ""
        link = " in place of " if self.after_by in ("deposition", "restoration") else " after "
        after: Telling = (link, who(self.after)) if self.after else ()
        return (who(self.holder), nth + verb, title(self.title_id, self.holder), *after, ".")


def level_of(rules: TitleRules, rank: str) -> int:
    return rules.ranks.index(rank) if rank in rules.ranks else len(rules.ranks)


def give(
    scene: Scene, held: Title, holder: int, how: Accession, after_by: Departure = "unknown", cause: int | None = None
) -> None:
    state, people = scene.state, scene.state[Character]
    reigns = [(people[tenure.holder], tenure.number) for tenure in tenures_of(state, held.id)]
    passed = TitlePassed(
        state[Tenure].next_id,
        held.id,
        holder,
        how,
        level_of(TitleRules.of(state), held.rank),
        regnal_numbers([*reigns, (people[holder], None)], bynames=state.engine >= 3)[holder],
        held.holder,
        after_by,
        people[holder].dynasty if held.passes == "seat" else None,
    )
    position = scene.record(passed, cause)
    hand_over_lands(scene, held.id, holder, cause or position)


def vacate(scene: Scene, held: Title, by: Departure, cause: int | None = None) -> None:
    if held.holder:
        scene.record(TitleVacated(held.id, held.holder, by, level_of(TitleRules.of(scene.state), held.rank)), cause)


def heir_by_law(state: State, held: Title) -> Character | None:
    people = state[Character]
    dynasty = people[held.holder].dynasty if held.holder else None
    housemates = people.where("living_in", dynasty) if dynasty and held.law == "seniority" else []
    heirs = title_heirs(LiveKin(state), held.law, tenures_of(state, held.id), housemates, imported=state.engine >= 3)
    return next(heirs, None)


def pass_by_its_terms(scene: Scene, held: Title, by: Departure, cause: int | None) -> None:
    """Passes a title that is not tied to a house's seat. It goes to the heir by its law, or else falls vacant."""
    if heir := held.passes == "law" and heir_by_law(scene.state, held):
        give(scene, held, heir.id, "succession", by, cause)
    else:
        vacate(scene, held, by, cause)


def surviving_line(state: State, id: int) -> Dynasty:
    """The house, or if it is extinct its eldest cadet branch that is not. A branch's own branches come next."""
    waiting = [state[Dynasty][id]]
    while waiting:
        if (line := waiting.pop()).seat != "extinct":
            return line
        waiting += reversed(state[Dynasty].where("cadet_of", line.id))
    return state[Dynasty][id]


def _follow_the_seat(scene: Scene, held: Title, death: int | None, revived: set[int]) -> None:
    state = scene.state
    assert held.dynasty
    head = surviving_line(state, held.dynasty).head
    if head == held.holder:
        return
    former = state[Character].get(held.holder)
    reigns = state[Reign].where("ruler", former.id) if former else []
    by: Departure = "deposition"
    if former and not former.alive:
        by = "death"
    elif any(reign.ended_by == "abdication" for reign in reigns[-1:]):
        by = "abdication"
    if head is None:
        vacate(scene, held, by, death)
    elif head in revived:
        give(scene, held, head, "restoration", "restoration")
    else:
        seated = [at for at, fact in scene.recorded(HeadSeated).items() if fact.head == head]
        give(scene, held, head, "succession", by, death or next(iter(seated), None))


def _give_back(scene: Scene, id: int) -> None:
    """Gives a spared character back their titles, except any that has since been abolished or given away by
    appointment.
    """
    state = scene.state
    for lost in state[Tenure].where("holder", id):
        held = state[Title][lost.title_id]
        since = [tenure for tenure in state[Tenure].where("title_id", held.id) if tenure.id > lost.id]
        undisturbed = all(t.how == "succession" and t.holder != id for t in since if not t.of_old)
        seated = held.passes != "seat" or state[Dynasty].where("head", id)
        if lost.ended_by == "death" and not lost.of_old and held.abolished is None and undisturbed and seated:
            give(scene, held, id, "restoration", "restoration")
        elif held.holder and held.holder != id:
            # The lands have already come back with the rest of the estate.
            hand_over_lands(scene, held.id, held.holder, None)


def settle_titles(scene: Scene) -> None:
    """Passes on titles.

    It runs after seats and before estates, so that a title's lands go with it and not to the next of kin.
    """
    state = scene.state
    if not state[Title] or (state.engine >= 3 and not state.touches(Character, Dynasty, Title)):
        return
    deaths = deaths_in(scene)
    revived = {now.id for was, now in state.changed(Character) if was and now and now.alive and not was.alive}
    for id in sorted(revived):
        _give_back(scene, id)
    houses = state[Dynasty]
    for held in state[Title]:
        if held.dynasty and held.holder and houses[held.dynasty].head == held.holder:
            continue
        if held.dynasty:
            _follow_the_seat(scene, held, deaths.get(held.holder or 0), revived)
        elif held.holder and not state[Character][held.holder].alive:
            pass_by_its_terms(scene, held, "death", deaths.get(held.holder))
