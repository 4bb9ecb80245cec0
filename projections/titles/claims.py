"""Who could claim a title, and why. A claim is something to play out: it changes no succession."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import chain, islice, takewhile
from typing import Literal, NamedTuple

from msgspec import Struct

from domain.core.fields import CharacterId
from domain.dynasty.kinship import ancestors
from domain.dynasty.laws import descent, next_of_kin
from domain.dynasty.passing_over import PassedOver, Reason, Succession, own_bar, stood_ahead
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty, Law
from domain.dynasty.regnal_numbers import ordinal
from domain.titles.explaining import TitleSuccession
from domain.titles.titles import Tenure, Title, TitleId, in_order
from projections.dynasty.people import RecordedKin
from projections.history.accessions import REASONS
from projections.kinship.relationships import descent_from
from projections.reading.listings import Query
from projections.reading.reader import Reader, shared
from projections.titles.lists import by_rank, heirs_to

Ground = Literal["in_line", "deposed", "heir_of_deposed", "passed_over"]

IN_LINE = 10
# For each past holder.
MAX_HEIRS = 5


class Claim(Struct, frozen=True):
    title: int
    title_name: str
    character: int
    name: str
    kind: Ground
    why: str
    # In the line of succession, from 1.
    place: int | None = None
    # The holder from whom the claim comes.
    through: int | None = None


class _Found(NamedTuple):
    """A claim before it is put into words, which costs more than finding it."""

    person: Character
    kind: Ground
    # "{kin}" stands for what they are to the holder, such as "Grandson of".
    why: str
    through: Character | None
    place: int | None = None


class _Claims:
    def __init__(self, reader: Reader, title: Title) -> None:
        self.reader, self.title, self.kin = reader, title, RecordedKin(reader)
        self.tenures = in_order(reader.owned(Tenure, title.id))
        self.holders = reader.many(Character, (tenure.holder for tenure in self.tenures))
        house = reader.get(Dynasty, title.dynasty)
        law = house.law if house else title.law
        # Descendants are put in order by the title's own law, if that follows descent.
        self.law: Law = DEFAULT_LAW if law in ("seniority", "appointment") else law

    def _claim(self, found: _Found) -> Claim:
        person, holder = found.person, found.through
        term = descent_from(self.reader, holder.id, person.id) if holder and "{kin}" in found.why else None
        kin = f"{term[:1].upper()}{term[1:]} of" if term else "Would follow" if found.place else "Heir of"
        why = found.why.replace("{kin}", kin, 1)
        title, through = self.title, holder.id if holder else None
        return Claim(
            title.id, title.worded_for(person.sex), person.id, person.name, found.kind, why, found.place, through
        )

    def worded(self, only: int | None = None, forebears: Container[int] | None = None) -> list[Claim]:
        """Someone in the line of succession may also have one grievance.

        For the claims of `only` one person, their `forebears` spare the search of other holders' descendants.
        """
        if self.title.abolished is not None:
            return []
        grievances: dict[int, _Found] = {}
        for found in chain(self.of_the_deposed(), self.of_those_passed_over(forebears)):
            if found.person.id != self.title.holder:
                grievances.setdefault(found.person.id, found)
        wanted = (found for found in (*self.in_line(), *grievances.values()) if only in (None, found.person.id))
        return list(map(self._claim, wanted))

    def _when(self, year: int | None) -> str:
        return "" if year is None else f" in {self.reader.rules.words.year(year)}"

    def in_line(self) -> Iterator[_Found]:
        holder = self.holders.get(self.title.holder or 0)
        for place, heir in enumerate(islice(heirs_to(self.reader, self.title), IN_LINE), 1):
            link = "Named as heir by" if holder and self.title.dynasty and holder.heir == heir.id else "{kin}"
            why = f"{ordinal(place).capitalize()} in line." + (f" {link} {holder.name}." if holder else "")
            yield _Found(heir, "in_line", why, holder, place)

    def _living_heirs(self, root: Character, later: set[int]) -> Iterator[Character]:
        """The living descendants of `root` who come before any descendant who has held the title since."""
        for person in descent(self.kin, root, self.law, set()):
            if person.id in later and person.id != root.id:
                return
            if person.alive and person.approved and person.id != root.id:
                yield person

    def _heirs_of_deposed(self, deposed: Character, later: set[int]) -> list[Character]:
        """Their named heir and descendants. If they have none, their next of kin would have followed them."""
        named = [heir] if (heir := self.reader.get(Character, deposed.heir)) and heir.alive else []
        descendants = (heir for heir in self._living_heirs(deposed, later) if heir.may_inherit and heir not in named)
        if heirs := list(islice(chain(named, descendants), MAX_HEIRS)):
            return heirs
        if self.title.passes == "appointment":
            return []
        ahead = takewhile(lambda person: person.id not in later, next_of_kin(self.kin, deposed, self.law))
        return list(islice((person for person in ahead if person.may_inherit), 1))

    def of_the_deposed(self) -> Iterator[_Found]:
        for index, tenure in reversed(list(enumerate(self.tenures))):
            deposed, later = self.holders[tenure.holder], {each.holder for each in self.tenures[index + 1 :]}
            if tenure.ended_by != "deposition" or deposed.id in later:
                continue
            when = self._when(tenure.ended)
            if deposed.alive:
                yield _Found(deposed, "deposed", f"Held it, and was deposed{when}.", deposed)
            for heir in self._heirs_of_deposed(deposed, later):
                why = f"{{kin}} {deposed.name}, who was deposed{when}."
                yield _Found(heir, "heir_of_deposed", why, deposed)

    def _on_record(self, tenure: Tenure) -> tuple[PassedOver, ...]:
        """Those who were passed over when this tenure began, if it began in play."""
        noted = self.reader.get(TitleSuccession, tenure.id)
        succession = noted and (self.reader.get(Succession, noted.reign) or noted)
        return succession.passed_over if succession else ()

    def _by_the_tree(self, holder: Character, later: set[int]) -> list[PassedOver]:
        def reason(person: Character) -> Reason:
            return own_bar(person, self.law) or "went_elsewhere"

        return stood_ahead(
            self.kin, lambda kin: descent(kin, holder, self.law, set()), self.law, holder.id, later, reason
        )

    def _from_a_holder(self, person: Character, holders: list[Tenure]) -> Character | None:
        """The latest of these holders from whom the person descends, if any."""
        forebears = set(ancestors(self.kin, person.id))
        return next((self.holders[each.holder] for each in reversed(holders) if each.holder in forebears), None)

    def _after_being_passed_over(
        self, each: PassedOver, holder: Character | None, index: int, later: set[int]
    ) -> _Found | None:
        """Their own claim or, once they are dead, their heir's. They descend from `holder`, if it is given."""
        passed, following = self.kin.person(each.character), self.tenures[index + 1 : index + 2]
        if each.reason in ("dead", "unapproved") or passed.id in later:
            return None
        claimant = passed if passed.alive else next(self._living_heirs(passed, later), None)
        if not (claimant and (holder := holder or self._from_a_holder(passed, self.tenures[: index + 1]))):
            return None
        went = f"went to {self.holders[following[0].holder].name}" if following else "fell vacant"
        when = self._when(following[0].began if following else self.tenures[index].ended)
        how = f". When it {went}{when}, {passed.name} {self.reader.rules.words.reword(REASONS[each.reason])}."
        if each.reason == "went_elsewhere":
            how = f", of a line that was passed over when it {went}{when}."
        return _Found(claimant, "passed_over", f"{{kin}} {holder.name}{how}", holder)

    def of_those_passed_over(self, forebears: Container[int] | None) -> Iterator[_Found]:
        """Claims of those who were passed over.

        Records of successions give the real reasons, and the family tree adds later births and imported history.
        """
        if self.title.passes == "appointment":  # nobody had a right to it by birth
            return
        for index, tenure in reversed(list(enumerate(self.tenures))):
            if tenure.id == self.title.tenure:
                continue
            holder, following = self.holders[tenure.holder], self.tenures[index + 1 :]
            later = {each.holder for each in following}
            noted = self._on_record(following[0]) if following else ()
            searched = holder.id not in later and (forebears is None or holder.id in forebears)
            known = {each.character for each in noted if each.reason != "dead"}
            in_the_tree = self._by_the_tree(holder, later) if searched else []
            fresh = ((each, holder) for each in in_the_tree if each.character not in known)
            candidates = chain(((each, None) for each in noted), fresh)
            found = (self._after_being_passed_over(each, through, index, later) for each, through in candidates)
            yield from islice(filter(None, found), MAX_HEIRS)


