"""How far a world reaches."""

from array import array
from collections.abc import Iterable
from functools import reduce
from itertools import product
from typing import Final

import numpy as np

from sandbox.analysis.world_view import WorldView
from sandbox.physics.core.geometry import Box, cell_box, joined
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.render.camera import Camera, is_drawable

BOX_CORNERS: Final = np.array(list(product((0, 3), (1, 4), (2, 5))))  # As indices into a box.


def _occupied_layers(ids: "array[int]", axis: int) -> list[int]:
    cells = np.frombuffer(ids, np.uint16).reshape(16, 16, 16).transpose(2, 0, 1)
    layers: list[int] = np.flatnonzero(cells.any(axis=((axis + 1) % 3, (axis + 2) % 3))).tolist()
    return layers


def outermost_layer(blocks: BlockStore, axis: int, sign: int) -> int | None:
    """The highest coordinate of any block on an axis, or with `sign` −1 the lowest."""
    for level in sorted({key[axis] for key in blocks.sections}, reverse=sign > 0):
        distinct = {id(ids): ids for key, ids in blocks.sections.items() if key[axis] == level}
        layers = [layer for ids in distinct.values() for layer in _occupied_layers(ids, axis)]
        if layers:
            return level * 16 + (max(layers) if sign > 0 else min(layers))
    return None


def ground_level(view: WorldView, camera: Camera) -> float:
    """The height of the grid: under the lowest block or, with none, at the multiple of 64 nearest to the target."""
    lowest = outermost_layer(view.blocks, 1, -1)
    return float(lowest) if lowest is not None else round(camera.target.y / 64.0) * 64.0


def block_bounds(blocks: BlockStore) -> Box | None:
    x0, y0, z0, x1, y1, z1 = (outermost_layer(blocks, axis, sign) for sign in (-1, 1) for axis in range(3))
    if x0 is None or y0 is None or z0 is None or x1 is None or y1 is None or z1 is None:
        return None
    return joined(cell_box((x0, y0, z0)), cell_box((x1, y1, z1)))


def world_bounds(view: WorldView) -> Box | None:
    """Every block and entity; None if there are none."""
    boxes: Iterable[Box | None] = [block_bounds(view.blocks), *(entity.box for entity in view.entities.values())]
    present = [box for box in boxes if box and is_drawable(box)]
    return reduce(joined, present) if present else None
