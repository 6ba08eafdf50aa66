"""Entities and their ghosts: figures fitted into wire boxes."""

import math
from collections import defaultdict
from itertools import compress
from typing import Final

import numpy as np

from sandbox.analysis.world_view import EntityView, WorldView
from sandbox.physics.core.geometry import Cell, box_centre
from sandbox.render.camera import Camera, Size, is_drawable
from sandbox.render.figures import Recipe, figure_of, heading_of, recipe_for
from sandbox.render.figures.parts import Figure
from sandbox.render.lines.strokes import Pen, Strokes, point_array
from sandbox.render.mesh import ALPHA, COLOR, COVERAGE, POSITION, Floats
from sandbox.render.models.looks import COLLISION_SHAPES, OWN_LOOK, Modeller
from sandbox.render.options import DrawOptions, Ghost
from sandbox.render.palette import ENTITY_BOX, ROLE_COLORS, with_alpha
from sandbox.render.shadows import cast_shadow
from sandbox.render.tiles.pixels import UPPERMOST
from sandbox.render.vertices import are_translucent

_MOST_FIGURES: Final = 400  # The rest, which are the farthest, are boxes only.
_MOST_SHADOWS: Final = 32
_FEW: Final = 12  # Up to this many, boxes are bold and everything in the air has a drop line.
_LEAST_PIXELS: Final = 5.0  # A smaller entity gets a dot, so that it can be found.
_SHINING_THROUGH: Final = 0.75
_FILL: Final = 0.995


def entity_quads(view: WorldView, camera: Camera, options: DrawOptions, size: Size, strokes: Strokes) -> list[Floats]:
    """Returns figures and shadows in blocks from the camera's anchor, and adds the boxes to `strokes`."""
    cutaway, anchor = options.cutaway, camera.anchor
    entities = [
        entity
        for entity in view.entities.values()
        if is_drawable(entity.box) and not (cutaway and cutaway.hides_box(entity.box))
    ]
    sizes = _sizes_in_pixels(entities, camera, size) / options.scale
    specks = [box_centre(entity.box) for entity in compress(entities, sizes < _LEAST_PIXELS)]
    strokes.dots(
        point_array(specks), Pen(ENTITY_BOX, 6.0) if len(entities) <= _FEW else Pen(ENTITY_BOX, 3.0, hidden=0.15)
    )
    large = list(compress(entities, sizes >= _LEAST_PIXELS))
    _draw_boxes(large, len(entities) <= _FEW, options, strokes)
    if selected := next((entity for entity in entities if entity.id == options.selected_entity), None):
        strokes.boxes([selected.box], Pen(ROLE_COLORS["selection"], 2.2, hidden=0.45))
    # Equal boxes, as in a stack of TNT, would be drawn over one another to no purpose.
    distinct = {(entity.type, entity.box): entity for entity in reversed(large)}
    nearest = sorted(distinct.values(), key=lambda entity: math.dist(entity.box[:3], camera.target))
    quads: list[Floats] = []
    for entity in nearest[:_MOST_SHADOWS]:
        dropped = len(entities) <= _FEW or entity.id == options.selected_entity
        quads += cast_shadow(view, entity.box, camera, options.cutaway, anchor, strokes if dropped else None)
    if options.figures:
        # A falling block in bare collision shapes could not be told from one that stands.
        blocks = Modeller(OWN_LOOK if options.look is COLLISION_SHAPES else options.look, view.rules)
        solid = [
            Ghost(entity, 1.0, ROLE_COLORS["frozen"] if entity.frozen else None) for entity in nearest[:_MOST_FIGURES]
        ]
        ghosts = [ghost for ghost in options.ghosts[:_MOST_FIGURES] if is_drawable(ghost.entity.box)]
        quads += _figure_quads(view, solid + ghosts, anchor, blocks)
        if selected and selected in large:
            # Once more, so that it keeps its colours behind faded blocks, slime and water.
            (again,) = _figure_quads(view, [Ghost(selected, 1.0)], anchor, blocks)
            again = again[~are_translucent(again)]
            again[:, :, ALPHA], again[:, :, COVERAGE] = _SHINING_THROUGH, UPPERMOST
            quads.append(again)
    return quads


