"""Painting chunks as ticking, lazy or unloaded."""

from dataclasses import replace

from imgui_bundle import imgui

from sandbox.analysis.chunk_marks import chunk_at
from sandbox.analysis.dimension_names import level_title
from sandbox.analysis.marks import BoxMark
from sandbox.files.limits import MAX_COORDINATE
from sandbox.physics.state.level_parts.chunks import LISTED_LEVELS, Chunk
from sandbox.render.bounds import ground_level
from sandbox.render.picking import pick_block
from sandbox.scene.edits.chunk_edits import paint_chunks
from sandbox.text import phrase, tr
from sandbox.ui.feature import StateUser, Tool
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import icon, note, segmented

_LAST_CHUNK = MAX_COORDINATE // 16
_MEANINGS = {
    "ticking": phrase("Everything runs."),
    "lazy": phrase("Redstone and pistons run. Entities are frozen."),
    "unloaded": phrase("Nothing runs until a ticket loads it."),
}


class ChunkTool(StateUser, Tool):
    label = phrase("Paint chunk levels")
    hint = phrase("Click a chunk, or drag across several. Tickets can still raise what you paint.")
    icon = icon("snowflake")
    shortcut = "Shift+L"
    level = "lazy"
    _start: Chunk | None = None
    _end: Chunk | None = None

    def use(self, viewport: Viewport) -> bool:
        under = _chunk_under(viewport) if viewport.hovered or viewport.held or viewport.released else None
        self._end = under or (self._end if self._start else None)
        if viewport.pressed:
            self._start = under
        is_painting = self._start is not None
        if self._start and self._end and viewport.released:
            self._paint(self._start, self._end)
        self._start = self._start if viewport.held else None
        return is_painting

    def _paint(self, first: Chunk, second: Chunk) -> None:
        self.session.edit(paint_chunks(self.session.shown, first, second, self.level), tr("Paint chunk levels"))

    def draw_options(self) -> None:
        self.level = segmented("level", self.level, {name: level_title(name) for name in LISTED_LEVELS})
        note(tr(_MEANINGS[self.level]))
        if imgui.button(tr("Paint the whole dimension")):
            self._paint((-_LAST_CHUNK, -_LAST_CHUNK), (_LAST_CHUNK, _LAST_CHUNK))

    def decorate(self, moment: Moment) -> Moment:
        moment = replace(moment, chunks=True)
        if self._end is None:
            return moment
        (x0, x1), (z0, z1) = (sorted(pair) for pair in zip(self._start or self._end, self._end, strict=True))
        y = ground_level(moment.view, moment.camera)
        box = (x0 * 16, y, z0 * 16, x1 * 16 + 16, y + 1, z1 * 16 + 16)
        return moment.adding([BoxMark(box, "selection", filled=True, label=level_title(self.level))])


def _chunk_under(viewport: Viewport) -> Chunk | None:
    """That of a block, or else of the ground grid."""
    if hit := pick_block(viewport.view, viewport.ray, viewport.cutaway):
        return (hit.cell[0] >> 4, hit.cell[2] >> 4)
    ray, ground = viewport.ray, ground_level(viewport.view, viewport.camera)
    distance = (ground - ray.origin.y) / ray.direction.y if abs(ray.direction.y) > 1e-3 else 0.0
    return chunk_at(ray.at(distance)) if distance > 0.0 else None
