"""The collision shapes that depend on more than the block state: on the version, the place or the entity."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final

from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.geometry import Box, Cell, Direction, Vec3, shifted, with_extent
from sandbox.physics.core.java import clamp, f32, to_int32, to_int64
from sandbox.physics.core.rules import Rules
from sandbox.physics.core.shape import CUBE, EMPTY, Shape, in_sixteenths
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import MovingBlock, motion_of, offset_of

if TYPE_CHECKING:
    from sandbox.physics.state.entity import Entity

_FEET_SLACK: Final = f32(1e-5)
_MAX_OFFSETS: Final = {"bamboo": 0.25, "pointed_dripstone": 0.125, "sulfur_spike": 0.125}
_LIGHT_MOBS: Final = frozenset(["rabbit", "fox", "silverfish", "endermite"])
_SNOW_AFTER_FALL: Final = Shape([(0.0, 0.0, 0.0, 1.0, f32(0.9), 1.0)])
_SCAFFOLDING_FLOOR: Final = in_sixteenths((0, 0, 0, 16, 2, 16))
_LADDERS_1_8: Final = {
    "north": (0, 0, 14, 16, 16, 16), "south": (0, 0, 0, 16, 16, 2),
    "west": (14, 0, 0, 16, 16, 16), "east": (0, 0, 0, 2, 16, 16),
}  # fmt: skip
_HEADS_1_8: Final = {  # Plate and arm.
    "down": ((0, 0, 0, 16, 4, 16), (6, 4, 6, 10, 16, 10)), "up": ((0, 12, 0, 16, 16, 16), (6, 0, 6, 10, 12, 10)),
    "north": ((0, 0, 0, 16, 16, 4), (4, 6, 4, 12, 10, 16)), "south": ((0, 0, 12, 16, 16, 16), (4, 6, 0, 12, 10, 12)),
    "west": ((0, 0, 0, 4, 16, 16), (6, 4, 4, 10, 12, 16)), "east": ((12, 0, 0, 16, 16, 16), (0, 6, 4, 12, 10, 12)),
}  # fmt: skip


def collision_shape(level: Level, state: BlockState, cell: Cell, entity: "Entity | None") -> Shape:
    if not state.variable_shape:
        return state.shape
    if state.name == "moving_piston":
        block = level.moving.get(cell)
        return EMPTY if block is None else moving_shape(level, block, cell)
    if entity is not None and state.name == "powder_snow":
        return _powder_snow_shape(entity, cell)
    if entity is not None and state.name == "scaffolding":
        return _scaffolding_shape(state, entity, cell)
    return static_shape(state, cell, level.rules)


def static_shape(state: BlockState, cell: Cell, rules: Rules) -> Shape:
    """The shape for no entity in particular."""
    if not state.variable_shape:
        return state.shape
    if state.name in _MAX_OFFSETS:
        x, z = cell[0], cell[2]
        mixed = to_int32(x * 3129871) ^ (z * 116129781)
        seed = to_int64(mixed * mixed * 42317861 + mixed * 11) >> 16
        return _offset_shape(state, seed & 15, seed >> 8 & 15)
    return state.shape if rules.block_shapes == "1.13" else _old_shape(state, rules.block_shapes == "1.8")


@cache
def _offset_shape(state: BlockState, x_step: int, z_step: int) -> Shape:
    limit = _MAX_OFFSETS[state.name]
    dx, dz = [clamp((f32(step / 15.0) - 0.5) * 0.5, -limit, limit) for step in (x_step, z_step)]
    # The table has the offset of position 0, 0 baked in.
    return Shape([shifted(shifted(box, limit, 0.0, limit), dx, 0.0, dz) for box in state.shape.pieces])


@cache
def _old_shape(state: BlockState, is_1_8: bool) -> Shape:
    if state.name == "hopper":
        walls = [(0, 0, 0, 2, 16, 16), (14, 0, 0, 16, 16, 16), (0, 0, 0, 16, 16, 2), (0, 0, 14, 16, 16, 16)]
        return in_sixteenths((0, 0, 0, 16, 10, 16), *walls)
    if "beds" in state.type.tags:
        return in_sixteenths((0, 0, 0, 16, 9, 16))
    if is_1_8 and state.name == "lily_pad":
        return in_sixteenths((0, 0, 0, 16, 0.25, 16))
    if is_1_8 and state.name == "ladder":
        return in_sixteenths(_LADDERS_1_8[state.facing.name])
    if is_1_8 and state.name == "piston_head":
        return in_sixteenths(*_HEADS_1_8[state.facing.name])
    return CUBE if is_1_8 and state.name == "farmland" else state.shape


def walks_on_powder_snow(entity: "Entity") -> bool:
    return entity.kind.name in _LIGHT_MOBS or getattr(entity, "leather_boots", False)


def _powder_snow_shape(entity: "Entity", cell: Cell) -> Shape:
    if entity.fall_distance > 2.5:
        return _SNOW_AFTER_FALL
    on_top = entity.y > cell[1] + 1.0 - _FEET_SLACK and not entity.sneaking
    return CUBE if entity.kind.traits.rests_on_powder_snow or (on_top and walks_on_powder_snow(entity)) else EMPTY


def _scaffolding_shape(state: BlockState, entity: "Entity", cell: Cell) -> Shape:
    if entity.y > cell[1] + 1.0 - _FEET_SLACK and not entity.sneaking:
        return state.shape
    hanging = state.flag("bottom") and state.number("distance") != 0
    return _SCAFFOLDING_FLOOR if hanging and entity.y > cell[1] - _FEET_SLACK else EMPTY


@cache
def piston_head(facing: Direction, short: bool, sticky: bool = False) -> BlockState:
    properties = {"facing": facing.name, "short": str(short).lower(), "type": "sticky" if sticky else "normal"}
    return block_state("piston_head", properties)


@cache
def _extended_base(facing: Direction) -> Shape:
    return block_state("piston", {"facing": facing.name, "extended": "true"}).shape


def moving_shape(level: Level, block: MovingBlock, cell: Cell) -> Shape:
    by_depth = level.rules.piston_pushes_by_depth
    if block.extending and not by_depth:
        return growing_shape(static_shape(block.carried, cell, level.rules), block.facing, block.progress)
    base = _extended_base(block.facing) if block.source and not block.extending else EMPTY
    if by_depth and block.progress < 1.0 and level.piston_motion is motion_of(block):
        return base  # An entity passes through whatever moves the same way as the block that pushes it.
    carried = block.carried
    if block.source:
        carried = piston_head(block.facing, short=block.extending != (block.progress > 0.75))
    return _shape_at_offset(base, static_shape(carried, cell, level.rules), offset_of(block))


@lru_cache(maxsize=4096)
def growing_shape(carried: Shape, facing: Direction, progress: float) -> Shape:
    """In 1.8 a moving block is one box in its own cell, whose front lags by what is left of the stroke."""
    low, high, to_go = carried.bounds[facing.axis], carried.bounds[facing.axis + 3], 1.0 - progress
    low, high = (low, high - to_go) if facing.sign > 0 else (low + to_go, high)
    return Shape([with_extent(carried.bounds, facing.axis, low, high)]) if low < high else EMPTY


@lru_cache(maxsize=4096)
def _shape_at_offset(fixed: Shape, moving: Shape, offset: Vec3) -> Shape:
    boxes: list[Box] = [*fixed.pieces, *(shifted(piece, offset.x, offset.y, offset.z) for piece in moving.pieces)]
    # The game cuts the sum into pieces and builds it anew, which decides its inner planes.
    return Shape(Shape(boxes).pieces)
