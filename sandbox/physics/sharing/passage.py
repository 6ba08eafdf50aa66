"""What is kept of one tick of the machine: the points at which guests have their say, and where it looked."""

from collections.abc import Callable, Hashable, Sequence
from typing import Final, Literal

from sandbox.physics.core.geometry import Box, Cell, overlaps
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import BlockEntities, MovingBlock
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.level_parts.block_updates import BlockUpdates
from sandbox.physics.state.level_parts.sleep import buckets_of
from sandbox.physics.state.notices import Event, Notice
from sandbox.physics.state.setup import Action
from sandbox.physics.state.world import World

Push = Callable[[Level, Cell, MovingBlock], None]
Script = tuple[tuple[int, Cell], ...]  # What guests set off in a tick: at which stage, and the cell.
Sections = dict[Cell, tuple[str, ...]]
_LARGE: Final = 24.0  # Blocks, on all axes together.


class Contact(Exception):
    """The guests and the machine cannot be kept apart in this tick."""


class Zone:
    """Some boxes, sorted so that a test costs only what is near."""

    def __init__(self, boxes: frozenset[Box]) -> None:
        self.boxes = boxes
        self._large = [box for box in boxes if _is_large(box)]
        self._buckets: dict[Cell, list[Box]] = {}
        for box in boxes.difference(self._large):
            for bucket in buckets_of(box):
                self._buckets.setdefault(bucket, []).append(box)

    def keep_out(self, box: Box) -> None:
        if len(self.boxes) <= 4 or _is_large(box):
            for other in self.boxes:
                if overlaps(box, other):
                    raise Contact
        else:
            for boxes in [self._large, *[self._buckets.get(bucket) for bucket in buckets_of(box)]]:
                if boxes and any(overlaps(box, other) for other in boxes):
                    raise Contact


def _is_large(box: Box) -> bool:
    return not box[3] - box[0] + box[4] - box[1] + box[5] - box[2] < _LARGE


class Scenery:
    """All of the machine that a guest can read. Nothing writes to it."""

    def __init__(self, level: Level, blocks: BlockStore, owners: set[str]) -> None:
        self.blocks = blocks
        self.block_entities = BlockEntities()
        self.block_entities.moving, self.block_entities.lid = level.moving.copy(), level.block_entities.lid.copy()
        self.updates: BlockUpdates = level.updates.copy()
        self.solid = level.population.solid
        self.entities_created = level.world.clock.entities_created
        self.owners: dict[str, Entity] = {}
        for name in sorted(owners.intersection(level.entities)):
            for entity in level.entities[name].root_vehicle(level).with_riders(level):
                self.owners[entity.id] = entity.copy()


class Stage:
    """A guest's action, its turn, a moving block's push, the rest of one of those after a trigger, or the end."""

    def __init__(self, kind: Literal["action", "turn", "push", "triggered", "end"]) -> None:
        self.kind = kind
        self.action = 0  # Its place among the tick's.
        self.guest = ""
        self.push: tuple[Push, Cell, MovingBlock] | None = None
        self.pushed: list[Box] = []  # Where the push looks.
        self.scenery: Scenery | None = None  # A push has none until some guest has been in its way.
        # Since the stage before:
        self.searched: list[Box] = []  # For entities of any kind.
        self.changed: list[Cell | None] = []  # As `Level.disturb` has them.
        self.arrivals: list[str] = []  # Those that entered a section, where their order matters.


class Passage:
    def __init__(self, stages: list[Stage], crowd: Zone, reaches: Zone, notices: tuple[Notice, ...]) -> None:
        self.stages = stages
        self.crowd = crowd  # Where its entities were at any time, but for the owners.
        self.reaches = reaches  # Where they looked for bodies.
        self.notices = notices
        self.events: list[Event] = []  # Of blocks, if an action waits for one.
        self.end: Junction | None = None


class Junction:
    """The machine between two ticks."""

    def __init__(self, time: int, sections: Sections, skipped_draws: int) -> None:
        self.time = time
        self.sections = sections  # Its entities, in their order of arrival.
        self.skipped_draws = skipped_draws
        self.blocks: BlockStore | None = None  # If an action waits for a block.
        self.digests: tuple[bytes, bytes] | None = None  # If no action is to come, and if one may.
        # By the tick's actions and script. None if the machine cannot do that alone.
        self.passages: dict[Hashable, Passage | None] = {}
        # Few keep their world. The others are reached again from the junction before.
        self.world: World | None = None
        self.way_here: Way | None = None


class Way:
    def __init__(self, start: Junction, actions: Sequence[Action], script: Script) -> None:
        self.start, self.actions, self.script = start, actions, script