@shared
def claims_to(reader: Reader, id: int) -> list[Claim]:
    return _Claims(reader, reader.one(Title, id)).worded()


@shared
def _titles_by_forebear(reader: Reader) -> dict[int, set[int]]:
    """For each person, the titles that they or their descendants might claim."""
    titles = defaultdict[int, set[int]](set)
    by_law = {title.id for title in reader.all(Title) if title.passes == "law"}
    # Any relative may claim a title that has a law of its own, or be next of kin to a holder who was deposed.
    # So these are noted for the holders' ancestors too.
    latest = defaultdict[int, set[int]](set)
    for tenure in reader.all(Tenure):
        titles[tenure.holder].add(tenure.title_id)
        deposed = tenure.ended_by == "deposition"
        if deposed or tenure.title_id in by_law:
            latest[tenure.holder].add(tenure.title_id)
        if deposed and (heir := reader.one(Character, tenure.holder).heir):
            titles[heir].add(tenure.title_id)
    while latest:
        people, higher = reader.many(Character, latest), defaultdict[int, set[int]](set)
        for id, held in latest.items():
            for parent in people[id].parents:
                if fresh := held - titles[parent]:
                    titles[parent] |= fresh
                    higher[parent] |= fresh
        latest = higher
    return dict(titles)


def _with_ancestors(reader: Reader, id: int) -> set[int]:
    found, latest = {id}, {id}
    while latest:
        latest = {parent for person in reader.many(Character, latest).values() for parent in person.parents} - found
        found |= latest
    return found


