"""The one place where the parts are put together."""

import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache

from application import accounts, outlook_table, revisions
from application.accounts.tables import QUEUES
from application.application import Application, Wake
from application.pictures.store import PICTURE_TABLES
from application.site import Site
from cli.logs import keep_log
from cli.memory import return_freed_memory
from cli.settings import Settings
from domain.core.fields import Form
from ledger.database import create_missing, engine_for
from ledger.dice_key import DiceKey
from ledger.draw_marks import DrawMarks
from ledger.ledger import Clock, Ledger, now
from ledger.store import Store
from projections import tables
from projections.writing.projector import Projector

PUBLIC_URL, LOCAL_URL = "public-url", "local-url"


def build_application(settings: Settings, clock: Clock = now) -> Application:
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The store goes first: it refuses a database that is another's, or a newer release's, before anything touches it.
    others = [
        name
        for schema in (accounts.TABLES, QUEUES, PICTURE_TABLES, outlook_table.TABLES, tables.TABLES)
        for name in schema.tables
    ]
    key, marks = DiceKey(settings.home / "dice.key"), DrawMarks(settings.draw_marks)
    ledger = Ledger(Store(settings.database, others), key, marks, clock)
    members = accounts.Accounts(engine_for(settings.database))
    create_missing(members.engine, PICTURE_TABLES)
    revisions.count_changes(members.engine)
    projector = Projector(engine_for(settings.read_models, durable=False), ledger)
    return Application(ledger, projector, members, site_of(settings), _workers(settings))


def site_of(settings: Settings) -> Site:
    """A command seldom has the server's environment, so it goes by the address that the server last had."""
    site, remembered = settings.site, settings.home / PUBLIC_URL
    if not site.url and remembered.exists():
        site.url = remembered.read_text().strip()
    if (local := settings.home / LOCAL_URL).exists():
        site.local_url = local.read_text().strip() or site.local_url
    return site


def remember_public_url(settings: Settings) -> None:
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if url := settings.site.url:
        (settings.home / PUBLIC_URL).write_text(f"{url}\n")
    else:
        (settings.home / PUBLIC_URL).unlink(missing_ok=True)


def remember_local_url(settings: Settings, url: str) -> None:
    """It is kept apart from the public address, because a post must not link to an address that only the host has."""
    (settings.home / LOCAL_URL).write_text(f"{url}\n")


def _workers(settings: Settings) -> Wake:
    """The duties and rq are slow to load, and a command that only reads never wakes them."""

    @cache
    def loaded() -> Wake:
        if settings.redis_url:
            from workers.queue import JobQueue

            return JobQueue(settings.redis_url).wake
        from workers.in_process import working_at_once

        return working_at_once()

    return lambda application, campaign: loaded()(application, campaign)


def spare_the_collector() -> None:
    """A turn makes many objects and no cycles, and each full collection would walk the whole state."""
    gc.set_threshold(50_000)


@contextmanager
def hosting(campaign: str | None = None) -> Iterator[Application]:
    """The application for a command, with a campaign's read models up to date."""
    spare_the_collector()
    with closing(build_application(Settings.from_environment())) as application:
        if campaign is not None:
            application.projector.catch_up(campaign)
        yield application


def application_for_a_helper(settings: Settings) -> Application:
    """For the process in which a server does its long work."""
    keep_log(settings.log_level)
    return_freed_memory()
    spare_the_collector()
    Form.model_config["use_attribute_docstrings"] = False  # it shows no form, and reading them takes time
    return build_application(settings)
