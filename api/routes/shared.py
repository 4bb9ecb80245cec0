"""The JSON routes that belong to no one subject."""

from api.routes import (
    actions,
    beacon,
    campaigns,
    clock,
    discord,
    fairness,
    files,
    games,
    health,
    housekeeping,
    joining,
    lists,
    members,
    notices,
    pictures,
    posts,
    previews,
)
from api.web.subjects import Subject

# The routes of `lists` match any name, so they must be tried last.
ROUTES = Subject(
    routers=(
        actions.router,
        beacon.router,
        campaigns.router,
        clock.router,
        discord.router,
        fairness.router,
        files.router,
        games.router,
        health.router,
        housekeeping.router,
        joining.router,
        members.router,
        notices.router,
        pictures.router,
        posts.router,
        previews.router,
        lists.router,
    ),
)
