"""The games that come with Regnal, as data. Each file lies over the subjects' `defaults.toml` files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import convert

from domain.campaign.game import HouseRules
from domain.core.refusals import require
from domain.game_file.reading import laid_over
from domain.subjects import SUBJECTS

DEFAULT_GAME = "steppe"


def game_names() -> list[str]:
    names = (file.name.removesuffix(".toml") for file in files(__name__).iterdir() if file.name.endswith(".toml"))
    return sorted(names, key=lambda name: (name != DEFAULT_GAME, name))


def _text(name: str) -> str:
    return files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8")


def blurb_of(name: str) -> str:
    """The comment that opens its file."""
    return _text(name).partition("\n")[0].lstrip("# ")


def _defaults() -> dict[str, Any]:
    found = (files("domain") / subject / "defaults.toml" for subject in SUBJECTS)
    texts = (file.read_text(encoding="utf-8") for file in found if file.is_file())
    return {key: value for text in texts for key, value in tomllib.loads(text).items()}


@cache
def rules_of(name: str) -> HouseRules:
    require(name in game_names(), "unknown_game", f"The games are: {', '.join(game_names())}.", "game")
    return laid_over(convert(_defaults(), HouseRules), tomllib.loads(_text(name)))
