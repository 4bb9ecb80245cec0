"""Keeping each campaign's build up with its log, and making it again."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from msgspec import MsgspecError
from sqlalchemy import Connection, Engine, Row, bindparam, delete, insert, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError

from domain.core.refusals import Busy
from ledger.database import for_reading, read_once
from ledger.ledger import Ledger
from ledger.lines import read_line
from ledger.snapshot_codec import shape
from ledger.streams import no_such_campaign
from ledger.tracking import Positions, Tracking
from projections.tables import IN_A_BUILD, builds, usage
from projections.writing import upkeep
from projections.writing.planning import update_statistics
from projections.writing.row_writer import RowWriter
from projections.writing.usage import Tally

log = logging.getLogger(__name__)

BATCH_ROWS = 40_000
# The position of a build that has been replaced, which no writer can move.
RETIRED = -1
# The `made` of a build that was found to be damaged.
NEVER = 0

Build = Row[Any]
_LIVE = select(builds).where(builds.c.campaign == bindparam("campaign"), builds.c.live == 1)


def _is_sound(build: Build) -> bool:
    return bool(build.made != NEVER and build.shape == shape())


class Projector:
    def __init__(self, engine: Engine, ledger: Ledger) -> None:
        self.engine, self._ledger = engine, ledger
        self._writing: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        upkeep.despite_damage(engine, lambda: upkeep.prepare(engine))

    @contextmanager
    def live_build(self, campaign: str) -> Iterator[tuple[Connection, Build]]:
        """A connection for reading, and the build to read. If reading finds damage, the build is made again."""
        try:
            while True:
                with for_reading(self.engine) as connection:
                    build = connection.execute(_LIVE, {"campaign": campaign}).first()
                    if build and build.position and build.shape == shape():
                        yield connection, build
                        return
                self.catch_up(campaign)
        except MsgspecError:
            self._condemn(campaign)
        except DBAPIError as error:
            if not upkeep.start_afresh_after(self.engine, error):
                raise
        raise Busy("mending", "The read models were damaged, and are being made again. Try again in a moment.")

    def lag(self, campaign: str) -> int:
        """How many events the build has yet to take in. It is negative if the log was put back to an older copy."""
        position, tip = self.position(campaign), self._ledger.store.tip(campaign)
        return (tip.position if tip else 0) - position

    def position(self, campaign: str) -> int:
        build = self._build(campaign)
        return build.position if build else 0

    def builds(self) -> dict[str, Build]:
        """Every campaign's name, year and position, in one query."""
        return {build.campaign: build for build in self._rows(select(builds).where(builds.c.live == 1))}

    def live(self, campaign: str) -> Build | None:
        """The build that a reader would be given, with its position."""
        return self._build(campaign)

    def bytes_stored(self, campaign: str) -> dict[int, int]:
        """By member. Sealed actions count, so it is no reader's to see."""
        query = select(usage.c.member, usage.c.bytes).join(builds, builds.c.id == usage.c.build)
        return dict(self._rows(query.where(builds.c.campaign == campaign, builds.c.live == 1)))

    def erase(self, campaign: str) -> None:
        with self.engine.begin() as connection:
            retire = update(builds).where(builds.c.campaign == campaign).values(live=None, position=RETIRED)
            retired = list(connection.scalars(retire.returning(builds.c.id)))
        self._discard(retired)

    def is_current(self, campaign: str) -> bool:
        build = self._build(campaign)
        return build is not None and _is_sound(build) and self._is_at_the_tip(build)

    def age(self, campaign: str) -> float:
        """The seconds since the build was last made from the events alone."""
        build = self._build(campaign)
        return time.time() - build.made if build and build.made else 0

    def catch_up(self, campaign: str) -> None:
        self._ledger.stream(campaign)
        with self._writing[campaign]:
            upkeep.despite_damage(self.engine, lambda: self._catch_up(campaign))

    def rebuild(self, campaign: str) -> None:
        """From the events alone. Readers keep the old build until the new one is whole."""
        upkeep.despite_damage(self.engine, lambda: self._replace_with(self._new_build(campaign, live=None)))

    def proofread(self, campaign: str) -> list[str]:
        """Rebuild, and name the tables in which the old build differed from the new."""
        return upkeep.despite_damage(self.engine, lambda: self._proofread(campaign))

    def _catch_up(self, campaign: str) -> None:
        while True:
            build = self._build(campaign) or self._new_build(campaign, live=1)
            if _is_sound(build) and self._is_at_the_tip(build):
                return
            if not _is_sound(build) or not self._is_of_this_log(build):
                self._replace_with(self._new_build(campaign, live=None))
                continue
            try:
                if self._write(build):
                    return
            except IntegrityError:  # it already has a row that these events are only now making
                self._condemn(campaign)

    def _proofread(self, campaign: str) -> list[str]:
        self.catch_up(campaign)
        fresh, faults = self._new_build(campaign, live=None), None
        while faults is None and self._completed(fresh):
            self.catch_up(campaign)
            with for_reading(self.engine) as connection:
                faults = upkeep.differences(connection, campaign, fresh.id)
        if faults:
            log.warning("The read models of %s differed from its log in: %s.", campaign, ", ".join(faults))
        self._replace_with(fresh)
        return faults or []

    def _completed(self, fresh: Build) -> Build | None:
        """The build brought to the end of the log, or None if a later rebuild has retired it."""
        while True:
            build: Build | None = next(
                iter(read_once(self.engine, select(builds).where(builds.c.id == fresh.id))), None
            )
            if build is None or build.position == RETIRED:
                return None
            if self._is_at_the_tip(build):
                return build
            self._write(build)

    def _replace_with(self, fresh: Build) -> None:
        # Builds begun earlier and never finished go too. One begun later may still be under way.
        earlier = (builds.c.campaign == fresh.campaign, builds.c.id < fresh.id)
        if whole := self._completed(fresh):
            update_statistics(self.engine, whole.position)
        while whole := self._completed(fresh):
            with self.engine.connect() as connection:
                retire = update(builds).where(*earlier).values(live=None, position=RETIRED)
                retired = list(connection.scalars(retire.returning(builds.c.id)))
                # Otherwise the old build may be ahead, and someone who has just acted would not see the result.
                if self._is_at_the_tip(whole):
                    if not connection.execute(_LIVE, {"campaign": fresh.campaign}).first():
                        connection.execute(update(builds).where(builds.c.id == fresh.id).values(live=1))
                    connection.commit()
                    return self._discard(retired)
        return None

    def _discard(self, retired: list[int]) -> None:
        """A table at a time, so that other writers get their turns."""
        for column in (*(table.c.build for table in IN_A_BUILD), builds.c.id):
            with self.engine.begin() as connection:
                connection.execute(delete(column.table).where(column.in_(retired)))

    def _write(self, build: Build) -> bool:
        """False if another process has moved the build on."""
        position, writer, tally = build.position, RowWriter(build.id, build._mapping), Tally(build.id)
        for step in self._ledger.stream(build.campaign).steps(position):
            writer.add(step)
            tally.add(step)
            if len(writer) >= BATCH_ROWS:
                if not self._commit(build.campaign, writer, tally, position):
                    return False
                position, writer = writer.heading["position"], RowWriter(build.id, writer.heading)
                tally = Tally(build.id)
        return "position" not in writer.heading or self._commit(build.campaign, writer, tally, position)

    def _commit(self, campaign: str, writer: RowWriter, tally: Tally, position: int) -> bool:
        """The position moves in the same transaction as the rows, so each event is taken in exactly once."""
        with self.engine.begin() as connection:
            positions, heading = Positions(connection, builds, id=writer.build), dict(writer.heading)
            if positions.max_tracking_id(campaign) != position:
                return False
            positions.insert_tracking(Tracking(campaign, heading.pop("position")))
            connection.execute(update(builds).where(builds.c.id == writer.build), heading)
            writer.write(connection)
            tally.write(connection)
        return True

    def _build(self, campaign: str) -> Build | None:
        return next(iter(self._rows(_LIVE, campaign=campaign)), None)

    def _rows(self, query: Any, **values: object) -> list[Any]:
        return upkeep.despite_damage(self.engine, lambda: read_once(self.engine, query, **values))

    def _new_build(self, campaign: str, live: int | None) -> Build:
        if not self._ledger.store.tip(campaign):  # another process has deleted it
            raise no_such_campaign(campaign)
        with suppress(IntegrityError), self.engine.begin() as connection:
            new = insert(builds).values(campaign=campaign, live=live, position=0, made=int(time.time()), shape=shape())
            return connection.execute(new.returning(builds)).one()
        build = self._build(campaign)
        assert build
        return build

    def _condemn(self, campaign: str) -> None:
        log.warning("The read models of %s are damaged, and will be made again.", campaign)
        with self.engine.begin() as connection:
            connection.execute(
                update(builds).where(builds.c.campaign == campaign, builds.c.live == 1).values(made=NEVER)
            )

    def _is_at_the_tip(self, build: Build) -> bool:
        tip = self._ledger.store.tip(build.campaign)
        return tip is None or (tip.position, read_line(tip.line).hash) == (build.position, build.checkpoint)

    def _is_of_this_log(self, build: Build) -> bool:
        line = next(self._ledger.store.lines(build.campaign, build.position - 1, build.position), None)
        return not build.position or (line is not None and read_line(line).hash == build.checkpoint)
