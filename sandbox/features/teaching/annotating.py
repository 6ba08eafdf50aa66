"""From a stop's annotations to marks, in the world as it is at any moment on the way to that stop."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import Any, Final, NamedTuple

from sandbox.analysis.marks import (
    ArrowMark,
    BoxMark,
    Color,
    DimensionMark,
    FaceMark,
    LabelMark,
    LineMark,
    Mark,
    PointMark,
)
from sandbox.analysis.timeline import Cursor
from sandbox.analysis.world_view import EntityView, WorldView
from sandbox.features.teaching.filling import Filler, NoValue, spelled
from sandbox.physics.core.geometry import (
    ZERO,
    Box,
    Cell,
    Vec3,
    added,
    along,
    box_centre,
    cell_box,
    grown,
    joined,
    scaled,
    shifted,
    subtracted,
    with_extent,
)
from sandbox.physics.state.entity_kinds import find_entity_kind
from sandbox.physics.state.level_parts.block_entities import offset_of
from sandbox.render.palette import rgba
from sandbox.scene.schema.lessons.annotations import COLORS, FACES, INSET_KINDS, Anchor, Annotation
from sandbox.scene.schema.lessons.captions import Placeholder
from sandbox.scene.syntax.places import Refusal
from sandbox.text import closed_up, number, tr

_USUAL_COLORS: Final = {"arrow": "yellow", "point": "yellow", "highlight": "orange", "ghost": "grey", "gaze": "pink"}


class Apparition(NamedTuple):
    """An entity as it is at another tick."""

    entity: EntityView
    color: Color


class Annotator:
    """What cannot be found is left out, and the reason goes into the filler's `problems`."""

    def __init__(self, filler: Filler, view: WorldView) -> None:
        self.marks: list[Mark] = []
        self.apparitions: list[Apparition] = []
        self._stop, self._live, self._view = filler, filler.seeing(view), view

    def add(self, note: Annotation) -> None:
        if note.kind in INSET_KINDS:
            return
        color = rgba(note.color or COLORS[_USUAL_COLORS.get(note.kind, "white")])
        try:
            marks = list(self._marks(note, self._stop.text(note.text.template), color))
        except NoValue as error:
            self._stop.problems.append(Refusal(note.place, *error.args))
        else:
            self.marks += [replace(mark, color=color, side=note.side) for mark in marks]

    def _marks(self, note: Annotation, text: str, color: Color) -> Iterator[Mark]:
        start = self._point(note.start) if note.start else ZERO
        match note.kind:
            case "label":
                yield LabelMark(start, "note", text)
            case "point":
                yield PointMark(start, "note", text)
            case "arrow":
                way = subtracted(self._point(note.end), start) if note.end else self._point(note.by or Anchor())
                start = added(start, note.offset)
                yield ArrowMark(start, added(start, scaled(way, note.scale)), "note", text)
            case "dimension" if note.end:
                yield from _dimension(note, start, self._point(note.end), text)
            case "highlight":
                yield _highlight(note, self._box(note), text)
            case "ghost":
                entity = self._entity(note.entity, note.tick)
                self.apparitions.append(Apparition(entity, color))
                yield LabelMark(box_centre(entity.box)._replace(y=entity.box[4]), "note", text)
            case "gaze":
                entity = self._entity(note.entity, None)
                end = added(_eyes(entity), scaled(_gaze(entity), note.length))
                yield LineMark((_eyes(entity), end), "note", dashed=True)
                yield ArrowMark(subtracted(end, scaled(_gaze(entity), note.length / 8)), end, "note", text)

    def _entity(self, entity_id: str, tick: int | None) -> EntityView:
        return self._live.entity(entity_id, None if tick is None else Cursor(tick))

    def _box(self, note: Annotation) -> Box:
        if note.box:
            x0, y0, z0, x1, y1, z1 = _numbers(self._live.evaluate(note.box.expression), 6, note.box)
            return x0, y0, z0, x1, y1, z1
        return _block_box(self._view, note.block) if note.block else self._entity(note.entity, note.tick).box

    def _point(self, anchor: Anchor) -> Vec3:
        if anchor.parts:
            count, values = 3 // len(anchor.parts), list[float]()
            for part in anchor.parts:
                values += (
                    _numbers(self._live.evaluate(part.expression), count, part)
                    if isinstance(part, Placeholder)
                    else [part]
                )
            return Vec3(*values)
        if anchor.block:
            box = _block_box(self._view, anchor.block)
        elif anchor.face == "eyes":
            return added(_eyes(self._entity(anchor.entity, anchor.tick)), anchor.offset)
        else:
            box = self._entity(anchor.entity, anchor.tick).box
        return added(box_centre(_face(box, anchor.face) if anchor.face else box), anchor.offset)


def _numbers(value: Any, count: int, formula: Placeholder) -> list[float]:
    parts = list(value) if isinstance(value, tuple | list) else [value]
    if len(parts) != count or not all(isinstance(part, int | float) and math.isfinite(part) for part in parts):
        problem = tr("{formula} is {value}, where {count} numbers are needed.", formula=formula.text,
                     value=spelled(value, 3), count=count)  # fmt: skip
        raise NoValue(problem)
    return parts


def _block_box(view: WorldView, cell: Cell) -> Box:
    """Round its collision shape, where that is now; or else its cell."""
    moving = view.moving.get(cell)
    pieces = (moving.carried if moving else view.blocks.at(cell)).shape.pieces
    box = shifted(reduce(joined, pieces), *cell) if pieces else cell_box(cell)
    return shifted(box, *offset_of(moving)) if moving and (moving.extending or not moving.source) else box


def _face(box: Box, face: str) -> Box:
    index = FACES.index(face)
    return with_extent(box, index % 3, box[index], box[index])


def _highlight(note: Annotation, box: Box, text: str) -> Mark:
    box = shifted(grown(box, note.grow, note.grow, note.grow), *note.offset)
    if note.face and not note.dashed:
        return FaceMark(_face(box, note.face), "note", text)
    return BoxMark(
        _face(box, note.face) if note.face else box, "note", filled=not note.dashed, dashed=note.dashed, label=text
    )


def _dimension(note: Annotation, start: Vec3, end: Vec3, text: str) -> Iterator[Mark]:
    """From a face it is measured square to that face."""
    faces = [FACES.index(anchor.face) % 3 for anchor in (note.start, note.end) if anchor and anchor.face in FACES]
    axis = "xyz".index(note.axis) if note.axis else faces[0] if faces else None
    way = subtracted(end, start) if axis is None else along(axis, end[axis] - start[axis])
    tail = added(start, note.offset)
    head = added(tail, way)
    for point, bar in ((start, tail), (end, head)):
        if math.dist(point, bar) > 1e-6:
            yield LineMark((point, bar), "cell", dashed=True, opacity=0.7)
    length = math.hypot(*way)
    yield DimensionMark(
        tail, head, "note", closed_up(f"{text} {number(length * (length > 1e-12), note.digits)}".strip())
    )


def _eyes(entity: EntityView) -> Vec3:
    """In proportion to its box, which is lower when it sneaks."""
    kind = find_entity_kind(entity.type)
    share = kind.size.eye_height / kind.size.height if kind and kind.size.height else 0.85
    return added(entity.pos, along(1, (entity.box[4] - entity.box[1]) * share))


def _gaze(entity: EntityView) -> Vec3:
    yaw, pitch = (math.radians(entity.fields[name]) for name in ("yaw", "pitch"))
    return Vec3(-math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch))
