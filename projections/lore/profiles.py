"""Biographies and pictures, without the pictures that have been removed."""

from collections.abc import Iterable

from msgspec import structs

from domain.lore.profiles import PROFILES, DynastyProfile, Profile
from projections.moderation.pictures import removed_pictures
from projections.reading.reader import Reader


def _shown(reader: Reader, found: Iterable[Profile]) -> list[Profile]:
    found = list(found)
    removed = removed_pictures(reader) if any(profile.picture for profile in found) else set()
    return [structs.replace(profile, picture=None) if profile.picture in removed else profile for profile in found]


def profiles_of(reader: Reader, kind: str, ids: Iterable[int]) -> dict[int, Profile]:
    """Each one's profile. Whoever has none gets an empty profile."""
    empty = {id: PROFILES[kind](id) for id in ids}
    return empty | {profile.id: profile for profile in _shown(reader, reader.many(PROFILES[kind], empty).values())}


def profile_of(reader: Reader, kind: str, id: int) -> Profile:
    return profiles_of(reader, kind, [id])[id]


def arms_of(reader: Reader, house: int) -> str | None:
    profile = reader.get(DynastyProfile, house)
    return _shown(reader, [profile])[0].picture if profile and profile.picture else None
