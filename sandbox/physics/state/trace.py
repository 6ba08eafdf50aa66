"""The tree of steps that a tick leaves behind: tick → phase → entity or block → move → step → axis."""

from collections.abc import Callable, Iterator
from itertools import compress
from math import copysign
from operator import ne
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Protocol, TypeVar

from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Cell, Vec3
from sandbox.physics.state.part import Subject as Subject

if TYPE_CHECKING:
    from sandbox.physics.state.world import World

Path = tuple[int, ...]  # Child indices from the tick down. The same scene always gives the same paths.

STEP_BUDGET: Final = 20_000


class Step(Protocol):
    """One of the records in `physics/steps/`."""

    def _asdict(self) -> dict[str, Any]: ...


StepT = TypeVar("StepT", bound=Step)
STEP_KINDS: Final[dict[Any, str]] = {}  # The public name of each record.


def step(kind: str) -> Callable[[type[StepT]], type[StepT]]:
    def declare(record: type[StepT]) -> type[StepT]:
        STEP_KINDS[record] = kind
        return record

    return declare


class _Unfinished(NamedTuple):
    """A step gets its record when it ends, since that holds its result too."""


_UNFINISHED: Final = _Unfinished()
_NO_TYPES: Final[dict[str, str]] = {}
_NONE: Final[list[Any]] = []  # Most steps have no children or no writes, and the collector visits every list.


class Write(NamedTuple):
    """One change of state.

    For an entity, `field` is a key of `Entity.fields()`, or "entity" with all the fields or None when it
    appears or goes. For a cell it is "block", or one of `BlockEntities.tables()` or `Chunks.tables()`, in the
    dimension of the step that holds the write.
    """

    target: str | Cell
    field: str
    before: Any
    after: Any


class Node:
    """One step. Its own `writes` take effect after those of its children."""

    def __init__(self, step: Step, subject: Subject = None, path: Path = (), dimension: str = OVERWORLD) -> None:
        self.step = step
        self.dimension = dimension  # Of its cells and positions.
        self.subject = subject
        self.path = path
        self.writes: list[Write] = _NONE
        self.children: list[Node] = _NONE
        self.folded = False  # Its children were left out to save memory; trace again with `unfold`.
        self.types = _NO_TYPES  # Of the entities of its tick, by id.

    @property
    def kind(self) -> str:
        return STEP_KINDS[type(self.step)]

    @property
    def data(self) -> dict[str, Any]:
        return self.step._asdict()

    def walk(self) -> Iterator["Node"]:
        """This step and all below it, parents first."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def find(self, kind: str, subject: Subject = None) -> list["Node"]:
        return [n for n in self.walk() if n.kind == kind and (subject is None or n.subject == subject)]

    def steps(self, record: type[StepT]) -> list[StepT]:
        """The records of one kind, in this step and below it."""
        return [node.step for node in self.walk() if isinstance(node.step, record)]

    def descend(self, path: Path) -> "Node":
        """The step at `path`, or the nearest one that exists."""
        node = self
        for index in path:
            if not node.children:
                break
            node = node.children[min(index, len(node.children) - 1)]
        return node

    def __repr__(self) -> str:
        return f"<{self.kind} {'' if self.subject is None else self.subject} {self.data}>"


def _signs(velocity: Vec3) -> tuple[float, float, float]:
    """They tell −0.0 from 0.0."""
    return copysign(1.0, velocity.x), copysign(1.0, velocity.y), copysign(1.0, velocity.z)


class Tracer:
    """Builds the tree. The physics only says which step has happened; the writes are found by comparing.

    Past `STEP_BUDGET` steps, each further entity or block of the tick is recorded as one folded step,
    unless its path is in `unfold`.
    """

    def __init__(self, world: "World", tick: Step, unfold: frozenset[Path] = frozenset()) -> None:
        self.world = world
        self.dimension = world.home.dimension  # Of the steps that begin now.
        self.root = Node(tick, dimension=self.dimension)
        self.pending: list[Write] = []  # Mostly of blocks. They belong to the next step that ends.
        self._open = [self.root]
        self._steps = 0
        self._unfold = unfold
        self._known = {entity.id: entity.fields() for entity in world.entities.values()}
        self.root.types = {entity.id: entity.kind.name for entity in world.entities.values()}

    def listen(self, is_on: bool) -> None:
        for level in self.world.levels.values():
            level.tracer = self if is_on else None

    def enter(self, subject: Subject) -> Node:
        """Begin a step that has children."""
        parent = self._open[-1]
        node = Node(_UNFINISHED, subject, (*parent.path, len(parent.children)), self.dimension)
        node.types = self.root.types
        if parent.children:
            parent.children.append(node)
        else:
            parent.children = [node]
        self._open.append(node)
        self._steps += 1
        return node

    def leave(self, step: Step, *others: str) -> None:
        """End the open step. `others` are the entities, besides its subject, that it may have changed."""
        node = self._open.pop()
        node.step = step
        if isinstance(node.subject, str):
            self.absorb(node.subject)
        for entity_id in others:
            self.absorb(entity_id)
        if self.pending:
            self.give_pending_to(node)

    def give_pending_to(self, node: Node) -> None:
        if node.writes:
            node.writes += self.pending
        else:
            node.writes = self.pending.copy()
        self.pending.clear()

    def note(self, subject: Subject, step: Step, *others: str) -> None:
        """A step with no children, just after it has happened."""
        self.enter(subject)
        self.leave(step, *others)

    def note_in(self, dimension: str, subject: Subject, step: Step, *others: str) -> None:
        """As `note`, for a step that may lie in another dimension than the one that is ticking."""
        usual, self.dimension = self.dimension, dimension
        self.note(subject, step, *others)
        self.dimension = usual

    def enter_unit(self, subject: Subject) -> None:
        """Enter a child of a phase. If it is folded, `level.tracer` is None until `leave_unit`."""
        node = self.enter(subject)
        if self._steps > STEP_BUDGET and node.path not in self._unfold:
            node.folded = True
            self.listen(False)

    def leave_unit(self, step: Step) -> None:
        if self._open[-1].folded:
            self.listen(True)
        self.leave(step)

    def leave_phase(self, step: Step, keep_if_empty: bool) -> None:
        """End a phase, and give it every change that no step inside has claimed."""
        phase = self._open[-1]
        self.leave(step, *(self._known | dict.fromkeys(self.world.entities)))
        if not (keep_if_empty or phase.children or phase.writes):
            self.root.children.pop()

    def absorb(self, entity_id: str) -> None:
        """Give an entity's changes so far to the next step that ends."""
        entity = self.world.find(entity_id)
        before = self._known.get(entity_id)
        if entity is None:
            if before is not None:
                self.pending.append(Write(entity_id, "entity", self._known.pop(entity_id), None))
            return
        after = self._known[entity_id] = entity.fields()
        if before is None:
            self.root.types[entity_id] = entity.kind.name
            self.pending.append(Write(entity_id, "entity", None, after))
            return
        changed = list(compress(after, map(ne, after.values(), before.values())))
        if "vel" not in changed and 0.0 in after["vel"] and _signs(after["vel"]) != _signs(before["vel"]):
            changed = [name for name in after if name in changed or name == "vel"]
        for name in changed:
            self.pending.append(Write(entity_id, name, before[name], after[name]))
