"""Keeping track of what is sealed, so that a moderator can later open all of one secret and nothing else."""

from domain.core.history import Seals
from domain.core.scene import Scene

__all__ = ["Seals", "seals_of"]


def seals_of(scene: Scene) -> Seals:
    """A secret action's sealed parts: its order, all that it has sealed, and the step that it records next."""
    parts = {(event.position, part) for event in scene.events for part in range(len(event.sealed))}
    return tuple(sorted(parts | {*scene.state.current.seals, (scene.action, 0), (scene.position, 0)}))
