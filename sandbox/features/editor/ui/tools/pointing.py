"""What the pointer is on, for tools that build: a block's face, or else the ground grid."""

import math
from typing import NamedTuple

from sandbox.physics.core.geometry import UP, Cell, Direction, Vec3, direction_along
from sandbox.render.bounds import ground_level
from sandbox.render.camera import Ray
from sandbox.render.picking import BlockHit, pick_block
from sandbox.scene.edits.cell_box import as_cell
from sandbox.ui.viewport.pointer import Viewport


class Surface(NamedTuple):
    point: Vec3
    face: Direction
    free_cell: Cell  # Where a new block would go.
    block: BlockHit | None

    @property
    def cell(self) -> Cell:
        return self.block.cell if self.block else self.free_cell


def block_under(viewport: Viewport) -> BlockHit | None:
    """Through any entity, and wherever the pointer is."""
    return pick_block(viewport.view, viewport.ray, viewport.cutaway)


def surface_under(viewport: Viewport) -> Surface | None:
    """A view from the side cannot see the ground, so it builds in the plane of the camera's target."""
    if hit := block_under(viewport):
        gives_way = hit.state.type.replaceable and not hit.moving
        return Surface(hit.point, hit.face, hit.cell if gives_way else hit.face.step(hit.cell), hit)
    camera = viewport.camera
    face, level = UP, ground_level(viewport.view, camera)
    if camera.orthographic and abs(camera.forward.y) < 0.01:
        axis = 0 if abs(camera.forward.x) > abs(camera.forward.z) else 2
        face, level = direction_along(axis, camera.forward[axis] < 0.0), math.floor(camera.target[axis]) + 0.5
    point = viewport.on_plane(face.axis, level)
    return point and Surface(point, face, as_cell(point), None)


def along_axis(ray: Ray, through: Vec3, axis: int) -> float | None:
    """The coordinate at which a line along an axis comes nearest to the ray."""
    slope = ray.direction[axis]
    if abs(slope) > 0.9995:
        return None
    offset = [ray.origin[index] - through[index] for index in range(3)]
    ahead = sum(offset[index] * ray.direction[index] for index in range(3))
    return through[axis] + (offset[axis] - slope * ahead) / (1.0 - slope * slope)


def blocks_per_pixel(viewport: Viewport, at: Vec3) -> float:
    camera = viewport.camera
    depth = 1.0 if camera.orthographic else math.dist(camera.eye, at) / camera.distance
    return camera.blocks_per_pixel(viewport.size) * depth