@shared
def claims_of(reader: Reader, id: int) -> list[Claim]:
    """Only the titles that they have some link to are looked into."""
    person, titles = reader.one(Character, id), reader.all(Title)
    if not (person.alive and titles):
        return []
    by_forebear, forebears = _titles_by_forebear(reader), _with_ancestors(reader, id)
    linked = {title for each in forebears for title in by_forebear.get(each, ())}
    elders = reader.many(Character, (title.holder for title in titles if title.law == "seniority"))

    def of_their_house(title: Title) -> bool:
        holder = elders.get(title.holder or 0)
        return person.dynasty is not None and person.dynasty in (title.dynasty, holder and holder.dynasty)

    near = [title for title in titles if title.id in linked or of_their_house(title)]
    return [claim for title in by_rank(reader, near) for claim in _Claims(reader, title).worded(id, forebears)]


class ClaimQuery(Query):
    title: TitleId | None = None
    character: CharacterId | None = None


def claims(reader: Reader, query: ClaimQuery) -> list[Claim]:
    """Who could claim a title, and why: its heirs, the deposed and their heirs, and lines that were passed over.

    The `kind` is in_line for the next ten heirs, deposed for a living holder who lost it to an appointment,
    heir_of_deposed, or passed_over. The last two give at most five people for each past holder. A title that passes by
    appointment has no line, and nobody is passed over for it.
    """
    if query.character:
        return query.slice(claim for claim in claims_of(reader, query.character) if query.title in (None, claim.title))
    titles = [reader.one(Title, query.title)] if query.title else by_rank(reader, reader.all(Title))
    return query.slice(claim for title in titles for claim in claims_to(reader, title.id))
