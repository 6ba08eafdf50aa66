"""What a run reports even when it is not traced."""

from typing import Any, NamedTuple

from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Cell


class Event(NamedTuple):
    """A moment worth a mark on the timeline.

    For an entity: spawn, remove, collision (it ran into a wall or a ceiling, or landed), push (by a
    piston), clamp (by the 0.51 limit), launch (by slime), hit (its own, as a projectile), support (a new
    supporting block), blast, knockback, teleport, portal (it crossed), freeze, thaw.
    For a cell: extend, retract, blocked (a piston could not move its blocks), explosion.
    """

    tick: int
    kind: str
    subject: str | Cell
    dimension: str = OVERWORLD


class Notice(NamedTuple):
    """A warning. `text` is an English template for `tr`, and `values` fill it in."""

    tick: int
    text: str
    values: dict[str, Any]
