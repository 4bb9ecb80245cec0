"""Games as files."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response

from api.access import Moderator, TheApplication, Viewer
from api.bodies import read_json
from api.routing import CAMPAIGN, Router
from application.game_file.game_changes import Effect, effect_of_change
from domain.game_file.changing import ChangeGame
from domain.game_file.reading import game_schema
from formats.game_files import write_game

router = Router("games")


@router.json("GET", "/api/v1/game-schema")
def game_file_schema() -> dict[str, Any]:
    """The JSON Schema of a game file."""
    return game_schema()


@router.get(f"{CAMPAIGN}/game.toml", response_class=Response, responses={200: {"content": {"application/toml": {}}}})
def game_file(campaign: str, application: TheApplication, viewer: Viewer, year: int | None = None) -> Response:
    """The campaign's whole game as TOML, now or as of a year."""
    with application.read(campaign, viewer, year) as reader:
        return Response(write_game(reader.rules), media_type="application/toml")


async def _input(request: Request, _: Moderator) -> object:
    return await read_json(request)


@router.json("POST", f"{CAMPAIGN}/previews/{ChangeGame.NAME}", takes=ChangeGame)
def preview_change_game(
    campaign: str, application: TheApplication, moderator: Moderator, input: Annotated[object, Depends(_input)]
) -> Effect:
    """What would change, what becomes of a skill that is removed, and the game that results. Nothing is changed."""
    return effect_of_change(application, campaign, input, moderator)
