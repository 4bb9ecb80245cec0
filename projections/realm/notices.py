"""News of a member's land, and of the lieges who granted it."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.dynasty.people import who
from domain.realm.tenure import LordshipPassed
from domain.realm.territories import Grant, Territory, land
from projections.reading.lookups import played_by
from projections.reading.reader import Reader
from projections.reading.subjects import Watch, life_of


def own_land_and_lieges(reader: Reader) -> Iterator[Mention | Watch]:
    if not (own := {person.id for person in played_by(reader, reader.viewer.member)}):
        return
    grants = reader.all(Grant)
    yield from (land(territory.id) for territory in reader.owned(Territory, *own))
    yield from (land(grant.territory) for grant in grants if grant.liege in own)
    for liege in sorted({grant.liege for grant in grants if grant.vassal in own} - own):
        yield life_of(liege)
        # When several granted territories pass together, their one line names none of them.
        yield Watch(who(liege), (LordshipPassed.TYPE,))
