"""The pictures that moderators have removed."""

from domain.moderation.pictures import RemovedPicture
from projections.reading.reader import Reader


def removed_pictures(reader: Reader) -> set[str]:
    """A removal holds for all years."""
    return {removed.picture for removed in reader.as_of(None).all(RemovedPicture)}
