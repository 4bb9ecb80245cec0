"""A change of game may give the houses and characters of a table's group by name."""

from application.application import Application
from application.subjects import Subject
from domain.core.actors import Actor
from domain.game_file.changing import ChangeGame
from domain.tables.groups import with_ids


def resolve_groups(application: Application, campaign: str, change: ChangeGame, actor: Actor) -> ChangeGame:
    return change.model_copy(update={"parts": with_ids(change.parts, application.lookup(campaign, actor))})


SUBJECT = Subject(completers={ChangeGame.NAME: resolve_groups})
