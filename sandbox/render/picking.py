"""What a ray from the camera meets."""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import Final, NamedTuple

import numpy as np

from sandbox.analysis.world_view import EntityView, WorldView
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import ZERO, Box, Cell, Direction, Vec3, box_centre, direction_along, grown, shifted
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.render.camera import Ray, is_drawable
from sandbox.render.mesh import Floats
from sandbox.render.options import Cutaway
from sandbox.render.outlines import is_see_through, moving_outline, outline_at

_SMALLEST_TARGET: Final = 0.12  # Half the width that a tiny entity counts as having.


class BlockHit(NamedTuple):
    cell: Cell
    face: Direction
    point: Vec3  # Exactly on the face.
    distance: float
    state: BlockState  # For a moving block, what it carries.
    moving: bool = False


class EntityHit(NamedTuple):
    id: str
    point: Vec3
    distance: float


def enter_box(ray: Ray, box: Box) -> tuple[float, Direction, Vec3] | None:
    """The distance, face and point at which a ray enters a box from outside."""
    entry, leaving, entry_axis = -math.inf, math.inf, 0
    for axis in range(3):
        low, high, speed = box[axis] - ray.origin[axis], box[axis + 3] - ray.origin[axis], ray.direction[axis]
        if speed == 0.0:
            if low > 0.0 or high < 0.0:
                return None
            continue
        near, far = (low / speed, high / speed) if speed > 0.0 else (high / speed, low / speed)
        if near > entry:
            entry, entry_axis = near, axis
        leaving = min(leaving, far)
    if not 0.0 <= entry <= leaving:
        return None
    positive = ray.direction[entry_axis] < 0.0
    point = list(ray.at(entry))
    point[entry_axis] = box[entry_axis + 3 * positive]
    return entry, direction_along(entry_axis, positive), Vec3(*point)


def _crossed(corners: Floats, width: float | Floats, ray: Ray, reach: float, margin: Vec3) -> list[int]:
    """Which of these boxes the ray crosses, nearest first."""
    speeds = np.where(np.array(ray.direction) == 0.0, 1e-30, ray.direction)
    low, high = (corners - margin - ray.origin) / speeds, (corners + width + margin - ray.origin) / speeds
    entry, leaving = np.minimum(low, high).max(axis=1), np.maximum(low, high).min(axis=1)
    crossed = np.flatnonzero((entry <= leaving) & (leaving >= 0.0) & (entry <= reach))
    order: list[int] = crossed[np.argsort(entry[crossed], kind="stable")].tolist()
    return order


def cells_along(blocks: BlockStore, ray: Ray, reach: float = math.inf, margin: Vec3 = ZERO) -> Iterator[Cell]:
    """The cells other than air that come within `margin` of a ray. With no margin, they are in order."""
    keys = list(blocks.sections)
    corners = np.array(keys, float).reshape(-1, 3) * 16.0
    for section in _crossed(corners, 16.0, ray, reach, margin):
        indices = np.flatnonzero(np.frombuffer(blocks.sections[keys[section]], np.uint16))
        cells = np.stack([indices & 15, indices >> 8, indices >> 4 & 15], axis=1) + corners[section]
        yield from map(tuple, cells[_crossed(cells, 1.0, ray, reach, margin)].astype(int).tolist())


def _hit(ray: Ray, cell: Cell, state: BlockState, boxes: Iterable[Box], moving: bool) -> BlockHit | None:
    entries = [entry for box in boxes if (entry := enter_box(ray, shifted(box, *cell)))]
    if not entries:
        return None
    distance, face, point = min(entries, key=lambda entry: entry[0])
    return BlockHit(cell, face, point, distance, state, moving)


def _block_hits(view: WorldView, ray: Ray, cutaway: Cutaway | None, ignore: Collection[Cell]) -> list[BlockHit]:
    """Nearest first, as far as the first block that cannot be seen through."""

    def shown(cell: Cell) -> bool:
        return cell not in ignore and not (cutaway and cutaway.hides(cell))

    hits = [
        _hit(ray, cell, block.carried, moving_outline(block, view.rules), True)
        for cell, block in view.moving.items()
        if shown(cell)
    ]
    for cell in filter(shown, cells_along(view.blocks, ray)):
        state = view.blocks.at(cell)
        hits.append(_hit(ray, cell, state, outline_at(state, cell, view.rules), False))
        if hits[-1] and not is_see_through(state, view.rules):
            break
    return sorted((hit for hit in hits if hit), key=lambda hit: hit.distance)


def _first_solid(hits: list[BlockHit]) -> BlockHit | None:
    return next((hit for hit in hits if hit.state.name != hit.state.fluid), hits[0] if hits else None)


def pick_block(view: WorldView, ray: Ray, cutaway: Cutaway | None = None) -> BlockHit | None:
    """Water and lava count only where the ray meets nothing else."""
    return _first_solid(_block_hits(view, ray, cutaway, ()))


def _near_the_ray(entities: list[EntityView], ray: Ray) -> list[EntityView]:
    boxes = np.array([entity.box for entity in entities]).reshape(-1, 6)
    margin = Vec3(_SMALLEST_TARGET, _SMALLEST_TARGET, _SMALLEST_TARGET)
    return [entities[index] for index in _crossed(boxes[:, :3], boxes[:, 3:] - boxes[:, :3], ray, math.inf, margin)]


def pick_entity(view: WorldView, ray: Ray, cutaway: Cutaway | None = None) -> EntityHit | None:
    """Whether or not a block hides it."""
    hits = []
    for entity in _near_the_ray([each for each in view.entities.values() if is_drawable(each.box)], ray):
        if cutaway and cutaway.hides_box(entity.box):
            continue
        x, y, z = box_centre(entity.box)
        least = grown((x, y, z, x, y, z), _SMALLEST_TARGET, _SMALLEST_TARGET, _SMALLEST_TARGET)
        if entry := enter_box(ray, entity.box) or enter_box(ray, least):
            hits.append(EntityHit(entity.id, entry[2], entry[0]))
    return min(hits, key=lambda hit: hit.distance, default=None)


def pick(
    view: WorldView, ray: Ray, cutaway: Cutaway | None = None, ignore: Collection[Cell] = ()
) -> BlockHit | EntityHit | None:
    """What a click means: an entity that can be seen, even through glass or slime, or else a block."""
    hits = _block_hits(view, ray, cutaway, ignore)
    entity = pick_entity(view, ray, cutaway)
    if entity and all(hit.distance >= entity.distance or is_see_through(hit.state, view.rules) for hit in hits):
        return entity
    return _first_solid(hits)
