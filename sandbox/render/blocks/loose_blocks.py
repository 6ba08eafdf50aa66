"""What is drawn apart from the terrain: moving and faded blocks, the text of signs, and outlines of chosen blocks."""

from typing import Final

import numpy as np

from sandbox.analysis.world_view import WorldView
from sandbox.physics.core.geometry import Box, Cell, cell_box, cell_of, shifted
from sandbox.render.blocks.signs import sign_meshes
from sandbox.render.camera import Camera
from sandbox.render.lines.strokes import Pen, Strokes
from sandbox.render.mesh import POSITION, Floats, Mesh
from sandbox.render.models import shape_at
from sandbox.render.models.building import open_lid
from sandbox.render.models.looks import Look
from sandbox.render.options import DrawOptions
from sandbox.render.outlines import moving_outline, outline_at
from sandbox.render.palette import FADED_EDGE, HOVER, ROLE_COLORS, with_alpha

_FADED_OPACITY: Final = 0.5
_FROM_INSIDE: Final = (1.0, 1.0, 1.0, 0.36)
_MOST_OUTLINED: Final = 6
_GHOST: Final = (1.0, 1.0, 1.0, 0.65)


def loose_block_quads(view: WorldView, options: DrawOptions, faded: frozenset[Cell], camera: Camera) -> list[Floats]:
    look, anchor = options.look, camera.anchor
    meshes = {cell: look.block_mesh(view.blocks.at(cell), view.rules, cell) for cell in sorted(faded)}
    meshes |= {cell: look.moving_mesh(block, view.rules) for cell, block in view.moving.items()}
    meshes = dict(sign_meshes(view, options.signs, look.atlas, camera.target)) | meshes
    # The more of them there are in the way, the fainter each must be.
    tint = (1.0, 1.0, 1.0, max(0.04, _FADED_OPACITY / max(1.0, len(faded) / 1.5) ** 0.7))
    ghosts = [(cell, look.lone_mesh(state, view.rules, cell).tinted(_GHOST)) for cell, state in options.ghost_blocks]
    lids = [
        (cell, open_lid(view.blocks.at(cell), lid.progress))
        for cell, lid in view.tables["lid"].items()
        if view.blocks.at(cell).name.endswith("shulker_box") and options.shows(cell)
    ]
    shown = {cell: mesh.tinted(tint) if cell in faded else mesh for cell, mesh in meshes.items() if options.shows(cell)}
    return _placed([*ghosts, *lids, *shown.items()], anchor)


def quads_round_the_eye(view: WorldView, camera: Camera, look: Look) -> list[Floats]:
    """Closing in on a gap puts the camera inside a block, whose faces would all vanish. They show faintly instead."""
    cell = cell_of(*camera.eye)
    state = view.blocks.at(cell)
    shape = shape_at(state, cell, view.rules)
    if camera.orthographic or not shape.contains(*(value - low for value, low in zip(camera.eye, cell, strict=True))):
        return []
    inside_out = Mesh(look.block_mesh(state, view.rules, cell).quads[:, ::-1])
    return _placed([(cell, inside_out.tinted(_FROM_INSIDE))], camera.anchor)


def _placed(meshes: list[tuple[Cell, Mesh]], anchor: Cell) -> list[Floats]:
    if not meshes:
        return []
    quads = np.concatenate([mesh.quads for _, mesh in meshes])
    shifts = np.repeat(np.subtract([cell for cell, _ in meshes], anchor), [len(mesh.quads) for _, mesh in meshes], 0)
    quads[:, :, POSITION] = quads[:, :, POSITION] / 16.0 + shifts[:, None]
    return [quads]


def _outline(view: WorldView, cell: Cell) -> list[Box]:
    block = view.moving.get(cell)
    boxes = moving_outline(block, view.rules) if block else outline_at(view.blocks.at(cell), cell, view.rules)
    return [shifted(box, *cell) for box in boxes] or [cell_box(cell)]


def outline_cells(strokes: Strokes, view: WorldView, options: DrawOptions, faded: frozenset[Cell]) -> None:
    shown = [cell for cell in sorted(faded) if options.shows(cell)]
    if len(shown) <= _MOST_OUTLINED:
        strokes.boxes(
            [box for cell in shown for box in _outline(view, cell)], Pen(FADED_EDGE, 1.0, hidden=0.0, rim=0.0)
        )
    if options.hovered_cell and options.hovered_cell != options.selected_cell:
        strokes.boxes(_outline(view, options.hovered_cell), Pen(HOVER, 1.5, hidden=0.0))
    if options.selected_cell:
        boxes = _outline(view, options.selected_cell)
        strokes.boxes(boxes, Pen(ROLE_COLORS["selection"], 2.4, hidden=0.25))
        if view.blocks.at(options.selected_cell).is_air:
            strokes.faces.append(((*boxes[0][:4], boxes[0][1], boxes[0][5]), with_alpha(ROLE_COLORS["selection"], 0.2)))
