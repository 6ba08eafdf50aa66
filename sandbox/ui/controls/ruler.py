"""Measuring between two faces or points, exactly."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from imgui_bundle import imgui

from sandbox.analysis.marks import AXIS_ROLES, DimensionMark, LineMark, Mark, PointMark
from sandbox.analysis.world_view import WorldView
from sandbox.physics.core.geometry import AXIS_NAMES, ZERO, Box, Vec3, added, along, shifted, subtracted
from sandbox.physics.core.shape import CUBE
from sandbox.physics.state.level_parts.block_entities import offset_of
from sandbox.render.picking import BlockHit, EntityHit
from sandbox.text import exact, number, phrase, tr
from sandbox.ui.feature import Feature, Tool
from sandbox.ui.state import ViewerState
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import font, icon, text, theme
from sandbox.ui.widgets.number_fields import exact_on_demand
from sandbox.ui.widgets.theme import px

SNAP_PIXELS = 8


class End(NamedTuple):
    point: Vec3
    planes: frozenset[int]  # The axes on which it lies exactly on a face: one for a face, three for a corner.


def boxes_at(view: WorldView, hit: BlockHit | EntityHit) -> list[Box]:
    if isinstance(hit, EntityHit):
        return [view.entities[hit.id].box]
    corner = added(Vec3(*hit.cell), offset_of(view.moving[hit.cell]) if hit.moving else ZERO)
    return [shifted(piece, *corner) for piece in hit.state.shape.pieces or CUBE.pieces]


def snapped(point: Vec3, boxes: list[Box], reach: float) -> End:
    faces = [min((abs(face - point[axis]), face) for box in boxes for face in box[axis::3])[1] for axis in range(3)]
    planes = frozenset(axis for axis in range(3) if abs(faces[axis] - point[axis]) <= reach)
    return End(Vec3(*(faces[axis] if axis in planes else point[axis] for axis in range(3))), planes)


def _level_with(start: End, end: End, forward: Vec3) -> End:
    """An axis view shows no depth, so it measures none."""
    return end._replace(point=Vec3(*(start.point[a] if abs(forward[a]) == 1.0 else end.point[a] for a in range(3))))


def end_under(viewport: Viewport, start: End | None) -> tuple[End, BlockHit | EntityHit] | None:
    """The point under the pointer, snapped, and what it lies on. `start` is the other end, if that has been chosen."""
    camera = viewport.camera

    def end_at(hit: BlockHit | EntityHit) -> tuple[End, BlockHit | EntityHit]:
        depth = 1.0 if camera.orthographic else hit.distance / camera.distance
        reach = px(SNAP_PIXELS) * camera.blocks_per_pixel(viewport.size) * depth
        return snapped(hit.point, boxes_at(viewport.view, hit), reach), hit

    # An edge beside the pointer wins over the face behind it.
    found = max(
        map(end_at, viewport.hits_within(px(SNAP_PIXELS) / 2)), key=lambda pair: len(pair[0].planes), default=None
    )
    return (
        (_level_with(start, found[0], camera.forward), found[1]) if found and start and camera.orthographic else found
    )


def gap_axis(start: End, end: End) -> int | None:
    """The axis on which both lie on a face, if the two faces are parallel and apart."""
    shared = [axis for axis in start.planes & end.planes if start.point[axis] != end.point[axis]]
    return shared[0] if len(shared) == 1 else None


class RulerTool(Tool):
    label = phrase("Ruler")
    hint = phrase("Click two faces or points. It snaps to the edges and corners of collision boxes.")
    icon = icon("ruler")
    shortcut = "M"

    def __init__(self) -> None:
        self.ends: list[End] = []
        self.hovered: End | None = None

    @property
    def measured(self) -> list[End]:
        return [*self.ends, *filter(None, [self.hovered])][:2]

    def deactivate(self) -> None:
        self.ends, self.hovered = [], None

    def use(self, viewport: Viewport) -> bool:
        found = None if viewport.dragging else end_under(viewport, self.ends[0] if len(self.ends) == 1 else None)
        self.hovered = found[0] if found else None
        if viewport.clicked:
            self.ends = [*self.ends[: len(self.ends) % 2], self.hovered] if self.hovered else []
        return viewport.clicked or viewport.double_clicked

    def draw_options(self) -> None:
        if len(self.measured) < 2:
            return
        start, end = self.measured
        offset, axis = subtracted(end.point, start.point), gap_axis(start, end)
        rows = [(f"Δ{AXIS_NAMES[index]}", offset[index], theme.AXES[index]) for index in range(3)]
        rows.append((tr("Length"), math.hypot(*offset), theme.MUTED))
        if axis is not None:
            rows.insert(0, (tr("Gap"), abs(offset[axis]), theme.CHANGED))
        for label, value, color in rows:
            text(label, color)
            imgui.same_line(px(70))
            with font("mono"):
                text(exact(value))
            exact_on_demand(value, label)

    def decorate(self, moment: Moment) -> Moment:
        return moment.adding(self._marks())

    def _marks(self) -> Iterator[Mark]:
        yield from (PointMark(end.point, "note") for end in dict.fromkeys([*self.ends, self.hovered]) if end)
        if len(self.measured) < 2:
            return
        start, end = self.measured
        axis = gap_axis(start, end)
        if axis is None:
            yield DimensionMark(start.point, end.point, "note", number(math.dist(start.point, end.point), 9))
            return
        gap = end.point[axis] - start.point[axis]
        across = added(start.point, along(axis, gap))
        yield DimensionMark(start.point, across, AXIS_ROLES[axis], f"{AXIS_NAMES[axis]} {number(abs(gap), 9)}")
        yield LineMark((across, end.point), "note", dashed=True)


class Ruler(Feature):
    order = 80

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.tool = RulerTool()

    def tools(self) -> Iterable[Tool]:
        yield self.tool
