"""The entry point. Exit status: 0 done, 1 refused or failed, 2 wrong usage."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper

# The commands that show the descriptions of fields. Reading those from the source takes about 0.4 seconds.
DESCRIBING = ("serve", "demo", "actions", "discord", "game-schema")


def main(arguments: list[str] | None = None) -> None:
    words = sys.argv[1:] if arguments is None else arguments
    if words[:1] == ["--version"]:  # before the rules are loaded, which is most of any other command's time
        from cli.version import print_version

        print_version()
        raise SystemExit(0)
    _write_any_text()
    command = words[0] if words else ""
    app = _load(command, descriptions=arguments is not None or command in DESCRIBING)
    if arguments is None:
        gc.freeze()  # what was loaded lasts as long as the process, so no collection need look at it
    _run(app, words)


def _write_any_text() -> None:
    """A pipe or a file gets UTF-8, where Windows would choose a code page that lacks most names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # An action is stored by the time that its names are printed, so printing must not fail.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def _load(command: str, descriptions: bool) -> Callable[..., object]:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it reads every installed package's metadata
    gc.disable()
    try:
        import_module("domain.core.fields").Form.model_config["use_attribute_docstrings"] = descriptions
        from cli.app import QUICK, app_for

        if QUICK.get(command) != "reading":  # which loads only the rules that it turns out to need
            import_module("domain.core.lookups").all_subjects()
        return app_for(command)
    finally:
        gc.enable()


def _run(app: Callable[..., object], words: list[str]) -> None:
    import logging

    from sqlalchemy.exc import DBAPIError, SQLAlchemyError

    from domain.core.refusals import Refused
    from ledger.store import StoreTrouble

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        app(words, prog_name="regnal")
    except Refused as refusal:
        _fail(str(refusal))
    except (StoreTrouble, SQLAlchemyError) as error:
        _fail(f"The database failed: {error.orig if isinstance(error, DBAPIError) else error}")
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(cause: str) -> None:
    with suppress(OSError):
        sys.stdout.flush()  # so that the cause comes last where both go to one file
    print(cause, file=sys.stderr)
    raise SystemExit(1)
