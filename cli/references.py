"""The manual's references of commands and settings. The site cannot import `cli`, so the server hands them in."""

from collections.abc import Iterator
from typing import Any

from typer.core import TyperOption
from typer.main import get_command

from api.help.references.schemas import range_in_words
from api.help.references.writing import Reference, attribute_docstrings, code, entry, heading, page, series, text
from cli.app import app_for
from cli.settings import Settings

COMMANDS = """# Commands

The `regnal` command runs on the machine that holds the campaigns, and acts as the host. This page lists all of its
commands. `regnal COMMAND --help` prints the same about one of them, and `regnal --version` prints the version.

A command ends with the status 0 if it did its work, 1 if it was refused or failed, and 2 if it was typed wrongly."""

SETTINGS = """# Settings

A host sets these as environment variables. Give the same ones to the server, to its workers and to any command.
A variable that is empty counts as not set. [Hosting](hosting.md) explains how to set up a server."""


def all_commands() -> dict[str, Any]:
    group: Any = get_command(app_for())
    return {name: command for name, command in sorted(group.commands.items()) if not command.hidden}


def _placeholder(parameter: Any) -> str:
    return str(parameter.metavar or parameter.name.upper()).strip("[]")


def _parameter(parameter: Any, context: Any) -> str:
    is_option = isinstance(parameter, TyperOption)
    limits = range_in_words({"minimum": getattr(parameter, "min", None), "maximum": getattr(parameter, "max", None)})
    has_default = parameter.default not in (None, "", False) and not callable(parameter.default)
    return entry(
        parameter.get_help_record(context)[0] if is_option else _placeholder(parameter),
        "Required." if is_option and parameter.required else "",
        text(parameter.help or ""),
        limits and f"A number{limits}.",
        f"The default is {code(getattr(parameter.default, 'value', parameter.default))}." if has_default else "",
        f"It can also be set as {code(parameter.envvar)}." if parameter.envvar else "",
    )


def _command(name: str, command: Any) -> Iterator[str]:
    context = command.context_class(command, info_name=name)
    shown = [parameter for parameter in command.params if not parameter.hidden]
    arguments = [each for each in shown if not isinstance(each, TyperOption)]
    usage = [_placeholder(each) if each.required else f"[{_placeholder(each)}]" for each in arguments]
    usage += ["[OPTIONS]"] if len(shown) > len(arguments) else []
    yield heading(2, code(f"regnal {name}"), name)
    yield from map(text, (command.help or "").split("\n\n"))
    yield code(" ".join(["regnal", name, *usage]))
    yield "\n".join(_parameter(parameter, context) for parameter in shown)


def _commands() -> str:
    return page([COMMANDS, *(block for name, each in all_commands().items() for block in _command(name, each))])


def _settings() -> Iterator[str]:
    """This reads the class and never the environment, so the page cannot show one of this server's secrets."""
    yield SETTINGS
    schemas = Settings.model_json_schema()["properties"]
    for name, schema in schemas.items():
        choices = f"It is {series(map(code, schema['enum']))}." if "enum" in schema else ""
        default = f"The default is {code(schema['default'])}." if schema.get("default") else ""
        yield f"## {code(f'REGNAL_{name.upper()}')}"
        summary, *details = attribute_docstrings(Settings).get(name, "").split("\n\n")
        yield f"{text(summary)} {choices} {default}"
        yield from map(text, details)


REFERENCES = (Reference("commands", _commands), Reference("settings", lambda: page(_settings())))
