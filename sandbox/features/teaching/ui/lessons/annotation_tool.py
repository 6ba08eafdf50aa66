"""Placing a stop's annotations with the mouse."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, Final, NamedTuple

from imgui_bundle import imgui

from sandbox.analysis.marks import ArrowMark, DimensionMark, Mark, PointMark
from sandbox.physics.core.geometry import Box, added, along, box_centre, joined, subtracted
from sandbox.render.picking import BlockHit, EntityHit
from sandbox.scene.schema.lessons.annotations import FACES
from sandbox.scene.schema.lessons.captions import spelled_id
from sandbox.text import number, phrase, tr
from sandbox.ui.controls.ruler import End, boxes_at, end_under, gap_axis
from sandbox.ui.feature import Tool
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import choice, icon, note

# Each kind's name, and how it is placed.
KINDS: Final = {
    "arrow": (phrase("Pointing arrow"), phrase("Click where it starts, then where it points.")),
    "dimension": (phrase("Dimension line"), phrase("Click two faces or points.")),
    "highlight": (phrase("Highlight"), phrase("Click a block or an entity. With Shift, only that face is lit.")),
    "point": (phrase("Labelled point"), phrase("Click a place, then type its text in the Lesson panel.")),
    "ghost": (phrase("Ghost"), phrase("Click an entity, to show it a tick earlier too.")),
    "gaze": (phrase("Gaze line"), phrase("Click an entity, to show where it looks.")),
    "plot": (phrase("Plot"), phrase("Click an entity, then choose the values in the Lesson panel.")),
    "gauge": (phrase("Piston gauge"), phrase("Click an entity, to show its pushes against the 0.51 limit.")),
    "order": (phrase("Order of steps"), phrase("Click an entity, to list what it does in the tick.")),
}
_ORDERED_STEPS: Final = ("gravity", "drag", "fly", "move")


class _Click(NamedTuple):
    end: End
    hit: BlockHit | EntityHit | None  # None in empty space.
    box: Box | None  # Round what was hit.

    def anchor(self, axis: int | None = None) -> Any:
        """On an entity or a moving block it goes along with that. With an axis it is on a face."""
        point, hit = self.end.point, self.hit
        if hit is None or self.box is None or (isinstance(hit, BlockHit) and not hit.moving and axis is None):
            return [round(part, 6) for part in point]
        base = list(box_centre(self.box))
        keys: dict[str, Any] = {"entity": hit.id} if isinstance(hit, EntityHit) else {"block": list(hit.cell)}
        if axis is not None:
            face = min(axis, axis + 3, key=lambda index: abs(self.box[index] - point[axis]) if self.box else 0.0)
            keys["face"], base[axis] = FACES[face], self.box[face]
        offset = [round(point[index] - base[index], 9 if index in self.end.planes else 3) + 0.0 for index in range(3)]
        return keys | ({"offset": offset} if any(offset) else {})


class AnnotationTool(Tool):
    """`store` gets each finished annotation, as a table for the scene."""

    label = phrase("Annotate the stop")
    hint = phrase("What you place is saved in the stop.")
    icon = icon("highlighter")
    shortcut = "Shift+T"

    def __init__(self, store: Callable[[dict[str, Any]], None]) -> None:
        self._store, self._kind = store, "arrow"
        self._first: _Click | None = None
        self._hovered: _Click | None = None

    def deactivate(self) -> None:
        self._first = self._hovered = None

    def draw_options(self) -> None:
        # A list that drops down, since nine buttons would cover what is to be clicked.
        names = {kind: tr(name) for kind, (name, _) in KINDS.items()}
        kind = choice("##annotation kind", self._kind, names, imgui.get_content_region_avail().x)
        if kind != self._kind:
            self._kind, self._first = kind, None
        note(tr(KINDS[self._kind][1]))

    def use(self, viewport: Viewport) -> bool:
        self._hovered = None
        if (viewport.hovered or viewport.clicked) and not viewport.dragging:
            if found := end_under(viewport, self._first.end if self._first else None):
                self._hovered = _Click(*found, reduce(joined, boxes_at(viewport.view, found[1])))
            else:
                point = viewport.camera.point_under(viewport.pixel, viewport.size)
                self._hovered = _Click(End(point, frozenset()), None, None)
        if viewport.clicked and self._hovered:
            if self._kind in ("arrow", "dimension") and self._first is None:
                self._first = self._hovered
            elif keys := self._keys(self._hovered, viewport):
                self._first = None
                self._store({"kind": self._kind} | keys)
        return viewport.clicked or viewport.double_clicked

    def decorate(self, moment: Moment) -> Moment:
        return moment.adding(self._marks())

    def _marks(self) -> Iterator[Mark]:
        ends = [click.end for click in (self._first, self._hovered) if click]
        yield from (PointMark(end.point, "selection") for end in ends)
        if len(ends) == 2 and self._kind == "arrow":
            yield ArrowMark(ends[0].point, ends[1].point, "selection")
        elif len(ends) == 2:
            way, axis = subtracted(ends[1].point, ends[0].point), gap_axis(*ends)
            way = way if axis is None else along(axis, way[axis])
            yield DimensionMark(ends[0].point, added(ends[0].point, way), "selection", number(math.hypot(*way), 4))

    def _keys(self, click: _Click, viewport: Viewport) -> dict[str, Any]:
        """Empty if this kind cannot go on what was clicked."""
        kind, hit = self._kind, viewport.hit or click.hit
        if self._first:
            axis = gap_axis(self._first.end, click.end) if kind == "dimension" else None
            return {"from": self._first.anchor(axis), "to": click.anchor(axis)}
        if kind == "point":
            return {"at": click.anchor()}
        if kind == "highlight" and hit:
            keys: dict[str, Any] = {"entity": hit.id} if isinstance(hit, EntityHit) else {"block": list(hit.cell)}
            box = reduce(joined, boxes_at(viewport.view, hit))
            face = min(range(6), key=lambda index: abs(box[index] - hit.point[index % 3]))
            return keys | ({"face": FACES[face]} if imgui.get_io().key_shift else {})
        if not isinstance(hit, EntityHit):
            return {}
        if kind == "plot":
            return {"values": [f"{spelled_id(hit.id)}.vel.y"]}
        if kind == "ghost":
            return {"entity": hit.id, "tick": max(viewport.view.tick - 1, 0)}
        return {"entity": hit.id, "steps": list(_ORDERED_STEPS)} if kind == "order" else {"entity": hit.id}
