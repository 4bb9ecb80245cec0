"""The `regnal` command, put together from the commands of each module and subject."""

from importlib import import_module
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

from cli.version import print_version
from domain.subjects import parts_in

# The modules in `cli/commands`. A subject's commands are a Typer too: `SUBJECT` in `cli/NAME/subject.py`.
MODULES = (
    "auditing",
    "backups",
    "beacon",
    "clock",
    "discord",
    "files",
    "games",
    "housekeeping",
    "invitations",
    "joining",
    "members",
    "notices",
    "playing",
    "posts",
    "previews",
    "reading",
    "serving",
    "upkeep",
    "witnessing",
    "years",
)
# The commands that scripts run most load only their own module, so that they start quickly.
QUICK = {"list": "reading", "rules": "reading", "act": "playing", "roll": "playing", "advance": "years"}
QUICK |= {"audit": "auditing", "verify": "auditing", "backup": "backups", "restore": "backups", "export": "files"}

Campaign = Annotated[str, Argument(metavar="CAMPAIGN", help="The campaign's address, such as red-steppe.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON, for programs.")]


def pairs(given: list[str] | None, option: str) -> dict[str, object]:
    """The names and values of an option that is given as NAME=VALUE, any number of times."""
    split = [text.partition("=") for text in given or ()]
    if not all(equals for _, equals, _ in split):
        raise BadParameter("Give it as NAME=VALUE.", param_hint=option)
    return {name.strip().replace("-", "_"): value.strip() for name, _, value in split}


def _show_version(wanted: bool) -> None:
    if wanted:
        print_version()
        raise Exit


def _options(
    _: Annotated[bool, Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    pass


def app_for(command: str = "") -> Typer:
    """It has at least this command, if there is one of that name."""
    app = Typer(
        callback=_options,
        help="Run play-by-post dynasty games, with dice that anyone can check. Commands act as the host.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    modules = [QUICK[command]] if command in QUICK else MODULES
    groups = [import_module(f"cli.commands.{module}").commands for module in modules]
    if command not in QUICK:
        groups += parts_in("cli").values()
    for group in groups:
        app.add_typer(group)
    return app
