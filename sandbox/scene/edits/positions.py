"""Where an entity goes when it is dropped on a face or dragged along an axis."""

import math
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from sandbox.physics.core.geometry import Box, Direction, Vec3, grown, overlaps, shifted, with_extent
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.creatures.server_shortcuts import STANDING_VELOCITY
from sandbox.physics.motion.collision_shapes import static_shape
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.setup import Setup
from sandbox.physics.tick.phases import start_world
from sandbox.scene.edits.cell_box import as_cell
from sandbox.scene.edits.rows import Entry, without_keys, written_vector
from sandbox.scene.schema.entity_keys import ENTITY

GRID: Final = 1 / 16
_STANDING: Final = {"vel": written_vector(STANDING_VELOCITY), "on_ground": True}
_FARTHEST_SNAP: Final = 2.0


class Snap(NamedTuple):
    pos: Vec3
    face: Box  # The one that the entity then touches.


def on_grid(value: float) -> float:
    return round(value / GRID) * GRID + 0.0


def with_component(pos: Vec3, axis: int, value: float) -> Vec3:
    return Vec3(*(value if index == axis else pos[index] for index in range(3)))


def against(entity: Entity, pos: Vec3, face: Direction, plane: float) -> Vec3:
    """Moved along a face's axis until its box touches that face, and never a last bit inside it."""
    axis, edge = face.axis, face.axis + 3 * (face.sign < 0)
    pos = with_component(pos, axis, plane - entity.box_at(0.0, 0.0, 0.0)[edge])
    while (entity.box_at(*pos)[edge] - plane) * face.sign < 0.0:
        pos = with_component(pos, axis, math.nextafter(pos[axis], math.inf * face.sign))
    return pos


def face_snap(
    blocks: BlockStore, rules: Rules, entity: Entity, pos: Vec3, face: Direction, reach: float
) -> Snap | None:
    """The nearest position within reach at which the entity touches a block's face of that direction."""
    axis, box, reach = face.axis, entity.box_at(*pos), min(reach, _FARTHEST_SNAP)
    edge = box[axis + 3 * (face.sign < 0)]
    near = list(_shapes_in(blocks, rules, with_extent(box, axis, edge - reach, edge + reach)))
    snaps = []
    for piece in near:
        plane = piece[axis + 3 * (face.sign > 0)]
        skin = with_extent(box, axis, *sorted((plane, plane + face.sign * 1e-6)))
        if abs(plane - edge) <= reach and not any(overlaps(skin, other) for other in near):
            snaps.append(Snap(against(entity, pos, face, plane), with_extent(piece, axis, plane, plane)))
    return min(snaps, key=lambda snap: abs(snap.pos[axis] - pos[axis]), default=None)


def moved_entry(blocks: BlockStore, rules: Rules, entity: Entity, entry: Entry, pos: Vec3) -> Entry:
    """A living entity that is set down starts as one that is already standing, and one that is lifted does not."""

    def stands_at(place: Sequence[float]) -> bool:
        box = entity.box_at(*place)
        below = _shapes_in(blocks, rules, with_extent(box, 1, box[1] - 1e-6, box[1]))
        return any(piece[4] == box[1] for piece in below)

    supported, moved = stands_at(pos), entry | {"pos": written_vector(pos)}
    if not supported and all(entry.get(key) == value for key, value in _STANDING.items()):
        return without_keys(moved, *_STANDING)
    falls = entity.living and not any(entry.get(key) for key in ("no_gravity", "no_ai", "marker"))
    is_set_down = supported and ("pos" not in entry or entry["pos"][1] != pos.y or not stands_at(entry["pos"]))
    return moved | _STANDING if falls and is_set_down and "vel" not in entry else moved


def _shapes_in(blocks: BlockStore, rules: Rules, box: Box) -> Iterator[Box]:
    around = grown(box, 1.0, 1.0, 1.0)
    for x, y, z, state in blocks.find(as_cell(around[:3]), as_cell(around[3:])):
        shape = static_shape(state, (x, y, z), rules) if state.variable_shape else state.shape
        yield from (piece for piece in (shifted(part, x, y, z) for part in shape.pieces) if overlaps(piece, box))


def specimen(entry: Entry, rules: Rules) -> Entity:
    """The entity that an entry of `entities` or a `spawn` makes, alone in an empty world."""
    keys = ENTITY.read({"id": "specimen", "pos": [0, 0, 0]} | without_keys(entry, "tick", "do", "copies"), ())
    return start_world(Setup(rules, entities=(without_keys(keys, "vehicle", "dimension"),))).entities[keys["id"]]
