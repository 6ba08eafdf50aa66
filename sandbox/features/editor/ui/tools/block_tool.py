"""Placing and removing blocks: one with a click, or a rectangle of them with a drag."""

from imgui_bundle import imgui

from sandbox.analysis.marks import ArrowMark, BoxMark, Mark
from sandbox.features.editor.ui.editing import PALETTE, PROPERTIES, Editing
from sandbox.features.editor.ui.tools.base import EditorTool, unfaded
from sandbox.features.editor.ui.tools.pointing import Surface, surface_under
from sandbox.physics.core.geometry import Cell, Vec3, added, cell_centre, grown, scaled
from sandbox.scene.edits.block_edits import halves, place_blocks
from sandbox.scene.edits.cell_box import Region, as_cell
from sandbox.scene.edits.orientation import Placing, turning_key
from sandbox.text import display_name, phrase, point, tr
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import choice, font, icon, icon_button, note, text, theme, tooltip
from sandbox.ui.widgets.theme import px

LONGEST_DRAG = 64
_MOST_GHOSTS = 256
_POINT_BACKWARDS = ("repeater", "comparator", "observer")  # Their output is opposite their `facing`.


def size_label(region: Region) -> str:
    return " × ".join(map(str, region.size))


def region_mark(region: Region, color: theme.Color | None = None, filled: bool = False) -> BoxMark:
    label = size_label(region) if region.volume > 1 else ""
    return BoxMark(grown(region.box, 0.002, 0.002, 0.002), "selection", filled, label=label, color=color)


class RectangleTool(EditorTool):
    def __init__(self, editing: Editing) -> None:
        super().__init__(editing)
        self.region: Region | None = None
        self._start: tuple[Surface, Cell] | None = None
        self._done_at: object = None

    def cell_for(self, surface: Surface, viewport: Viewport) -> Cell | None:
        raise NotImplementedError

    def finish(self, region: Region) -> None:
        raise NotImplementedError

    def deactivate(self) -> None:
        self.region = self._start = None

    def use(self, viewport: Viewport) -> bool:
        if self._start is None:
            self._hover(viewport)
        elif viewport.dragging:
            self._stretch(viewport, *self._start)
        elif not viewport.held:
            if viewport.released and self.region:
                self.finish(self.region)
            self.region, self._start, self._done_at = None, None, viewport.mouse
            return True
        return self._start is not None

    def _hover(self, viewport: Viewport) -> None:
        # Until the pointer moves on, the next block's preview would hide what has just been done.
        resting = viewport.mouse == self._done_at and not viewport.pressed
        panning = imgui.get_io().key_shift
        surface = (
            surface_under(viewport) if viewport.hovered and not (resting or panning or viewport.dragging) else None
        )
        cell = surface and self.cell_for(surface, viewport)
        self.region = Region(cell, cell) if cell else None
        if surface and cell and viewport.pressed:
            self._start = surface, cell

    def _stretch(self, viewport: Viewport, surface: Surface, start: Cell) -> None:
        axis = surface.face.axis
        if reached := viewport.on_plane(axis, surface.point[axis]):
            end = [min(max(reached[i], start[i] - LONGEST_DRAG + 1), start[i] + LONGEST_DRAG - 1) for i in range(3)]
            end[axis] = start[axis]
            self.region = Region.between(start, as_cell(end))


class PlaceTool(RectangleTool):
    label = phrase("Place blocks")
    hint = phrase("Click to place, drag for a floor or a wall. R rotates, Q picks from the view.")
    icon = icon("cubes-stacked")
    shortcut = "B"
    panel = PALETTE

    def cell_for(self, surface: Surface, viewport: Viewport) -> Cell:
        upper = surface.point.y - surface.free_cell[1] > 0.5
        self.editing.brush.point_at(Placing(surface.face, upper, viewport.camera.yaw, viewport.camera.pitch))
        return surface.free_cell

    def finish(self, region: Region) -> None:
        editing, brush = self.editing, self.editing.brush
        if editing.apply(tr("Place blocks"), lambda scene: place_blocks(scene, region.cells(), brush.keys)):
            brush.remember()
            # An entity that is being watched stays selected.
            if region.volume == 1 and brush.state.properties and not isinstance(self.navigator.selection, str):
                editing.select(region.low)
                self.shell.show_panel(PROPERTIES)

    def draw_options(self) -> None:
        brush = self.editing.brush
        with font("bold"):
            text(display_name(brush.state.name), wrap=True)
        if key := turning_key(brush.state):
            if icon_button(icon("rotate-right"), tr("Rotate"), "R"):
                brush.turn()
            imgui.same_line()
            current = brush.state.properties[key]
            way = choice("##way", current, {value: value for value in brush.state.type.properties[key]}, px(112))
            if way != current:
                brush.turn_to(brush.state.with_value(key, way))
            imgui.same_line()
            _, brush.automatic = imgui.checkbox(tr("Automatic"), brush.automatic)
            tooltip(tr("It faces as it would in the game, for a player who looks as you do."))
        note(point(self.region.low) if self.region else "")

    def decorate(self, moment: Moment) -> Moment:
        moment, region, block = unfaded(moment), self.region, self.editing.brush.state
        if region is None:
            return moment
        cells = region.cells() if region.volume <= _MOST_GHOSTS else ()
        store = self.session.shown.setup.blocks
        parts = [part for cell in cells for part in halves(cell, block).items()]
        ghosts = tuple(part for part in parts if store.at(part[0]).type.replaceable)
        blocked = region.volume == 1 and len(ghosts) < len(parts)
        marks: list[Mark] = [region_mark(region, theme.ERROR if blocked else None, filled=not ghosts)]
        if region.volume == 1 and "facing" in block.properties:
            way = block.facing.opposite if block.name in _POINT_BACKWARDS else block.facing
            centre, step = cell_centre(region.low), Vec3(*way.step((0, 0, 0)))
            marks.append(ArrowMark(added(centre, scaled(step, 0.5)), added(centre, scaled(step, 1.1)), "selection"))
        return moment.adding(marks, blocks=ghosts)


class RemoveTool(RectangleTool):
    label = phrase("Remove blocks")
    hint = phrase("Click a block, or drag across a layer of them.")
    icon = icon("eraser")
    shortcut = "D"

    def cell_for(self, surface: Surface, viewport: Viewport) -> Cell | None:
        return surface.block.cell if surface.block else None

    def finish(self, region: Region) -> None:
        self.editing.remove_blocks(list(region.cells()))

    def decorate(self, moment: Moment) -> Moment:
        return unfaded(moment).adding([region_mark(self.region, theme.ERROR, filled=True)] if self.region else [])
