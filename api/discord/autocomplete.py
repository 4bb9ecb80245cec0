"""Names for an option as it is typed. They come through the typist's own reader, and only the typist sees them."""

from api.discord.interactions import Interaction
from api.discord.options import MAX_CHOICES, options_of
from api.discord.places import campaign_meant
from api.web.forms import Field
from application.application import Application
from domain.core.fields import MAX_NAME
from domain.core.refusals import Refused
from integrations.discord.all_commands import COMMANDS
from integrations.discord.answering import require_allowed
from integrations.discord.calls import viewer_for
from integrations.discord.messages import clipped
from projections.name_keys import name_key
from projections.reading import names

MAX_CHOICE = 100


def _matching(words: list[str], typed: str) -> list[tuple[str, str]]:
    return [(word, word) for word in words if name_key(typed) in name_key(word) and len(word) <= MAX_CHOICE // 2]


def _found(application: Application, interaction: Interaction, field: Field, typed: str) -> list[tuple[str, str]]:
    user, kind = interaction.sender.id, field.picks
    if kind == "campaign":
        return _matching([link.campaign for link in application.accounts.discord_links(discord_user=user)], typed)
    campaign = campaign_meant(application, interaction)
    viewer = viewer_for(application, campaign, user)
    command = COMMANDS[interaction.data.name]
    require_allowed(application, campaign, viewer, command)
    with application.read(campaign, viewer) as reader:
        if field.names:
            return _matching(getattr(reader.rules, field.names), typed)
        if kind in command.suggestions:
            return _matching(command.suggestions[kind](reader), typed)
        found = names.search(reader, kind, typed, MAX_CHOICES)
    # Discord sends the name in place of the value if the option is then edited, so that keeps its id too.
    return [(f"{clipped(str(each).rpartition(' #')[0], MAX_CHOICE - 12)} #{each.id}", f"#{each.id}") for each in found]


def choices(application: Application, interaction: Interaction) -> list[dict[str, str]]:
    name = interaction.data.name
    focused = next((option for option in interaction.data.options if option.focused), None)
    field = options_of(name).get(focused.name) if focused and name in COMMANDS else None
    if focused is None or field is None:
        return []
    typed = "".join(filter(str.isprintable, str(focused.value)[:MAX_NAME]))
    try:
        return [
            {"name": name, "value": value}
            for name, value in _found(application, interaction, field, typed)[:MAX_CHOICES]
        ]
    except Refused:
        return []
