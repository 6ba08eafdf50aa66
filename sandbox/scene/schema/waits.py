"""The key `when`: a moment that is known by what happens, and not by its tick."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple

from sandbox.files.errors import SceneError
from sandbox.physics.core.geometry import Cell
from sandbox.physics.gameplay.families import create_entity
from sandbox.physics.state.entity_kinds import EntityKind, find_entity_kind
from sandbox.physics.state.setup import Action
from sandbox.physics.state.world import World
from sandbox.scene.schema.dimension_keys import DIMENSION
from sandbox.scene.schema.names import PATTERN, Pattern
from sandbox.scene.schema.values import CELL, TEXT, Value, choice, either, table, whole
from sandbox.scene.syntax.conditions import Formula, holds, parse_formula
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

BLOCK_EVENTS: Final = ("extend", "retract", "explosion")
ENTITY_EVENTS: Final = (
    "spawn", "remove", "collision", "push", "clamp", "launch", "hit", "support", "blast", "knockback", "teleport",
    "portal", "freeze", "thaw", "lid_push",
)  # fmt: skip


class _AnyName(frozenset[str]):
    """Which numbers there are depends on the entity, which the scene checks later."""

    def __bool__(self) -> bool:
        return True

    def __contains__(self, name: object) -> bool:
        return name not in ("true", "false", "speed", "horizontal_speed")


def numbers_in(fields: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    for name, value in fields.items():
        if isinstance(value, int | float):
            yield name, float(value)
        elif value is None or (isinstance(value, tuple) and len(value) == 3 and isinstance(value[0], int | float)):
            yield from zip((f"{name}.x", f"{name}.y", f"{name}.z"), value or [float("nan")] * 3, strict=True)


@dataclass(frozen=True)
class When:
    """About an entity, unless it has a `block`. With no `id`, the scene fills in its main entity."""

    id: str | None = None
    condition: str = ""
    event: str = ""
    block: Cell | None = None
    state: Pattern | None = None
    dimension: str | None = None
    occurrence: int = 1
    formula: Formula | None = field(default=None, compare=False, repr=False)

    def about(self, main_entity: str | None) -> "When":
        return self if self.id or self.block else replace(self, id=main_entity)

    def controller(self, action: Action) -> "WaitingAction":
        keys = {key: value for key, value in action.keys.items() if key not in ("when", "delay")}
        return WaitingAction(Watch(self), action.keys.get("delay", 0), Action(0, action.do, keys))

    def is_true_of(self, world: World) -> bool:
        """At the end of a tick."""
        dimension = self.dimension or world.home.dimension
        if self.event and not any(
            event.kind == self.event and event.subject == (self.block or self.id)
            for event in world.events
            if not self.block or event.dimension == dimension
        ):
            return False
        if self.block and self.state:
            return dimension in world.levels and self.state.matches(world.levels[dimension].blocks.at(self.block))
        if self.formula:
            entity = world.find(self.id or "")
            return entity is not None and holds(self.formula, dict(numbers_in(entity.fields()), tick=world.time))
        return True


class Watch(NamedTuple):
    """Look at the end of every tick, and go on with the result."""

    when: When
    seen: int = 0
    was_true: bool = False

    @property
    def has_come(self) -> bool:
        return self.seen >= self.when.occurrence

    def after(self, world: World) -> "Watch":
        """An event counts in every tick that has it. Anything else counts when it becomes true."""
        is_true = self.when.is_true_of(world)
        return Watch(self.when, self.seen + (is_true and not self.was_true), is_true and not self.when.event)


class WaitingAction(NamedTuple):
    """A `Controller`."""

    watch: Watch
    delay: int
    action: Action

    def act(self, world: World) -> "tuple[WaitingAction | None, Sequence[Action]]":
        watch = self.watch if self.watch.has_come else self.watch.after(world)
        if watch.has_come and self.delay == 0:
            return None, [self.action._replace(tick=world.time + 1)]
        return WaitingAction(watch, self.delay - watch.has_come, self.action), []


def _make_when(keys: dict[str, Any], place: Place) -> When:
    is_block = "block" in keys
    needed, foreign = (("event", "state"), ("id", "condition")) if is_block else (("event", "condition"), ("state",))
    if not any(map(keys.get, needed)) or keys.keys() & foreign:
        fix = tr('Give a "block" with an "event" or a "state", or an entity\'s "event" or "condition".')
        raise Refusal(place, tr("It is not clear what to wait for."), fix)
    if "event" in keys:
        choice(BLOCK_EVENTS if is_block else ENTITY_EVENTS).read(keys["event"], (*place, "event"))
    formula = _checked_formula(keys["condition"], _AnyName(), place) if keys.get("condition") else None
    return When(**keys, formula=formula)


def require_known(when: When, kinds: Mapping[str, EntityKind], place: Place) -> None:
    """Its entity, and the numbers that it asks of that."""
    if when.block:
        return
    if when.id is None:
        raise Refusal(place, tr("The scene has no entity to wait for."))
    kind = kinds.get(when.id) or find_entity_kind(when.id.partition("#")[0])
    if kind and when.condition:
        names = dict(numbers_in(create_entity(when.id, kind).fields()), tick=0)
        _checked_formula(when.condition, frozenset(names), place)


def _checked_formula(condition: str, names: frozenset[str], place: Place) -> Formula:
    try:
        return parse_formula(condition, names)
    except SceneError as error:
        raise Refusal(place, error.problem, error.fix) from None


_KEYS: Final[dict[str, Value]] = {
    "id": TEXT.described("The entity. By default it is the scene's main one, such as the pearl."),
    "condition": TEXT.described("Such as pos.y > 42 and vel.y < 0."),
    "event": choice(BLOCK_EVENTS + ENTITY_EVENTS),
    "block": CELL,
    "state": PATTERN.described("Only the properties given are compared."),
    "dimension": DIMENSION,
    "occurrence": whole(1).described("Which time that it happens: 1 is the first."),
}
WHEN: Final = either(
    str,
    TEXT.then(lambda text, place: _make_when({"condition": text}, place)),
    table({}, _KEYS).then(_make_when),
).described("A condition on the main entity, or a table that names an entity or a block and what it does.")
