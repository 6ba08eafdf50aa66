"""What is recorded of one run: the subject's state in each tick, its events, and how it ended."""

import math
from array import array
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from sandbox.analysis.history import numbers_of
from sandbox.physics.core.geometry import Cell, Vec3
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.world import World
from sandbox.physics.steps.body_steps import Fuse
from sandbox.physics.steps.projectile_steps import ProjectileHit
from sandbox.physics.steps.tick_steps import Removed
from sandbox.physics.tick.phases import trace_tick
from sandbox.scene.schema.sweep_keys import FIELDS

WIDTH: Final = len(FIELDS)
ABSENT: Final = (math.nan,) * WIDTH
_ATTRIBUTES: Final = dict(zip(FIELDS, ("x", "y", "z", "vx", "vy", "vz"), strict=True))
Events = tuple[tuple[int, str], ...]  # Tick and kind, or tick and dimension.


class Ending(NamedTuple):
    # "end" of the ticks, "until" the condition, "absent" throughout, or "hit_block", "hit_entity" or "removed".
    kind: str
    what: str = ""  # The block's name, the entity's id, or the reason.

    @property
    def is_removal(self) -> bool:
        return self.kind in ("hit_block", "hit_entity", "removed")


OUT_OF_TICKS: Final = Ending("end")


class Course:
    def __init__(self) -> None:
        self.frames = array("d")  # FIELDS for each tick from 0.
        self.events: list[tuple[int, str]] = []
        self.arrivals: list[tuple[int, str]] = []  # Tick and dimension, from the subject's first on.
        self.ending = OUT_OF_TICKS
        self.cell: Cell | None = None  # Of the block that it hit.
        self.last_draw = -1  # The latest tick that drew from a generator.

    @property
    def tick(self) -> int:
        return len(self.frames) // WIDTH - 1

    def copy(self) -> "Course":
        twin = Course()
        twin.frames, twin.events, twin.last_draw = self.frames[:], self.events[:], self.last_draw
        twin.arrivals = self.arrivals[:]
        return twin

    def note_dimension(self, tick: int, dimension: str) -> None:
        if not self.arrivals or self.arrivals[-1][1] != dimension:
            self.arrivals.append((tick, dimension))

    def go_on_as(self, other: "Course", since: int, last_tick: int) -> bool:
        """Take the rest from a run that was in this state in tick `since`. False if that one stops too soon."""
        shift = self.tick - since
        until = last_tick - shift
        if until > other.tick and other.ending == OUT_OF_TICKS:
            return False
        self.frames += other.frames[(since + 1) * WIDTH : (until + 1) * WIDTH]
        self.events += [(tick + shift, kind) for tick, kind in other.events if since < tick <= until]
        self.arrivals += [(tick + shift, where) for tick, where in other.arrivals if since < tick <= until]
        if until >= other.tick:
            self.ending, self.cell = other.ending, other.cell
        if other.last_draw > since:
            self.last_draw = other.last_draw + shift
        return True


class Readings(Mapping[str, float]):
    """An entity's numbers for a condition. Most conditions ask only for those that are cheap."""

    def __init__(self, entity: Entity, tick: int) -> None:
        self._entity, self._tick = entity, tick

    def _all(self) -> dict[str, float]:
        return numbers_of(self._entity.fields()) | {"tick": self._tick}

    def __getitem__(self, name: str) -> float:
        return float(getattr(self._entity, _ATTRIBUTES[name])) if name in _ATTRIBUTES else self._all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())


def explain_removal(before: World, subject: str) -> tuple[Ending, Vec3 | None, Cell | None]:
    """Why the subject goes in the next tick, and the point and the cell that it hits."""
    tree = trace_tick(before.copy())
    folded = frozenset(node.path for node in tree.walk() if node.folded and node.subject == subject)
    tree = trace_tick(before, folded) if folded else tree
    steps = [node.step for node in tree.walk() if node.subject == subject]
    for step in reversed(steps):
        if isinstance(step, ProjectileHit) and step.removed:
            ending = Ending("hit_entity" if step.target else "hit_block", str(step.target or step.name))
            return ending, step.point, step.block.cell if step.block else None
        if isinstance(step, Removed):
            return Ending("removed", step.reason), None, None
        if isinstance(step, Fuse) and step.fuse <= 0:
            return Ending("removed", "exploded"), None, None
    return Ending("removed"), None, None