def _sizes_in_pixels(entities: list[EntityView], camera: Camera, size: Size) -> Floats:
    boxes = np.array([entity.box for entity in entities]).reshape(-1, 6)
    depths = camera.in_own_axes(boxes[:, :3] - camera.eye)[2]
    spread = 1.0 if camera.orthographic else np.maximum(depths / camera.distance, 1e-6)
    sizes: Floats = (boxes[:, 3:] - boxes[:, :3]).max(axis=1) / (spread * camera.blocks_per_pixel(size))
    return sizes


def _draw_boxes(entities: list[EntityView], few: bool, options: DrawOptions, strokes: Strokes) -> None:
    for ghost in options.ghosts:
        color = with_alpha(ghost.color or ENTITY_BOX, min(1.0, ghost.opacity * 1.6))
        strokes.boxes([ghost.entity.box], Pen(color, 1.3, rim=0.0))
    if options.boxes or not options.figures:
        pen = Pen(ENTITY_BOX, 1.4, hidden=0.3) if few else Pen(ENTITY_BOX, 1.0, hidden=0.15, rim=0.0)
        strokes.boxes(list({entity.box: None for entity in entities if entity.id != options.selected_entity}), pen)


def _figure_quads(view: WorldView, copies: list[Ghost], anchor: Cell, blocks: Modeller) -> list[Floats]:
    players = [entity.id for entity in view.entities.values() if entity.family == "player"]
    numbers = {entity_id: number for number, entity_id in enumerate(players)}
    groups: dict[Recipe, list[Ghost]] = defaultdict(list)
    for copy in copies:
        groups[recipe_for(copy.entity, numbers.get(copy.entity.id, 0), blocks)].append(copy)
    return [fitted(figure_of(recipe), group, anchor) for recipe, group in groups.items()]


def fitted(figure: Figure, copies: list[Ghost], anchor: Cell) -> Floats:
    """The figure turned to each entity's heading and stretched to its box, then narrowed if a corner pokes out."""
    boxes = np.array([copy.entity.box for copy in copies]) - (*anchor, *anchor)
    headings = np.array([heading_of(copy.entity) for copy in copies]) - 180.0
    if figure.yaw_step:
        headings = np.round(headings / figure.yaw_step) * figure.yaw_step * (figure.yaw_step < 360.0)
    sine, cosine = np.sin(np.radians(headings))[:, None], np.cos(np.radians(headings))[:, None]
    x, y, z = figure.mesh.quads[:, :, POSITION].reshape(-1, 3).T
    across = np.stack([x * cosine - z * sine, x * sine + z * cosine], axis=2)
    across /= np.abs(across).max(axis=(1, 2), initial=figure.width / 2.0)[:, None, None] * 2.0
    up = np.maximum(y, 0.0) / y.max(initial=figure.height) - 0.5

    quads = np.repeat(figure.mesh.quads.reshape(1, len(x), figure.mesh.quads.shape[2]), len(copies), axis=0)
    quads[:, :, [0, 2]], quads[:, :, 1] = across, up
    centres, extents = (boxes[:, :3] + boxes[:, 3:]) / 2.0, (boxes[:, 3:] - boxes[:, :3]) * _FILL
    quads[:, :, POSITION] = quads[:, :, POSITION] * extents[:, None] + centres[:, None]
    tints = [(*(0.4 + 0.6 * part for part in (copy.color or (1, 1, 1))[:3]), copy.opacity) for copy in copies]
    quads[:, :, COLOR] *= np.array(tints)[:, None]
    return quads.reshape(-1, 4, quads.shape[2])
