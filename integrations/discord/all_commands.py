"""Every slash command."""

from domain.core.actions import ACTIONS
from domain.core.fields import Form
from domain.subjects import parts_in
from integrations.discord.calls import Command, CommandContext, command
from integrations.discord.commands import audit, personal, ties
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin


@command("help", private=True)
def show_commands(context: CommandContext, asked: Form) -> Message:
    """The commands that you can use in this campaign."""
    viewer = context.viewer
    with context.reading() as reader:
        offered, title = [each for each in COMMANDS.values() if each.offered(reader.rules)], reader.name
    own = [each for each in offered if not each.role or (viewer.member and viewer.ranks_as(each.role))]
    return context.telling(
        Bulletin(title, "", [", ".join(f"/{each.name}" for each in sorted(own, key=lambda each: each.name))], [])
    )


_WRITTEN = (
    show_commands,
    audit.audit,
    personal.awaits,
    personal.notify,
    personal.join,
    personal.open_houses,
    personal.sign_in,
    personal.use,
    ties.tie,
    ties.untie,
)
# An action's command takes its description, options and permission from the action.
_OF_ACTIONS = [
    Command(name, kind.summary(), kind, role=kind.PERMISSION, needs=kind.NAME)
    for kind in ACTIONS.values()
    if (name := vars(kind).get("SLASH_COMMAND"))
]
# A subject declares its other commands as a tuple, `SUBJECT` in `integrations/NAME/subject.py`.
_OF_SUBJECTS = [each for commands in parts_in("integrations").values() for each in commands]
COMMANDS = {each.name: each for each in (*_WRITTEN, *_OF_SUBJECTS, *_OF_ACTIONS)}
